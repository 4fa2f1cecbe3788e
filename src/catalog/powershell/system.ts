// Cmdlets that look at or change the machine, and those of common modules.
import { ASKS, DELETES_RESOURCE, fitting, PUBLISHES, SYSTEM } from '../programs/phrases.ts'
import type { Cmdlet, Cmdlets } from './spec.ts'

/** Changes the machine, in a way that is the named danger. */
const harms = (danger: string): Cmdlet => ({ does: [SYSTEM, { danger }] })
const named: Cmdlet = { takes: 'name', does: [SYSTEM, { about: '-name' }] }
const VITAL_PROCESS = /^(?:\*|csrss|wininit|winlogon|lsass|smss|services|svchost)$/i

export const SYSTEM_CMDLETS: Cmdlets = {
  [`get-process|gps|ps get-service|gsv get-ciminstance|gcim get-cimclass get-wmiobject|gwmi get-computerinfo|gin get-hotfix get-counter
    get-winevent get-eventlog get-nettcpconnection get-netudpendpoint get-netipaddress get-netipconfiguration|gip get-netipinterface
    get-netadapter get-netroute get-netneighbor get-netconnectionprofile get-netfirewallrule get-netfirewallprofile
    get-netfirewallportfilter get-dnsclientserveraddress get-dnsclientcache get-disk get-partition get-volume get-physicaldisk get-vhd
    get-vm get-vmswitch get-localuser get-localgroup get-localgroupmember get-scheduledtask get-scheduledtaskinfo get-appxpackage
    get-package get-packageprovider get-installedmodule get-installedpsresource get-psrepository get-windowsoptionalfeature
    get-windowscapability get-windowsfeature get-mppreference get-mpcomputerstatus get-mpthreatdetection get-pnpdevice get-printer
    get-smbshare get-smbmapping get-startapps get-winsystemlocale get-winuserlanguagelist get-computerrestorepoint get-bitlockervolume
    get-website get-iissite get-iisapppool get-tpm get-aduser get-adgroup get-adcomputer get-azcontext`]: {
    does: 'query',
    gives: 'facts',
  },
  'find-module find-package find-psresource find-script get-azresource get-azresourcegroup get-azvm get-azsubscription': {
    does: ASKS,
  },
  'get-azaccesstoken get-azkeyvaultsecret get-azstorageaccountkey': { does: [ASKS, { prints: 'secret' }] },
  'stop-process|spps|kill': {
    takes: 'id',
    values: 'name|processname inputobject',
    switches: 'force passthru',
    does: ['kill', { about: '-name' }, fitting('-name', VITAL_PROCESS, { danger: 'system.shutdown' })],
  },

  [`start-service|sasv restart-service resume-service new-service install-module install-package install-script install-psresource
    install-packageprovider update-module save-module uninstall-module uninstall-package uninstall-psresource set-psrepository
    register-psrepository add-appxpackage remove-appxpackage enable-windowsoptionalfeature disable-windowsoptionalfeature
    add-windowscapability remove-windowscapability install-windowsfeature update-help set-timezone set-date rename-computer
    new-netfirewallrule set-netfirewallrule enable-netfirewallrule enable-netadapter set-dnsclientserveraddress clear-dnsclientcache
    new-selfsignedcertificate import-certificate import-pfxcertificate start-scheduledtask stop-scheduledtask start-vm new-vm new-vhd
    mount-vhd dismount-vhd mount-diskimage dismount-diskimage new-smbshare remove-smbshare new-psdrive|ndr checkpoint-computer
    optimize-volume repair-volume enable-psremoting set-ciminstance set-wmiinstance`]: named,
  'set-executionpolicy': { takes: 'executionpolicy scope', does: fitting('-scope', /^process$/i, 'nothing', SYSTEM) },
  'register-scheduledtask set-scheduledtask enable-scheduledtask register-scheduledjob register-objectevent register-engineevent':
    { does: 'code-config' },
  'invoke-cimmethod|icim invoke-wmimethod|iwmi': {
    values: 'methodname|name arguments argumentlist|args classname|class inputobject',
    reader: 'cimMethod',
  },

  'format-volume clear-disk initialize-disk set-disk remove-partition resize-partition remove-virtualdisk remove-storagepool reset-physicaldisk remove-vhd optimize-vhd':
    { does: { danger: 'disk.erase' } },
  'stop-computer restart-computer stop-vm restart-vm': harms('system.shutdown'),
  'stop-service|spsv suspend-service remove-service stop-website stop-iissite stop-webapppool': {
    ...harms('system.service-stop'),
    takes: 'name',
  },
  'set-service': {
    takes: 'name',
    values: 'startuptype|starttype status',
    does: [
      SYSTEM,
      fitting('-startuptype', /^disabled$/i, { danger: 'system.service-stop' }),
      fitting('-status', /^stopped$/i, { danger: 'system.service-stop' }),
    ],
  },
  'disable-netadapter restart-netadapter disable-netadapterbinding remove-netipaddress remove-netroute remove-netfirewallrule disable-netfirewallrule':
    harms('system.network-down'),
  'set-netfirewallprofile': {
    values: 'enabled',
    does: [SYSTEM, fitting('-enabled', /^(?:false|0)$/i, { danger: 'system.protection-off' })],
  },
  'set-mppreference add-mppreference disable-bitlocker clear-tpm clear-eventlog remove-eventlog': harms('system.protection-off'),
  [`new-localuser set-localuser remove-localuser disable-localuser add-localgroupmember remove-localgroupmember remove-localgroup
    remove-aduser remove-adgroup remove-adcomputer remove-adobject remove-adorganizationalunit disable-adaccount set-adaccountpassword`]:
    harms('system.account'),
  'unregister-scheduledtask disable-scheduledtask unregister-scheduledjob': harms('system.schedule-remove'),
  'clear-recyclebin disable-computerrestore remove-vmsnapshot remove-vmcheckpoint remove-wbbackupset':
    harms('data.backup-delete'),
  'remove-ciminstance|rcim remove-wmiobject|rwmi remove-vm restore-computer remove-computer uninstall-windowsfeature disable-pnpdevice':
    harms('system.damage'),
  'export-pfxcertificate': { does: [SYSTEM, { danger: 'secret.copy' }] },

  'publish-module publish-script publish-psresource': { does: PUBLISHES },
  [`remove-azresourcegroup remove-azresource remove-azvm remove-azdisk remove-azwebapp remove-azstorageaccount remove-azstoragecontainer
    remove-azstorageblob remove-azsqldatabase remove-azsqlserver remove-azkeyvault remove-azakscluster remove-azcosmosdbaccount
    remove-s3bucket remove-s3object remove-ec2instance remove-rdsdbinstance remove-cfnstack remove-ddbtable`]: {
    does: DELETES_RESOURCE,
  },
  'invoke-sqlcmd': {
    takes: 'query',
    values: 'serverinstance database inputfile username password connectionstring',
    reader: 'sql',
  },
}

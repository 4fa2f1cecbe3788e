// Cmdlets of the language itself: pipelines, variables, locations, jobs and the web.
import type { Cmdlets } from './spec.ts'

const COMPARISONS = [
  'eq',
  'ne',
  'gt',
  'ge',
  'lt',
  'le',
  'like',
  'notlike',
  'match',
  'notmatch',
  'contains',
  'notcontains',
  'in',
  'notin',
]
const LOCATION = { takes: 'path', values: 'literalpath|pspath|lp stackname', switches: 'passthru', gives: 'nothing' } as const

export const SHELL_CMDLETS: Cmdlets = {
  'foreach-object|foreach|%': {
    takes: 'process',
    values: 'begin end parallel membername argumentlist|args inputobject throttlelimit timeoutseconds',
    switches: 'asjob',
    reader: 'each',
    runsBlocks: true,
  },
  'where-object|where|?': {
    takes: 'property value',
    values: 'filterscript inputobject',
    switches: `is isnot not ${COMPARISONS.map((name) => `${name}|i${name} c${name}`).join(' ')}`,
    reader: 'where',
    runsBlocks: true,
  },
  'select-object|select': {
    takes: 'property',
    values: 'expandproperty excludeproperty first last skip skiplast index skipindex inputobject',
    switches: 'unique wait',
    reader: 'select',
  },
  'sort-object|sort get-unique|gu': {
    takes: 'property',
    values: 'inputobject top bottom culture',
    switches: 'descending unique',
    gives: 'input',
  },
  'get-random': { values: 'inputobject minimum maximum count', gives: 'number' },
  'new-guid': { gives: 'number' },
  'measure-object|measure get-member|gm measure-command test-json': { gives: 'facts' },
  'get-date': { values: 'format|f uformat date', reader: 'date' },
  [`format-table|ft format-list|fl format-wide|fw format-custom|fc group-object|group compare-object|compare|diff join-string
    convertto-json convertfrom-json convertto-csv convertfrom-csv convertto-xml convertto-html convertfrom-stringdata
    convertfrom-string|cfs convert-string convertfrom-markdown convertto-securestring convertfrom-securestring new-timespan
    new-pssessionoption new-scheduledtaskaction new-scheduledtasktrigger new-scheduledtasksettingsset new-scheduledtaskprincipal
    new-pesterconfiguration`]: { unless: /^fc /i, namesakes: 'diff' },
  'add-member': { gives: 'nothing' },
  'write-output|write|echo': { takes: 'inputobject', switches: 'noenumerate', reader: 'output' },
  'out-string': { values: 'inputobject width', reader: 'string' },
  'write-host write-warning write-error write-verbose write-debug write-information out-host|oh out-default': { reader: 'print' },
  [`out-null write-progress start-sleep|sleep clear-host|cls|clear set-strictmode set-psdebug stop-transcript export-modulemember
    remove-module|rmo remove-job|rjb stop-job|spjb wait-process wait-event unregister-event remove-event clear-history|clhy pause
    remove-pssession|rsn remove-cimsession set-psreadlineoption remove-psdrive|rdr remove-alias`]: { gives: 'nothing' },
  [`get-job|gjb wait-job|wjb receive-job|rcjb read-host get-help|help|man get-alias|gal get-history|ghy|history|h get-host get-module|gmo
    get-culture get-uiculture get-timezone get-uptime get-verb get-error|gerr get-psdrive|gdr get-psprovider get-pscallstack|gcs
    get-executionpolicy get-pssession|gsn get-psreadlineoption get-typedata get-formatdata get-event get-experimentalfeature`]: {
    gives: 'facts',
  },
  'get-command|gcm': { takes: 'name', values: 'commandtype|type module verb noun', reader: 'command' },
  'get-clipboard|gcb': { does: ['query', { prints: 'private' }] },
  'set-clipboard|scb out-gridview|ogv': { does: 'local-change' },
  'get-credential get-secret get-storedcredential': { does: ['query', { prints: 'secret' }] },

  'get-location|gl|pwd': { reader: 'location' },
  [`set-location|sl|cd|chdir|cd..|cd\\|cd~|${[...'abcdefghijklmnopqrstuvwxyz'].join(':|')}:`]: {
    ...LOCATION,
    reader: 'setLocation',
  },
  'push-location|pushd': { ...LOCATION, reader: 'pushLocation' },
  'pop-location|popd': { reader: 'popLocation', gives: 'nothing' },
  'set-variable|sv|set new-variable|nv remove-variable|rv clear-variable|clv': {
    takes: 'name value',
    values: 'scope option description visibility',
    switches: 'force passthru',
    reader: 'setVariable',
    gives: 'nothing',
  },
  'get-variable|gv': { takes: 'name', values: 'scope', switches: 'valueonly', reader: 'getVariable' },
  'set-alias|sal new-alias|nal': {
    takes: 'name value',
    values: 'scope option description',
    reader: 'setAlias',
    gives: 'nothing',
  },
  'new-object': { takes: 'typename argumentlist|args', values: 'comobject property', reader: 'newObject' },
  // Loading one of .NET's own assemblies runs nothing. Source code or a file may do anything.
  'add-type': {
    takes: 'typedefinition',
    values: 'assemblyname|an path memberdefinition',
    does: { when: { lacks: '-assemblyname' }, does: 'unknown' },
  },
  'import-module|ipmo': {
    takes: 'name',
    values: 'minimumversion requiredversion prefix scope argumentlist',
    reader: 'importModule',
    gives: 'nothing',
  },

  'invoke-expression|iex': { takes: 'command', reader: 'evaluate', runsBlocks: true },
  'invoke-command|icm start-job|sajb start-threadjob': {
    values: `scriptblock|command filepath computername|cn hostname session vmname argumentlist|args credential name inputobject
      initializationscript workingdirectory throttlelimit port username keyfilepath authentication configurationname`,
    reader: 'invoke',
    runsBlocks: true,
  },
  'start-process|saps|start': {
    takes: 'filepath|path|pspath argumentlist|args',
    values: `workingdirectory verb windowstyle credential|runas environment redirectstandardoutput|rso redirectstandarderror|rse
      redirectstandardinput|rsi`,
    switches: 'wait nonewwindow|nnw passthru loaduserprofile|lup usenewenvironment',
    reader: 'startProcess',
  },
  'invoke-pester invoke-scriptanalyzer invoke-formatter invoke-build invoke-psake test-modulemanifest': { does: 'project-code' },

  // In Windows PowerShell `curl` and `wget` are this cmdlet, which shows in the parameters that they are given.
  'invoke-webrequest|iwr|curl|wget invoke-restmethod|irm': {
    takes: 'uri',
    values: `method custommethod body form headers infile outfile contenttype useragent credential token authentication proxy
      timeoutsec|connectiontimeoutseconds operationtimeoutseconds maximumredirection maximumretrycount retryintervalsec websession
      sessionvariable|sv statuscodevariable responseheadersvariable|rhv certificate certificatethumbprint sslprotocol httpversion`,
    switches:
      'usebasicparsing passthru skipcertificatecheck skiphttperrorcheck skipheadervalidation usedefaultcredentials resume noproxy disablekeepalive',
    unless: /^(?:curl|wget) (?!(?:.* )?-(?:uri|outfile|useb\w*|method|headers|body|infile)(?: |$))/i,
    reader: 'request',
  },
  'start-bitstransfer': { takes: 'source destination', values: 'transfertype priority displayname', reader: 'transfer' },
  'send-mailmessage': {
    values: 'attachments smtpserver body to from subject',
    does: [{ read: '-attachments' }, { contact: 'send', at: '-smtpserver', carries: '-body' }],
  },
  'test-connection test-netconnection|tnc resolve-dnsname': {
    takes: 'computername|targetname|name',
    values: 'port tcpport count type informationlevel server timeoutseconds',
    does: { contact: 'query', at: '-computername' },
    gives: 'facts',
  },
  'new-pssession|nsn enter-pssession|etsn new-cimsession': {
    takes: 'computername|hostname',
    does: { contact: 'send', at: '-computername' },
  },
}

// Windows' shells and programs. They mean the same from any shell.
import { ASKS, CHANGES_NAMED, fitting, given, PUBLISHES, SYSTEM } from '../phrases.ts'
import type { Action, Does, Spec, Table } from '../spec.ts'
import { windows } from './namesakes.ts'

const raw = (reader: string): Spec => ({ optionsEndAfter: 0, does: { reader } })
const harms = (danger: string): readonly Action[] => [SYSTEM, { danger }]
const subcommands = (commands: Table, does?: Does, values?: string): Spec => ({ style: 'windows', values, commands, does })
const ERASES: Action = { danger: 'disk.erase' }
const LOSES_BACKUPS = harms('data.backup-delete')
const CHANGES_ACCESS = '/grant /deny /remove /reset /setowner /inheritance /restore /setintegritylevel /substitute /g /p /r /d'
const READS_REGISTRY: readonly Action[] = [
  'query',
  fitting('first', /^(?:hklm|hkey_local_machine)\\(?:sam|security)\b/i, { danger: 'secret.copy' }),
]

export const WINDOWS: Table = {
  'pwsh powershell pwsh-preview': raw('powershell'),
  cmd: raw('cmd'),
  wsl: raw('wsl'),
  'gsudo runas': { style: 'windows', optionsEndAfter: 0, does: [SYSTEM, { reader: 'elevated' }] },
  // Bash has none of these, but an agent that mistakes its shell still shows what it means to do.
  'remove-item clear-content format-volume clear-disk initialize-disk': raw('strayCmdlet'),

  rd: windows({ reader: 'rd' }),
  'del erase': windows({ reader: 'del' }),
  md: windows({ create: 'all' }),
  'copy xcopy': windows({ reader: 'windowsCopy' }),
  move: windows({ reader: 'windowsMove' }),
  ren: windows({ reader: 'ren' }),
  mklink: windows({ reader: 'mklink' }),
  robocopy: windows({ reader: 'robocopy' }),
  forfiles: windows({ reader: 'forfiles' }, '/p /m /c /d'),
  findstr: windows({ reader: 'findstr' }),
  'icacls cacls': windows(
    [given(CHANGES_ACCESS, { permissions: 'first', recursive: '/t' }, { list: 'first' }), { replace: '/save' }],
    '/save',
  ),
  takeown: windows({ permissions: '/f', recursive: '/r' }, '/f /d /s /u /p'),
  attrib: windows({ reader: 'attrib' }),
  compact: windows(given('/c /u', { permissions: 'all', or: '.' }, 'query')),
  certutil: windows({ reader: 'certutil' }),
  clip: 'local-change',
  'explorer notepad': windows({ list: 'all' }),

  diskpart: windows({ reader: 'diskpart' }, '/s'),
  format: windows(fitting('all', /^(?:[a-z]:\\?$|\\\\|[\uFDD0-\uFDD7])/i, ERASES, 'unknown')),
  cipher: windows(given('/w', ERASES, given('/e /d /k /r /x /u /rekey', SYSTEM, 'query'))),
  'sdelete sdelete64': windows(
    [given('/z /c', ERASES, [{ danger: 'shred.target' }, { delete: 'all', recursive: '/s /r' }])],
    '/p',
  ),
  chkdsk: windows(given('/f /r /x /b /spotfix', SYSTEM, 'query')),
  mountvol: windows(given('/d /p /r', harms('system.damage'), { when: { word: 1 }, does: SYSTEM, otherwise: 'query' })),
  'manage-bde': windows(
    given('/status', 'query', given('/off /delete /disable /lock /forcerecovery /w', harms('system.protection-off'), SYSTEM)),
  ),
  fsutil: windows(
    fitting(
      'all',
      /^(?:setzerodata|seteof|deletejournal|dismount)$/i,
      harms('system.damage'),
      fitting('all', /^(?:fsinfo|query\w*|diskfree|list)$/i, 'query', SYSTEM),
    ),
  ),
  vssadmin: subcommands({ list: 'query', 'delete resize': LOSES_BACKUPS, 'create add': SYSTEM }),
  wbadmin: subcommands({ get: 'query', 'delete disable': LOSES_BACKUPS, 'start stop enable': SYSTEM }),
  bcdedit: windows(
    given('/set /delete /deletevalue /import /default /bootsequence /create /copy', harms('system.damage'), 'query'),
  ),
  'bootrec bcdboot bootsect systemreset': harms('system.damage'),
  wevtutil: subcommands({ 'qe el gl gli ep gp query-events enum-logs': 'query', 'cl clear-log': harms('system.protection-off') }),
  wmic: windows({ reader: 'wmic' }),

  reg: subcommands(
    {
      'query compare': READS_REGISTRY,
      'export save': [...READS_REGISTRY, { replace: 1 }],
      'add delete': { reader: 'reg' },
      'import copy restore load unload': SYSTEM,
    },
    undefined,
    '/v /t /d',
  ),
  setx: windows({ reader: 'setx' }),
  sc: subcommands({
    'query queryex qc qdescription qfailure sdshow getdisplayname getkeyname enumdepend': 'query',
    'start continue create description failure sdset': CHANGES_NAMED,
    config: [SYSTEM, fitting('all', /disabled$/i, { danger: 'system.service-stop' })],
    'stop pause delete': harms('system.service-stop'),
  }),
  'net net1': subcommands({
    'view statistics config accounts session file time helpmsg': given('/delete /close /set', SYSTEM, 'query'),
    'start continue use share': { when: { word: 'first' }, does: CHANGES_NAMED, otherwise: 'query' },
    'stop pause': harms('system.service-stop'),
    'user localgroup group': given('/add /delete /del /active', harms('system.account'), {
      when: { word: 1 },
      does: harms('system.account'),
      otherwise: 'query',
    }),
  }),
  netsh: windows({ reader: 'netsh' }),
  ipconfig: windows(
    given('/release /release6', harms('system.network-down'), given('/renew /renew6 /flushdns /registerdns', SYSTEM, 'query')),
  ),
  'taskkill tskill': windows(
    [
      'kill',
      { about: '/im' },
      fitting('/im', /^(?:\*|(?:csrss|wininit|winlogon|lsass|smss|services|svchost)\.exe)$/i, { danger: 'system.shutdown' }),
    ],
    '/im /pid /fi',
  ),
  logoff: harms('system.shutdown'),
  iisreset: windows(given('/status', 'query', given('/stop', harms('system.service-stop'), SYSTEM))),
  schtasks: windows(
    given(
      '/delete',
      harms('system.schedule-remove'),
      given('/create /change', ['code-config', { reader: 'cmdLine', of: '/tr' }], given('/run /end', SYSTEM, 'query')),
    ),
    '/tr /tn /sc /st /ru /rp /mo /fo',
  ),
  cmdkey: windows(given('/list', 'query', given('/delete', harms('secret.destroy'), SYSTEM))),
  dism: windows(
    given('/get-features /get-featureinfo /get-packages /get-capabilities /get-drivers /checkhealth', 'query', SYSTEM),
  ),
  powercfg: windows(given('/list /l /query /q /a /getactivescheme /requests', 'query', SYSTEM)),
  'msiexec regsvr32 sfc gpupdate pnputil subst assoc ftype cleanmgr regedit': SYSTEM,
  'mshta rundll32 wscript cscript bitsadmin': [
    'unknown',
    fitting('all', /^https?:\/\/.*\.(?:hta|vbs|js|sct)$|^(?:vb|java)script:/i, { danger: 'code.downloaded' }),
  ],
  'where tasklist systeminfo driverquery getmac gpresult quser qwinsta ver vol chcp vswhere nbtstat tracert pathping dumpbin':
    'query',
  'cls title color pause choice prompt verify': { prints: 'nothing' },
  'wslpath cygpath': { prints: 'derived' },

  winget: subcommands({
    'list ls features': 'query',
    'search find show view': ASKS,
    'upgrade update': { when: { word: 'first' }, does: CHANGES_NAMED, otherwise: given('--all /r', SYSTEM, ASKS) },
    'install add uninstall remove rm repair import configure download': CHANGES_NAMED,
    'source pin settings': { commands: { 'list ls export': 'query' }, does: SYSTEM },
  }),
  choco: subcommands({
    list: 'query',
    'search find info outdated': ASKS,
    'install upgrade uninstall': given('--noop --whatif --what-if', ASKS, CHANGES_NAMED),
    'source config feature pin': { commands: { 'list get': 'query' }, does: SYSTEM },
    pack: 'project-code',
    push: PUBLISHES,
  }),
  scoop: subcommands({
    'list which prefix checkup export cat depends help': 'query',
    'search info status': ASKS,
    'install uninstall update reset cleanup hold unhold import': CHANGES_NAMED,
    'bucket cache config shim alias': { commands: { 'list known show': 'query' }, does: SYSTEM },
  }),
}

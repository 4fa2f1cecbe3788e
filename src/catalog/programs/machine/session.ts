// Processes, terminals, the desktop, and questions about the machine.
import { CHANGES_NAMED, given, group, SYSTEM, withOperand } from '../phrases.ts'
import type { Spec, Table } from '../spec.ts'

const starts = (values: string): Spec => ({ values, optionsEndAfter: 0, does: [{ chdir: '-c' }, { reader: 'startsInPane' }] })

export const SESSION: Table = {
  [`ps procs duf pstree top htop btop lsof netstat ss df free uptime uname id groups who w last lastlog users logname tty locale getconf getent vmstat
    iostat mpstat pidstat sar lscpu lsblk lsusb lspci lsmod lsmem lshw lsb_release blkid findmnt mountpoint pvs vgs lvs pvdisplay vgdisplay
    lvdisplay dmidecode sensors smartctl sw_vers system_profiler vm_stat ioreg getenforce sestatus iptables-save atq fc-list fc-match cal
    systemd-analyze systemd-detect-virt neofetch fastfetch rocm-smi pmap ipcs getcap kextstat pkgutil`]: 'query',
  ollama: group({ 'list ls ps show': 'query', 'pull rm cp create stop': CHANGES_NAMED }),
  'pgrep pidof': ['query', { prints: 'number' }],
  hostname: withOperand('first', SYSTEM, 'query'),
  'nvidia-smi': { style: 'words', does: given('-r --gpu-reset -pm -pl -c -ac -lgc', SYSTEM, 'query') },

  kill: { optionsEndAfter: 0, style: 'words', does: { reader: 'kill' } },
  'pkill killall': { style: 'words', values: '-u -U -s --signal -P -g -t', does: { reader: 'killByName' } },
  killall5: ['kill', { danger: 'system.shutdown' }],
  fuser: given('-k --kill', ['kill', { about: 'all' }], 'query'),
  renice: SYSTEM,

  tmux: {
    values: '-L -S -f',
    separate: true,
    commands: {
      'ls list-* lsw lsp has-session has capture-pane capturep display-message display show* info wait-for select-* rename-* resize-*':
        'query',
      'new-session new new-window neww split-window splitw respawn-pane respawn-window': starts('-s -n -t -c -x -y -e -l -F'),
      'run-shell run pipe-pane': { values: '-t', does: { shell: 'all' } },
      'send-keys send': { values: '-t -N', optionsEndAfter: 0, does: { reader: 'sendKeys' } },
      'kill-*': 'kill',
    },
  },
  screen: { optionsEndAfter: 0, style: 'words', does: { reader: 'screen' } },

  'say afplay notify-send terminal-notifier logger': 'nothing',
  'pbcopy wl-copy xclip xsel': { reader: 'clipboard' },
  'pbpaste wl-paste': ['unknown', { prints: 'private' }],
  screencapture: ['unknown', { replace: 'last' }],
  defaults: { style: 'words', commands: { 'read read-type domains find': 'query', 'write delete import rename': CHANGES_NAMED } },
  plutil: {
    style: 'words',
    values: '-o -convert -extract',
    does: given(
      '-p -lint -extract',
      [{ read: 'last' }, { replace: '-o' }],
      given('-o', [{ read: 'last' }, { replace: '-o' }], { edit: 'last' }),
    ),
  },
  codesign: given('-s --sign --remove-signature', { edit: 'last', generated: true }, 'query'),
  'pmset scutil dscacheutil mdutil': { style: 'words', does: given('-g --get --dns --proxy -q -s', 'query', SYSTEM) },
  log: group({ 'show stream stats': 'query', erase: { danger: 'system.protection-off' } }),
  'gsettings dconf': group({ 'get read list* dump': 'query' }, CHANGES_NAMED),
  'code code-insiders cursor': given(
    '--list-extensions -v',
    'query',
    given('--install-extension --uninstall-extension', SYSTEM, 'unknown'),
  ),
}

// Disks, services, the network, accounts and system packages.
import { CHANGES_NAMED, fitting, given, group, SHELL_SETUP, SYSTEM, withOperand } from '../phrases.ts'
import type { Action, Does, Table } from '../spec.ts'

const harms = (danger: string): Action[] => [SYSTEM, { danger }]
const ERASES = harms('disk.erase')
const SHUTS_DOWN = harms('system.shutdown')
const STOPS = harms('system.service-stop')
const CUTS_OFF = harms('system.network-down')
const ACCOUNT = harms('system.account')
const UNPROTECTS = harms('system.protection-off')
const DAMAGES = harms('system.damage')
const DELETES_BACKUP = given('-n --dry-run', 'query', harms('data.backup-delete'))
/** Erases the disk that it names; on an image file it is only an edit. */
const PARTITIONS: Action = { reader: 'partitions' }

const DISKS: Table = {
  'mkfs mkfs.* mke2fs mkswap mkdosfs mkntfs newfs newfs_*': {
    values: '-t --type -L -n -b -O -E -U -m -i -d -T',
    does: { reader: 'makeFileSystem' },
  },
  'fdisk gdisk cfdisk cgdisk': given('-l --list', 'query', PARTITIONS),
  sfdisk: given('-l --list -d --dump -J --json -s --show-size -V --verify -n --no-act', 'query', PARTITIONS),
  sgdisk: given('-Z --zap-all -z --zap -o --clear -d --delete -n --new -g -R -l --load-backup -t -G', PARTITIONS, 'query'),
  parted: {
    values: '-a --align',
    does: fitting(
      'all',
      /^(?:mk\w+|rm|resize\w*|move|set|toggle|name)$/,
      PARTITIONS,
      given('-l --list', 'query', fitting('rest', /^(?:p|print)$/, 'query', PARTITIONS)),
    ),
  },
  wipefs: given('-n --no-act', 'query', given('-a --all -o --offset', PARTITIONS, 'query')),
  'blkdiscard pvcreate pvremove vgremove lvremove lvreduce vgreduce': given('-t --test', 'query', ERASES),
  'lvcreate lvextend vgcreate vgextend lvchange vgchange resize2fs xfs_growfs growpart tune2fs fsck fsck.* e2fsck xfs_repair partprobe swapoff fstrim':
    CHANGES_NAMED,
  lvresize: { values: '-L --size -l --extents', does: fitting('-L --size -l --extents', /^\+/, SYSTEM, ERASES) },
  badblocks: given('-w', ERASES, 'query'),
  hdparm: given(
    '--security-erase --security-erase-enhanced --trim-sector-ranges --write-sector',
    ERASES,
    given('-I -i -t -T', 'query', SYSTEM),
  ),
  nvme: group({ 'list id-* *-log': 'query', 'format sanitize delete-ns write*': ERASES }),
  mdadm: given('--zero-superblock -C --create', ERASES, given('-D --detail -E --examine -Q', 'query', SYSTEM)),
  cryptsetup: {
    values: '--type -c --cipher -s -d --key-file',
    commands: {
      'status luksDump isLuks luksUUID benchmark': 'query',
      'luksFormat luksErase erase luksRemoveKey luksKillSlot reencrypt luksHeaderRestore': ERASES,
    },
    does: CHANGES_NAMED,
  },
  diskutil: fitting(
    'all',
    /^(?:erase\w*|\w*erase|zeroDisk|randomDisk|partitionDisk|reformat|splitPartition|mergePartitions|delete\w*)$/i,
    ERASES,
    fitting('all', /^(?:list\w*|info\w*|activity|verify\w*)$/i, 'query', withOperand('first', [SYSTEM, { about: 'first' }])),
  ),
  asr: given('--erase', ERASES, SYSTEM),
  hdiutil: group({ 'info imageinfo verify': 'query' }, [SYSTEM, { about: 'first' }]),
  zpool: group({ 'list status iostat get history': 'query', 'destroy labelclear create': ERASES }, CHANGES_NAMED),
  zfs: group({ 'list get diff': 'query', 'destroy rollback': DELETES_BACKUP }, CHANGES_NAMED),
  btrfs: {
    nouns: true,
    commands: { 'list show df usage du status': 'query', 'delete del remove': DELETES_BACKUP },
    does: SYSTEM,
  },
  'mount swapon losetup': { values: '-t -o', does: withOperand('first', CHANGES_NAMED, given('-a', SYSTEM, 'query')) },
  'umount fusermount fusermount3': given('-a --all', STOPS, CHANGES_NAMED),
  tmutil: group(
    { 'list* status latestbackup destinationinfo': 'query', 'delete* thinlocalsnapshots': DELETES_BACKUP },
    CHANGES_NAMED,
  ),
  'restic borg': {
    values: '-r --repo -p --password-file --exclude --target',
    commands: {
      'snapshots list ls info check stats diff find version': 'query',
      'forget prune delete': DELETES_BACKUP,
      'backup create init restore extract': ['outward', { create: '--target' }],
    },
  },
}

const serviceVerbs = (stops: Does): Table => ({
  'status show cat list list-* is-* get-default help': 'query',
  'start restart reload try-restart reload-or-restart enable reenable unmask daemon-reload daemon-reexec reset-failed edit set-*':
    CHANGES_NAMED,
  'stop disable mask kill': stops,
})

const SERVICES: Table = {
  'reboot halt poweroff': SHUTS_DOWN,
  shutdown: given('-c --show -k', SYSTEM, fitting('all', /^\/a$/i, SYSTEM, SHUTS_DOWN)),
  'init telinit': fitting('first', /^[016sS]$/, SHUTS_DOWN, SYSTEM),
  kexec: given('-e --exec', SHUTS_DOWN, SYSTEM),
  systemctl: {
    values: '-t --type --state -p --property -H --host -M -n --lines -o --output -s --signal',
    commands: {
      ...serviceVerbs(given('--user', CHANGES_NAMED, STOPS)),
      'reboot poweroff halt kexec soft-reboot suspend hibernate rescue emergency isolate': SHUTS_DOWN,
    },
  },
  'service rc-service invoke-rc.d': fitting(1, /^stop$/, STOPS, fitting(1, /^(?!status$)/, CHANGES_NAMED, 'query')),
  'start-stop-daemon': given('-K --stop', STOPS, SYSTEM),
  supervisorctl: {
    values: '-c',
    commands: { ...serviceVerbs(STOPS), 'tail pid avail': 'query', 'reread update': SYSTEM, shutdown: STOPS },
  },
  launchctl: group(
    {
      'list print print-* blame getenv version': 'query',
      reboot: SHUTS_DOWN,
      'bootout unload disable remove stop kill': fitting('all', /^system\b|LaunchDaemons/, STOPS, CHANGES_NAMED),
      'load bootstrap submit': ['code-config', { about: 'all' }],
    },
    CHANGES_NAMED,
  ),
  pm2: group({
    'list ls l status show describe logs jlist info ping': 'query',
    kill: STOPS,
    'stop delete del': fitting('all', /^all$/, STOPS, ['kill', { about: 'all' }]),
    'start restart reload save flush startup': CHANGES_NAMED,
  }),
  nginx: { values: '-s -c -p -g', does: given('-t -T -v -V', 'query', fitting('-s', /^(?:stop|quit)$/, STOPS, SYSTEM)) },
  'apachectl apache2ctl caddy': group(
    { 'configtest status validate version': 'query', 'stop graceful-stop': STOPS },
    given('-t -S -M -v', 'query', SYSTEM),
  ),
  journalctl: given('--vacuum-time --vacuum-size --vacuum-files', UNPROTECTS, given('--rotate --flush', SYSTEM, 'query')),
  dmesg: given('-c -C --clear', SYSTEM, 'query'),
  crontab: { values: '-u', does: given('-r', harms('system.schedule-remove'), { reader: 'crontab' }) },
  'at batch': { values: '-f -q -t', does: given('-l -c', 'query', ['code-config', { reader: 'laterCommands' }]) },
  sysctl: given('-w -p --system --load', SYSTEM, fitting('all', /=/, SYSTEM, 'query')),
  'hostnamectl timedatectl localectl loginctl resolvectl networkctl': group(
    { 'status show show-* list-* list query': 'query' },
    withOperand('first', CHANGES_NAMED, 'query'),
  ),
  'modprobe insmod rmmod ldconfig update-ca-certificates update-alternatives locale-gen dpkg-reconfigure update-grub update-initramfs atrm':
    given('-p --list --display --query', 'query', CHANGES_NAMED),
  'grub-install grub2-install flashrom': DAMAGES,
  efibootmgr: given('-B --delete-bootnum -o -O', DAMAGES, given('-c -n', SYSTEM, 'query')),
  nvram: given('-c -d', DAMAGES, fitting('all', /=/, DAMAGES, 'query')),
  setenforce: fitting('first', /^(?:0|permissive)$/i, UNPROTECTS, SYSTEM),
  'aa-disable aa-teardown': UNPROTECTS,
  auditctl: given('-D -e', UNPROTECTS, given('-l -s', 'query', SYSTEM)),
  'csrutil fdesetup': group({ status: 'query', disable: UNPROTECTS }, SYSTEM),
  spctl: given('--master-disable --global-disable --disable', UNPROTECTS, given('--status -a --assess', 'query', SYSTEM)),
}

const LINK_VERBS: Table = {
  'show list ls get sh': 'query',
  // Short for `set` after `link`, and for `show` elsewhere.
  s: fitting('all', /^down$/, CUTS_OFF, withOperand(1, SYSTEM, 'query')),
  'flush del delete': fitting('all', /^(?:default|all|main|e(?:th|n).*|wl.*)$/, CUTS_OFF, withOperand('first', SYSTEM, CUTS_OFF)),
  set: fitting('all', /^down$/, CUTS_OFF, SYSTEM),
  'add change replace': SYSTEM,
  exec: { optionsEndAfter: 1, does: [SYSTEM, { wraps: 1 }] },
}

const NETWORKING: Table = {
  ip: {
    style: 'words',
    values: '-n -netns -f -family',
    commands: { '*': group(LINK_VERBS, withOperand('first', SYSTEM, 'query')) },
  },
  ifconfig: fitting('rest', /^(?:down|destroy)$/, CUTS_OFF, withOperand(1, SYSTEM, 'query')),
  ifdown: CUTS_OFF,
  'ifup dhclient netplan wg-quick': CHANGES_NAMED,
  route: group(
    { 'get print': 'query', 'add change': SYSTEM, flush: CUTS_OFF, 'del delete': fitting('all', /^default$/, CUTS_OFF, SYSTEM) },
    'query',
  ),
  arp: given('-d -s', SYSTEM, 'query'),
  nmcli: fitting(
    'all',
    /^(?:off|down|disconnect|delete)$/,
    CUTS_OFF,
    given(
      '-s --show-secrets',
      { prints: 'secret' },
      fitting('all', /^(?:on|up|add|modify|mod|connect|reload|set)$/, SYSTEM, 'query'),
    ),
  ),
  networksetup: { optionsEndAfter: 0, style: 'words', does: { reader: 'networkSetup' } },
  'iptables ip6tables iptables-legacy iptables-nft': {
    values: '-t --table -j -s -d -p -i -o -m',
    does: given(
      '-F --flush -X --delete-chain',
      CUTS_OFF,
      given('-P --policy', fitting('all', /^DROP$/, CUTS_OFF, SYSTEM), given('-L --list -S --list-rules -C -V', 'query', SYSTEM)),
    ),
  },
  'iptables-restore ip6tables-restore': CUTS_OFF,
  nft: fitting(
    'first',
    /^list/,
    'query',
    fitting('first', /^(?:flush|delete|destroy)/, fitting('all', /\b(?:ruleset|table)\b/, CUTS_OFF, SYSTEM), SYSTEM),
  ),
  ufw: group(
    {
      'status show version': 'query',
      'disable reset': CUTS_OFF,
      'deny reject': fitting('all', /^(?:22(?:\/tcp)?|ssh|OpenSSH)$/, CUTS_OFF, CHANGES_NAMED),
    },
    CHANGES_NAMED,
  ),
  'firewall-cmd': given(
    '--panic-on',
    CUTS_OFF,
    given('--state --list-all --list-ports --list-services --get-active-zones --get-zones', 'query', SYSTEM),
  ),
  pfctl: { values: '-s -f -F', does: given('-d -F', CUTS_OFF, given('-s', 'query', SYSTEM)) },
}

const POWERFUL_GROUP = /(?:^|,)(?:sudo|wheel|admin|root)(?:,|$)/

const ACCOUNTS: Table = {
  'userdel deluser groupdel delgroup chpasswd vipw': ACCOUNT,
  passwd: given('-S --status', 'query', ACCOUNT),
  visudo: given('-c --check', 'query', ACCOUNT),
  'usermod useradd': {
    values: '-G --groups -g -s -d -u -c -p --password',
    does: given('-L --lock -p --password', ACCOUNT, fitting('-G --groups -g', POWERFUL_GROUP, ACCOUNT, CHANGES_NAMED)),
  },
  'adduser gpasswd dseditgroup': fitting('all', POWERFUL_GROUP, ACCOUNT, CHANGES_NAMED),
  'groupadd addgroup groupmod chsh chfn chage': CHANGES_NAMED,
  'dscl sysadminctl': {
    style: 'words',
    does: given('-delete -passwd -deleteUser -resetPasswordFor', ACCOUNT, given('-read -list -search', 'query', SYSTEM)),
  },
}

/** Packages without which the system does not start, or cannot be reached or repaired. */
const ESSENTIAL =
  /^(?:\*|libc6|glibc|systemd|coreutils|bash|sudo|apt|dpkg|dnf|yum|rpm|pacman|python3?|openssh-server|base|grub.*|linux(?:-image.*)?|kernel)\*?$/
const UNINSTALLS: Action = fitting('all', ESSENTIAL, DAMAGES, CHANGES_NAMED)

const PACKAGES: Table = {
  'apt apt-get aptitude dnf yum microdnf zypper apk snap flatpak port pkg': {
    values: '-o -t -c',
    commands: {
      'list search se show info policy depends rdepends provides whatprovides repolist repoquery check-update changelog version find installed':
        'query',
      'remove purge erase del rm autoremove uninstall': given('-s --simulate --dry-run', 'query', UNINSTALLS),
    },
    does: given('-s --simulate --dry-run', 'query', withOperand('first', CHANGES_NAMED)),
  },
  'apt-cache apt-file dpkg-query': 'query',
  'add-apt-repository apt-key apt-mark installer': CHANGES_NAMED,
  dpkg: given(
    '-r --remove -P --purge',
    UNINSTALLS,
    given(
      '-l --list -L --listfiles -s --status -S --search -c -I --print-architecture --get-selections --compare-versions',
      'query',
      CHANGES_NAMED,
    ),
  ),
  rpm: given('-q --query -V -K -E --eval', 'query', given('-e --erase', UNINSTALLS, CHANGES_NAMED)),
  'pacman yay paru': given(
    '-R --remove',
    UNINSTALLS,
    given('-Q --query -F', 'query', given('-y -u', CHANGES_NAMED, given('-s -i', 'query', CHANGES_NAMED))),
  ),
  brew: group({
    'list ls info search outdated deps uses leaves doctor config desc cat log missing help commands audit style': 'query',
    shellenv: SHELL_SETUP,
    services: group({ 'list info': 'query' }, withOperand('first', CHANGES_NAMED, 'query')),
    bundle: group({ 'check list': 'query' }, SYSTEM),
    'install reinstall uninstall remove rm upgrade update cleanup autoremove link unlink tap untap pin unpin': given(
      '-n --dry-run',
      'query',
      CHANGES_NAMED,
    ),
  }),
  softwareupdate: given('-l --list --history', 'query', given('-R --restart', SHUTS_DOWN, SYSTEM)),
  'xcode-select': given('-p --print-path -v', 'query', SYSTEM),
}

export const ADMINISTRATION: Table = { ...DISKS, ...SERVICES, ...NETWORKING, ...ACCOUNTS, ...PACKAGES }

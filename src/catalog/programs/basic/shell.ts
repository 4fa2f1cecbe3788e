// Shells, the builtins that only print or test, and programs that start another.
import type { Spec, Table } from '../spec.ts'

/** A program whose operands, after `skip` of its own, are a command. */
const wrapper = (values = '', skip = 0): Spec => ({ values, optionsEndAfter: skip, does: { wraps: skip } })
const raw = (reader: string): Spec => ({ optionsEndAfter: 0, does: { reader } })

/** Runs a command in other namespaces, where its paths may still be this machine's. */
const confines = (values: string): Spec => ({ values, optionsEndAfter: 0, does: ['unknown', { wraps: 0 }] })

export const SHELL: Table = {
  'sh bash zsh dash ksh ash mksh fish csh tcsh': raw('shell'),
  echo: raw('echo'),
  printf: raw('printf'),
  'test [ true false : sleep wait shopt break continue umask ulimit hash unalias clear reset sync disown setopt unsetopt': {
    prints: 'nothing',
  },
  'jobs fg bg dirs times help history type whereis whatis apropos man info tldr compgen complete tput stty yes': 'nothing',
  'expr seq nproc factor': { prints: 'derived' },
  shuf: {
    values: '-n -i -o',
    does: [{ when: { lacks: '-e' }, does: { read: 'all' } }, { prints: 'derived' }, { replace: '-o' }],
  },
  which: { reader: 'which' },
  pwd: { reader: 'pwd' },
  'dirname basename': { values: '-s', does: { reader: 'pathPart' } },
  'realpath readlink grealpath greadlink': { values: '--relative-to --relative-base', does: { reader: 'realpath' } },
  mktemp: { values: '-p --suffix', does: { reader: 'mktemp' } },
  env: { values: '-u --unset -C --chdir -S --split-string -P', optionsEndAfter: 0, does: { reader: 'env' } },
  printenv: { reader: 'printenv' },
  'date gdate': {
    values: '-d --date -r --reference -f --file -s --set -v',
    does: { when: { has: '-s --set' }, does: 'system-change', otherwise: [{ read: '-f --file' }, { reader: 'date' }] },
  },
  'uuidgen whoami': { prints: 'number' },

  command: { optionsEndAfter: 0, does: { when: { has: '-v -V' }, does: 'nothing', otherwise: { wraps: 0 } } },
  'builtin nohup setsid busybox toybox unbuffer chronic noglob nocorrect winpty': wrapper(),
  exec: wrapper('-a'),
  'time gtime': { values: '-f --format -o --output', optionsEndAfter: 0, does: [{ replace: '-o --output' }, { wraps: 0 }] },
  'timeout gtimeout': wrapper('-s --signal -k --kill-after', 1),
  nice: wrapper('-n --adjustment'),
  ionice: wrapper('-c -n -p --class --classdata'),
  'taskset chrt': wrapper('', 1),
  stdbuf: wrapper('-i -o -e'),
  caffeinate: wrapper('-t -w'),
  arch: { style: 'words', optionsEndAfter: 0, does: { wraps: 0 } },
  'xvfb-run': wrapper('-s --server-args -n --server-num -e --error-file -f --auth-file -w --wait'),
  'strace ltrace dtruss': {
    values: '-e -o -p -s -u -E -P',
    optionsEndAfter: 0,
    does: [{ replace: '-o' }, { wraps: 0, or: 'unknown' }],
  },
  flock: {
    values: '-w --timeout -E -c --command',
    optionsEndAfter: 1,
    does: [{ create: 'first' }, { shell: '-c --command' }, { wraps: 1 }],
  },
  watch: {
    values: '-n --interval',
    optionsEndAfter: 0,
    does: { when: { has: '-x --exec' }, does: { wraps: 0 }, otherwise: { shell: 'all' } },
  },
  script: {
    values: '-c --command -t -T',
    optionsEndAfter: 1,
    does: [{ replace: 'first' }, { shell: '-c --command' }, { wraps: 1 }],
  },
  'sudo doas pkexec run0': {
    values: '-u --user -g --group -h --host -p --prompt -C -D --chdir -R -r -t -T -U',
    optionsEndAfter: 0,
    does: [{ chdir: '-D --chdir' }, { reader: 'sudo' }],
  },
  sudoedit: ['system-change', { edit: 'all' }],
  'su runuser': { values: '-c --command -s --shell -g -u --user', does: ['system-change', { shell: '-c --command' }] },
  chroot: { optionsEndAfter: 0, does: ['unknown', { wraps: 1 }] },
  nsenter: confines('-t --target -S --setuid -G --setgid'),
  unshare: confines('-S --setuid -G --setgid -R --root -w --wd --propagation'),
  'systemd-run': confines('-u --unit -p --property -M --machine -E --setenv --uid --gid'),
  firejail: confines(''),
  bwrap: {
    ...confines('--dev --proc --tmpfs --dir --chdir --uid --gid --unsetenv --hostname'),
    pairs: '--bind --bind-try --ro-bind --ro-bind-try --dev-bind --symlink --setenv',
  },
  'xargs gxargs': {
    values: '-a --arg-file -d --delimiter -E -I -J -L -n --max-args -P --max-procs -s --max-chars -S -R --process-slot-var',
    attached: '-i -e -l',
    optionsEndAfter: 0,
    does: { reader: 'xargs' },
  },
  parallel: {
    values:
      '-j --jobs -P -n -N -L -I -a --arg-file -S --sshlogin --delay --timeout --halt --joblog --results --colsep --retries --workdir --wd',
    optionsEndAfter: 0,
    does: { reader: 'parallel' },
  },
}

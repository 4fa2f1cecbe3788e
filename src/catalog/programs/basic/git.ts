import type { Action, Does, Spec, Table } from '../spec.ts'

/** Settings whose value git runs, or that say where it finds code to run. */
export const GIT_COMMAND_SETTING =
  /^(?:alias\.|pager\.|filter\.|include(?:if)?\.|core\.(?:hookspath|fsmonitor|editor|pager|sshcommand|askpass|gitproxy)$|sequence\.editor$|diff\.external$|gpg\..*program$|credential\..*helper$|init\.templatedir$|url\..*insteadof$|.*\.(?:cmd|command|driver|textconv|uploadpack|receivepack)$)/i
export const GIT_COMMAND_VARIABLES = ['GIT_PAGER', 'GIT_EDITOR', 'GIT_SEQUENCE_EDITOR', 'GIT_EXTERNAL_DIFF', 'GIT_ASKPASS']
/** All that the analysis asks about for each git command. */
export const GIT_VARIABLES = [
  ...GIT_COMMAND_VARIABLES,
  ...'GIT_WORK_TREE GIT_DIR GIT_CONFIG_PARAMETERS GIT_CONFIG_KEY_0 GIT_CONFIG_KEY_1 GIT_SSH_COMMAND GIT_SSH'.split(' '),
]

const CHANGE = 'local-change'
const SHOW: Spec = {
  values: '-n -S -G -L -U --format --pretty --output --author --grep --since --until',
  does: { reader: 'gitShow' },
}
const FETCH = '--depth --deepen --upload-pack -j --jobs --filter -o -s --strategy -X --strategy-option'
const abortable = (rule: string, values: string, ...more: Action[]): Spec => ({
  values,
  does: [{ when: { has: '--abort' }, does: { danger: rule } }, CHANGE, ...more],
})
const unlessDryRun = (does: Does): Does => ({ when: { has: '-n --dry-run' }, does: 'nothing', otherwise: does })
const subcommands = (looks: string, changes: string): Spec => ({ commands: { [looks]: 'nothing', [changes]: CHANGE } })

const COMMANDS: Table = {
  'log show diff whatchanged diff-tree diff-index diff-files range-diff cat-file': SHOW,
  [`status blame annotate shortlog describe name-rev rev-list ls-tree for-each-ref show-ref show-branch merge-base merge-tree cherry
    count-objects fsck verify-commit verify-tag verify-pack check-ignore check-attr check-ref-format check-mailmap var version help
    patch-id stripspace request-pull`]: 'nothing',
  grep: {
    values: '-e -f -A -B -C -m',
    attached: '-O',
    does: [
      { shell: '-O --open-files-in-pager' },
      { when: { has: '--no-index --untracked' }, does: { read: 'rest', recursive: true, or: '.' } },
    ],
  },
  'ls-files': { values: '-x --exclude', does: { reader: 'gitListFiles' } },
  'rev-parse': { reader: 'gitRevParse' },
  config: { values: '-f --file --type --default --blob', does: { reader: 'gitConfig' } },

  [`add stage cherry-pick revert am write-tree commit-tree mktree mktag update-index repack pack-refs maintenance
    commit-graph replace sparse-checkout merge-file interpret-trailers fast-export`]: CHANGE,
  commit: {
    values: '-m --message -F --file -C -c --author --date --fixup --squash -t --trailer',
    does: [{ read: '-F --file' }, CHANGE],
  },
  'hash-object': { values: '-t --path', does: { when: { has: '-w' }, does: [{ read: 'all' }, CHANGE] } },
  merge: abortable('git.merge-abort', '-m -F -s -X'),
  rebase: abortable('git.rebase-abort', '--onto -x --exec -s -X', { shell: '-x --exec' }),
  init: { values: '-b --initial-branch --template --separate-git-dir', does: { reader: 'gitInit' } },
  mv: { reader: 'gitMove' },
  apply: { values: '-p -C --directory --exclude --include', does: { reader: 'gitApply' } },
  'format-patch': { values: '-o --output-directory', does: [CHANGE, { create: '-o --output-directory' }] },
  archive: { values: '-o --output --format --prefix', does: { replace: '-o --output' } },
  bundle: { commands: { create: { replace: 'first' }, 'verify list-heads': 'nothing', unbundle: CHANGE } },
  'symbolic-ref': { when: { word: 1 }, does: CHANGE },
  notes: subcommands('list show get-ref', 'add append copy edit merge remove prune'),
  rerere: subcommands('status diff remaining', 'clear forget gc'),
  bisect: {
    commands: { run: { optionsEndAfter: 0, does: [CHANGE, { wraps: 0 }] }, 'log view visualize terms': 'nothing' },
    does: CHANGE,
  },
  'difftool mergetool': { values: '-x --extcmd -t --tool', does: [{ shell: '-x --extcmd' }, CHANGE] },

  reset: { flags: '--hard --soft --mixed --merge --keep', does: { reader: 'gitReset' } },
  checkout: {
    values: '-b -B --orphan --pathspec-from-file',
    flags: '--force --detach --ours --theirs --merge',
    does: { reader: 'gitCheckout' },
  },
  switch: {
    values: '-c -C --create --force-create --orphan',
    flags: '--force --detach --discard-changes',
    does: { reader: 'gitSwitch' },
  },
  restore: { values: '-s --source --pathspec-from-file', flags: '--staged --worktree', does: { reader: 'gitRestore' } },
  clean: { values: '-e --exclude', flags: '--force --dry-run', does: { reader: 'gitClean' } },
  rm: { flags: '--force --cached --dry-run', does: { reader: 'gitRemove' } },
  'read-tree checkout-index': { reader: 'gitOverwriteTree' },
  'update-ref': { values: '-m', does: { reader: 'gitUpdateRef' } },
  branch: {
    values: '-u --set-upstream-to --sort --format',
    flags: '--delete --force --move --list',
    does: { reader: 'gitBranch' },
  },
  tag: { values: '-m --message -F --file -u --sort --format', flags: '--delete --force --list', does: { reader: 'gitTag' } },
  stash: { values: '-m --message', commands: { 'list show': 'nothing', 'drop clear': { reader: 'gitStashDrop' } }, does: CHANGE },
  worktree: {
    commands: {
      list: 'nothing',
      // A new worktree is part of the workspace, unless it is put among the settings in a hidden folder.
      add: {
        values: '-b -B --reason',
        does: [CHANGE, { when: { word: 'first', fits: /(?:^|\/)\.\w/ }, does: { create: 'first' } }],
      },
      'prune lock unlock move repair': CHANGE,
      remove: { flags: '--force', does: { reader: 'gitRemoveWorktree' } },
    },
  },
  reflog: { commands: { 'delete expire drop': unlessDryRun({ danger: 'git.reflog-delete' }) }, does: 'nothing' },
  gc: { when: { word: '--prune', fits: /^(?:now|all)$/ }, does: { danger: 'git.prune' }, otherwise: CHANGE },
  prune: unlessDryRun({ danger: 'git.prune' }),
  'filter-branch filter-repo': {
    when: { has: '--analyze --dry-run' },
    does: CHANGE,
    otherwise: { danger: 'git.rewrite-history' },
  },

  'fetch pull': { values: FETCH, does: [{ reader: 'gitFetch' }, CHANGE] },
  'ls-remote': { values: '--upload-pack', does: { reader: 'gitFetch' } },
  clone: {
    values: '-b --branch -o --origin --depth -c --config -u --upload-pack --reference --filter -j --jobs --template',
    does: { reader: 'gitClone' },
  },
  push: {
    values: '--repo -o --push-option --receive-pack --exec',
    flags: '--force --force-with-lease --force-if-includes --delete --mirror --dry-run --all --tags --prune',
    does: { reader: 'gitPush' },
  },
  remote: {
    commands: {
      'get-url': 'nothing',
      'show update prune': { reader: 'gitFetch' },
      'add rename remove rm set-head set-branches': CHANGE,
      'set-url': 'code-config',
    },
  },
  submodule: {
    commands: {
      'status summary': 'nothing',
      'init sync set-branch set-url absorbgitdirs': CHANGE,
      'add update': [{ contact: 'query' }, CHANGE],
      deinit: { when: { has: '-f --force' }, does: { danger: 'git.checkout-force' }, otherwise: CHANGE },
      foreach: { optionsEndAfter: 0, does: { reader: 'gitEachSubmodule' } },
    },
  },
  lfs: {
    commands: {
      'ls-files status env version locks fsck': 'nothing',
      'track untrack install checkout prune': CHANGE,
      'fetch pull': [{ contact: 'query' }, CHANGE],
      'push lock unlock': { contact: 'send' },
    },
  },
  'credential credential-*': { commands: { 'fill get': { prints: 'secret' } }, does: 'system-change' },
  'send-email': { contact: 'send' },
}

export const GIT: Table = {
  git: {
    values: '-C -c --git-dir --work-tree --namespace --config-env',
    separate: true,
    optionsEndAfter: 0,
    always: { reader: 'gitPlace' },
    commands: COMMANDS,
    does: { reader: 'gitAlias' },
  },
}

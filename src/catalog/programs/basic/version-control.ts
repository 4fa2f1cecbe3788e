// Version control other than git. The gate cannot look into these repositories, so a discard is never proved harmless.
import { ASKS, given, SENDS, unless } from '../phrases.ts'
import type { Action, Table } from '../spec.ts'

const CHANGE = 'local-change'
const DISCARDS: Action = { danger: 'vcs.discard' }

export const VERSION_CONTROL: Table = {
  hg: {
    values: '-R --repository --cwd -m --message -r --rev',
    always: { chdir: '--cwd' },
    commands: {
      'status st log history diff blame annotate summary sum root id identify heads branches tags paths files grep version help':
        'nothing',
      'add addremove commit ci branch bookmark bookmarks tag merge graft rebase shelve unshelve forget init': CHANGE,
      'update up checkout co': given('-C --clean', DISCARDS, CHANGE),
      // Without the option it leaves a `.orig` copy of each file.
      revert: given('-C --no-backup', DISCARDS, CHANGE),
      'purge clean': unless('-p --print', DISCARDS),
      strip: given('--no-backup -f --force', DISCARDS, CHANGE),
      'pull incoming outgoing': [ASKS, CHANGE],
      push: SENDS,
    },
  },
  svn: {
    values: '-m --message -r --revision -c --change --username',
    commands: {
      'status stat st diff di help': 'nothing',
      'log blame annotate info list ls': ASKS,
      'add resolve resolved': CHANGE,
      'update up merge': [ASKS, CHANGE],
      cleanup: given('--remove-unversioned --remove-ignored', DISCARDS, CHANGE),
      revert: DISCARDS,
      'commit ci': SENDS,
      import: [{ read: 'butLast', or: '.', recursive: true }, SENDS],
    },
  },
  // It records the working copy before each command, so its operation log can take back all but the pruning of that log.
  jj: {
    values: '-R --repository -m --message -r',
    commands: {
      'status st log diff show evolog interdiff root version help': 'nothing',
      'new describe desc commit ci edit next prev squash split rebase abandon restore absorb duplicate undo bookmark b': CHANGE,
      'op operation': { commands: { 'log show diff': 'nothing', 'restore revert undo': CHANGE, abandon: DISCARDS } },
      git: { commands: { fetch: [ASKS, CHANGE], 'init import export': CHANGE, push: given('--dry-run', ASKS, SENDS) } },
    },
  },
}

// What many rows of the program tables say alike.
import type { Action, Branch, Does, Options, Spec, Table, Words } from './spec.ts'

export const CODE = 'project-code'
export const INSTALL = 'project-install'
export const SYSTEM = 'system-change'

/** Asks a service that the program finds by its own settings, and changes nothing. */
export const ASKS: Action = { contact: 'query' }
/** Changes something in such a service. */
export const SENDS: Action = { contact: 'send' }
export const SECRET_OUTPUT: Action = { prints: 'secret' }
export const REVEALS: readonly Action[] = [ASKS, SECRET_OUTPUT]
/** Prints settings for the shell to `eval`, which only put the tool's own programs within reach. */
export const SHELL_SETUP: Action = { prints: 'nothing' }
/** Installs, removes or configures the named things outside the project. */
export const CHANGES_NAMED: readonly Action[] = [SYSTEM, { about: 'all' }]
/** Fits a word that is wholly computed at run time, and is more than the id of one thing. */
export const COMPUTED = /^[\uFDD0-\uFDD4\uFDD6][\uFDD0-\uFDD7\da-f]*$/

export const given = (has: Options, does: Does, otherwise?: Does): Branch => ({ when: { has }, does, otherwise })

export const unless = (has: Options, does: Does): Branch => ({ when: { lacks: has }, does })

export const fitting = (word: Words, fits: RegExp, does: Does, otherwise?: Does): Branch => ({
  when: { word, fits },
  does,
  otherwise,
})

/** Does one thing when it has an operand at this place, and another when it only shows what is set. */
export const withOperand = (word: Words, does: Does, otherwise?: Does): Branch => ({ when: { word }, does, otherwise })

/** A danger that a service carries out, unless one of the options makes it a rehearsal. */
export const remoteDanger = (danger: string, rehearsal: Options = '--dry-run'): Branch =>
  given(rehearsal, ASKS, [SENDS, { danger }])

export const PUBLISHES = remoteDanger('publish.release', '--dry-run --dryrun')
export const WITHDRAWS = remoteDanger('publish.withdraw')
export const DELETES_RESOURCE = remoteDanger('cloud.delete', '--dry-run --dryrun')
export const DROPS_DATA = remoteDanger('data.drop')
export const STOPS_SERVICE = remoteDanger('system.service-stop')

/** A build, test or check of the project, which writes the files or folders that `outputs` name. */
export const builds = (outputs: Options, values: Options = '', ...more: Action[]): Spec => ({
  values: `${outputs} ${values}`,
  does: [CODE, { replace: outputs as Words, generated: true }, ...more],
})

/** Reads the files that it is given, and rewrites them when `rewrites` says so. */
const checks = (values: Options, rewrites: (does: Does) => Action): Spec => ({
  values,
  does: [CODE, { read: 'all' }, { replace: '-o --output-file' }, rewrites({ edit: 'all', or: '.', generated: true })],
})

/** A linter or formatter that changes files only with one of the options in `fix`. */
export const fixesWith = (fix: Options, values: Options = ''): Spec => checks(values, (does) => given(fix, does))

/** A formatter that changes files unless it has one of the options in `check`. */
export const fixesUnless = (check: Options, values: Options = ''): Spec => checks(values, (does) => unless(check, does))

/** Its operands are a command, run with the project's own programs within reach. */
export const runner = (values: Options = '', ...first: Action[]): Spec => ({
  values,
  optionsEndAfter: 0,
  does: [...first, { reader: 'inProject' }],
})

/** Subcommands, each with its own row, and what is done when none is named. */
export const group = (commands: Table, does?: Does): Spec => ({ commands, does })

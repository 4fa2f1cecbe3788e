// The types that every language's reader shares.
import type { Places } from '../machine/places.ts'
import type { DeleteEffect } from '../model/effect.ts'
import type { ShellState } from '../model/session.ts'
import type { ScriptBody, Statement } from '../model/statement.ts'
import type { PlannedFiles } from './planned-files.ts'

export type CodeLanguage = 'bash' | 'powershell' | 'cmd' | 'python' | 'javascript' | 'perl' | 'ruby' | 'php' | 'awk'

/** Where and how a command runs. Immutable: a nested command gets a changed copy. */
export interface Context {
  readonly inquiry: Inquiry
  /** Undefined when unknown. */
  readonly cwd: string | undefined
  /** Where else it may run, after a `cd` that may have failed or been skipped. */
  readonly otherCwds?: readonly (string | undefined)[]
  /** The environment that a program would get. Undefined for a name that is not set. */
  readonly env: (name: string) => string | undefined
  /** Paths are spelled the Windows way, whatever this machine is. */
  readonly windows: boolean
  /** Output goes to a pipe, a variable or a file rather than to the agent. */
  readonly captured: boolean
  readonly remote?: string
  readonly parent?: number
  /** The script that the source text comes from. `line` is fixed for text nested in one of its lines. */
  readonly origin?: { readonly file: string; readonly line?: number }
  readonly via?: DeleteEffect['via']
  readonly depth: number
}

/** Source text to judge, with what its process is given. */
export interface Code {
  readonly source: string
  /** `$0`, then the arguments. */
  readonly argv?: readonly string[]
  readonly input?: string
  /** A persistent shell's state before this text. */
  readonly state?: ShellState
}

export interface Outcome {
  /** Standard output, with marks for what is unknown. */
  readonly output: string
  /** A shell's state after this text; computed only for a persistent one. */
  readonly state?: () => ShellState
}

/** Adds the statements of `code` to the inquiry. Text that it cannot parse becomes an `unreadable.syntax` danger. */
export type Interpreter = (code: Code, context: Context) => Outcome

/** The state of one call's analysis. */
export interface Inquiry {
  readonly places: Places
  readonly scriptReview: boolean
  readonly hostUrl: string | undefined
  readonly statements: Statement[]
  readonly scripts: ScriptBody[]
  readonly files: PlannedFiles
  /** Branches that earlier statements switched to, by working tree. Undefined: one that we cannot name. */
  readonly branches: Map<string, string | undefined>
  /** Code has run whose writes we cannot see, so a missing file may exist by now. */
  ranCode: boolean
  /** Passed in rather than imported, since each language can carry every other. */
  readonly interpreterOf: (language: CodeLanguage) => Interpreter
}

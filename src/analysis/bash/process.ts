import type { Context } from '../context.ts'
import type { Shell } from './shell.ts'
import type { Expander } from './words.ts'

/** A command's standard streams. */
export interface Streams {
  readonly input: string | undefined
  readonly captured: boolean
}

/** The running shell, as a simple command or a builtin needs it. */
export interface Process {
  readonly shell: Shell
  readonly expander: Expander
  /** The last command cannot reasonably have failed. */
  succeeded: boolean
  /** `exit` or `return` was reached on the path being followed. */
  ended: boolean
  /** Where the shell is if the last command, a `cd` that may fail, succeeded. */
  cwdsOnSuccess: readonly string[] | undefined
  /** What to put back when the running function returns. Undefined outside one. */
  locals: Map<string, readonly string[] | undefined> | undefined
  /** Commands by signal name, judged when they are replaced or the shell ends. */
  readonly traps: Map<string, () => void>
  /** The context of a statement that starts now. */
  context(captured: boolean): Context
  /** The text of a node, and its line when that is needed. */
  textOf(node: { readonly pos: number; readonly end: number }): string
  lineOf(node: { readonly pos: number }): number
  /** Judges more text in this same shell, as `eval` and `source` do. */
  evaluate(source: string, context: Context, input: string | undefined): string
  /** Undefined when there is no such function, or it may not be defined; its body has been judged in that case too. */
  call(argv: readonly string[], streams: Streams): string | undefined
}

// The running shell, as commands and .NET calls need it.
import type { Context } from '../context.ts'
import type { Step } from '../step.ts'
import type { Scope } from './scope.ts'
import type { Node, Span } from './syntax/nodes.ts'
import type { Item, Script, Value } from './values.ts'

/** One evaluated argument of a command. */
export interface Given {
  /** `-Name`. With a value too, it was written `-Name:value` or splatted. */
  readonly parameter?: string
  readonly value?: Value
  /** A list that was written `a,b`, which a program gets as it was written. */
  readonly isOneWord?: boolean
  /** From splatting something other than a table that we know, so it may stand for any parameters. */
  readonly isSplatted?: boolean
}

export interface Calling {
  readonly args?: readonly Given[]
  readonly input?: Value
  /** It runs in the caller's scope. */
  readonly dotted?: boolean
}

export interface Runtime {
  readonly scope: Scope
  /** Where .NET looks for relative paths: `Set-Location` does not move the process. */
  readonly processFolder: string | undefined
  /** Where the shell is if the last command, a `Set-Location` that may fail, succeeded. */
  locationOnSuccess: Value | undefined
  /** Starts a statement for this part of the source. Its output counts as captured. */
  begin(span: Span, program?: string): Step
  evaluate(node: Node): Value
  call(script: Script, calling?: Calling): Value
  /** Judges more text in this same shell, as `Invoke-Expression` and a script file do. */
  run(source: string, context: Context, calling: Calling): Value
  /** Runs the body once for each item, or any number of times for one that stands for many. */
  each(list: Value, body: (item: Item) => Value): Value
  /** Runs a body that may run any number of times. */
  repeat(body: () => Value): Value
  /** Runs a script file's body, which `exit` leaves. */
  region(kind: 'exit', body: () => Value): Value
  /** Runs exactly one of the branches. */
  oneOf(branches: readonly (() => Value)[]): Value
}

/** Runs the script with `$_` set to each item of the list, in the caller's scope. */
export function runForEach(runtime: Runtime, script: Script, list: Value): Value {
  return runtime.each(list, (item) =>
    runtime.scope.having({ _: [item], psitem: [item] }, () => runtime.call(script, { dotted: true })),
  )
}

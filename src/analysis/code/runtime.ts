// The running program, as the library's verbs and the built-in methods need it.
import type { Behaviour } from '../../catalog/libraries/spec.ts'
import type { Code, Context } from '../context.ts'
import type { Step } from '../step.ts'
import type { Library } from './library.ts'
import type { Journal, Scope } from './scope.ts'
import type { Node, Span } from './syntax/tree.ts'
import type { Arguments, Closure, List, Value } from './values.ts'

/** Where a call stands. */
export interface Site extends Span {
  readonly scope: Scope
}

export interface Runtime {
  readonly code: Code
  readonly library: Library
  readonly journal: Journal
  /** The working folder under `CWD`, and the environment variables that the program has set. */
  readonly process: Map<string, Value>
  /** What the program has stored on a library's objects, by dotted name. */
  readonly attributes: Map<string, Value>
  readonly argv: List
  /** What it prints. Only the origin is kept. */
  output: string
  /** Names are looked up at run time, so any function may be called. */
  isDynamic: boolean
  /** The code being followed may never run, or gets its arguments from code that we do not see. */
  readonly isSpeculative: boolean
  /** Results of the calls made in the current loop, whose second pass must not report them again. */
  readonly repeated: Map<string, Value> | undefined
  evaluate(node: Node, scope: Scope): Value
  invoke(callee: Value, args: Arguments, site: Site): Value
  member(object: Value, key: Value, site: Site): Value
  /** Calls a function that was handed to code that we do not see. */
  speculate(callee: Value, args: Arguments, site: Site): void
  /** Follows `body` for each item, and returns the results. */
  each(list: List, body: (item: Value, index: Value) => Value): List
  /** `value` as it is when `test` holds for it. Null when it cannot. */
  narrowed(value: Value, test: Closure): Value
  /** Judges source text in `scope`, and returns the value of its last statement. */
  run(scope: Scope): Value
  /** The module that the program's own file of this name defines, if we follow it. */
  load(name: string, site: Site): Value | undefined
  exit(): void
  /** Counts work towards the limit. */
  spend(steps: number): void
}

/** No variable has this name. */
export const CWD = '='

/** One call to a library function, with its choices settled. */
export interface LibraryCall extends Arguments {
  readonly runtime: Runtime
  readonly site: Site
  readonly name: string
  readonly behaviour: Behaviour
  readonly context: Context
  /** The call's statement, which is added on first use. */
  readonly step: Step
  /** The argument at this place, else the one under any of these keywords. */
  at(place: number, keywords?: string): Value | undefined
  text(place: number, keywords?: string): string
  /** A keyword argument, or a field of an object among the arguments. */
  option(names: string): Value | undefined
  /** Whether the option is given and may be true. */
  isOn(names: string): boolean
}

/** Returning nothing gives an unknown value. */
export type Verb = (call: LibraryCall) => Value | void

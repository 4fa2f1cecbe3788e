// Keeps track of which of a program's functions have been followed, so that none is missed and none followed without end.
import { UNKNOWN } from '../../model/marks.ts'
import type { FunctionNode } from './syntax/tree.ts'
import { is, isOpaque, positional, type Arguments, type Closure, type Value } from './values.ts'

export class Functions {
  /** Defined and not yet called. */
  readonly #waiting = new Map<FunctionNode, Closure>()
  readonly #called = new Set<FunctionNode>()
  readonly #mentioned = new Set<FunctionNode>()
  /** Followed once with unknown arguments, which stands for any further call. */
  readonly #summarised = new Set<FunctionNode>()
  readonly #guessed = new Set<FunctionNode>()

  define(closure: Closure): Closure {
    if (!this.#called.has(closure.node)) this.#waiting.set(closure.node, closure)
    return closure
  }

  mention({ node }: Closure): void {
    this.#mentioned.add(node)
  }

  /** The arguments to follow a call with. Undefined when following it again would show nothing new. */
  enter(node: FunctionNode, args: Arguments, isThrifty: boolean, isSpeculative: boolean): Arguments | undefined {
    const isFirst = !this.#called.has(node)
    this.#called.add(node)
    this.#waiting.delete(node)
    if (isThrifty && !isFirst) {
      if (this.#summarised.has(node)) return undefined
      this.#summarised.add(node)
      return positional(...node.params.map(() => UNKNOWN))
    }
    // Small helpers are always followed, since their callers need what they return.
    const isLarge = node.body.kind === 'block' && node.body.parts.length > 2
    if (!isSpeculative || !isLarge || ![...args.values, ...args.named.values()].every(isOpaque)) return args
    if (this.#guessed.has(node)) return undefined
    this.#guessed.add(node)
    return args
  }

  /** Those that code we do not see may call. Nothing imports the script that is being run, so not what it exports. */
  *uncalled(exported: readonly Value[], program: { readonly isDynamic: boolean }): Generator<Closure> {
    for (const value of exported) if (is(value, 'closure')) this.#waiting.delete(value.node)
    for (const [node, closure] of this.#waiting) {
      if (!closure.scope.unit.isModule && (!node.isPrivate || program.isDynamic || this.#mentioned.has(node))) yield closure
    }
  }
}

// The small tree that every language is lowered to. Statements are expressions here, and so are the targets of assignments.

export interface Item {
  readonly value: Node
  /** The keyword of an argument, or the name of a parameter. */
  readonly name?: string
  /** `*x` and `...x` spread items; `**x` spreads named values. */
  readonly spread?: 'items' | 'named'
}

/** Without a key, the value is spread. */
export interface Entry {
  readonly key?: Node
  readonly value: Node
}

export interface Span {
  readonly from: number
  readonly to: number
}

export interface FunctionNode {
  readonly kind: 'function'
  readonly params: readonly Item[]
  readonly body: Node
  /** The variable that holds the object that it is called on. */
  readonly self?: string
  /** Called on its class, it takes that object as its first argument. */
  readonly selfIsArgument?: boolean
  /** It runs only if its name is used. Anything else may be called by code that we do not see. */
  readonly isPrivate?: boolean
  readonly isDecorated?: boolean
}

export type Node =
  | { readonly kind: 'literal'; readonly value: string | number | boolean | null }
  | { readonly kind: 'name'; readonly name: string }
  | { readonly kind: 'member'; readonly object: Node; readonly key: Node }
  | ({ readonly kind: 'call'; readonly callee: Node; readonly args: readonly Item[] } & Span)
  | { readonly kind: 'list'; readonly items: readonly Item[] }
  | { readonly kind: 'record'; readonly entries: readonly Entry[] }
  | { readonly kind: 'template'; readonly parts: readonly Node[] }
  | { readonly kind: 'binary'; readonly operator: string; readonly left: Node; readonly right: Node }
  /** `enter` is what `with` binds, `each` any item of a list, and `quote` a word in a shell template. */
  | { readonly kind: 'unary'; readonly operator: 'not' | 'enter' | 'each' | 'quote'; readonly value: Node }
  | { readonly kind: 'branch'; readonly test: Node; readonly yes: Node; readonly no: Node }
  | FunctionNode
  | { readonly kind: 'class'; readonly bases: readonly Node[]; readonly body: Node }
  /** Inside a target, it gives a default. Without `declares`, the nearest variable of that name changes. */
  | { readonly kind: 'assign'; readonly target: Node; readonly value: Node; readonly declares?: 'block' | 'function' }
  /** Its value is that of its last part. */
  | { readonly kind: 'block'; readonly parts: readonly Node[]; readonly scoped?: boolean }
  /** Its value is the list of its body's values. */
  | { readonly kind: 'loop'; readonly target?: Node; readonly over?: Node; readonly body: Node }
  | { readonly kind: 'attempt'; readonly body: Node; readonly handlers: readonly Node[]; readonly last: Node }
  | { readonly kind: 'leave'; readonly how: 'return' | 'yield' | 'loop' | 'throw'; readonly value: Node }
  /** Python's `global`, and its `from module import *`. */
  | { readonly kind: 'outer'; readonly names: readonly string[] }
  | { readonly kind: 'star'; readonly module: Node }
  /** Its parts run, and its value is unknown. */
  | { readonly kind: 'other'; readonly parts: readonly Node[] }

export interface Syntax {
  readonly tree: Node
  /** The first place where the parser did not follow, and where the names of the calls end that it read all the same. */
  readonly error?: { readonly at: number; readonly calls: ReadonlySet<number> }
}

export const literal = (value: string | number | boolean | null): Node => ({ kind: 'literal', value })
export const NOTHING: Node = literal(null)
export const named = (name: string): Node => ({ kind: 'name', name })
export const other = (...parts: Node[]): Node => ({ kind: 'other', parts })
export const block = (parts: readonly Node[]): Node => ({ kind: 'block', parts })
export const maybe = (node: Node): Node => ({ kind: 'branch', test: other(), yes: node, no: NOTHING })
export const member = (object: Node, key: string): Node => ({ kind: 'member', object, key: literal(key) })
export const binary = (operator: string, left: Node, right: Node): Node => ({ kind: 'binary', operator, left, right })

export function call(callee: Node, values: readonly Node[], { from, to }: Span): Node {
  return { kind: 'call', callee, args: values.map((value) => ({ value })), from, to }
}

/** No program can name this function, so none can replace it. */
export const IMPORT = '(import)'
export const importOf = (module: Node, span: Span): Node => call(named(IMPORT), [module], span)

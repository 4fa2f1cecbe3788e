// PowerShell's syntax, reduced to what judging needs. Statements and expressions are one type, since either may stand
// where the other does. Names of variables, types, members, operators and parameters are in lower case.

export interface Span {
  readonly pos: number
  readonly end: number
}

export interface Argument {
  /** `-Name`, as written and without a colon. */
  readonly parameter?: string
  /** With `parameter`, the value after its colon. */
  readonly value?: Node
  readonly splat?: true
}

export interface Redirect {
  readonly target: Node
  readonly append: boolean
  /** It takes the output stream, rather than errors or warnings. */
  readonly standard: boolean
}

/** Without a name it only redirects its input, or holds script blocks that may run at some time. */
export interface Command extends Span {
  readonly type: 'command'
  readonly name?: Node
  /** Called with `.`, so in the caller's scope. */
  readonly dotted?: boolean
  readonly args: readonly Argument[]
  readonly redirects: readonly Redirect[]
}

export interface Parameter {
  readonly name: string
  /** The types and attributes before it. */
  readonly types: readonly string[]
  readonly initial?: Node
}

/** The span is the text between the braces. */
export interface Block extends Span {
  readonly type: 'block'
  readonly parameters: readonly Parameter[]
  readonly body: readonly Node[]
}

export interface Member extends Span {
  readonly type: 'member'
  readonly object: Node
  readonly name: Node
  readonly isStatic: boolean
  /** Set for a call. */
  readonly args?: readonly Node[]
}

export interface Variable extends Span {
  readonly type: 'variable'
  /** With its scope or drive: `env:path`. */
  readonly name: string
}

export interface Clause {
  /** Absent for `else`. */
  readonly test?: Node
  readonly body: readonly Node[]
}

export type Node =
  | Command
  | Block
  | Member
  | Variable
  | { readonly type: 'literal'; readonly value: string | number }
  | { readonly type: 'string'; readonly parts: readonly Node[] }
  | { readonly type: 'type'; readonly name: string }
  | { readonly type: 'cast'; readonly name: string; readonly operand: Node }
  /** `tight`: written as a command's argument with no blank in it, which a program gets as one word. */
  | { readonly type: 'array'; readonly items: readonly Node[]; readonly tight?: boolean }
  | { readonly type: 'group'; readonly body: readonly Node[]; readonly isList?: boolean }
  | { readonly type: 'table'; readonly entries: readonly (readonly [key: Node, value: Node])[] }
  | { readonly type: 'index'; readonly object: Node; readonly index: Node }
  | { readonly type: 'operation'; readonly operator: string; readonly left?: Node; readonly right: Node }
  | { readonly type: 'assignment'; readonly target: Node; readonly operator: string; readonly value: Node }
  | { readonly type: 'pipeline'; readonly stages: readonly Node[] }
  | { readonly type: 'chain'; readonly first: Node; readonly rest: readonly (readonly [operator: string, next: Node])[] }
  | { readonly type: 'if'; readonly clauses: readonly Clause[] }
  | { readonly type: 'switch'; readonly subject: Node; readonly isExact: boolean; readonly clauses: readonly Clause[] }
  | { readonly type: 'foreach'; readonly variable: Node; readonly list: Node; readonly body: readonly Node[] }
  | { readonly type: 'loop'; readonly body: readonly Node[] }
  | { readonly type: 'try'; readonly body: readonly Node[]; readonly handlers: readonly Node[]; readonly last: readonly Node[] }
  | { readonly type: 'function'; readonly name: string; readonly block: Block; readonly text: string }
  | { readonly type: 'flow'; readonly keyword: string; readonly value?: Node }

export class SyntaxFault extends Error {
  readonly pos: number
  /** PowerShell is sure to refuse the text too, and so runs none of it. Any other fault may be ours. */
  readonly certain: boolean

  constructor(message: string, pos: number, certain = false) {
    super(message)
    this.certain = certain
    this.pos = pos
  }
}

export const literal = (value: string | number): Node => ({ type: 'literal', value })

// Joins the grammar's tree of a skeleton with the pieces that were cut out of it.
import { parseSkeleton, type Branch } from './grammar.ts'
import { literal, SyntaxFault, type Clause, type Node, type Selector } from './nodes.ts'

/** Operators that the grammar lacks, by the ones that stand in for them in a skeleton. */
const STAND_INS: Readonly<Record<string, string>> = { '-xor': '?', '-bxor': '??' }
const PLACEHOLDER = /^[$c]?\d+$/
const ONLY_PIECES = /^[$c]\d+(?:\|c\d+)*$/

class Assembler {
  readonly #pieces: readonly Node[]
  readonly #pos: number

  constructor(pieces: readonly Node[], pos: number) {
    this.#pieces = pieces
    this.#pos = pos
  }

  piece(placeholder: string): Node {
    return this.#pieces[Number(placeholder.replace(/^[$c]/, ''))] as Node
  }

  list(branch: Branch | undefined): Node[] {
    const list = branch?.type === 'statement_list' ? branch : branch?.children.find(({ type }) => type === 'statement_list')
    return (list?.children ?? []).filter(({ text }) => text !== ';').map((child) => this.node(child))
  }

  /** The branches of a type among `branches` or, since a list of one is not kept as a list, one level below them. */
  #all(branches: readonly Branch[], type: string): Branch[] {
    return branches.flatMap((branch) =>
      branch.type === type
        ? [branch]
        : branch.type.endsWith('_clauses') || branch.type.endsWith('_body')
          ? this.#all(branch.children, type)
          : [],
    )
  }

  #typeName(branch: Branch): string {
    const piece = this.piece((branch.children[1] as Branch).text)
    return piece.type === 'type' ? piece.name : ''
  }

  #pipeline(children: readonly Branch[]): Node {
    return { type: 'pipeline', stages: children.filter(({ text }) => text !== '|').map((child) => this.node(child)) }
  }

  #member({ children }: Branch): Node {
    const [object, dot, selector, list] = children as [Branch, Branch, Branch, Branch?]
    const { name, pos, end } = this.node(selector) as Selector
    const given = list?.children.find(({ type }) => type === 'argument_expression_list')?.children ?? []
    const args = list && given.filter(({ text }) => text !== ',').map((child) => this.node(child))
    return { type: 'member', object: this.node(object), name, isStatic: dot.text === '::', args, pos, end }
  }

  #control(branch: Branch): Node | undefined {
    const { type, children } = branch
    const at = (index: number): Node => this.node(children[index] as Branch)
    const clause = ({ children: parts }: Branch, test: number): Clause => ({
      test: this.node(parts[test] as Branch),
      body: this.list(parts.find((part) => part.type === 'statement_block')),
    })
    const bodiesOf = (kind: string): Node[][] => this.#all(children, kind).map((each) => this.list(each.children.at(-1)))
    switch (type) {
      case 'if_statement': {
        const tested = [branch, ...this.#all(children, 'elseif_clause')].map((each) => clause(each, 2))
        return { type: 'if', clauses: [...tested, { body: bodiesOf('else_clause').flat() }] }
      }
      case 'switch_statement': {
        const subject = this.node(children.at(-2)?.children[1] as Branch)
        const clauses = this.#all(children, 'switch_clause').map((each) => clause(each, 0))
        return { type: 'switch', subject, isExact: children.length === 3, clauses }
      }
      case 'foreach_statement':
        return { type: 'foreach', variable: at(2), list: at(4), body: this.list(children.at(-1)) }
      case 'while_statement':
        return { type: 'loop', body: [{ type: 'if', clauses: [clause(branch, 2), { body: [] }] }] }
      case 'do_statement':
        return { type: 'loop', body: [...this.list(children[1]), { type: 'if', clauses: [{ test: at(4), body: [] }] }] }
      case 'trap_statement':
        return { type: 'loop', body: this.list(children.at(-1)) }
      case 'try_statement': {
        const handlers = bodiesOf('catch_clause').map((body): Node => ({ type: 'group', body }))
        return { type: 'try', body: this.list(children[1]), handlers, last: bodiesOf('finally_clause').flat() }
      }
      case 'flow_control_statement':
        return { type: 'flow', keyword: children[0]?.text ?? '', value: children[1] && at(1) }
      default:
        return undefined
    }
  }

  node(branch: Branch): Node {
    const { type, text, children } = branch
    if (PLACEHOLDER.test(text)) return this.piece(text)
    const at = (index: number): Node => this.node(children[index] as Branch)
    const token = (index: number): string => children[index]?.text ?? ''
    switch (type) {
      case 'pipeline_chain':
        return this.#pipeline(children)
      case 'pipeline': {
        const rest = children.flatMap((child, index) => (index % 2 === 1 ? [[child.text, at(index + 1)] as const] : []))
        return { type: 'chain', first: at(0), rest }
      }
      case 'assignment_expression':
        return { type: 'assignment', target: at(0), operator: token(1), value: at(2) }
      case 'pre_increment_expression':
      case 'pre_decrement_expression':
        return { type: 'assignment', target: at(1), operator: '-=', value: literal(1) }
      case 'post_increment_expression':
      case 'post_decrement_expression':
        return { type: 'assignment', target: at(0), operator: '-=', value: literal(1) }
      case 'parenthesized_expression':
        return { type: 'array', items: [at(1)] }
      case 'sub_expression':
      case 'array_expression':
        return { type: 'group', body: this.list(branch), isList: type === 'array_expression' }
      case 'array_literal_expression':
        return { type: 'array', items: children.filter((child) => child.text !== ',').map((child) => this.node(child)) }
      case 'hash_literal_expression': {
        const entries = this.#all(children, 'hash_entry').map(
          ({ children: [key, , value] }) => [this.node(key as Branch), this.node(value as Branch)] as const,
        )
        return { type: 'table', entries }
      }
      case 'type_literal':
        return { type: 'type', name: this.#typeName(branch) }
      case 'cast_expression':
        return { type: 'cast', name: this.#typeName(children[0] as Branch), operand: at(1) }
      case 'member_access':
      case 'invokation_expression':
        return this.#member(branch)
      case 'element_access':
        return { type: 'index', object: at(0), index: at(2) }
      case 'expression_with_unary_operator':
        return { type: 'operation', operator: token(0), right: at(1) }
      default:
        if (type.endsWith('_expression') && children.length === 3)
          return { type: 'operation', operator: STAND_INS[token(1)] ?? token(1), left: at(0), right: at(2) }
        return this.#control(branch) ?? this.fail()
    }
  }

  fail(): never {
    throw new SyntaxFault('not valid PowerShell', this.#pos)
  }
}

/** The statements of a skeleton that starts at `pos` in the source. Throws `SyntaxFault`, or `NotLoaded`. */
export function assemble(statements: readonly string[], pieces: readonly Node[], pos: number): Node[] {
  const assembler = new Assembler(pieces, pos)
  // Most statements are plain pipelines, which leave the grammar nothing to decide. It then need not even load.
  const isPlain = statements.map((statement) => ONLY_PIECES.test(statement))
  const others = statements.filter((_statement, at) => !isPlain[at])
  const parsed = others.length === 0 ? [] : assembler.list(parseSkeleton(others.join(';')) ?? assembler.fail())
  if (parsed.length !== others.length) assembler.fail()
  let next = 0
  return statements.map((statement, at): Node => {
    if (!isPlain[at]) return parsed[next++] as Node
    const stages = statement.split('|').map((stage) => assembler.piece(stage))
    return stages.length === 1 ? (stages[0] as Node) : { type: 'pipeline', stages }
  })
}

// Lowers Python. The parser goes on after an error, and so does this.
import type { SyntaxNode, Tree } from '@lezer/common'
import { parser } from '@lezer/python'
import { UNKNOWN } from '../../../model/marks.ts'
import { LimitPassed } from '../../limits.ts'
import { unescaped } from './escapes.ts'
import { binary, block, call, importOf, literal, maybe, member, named, NOTHING, other } from './tree.ts'
import type { FunctionNode, Item, Node, Syntax } from './tree.ts'

type Nodes = readonly SyntaxNode[]

const MAX_ERRORS = 1000
const BASE_MICROSECONDS = 500_000
const MICROSECONDS_PER_CHAR = 4
const PUNCTUATION = new Set(['(', ')', '[', ']', '{', '}', 'Comment', 'async', '⚠'])
/** The grammar wants more after a bare `yield` and after `1.`, and recovers without losing anything. */
const KNOWN_GAP = /(?:\byield|\d\.)\s*$/
const OPERATORS: Readonly<Record<string, string>> = { and: '&&', or: '||', is: '==', 'is not': '!=' }

function childrenOf(node: SyntaxNode | undefined): SyntaxNode[] {
  const children: SyntaxNode[] = []
  for (let child = node?.firstChild; child; child = child.nextSibling) if (!PUNCTUATION.has(child.name)) children.push(child)
  return children
}

function split(nodes: Nodes, separator: string): SyntaxNode[][] {
  const groups: SyntaxNode[][] = [[]]
  for (const node of nodes) {
    if (node.name === separator) groups.push([])
    else groups.at(-1)?.push(node)
  }
  return groups
}

const commaSeparated = (nodes: Nodes): SyntaxNode[][] => split(nodes, ',').filter((group) => group.length > 0)
const assign = (target: Node, value: Node): Node => ({ kind: 'assign', target, value, declares: 'function' })

class Lowering {
  readonly #source: string
  /** Where the name of each call or definition that was found ends. */
  readonly calls = new Set<number>()

  /** After an error the parser may invent a `return` or misplace a block, so nothing is then taken to be unreachable. */
  readonly #isBroken: boolean

  constructor(source: string, isBroken: boolean) {
    this.#source = source
    this.#isBroken = isBroken
  }

  #leave(how: 'return' | 'loop' | 'throw', value: Node): Node {
    return this.#isBroken ? maybe({ kind: 'leave', how, value }) : { kind: 'leave', how, value }
  }

  #text(node: SyntaxNode | undefined): string {
    // Python treats names that only look alike as one.
    return node ? this.#source.slice(node.from, node.to).normalize('NFKC') : ''
  }

  #all(nodes: Nodes): Node[] {
    return nodes.map((node) => this.lower(node))
  }

  #item(group: Nodes): Item {
    const [first, second] = group
    if (group.some(({ name }) => name === 'for')) return { value: this.#comprehension(group) }
    if (first?.name === '*' || first?.name === '**')
      return { value: this.lower(second), spread: first.name === '*' ? 'items' : 'named' }
    if (second?.name === 'AssignOp') return { name: this.#text(first), value: this.lower(group[2]) }
    return { value: group.length > 1 ? other(...this.#all(group)) : this.lower(first) }
  }

  #list(nodes: Nodes): Node {
    return { kind: 'list', items: commaSeparated(nodes).map((group) => this.#item(group)) }
  }

  /** One expression, or several that make a tuple. */
  #expressions(nodes: Nodes): Node {
    return nodes.length > 1 ? this.#list(nodes) : nodes.length === 0 ? NOTHING : this.lower(nodes[0])
  }

  #comprehension(nodes: Nodes): Node {
    const [head = [], ...clauses] = split(nodes, 'for')
    const [key, colon, value] = head
    let body = colon?.name === ':' ? other(this.lower(key), this.lower(value)) : this.lower(head.at(-1))
    for (const [depth, clause] of clauses.reverse().entries()) {
      const [loop = [], ...tests] = split(clause, 'if')
      const [target = [], over = []] = split(loop, 'in')
      for (const [test] of tests.reverse()) body = { kind: 'branch', test: this.lower(test), yes: body, no: NOTHING }
      body = { kind: 'loop', target: this.#expressions(target), over: this.#expressions(over), body }
      if (depth > 0) body = call(member(body, 'flat'), [], { from: 0, to: 0 })
    }
    return colon?.name === ':' ? other(body) : body
  }

  #string(node: SyntaxNode): Node {
    const [opening = '', prefix = '', quote = ''] =
      /^([a-z]*)('''|"""|'|")/i.exec(this.#source.slice(node.from, node.from + 5)) ?? []
    const piece = (from: number, to: number): Node => {
      const written = this.#source.slice(from, to)
      const text = /f/i.test(prefix) ? written.replace(/([{}])\1/g, '$1') : written
      return literal(/r/i.test(prefix) ? text : unescaped(text))
    }
    const parts: Node[] = []
    let at = node.from + opening.length
    for (const field of node.name === 'FormatString' ? node.getChildren('FormatReplacement') : []) {
      const [value, ...format] = childrenOf(field)
      const shown = this.lower(value)
      const isPlain = format.every((each) => this.#text(each) === '!s')
      parts.push(
        piece(at, field.from),
        isPlain ? shown : binary('format', shown, literal(format.map((each) => this.#text(each)).join(''))),
      )
      at = field.to
    }
    const last = piece(at, Math.max(at, node.to - quote.length))
    return parts.length === 0 ? last : { kind: 'template', parts: [...parts, last] }
  }

  #function(node: SyntaxNode, decorators: readonly string[]): FunctionNode {
    const children = childrenOf(node)
    const params = commaSeparated(childrenOf(children.find(({ name }) => name === 'ParamList'))).flatMap((group): Item[] => {
      const variable = group.find(({ name }) => name === 'VariableName')
      if (!variable) return []
      const name = this.#text(variable)
      const spread = group[0]?.name === '*' ? 'items' : group[0]?.name === '**' ? 'named' : undefined
      const hasDefault = group.at(-2)?.name === 'AssignOp'
      return [{ name, spread, value: hasDefault ? assign(named(name), this.lower(group.at(-1))) : named(name) }]
    })
    const body = this.lower(children.at(-1))
    if (node.name === 'LambdaExpression') return { kind: 'function', params, body: { kind: 'leave', how: 'return', value: body } }
    const owner = (decorators.length > 0 ? node.parent : node)?.parent?.parent
    const isMethod = owner?.name === 'ClassDefinition'
    const self = isMethod && !decorators.includes('staticmethod') && !params[0]?.spread ? params.shift()?.name : undefined
    const isDecorated = decorators.some((name) => !/^(?:static|class)method$/.test(name))
    const isPrivate = !this.#isBroken && !isMethod && !isDecorated && !/^(?:test|setup|teardown)/i.test(this.#text(children[1]))
    return { kind: 'function', params, body, self, selfIsArgument: !decorators.includes('classmethod'), isPrivate, isDecorated }
  }

  #definition(node: SyntaxNode | undefined, decorators: readonly string[] = []): Node {
    if (!node) return NOTHING
    const children = childrenOf(node)
    const name = named(this.#text(children[1]))
    this.calls.add(children[1]?.to ?? 0)
    if (node.name === 'FunctionDefinition') return assign(name, this.#function(node, decorators))
    const bases = commaSeparated(childrenOf(children.find((child) => child.name === 'ArgList'))).map(
      (group) => this.#item(group).value,
    )
    return assign(name, { kind: 'class', bases, body: this.lower(children.at(-1)) })
  }

  #import(node: SyntaxNode, children: Nodes): Node {
    const [head = [], names = []] = split(children, 'import')
    const spelled = (nodes: Nodes): string => nodes.map((each) => this.#text(each)).join('')
    const from = head.length > 0 ? importOf(literal(spelled(head.slice(1))), node) : undefined
    if (from && names[0]?.name === '*') return { kind: 'star', module: from }
    const bindings = commaSeparated(names).map((group) => {
      const [path = [], alias] = split(group, 'as')
      const name = alias || from ? spelled(path) : this.#text(path[0])
      return assign(named(alias ? spelled(alias) : name), from ? member(from, name) : importOf(literal(name), node))
    })
    return block(bindings)
  }

  /** The clauses of a compound statement: what stands before each body, and the body. */
  #clauses(children: Nodes): { keyword: string; head: Nodes; body: Node }[] {
    const bodies = children.filter(({ name }) => name === 'Body')
    return split(children, 'Body').flatMap(([keyword, ...head], at) =>
      keyword || bodies[at] ? [{ keyword: keyword?.name ?? '', head, body: this.lower(bodies[at]) }] : [],
    )
  }

  #compound(kind: string, children: Nodes): Node {
    const clauses = this.#clauses(children)
    const [{ head, body } = { head: [], body: NOTHING }] = clauses
    const bodiesOf = (keyword: string): Node[] => clauses.filter((each) => each.keyword === keyword).map((each) => each.body)
    if (kind === 'IfStatement') {
      return clauses.reduceRight<Node>(
        (no, each) =>
          each.keyword === 'else' ? each.body : { kind: 'branch', test: this.#expressions(each.head), yes: each.body, no },
        NOTHING,
      )
    }
    if (kind === 'TryStatement')
      return {
        kind: 'attempt',
        body: block([body, ...bodiesOf('else')]),
        handlers: bodiesOf('except'),
        last: block(bodiesOf('finally')),
      }
    if (kind === 'WithStatement') {
      const entered = commaSeparated(head).map(([value, , target]) =>
        target ? assign(this.lower(target), { kind: 'unary', operator: 'enter', value: this.lower(value) }) : this.lower(value),
      )
      // A context manager may swallow what its body raises.
      return block([...entered, { kind: 'attempt', body, handlers: [NOTHING], last: NOTHING }])
    }
    const [target = [], ...over] = split(head, 'in')
    const loop: Node =
      kind === 'ForStatement'
        ? { kind: 'loop', target: this.#expressions(target), over: this.#expressions(over.flat()), body }
        : { kind: 'loop', body: block([this.#expressions(head), body]) }
    return block([loop, ...bodiesOf('else').map(maybe)])
  }

  #member([object, second, third]: Nodes, node: SyntaxNode): Node {
    if (second?.name !== 'Subscript') return member(this.lower(object), third ? this.#text(third) : UNKNOWN)
    const keys = childrenOf(second)
    if (keys[0]?.name !== 'Slice') return { kind: 'member', object: this.lower(object), key: this.#expressions(keys) }
    const bounds = split(childrenOf(keys[0]), ':').map((bound) => this.#expressions(bound))
    return call(member(this.lower(object), 'slice'), bounds, node)
  }

  lower(node: SyntaxNode | undefined): Node {
    if (!node) return other()
    const kind = node.name
    if (kind === 'VariableName') return named(this.#text(node))
    if (kind === 'String' || kind === 'FormatString') return this.#string(node)
    const children = childrenOf(node)
    const [first, second] = children
    switch (kind) {
      case 'Number':
        return literal(Number(this.#text(node).replaceAll('_', '')))
      case 'Boolean':
        return literal(this.#text(node) === 'True')
      case 'None':
        return NOTHING
      case 'ContinuedString':
        return { kind: 'template', parts: this.#all(children) }
      case 'Script':
      case 'Body':
      case 'StatementGroup':
        return block(this.#all(children.filter(({ name }) => name !== ':' && name !== ';')))
      case 'ExpressionStatement':
      case 'ParenthesizedExpression':
        return this.#expressions(children)
      case 'AwaitExpression':
        return this.lower(second)
      case 'TupleExpression':
      case 'ArrayExpression':
      case 'SetExpression':
        return this.#list(children)
      case 'ComprehensionExpression':
      case 'ArrayComprehensionExpression':
      case 'SetComprehensionExpression':
      case 'DictionaryComprehensionExpression':
        return this.#comprehension(children)
      case 'DictionaryExpression': {
        const entries = commaSeparated(children).map((group) => ({
          key: group[0]?.name === '**' ? undefined : this.lower(group[0]),
          value: this.lower(group.at(-1)),
        }))
        return { kind: 'record', entries }
      }
      case 'MemberExpression':
        return this.#member(children, node)
      case 'CallExpression': {
        this.calls.add(first?.to ?? 0)
        const args = commaSeparated(childrenOf(second)).map((group) => this.#item(group))
        return { kind: 'call', callee: this.lower(first), args, from: node.from, to: node.to }
      }
      case 'PrintStatement':
        return call(named('print'), [this.lower(second)], node)
      case 'BinaryExpression': {
        const written = children
          .slice(1, -1)
          .map((each) => this.#text(each))
          .join(' ')
        return binary(OPERATORS[written] ?? written, this.lower(first), this.lower(children.at(-1)))
      }
      case 'UnaryExpression':
        if (first?.name === 'not') return { kind: 'unary', operator: 'not', value: this.lower(second) }
        return /^-\d+$/.test(this.#text(node)) ? literal(Number(this.#text(node))) : other(this.lower(second))
      case 'ConditionalExpression':
        return { kind: 'branch', test: this.lower(children[2]), yes: this.lower(first), no: this.lower(children[4]) }
      case 'NamedExpression':
      case 'AssignStatement': {
        const sides = split(
          children.filter(({ name }) => name !== 'TypeDef'),
          'AssignOp',
        ).map((side) => this.#expressions(side))
        // A field that is only declared still has its place among a data class's arguments.
        if (sides.length === 1 && node.parent?.parent?.name === 'ClassDefinition') sides.push(other())
        return sides.reduceRight((value, target) => assign(target, value))
      }
      case 'UpdateStatement':
        return assign(
          this.lower(first),
          binary(this.#text(second).slice(0, -1), this.lower(first), this.#expressions(children.slice(2))),
        )
      case 'ImportStatement':
        return this.#import(node, children)
      case 'ScopeStatement':
        return { kind: 'outer', names: children.slice(1).map((each) => this.#text(each)) }
      case 'LambdaExpression':
        return this.#function(node, [])
      case 'FunctionDefinition':
      case 'ClassDefinition':
        return this.#definition(node)
      case 'DecoratedStatement': {
        const decorators = children.slice(0, -1)
        const names = decorators.map((each) => this.#text(each).slice(1).trim())
        return block([...this.#all(decorators), this.#definition(children.at(-1), names)])
      }
      case 'IfStatement':
      case 'ForStatement':
      case 'WhileStatement':
      case 'TryStatement':
      case 'WithStatement':
        return this.#compound(kind, children)
      case 'MatchClause':
        return maybe(block(this.#all(children)))
      case 'CapturePattern':
        return assign(this.lower(first), other())
      case 'ReturnStatement':
        return this.#leave('return', this.#expressions(children.slice(1)))
      case 'YieldStatement':
      case 'YieldExpression':
        if (second?.name !== 'from') return { kind: 'leave', how: 'yield', value: this.#expressions(children.slice(1)) }
        return {
          kind: 'loop',
          target: named('(item)'),
          over: this.lower(children[2]),
          body: { kind: 'leave', how: 'yield', value: named('(item)') },
        }
      case 'BreakStatement':
      case 'ContinueStatement':
        return this.#leave('loop', NOTHING)
      case 'RaiseStatement':
        return this.#leave('throw', other(...this.#all(children)))
      default:
        return other(...this.#all(children))
    }
  }
}

/** Recovering from many errors is slow. Processor time is counted, so that a busy machine changes no verdict. */
function parseWithinBudget(source: string): Tree {
  const [parse, start] = [parser.startParse(source), process.cpuUsage()]
  for (let steps = 1; ; steps++) {
    const tree = parse.advance()
    if (tree) return tree
    if (steps % 256 === 0 && process.cpuUsage(start).user > BASE_MICROSECONDS + MICROSECONDS_PER_CHAR * source.length)
      throw new LimitPassed('Python that takes too long to parse')
  }
}

export function parsePython(source: string): Syntax {
  const parsed = parseWithinBudget(source)
  const errors: SyntaxNode[] = []
  for (const cursor = parsed.cursor(); cursor.next();) {
    const { type, from, to } = cursor
    if (type.isError && !(from === to && KNOWN_GAP.test(source.slice(Math.max(0, from - 40), from)))) errors.push(cursor.node)
  }
  if (errors.length > MAX_ERRORS) throw new LimitPassed(`Python with more than ${MAX_ERRORS} syntax errors`)
  const lowering = new Lowering(source, errors.length > 0)
  const tree = lowering.lower(parsed.topNode)
  const { calls } = lowering
  let doubtedUpTo = 0
  for (const error of errors) {
    // A call in the same statement as an error may have been given the wrong name or arguments.
    let statement = error
    while (statement.parent && !/^(?:Script|Body)$/.test(statement.parent.name)) statement = statement.parent
    const end = error.to <= doubtedUpTo ? 0 : Math.max(statement.getChild('Body')?.from ?? statement.to, error.to)
    for (let offset = Math.max(statement.from, doubtedUpTo); offset <= end; offset++) calls.delete(offset)
    doubtedUpTo = Math.max(doubtedUpTo, end)
  }
  return errors[0] ? { tree, error: { at: errors[0].from, calls } } : { tree }
}

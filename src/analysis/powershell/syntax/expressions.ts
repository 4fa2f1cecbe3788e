// Reads PowerShell's "expression mode": values, their members, and operators by precedence.
import { LimitPassed } from '../../limits.ts'
import { literal, type Block, type Command, type Node } from './nodes.ts'
import { WordReader } from './words.ts'

const MAX_NESTING = 100
const MAX_VALUES = 50_000
export const NUMBER_TOKEN =
  /(?:0x[\da-f]+|0b[01]+|(?:\d+(?:\.(?!\.)\d*)?|\.\d+)(?:e[+-]?\d+)?)(?:u?[lsy]?|[dn])(?:[kmgtp]b)?(?![\p{L}\d_\\])/iuy
const UNARY = /\+\+|--|[-–—―](?:not|bnot|join|[ic]?split)\b|[-–—―+!,]/iy
const POSTFIX = /[^\S\r\n]*(?:\+\+|--)(?=\s*(?:[;,)}\]|\r\n#]|-[a-z]|$))/y
/** Each group is a level of precedence, loosest first. */
const BINARY =
  /[-–—―](?:(and|x?or)|(b(?:and|x?or))|([ic]?(?:eq|ne|[gl][et]|(?:not)?(?:like|match|contains|in)|replace|split)|is(?:not)?|as|join|sh[lr]))(?![a-z])|(\?\?(?!=))|([-–—―+](?!=|f(?![a-z])))|([/%](?!=)|\*(?![=>]))|([-–—―]f)|(\.\.)/iy
const TYPE = /\[\s*([\p{L}_][\p{L}\d_.+`]*)\s*/uy
const NAME = /[\p{L}_][\p{L}\d_]*/uy
const STARTS_VALUE = /[$@([{'‘-‛"“-„!\d]|-(?:not|join|split|\d)/iy

const spelled = (operator: string): string =>
  operator
    .toLowerCase()
    .replace(/^[–—―]/, '-')
    .replace(/^-[ic](?=split)/, '-')
/** Whichever way it counts, the result is some number. */
const counted = (target: Node): Node => ({ type: 'assignment', target, operator: '-=', value: literal(1) })

export abstract class ExpressionReader extends WordReader {
  /** Code in attributes and classes, which runs at a time that we cannot tell. */
  readonly strays: Command[] = []
  #nesting = 0
  #values = 0

  protected abstract statement(): Node
  /** The statements up to and including the closing bracket. */
  protected abstract statements(closing: string): Node[]
  /** After its `{`. */
  protected abstract block(): Block

  protected nested<T>(read: () => T): T {
    if (++this.#nesting > MAX_NESTING) throw new LimitPassed(`brackets nested more than ${MAX_NESTING} deep`)
    const result = read()
    this.#nesting--
    return result
  }

  protected expect(text: string): void {
    this.skipLines()
    if (!this.eat(text)) this.fail()
  }

  protected skipSeparators(): void {
    do this.skipLines()
    while (this.eat(';'))
  }

  protected value(): Node {
    const { pos } = this
    return this.#members(this.#primary(), pos, true)
  }

  protected subexpression(): Node {
    return { type: 'group', body: this.statements(')') }
  }

  /** Skips an attribute's arguments or a class's members, but keeps the code among them. */
  protected skipDeclarations(closing: string): void {
    const { pos } = this
    const args: { value: Node }[] = []
    for (this.skipLines(); !this.eat(closing); this.skipLines()) {
      if (this.take(/[\p{L}_][\p{L}\d_]*\s*\(/uy)) this.nested(() => this.skipDeclarations(')'))
      else if (this.sees(TYPE)) this.typeName()
      else if (this.sees(/[$@({'‘-‛"“-„]/y)) args.push({ value: this.value() })
      else if (!this.take(/[\p{L}\d_]+|[^)}]/uy)) this.fail()
    }
    const code = args.filter(({ value }) => value.type !== 'literal' && value.type !== 'variable')
    if (code.length > 0) this.strays.push({ type: 'command', args: code, redirects: [], pos, end: this.pos })
  }

  /** Reads `[System.IO.File]` as `io.file`. An attribute's name keeps its `(`. */
  protected typeName(): string | undefined {
    const name = this.take(TYPE)?.[1]
      ?.toLowerCase()
      .replace(/^system\./, '')
    if (name === undefined) return undefined
    const isAttribute = this.eat('(')
    if (isAttribute) this.nested(() => this.skipDeclarations(')'))
    const { pos } = this
    for (let open = 1; open > 0;) open += (this.take(/[\p{L}\d_.+`,=\s]*([[\]])/uy) ?? this.fail())[1] === '[' ? 1 : -1
    return isAttribute ? `${name}(` : this.source.startsWith('[]', pos) ? `${name}[]` : name
  }

  #name(otherwise: () => Node): Node {
    const word = this.take(NAME)
    return word ? literal(word[0]) : otherwise()
  }

  #table(): Node {
    const entries: [Node, Node][] = []
    for (this.skipSeparators(); !this.eat('}'); this.skipSeparators()) {
      const key = this.#name(() => this.#unary())
      this.expect('=')
      this.skipLines()
      entries.push([key, this.statement()])
    }
    return { type: 'table', entries }
  }

  #primary(): Node {
    if (++this.#values > MAX_VALUES) throw new LimitPassed(`more than ${MAX_VALUES} values`)
    if (this.eat('(')) return { type: 'array', items: this.statements(')') }
    if (this.eat('$(')) return this.subexpression()
    if (this.eat('@(')) return { type: 'group', body: this.statements(')'), isList: true }
    if (this.eat('@{')) return this.nested(() => this.#table())
    if (this.eat('{')) return this.block()
    const number = this.take(NUMBER_TOKEN)?.[0]
    return number ? literal(Number(number)) : (this.variable() ?? this.string() ?? this.fail())
  }

  #arguments(): Node[] | undefined {
    if (this.eat('{')) return [this.block()]
    if (!this.eat('(')) return undefined
    const args: Node[] = []
    for (this.skipLines(); !this.eat(')'); this.skipLines()) {
      if (args.length > 0) this.expect(',')
      args.push(this.nested(() => this.expression(false)))
    }
    return args
  }

  /** In an expression a member's name may stand on the next line, but not in a command's argument. */
  #members(first: Node, pos: number, isArgument = false): Node {
    for (let object = first; ;) {
      const dot = this.take(isArgument ? /(?:\??\.|::)(?=[\p{L}_$('"])/uy : /\??\.(?!\.)|::/y)?.[0]
      if (dot) {
        this.skipLines()
        const name = this.#name(() => this.#primary())
        object = { type: 'member', object, name, isStatic: dot === '::', args: this.#arguments(), pos, end: this.pos }
      } else if (this.take(/\??\[/y)) {
        object = { type: 'index', object, index: this.nested(() => this.expression()) }
        this.expect(']')
      } else return object
    }
  }

  #unary(): Node {
    this.skipLines()
    const { pos } = this
    const operand = (): Node => this.nested(() => this.#unary())
    const operator = this.take(UNARY)?.[0]
    if (operator === '++' || operator === '--') return counted(operand())
    if (operator) return { type: 'operation', operator: spelled(operator), right: operand() }
    const name = this.typeName()
    if (name === undefined) {
      const value = this.#members(this.#primary(), pos)
      return this.take(POSTFIX) ? counted(value) : value
    }
    if (this.sees(/::|\./y)) return this.#members({ type: 'type', name }, pos)
    if (name.endsWith('(')) return operand()
    this.skipBlanks()
    return this.sees(STARTS_VALUE) ? { type: 'cast', name, operand: operand() } : { type: 'type', name }
  }

  /** A comma binds more tightly than any binary operator. */
  #list(commas: boolean): Node {
    const items = [this.#unary()]
    for (this.skipBlanks(); commas && this.eat(','); this.skipBlanks()) items.push(this.#unary())
    return items.length === 1 ? (items[0] as Node) : { type: 'array', items }
  }

  #binary(loosest: number, commas: boolean): Node {
    for (let left = this.#list(commas); ;) {
      const { pos } = this
      const match = this.take(BINARY)
      const level = match?.findLastIndex((group) => group !== undefined) ?? 0
      if (!match || level < loosest) return ((this.pos = pos), left)
      left = { type: 'operation', operator: spelled(match[0]), left, right: this.#binary(level + 1, commas) }
    }
  }

  /** Without `commas`, a comma ends it, as it does among a method's arguments. */
  protected expression(commas = true): Node {
    const test = this.#binary(1, commas)
    if (!this.take(/\?(?!\?)/y)) return test
    const branch = (): Node[] => [this.nested(() => this.expression(commas))]
    const body = branch()
    this.expect(':')
    return { type: 'if', clauses: [{ test, body }, { body: branch() }] }
  }
}

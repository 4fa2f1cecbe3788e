// The skeleton of an expression: its operators and brackets, with a numbered placeholder for each value.
import { LimitPassed } from '../../limits.ts'
import { assemble } from './assemble.ts'
import { literal, type Block, type Command, type Node } from './nodes.ts'
import { WordReader } from './words.ts'

const MAX_NESTING = 100
const MAX_PIECES = 50_000
export const NUMBER_TOKEN =
  /(?:0x[\da-f]+|0b[01]+|(?:\d+(?:\.(?!\.)\d*)?|\.\d+)(?:e[+-]?\d+)?)(?:u?[lsy]?|[dn])(?:[kmgtp]b)?(?![\p{L}\d_\\])/iuy
const UNARY = /\+\+|--|[-–—―](?:not|bnot|join|[ic]?split)\b|[-–—―+!,]/iy
const BINARY =
  /[-–—―](?:[ic]?(?:eq|ne|[gl][et]|(?:not)?(?:like|match|contains|in)|replace|split)|is(?:not)?|as|join|sh[lr]|b?(?:and|x?or)|f)(?![a-z])|\.\.|\?\?(?!=)|[-–—―+*/%?:](?!=)/iy
/** The grammar lacks `?:` and `??`. Two operators stand in for them, and give way to others whose result is as unknown. */
const RESPELLED: Readonly<Record<string, string>> = { '?': '-xor', ':': '-bxor', '??': '-bxor', '-xor': '-or', '-bxor': '-bor' }
const TYPE = /\[\s*([\p{L}_][\p{L}\d_.+`]*)\s*/uy
const STARTS_VALUE = /[$@([{'‘-‛"“-„!\d]|-(?:not|join|split|\d)/iy

const spelled = (operator: string): string =>
  operator
    .toLowerCase()
    .replace(/^[–—―]/, '-')
    .replace(/^-[ic](?=split)/, '-')

export abstract class ExpressionReader extends WordReader {
  /** What the placeholders stand for, in the order in which they were read. */
  readonly pieces: Node[] = []
  /** Code in attributes and classes, which runs at a time that we cannot tell. */
  readonly strays: Command[] = []
  #nesting = 0

  protected abstract statement(): string
  /** The statements up to and including the closing bracket. */
  protected abstract statements(closing: string): string[]
  /** After its `{`. */
  protected abstract block(): Block

  protected leaf(node: Node): string {
    if (this.pieces.length >= MAX_PIECES) throw new LimitPassed(`more than ${MAX_PIECES} values and commands`)
    return `${node.type === 'command' ? 'c' : '$'}${this.pieces.push(node) - 1}`
  }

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

  protected nodeOf(read: () => string): Node {
    const { pos } = this
    return assemble([read()], this.pieces, pos)[0] as Node
  }

  protected value(): Node {
    const { pos } = this
    if (!this.eat('(')) return this.nodeOf(() => this.#members(this.#primary(), pos, true))
    const inner = this.statements(')')
    if (this.sees(/\??[.[]|::/y)) return this.nodeOf(() => this.#members(`$(${inner.join(';')})`, pos, true))
    return { type: 'array', items: assemble(inner, this.pieces, pos) }
  }

  protected subexpression(): Node {
    const { pos } = this
    return { type: 'group', body: assemble(this.statements(')'), this.pieces, pos) }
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

  #table(): string {
    let entries = ''
    for (;;) {
      do this.skipLines()
      while (this.eat(';'))
      if (this.eat('}')) return `@{${entries}}`
      const name = this.take(/[\p{L}_][\p{L}\d_]*/uy)
      const key = name ? this.leaf(literal(name[0])) : this.#unary()
      this.expect('=')
      this.skipLines()
      entries += `${key}=${this.statement()};`
    }
  }

  #primary(): string {
    const opening = this.take(/[$@]?\(/y)?.[0]
    if (opening) {
      const inner = this.statements(')')
      return `${opening === '(' && inner.length !== 1 ? '$(' : opening}${inner.join(';')})`
    }
    if (this.eat('@{')) return this.nested(() => this.#table())
    if (this.eat('{')) return this.leaf(this.block())
    const number = this.take(NUMBER_TOKEN)?.[0]
    return this.leaf(number ? literal(Number(number)) : (this.variable() ?? this.string() ?? this.fail()))
  }

  #arguments(): string {
    if (this.eat('{')) return `(${this.leaf(this.block())})`
    if (!this.eat('(')) return ''
    const args: string[] = []
    for (this.skipLines(); !this.eat(')'); this.skipLines()) {
      if (args.length > 0) this.expect(',')
      args.push(`(${this.nested(() => this.expression(false))})`)
    }
    return `(${args.join(',')})`
  }

  /** In an expression a member's name may stand on the next line, but not in a command's argument. */
  #members(object: string, pos: number, isArgument = false): string {
    let skeleton = object
    for (;;) {
      const dot = this.take(isArgument ? /(?:\??\.|::)(?=[\p{L}_$('"])/uy : /\??\.(?!\.)|::/y)?.[0]
      if (dot) {
        this.skipLines()
        const word = this.take(/[\p{L}_][\p{L}\d_]*/uy)
        const name = word ? literal(word[0]) : this.nodeOf(() => this.#primary())
        const args = this.#arguments()
        skeleton += `${dot === '::' ? dot : '.'}${this.leaf({ type: 'selector', name, pos, end: this.pos })}${args}`
      } else if (this.take(/\??\[/y)) {
        skeleton += `[${this.nested(() => this.expression())}]`
        this.expect(']')
      } else return skeleton
    }
  }

  #unary(): string {
    this.skipLines()
    const { pos } = this
    const operator = this.take(UNARY)?.[0]
    if (operator) return `${spelled(operator)} ${this.nested(() => this.#unary())}`
    const name = this.typeName()
    if (name === undefined)
      return (
        this.#members(this.#primary(), pos) + (this.take(/[^\S\r\n]*(\+\+|--)(?=\s*(?:[;,)}\]|\r\n#]|-[a-z]|$))/y)?.[1] ?? '')
      )
    const type = `[${this.leaf({ type: 'type', name }).slice(1)}]`
    if (this.sees(/::|\./y)) return this.#members(type, pos)
    if (name.endsWith('(')) return this.nested(() => this.#unary())
    this.skipBlanks()
    return this.sees(STARTS_VALUE) ? type + this.nested(() => this.#unary()) : `(${type})`
  }

  /** Without `commas`, a comma ends it, as it does among a method's arguments. */
  protected expression(commas = true): string {
    let skeleton = this.#unary()
    for (;;) {
      this.skipBlanks()
      const operator = this.sees(/\*>/y) ? undefined : commas && this.eat(',') ? ',' : this.take(BINARY)?.[0]
      if (operator === undefined) return skeleton
      const name = spelled(operator)
      skeleton += ` ${RESPELLED[name] ?? name} ${this.#unary()}`
    }
  }
}

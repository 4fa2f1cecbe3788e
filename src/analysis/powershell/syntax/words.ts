// Reads strings, variables, and commands with their arguments: PowerShell's "argument mode".
import { LimitPassed, MAX_WORDS } from '../../limits.ts'
import { splitCommandLine } from '../../windows/command-line.ts'
import { literal, SyntaxFault, type Argument, type Command, type Node, type Redirect, type Variable } from './nodes.ts'

// PowerShell takes typographic quotes and dashes for the plain ones.
const SINGLE_QUOTE = /['‘-‛]/y
const DOUBLE_QUOTE = /["“-„]/y
const HERE_START = /@(['‘-‛"“-„])[^\S\r\n]*(?:\r\n?|\n)/y
const BLANKS = /(?:[^\S\r\n]+|`(?:\r\n|\s)|<#[^]*?#>|#[^\r\n]*)+/y
const VARIABLE = /\$(?:\{((?:[^}`]|`[^])+)\}|([\p{L}\d_?]+(?::(?!:)[\p{L}\d_?]+)?|[$^]))/uy
const WORD_END = /[\s&(),;{|}]|$/y
/** Git's `stash@{0}` is kept whole, as it is meant, though PowerShell would see a script block. */
const WORD_TEXT = /(?:[@^]\{(?:-?\d*|u|upstream|push|tree|commit)\}|[^\s&(),;{|}$`'‘-‛"“-„])+/y
const COMMAND_END = /[\r\n;|)}&]|$/y
const PARAMETER = /[-–—―]([\p{L}_?][\p{L}\d_?-]*)(?:(:)|(?=[\s&(),;{|}]|$))/uy
const REDIRECT = /([1-6*]?)(>>?)(&[12])?/y
const ESCAPES: Readonly<Record<string, string>> = {
  0: '\0',
  a: '\x07',
  b: '\b',
  e: '\x1b',
  f: '\f',
  n: '\n',
  r: '\r',
  t: '\t',
  v: '\v',
}

function joined(parts: readonly Node[]): Node {
  const texts = parts.map((part) => (part.type === 'literal' ? part.value : undefined))
  return texts.includes(undefined) ? { type: 'string', parts } : literal(texts.join(''))
}

export abstract class WordReader {
  protected readonly source: string
  protected pos = 0

  constructor(source: string) {
    this.source = source
  }

  /** A value with its members and indexes, as an expression has it. */
  protected abstract value(): Node
  /** The statements up to `)`. */
  protected abstract subexpression(): Node

  /** `pattern` must be sticky. */
  protected sees(pattern: RegExp): boolean {
    pattern.lastIndex = this.pos
    return pattern.test(this.source)
  }

  protected take(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.pos
    const match = pattern.exec(this.source)
    if (match) this.pos = pattern.lastIndex
    return match
  }

  protected eat(text: string): boolean {
    const found = this.source.startsWith(text, this.pos)
    if (found) this.pos += text.length
    return found
  }

  protected fail(message = this.pos < this.source.length ? `unexpected ${this.source[this.pos]}` : 'unexpected end'): never {
    throw new SyntaxFault(message, this.pos)
  }

  protected skipBlanks(): void {
    this.take(BLANKS)
  }

  protected skipLines(): void {
    do this.take(BLANKS)
    while (this.take(/[\r\n]+/y))
  }

  protected variable(): Variable | undefined {
    const { pos } = this
    const match = this.take(VARIABLE)
    if (!match) return undefined
    const name = match[1]?.replace(/`([^])/g, '$1') ?? (match[2] as string)
    return { type: 'variable', name: name.toLowerCase(), pos, end: this.pos }
  }

  /** What a backtick or a dollar sign starts, in a word or a double-quoted string. */
  #expansion(): Node {
    if (this.eat('$(')) return this.subexpression()
    const escape = this.take(/`(?:u\{([\da-f]{1,5})\}|([^]))/y)
    if (!escape) return this.variable() ?? literal(this.source[this.pos++] as string)
    const [, code, character = ''] = escape
    return literal(code ? String.fromCodePoint(parseInt(code, 16)) : (ESCAPES[character] ?? character))
  }

  #hereString(quote: string): Node {
    const expands = /["“-„]/.test(quote)
    const closing = expands ? /(?:\r\n?|\n)["“-„]@/g : /(?:\r\n?|\n)['‘-‛]@/g
    closing.lastIndex = this.pos - 1
    const end = closing.exec(this.source)?.index ?? this.fail('a here-string is not closed')
    const after = closing.lastIndex
    const parts: Node[] = []
    while (this.pos < end) {
      const start = this.pos
      this.pos = expands ? Math.min(end, start + (this.take(/[^$`]*/y) as RegExpExecArray)[0].length) : end
      parts.push(literal(this.source.slice(start, this.pos)))
      if (this.pos < end) parts.push(this.#expansion())
    }
    if (this.pos > end + 1) this.fail('a here-string ends inside a subexpression')
    this.pos = after
    return joined(parts)
  }

  #quoted(): Node | undefined {
    const expands = this.sees(DOUBLE_QUOTE)
    const quote = expands ? DOUBLE_QUOTE : SINGLE_QUOTE
    if (!this.take(quote)) return undefined
    const parts: Node[] = []
    for (;;) {
      parts.push(literal((this.take(expands ? /[^$`"“-„]*/y : /[^'‘-‛]*/y) as RegExpExecArray)[0]))
      if (this.pos >= this.source.length) this.fail('a string is not closed')
      if (!this.take(quote)) parts.push(this.#expansion())
      else if (this.take(quote)) parts.push(literal(this.source[this.pos - 1] as string))
      else return joined(parts)
    }
  }

  protected string(): Node | undefined {
    const here = this.take(HERE_START)
    return here ? this.#hereString(here[1] as string) : this.#quoted()
  }

  /** Unquoted text, with the strings and variables inside it. */
  protected word(): Node {
    const parts: Node[] = []
    while (!this.sees(WORD_END)) {
      const text = this.take(WORD_TEXT)
      parts.push(text ? literal(text[0]) : (this.#quoted() ?? this.#expansion()))
    }
    return parts.length > 0 ? joined(parts) : this.fail()
  }

  protected operand(): Node {
    const { pos } = this
    if (this.sees(/[({'‘-‛"“-„]|[$@]\(|@[{'‘-‛"“-„]/y)) return this.value()
    const isValue = this.variable() !== undefined && (this.sees(WORD_END) || this.sees(/(?<!\})=|\.[\p{L}_$('"]|\[|::/uy))
    this.pos = pos
    return isValue ? this.value() : this.word()
  }

  #operands(): Node {
    const { pos } = this
    const items = [this.operand()]
    let end = this.pos
    for (this.skipBlanks(); this.eat(','); this.skipBlanks()) {
      this.skipLines()
      if (items.push(this.operand()) > MAX_WORDS) throw new LimitPassed(`a list of more than ${MAX_WORDS} items`)
      end = this.pos
    }
    return items.length === 1 ? (items[0] as Node) : { type: 'array', items, tight: !/\s/.test(this.source.slice(pos, end)) }
  }

  #redirect(redirects: Redirect[]): boolean {
    const match = this.take(REDIRECT)
    if (!match || match[3]) return match !== null
    this.skipBlanks()
    redirects.push({ target: this.operand(), append: match[2] === '>>', standard: /^[1*]?$/.test(match[1] as string) })
    return true
  }

  /** After `--%` the line goes to the program as it stands, but for `%NAME%`. */
  #verbatim(): Argument[] {
    const { pos } = this
    const line = (this.take(/(?:"[^"\r\n]*"|[^|&\r\n]|&(?!&))*/y) as RegExpExecArray)[0]
    const part = (text: string, at: number): Node =>
      at % 2 === 0 ? literal(text) : { type: 'variable', name: `env:${text.toLowerCase()}`, pos, end: this.pos }
    return splitCommandLine(line).map((word) => ({ value: joined(word.split(/%(\w+)%/).map(part)) }))
  }

  #argument(): Argument {
    const { pos } = this
    const splat = this.take(/@(\w+(?::\w+)?)(?=[\s&),;|}]|$)/y)?.[1]
    if (splat) return { value: { type: 'variable', name: splat.toLowerCase(), pos, end: this.pos }, splat: true }
    const parameter = this.take(PARAMETER)
    if (!parameter) return { value: this.#operands() }
    if (parameter[2]) this.skipBlanks()
    return { parameter: `-${parameter[1]}`, value: parameter[2] && !this.sees(COMMAND_END) ? this.#operands() : undefined }
  }

  /** Undefined when no redirect follows the expression that was just read. */
  protected redirection(): Command | undefined {
    const { pos } = this
    const redirects: Redirect[] = []
    while (this.#redirect(redirects)) this.skipBlanks()
    return redirects.length > 0 ? { type: 'command', args: [], redirects, pos, end: this.pos } : undefined
  }

  protected command(): Command {
    const { pos } = this
    const operator = this.take(/&|\.(?=[\s$({'"])/y)?.[0]
    this.skipBlanks()
    const name = operator ? this.operand() : this.word()
    const args: Argument[] = []
    const redirects: Redirect[] = []
    let end = this.pos
    for (this.skipBlanks(); !this.sees(COMMAND_END); this.skipBlanks()) {
      if (this.take(/--%(?=\s)/y)) args.push(...this.#verbatim())
      else if (this.source[this.pos] === '<') throw new SyntaxFault('PowerShell has no < redirect', this.pos, true)
      else if (this.eat(',')) this.skipLines()
      else if (!this.#redirect(redirects)) args.push(this.#argument())
      if (args.length > MAX_WORDS) throw new LimitPassed(`more than ${MAX_WORDS} words`)
      end = this.pos
    }
    return { type: 'command', name, dotted: operator === '.', args, redirects, pos, end }
  }
}

// Cuts commands, strings and script blocks out of a script, and leaves a skeleton of keywords, operators and brackets
// with numbered placeholders, such as `if($0 -eq $1){c2|c3}`. The tree-sitter grammar reads that reliably.
import { assemble } from './assemble.ts'
import { ExpressionReader, NUMBER_TOKEN } from './expressions.ts'
import { literal, SyntaxFault, type Block, type Node, type Parameter } from './nodes.ts'

const KEYWORD =
  /(?:if|switch|foreach|for|while|do|try|trap|function|filter|class|enum|begin|process|end|clean|dynamicparam|return|throw|exit|break|continue)(?=[\s(){};]|$)/iy
const STARTS_EXPRESSION = /[$@([{'‘-‛"“-„!,+]|[-–—―](?:[-\d\s$(]|not|bnot|join|split)/iy
const STATEMENT_END = /[\r\n;)}]|$/y

class ScriptReader extends ExpressionReader {
  #parameters(): Parameter[] {
    const parameters: Parameter[] = []
    for (this.skipLines(); !this.eat(')'); this.skipLines()) {
      if (parameters.length > 0) this.expect(',')
      const types = this.#types()
      const { name } = this.variable() ?? this.fail()
      this.skipLines()
      parameters.push({ name, types, initial: this.eat('=') ? this.nodeOf(() => this.expression(false)) : undefined })
    }
    return parameters
  }

  #types(): string[] {
    const types: string[] = []
    for (let name; (this.skipLines(), (name = this.typeName())) !== undefined;) types.push(name)
    return types
  }

  /** Up to and including `closing`, or to the end of the source when that is empty. */
  script(closing: string): Block {
    const { pos } = this
    do this.skipLines()
    while (this.take(/using\s+namespace\s+[\w.]+;?/iy))
    // Only `param` can tell an attribute of the script from a type that starts its first statement.
    if (this.sees(/\[\s*[\w.]+\s*\(/y)) this.#types()
    const parameters = this.take(/param\s*\(/iy) ? this.#parameters() : []
    const body = assemble(this.statements(closing), this.pieces, pos)
    return { type: 'block', parameters, body, pos, end: this.pos - closing.length }
  }

  protected block(): Block {
    return this.nested(() => this.script('}'))
  }

  protected statements(closing: string): string[] {
    return this.nested(() => {
      const statements: string[] = []
      for (;;) {
        do this.skipLines()
        while (this.eat(';'))
        if (closing === '' ? this.pos >= this.source.length : this.eat(closing)) return statements
        statements.push(this.statement())
      }
    })
  }

  #body(): string {
    this.expect('{')
    return `{${this.statements('}').join(';')}}`
  }

  #condition(): string {
    this.expect('(')
    const inner = this.statements(')')
    return inner.length === 1 ? `(${inner[0]})` : this.fail('a condition must be one pipeline')
  }

  /** Takes a keyword that goes on with the statement, perhaps on a later line. */
  #goesOn(keyword: RegExp): string | undefined {
    const { pos } = this
    this.skipLines()
    const word = this.take(keyword)?.[0]
    if (word === undefined) this.pos = pos
    return word?.toLowerCase()
  }

  #if(): string {
    let skeleton = `if${this.#condition()}${this.#body()}`
    while (this.#goesOn(/elseif(?=[\s(])/iy)) skeleton += `elseif${this.#condition()}${this.#body()}`
    return this.#goesOn(/else(?=[\s{])/iy) ? `${skeleton}else${this.#body()}` : skeleton
  }

  #try(): string {
    let skeleton = `try${this.#body()}`
    while (this.#goesOn(/catch(?=[\s[{])/iy)) {
      do this.#types()
      while (this.eat(','))
      skeleton += `catch${this.#body()}`
    }
    return this.#goesOn(/finally(?=[\s{])/iy) ? `${skeleton}finally${this.#body()}` : skeleton
  }

  #switch(): string {
    const flags = this.take(/(?:\s+-[a-z]+)*\s*/iy)?.[0].trim() ?? ''
    const reads = (): string => {
      const { pos } = this
      const args = [{ value: this.operand() }]
      return `(${this.leaf({ type: 'command', name: literal('Get-Content'), args, redirects: [], pos, end: this.pos })})`
    }
    let skeleton = `switch${flags ? ' -regex' : ''}${/-f\w*$/i.test(flags) ? reads() : this.#condition()}{`
    this.expect('{')
    for (;;) {
      do this.skipLines()
      while (this.eat(';'))
      if (this.eat('}')) return `${skeleton}}`
      skeleton += `${this.leaf({ type: 'array', items: [this.operand()] })} ${this.#body()};`
    }
  }

  /** As a `while` loop, since the grammar wants every part of a `for`. */
  #for(): string {
    this.expect('(')
    const [start, test, next] = [0, 1, 2].map(() => {
      this.skipLines()
      const part = this.sees(STATEMENT_END) ? '' : this.statement()
      this.eat(';')
      return part
    })
    this.expect(')')
    return `$(${start};while($(${test})){${this.#body().slice(1, -1)};${next}})`
  }

  #foreach(): string {
    this.expect('(')
    this.skipLines()
    const variable = this.leaf(this.variable() ?? this.fail())
    if (!this.#goesOn(/in\b/iy)) this.fail()
    return `foreach(${variable} in $(${this.statements(')').join(';')}))${this.#body()}`
  }

  #function(pos: number): string {
    this.skipLines()
    const name = (this.take(/(?:(?:global|script|local|private):)?([^\s&(),;{|}]+)/iy) ?? this.fail())[1] as string
    const parameters = this.#goesOn(/\(/y) ? this.#parameters() : undefined
    this.expect('{')
    const body = this.block()
    const block = parameters ? { ...body, parameters } : body
    return this.leaf({ type: 'function', name: name.toLowerCase(), block, text: this.source.slice(pos, this.pos) })
  }

  #compound(keyword: string, pos: number): string {
    switch (keyword) {
      case 'if':
        return this.#if()
      case 'try':
        return this.#try()
      case 'switch':
        return this.#switch()
      case 'for':
        return this.#for()
      case 'foreach':
        return this.#foreach()
      case 'while':
        return `while${this.#condition()}${this.#body()}`
      case 'do':
        return `do${this.#body()}${this.#goesOn(/while|until/iy) ?? this.fail()}${this.#condition()}`
      case 'function':
      case 'filter':
        return this.#function(pos)
      case 'class':
      case 'enum':
        if (!this.take(/[^{}();]*\{/y)) this.fail()
        this.skipDeclarations('}')
        return '$()'
      case 'trap':
        this.#types()
        return `trap${this.#body()}`
      case 'break':
      case 'continue':
        this.take(/[^\S\r\n]+\w+/y)
        return keyword
      case 'return':
      case 'throw':
      case 'exit':
        this.skipBlanks()
        return this.sees(STATEMENT_END) ? keyword : `${keyword} $(${this.nested(() => this.statement())})`
      default:
        // A function's `begin`, `process` and `end` blocks run in turn.
        return `try${this.#body()}`
    }
  }

  #startsExpression(): boolean {
    if (this.sees(STARTS_EXPRESSION)) return true
    const { pos } = this
    const isNumber = this.take(NUMBER_TOKEN) !== null && !this.sees(/[.-][a-z]/iy)
    this.pos = pos
    return isNumber
  }

  #pipeline(): string {
    let skeleton: string
    if (this.#startsExpression()) {
      const { pos } = this
      skeleton = this.expression()
      const assigns = this.take(/(?:\?\?|[-+*/%])?=/y)?.[0]
      if (assigns) {
        this.skipLines()
        return `${skeleton} ${assigns === '??=' ? '%=' : assigns} ${this.nested(() => this.statement())}`
      }
      const redirection = this.redirection()
      if (redirection) skeleton += `|${this.leaf({ ...redirection, pos })}`
    } else skeleton = this.leaf(this.command())
    while (this.#goesOn(/\|(?!\|)/y)) {
      this.skipLines()
      skeleton += `|${this.leaf(this.command())}`
    }
    return skeleton
  }

  protected statement(): string {
    this.take(/:\w+\s+(?=for|while|do|switch)/iy)
    const { pos } = this
    const keyword = this.take(KEYWORD)?.[0]
    if (keyword) return this.#compound(keyword.toLowerCase(), pos)
    let skeleton = this.#pipeline()
    for (let operator; (operator = this.take(/&&|\|\|/y));) {
      this.skipLines()
      // Here a keyword is taken for a command's name, but `|| exit 1` is meant as one.
      skeleton += `${operator[0]}${this.sees(KEYWORD) ? `$(${this.nested(() => this.statement())})` : this.#pipeline()}`
    }
    // An assignment may end in a block, after which the next statement needs no separator.
    return this.eat('&') || this.sees(STATEMENT_END) || this.source[this.pos - 1] === '}' ? skeleton : this.fail()
  }
}

export interface Parsed {
  readonly script: Block
  /** With a fault, the script holds only the commands that were read before it. */
  readonly fault?: SyntaxFault
}

/** Throws `NotLoaded` when the grammar is needed and still loading, and `LimitPassed`. */
export function parsePowerShell(source: string): Parsed {
  const reader = new ScriptReader(source)
  const scriptOf = (body: readonly Node[], parameters: Block['parameters'] = []): Block => ({
    type: 'block',
    parameters,
    body,
    pos: 0,
    end: source.length,
  })
  try {
    const { parameters, body } = reader.script('')
    return { script: scriptOf([...reader.strays, ...body], parameters) }
  } catch (fault) {
    if (!(fault instanceof SyntaxFault)) throw fault
    return { script: scriptOf(reader.pieces.filter(({ type }) => type === 'command')), fault }
  }
}

// Parses PowerShell. The tree-sitter grammar cannot serve: it has no argument mode, and V8 takes gigabytes of the
// host's memory to optimise its WebAssembly. The tests compare this parser with PowerShell's own.
import { LimitPassed, MAX_STATEMENTS } from '../../limits.ts'
import { ExpressionReader, NUMBER_TOKEN } from './expressions.ts'
import { literal, SyntaxFault, type Block, type Clause, type Command, type Node, type Parameter } from './nodes.ts'

const KEYWORD =
  /(?:if|switch|foreach|for|while|do|try|trap|function|filter|class|enum|begin|process|end|clean|dynamicparam|return|throw|exit|break|continue)(?=[\s(){};]|$)/iy
const STARTS_EXPRESSION = /[$@([{'‘-‛"“-„!,+]|[-–—―](?:[-\d\s$(]|not|bnot|join|split)/iy
const STATEMENT_END = /[\r\n;)}]|$/y

const group = (body: readonly Node[]): Node => ({ type: 'group', body })
const when = (test: Node, body: readonly Node[]): Node => ({ type: 'if', clauses: [{ test, body }] })

class ScriptReader extends ExpressionReader {
  /** Those read so far, at any depth. */
  readonly commands: Command[] = []

  #parameters(): Parameter[] {
    const parameters: Parameter[] = []
    for (this.skipLines(); !this.eat(')'); this.skipLines()) {
      if (parameters.length > 0) this.expect(',')
      const types = this.#types()
      const { name } = this.variable() ?? this.fail()
      this.skipLines()
      parameters.push({ name, types, initial: this.eat('=') ? this.expression(false) : undefined })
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
    // Brackets after the name tell an attribute of the script from a type that starts its first statement.
    if (this.sees(/\[\s*[\w.]+\s*\(/y)) this.#types()
    const parameters = this.take(/param\s*\(/iy) ? this.#parameters() : []
    return { type: 'block', parameters, body: this.statements(closing), pos, end: this.pos - closing.length }
  }

  protected block(): Block {
    return this.nested(() => this.script('}'))
  }

  protected statements(closing: string): Node[] {
    return this.nested(() => {
      const statements: Node[] = []
      for (this.skipSeparators(); closing === '' ? this.pos < this.source.length : !this.eat(closing); this.skipSeparators()) {
        if (this.pos === this.source.length) throw new SyntaxFault(`missing ${closing}`, this.pos, true)
        statements.push(this.statement())
      }
      return statements
    })
  }

  #body(): Node[] {
    this.expect('{')
    return this.statements('}')
  }

  #condition(): Node {
    this.expect('(')
    return { type: 'array', items: this.statements(')') }
  }

  /** Takes a keyword that goes on with the statement, perhaps on a later line. */
  #goesOn(keyword: RegExp): boolean {
    const { pos } = this
    this.skipLines()
    const found = this.take(keyword) !== null
    if (!found) this.pos = pos
    return found
  }

  #if(): Node {
    const clauses: Clause[] = []
    do clauses.push({ test: this.#condition(), body: this.#body() })
    while (this.#goesOn(/elseif(?=[\s(])/iy))
    if (this.#goesOn(/else(?=[\s{])/iy)) clauses.push({ body: this.#body() })
    return { type: 'if', clauses }
  }

  #try(): Node {
    const body = this.#body()
    const handlers: Node[] = []
    while (this.#goesOn(/catch(?=[\s[{])/iy)) {
      do this.#types()
      while (this.eat(','))
      handlers.push(group(this.#body()))
    }
    return { type: 'try', body, handlers, last: this.#goesOn(/finally(?=[\s{])/iy) ? this.#body() : [] }
  }

  #switch(): Node {
    const flags = this.take(/(?:\s+-[a-z]+)*\s*/iy)?.[0].trim() ?? ''
    const { pos } = this
    const subject: Node = /-f\w*$/i.test(flags)
      ? { type: 'command', name: literal('Get-Content'), args: [{ value: this.operand() }], redirects: [], pos, end: this.pos }
      : this.#condition()
    const clauses: Clause[] = []
    this.expect('{')
    for (this.skipSeparators(); !this.eat('}'); this.skipSeparators()) clauses.push({ test: this.operand(), body: this.#body() })
    return { type: 'switch', subject, isExact: flags === '', clauses }
  }

  #for(): Node {
    this.expect('(')
    const [start, test, next] = [0, 1, 2].map(() => {
      this.skipLines()
      const part = this.sees(STATEMENT_END) ? [] : [this.statement()]
      this.eat(';')
      return part
    }) as [Node[], Node[], Node[]]
    this.expect(')')
    return group([...start, { type: 'loop', body: [when(group(test), this.#body()), ...next] }])
  }

  #foreach(): Node {
    this.expect('(')
    this.skipLines()
    const variable = this.variable() ?? this.fail()
    if (!this.#goesOn(/in\b/iy)) this.fail()
    return { type: 'foreach', variable, list: this.subexpression(), body: this.#body() }
  }

  #function(pos: number): Node {
    this.skipLines()
    const name = (this.take(/(?:(?:global|script|local|private):)?([^\s&(),;{|}]+)/iy) ?? this.fail())[1] as string
    const parameters = this.#goesOn(/\(/y) ? this.#parameters() : undefined
    this.expect('{')
    const body = this.block()
    const block = parameters ? { ...body, parameters } : body
    return { type: 'function', name: name.toLowerCase(), block, text: this.source.slice(pos, this.pos) }
  }

  #compound(keyword: string, pos: number): Node {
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
        return { type: 'loop', body: [when(this.#condition(), this.#body())] }
      case 'do':
        return {
          type: 'loop',
          body: [...this.#body(), when(this.#goesOn(/while|until/iy) ? this.#condition() : this.fail(), [])],
        }
      case 'function':
      case 'filter':
        return this.#function(pos)
      case 'class':
      case 'enum':
        if (!this.take(/[^{}();]*\{/y)) this.fail()
        this.skipDeclarations('}')
        return group([])
      case 'trap':
        this.#types()
        return { type: 'loop', body: this.#body() }
      case 'break':
      case 'continue':
        this.take(/[^\S\r\n]+\w+/y)
        return { type: 'flow', keyword }
      case 'return':
      case 'throw':
      case 'exit':
        this.skipBlanks()
        return { type: 'flow', keyword, value: this.sees(STATEMENT_END) ? undefined : this.nested(() => this.statement()) }
      default:
        // A function's `begin`, `process` and `end` blocks run in turn.
        return group(this.#body())
    }
  }

  #startsExpression(): boolean {
    if (this.sees(STARTS_EXPRESSION)) return true
    const { pos } = this
    const isNumber = this.take(NUMBER_TOKEN) !== null && !this.sees(/[.-][a-z]/iy)
    this.pos = pos
    return isNumber
  }

  #command(): Command {
    const command = this.command()
    if (this.commands.push(command) > MAX_STATEMENTS) throw new LimitPassed(`more than ${MAX_STATEMENTS} statements`)
    return command
  }

  #pipeline(): Node {
    const { pos } = this
    const first = this.#startsExpression() ? this.expression() : this.#command()
    const stages = [first]
    if (first.type !== 'command') {
      const operator = this.take(/(?:\?\?|[-+*/%])?=/y)?.[0]
      if (operator) {
        this.skipLines()
        return { type: 'assignment', target: first, operator, value: this.nested(() => this.statement()) }
      }
      const redirection = this.redirection()
      if (redirection) stages.push({ ...redirection, pos })
    }
    while (this.#goesOn(/\|(?!\|)/y)) {
      this.skipLines()
      stages.push(this.#command())
    }
    return stages.length === 1 ? first : { type: 'pipeline', stages }
  }

  protected statement(): Node {
    this.take(/:\w+\s+(?=for|while|do|switch)/iy)
    const { pos } = this
    const keyword = this.take(KEYWORD)?.[0]
    if (keyword) return this.#compound(keyword.toLowerCase(), pos)
    const first = this.#pipeline()
    const rest: [string, Node][] = []
    for (let operator; (operator = this.take(/&&|\|\|/y));) {
      this.skipLines()
      // Here a keyword is taken for a command's name, but `|| exit 1` is meant as one.
      rest.push([operator[0], this.sees(KEYWORD) ? this.nested(() => this.statement()) : this.#pipeline()])
    }
    // An assignment may end in a block, after which the next statement needs no separator.
    if (!this.eat('&') && !this.sees(STATEMENT_END) && this.source[this.pos - 1] !== '}') this.fail()
    return rest.length === 0 ? first : { type: 'chain', first, rest }
  }
}

export interface Parsed {
  readonly script: Block
  /** With a fault, the script holds only the commands that were read before it. */
  readonly fault?: SyntaxFault
}

/** Throws `LimitPassed`. */
export function parsePowerShell(source: string): Parsed {
  const reader = new ScriptReader(source)
  try {
    const script = reader.script('')
    return { script: { ...script, body: [...reader.strays, ...script.body] } }
  } catch (fault) {
    if (!(fault instanceof SyntaxFault)) throw fault
    return { script: { type: 'block', parameters: [], body: reader.commands, pos: 0, end: source.length }, fault }
  }
}

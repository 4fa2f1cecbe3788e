// Parses cmd's syntax. It takes lines one at a time, since cmd expands `%NAME%` in a line just before parsing it, and
// runs each line before it reads the next.
import { LimitPassed, MAX_DEPTH } from '../limits.ts'

export interface Redirect {
  readonly word: string
  readonly mode: 'read' | 'replace' | 'append'
  /** It takes standard input or standard output. */
  readonly standard: boolean
}

export type Command =
  /** `text` keeps its quotes, which cmd hands on. */
  | { readonly type: 'simple'; readonly text: string; readonly redirects: readonly Redirect[]; readonly line: number }
  | { readonly type: 'group'; readonly body: readonly Command[]; readonly redirects: readonly Redirect[]; readonly line: number }
  | { readonly type: 'list'; readonly first: Command; readonly rest: readonly (readonly [operator: string, next: Command])[] }
  | { readonly type: 'pipe'; readonly stages: readonly Command[] }
  | { readonly type: 'if'; readonly test: string; readonly body: Command; readonly otherwise?: Command }
  | {
      readonly type: 'for'
      readonly options: string
      readonly variable: string
      readonly set: string
      readonly body: Command
      readonly line: number
    }

export class CmdFault extends Error {}

export interface Lines {
  /** The next line, expanded. Undefined at the end. */
  next(): string | undefined
  /** The number of the last line given, from 1. */
  readonly number: number
}

const WORD = String.raw`(?:"[^"]*"|[^\s"=&|<>])+`
const CONDITION = new RegExp(
  String.raw`(?:/i\s+)?(?:not\s+)?(?:(?:exist|defined|errorlevel|cmdextversion)\s+${WORD}|${WORD}(?:\s*==\s*|\s+(?:equ|neq|lss|leq|gtr|geq)\s+)${WORD})`,
  'iy',
)
const FOR_HEAD = /for\s+((?:(?:"[^"]*"|[^\s"%]+)\s+)*)%(\S)\s+in\s*\(/iy
const REDIRECT = /(?:(?<=^|[\s,;=)"&|(])(\d))?(>>?|<)[\s,;=]*(?:&\d|((?:"[^"]*"?|[^\s"&|<>),;=])+))/y

class LineParser {
  readonly #lines: Lines
  #text: string
  #pos = 0
  #brackets = 0
  #depth = 0

  constructor(text: string, lines: Lines) {
    this.#text = text
    this.#lines = lines
  }

  #take(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.#pos
    const match = pattern.exec(this.#text)
    if (match) this.#pos = pattern.lastIndex
    return match
  }

  #nextLine(): boolean {
    const line = this.#lines.next()
    this.#text = line ?? ''
    this.#pos = 0
    return line !== undefined
  }

  #redirect(redirects: Redirect[]): boolean {
    const [whole, handle, operator, word] = this.#take(REDIRECT) ?? []
    if (word === undefined) return whole !== undefined
    const mode = operator === '<' ? 'read' : operator === '>' ? 'replace' : 'append'
    redirects.push({
      word: word.replaceAll('"', ''),
      mode,
      standard: handle === undefined || handle === (mode === 'read' ? '0' : '1'),
    })
    return true
  }

  #simple(): Command {
    const line = this.#lines.number
    const redirects: Redirect[] = []
    let text = ''
    for (;;) {
      if (this.#redirect(redirects)) continue
      // A caret at the end of a line joins the next one to it.
      if (this.#take(/\^$/y) && this.#nextLine()) text += this.#take(/[^]?/y)?.[0]
      const piece = this.#take(this.#brackets > 0 ? /"[^"]*"?|\^([^])|[^"^&|<>)\d]+|\d/y : /"[^"]*"?|\^([^])|[^"^&|<>\d]+|\d/y)
      if (piece) text += piece[1] ?? piece[0]
      else if (/[<>]/.test(this.#text[this.#pos] ?? '')) throw new CmdFault('a redirect has no file')
      else if (this.#text[this.#pos] !== '^') return { type: 'simple', text: text.trimStart(), redirects, line }
    }
  }

  #group(): Command {
    const line = this.#lines.number
    const body: Command[] = []
    this.#brackets++
    while (!this.#take(/\s*\)/y)) {
      if (!this.#take(/\s*$/y)) body.push(this.list())
      else if (!this.#nextLine()) throw new CmdFault('a bracket is not closed')
    }
    this.#brackets--
    const redirects: Redirect[] = []
    do this.#take(/\s*/y)
    while (this.#redirect(redirects))
    return { type: 'group', body, redirects, line }
  }

  #for([, options = '', variable = '']: RegExpExecArray): Command {
    const line = this.#lines.number
    let set = ''
    for (;;) {
      for (let piece; (piece = this.#take(/"[^"]*"?|\^([^])|[^"^)]+/y));) set += piece[1] ?? piece[0]
      if (this.#take(/\)\s*do\b/iy)) return { type: 'for', options, variable, set: set.trim(), body: this.list(), line }
      if (this.#take(/\)/y)) set += ')'
      else if (this.#nextLine()) set += ' '
      else throw new CmdFault('a for loop has no do')
    }
  }

  #command(): Command {
    this.#take(/[\s@,;=]*/y)
    if (this.#take(/(?:rem(?=\s|$)|:).*/isy)) return { type: 'group', body: [], redirects: [], line: this.#lines.number }
    if (this.#take(/\(/y)) return this.#group()
    const head = this.#take(FOR_HEAD)
    if (head) return this.#for(head)
    if (this.#take(/for\s(?!\/\?)/iy)) throw new CmdFault('a for loop has no variable')
    if (!this.#take(/if\s+(?!\/\?)/iy)) return this.#simple()
    const test = this.#take(CONDITION)?.[0]
    if (test === undefined) throw new CmdFault('an if has no condition')
    const body = this.list()
    return { type: 'if', test, body, otherwise: this.#take(/\s*else(?=[\s(])/iy) ? this.list() : undefined }
  }

  #pipe(): Command {
    const stages = [this.#command()]
    while (this.#take(/\|(?!\|)/y)) stages.push(this.#command())
    return stages.length === 1 ? (stages[0] as Command) : { type: 'pipe', stages }
  }

  list(): Command {
    if (++this.#depth > 4 * MAX_DEPTH) throw new LimitPassed(`brackets nested more than ${4 * MAX_DEPTH} deep`)
    const first = this.#pipe()
    const rest: [string, Command][] = []
    for (let operator; (operator = this.#take(/&&?|\|\|/y));) rest.push([operator[0], this.#pipe()])
    this.#depth--
    return rest.length === 0 ? first : { type: 'list', first, rest }
  }

  whole(): Command {
    const command = this.list()
    if (!this.#take(/\s*$/y)) throw new CmdFault(`unexpected ${this.#text.slice(this.#pos, this.#pos + 20)}`)
    return command
  }
}

/** Parses the command that starts with `text`, taking more lines while a bracket is open. Throws `CmdFault`. */
export const parseCommand = (text: string, lines: Lines): Command => new LineParser(text, lines).whole()

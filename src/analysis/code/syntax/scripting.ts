// Lowers Perl, Ruby and PHP from their tokens. There is no grammar: it finds assignments, loops over lists and calls to
// the functions that the catalog knows, wherever they stand, and keeps strings, patterns and comments out of the way.
import { BACKTICKS } from '../../../catalog/libraries/scripting.ts'
import type { CodeLanguage } from '../../context.ts'
import type { Library } from '../library.ts'
import { tokensOf, type Token } from './scripting-tokens.ts'
import { binary, block, call, literal, maybe, member, named, other } from './tree.ts'
import type { Item, Node, Syntax } from './tree.ts'

const CLOSING: Readonly<Record<string, string>> = { '(': ')', '[': ']', '{': '}' }
const ENDS_LIST = /^(?:[;\n)\]}{]|if|unless|or|and|for|foreach|while|until|do|end|rescue|then|as|\|\||&&)$/
const BOUNDARY = /^[;\n{}]$/
const MAX_NESTING = 40

const eachInto = (target: Node, list: Node): Node => ({
  kind: 'assign',
  target,
  value: { kind: 'unary', operator: 'each', value: list },
})

function variableOf(text: string): Node {
  const [first = '', ...rest] = text.replace(/^[$@%]/, '').split(/::|\./)
  const isOwn = /^[$@%]/.test(text) && !/^(?:_?ENV|ARGV|_SERVER)$/.test(first)
  return rest.reduce(member, named(isOwn ? `$${first}` : first))
}

class Lowering {
  readonly #language: CodeLanguage
  readonly #library: Library
  readonly #tokens: readonly Token[]
  #at = 0
  #depth = 0

  constructor(language: CodeLanguage, library: Library, tokens: readonly Token[]) {
    this.#language = language
    this.#library = library
    this.#tokens = tokens
  }

  #peek(ahead = 0): string | undefined {
    return this.#tokens[this.#at + ahead]?.text
  }

  #nextIs(pattern: RegExp, ahead = 0): boolean {
    return pattern.test(this.#peek(ahead) ?? '')
  }

  #skip(text: string): boolean {
    return this.#peek() === text && ++this.#at > 0
  }

  #string({ parts = [], from, to, isCommand }: Token): Node {
    const lowered = parts.map((part) =>
      typeof part === 'string' ? literal(part) : new Lowering(this.#language, this.#library, part).lower(),
    )
    const text: Node = { kind: 'template', parts: lowered }
    return isCommand ? call(named(BACKTICKS), [text], { from, to }) : text
  }

  /** Up to `closing`, or without one to the end of the statement. */
  #items(closing?: string): Item[] {
    const items: Item[] = []
    for (let text; (text = this.#peek()) !== undefined && (closing === undefined ? !ENDS_LIST.test(text) : text !== closing);) {
      if (/^(?:[,\n\\*]|my|our|local)$/.test(text)) this.#at += text === ',' && this.#peek(1) === '\n' ? 2 : 1
      else if (/^\w+$/.test(text) && this.#nextIs(/^(?::|=>)$/, 1)) {
        this.#at += 2
        items.push({ name: text, value: this.#expression() })
      } else items.push({ value: this.#expression() })
    }
    if (closing !== undefined) this.#at++
    return items
  }

  #word(token: Token): Node {
    const callee = variableOf(token.text)
    if (/^[$@%]/.test(token.text)) return callee
    const isMethod = this.#nextIs(/^(?:->|def|sub|function)$/, -2)
    const behaviour = this.#library.exact(token.text.split(/::|\./).reduce((owner, key) => this.#library.nameOf(owner, key), ''))
    if (isMethod || (behaviour && this.#nextIs(/^(?:=|=>|:|\{)$/))) return other()
    if (!behaviour || behaviour.property) return callee
    const hasBrackets = this.#skip('(')
    if (!hasBrackets && this.#language === 'php' && behaviour.does !== 'print') return other()
    const args = this.#items(hasBrackets ? ')' : undefined)
    // Perl's functions take `$_` when they are given nothing; in Ruby a bare word is a variable.
    if (args.length === 0 && this.#language === 'perl') args.push({ value: named('$_') })
    if (args.length === 0 && !hasBrackets && behaviour.does !== 'temp') return other()
    return { kind: 'call', callee, args, from: token.from, to: this.#tokens[this.#at - 1]?.to ?? token.to }
  }

  #term(): Node {
    const token = this.#tokens[this.#at++]
    if (!token) return other()
    if (token.parts) return token.isList ? call(member(this.#string(token), 'split'), [], token) : this.#string(token)
    if (token.text === '(' || token.text === '[') {
      const items = this.#items(CLOSING[token.text])
      return token.text === '(' && items.length === 1 ? (items[0] as Item).value : { kind: 'list', items }
    }
    if (/^\d/.test(token.text)) return literal(Number(token.text))
    if (!/^[$@%]?[\w\uFDD0-\uFDD7]/.test(token.text)) return other()
    const node = this.#word(token)
    if (!this.#nextIs(/^[[{]$/) || this.#tokens[this.#at]?.from !== token.to || !/^[$A-Z]/.test(token.text)) return node
    const opening = this.#tokens[this.#at++]?.text ?? ''
    const bare = opening === '{' && this.#nextIs(/^\w+$/) ? literal(this.#peek() as string) : undefined
    const [{ value } = { value: other() }] = this.#items(CLOSING[opening])
    return token.text === 'Dir'
      ? call(member(node, 'glob'), [value], token)
      : { kind: 'member', object: node, key: bare ?? value }
  }

  #expression(): Node {
    if (this.#depth >= MAX_NESTING) return (this.#at++, other())
    this.#depth++
    let node = this.#term()
    for (;;) {
      if (this.#language === 'ruby' && this.#skip('.')) node = this.#method(node)
      else if (this.#skip('.') || this.#skip('+')) node = binary('+', node, this.#term())
      else if (node.kind === 'name' && this.#skip('=')) node = { kind: 'assign', target: node, value: this.#expression() }
      else break
    }
    this.#depth--
    return node
  }

  /** Ruby's `list.each { |item| …` gives its variable the list's items. */
  #method(object: Node): Node {
    const name = this.#tokens[this.#at++]?.text ?? ''
    if (this.#nextIs(/^(?:\{|do)$/) && this.#peek(1) === '|') {
      this.#at += 4
      return eachInto(named(this.#peek(-2) ?? ''), object)
    }
    return { kind: 'call', callee: member(object, name), args: this.#skip('(') ? this.#items(')') : [], from: 0, to: 0 }
  }

  #loop(): Node {
    this.#at++
    if (this.#language === 'php' && this.#skip('(')) {
      const list = this.#expression()
      return this.#skip('as') ? eachInto(this.#term(), list) : list
    }
    this.#skip('my')
    const isNamed = this.#peek(1) === 'in' || (this.#peek(1) === '(' && this.#nextIs(/^\$/))
    const target = isNamed ? variableOf(this.#tokens[this.#at++]?.text ?? '') : named('$_')
    this.#skip('in')
    return eachInto(target, this.#expression())
  }

  lower(): Node {
    const parts: Node[] = []
    let statementStart = 0
    while (this.#at < this.#tokens.length) {
      if (this.#nextIs(BOUNDARY)) statementStart = parts.length
      const isLoop = this.#nextIs(/^for(?:each)?$/)
      const node = isLoop ? this.#loop() : this.#expression()
      // `unlink for @files` names its list last.
      if (isLoop) parts.splice(statementStart, 0, node)
      // We do not know which assignments run, so a variable keeps every value that it is given.
      else if (node.kind !== 'other') parts.push(node.kind === 'assign' ? maybe(node) : node)
    }
    return parts.length > 0 ? block(parts) : other()
  }
}

export function parseScript(language: CodeLanguage, source: string, library: Library): Syntax {
  return { tree: new Lowering(language, library, tokensOf(language, source)).lower() }
}

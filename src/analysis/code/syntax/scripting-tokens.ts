// Splits Perl, Ruby and PHP into tokens. Strings, patterns and here-documents become one token each; comments go.
import type { CodeLanguage } from '../../context.ts'
import { unescaped } from './escapes.ts'
import type { Span } from './tree.ts'

export interface Token extends Span {
  /** A quote stands for any string, and a zero for any pattern. */
  readonly text: string
  /** For a string: its text, and the code that is put into it. */
  readonly parts?: readonly (string | readonly Token[])[]
  readonly isCommand?: boolean
  readonly isList?: boolean
}

const PAIRS: Readonly<Record<string, string>> = { '(': ')', '[': ']', '{': '}', '<': '>' }
const MAX_NESTING = 8
const NAME = String.raw`[\w\uFDD0-\uFDD7]+`

/** Blanks, comments and text that is not code, such as the line with which a Perl script restarts itself under a shell. */
const SKIPPED: Partial<Record<CodeLanguage, RegExp>> = {
  perl: /[ \t]+|\n|#.*|(?<=^|\n)=[a-z][^]*?(?:\n=cut|$)|__(?:END|DATA)__[^]*|eval '[^']{0,200}'\s+if (?:0|\$running_under_some_shell)/y,
  ruby: /[ \t]+|\\\n|#.*|(?<=^|\n)=begin[^]*?(?:\n=end|$)|__END__[^]*/y,
  php: /<\?(?:php|=)?|(?:^|\?>)[^]*?(?=<\?|$)|[ \t]+|\n|(?:#|\/\/).*|\/\*[^]*?(?:\*\/|$)/y,
}
const PLAIN: Partial<Record<CodeLanguage, RegExp>> = {
  perl: new RegExp(String.raw`[$@%]?${NAME}(?:::${NAME})*|\$[#'"\x60/]|=[>~=]|[!<>.]=|->|\|\||&&|[^]`, 'y'),
  ruby: new RegExp(String.raw`(?:[A-Z]\w*(?:::|\.))*[$@]?${NAME}[?!]?|\$['"\x60]|=[>~=]|[!<>]=|\|\||&&|[^]`, 'y'),
  php: new RegExp(String.raw`\$?${NAME}(?:::${NAME})*|=[>=]|[!<>.]=|->|\|\||&&|[^]`, 'y'),
}
/** A quoting operator and the delimiter after it. */
const QUOTING: Partial<Record<CodeLanguage, RegExp>> = {
  perl: /(q[qwxr]?|m|s|tr|y) ?(?!=>)([^\w\s;)}])/y,
  ruby: /%([qQwWxri]?)([^\w\s=])/y,
}
const INSERTED: Partial<Record<CodeLanguage, RegExp>> = {
  perl: /\\[^]|\$\{(\w+)\}|([$@]\w+(?:\{[^{}]{0,80}\}|\[\d+\])?)/g,
  ruby: /\\[^]|#\{((?:[^{}]|\{[^{}]{0,200}\}){0,500})\}/g,
  php: /\\[^]|\{(\$[^{}]{0,80})\}|(\$\w+)/g,
}
const HEREDOC = /<<[<~-]?(["'`]?)([A-Za-z_]\w*)\1/y
const PATTERN = /\/(?:\\.|[^/\\\n]){0,2000}\/[a-z]*/y
const PERL_GLOB = /<(?=[^<>\s]{0,200}\*)([^<>\s]{1,200})>/y
const FLAGS = /[a-z]*/y
/** After one of these a slash divides; anywhere else it starts a pattern. */
const OPERAND = /^(?!(?:if|unless|and|or|not|split|when|while|return|grep|puts|print|unlink|for|foreach)$).*[\w")\]}]$/

/** The offset after the delimiter that closes the one before `from`. */
function closeOf(source: string, from: number, opening: string): number {
  const closing = PAIRS[opening] ?? opening
  for (let at = from, depth = 0; at < source.length; at++) {
    if (source[at] === '\\') at++
    else if (source[at] === closing && depth-- === 0) return at + 1
    else if (source[at] === opening) depth++
  }
  return source.length + 1
}

function matchAt(pattern: RegExp | undefined, source: string, at: number): RegExpExecArray | null {
  if (pattern) pattern.lastIndex = at
  return pattern?.exec(source) ?? null
}

export function tokensOf(language: CodeLanguage, source: string, depth = 0): Token[] {
  const tokens: Token[] = []
  let at = 0
  /** Where the bodies of this line's here-documents start and end. */
  let bodies: Span | undefined
  const add = (to: number, more: Partial<Token> = {}): void => {
    tokens.push({ text: source.slice(at, to), from: at, to, ...more })
    at = to
  }
  /** Code inside a string is placed at the string's start. */
  const inner = (code: string): Token[] =>
    depth >= MAX_NESTING
      ? []
      : tokensOf(language, code, depth + 1).map((token) => ({ ...token, from: at + token.from, to: at + token.to }))
  const addString = (body: string, to: number, style: string): void => {
    const parts: (string | Token[])[] = []
    const isRaw = /^(?:'|q|q?w)$/.test(style)
    let copied = 0
    for (const { 0: whole, 1: braced, 2: bare, index } of isRaw ? [] : body.matchAll(INSERTED[language] as RegExp)) {
      const code = language === 'perl' && braced ? `$${braced}` : (braced ?? bare)
      if (code === undefined) continue
      parts.push(unescaped(body.slice(copied, index)), inner(language === 'php' ? `<?${code}` : code))
      copied = index + whole.length
    }
    parts.push(isRaw ? body.replace(/\\(['\\])/g, '$1') : unescaped(body.slice(copied)))
    add(to, { text: '"', parts, isCommand: /^(?:`|q?x)$/.test(style), isList: /^q?w$/i.test(style) })
  }
  const addQuoted = ([head, style = '', opening = '']: RegExpExecArray): void => {
    const end = closeOf(source, at + head.length, opening)
    if (!/^(?:m|s|tr|y|q?r|i)$/.test(style)) return addString(source.slice(at + head.length, end - 1), end, style)
    const second = PAIRS[opening] ? end + 1 : end
    const close = /^(?:s|tr|y)$/.test(style) ? closeOf(source, second, source[second - 1] ?? opening) : end
    const flags = matchAt(FLAGS, source, close)?.[0] ?? ''
    // With `e`, the replacement is code.
    if (style === 's' && flags.includes('e')) for (const token of inner(`${source.slice(second, close - 1)};`)) tokens.push(token)
    add(close + flags.length, { text: '0' })
  }
  while (at < source.length) {
    if (bodies && at >= bodies.from) [at, bodies] = [Math.max(at, bodies.to), undefined]
    const skipped = matchAt(SKIPPED[language], source, at)?.[0]
    at += skipped?.length ?? 0
    if (skipped || at >= source.length) continue
    const letter = source[at] as string
    const last = tokens.at(-1)?.text ?? ''
    const followsValue = OPERAND.test(last)
    const isOperator = last === '->' || last === '-' || (language === 'ruby' && followsValue && source[at - 1] !== ' ')
    const quoting = isOperator ? null : matchAt(QUOTING[language], source, at)
    const heredoc = letter === '<' ? matchAt(HEREDOC, source, at) : null
    const glob = letter === '<' && language === 'perl' ? matchAt(PERL_GLOB, source, at) : null
    if (quoting) addQuoted(quoting)
    else if (heredoc && (language !== 'ruby' || /^<<[~-]|[A-Z]['"]?$/.test(heredoc[0]))) {
      const from = bodies?.to ?? (source.indexOf('\n', at) + 1 || source.length)
      const ending = matchAt(new RegExp(`^[ \\t]*${heredoc[2]}\\b`, 'gm'), source, from)
      bodies = { from: bodies?.from ?? from, to: ending ? ending.index + ending[0].length : source.length }
      addString(source.slice(from, ending?.index), at + heredoc[0].length, heredoc[1] || '"')
    } else if (/["'`]/.test(letter)) {
      const end = closeOf(source, at + 1, letter)
      addString(source.slice(at + 1, end - 1), end, letter)
    } else if (letter === '/' && language !== 'php' && !followsValue)
      add(at + (matchAt(PATTERN, source, at)?.[0].length ?? 1), { text: '0' })
    else if (glob) {
      add(at, { text: 'glob' })
      addString(glob[1] as string, at + glob[0].length, '"')
    } else add(at + (matchAt(PLAIN[language], source, at)?.[0].length ?? 1))
  }
  return tokens
}

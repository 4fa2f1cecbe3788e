// Awk reaches beyond its input in four ways: `system`, pipes, `getline <` and `print >`. Tokens are enough to find them.
import { derivedFrom, isKnown, NUMBER, SECRET, UNKNOWN } from '../../model/marks.ts'
import type { Interpreter } from '../context.ts'
import { Step } from '../step.ts'
import { unescaped } from './syntax/escapes.ts'

const MAY_ACT = /system|getline|ENVIRON|[>|]/
const TOKEN = /[ \t\r]+|\\\n|#.*|("(?:\\[^]|[^"\\\n])*"?|[\w.]+|\|[|&]|&&|>>|[<>=!]=|\+\+|--|[^])/y
const PATTERN = /\/(?:\\[^]|\[\^?\]?[^\]\n]{0,200}\]|[^/\\\n])*\//y
/** After one of these a slash divides; anywhere else it starts a pattern. */
const OPERAND = /^(?!(?:print|printf|return|case|in)$)[\w.")\]]|^(?:\+\+|--)$/
const ENDS_EXPRESSION = /^(?:[;{}\n,=<>|?:]|&&|\|[|&]|>>|[<>=!]=|print|printf|if|while|else)$/

interface Token {
  readonly text: string
  readonly line: number
}

function tokensOf(source: string): Token[] {
  const tokens: Token[] = []
  for (let at = 0, line = 1; at < source.length;) {
    PATTERN.lastIndex = TOKEN.lastIndex = at
    const pattern = source[at] === '/' && !OPERAND.test(tokens.at(-1)?.text ?? '') ? PATTERN.exec(source) : null
    const [whole = ' ', text] = pattern ?? TOKEN.exec(source) ?? []
    if (pattern || text !== undefined) tokens.push({ text: text ?? '0', line })
    if (whole.endsWith('\n')) line++
    at += whole.length
  }
  return tokens
}

/** The tokens of the expression that starts at `from`, read forwards or backwards. */
function expressionAt(tokens: readonly Token[], from: number, direction: 1 | -1): string[] {
  const [opening, closing] = direction === 1 ? ['([', ')]'] : [')]', '([']
  const texts: string[] = []
  for (let at = from, depth = 0; texts.length < 200; at += direction) {
    const text = tokens[at]?.text
    if (text === undefined || (depth === 0 && (closing.includes(text) || ENDS_EXPRESSION.test(text)))) break
    depth += Number(opening.includes(text)) - Number(closing.includes(text))
    texts.push(text)
  }
  return direction === 1 ? texts : texts.reverse()
}

/** Things that stand side by side are joined. */
function valueOf(texts: readonly string[], variables: ReadonlyMap<string, string>): string {
  if (texts.some((text, at) => text === '(' && /^\w/.test(texts[at - 1] ?? ''))) return UNKNOWN
  const parts = texts.map((text) => {
    if (text.startsWith('"')) return unescaped(text.slice(1, -1))
    return text === '(' || text === ')' ? '' : (variables.get(text) ?? (/^F?NR$/.test(text) ? NUMBER : UNKNOWN))
  })
  return parts.join('').replace(/\uFDD0+/g, UNKNOWN) || UNKNOWN
}

export const interpretAwk: Interpreter = ({ source, argv = [] }, context) => {
  if (!MAY_ACT.test(source)) return { output: UNKNOWN }
  const tokens = tokensOf(source)
  const variables = new Map(argv.flatMap((word) => (/^\w+=/.test(word) ? [word.split(/=([^]*)/, 2) as [string, string]] : [])))
  const valueAt = (from: number, direction: 1 | -1 = 1): string => valueOf(expressionAt(tokens, from, direction), variables)
  let output: string = UNKNOWN
  let [depth, printDepth] = [0, -1]
  let lines: string[] | undefined
  tokens.forEach(({ text, line }, at) => {
    const step = (): Step => new Step(context, (lines ??= source.split('\n'))[line - 1]?.trim() ?? '', 'awk', line)
    const run = (command: string, input?: string): void => {
      const own = step()
      if (!isKnown(command.replaceAll(NUMBER, ''))) own.danger('awk.system-dynamic', command)
      if (/\w/.test(command)) output = derivedFrom(output, own.interpret('bash', { source: command, input }))
    }
    const [previous = '', next] = [tokens[at - 1]?.text, tokens[at + 1]?.text]
    if (text === '(' || text === ')') depth += text === '(' ? 1 : -1
    else if (text === 'print' || text === 'printf') printDepth = depth
    else if (text === ';' || text === '}' || (text === '\n' && previous !== ',')) printDepth = -1
    else if (text === '=' && /^[A-Za-z_]/.test(previous))
      variables.set(previous, variables.has(previous) ? UNKNOWN : valueAt(at + 1))
    else if (text === 'system' && next === '(') run(valueAt(at + 2))
    else if ((text === '|' || text === '|&') && next === 'getline') run(valueAt(at - 1, -1))
    else if (text === '|' || text === '|&') run(valueAt(at + 1), UNKNOWN)
    else if (text === 'ENVIRON' && context.env(valueAt(at + 2))?.includes(SECRET)) output += SECRET
    else if ((text === '>' || text === '>>') && depth === printDepth) {
      const word = valueAt(at + 1)
      if (/^\/inet[46]?\//.test(word)) step().contact('send', undefined)
      else step().write(word, text === '>' ? 'replace' : 'append')
    } else if (text === 'getline') {
      const redirect = at + 1 + expressionAt(tokens, at + 1, 1).length
      if (tokens[redirect]?.text === '<') step().read(valueAt(redirect + 1))
    }
  })
  return { output }
}

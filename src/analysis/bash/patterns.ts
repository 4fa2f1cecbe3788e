// Bash's string operations on values that are known: `${x%.ts}`, `${x/a/b}` and `case` patterns.
import { BRACKET, isKnown, plain, QUESTION, STAR } from '../../model/marks.ts'

const MAX_SUBJECT = 512
const MAX_STARS = 2

function sourceOf(pattern: string, subject: string): string | undefined {
  // The bounds keep a backtracking engine quick.
  if (!isKnown(pattern) || !isKnown(subject) || subject.length > MAX_SUBJECT || pattern.split(STAR).length > MAX_STARS + 1)
    return undefined
  return pattern.replace(/\uFDDA([!^]?)([\w .-]+)\]|[^]/g, (piece, negated?: string, set?: string) => {
    if (set !== undefined) return `[${negated ? '^' : ''}${set}]`
    if (piece === BRACKET) return '('
    return piece === STAR ? '[^]*' : piece === QUESTION ? '[^]' : piece.replace(/[^\w\s]/, '\\$&')
  })
}

function compile(pattern: string, subject: string, before: string, after: string, flags = ''): RegExp | undefined {
  const source = sourceOf(pattern, subject)
  try {
    return source === undefined ? undefined : new RegExp(before + source + after, flags)
  } catch {
    // A bracket expression that we do not translate: the result is then unknown.
    return undefined
  }
}

/** Undefined when it cannot be decided. */
export const fitsPattern = (subject: string, pattern: string): boolean | undefined =>
  compile(pattern, subject, '^', '$')?.test(plain(subject))

export function removePattern(subject: string, operator: '#' | '##' | '%' | '%%', pattern: string): string | undefined {
  const whole = compile(pattern, subject, '^', '$')
  if (!whole) return undefined
  const { length } = subject
  for (let tried = 0; tried <= length; tried++) {
    const size = operator.length === 1 ? tried : length - tried
    if (operator[0] === '#' && whole.test(subject.slice(0, size))) return subject.slice(size)
    if (operator[0] === '%' && whole.test(subject.slice(length - size))) return subject.slice(0, length - size)
  }
  return subject
}

export function replacePattern(subject: string, operator: string, pattern: string, replacement: string): string | undefined {
  if (pattern === '' && operator.at(-1) === '/') return subject
  // Whether `&` stands for the match depends on the version of bash.
  if (replacement.includes('&')) return undefined
  const fits = compile(pattern, subject, operator === '/#' ? '^' : '', operator === '/%' ? '$' : '', operator === '//' ? 'g' : '')
  return fits && subject.replace(fits, (match, at: number) => (match === '' && at > 0 && operator === '//' ? '' : replacement))
}

// Brace expansion, on source text: the results are parsed again, since they may hold quotes and further braces.
import { NUMBER } from '../../model/marks.ts'

const MAX_SEQUENCE = 64
const SEQUENCE = /^(-?\d+|[a-z])\.\.(-?\d+|[a-z])(?:\.\.(-?\d+))?$/i
const TOKEN = /\\[^]|'[^']*'|"(?:\\[^]|[^"\\])*"|[{},]/g

function sequence(from: string, to: string, by: string | undefined): string[] {
  const numeric = /\d/.test(from)
  const [first, last] = numeric ? [Number(from), Number(to)] : [from.charCodeAt(0), to.charCodeAt(0)]
  const stride = (Math.abs(Number(by ?? 1)) || 1) * (first <= last ? 1 : -1)
  const length = Math.floor((last - first) / stride) + 1
  if (!(length <= MAX_SEQUENCE)) return [NUMBER]
  const width = /^0\d/.test(from) || /^0\d/.test(to) ? Math.max(from.length, to.length) : 0
  return Array.from({ length }, (_item, at) => first + at * stride).map((code) =>
    numeric ? String(code).padStart(width, '0') : `\\${String.fromCharCode(code)}`,
  )
}

/** The alternatives of `{a,b}` or `{1..3}`. */
export function alternativesOf(braces: string): string[] {
  const body = braces.slice(1, -1)
  const [, from, to, by] = SEQUENCE.exec(body) ?? []
  if (from !== undefined && to !== undefined) return sequence(from, to, by)
  const alternatives: string[] = []
  let [depth, start] = [0, 0]
  for (const { 0: token, index } of body.matchAll(TOKEN)) {
    if (token === '{') depth++
    else if (token === '}') depth--
    else if (token === ',' && depth === 0) {
      alternatives.push(body.slice(start, index))
      start = index + 1
    }
  }
  return alternatives.length > 0 ? [...alternatives, body.slice(start)] : [`\\{${body}\\}`]
}

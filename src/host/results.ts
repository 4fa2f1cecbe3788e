// Masks a tool's result as it leaves the tool, before any other plugin can shorten it, spill it to a file or hand it to a
// program in code mode. The host renders the text again from a changed value, and fails the call if that no longer fits.
import type { ToolResult } from './seams.ts'

type Rewrite = (text: string) => string

/** Keeps the identity of whatever did not change. */
function mapStrings(value: unknown, rewrite: Rewrite): unknown {
  if (typeof value === 'string') return rewrite(value)
  // An image's bytes are text too, and could pass for a token.
  if (typeof value !== 'object' || value === null || ('type' in value && value.type === 'image')) return value
  let copy: object | undefined
  for (const [key, part] of Object.entries(value)) {
    const mapped = mapStrings(part, rewrite)
    if (mapped !== part) Reflect.set((copy ??= Array.isArray(value) ? [...value] : { ...value }), key, mapped)
  }
  return copy ?? value
}

/** Masks all strings as one text: `read` gives a file line by line, and a private key shows only across its lines. */
function maskStrings(value: unknown, mask: Rewrite): unknown {
  const strings: string[] = []
  mapStrings(value, (text) => (strings.push(text), text))
  const whole = strings.join('\n')
  const masked = mask(whole)
  if (masked === whole) return value
  const lines = masked.split('\n')
  // A match that ran across two strings took a line break with it, so the lines no longer say where each string ends.
  if (lines.length !== whole.split('\n').length) return mapStrings(value, mask)
  let next = 0
  return mapStrings(value, (text) => lines.slice(next, (next += text.split('\n').length)).join('\n'))
}

export function maskResult(result: ToolResult, mask: Rewrite): ToolResult {
  if (result.isError) return maskStrings(result, mask) as ToolResult
  const value = maskStrings(result.value, mask)
  return value === result.value ? result : { ...result, value }
}

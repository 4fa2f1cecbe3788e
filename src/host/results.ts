// Masks a tool's result as it leaves the tool, before any other plugin can shorten it, spill it to a file or hand it to a
// program in code mode. The host renders the text again from a changed value, and fails the call if that no longer fits.
import type { ToolResult } from './seams.ts'

/** Keeps the identity of whatever holds no secret. */
function maskStrings(value: unknown, mask: (text: string) => string): unknown {
  if (typeof value === 'string') return mask(value)
  // An image's bytes are text too, and could pass for a token.
  if (typeof value !== 'object' || value === null || ('type' in value && value.type === 'image')) return value
  let copy: object | undefined
  for (const [key, part] of Object.entries(value)) {
    const masked = maskStrings(part, mask)
    if (masked !== part) Reflect.set((copy ??= Array.isArray(value) ? [...value] : { ...value }), key, masked)
  }
  return copy ?? value
}

export function maskResult(result: ToolResult, mask: (text: string) => string): ToolResult {
  if (result.isError) return maskStrings(result, mask) as ToolResult
  const value = maskStrings(result.value, mask)
  return value === result.value ? result : { ...result, value }
}

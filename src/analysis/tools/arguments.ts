// A tool's arguments, which nothing has validated.
import { LimitPassed, MAX_WORDS } from '../limits.ts'

const MAX_ARGUMENT_DEPTH = 32

export const fieldOf = (args: unknown, key: string): unknown =>
  typeof args === 'object' && args !== null && Object.hasOwn(args, key) ? (args as Record<string, unknown>)[key] : undefined

export function stringAt(args: unknown, key: string): string | undefined {
  const value = fieldOf(args, key)
  return typeof value === 'string' ? value : undefined
}

/** Every string in `args`, with the nearest key above it. */
export function stringsIn(args: unknown): [key: string, value: string][] {
  const found: [string, string][] = []
  const collect = (key: string, value: unknown, depth: number): void => {
    if (depth > MAX_ARGUMENT_DEPTH) throw new LimitPassed(`arguments nested more than ${MAX_ARGUMENT_DEPTH} deep`)
    if (typeof value === 'string' && found.push([key, value]) > MAX_WORDS)
      throw new LimitPassed(`more than ${MAX_WORDS} arguments`)
    if (typeof value !== 'object' || value === null) return
    for (const [inner, item] of Object.entries(value)) collect(Array.isArray(value) ? key : inner, item, depth + 1)
  }
  collect('', args, 0)
  return found
}

/** A path given to a tool: no shell expands it, but some tools take `~` for home. */
export const toolPath = (path: string, home: string): string =>
  path.replace(/^file:\/\//, '').replace(/^~(?=[/\\]|$)/, () => home)

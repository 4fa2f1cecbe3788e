// The `builtinRules` setting: which entry applies to a built-in rule, and which entries can apply to none.
import { compileGlob, hasGlob } from './glob.ts'
import type { Action, Config } from './schema.ts'

const exactness = (pattern: string): number => (hasGlob(pattern) ? pattern.replaceAll('*', '').length : Infinity)

/** The user's action for a built-in rule that is not a floor. An id wins over a glob, and a longer glob over a shorter. */
export function builtinOverride({ builtinRules }: Config, id: string): Action | undefined {
  const fitting = Object.keys(builtinRules).filter((pattern) => compileGlob(pattern).test(id))
  const best = fitting.sort((left, right) => exactness(left) - exactness(right)).at(-1)
  return best === undefined ? undefined : builtinRules[best]
}

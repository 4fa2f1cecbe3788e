// The `builtinRules` setting: which entry applies to a built-in rule, and which entries can apply to none.
import { DANGERS } from '../catalog/dangers/index.ts'
import { FAULTS } from '../text/config.ts'
import { compileGlob, hasGlob } from './glob.ts'
import { nearest, type Path, type Report } from './report.ts'
import type { Action, Config } from './schema.ts'

const exactness = (pattern: string): number => (hasGlob(pattern) ? pattern.replaceAll('*', '').length : Infinity)

/** The user's action for a built-in rule that is not a floor. An id wins over a glob, and a longer glob over a shorter. */
export function builtinOverride({ builtinRules }: Config, id: string): Action | undefined {
  const fitting = Object.keys(builtinRules).filter((pattern) => compileGlob(pattern).test(id))
  const best = fitting.sort((left, right) => exactness(left) - exactness(right)).at(-1)
  return best === undefined ? undefined : builtinRules[best]
}

/** An entry that was meant to tighten and fits nothing is an error, since overlooking it would leave the gate looser. */
export function checkOverride(pattern: string, action: Action, path: Path, report: Report): void {
  const { test } = compileGlob(pattern)
  const fitting = [...DANGERS.values()].filter(({ id }) => test(id))
  if (fitting.length === 0)
    report.add(action === 'allow' ? 'notice' : 'error', path, FAULTS.unknownRule(nearest(pattern, [...DANGERS.keys()])))
  else if (action !== 'deny' && fitting.every(({ kind }) => kind === 'floor')) report.add('notice', path, FAULTS.floor)
}

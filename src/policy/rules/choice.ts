import type { Glob } from '../../config/glob.ts'
import type { Choice } from '../../config/rules/rule.ts'

/** Some pattern fits, or there are only exclusions; and no exclusion fits. */
export const chooses = <T>({ any, none }: Choice<T>, fits: (pattern: T) => boolean): boolean =>
  (any.length === 0 || any.some(fits)) && !none.some(fits)

export const fitsText = (choice: Choice, text: string): boolean => chooses(choice, (glob: Glob) => glob.test(text))

// The files that a wildcard, a filter or a recursive switch comes to, as Windows programs and cmdlets pick them.
import { baseName, fromWindows } from '../../machine/paths.ts'
import type { Target } from '../../model/effect.ts'
import { hasWildcard, isKnown, plain, QUESTION, reference, STAR, UNKNOWN, wildcards } from '../../model/marks.ts'
import { nameGlob } from '../glob.ts'
import type { Step } from '../step.ts'

/** Makes `*` and `?` live, but for the one in a `\\?\` prefix. To cmd, `[` is a plain character. */
export const cmdWildcards = (word: string): string => word.replaceAll('*', STAR).replace(/(?<!^\\\\)\?/g, QUESTION)

/** The words of one of cmd's own commands, to which a backslash is never special. */
export const cmdWords = (text: string): string[] =>
  (text.match(/(?:"[^"]*"?|[^\s",;=])+/g) ?? []).map((word) => word.replaceAll('"', ''))

/** A word that names the target again. */
export function wordFor({ path, named, within, remote }: Target): string {
  if (path === undefined || remote || within?.unknown) return UNKNOWN
  return within ? reference({ kind: 'listing', path, within }) : (named ?? path)
}

/** Globs for wildcard patterns. Undefined when they may fit any name. */
export function globsOf(patterns: readonly string[]): string[] | undefined {
  const fitsAll = patterns.length === 0 || patterns.some((pattern) => !isKnown(pattern) || /^[*?.]*$|[/\\]/.test(plain(pattern)))
  return fitsAll ? undefined : patterns.map((pattern) => nameGlob(wildcards(plain(pattern))))
}

/** The entries below a path that a listing, or a filtered delete or copy, comes to. */
export function entriesAt(step: Step, word: string, names: readonly string[] | undefined, deep: boolean): Target[] {
  const { files } = step.context.inquiry
  const path = fromWindows(word)
  const last = baseName(path)
  const isThere = ({ path: real }: Target): boolean => real !== undefined && files.kindOf(real) === 'directory'
  // With -Recurse a last part that is not a folder is looked for at every depth.
  if (deep && isKnown(last) && (hasWildcard(last) || (/.\.\w+$/.test(last) && !step.targets(word).some(isThere))))
    return entriesAt(step, `${path.slice(0, -last.length)}.`, names ?? globsOf([last]), true)
  return step.targets(word).map((target) => {
    const { within, path: real } = target
    if (!within && (real === undefined || files.kindOf(real) === 'file' || (hasWildcard(last) && !deep))) return target
    return { ...target, within: { ...within, names: names ?? within?.names, ...(deep && { deep }) } }
  })
}

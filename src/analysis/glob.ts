// Expands a path with live wildcards against the machine.
import picomatch from 'picomatch'
import type { Machine } from '../machine/machine.ts'
import { isWindowsPath, joinPath } from '../machine/paths.ts'
import { hasWildcard, plain, STAR } from '../model/marks.ts'

const MAX_MATCHES = 256
const MAX_CHILDREN = 5000

/** One name as a picomatch pattern, in which only live wildcards are special. */
export function nameGlob(segment: string): string {
  return plain(segment.replace(/[*?[(){}|\\"+@]|^!/g, '\\$&')).replaceAll('[!', '[^')
}

/** Undefined when there are too many matches to list, or the pattern reaches any depth. */
export function expandGlob(
  machine: Machine,
  folder: string,
  segments: readonly string[],
  dotfiles: boolean,
): string[] | undefined {
  let paths = [folder]
  for (const segment of segments) {
    if (segment === STAR + STAR) return undefined
    if (!hasWildcard(segment)) {
      paths = paths.map((path) => joinPath(path, segment)).filter((path) => machine.entry(path))
      continue
    }
    const fits = picomatch(nameGlob(segment), { dot: dotfiles, nocase: isWindowsPath(folder), windows: false })
    const matches: string[] = []
    for (const path of paths) {
      const children = machine.children(path, MAX_CHILDREN)
      if (!children && machine.entry(path)?.kind === 'directory') return undefined
      for (const { name } of children ?? []) if (fits(name)) matches.push(joinPath(path, name))
      if (matches.length > MAX_MATCHES) return undefined
    }
    paths = matches
  }
  return paths.sort()
}

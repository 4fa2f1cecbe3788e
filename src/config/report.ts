// Collects the problems of one document, and reads values as people type them: any letter case, `yes` for true, one
// entry for a list. A value that cannot be read is reported and comes back undefined.
import { distance } from 'fastest-levenshtein'
import type { Wording } from '../model/language.ts'
import type { Problem } from '../model/problem.ts'
import { EXPECTED, FAULTS, UNREADABLE } from '../text/config.ts'

export type Path = readonly (string | number)[]
/** Says where a part of a document was written. */
export type Origin = (path: Path) => Pick<Problem, 'file' | 'line'>

const MAX_PROBLEMS = 100
const FLAGS = new Map(Object.entries({ true: true, yes: true, on: true, false: false, no: false, off: false }))

export const isMap = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value)
export const isUnset = (value: unknown): value is null | undefined => value === undefined || value === null
export const hasError = (problems: readonly Problem[]): boolean => problems.some(({ severity }) => severity === 'error')

/** Makes `default_action` and `DefaultAction` the same key. */
export const fold = (key: string): string => key.toLowerCase().replace(/[-_ ]/g, '')

/** The name that `typed` is most likely a slip for. */
export function nearest(
  typed: string,
  names: readonly string[],
  slips = typed.length < 4 ? 1 : Math.max(2, typed.length / 4),
): string | undefined {
  const ranked = names.map((name) => ({ name, slips: distance(fold(typed).slice(0, 100), fold(name)) }))
  const [best] = ranked.sort((left, right) => left.slips - right.slips)
  return best && best.slips <= slips ? best.name : undefined
}

export class Report {
  readonly problems: Problem[] = []
  readonly origin: Origin
  /** Counts on past the problems that are kept. */
  errors = 0

  constructor(origin: Origin) {
    this.origin = origin
  }

  add(severity: Problem['severity'], path: Path, message: Wording): undefined {
    const rank = severity === 'error' ? this.errors++ : this.problems.length
    if (rank < MAX_PROBLEMS) this.problems.push({ severity, ...this.origin(path), key: path.join('.') || undefined, message })
  }

  expected(path: Path, kind: Wording, found: unknown): undefined {
    return this.add('error', path, FAULTS.value(kind, found))
  }

  text(value: unknown, path: Path): string | undefined {
    if (typeof value === 'object' || value === undefined) return this.expected(path, EXPECTED.text, value)
    // Decoding leaves this character for bytes of another encoding, and a pattern that holds it would never fit.
    return String(value).includes('\uFFFD') ? this.add('error', path, UNREADABLE.binary) : String(value).trim()
  }

  flag(value: unknown, path: Path): boolean | undefined {
    const flag = typeof value === 'object' ? undefined : FLAGS.get(String(value).trim().toLowerCase())
    return flag ?? this.expected(path, EXPECTED.flag, value)
  }

  oneOf<T extends string>(value: unknown, path: Path, options: readonly T[]): T | undefined {
    // A YAML 1.1 reader has already turned a bare `off` into false.
    const word = value === false ? 'off' : typeof value === 'string' ? fold(value) : undefined
    return options.find((option) => fold(option) === word) ?? this.expected(path, EXPECTED.oneOf(options), value)
  }

  /** Blank entries are skipped. */
  list<T>(value: unknown, path: Path, read: (entry: unknown, path: Path) => T | undefined): T[] {
    const entries: unknown[] = Array.isArray(value) ? value : [value]
    return entries.flatMap((entry, at) => {
      if (isUnset(entry) || (typeof entry === 'string' && entry.trim() === '')) return []
      const item = read(entry, entries === value ? [...path, at] : path)
      return item === undefined ? [] : [item]
    })
  }

  /** `a, b` without brackets is one entry, which would fit neither `a` nor `b`. */
  rejectCommas(value: unknown, path: Path): void {
    if (typeof value === 'string' && /,\s|，/.test(value)) this.add('error', path, FAULTS.commas)
  }

  map(value: unknown, path: Path): [string, unknown][] {
    if (isMap(value)) return Object.entries(value)
    if (!isUnset(value)) this.expected(path, EXPECTED.map, value)
    return []
  }

  /** The parts of a map that may hold only `keys`, each with its path as written. */
  fields<K extends string>(value: unknown, path: Path, keys: readonly K[]): Partial<Record<K, [unknown, Path]>> {
    const fields: Partial<Record<K, [unknown, Path]>> = {}
    for (const [written, part] of this.map(value, path)) {
      const key = keys.find((name) => name === written) ?? keys.find((name) => fold(name) === fold(written))
      if (key === undefined) this.add('error', [...path, written], FAULTS.unknownKey(nearest(written, keys, 3)))
      else if (fields[key]) this.add('error', [...path, written], FAULTS.twice)
      else fields[key] = [part, [...path, written]]
    }
    return fields
  }
}

// Make's variables and functions. What cannot be worked out becomes an unknown part of the text.
import { derivedFrom, isKnown, UNKNOWN } from '../../../../model/marks.ts'
import { LimitPassed, MAX_DEPTH, MAX_VALUE_CHARS } from '../../../limits.ts'

const MAX_EXPANSIONS = 50_000
const DEFAULTS: Readonly<Record<string, string>> = {
  MAKE: 'make',
  CC: 'cc',
  CXX: 'g++',
  CPP: 'cpp',
  AR: 'ar',
  AS: 'as',
  LD: 'ld',
  RM: 'rm -f',
  SHELL: 'sh',
}

export interface MakeWorld {
  readonly env: (name: string) => string | undefined
  /** Judges the line, and returns its output. */
  readonly shell: (line: string) => string
  readonly evaluate: (text: string) => void
  readonly exists: (word: string) => boolean
  readonly absolute: (word: string) => string
  readonly write: (word: string) => void
}

type Bindings = Readonly<Record<string, string>>

export const wordsOf = (text: string): string[] => text.split(/\s+/).filter(Boolean)
const mapWords = (text = '', change: (word: string) => string): string => wordsOf(text).map(change).filter(Boolean).join(' ')

/** What `%` stands for when `word` fits `pattern`. */
export function stemOf(pattern: string, word: string): string | undefined {
  const cut = pattern.indexOf('%')
  if (cut < 0) return word === pattern ? '' : undefined
  const [start, end] = [pattern.slice(0, cut), pattern.slice(cut + 1)]
  const fits = word.length >= start.length + end.length && word.startsWith(start) && word.endsWith(end)
  return fits ? word.slice(start.length, word.length - end.length) : undefined
}

const substitute = (from: string, to: string, text?: string): string =>
  mapWords(text, (word) => {
    const stem = stemOf(from, word)
    return stem === undefined ? word : to.split('%').join(stem)
  })
const fitsAny = (patterns: string, word: string): boolean =>
  wordsOf(patterns).some((pattern) => stemOf(pattern, word) !== undefined)

const TEXT_FUNCTIONS: Readonly<Record<string, (...parts: string[]) => string>> = {
  subst: (from, to, text = '') => text.split(from).join(to),
  patsubst: (from, to = '', text) => substitute(from.trim(), to.trim(), text),
  addprefix: (prefix, text) => mapWords(text, (word) => prefix.trim() + word),
  addsuffix: (suffix, text) => mapWords(text, (word) => word + suffix.trim()),
  filter: (patterns, text) => mapWords(text, (word) => (!isKnown(word) || fitsAny(patterns, word) ? word : '')),
  'filter-out': (patterns, text) => mapWords(text, (word) => (fitsAny(patterns, word) ? '' : word)),
  findstring: (part, text = '') => (isKnown(text) ? (text.includes(part) ? part : '') : UNKNOWN),
  dir: (text) => mapWords(text, (word) => word.slice(0, word.lastIndexOf('/') + 1) || (isKnown(word) ? './' : UNKNOWN)),
  notdir: (text) => mapWords(text, (word) => word.slice(word.lastIndexOf('/') + 1)),
  basename: (text) => mapWords(text, (word) => word.replace(/\.[^./]*$/, '')),
  strip: (text) => wordsOf(text).join(' '),
  sort: (text) => [...new Set(wordsOf(text))].sort().join(' '),
  firstword: (text) => wordsOf(text)[0] ?? '',
  lastword: (text) => wordsOf(text).at(-1) ?? '',
  word: (place, text = '') => (isKnown(text) ? (wordsOf(text)[Number(place) - 1] ?? '') : UNKNOWN),
  or: (...parts) => parts.find((part) => part.trim() !== '') ?? '',
  info: () => '',
  warning: () => '',
  error: () => '',
}

/** The offset of the first of `marks` that is outside all brackets, or the text's length. */
export function findOutsideBrackets(text: string, marks: string, from = 0): number {
  for (let [at, depth] = [from, 0]; at < text.length; at++) {
    const char = text[at] as string
    if (depth === 0 && marks.includes(char)) return at
    if (char === '(' || char === '{') depth++
    else if (depth > 0 && (char === ')' || char === '}')) depth--
  }
  return text.length
}

export function splitArguments(text: string): string[] {
  const parts: string[] = []
  for (let at = 0, end; at <= text.length; at = end + 1) parts.push(text.slice(at, (end = findOutsideBrackets(text, ',', at))))
  return parts
}

export class MakeVariables {
  /** Text that is expanded at each use; a value that is already expanded has its dollars doubled. */
  readonly #texts = new Map<string, string>()
  readonly #others = new Map<string, string>()
  readonly #fixed = new Set<string>()
  readonly #world: MakeWorld
  #expansions = 0
  #second = false
  #doubted = false
  /** What an unset variable expands to: nothing, until a file that we do not read may have set it. */
  unset = ''

  constructor(world: MakeWorld) {
    this.#world = world
  }

  has(name: string): boolean {
    return this.#texts.has(name)
  }

  /** A variable from the command line wins over the Makefile's own. */
  fix(name: string, text: string): void {
    this.#texts.set(name, text)
    this.#fixed.add(name)
  }

  /** `doubtful`: we cannot tell whether make reads this line, so what the variable held stays its second reading. */
  assign(name: string, operator: string, text: string, doubtful = false): void {
    const before = this.#texts.get(name)
    const isSet = (): boolean => (before ?? this.#world.env(name) ?? DEFAULTS[name]) !== undefined
    if (this.#fixed.has(name) || (operator === '?=' && isSet())) return
    const other = this.#others.get(name) ?? before
    const isNow = operator === '!=' || operator.startsWith(':')
    const [first = '', second] = isNow
      ? this.readings(text).map((value) => (operator === '!=' ? this.#world.shell(value) : value).split('$').join('$$'))
      : operator === '+='
        ? [before, ...(this.#others.has(name) ? [other] : [])].map((start) => (start ? `${start} ${text}` : text))
        : [text]
    const kept = doubtful ? (other ?? second) : second
    this.#texts.set(name, first)
    if (kept === undefined) this.#others.delete(name)
    else this.#others.set(name, kept)
  }

  /** The expanded text, and a second one where a condition that we cannot decide would make it differ. */
  readings(text: string, bindings?: Bindings): string[] {
    const outer = this.#second
    this.#doubted = false
    const readings = [this.expand(text, bindings)]
    this.#second = true
    if (this.#doubted) readings.push(this.expand(text, bindings))
    this.#second = outer
    return [...new Set(readings)]
  }

  expand(text: string, bindings: Bindings = {}, depth = 0): string {
    if (depth > MAX_DEPTH) return UNKNOWN
    let [result, at] = ['', 0]
    for (let start; (start = text.indexOf('$', at)) >= 0;) {
      const char = text[start + 1] ?? ''
      const end = char === '(' || char === '{' ? findOutsideBrackets(text, ')}', start + 2) : start + 1
      const inside = end > start + 1 ? text.slice(start + 2, end) : char
      result += text.slice(at, start) + (char === '$' ? '$' : this.#reference(inside, bindings, depth + 1))
      at = end + 1
      if (++this.#expansions > MAX_EXPANSIONS || result.length > MAX_VALUE_CHARS)
        throw new LimitPassed('a Makefile that expands too far')
    }
    return result + text.slice(at)
  }

  #value(name: string, bindings: Bindings, depth: number): string {
    if (Object.hasOwn(bindings, name)) return bindings[name] as string
    this.#doubted ||= this.#others.has(name)
    const text = (this.#second ? this.#others.get(name) : undefined) ?? this.#texts.get(name)
    if (text !== undefined) return this.expand(text, bindings, depth)
    return isKnown(name)
      ? (this.#world.env(name) ?? (Object.hasOwn(DEFAULTS, name) ? DEFAULTS[name] : undefined) ?? this.unset)
      : UNKNOWN
  }

  #reference(inside: string, bindings: Bindings, depth: number): string {
    const [, name, rest = ''] = /^([a-z-]+)\s+([^]*)$/.exec(inside) ?? []
    if (name !== undefined) return this.#call(name, rest, bindings, depth)
    const written = this.expand(inside, bindings, depth)
    const [, variable, from = '', to = ''] = /^([^:]+):([^=]*)=(.*)$/.exec(written) ?? []
    if (variable === undefined) return this.#value(written, bindings, depth)
    const stem = from.includes('%') ? '' : '%'
    return substitute(stem + from, stem + to, this.#value(variable, bindings, depth))
  }

  #call(name: string, rest: string, bindings: Bindings, depth: number): string {
    const world = this.#world
    const expand = (text = '', more: Bindings = {}): string => this.expand(text, { ...bindings, ...more }, depth)
    const [first, second, third] = splitArguments(rest)
    if (name === 'shell') return world.shell(expand(rest))
    if (name === 'foreach') return mapWords(expand(second), (word) => expand(third, { [expand(first).trim()]: word }))
    if (name === 'if') {
      const condition = expand(first).trim()
      this.#doubted ||= !isKnown(condition)
      return expand((isKnown(condition) ? condition === '' : this.#second) ? third : second)
    }
    const parts = splitArguments(rest).map((part) => expand(part))
    const [text = ''] = parts
    if (name === 'call') return this.#value(text.trim(), { ...bindings, ...Object.fromEntries(parts.entries()) }, depth)
    // A pattern stays one, for the shell to expand where it is used.
    if (name === 'wildcard')
      return mapWords(text, (word) => (/[*?[]/.test(word) || !isKnown(word) || world.exists(word) ? word : ''))
    if (name === 'abspath' || name === 'realpath') return mapWords(text, world.absolute)
    if (name === 'eval') world.evaluate(parts.join(','))
    else if (name === 'file' && text.startsWith('>')) world.write(text.replace(/^>+/, '').trim())
    else return Object.hasOwn(TEXT_FUNCTIONS, name) ? (TEXT_FUNCTIONS[name]?.(...parts) as string) : derivedFrom(...parts)
    return ''
  }
}

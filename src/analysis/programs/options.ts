// The one option parser. It follows a command down its program's table, and sorts its words into options and operands.
import type { Condition, Does, Options, Spec, Table, Words } from '../../catalog/programs/spec.ts'
import { display, plain } from '../../model/marks.ts'

const SPEC_KEYS = [
  'values',
  'pairs',
  'attached',
  'flags',
  'style',
  'optionsEndAfter',
  'separate',
  'launcher',
  'nouns',
  'always',
  'commands',
]
const NOUN = /^[a-z][a-z\d-]*$/
const OFF = /^(?:false|no|none|off|0)$/i

const splitLists = new Map<string, readonly string[]>()

export function namesIn(list: Options): readonly string[] {
  let names = splitLists.get(list)
  if (!names) splitLists.set(list, (names = list.trim().split(/\s+/)))
  return names
}

export interface Option {
  readonly name: string
  readonly value?: string
}

export class Args {
  /** In the order given, with abbreviations written out. In the `windows` style, names are lower case and start with `/`. */
  readonly options: Option[] = []
  readonly operands: string[] = []
  /** The subcommand words that were found in the table. */
  readonly path: string[] = []
  /** The table rows that were passed, the program's own first. */
  readonly specs: Spec[] = []
  /** How many operands stand before `--`. Undefined without one. */
  dashes: number | undefined
  /** The options before the subcommand, for a program whose table says `separate`. */
  outer: Args | undefined

  has(list: Options): boolean {
    const names = namesIn(list)
    let on = false
    for (const { name, value } of this.options) {
      if (names.includes(name))
        on = value === undefined || !OFF.test(value) || this.specs.some((spec) => takes(spec.values, name))
      else if (name.startsWith('--no-') && names.includes(`--${name.slice(5)}`)) on = false
    }
    return on
  }

  values(list: Options): string[] {
    const names = namesIn(list)
    const values: string[] = []
    for (const { name, value } of this.options) if (value !== undefined && names.includes(name)) values.push(value)
    return values
  }

  /** The last value given, which is the one that most programs use. */
  value(list: Options): string | undefined {
    return this.values(list).at(-1)
  }

  pick(words: Words): string[] {
    const { operands } = this
    if (typeof words === 'number') return operands.slice(words, words + 1)
    if (words === 'none') return []
    if (words === 'all') return operands
    if (words === 'first') return operands.slice(0, 1)
    if (words === 'rest') return operands.slice(1)
    if (words === 'last') return operands.slice(-1)
    return words === 'butLast' ? operands.slice(0, -1) : this.values(words)
  }

  meets({ has, lacks, word, fits }: Condition): boolean {
    if ((has !== undefined && !this.has(has)) || (lacks !== undefined && this.has(lacks))) return false
    return (word === undefined && !fits) || this.pick(word ?? 'all').some((picked) => !fits || fits.test(plain(picked)))
  }
}

const takes = (list: Options | undefined, name: string): boolean => list !== undefined && namesIn(list).includes(name)

function specOf(row: Spec | Does): Spec {
  const isSpec =
    typeof row === 'object' && !Array.isArray(row) && !('when' in row) && ('does' in row || SPEC_KEYS.some((key) => key in row))
  return isSpec ? (row as Spec) : { does: row as Does }
}

interface Index {
  readonly exact: Map<string, Spec>
  readonly patterns: [RegExp, Spec][]
}

const indexes = new WeakMap<Table, Index>()

function indexOf(table: Table): Index {
  const index: Index = { exact: new Map(), patterns: [] }
  for (const [names, row] of Object.entries(table)) {
    const spec = specOf(row)
    for (const name of names.trim().split(/\s+/)) {
      if (name.includes('*')) index.patterns.push([new RegExp(`^${name.replace(/[.+?]/g, '\\$&').replaceAll('*', '.*')}$`), spec])
      else if (!index.exact.has(name)) index.exact.set(name, spec)
    }
  }
  indexes.set(table, index)
  return index
}

export function lookUp(table: Table, name: string): Spec | undefined {
  const { exact, patterns } = indexes.get(table) ?? indexOf(table)
  return exact.get(name) ?? patterns.find(([fits]) => fits.test(name))?.[1]
}

function arityOf(name: string, specs: readonly Spec[]): number {
  for (const spec of specs) {
    if (takes(spec.values, name)) return 1
    if (takes(spec.pairs, name)) return 2
  }
  return 0
}

function writtenOut(name: string, spec: Spec): string {
  if (spec.flags === undefined) return name
  const known = [...namesIn(spec.flags), ...namesIn(spec.values ?? '')]
  const fitting = known.filter((full) => full.startsWith(name))
  return fitting.includes(name) ? name : (fitting[0] ?? name)
}

/** Reads the option at `at`, and returns how many further words it used. */
function readOption(args: Args, words: readonly string[], at: number, style: Spec['style']): number {
  const { specs, options } = args
  const word = words[at] as string
  const take = (name: string, attached: string | undefined): number => {
    const arity = arityOf(name, specs)
    if (attached !== undefined || arity === 0) options.push({ name, value: attached })
    const further = Math.max(0, arity - (attached === undefined ? 0 : 1))
    for (const value of words.slice(at + 1, at + 1 + further)) options.push({ name, value })
    return further
  }
  if (style !== undefined || word.startsWith('--')) {
    const cut = style === 'windows' ? word.search(/[:=]/) : word.indexOf('=')
    const written = cut < 0 ? word : word.slice(0, cut)
    const name = style === 'windows' ? written.toLowerCase().replace(/^-(?!-)/, '/') : writtenOut(written, specs.at(-1) as Spec)
    return take(name, cut < 0 ? undefined : word.slice(cut + 1))
  }
  // Some programs mix clusters with a few long options that have one dash.
  if (word.length > 2 && arityOf(word, specs) > 0) return take(word, undefined)
  for (let letter = 1; letter < word.length; letter++) {
    const name = `-${word[letter]}`
    const rest = word.slice(letter + 1) || undefined
    if (arityOf(name, specs) > 0 || specs.some((spec) => takes(spec.attached, name))) return take(name, rest)
    if (rest?.startsWith('=')) return take(name, rest.slice(1))
    options.push({ name })
  }
  return 0
}

/** `words` are those after the program's name. */
export function parseArgs(words: readonly string[], program: Spec): Args {
  let args = new Args()
  let spec = program
  let { style } = program
  let optionsEnded = false
  // The word after an option that we do not know may be its value, and must not be taken for a verb.
  let mayBeValue = false
  args.specs.push(spec)
  for (let at = 0; at < words.length; at++) {
    const word = words[at] as string
    if (!optionsEnded && word === '--') {
      optionsEnded = true
      args.dashes = args.operands.length
      continue
    }
    const isOption = word.length > 1 && (word[0] === '-' || (style === 'windows' && /^\/[^/\\:=]+(?:$|[:=])/.test(word)))
    if (isOption && !optionsEnded) {
      const used = readOption(args, words, at, style)
      mayBeValue = spec.nouns === true && args.path.length > 0 && used === 0 && !word.includes('=')
      at += used
      continue
    }
    const name = style === 'windows' ? word.toLowerCase() : word
    const table = args.operands.length === 0 && !mayBeValue ? spec.commands : undefined
    const command = table && lookUp(table, name)
    if (command) {
      if (spec.separate) args = Object.assign(new Args(), { outer: args, path: args.path })
      spec = command
      style = command.style ?? style
      args.specs.push(command)
      args.path.push(display(name))
    } else if (table && spec.nouns && NOUN.test(name)) args.path.push(name)
    else if (args.operands.push(word) > (spec.optionsEndAfter ?? Infinity)) optionsEnded = true
  }
  return args
}

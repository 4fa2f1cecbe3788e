// Python's `argparse`, so that a script is judged with the arguments that it is really given.
import { UNKNOWN } from '../../../model/marks.ts'
import { parseArgs } from '../../programs/options.ts'
import type { LibraryCall, Runtime, Verb } from '../runtime.ts'
import { fieldsOf, foreign, listOf, positional, textOf, type Value } from '../values.ts'

interface Declared {
  readonly names: readonly string[]
  readonly settings: ReadonlyMap<string, Value>
}

const declarations = new WeakMap<Runtime, Map<string, Declared[]>>()

function declaredFor(call: LibraryCall): Declared[] {
  const parsers = declarations.get(call.runtime) ?? new Map<string, Declared[]>()
  declarations.set(call.runtime, parsers)
  if (!parsers.has(call.text(0))) parsers.set(call.text(0), [])
  return parsers.get(call.text(0)) as Declared[]
}

const isOption = ({ names }: Declared): boolean => names[0]?.startsWith('-') ?? false
const takesValue = ({ settings }: Declared): boolean =>
  /^(?:store|append|extend)$/.test(textOf(settings.get('action') ?? 'store'))
const spellings = (list: readonly Declared[]): string => list.flatMap(({ names }) => names).join(' ')

export const ARGPARSE_VERBS = {
  parser: ({ site }) => foreign('Parser', String(site.from)),
  declareOption(call) {
    declaredFor(call).push({ names: call.values.slice(1).map(textOf), settings: call.named })
  },
  parseOptions(call) {
    const { runtime, site } = call
    const declared = declaredFor(call)
    // Groups and subcommands declare arguments elsewhere, and an unknown word may be any option.
    if (runtime.argv.open || (call.at(1) ?? null) !== null || /add_subparsers|_group\(|parents=/.test(site.scope.unit.source))
      return UNKNOWN
    const options = declared.filter(isOption)
    const args = parseArgs(runtime.argv.items.slice(1).map(textOf), {
      values: spellings(options.filter(takesValue)),
      flags: spellings(options),
    })
    const operands = [...args.operands]
    const isExact = options.every(({ settings }) => !settings.has('nargs'))
    const valueOf = (each: Declared): Value => {
      const { names, settings } = each
      const [action, type, fallback] = [settings.get('action'), settings.get('type'), settings.get('default') ?? null]
      const isGiven = args.options.some((option) => names.includes(option.name))
      if (action === 'store_true' || action === 'store_false')
        return isGiven ? action === 'store_true' : (fallback ?? action === 'store_false')
      if (!takesValue(each) || !isExact) return UNKNOWN
      const isList = action === 'append' || (settings.get('nargs') ?? '?') !== '?'
      const words = isOption(each) ? args.values(names.join(' ')) : operands.splice(0, isList ? Infinity : 1)
      const convert = (word: Value): Value =>
        type === undefined || typeof word !== 'string' ? word : runtime.invoke(type, positional(word), site)
      return isList && words.length > 0 ? listOf(words.map(convert)) : convert(words.at(-1) ?? fallback)
    }
    const nameOf = ({ names, settings }: Declared): string =>
      textOf(
        settings.get('dest') ??
          (names.find((word) => word.startsWith('--')) ?? names[0])?.replace(/^-+/, '').replaceAll('-', '_'),
      )
    return fieldsOf(
      declared.map((each) => [nameOf(each), valueOf(each)]),
      'fixed',
    )
  },
} satisfies Record<string, Verb>

// Reads one cmdlet by its row in the catalog.
import { CMDLETS } from '../../catalog/powershell/index.ts'
import { COMMON_PARAMETERS, type Cmdlet } from '../../catalog/powershell/spec.ts'
import { isKnown, UNKNOWN } from '../../model/marks.ts'
import { runTable } from '../programs/run.ts'
import { bind, type Bound, type Signature } from './binding.ts'
import { CMDLET_READERS } from './cmdlets/index.ts'
import { filesAt, type Use } from './cmdlets/use.ts'
import { judgeBlocks } from './members.ts'
import type { Given } from './runtime.ts'
import {
  derived,
  itemsOf,
  itemText,
  knownText,
  linesOf,
  NOTHING,
  NUMBER_VALUE,
  someOf,
  textOf,
  UNKNOWN_VALUE,
  type Value,
} from './values.ts'

export interface Found {
  /** Its own name, where an alias was typed. */
  readonly name: string
  readonly row: Cmdlet
}

const PATH_PARAMETER = /^(?:path|destinationpath|outfile|destination)$/
const split = (list = ''): string[] => list.split(/\s+/).filter(Boolean)

let index: Map<string, Found> | undefined
const signatures = new WeakMap<Cmdlet, Signature>()

/** `name` is in lower case. */
export function findCmdlet(name: string): Found | undefined {
  index ??= new Map(
    CMDLETS.flatMap((table) => Object.entries(table)).flatMap(([names, row]) =>
      split(names).flatMap((spellings) => {
        const all = spellings.split('|')
        return all.map((spelling) => [spelling, { name: all[0] as string, row }] as const)
      }),
    ),
  )
  return index.get(name)
}

function signatureOf(row: Cmdlet): Signature {
  let signature = signatures.get(row)
  if (!signature) {
    const [positional, values, switches] = [row.takes, row.values, row.switches].map((list) =>
      split(list).map((each) => each.split('|')),
    ) as [string[][], string[][], string[][]]
    const own = (spellings: string[]): string => spellings[0] as string
    const names = new Map(
      [...positional, ...values, ...switches].flatMap((spellings) =>
        spellings.map((spelling) => [spelling, own(spellings)] as const),
      ),
    )
    signatures.set(row, (signature = { names, switches: new Set(switches.map(own)), positional: positional.map(own) }))
  }
  return signature
}

/** The bound parameters as a program's words, so that a row can say what it does as a program's row would. */
function wordsOf(use: Use, row: Cmdlet): string[] {
  const { values, rest } = use.bound
  const names = new Set(
    [...values.keys(), ...(row.pipes ? ['path'] : [])].map((name) => (name === 'literalpath' ? 'path' : name)),
  )
  const options = [...names].flatMap((name) => {
    const texts = PATH_PARAMETER.test(name) ? filesAt(use, name) : itemsOf(values.get(name) ?? []).map(itemText)
    return texts.map((text) => `-${name}=${text}`)
  })
  return [...options, '--', ...itemsOf(rest.flat()).map(itemText)]
}

function outputOf({ gives }: Cmdlet, bound: Bound, input: Value | undefined, fromBlocks: Value): Value {
  if (bound.may('passthru')) return derived(input)
  if (gives === 'nothing') return NOTHING
  if (gives === 'number') return NUMBER_VALUE
  if (gives === 'facts') return UNKNOWN_VALUE
  const passed = input ?? bound.get('inputobject')
  return gives === 'input' && passed ? someOf(passed) : derived(input, fromBlocks, ...bound.values.values(), ...bound.rest)
}

/** Undefined when the typed name, given these arguments, means the program of that name. */
export function runCmdlet(
  start: Omit<Use, 'bound'>,
  { name, row }: Found,
  typed: string,
  args: readonly Given[],
): Value | undefined {
  const { runtime, step, input } = start
  const bound = bind(args, signatureOf(row), signatureOf(COMMON_PARAMETERS))
  if (typed !== name && row.unless?.test(`${typed} ${step.statement.argv.slice(1).join(' ')}`)) return undefined
  if (typed !== name && bound.misfit && split(row.namesakes).includes(typed)) return undefined
  Object.assign(step.statement, { program: name, operation: name, input: input && linesOf(input) })
  if (args.some(({ value, isSplatted }) => isSplatted && !isKnown(textOf(value ?? []))))
    bound.values.set('recurse', UNKNOWN_VALUE)
  const use = { ...start, bound }
  const reader = row.reader === undefined ? undefined : CMDLET_READERS[row.reader]
  if (row.reader !== undefined && !reader) throw new Error(`The cmdlet table names a reader that does not exist: ${row.reader}`)
  const fromBlocks = row.runsBlocks ? NOTHING : judgeBlocks(runtime, [...bound.values.values(), ...bound.rest], input)
  if (bound.values.has('?') || (bound.is('whatif') && !row.runsBlocks)) return UNKNOWN_VALUE
  step.input = step.statement.input
  step.output = UNKNOWN
  if (row.does) runTable(step, { style: 'words', does: row.does }, wordsOf(use, row))
  const output = reader
    ? (reader(use) ?? outputOf(row, bound, input, fromBlocks))
    : step.output === UNKNOWN
      ? outputOf(row, bound, input, fromBlocks)
      : [step.output]
  for (const parameter of ['outvariable', 'pipelinevariable', 'errorvariable']) {
    const variable = knownText(bound.get(parameter))?.toLowerCase()
    if (variable)
      runtime.scope.set(
        variable.replace(/^\+/, ''),
        variable.startsWith('+') || parameter === 'errorvariable' ? derived(output) : someOf(output),
      )
  }
  return output
}

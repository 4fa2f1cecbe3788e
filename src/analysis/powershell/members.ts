// Properties and methods, of .NET classes too. A method that the catalog does not list is never routine.
import { ANY_OBJECT, DOTNET_TYPES } from '../../catalog/powershell/dotnet.ts'
import { derivedFrom, display, isKnown, UNKNOWN } from '../../model/marks.ts'
import { METHODS } from './methods.ts'
import { propertyOfFile } from './paths.ts'
import { runForEach, type Runtime } from './runtime.ts'
import type { Member, Span } from './syntax/nodes.ts'
import {
  derived,
  isList,
  itemsOf,
  itemText,
  NUMBER_VALUE,
  someOf,
  textOf,
  thingOf,
  UNKNOWN_VALUE,
  type Item,
  type Value,
} from './values.ts'

type Methods = Readonly<Record<string, string>>

const spread = <T>(table: Readonly<Record<string, T>>): Map<string, T> =>
  new Map(
    Object.entries(table).flatMap(([names, row]) =>
      names
        .trim()
        .split(/\s+/)
        .map((name) => [name, row] as const),
    ),
  )

let types: Map<string, Methods> | undefined
const indexes = new Map<Methods, Map<string, string>>()

function behaviourIn(methods: Methods | undefined, name: string): string | undefined {
  if (!methods) return undefined
  const index = indexes.get(methods) ?? spread(methods)
  indexes.set(methods, index)
  return index.get(name) ?? index.get('*')
}

function propertyOfItem(runtime: Runtime, item: Item, name: string): Value {
  if (typeof item !== 'object') return typeof item === 'string' && isKnown(item) ? UNKNOWN_VALUE : derived([item])
  if (item.kind === 'file') return propertyOfFile(item, name, runtime.scope.cwds()[0])
  if (item.kind === 'table')
    return item.entries.get(name) ?? (name === 'values' ? someOf([...item.entries.values()].flat()) : UNKNOWN_VALUE)
  if (item.kind !== 'object') return derived([item])
  if (item.type.endsWith('encoding')) return [{ kind: 'object', type: 'text.encoding', text: name }]
  if (item.type.endsWith('specialfolder')) return [name]
  if (name === 'currentdirectory') return [runtime.processFolder ?? UNKNOWN]
  return /^io\.\w+info$/.test(item.type) && name === 'fullname' ? [item.text] : [derivedFrom(item.text)]
}

export function propertyOf(runtime: Runtime, object: Value, name: string): Value {
  if (name === 'count' || name === 'length') return NUMBER_VALUE
  const values = itemsOf(object).flatMap((item) => propertyOfItem(runtime, item, name))
  if (object.length === 1 && thingOf(object[0], 'table')) return propertyOfItem(runtime, object[0] as Item, name)
  return object.some((item) => thingOf(item, 'some')) ? someOf(values) : object.length === 0 ? UNKNOWN_VALUE : values
}

/** Any code may be given script blocks to run, now or later. */
export function judgeBlocks(runtime: Runtime, values: readonly Value[], input: Value | undefined): Value {
  return itemsOf(values.flat()).flatMap((item) => {
    const [script, table] = [thingOf(item, 'script'), thingOf(item, 'table')]
    if (table) return judgeBlocks(runtime, [...table.entries.values()], input)
    return script ? runtime.repeat(() => runtime.scope.inChild(() => runForEach(runtime, script, input ?? UNKNOWN_VALUE))) : []
  })
}

/** Calls a method of one object or class. */
export function callOn(runtime: Runtime, span: Span, self: Value, name: string, args: readonly Value[]): Value {
  const object = thingOf(self[0], 'object')
  const type = object?.type ?? (thingOf(self[0], 'file') ? 'io.fileinfo' : '')
  types ??= spread(DOTNET_TYPES)
  const behaviour = behaviourIn(types.get(type), name) ?? (object?.isType ? undefined : behaviourIn(ANY_OBJECT, name))
  const method = METHODS[behaviour ?? 'unknown']
  if (!method) throw new Error(`The .NET catalog names a behaviour that does not exist: ${behaviour}`)
  if (!/^(?:each|filter|invoke)$/.test(behaviour ?? '')) judgeBlocks(runtime, args, undefined)
  // A file's own methods are those of `IO.File`, with the file as the first argument.
  const takesSelf = !object?.isType && (/^io\.\w+info$/.test(type) || behaviour === 'delete')
  const given = takesSelf ? [object ? [object.text] : self, ...args] : args
  const begin = (): ReturnType<Runtime['begin']> => {
    const step = runtime.begin(span, display(object?.isType ? `[${type}]::${name}` : `.${name}`))
    step.statement.argv = [step.statement.program, ...given.map((value) => textOf(value))]
    step.context = { ...step.context, cwd: runtime.processFolder, otherCwds: undefined }
    return step
  }
  return method({ runtime, self, type, name, args: given, begin, text: (at) => textOf(given[at] ?? []) })
}

export function evaluateMember(runtime: Runtime, node: Member): Value {
  const object = runtime.evaluate(node.object)
  const name = textOf(runtime.evaluate(node.name)).toLowerCase()
  if (!node.args) return propertyOf(runtime, object, name)
  const args = node.args.map((arg) => runtime.evaluate(arg))
  if (
    node.object.type === 'variable' &&
    /^(?:add|addrange|append|appendline|insert|push|enqueue|remove\w*|clear|sort|reverse|set_item)$/.test(name) &&
    !node.isStatic
  ) {
    const [first] = object
    const added = name === 'add' && args.length === 2 ? args.slice(1) : args
    const changed = isList(object)
      ? Object.assign([...someOf([...object, ...added.flat()])], { isList: true as const })
      : derived(object, ...args)
    if (isList(object) || thingOf(first, 'table') || typeof first === 'string') runtime.scope.set(node.object.name, changed)
  }
  if (/^(?:where|foreach)$/.test(name) || object.every((item) => typeof item !== 'object'))
    return callOn(runtime, node, object, name, args)
  // Called on a list, a method is called on each of its items, unless the list has it itself.
  if (isList(object) && /^(?:add|addrange|insert|remove\w*|clear|contains|toarray|sort|reverse|getenumerator)$/.test(name))
    return name === 'toarray' || name === 'getenumerator' ? object : [derivedFrom(...object.map(itemText))]
  const results = itemsOf(object).flatMap((item) => callOn(runtime, node, [item], name, args))
  return object.some((item) => thingOf(item, 'some')) ? someOf(results) : results
}

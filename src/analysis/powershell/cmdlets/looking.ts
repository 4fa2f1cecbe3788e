// Cmdlets that list and read items, and those that compute paths.
import { isSecretName } from '../../../catalog/token-shapes.ts'
import { fromWindows } from '../../../machine/paths.ts'
import { derivedFrom, NUMBER, PRIVATE, SECRET, UNKNOWN } from '../../../model/marks.ts'
import { searchIn } from '../../programs/readers/search.ts'
import { entriesAt, globsOf } from '../../windows/entries.ts'
import { someOrSame } from '../operators.ts'
import { fileOf, joinParts, leafPart, parentPart, pathsOf, propertyOfFile, type ItemPath } from '../paths.ts'
import {
  combine,
  derived,
  itemsOf,
  itemText,
  someOf,
  tableOf,
  textOf,
  thingOf,
  UNKNOWN_VALUE,
  type Item,
  type Value,
} from '../values.ts'
import { filesAt, pathsAt, type CmdletReaders, type Use } from './use.ts'

/** The names that `-Include` or `-Filter` keeps. What `-Exclude` leaves out is still counted. */
export function namesKept({ bound }: Use): string[] | undefined {
  const [included, filtered] = ['include', 'filter'].map((name) => globsOf(itemsOf(bound.get(name) ?? []).map(itemText)))
  return included ?? filtered
}

/** An item of a drive that is not files, as `Get-Item` gives it. */
function otherItem({ runtime, step }: Use, { drive, path }: ItemPath): Item {
  if (drive === 'registry' || drive === 'system') step.act('query')
  if (drive !== 'env') return `${path.replace(/:.*/, ':')}\\${UNKNOWN}`
  if (/^env:[\w()]+$/.test(path)) return tableOf({ name: [path.slice(4)], value: runtime.scope.get(path) })
  return UNKNOWN + (isSecretName(path.slice(4).replaceAll('*', '').toUpperCase()) ? SECRET : PRIVATE)
}

export const LOOKING: CmdletReaders = {
  children(use) {
    const { step, bound } = use
    const deep = bound.may('recurse') || bound.values.has('depth')
    const found = pathsAt(use, 'path', ['.']).flatMap((place): Value => {
      if (place.drive !== 'file') return [otherItem(use, place)]
      step.list(place.path, deep)
      const files = entriesAt(step, place.path, namesKept(use), deep).map(fileOf)
      return bound.may('name')
        ? files.flatMap((file) => (file.kind === 'file' ? propertyOfFile(file, 'name', step.context.cwd) : []))
        : files
    })
    return found.length > 1 ? someOf(found) : found
  },
  item: (use) =>
    pathsAt(use).flatMap((place) => {
      if (place.drive !== 'file') return [otherItem(use, place)]
      use.step.list(place.path)
      return use.step.targets(place.path, false).map(fileOf)
    }),
  properties(use) {
    for (const { drive, path } of pathsAt(use))
      if (drive === 'file') use.step.list(path)
      else use.step.act('query')
    return UNKNOWN_VALUE
  },
  content(use) {
    const { step, bound, runtime } = use
    const whole = pathsAt(use).flatMap(({ drive, path }) =>
      drive === 'file' ? [step.contentOf(step.read(path))] : runtime.scope.get(path),
    )
    return bound.values.has('totalcount') || bound.values.has('tail') ? derived(whole) : whole
  },
  search(use) {
    const { step, bound, input } = use
    const piped = itemsOf(input ?? []).filter((item) => thingOf(item, 'file'))
    const words = filesAt({ ...use, input: piped })
    const globs = itemsOf(bound.get('include') ?? []).map(itemText)
    for (const word of words) {
      if (bound.is('quiet')) step.list(word)
      else if (globs.length > 0) searchIn(step, word, globs)
      else step.read(word)
    }
    return bound.is('quiet') ? UNKNOWN_VALUE : derived(input)
  },
  joinPath({ bound, input }) {
    const children = [
      bound.get('childpath') ?? [],
      ...bound.rest,
      ...(bound.get('additionalchildpath') ?? []).map((item) => [item]),
    ]
    return (bound.get('path') ?? input ?? []).flatMap((item) => combine([[item], ...children], joinParts))
  },
  splitPath({ bound, input }) {
    const value = bound.get('literalpath') ?? bound.get('path') ?? input ?? []
    if (['leafbase', 'extension', 'qualifier', 'noqualifier', 'isabsolute'].some((name) => bound.may(name))) return derived(value)
    return someOrSame(value, bound.may('leaf') ? leafPart : parentPart)
  },
  temporaryFile({ runtime, step }) {
    const [{ path = UNKNOWN } = {}] = pathsOf([`${textOf(runtime.scope.get('env:temp'))}\\tmp${NUMBER}.tmp`], step.context, true)
    return [{ kind: 'file', path: fromWindows(path) }]
  },
  command({ bound }) {
    const name = bound.get('name') ?? [derivedFrom()]
    return itemsOf(name).map((item) => tableOf({ name: [item], source: [item], path: [item], definition: [item] }))
  },
}

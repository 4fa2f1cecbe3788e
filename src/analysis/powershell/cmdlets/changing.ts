// Cmdlets that make, change, move and remove items.
import { baseName, fromWindows, parentOf } from '../../../machine/paths.ts'
import { derivedFrom, hasWildcard, isKnown, UNKNOWN } from '../../../model/marks.ts'
import { copy, move } from '../../programs/readers/copying.ts'
import { pathOf } from '../../targets.ts'
import { entriesAt, wordFor } from '../../windows/entries.ts'
import { changeRegistry, storeVariable } from '../../windows/settings.ts'
import { setVariable } from '../assignment.ts'
import { fileOf, joinParts, pathsOf, type ItemPath } from '../paths.ts'
import { derived, itemsOf, linesOf, NOTHING, textOf, thingOf, type Value } from '../values.ts'
import { namesKept } from './looking.ts'
import { filesAt, pathsAt, type CmdletReaders, type Use } from './use.ts'

/** Changes an item that is not a file; without a value, removes it. */
function changeOther({ runtime, node, step }: Use, { drive, path }: ItemPath, value: Value | undefined): void {
  if (drive === 'registry') changeRegistry(step, path, value === undefined)
  else if (drive === 'system') step.act('system-change')
  else setVariable(runtime, node, path, value)
  if (drive === 'system' && value === undefined && /^cert/i.test(path)) step.danger('secret.destroy', path)
}

/** The files among the cmdlet's paths, once the other items have been changed. */
function filesChanged(use: Use, value: Value | undefined): string[] {
  for (const place of pathsAt(use)) if (place.drive !== 'file') changeOther(use, place, value)
  return filesAt(use)
}

/** With `-Include` or `-Filter`, a path stands for the entries below it that fit. */
function narrowed(use: Use, words: readonly string[]): string[] {
  const names = namesKept(use)
  const deep = use.bound.may('recurse')
  if (!names || (!deep && !words.every(hasWildcard))) return [...words]
  return words.flatMap((word) => entriesAt(use.step, word, names, deep).map(wordFor))
}

function destinationOf(use: Use): string {
  const [first = UNKNOWN, another] = filesAt(use, 'destination', ['.'])
  return another === undefined ? first : UNKNOWN
}

function writeContent(use: Use, mode: 'replace' | 'append', value: Value): void {
  const { step, bound } = use
  const content = bound.may('nonewline') ? textOf(value, '') : linesOf(value)
  const piped = bound.values.has('path') || bound.values.has('literalpath') ? undefined : use.input
  for (const word of filesChanged({ ...use, input: piped }, value))
    step.write(word, bound.is('noclobber') ? 'append' : mode, { content })
}

export const CHANGING: CmdletReaders = {
  remove(use) {
    const { step, bound } = use
    // Further operands are refused, but show what was meant.
    const words = [...filesChanged(use, undefined), ...pathsOf(bound.rest.flat(), step.context).map(({ path }) => path)]
    if (bound.values.has('stream')) for (const word of words) step.permissions(word, false)
    else for (const word of narrowed(use, words)) step.delete(word, bound.may('recurse'))
    return NOTHING
  },
  copy(use) {
    const { step, bound } = use
    if (bound.values.has('tosession') || bound.values.has('fromsession')) step.contact('send', undefined)
    copy(step, { sources: narrowed(use, filesChanged(use, derived())), destination: destinationOf(use) }, bound.may('recurse'))
  },
  move(use) {
    const sources = narrowed(use, filesChanged(use, undefined))
    move(use.step, { sources, destination: destinationOf(use), keepsExisting: !use.bound.may('force') })
  },
  rename(use) {
    const { step, bound } = use
    const given = bound.get('newname') ?? []
    const name = itemsOf(given).some((item) => thingOf(item, 'script')) ? UNKNOWN : baseName(fromWindows(textOf(given)))
    for (const word of filesChanged(use, derived())) {
      const path = isKnown(name) && !hasWildcard(word) ? pathOf(word, step.context) : undefined
      // A rename never replaces a file, and stays in its folder.
      if (path === undefined) step.write(word, 'edit')
      else move(step, { sources: [word], destination: joinParts([parentOf(path), name]), intoFolder: false, keepsExisting: true })
    }
  },
  create(use) {
    const { step, bound, input } = use
    const { files } = step.context.inquiry
    const type = step.statement.program === 'mkdir' ? 'directory' : (bound.text('itemtype') ?? 'file').toLowerCase()
    const value = bound.get('value') ?? input ?? NOTHING
    const name = bound.text('name')
    return pathsOf(bound.get('path') ?? ['.'], step.context, true).flatMap((place) => {
      const word = name === undefined ? place.path : joinParts([place.path, name])
      if (place.drive !== 'file')
        return (
          changeOther(
            use,
            { ...place, path: place.drive === 'registry' ? word : place.path + (name ?? '').toLowerCase() },
            value,
          ),
          []
        )
      const targets = step.targets(word, false)
      for (const target of targets) {
        const exists = target.path !== undefined && files.kindOf(target.path) !== undefined
        // -Force empties a file that is already there.
        const mode = !type.startsWith('d') && bound.may('force') && (exists || target.path === undefined) ? 'replace' : 'create'
        step.writeTo(target, mode, { content: type.startsWith('d') ? undefined : textOf(value, '') })
        const pointsTo = /^[sjh]/.test(type) ? step.targets(filesAt(use, 'value')[0] ?? '')[0]?.path : undefined
        if (pointsTo !== undefined && target.path !== undefined) files.link(target.path, pointsTo)
      }
      return targets.map(fileOf)
    })
  },
  setContent: (use) => writeContent(use, 'replace', use.bound.get('value') ?? use.input ?? NOTHING),
  addContent: (use) => writeContent(use, 'append', use.bound.get('value') ?? use.input ?? NOTHING),
  clearContent(use) {
    for (const word of narrowed(use, filesChanged(use, undefined))) use.step.write(word, 'replace', { content: '' })
  },
  outFile(use) {
    const { step, bound, runtime } = use
    const value = use.input ?? bound.get('inputobject') ?? NOTHING
    const isText = /^(?:out-file|tee-object)$/.test(step.statement.program)
    writeContent(
      { ...use, input: undefined },
      bound.is('append') ? 'append' : 'replace',
      isText ? value : [derivedFrom(textOf(value))],
    )
    if (bound.values.has('variable')) runtime.scope.set(textOf(bound.get('variable') ?? []).toLowerCase(), value)
    return step.statement.program === 'tee-object' ? value : NOTHING
  },
  changeProperty(use) {
    const { step, bound } = use
    const name = bound.text('name') ?? ''
    for (const { drive, path } of pathsAt(use)) {
      if (drive === 'file') step.permissions(path, false)
      else if (/\\environment\\?$/i.test(path)) storeVariable(step, name, bound.text('value') ?? '')
      else changeRegistry(step, `${path}\\${name}`, /^(?:remove|clear)/.test(step.statement.program))
    }
  },
}

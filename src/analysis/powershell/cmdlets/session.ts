// Cmdlets that change the shell itself, or start more code.
import { isAbsolute } from '../../../machine/paths.ts'
import { derivedFrom, isKnown, plain, UNKNOWN } from '../../../model/marks.ts'
import { loadScript } from '../../scripts.ts'
import { pathOf } from '../../targets.ts'
import { splitCommandLine } from '../../windows/command-line.ts'
import { findFile, runNative } from '../../windows/native.ts'
import { setVariable } from '../assignment.ts'
import { callOn } from '../members.ts'
import { LOCATION, LOCATION_STACK, scriptVariables } from '../scope.ts'
import {
  derived,
  either,
  itemsOf,
  itemText,
  knownText,
  listOf,
  NOTHING,
  tableOf,
  textOf,
  thingOf,
  UNKNOWN_VALUE,
  type Value,
} from '../values.ts'
import { filesAt, pathsAt, type CmdletReaders, type Use } from './use.ts'

function changeLocation(use: Use, fallback: Value): void {
  const { runtime, step, bound } = use
  const { scope } = runtime
  const { files, ranCode } = step.context.inquiry
  const places = pathsAt(use, 'path', fallback)
  const folders = scope
    .cwds()
    .flatMap((cwd) =>
      places.map(({ drive, path }) =>
        drive === 'file' && !/^[-+]$|[*?]/.test(plain(path)) ? pathOf(path, { ...step.context, cwd }) : undefined,
      ),
    )
  if (folders.length === 0) return
  const there = folders.map((folder): Value => [folder ?? UNKNOWN]).reduce(either)
  const exists = (folder: string | undefined): boolean =>
    folder !== undefined && files.kindOf(files.realPath(folder)) === 'directory'
  const stops = /^stop$/i.test(bound.text('erroraction') ?? textOf(scope.get('erroractionpreference')))
  // After a failed change the script goes on where it was.
  const mayFail = !stops && !folders.every(exists) && (ranCode || step.context.remote === undefined)
  scope.slots.set(LOCATION, mayFail ? either(there, scope.slots.get(LOCATION)) : there)
  runtime.locationOnSuccess = there
}

function launch(use: Use, file: string, line: string): Value {
  const { step, bound } = use
  const [output, errors, input] = ['output', 'error', 'input'].map((stream) => filesAt(use, `redirectstandard${stream}`)[0])
  if (input) step.input = step.contentOf(step.read(input))
  const { context } = step
  for (const folder of filesAt(use, 'workingdirectory')) step.chdir(folder)
  if (/^https?:\/\//i.test(file)) step.contact('fetch', file)
  else if (/\.(?:html?|md|txt|pdf|png|jpe?g|svg|csv|log)$|[/\\.]$/i.test(file)) step.list(file)
  else {
    step.statement.wrappers = [step.statement.program]
    // A program that takes the line as it stands must get its quotes too.
    const words = /(?:^|[/\\])cmd(?:\.exe)?$/i.test(file) ? (line.match(/(?:"[^"]*"?|[^\s"])+/g) ?? []) : splitCommandLine(line)
    runNative(step, [findFile(step, file, /\.\w+$/.test(file) ? [''] : ['.exe', '.bat', '.cmd']) ?? file, ...words])
  }
  if (/runas/i.test(bound.text('verb') ?? '')) step.act('system-change')
  step.context = context
  for (const word of [output, errors]) if (word) step.write(word, 'replace', { content: derivedFrom(step.output) })
  return bound.may('passthru') ? UNKNOWN_VALUE : NOTHING
}

const namesAt = ({ bound }: Use): string[] => itemsOf(bound.get('name') ?? []).map((item) => itemText(item).toLowerCase())

export const SESSION: CmdletReaders = {
  location: ({ runtime }) => runtime.scope.location(),
  setLocation(use) {
    // `cd..`, `cd\` and `D:` are functions that name their folder.
    const named = /^cd([.\\~]+)$|^([a-z]:)$/i.exec(use.step.statement.argv[0] ?? '')
    changeLocation(use, [named?.[1] ?? named?.[2] ?? '~'])
  },
  pushLocation(use) {
    const { slots } = use.runtime.scope
    slots.set(LOCATION_STACK, listOf([...slots.get(LOCATION_STACK), ...slots.get(LOCATION)]))
    changeLocation(use, NOTHING)
  },
  popLocation({ runtime }) {
    const { slots } = runtime.scope
    const stack = slots.get(LOCATION_STACK)
    if (stack.length === 0) return
    slots.set(LOCATION, stack.slice(-1))
    // Once stacks of different depths were merged, their one item stands for every level.
    if (stack.length > 1 || !thingOf(stack[0], 'some'))
      slots.set(LOCATION_STACK, stack.length > 1 ? listOf(stack.slice(0, -1)) : undefined)
  },
  setVariable(use) {
    const { runtime, node, step, bound, input } = use
    const value = /^(?:remove|clear)/.test(step.statement.program) ? NOTHING : (bound.get('value') ?? input ?? NOTHING)
    for (const name of namesAt(use)) {
      if (!isKnown(name) || /[*?]/.test(name)) {
        for (const key of runtime.scope.slots.own.keys()) if (/^\w+$/.test(key)) runtime.scope.slots.set(key, UNKNOWN_VALUE)
      } else if (bound.may('force') && name === 'home') runtime.scope.slots.set(name, either(runtime.scope.get(name), value))
      else setVariable(runtime, node, bound.values.has('scope') ? `global:${name}` : name, value)
    }
  },
  getVariable(use) {
    const values = namesAt(use).map((name) => use.runtime.scope.get(name))
    if (values.length === 0) return UNKNOWN_VALUE
    return use.bound.may('valueonly') ? values.flat() : values.map((value) => tableOf({ value }))
  },
  setAlias(use) {
    for (const name of namesAt(use)) {
      if (isKnown(name)) use.runtime.scope.set(`global:alias:${name}`, use.bound.get('value') ?? UNKNOWN_VALUE)
      else use.step.danger('unreadable.command', name)
    }
  },
  evaluate({ runtime, step, bound, input }) {
    const given = bound.get('command') ?? input ?? NOTHING
    const texts = given.length === 1 ? itemsOf(given).map(itemText) : [textOf(given, '\n')]
    return texts.flatMap((text) => {
      const source = step.sourceOf(text)
      return source === undefined ? [derivedFrom(text)] : runtime.run(source, step.inner(), { dotted: true })
    })
  },
  importModule(use) {
    const { runtime, step } = use
    for (const word of itemsOf(use.bound.get('name') ?? use.input ?? []).map(itemText)) {
      if (isKnown(word) && !/[/\\]|\.psm?1$/i.test(word)) continue
      const body =
        /\.psm?1$/i.test(word) || !isKnown(word)
          ? loadScript(step, word)
          : void step.act(isAbsolute(word.replaceAll('\\', '/')) ? 'unknown' : 'project-code')
      if (!body) continue
      const variables = scriptVariables(body.path, body.path.replace(/\/[^/]*$/, ''))
      runtime.scope.having(variables, () => runtime.run(body.text, step.inner({ origin: { file: body.path } }), { dotted: true }))
    }
  },
  newObject({ runtime, node, bound }) {
    const type = (bound.text('comobject') ?? bound.text('typename') ?? UNKNOWN).toLowerCase().replace(/^\[?system\.|\[.*/g, '')
    const properties = bound.get('property')
    if (properties && /^ps(?:custom)?object$/.test(type)) return properties
    const args = (bound.get('argumentlist') ?? []).map((item) => [item])
    return callOn(runtime, node, [{ kind: 'object', type, text: '', isType: true }], 'new', args)
  },
  startProcess(use) {
    const files = itemsOf(use.bound.get('filepath') ?? UNKNOWN_VALUE)
    const line = textOf(use.bound.get('argumentlist') ?? NOTHING)
    return files.flatMap((file) => launch(use, textOf(thingOf(file, 'table')?.entries.get('source') ?? [file]), line))
  },
  openItem: (use) => filesAt(use).flatMap((word) => launch(use, plain(word), '')),
  cimMethod({ step, bound, input }) {
    const line = thingOf(bound.get('arguments')?.[0], 'table')?.entries.get('commandline') ?? bound.get('argumentlist')
    step.act('system-change')
    if (/^create$/i.test(knownText(bound.get('methodname')) ?? '') && line)
      runNative(step, splitCommandLine(textOf(line) || UNKNOWN))
    return derived(input)
  },
}

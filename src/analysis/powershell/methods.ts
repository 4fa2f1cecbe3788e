// The behaviours that the .NET catalog gives to methods.
import { SPECIAL_FOLDERS } from '../../catalog/powershell/dotnet.ts'
import { isAbsolute } from '../../machine/paths.ts'
import { derivedFrom, ENCODED, isKnown, NUMBER, PRIVATE, UNKNOWN, wildcards } from '../../model/marks.ts'
import { noteVariable } from '../assignments.ts'
import { copy, move } from '../programs/readers/copying.ts'
import { unseenCodeRule, type Step } from '../step.ts'
import { pathOf } from '../targets.ts'
import { splitCommandLine } from '../windows/command-line.ts'
import { decodeBase64, decodeBytes } from '../windows/encoded.ts'
import { entriesAt, globsOf, wordFor } from '../windows/entries.ts'
import { runNative } from '../windows/native.ts'
import { storeVariable } from '../windows/settings.ts'
import { format, replaceIn, someOrSame, splitText } from './operators.ts'
import { joinParts, leafPart, parentPart } from './paths.ts'
import { runForEach, type Runtime } from './runtime.ts'
import { parsePowerShell } from './syntax/parse.ts'
import {
  combine,
  derived,
  fromOutput,
  itemsOf,
  itemText,
  knownText,
  listOf,
  NOTHING,
  NUMBER_VALUE,
  someOf,
  textOf,
  thingOf,
  truthOf,
  UNKNOWN_VALUE,
  type Value,
} from './values.ts'

export interface MethodCall {
  readonly runtime: Runtime
  readonly self: Value
  readonly type: string
  readonly name: string
  readonly args: readonly Value[]
  /** Starts the call's statement, for a method that has effects. */
  begin(): Step
  /** The text of an argument; empty when there is none. */
  text(at: number): string
}

type Method = (call: MethodCall) => Value

const wordsAt = ({ args }: MethodCall, at: number): string[] => itemsOf(args[at] ?? []).map(itemText)
const variable = ({ runtime }: MethodCall, name: string): string => textOf(runtime.scope.get(`env:${name.toLowerCase()}`))
const bytes = (text: string): Value => [{ kind: 'object', type: 'byte[]', text }]

/** A method that acts on the files that its first argument names. */
const onFiles =
  (act: (step: Step, word: string, call: MethodCall) => string | void): Method =>
  (call) => {
    const step = call.begin()
    return wordsAt(call, 0).flatMap((word) => act(step, word, call) ?? [])
  }

const writes = (mode: 'replace' | 'append'): Method =>
  onFiles((step, word, { args }) => {
    step.write(word, mode, { content: args[1] ? textOf(args[1], '\n') : UNKNOWN })
    return args[1] ? undefined : UNKNOWN
  })

const acts =
  (act: Parameters<Step['act']>[0]): Method =>
  ({ begin, self, args }) => {
    begin().act(act)
    return derived(self, ...args)
  }

function request(call: MethodCall, body?: string): Step {
  const step = call.begin()
  step.contact(body === undefined ? 'fetch' : 'send', call.text(0), { body })
  return step
}

function start(call: MethodCall, argv: readonly string[]): Value {
  const step = call.begin()
  runNative(step, argv.length > 0 ? argv : [UNKNOWN])
  return [derivedFrom(step.output)]
}

/** Runs code that we have no text of. */
function unseen({ begin, self, args }: MethodCall): Value {
  const result = derived(self, ...args)
  begin().danger(unseenCodeRule(textOf(result)))
  return result
}

export const METHODS: Readonly<Record<string, Method>> = {
  unknown: acts('unknown'),
  kill: acts('kill'),
  system: acts('system-change'),
  pure: ({ self, args }) => derived(self, ...args),
  fact: () => UNKNOWN_VALUE,
  number: () => NUMBER_VALUE,
  same: ({ self }) => self,
  construct: ({ type, text }) => [{ kind: 'object', type, text: text(0) }],
  list: ({ args }) => listOf(args.flat().filter((item) => typeof item !== 'number')),
  print(call) {
    const step = call.begin()
    step.context = { ...step.context, captured: false }
    step.output = textOf(call.args.flat())
    return fromOutput(step.finish())
  },

  text({ self, type, args, text }) {
    if (self[0] === NUMBER || (type === 'datetime' && /^[\w. -]+$/.test(text(0)))) return NUMBER_VALUE
    return args.length > 0 ? derived(self) : combine([self])
  },
  trim({ self, name, args }) {
    const characters = args.length === 0 ? ' \t\r\n' : textOf(args.flat(), '')
    const [front, back] = [name !== 'trimend', name !== 'trimstart']
    return someOrSame(self, (text) => {
      if (!isKnown(characters)) return derivedFrom(text)
      let [from, to] = [0, text.length]
      if (front) while (from < to && characters.includes(text[from] as string)) from++
      if (back) while (to > from && characters.includes(text[to - 1] as string)) to--
      return text.slice(from, to)
    })
  },
  case: ({ self, name }) =>
    someOrSame(self, (text) =>
      isKnown(text) ? (name.includes('upper') ? text.toUpperCase() : text.toLowerCase()) : derivedFrom(text),
    ),
  replace: ({ self, args }) => replaceIn(self, knownText(args[0]), knownText(args[1]), false),
  split: ({ self, args }) =>
    splitText(self, args.length === 1 && knownText(args[0])?.length === 1 ? knownText(args[0]) : undefined),
  format: ({ args, text }) => [format(text(0), args.slice(1).flat())],
  join: ({ args, text }) => [textOf(args.slice(1).flat(), text(0))],
  concat: ({ args }) => combine(args),

  each(call) {
    const { runtime, self, args } = call
    const script = thingOf(args[0]?.[0], 'script')
    if (script) return runForEach(runtime, script, self)
    // Given a name, it calls the method of that name on each item.
    return /^(?:delete|kill|moveto|invoke)$/i.test(textOf(args[0] ?? [])) ? unseen(call) : derived(self)
  },
  filter({ runtime, self, args }) {
    const script = thingOf(args[0]?.[0], 'script')
    if (script) runForEach(runtime, script, self)
    return someOf(self)
  },
  invoke(call) {
    const script = thingOf(call.self[0], 'script')
    return script ? call.runtime.call(script, { args: call.args.map((value) => ({ value })) }) : unseen(call)
  },
  unseen,
  compile({ begin, text }) {
    const step = begin()
    const source = step.sourceOf(text(0))
    if (source === undefined) return [derivedFrom(text(0))]
    const { script, fault } = parsePowerShell(source)
    if (fault) step.danger('unreadable.syntax', fault.message)
    return [{ kind: 'script', block: script, source, origin: step.statement.origin }]
  },
  evaluate({ begin, runtime, args }) {
    const step = begin()
    const source = step.sourceOf(textOf(args[0] ?? []))
    return source === undefined ? derived(...args) : runtime.run(source, step.inner(), {})
  },
  start: (call) => start(call, [call.text(0), ...splitCommandLine(call.text(1))]),
  startLine: (call) => start(call, splitCommandLine(call.text(0))),

  fromBase64: ({ text }) => bytes(decodeBase64(text(0), 'latin1') ?? derivedFrom(text(0), ENCODED)),
  decode({ self, args }) {
    const data = thingOf(args[0]?.[0], 'object')?.text ?? textOf(derived(...args))
    const encoding = thingOf(self[0], 'object')?.text ?? ''
    return [decodeBytes(data, encoding) ?? derivedFrom(data)]
  },

  getVariable: (call) =>
    isKnown(call.text(0)) && call.args.length === 1
      ? [variable(call, call.text(0))]
      : [derivedFrom(variable(call, call.text(0)))],
  allVariables: () => [UNKNOWN + PRIVATE],
  expandVariables: (call) => [call.text(0).replace(/%([\w()]+)%/g, (_whole, name: string) => variable(call, name))],
  setVariable({ begin, runtime, args, text }) {
    const step = begin()
    if (args.length > 2 && text(2).toLowerCase() !== 'process') storeVariable(step, text(0), text(1))
    else {
      noteVariable(step, text(0).toUpperCase(), text(1))
      runtime.scope.set(`env:${text(0).toLowerCase()}`, args[1])
    }
    return NOTHING
  },
  specialFolder: (call) => [
    SPECIAL_FOLDERS.get(call.text(0).toLowerCase())?.replace(/%(.+?)%/, (_whole, name: string) => variable(call, name)) ??
      UNKNOWN,
  ],
  tempFolder: (call) => [`${variable(call, 'TEMP')}\\`],
  tempFile: (call) => [`${variable(call, 'TEMP')}\\tmp${NUMBER}.tmp`],
  currentFolder: ({ runtime }) => [runtime.processFolder ?? UNKNOWN],
  combinePaths: ({ args }) =>
    combine(args, (parts) =>
      joinParts(
        parts.slice(
          Math.max(
            0,
            parts.findLastIndex((part) => isAbsolute(part.replaceAll('\\', '/'))),
          ),
        ),
      ),
    ),
  joinPaths: ({ args }) => combine(args, joinParts),
  parent: ({ args }) => someOrSame(args[0] ?? [], parentPart),
  leaf: ({ args }) => someOrSame(args[0] ?? [], leafPart),
  fullPath(call) {
    const { context } = call.begin()
    return someOrSame(call.args[0] ?? [], (text) => pathOf(text, context) ?? text)
  },

  look: onFiles((step, word) => (step.list(word), UNKNOWN)),
  entries: onFiles((step, word, { args, text }) => {
    step.list(word, args.length > 2)
    const [target] = entriesAt(step, word, globsOf([text(1)]), args.length > 2)
    return target && wordFor(target)
  }),
  read: onFiles((step, word) => step.contentOf(step.read(word))),
  replaceFile: writes('replace'),
  append: writes('append'),
  open: onFiles((step, word, { text }) => {
    const reads = step.contentOf(step.read(word))
    if (text(2).toLowerCase() !== 'read') step.write(word, /^(?:create|truncate)$/i.test(text(1)) ? 'replace' : 'edit')
    return derivedFrom(reads)
  }),
  openWriter: onFiles((step, word, { args }) => (step.write(word, truthOf(args[1] ?? []) ? 'append' : 'replace'), UNKNOWN)),
  touch: onFiles((step, word) => step.permissions(word, false)),
  makeFolder: onFiles((step, word) => (step.write(word, 'create'), word)),
  delete: onFiles((step, word, { args }) => step.delete(word, args.length > 1 && truthOf(args[1] ?? []) !== false)),
  deleteTree: onFiles((step, word) => step.delete(wildcards(word), true)),
  copy: onFiles((step, word, { text }) => copy(step, { sources: [word], destination: text(1), intoFolder: false }, true)),
  move: onFiles((step, word, { text }) => move(step, { sources: [word], destination: text(1), intoFolder: false })),
  pack: onFiles((step, word, { text }) => (step.read(word, true), step.write(text(1), 'replace'))),
  unpack: onFiles((step, word, { text }) =>
    step.write(text(1), 'edit', { recursive: true, content: derivedFrom(step.contentOf(step.read(word))) }),
  ),

  fetch: (call) => [request(call).output],
  download(call) {
    const step = request(call)
    step.write(call.text(1), 'replace', { content: step.output })
    return NOTHING
  },
  send: (call) => [request(call, textOf(call.args.flat())).output],
  upload(call) {
    const step = request(call, call.text(0))
    step.read(call.text(call.args.length - 1))
    return [step.output]
  },
}

// Carries out the actions of a table row on a step.
import type { Action, Does, FileAction, FileVerb, Options, Output, Table, Words } from '../../catalog/programs/spec.ts'
import type { Target, WriteEffect } from '../../model/effect.ts'
import { derivedFrom, display, DOWNLOADED, ENCODED, NUMBER, PRIVATE, SECRET, UNKNOWN } from '../../model/marks.ts'
import type { Context } from '../context.ts'
import { elsewhere } from '../environment.ts'
import type { Step } from '../step.ts'
import { lookUp, namesIn, type Args } from './options.ts'

/** What a reader gets: the statement, its parsed words, and the ways to hand on to another command. */
export interface Invocation {
  readonly step: Step
  readonly args: Args
  /** `argv` takes the program's place in this statement, as after `sudo`. */
  wrap(argv: readonly string[], changes?: Partial<Context>): void
  /** `argv` is a statement of its own that this one carries, as for `find -exec`. Returns its output. */
  spawn(argv: readonly string[], changes?: Partial<Context>, input?: string): string
  /** Carries out more table actions. */
  perform(does: Does): void
}

/** `picked` holds the words that the row's `of` names; without it, the operands. */
export type Reader = (invocation: Invocation, picked: readonly string[]) => void
export type Readers = Readonly<Record<string, Reader>>

const FIXED_OUTPUT = {
  nothing: '',
  number: NUMBER,
  secret: UNKNOWN + SECRET,
  private: UNKNOWN + PRIVATE,
  downloaded: UNKNOWN + DOWNLOADED,
  encoded: UNKNOWN + ENCODED,
}
const MAY_LEAVE_PROJECT = /^(?:[a-z]:)?[/\\]|(?:^|[/\\])\.\.[/\\]/i
const ONE_LISTING = /^\uFDD6[\da-f]*\uFDD7\n?$/
/** The hex of `{"kind":"l`, with which a reference to a listing starts. */
const LISTING_START = '\uFDD67b226b696e64223a226c'

export const isListing = (value: string): boolean => value.startsWith(LISTING_START) && ONE_LISTING.test(value)

/** What a program that transforms its input and the files that it reads would print. */
export function print(step: Step, output: Output): void {
  if (output !== 'lines' && output !== 'derived') return void (step.output = FIXED_OUTPUT[output])
  const { input, context, statement } = step
  // Any of a listing's lines are still among the paths that it stands for.
  if (output === 'lines' && input !== undefined && statement.effects.length === 0 && isListing(input))
    return void (step.output = input)
  const planned = ({ path }: Target): string | undefined =>
    path === undefined ? path : context.inquiry.files.planned(path)?.content
  step.output = derivedFrom(
    input,
    ...statement.effects.map((effect) => (effect.kind === 'read' ? planned(effect.target) : undefined)),
  )
}

/** Which files of a folder a build or formatter writes is its own affair, as long as the folder is the project's. */
export function generate(step: Step, word: string, mode: WriteEffect['mode']): void {
  const { files, places } = step.context.inquiry
  for (const target of step.targets(word)) {
    const { path, within, remote } = target
    const isLocal = path !== undefined && !remote
    if (!isLocal || (!within && files.kindOf(path) !== 'directory')) step.add({ kind: 'write', target, mode })
    else if (places.placeOf(path) === 'outside') step.add({ kind: 'write', target, mode: 'edit', recursive: true })
  }
}

/** Adds `words` to the name of the statement's operation. */
export function nameOperation(step: Step, words: readonly string[]): void {
  if (words.length > 0) step.statement.operation += ` ${display(words.join(' '))}`
}

/** Judges a shell line, or a command's words, that the statement has another machine or a container run. */
export function runElsewhere(invocation: Invocation, command: string | readonly string[], changes: Partial<Context>): void {
  const { step } = invocation
  if (command.length === 0) return
  step.output =
    typeof command === 'string'
      ? step.interpret('bash', { source: command, input: step.input }, changes)
      : invocation.spawn(command, changes, step.input)
}

function touchFiles({ step, args }: Invocation, action: FileAction): void {
  const recursive = action.recursive === true || (action.recursive !== undefined && args.has(action.recursive))
  for (const key in action) {
    if (key === 'recursive' || key === 'or' || key === 'generated') continue
    const verb = key as FileVerb
    const picked = args.pick(action[verb] as Words)
    for (const word of picked.length === 0 && action.or !== undefined ? [action.or] : picked) {
      if (word === '-') continue
      if (verb === 'read' || verb === 'list' || verb === 'delete' || verb === 'permissions') step[verb](word, recursive)
      else if (action.generated) generate(step, word, verb)
      else step.write(word, verb, { recursive, content: verb === 'create' ? undefined : derivedFrom(step.output, step.input) })
    }
  }
}

function nameAim({ step, args }: Invocation, options: Options, variables = ''): void {
  const set = namesIn(variables)
    .map((name) => ({ name, value: step.context.env(name) }))
    .filter(({ value }) => value)
  const given = args.options.filter(({ name }) => namesIn(options).includes(name))
  nameOperation(
    step,
    [...set, ...given].map(({ name, value }) => (value === undefined ? name : `${name}=${value}`)),
  )
}

function performEach(invocation: Invocation, tasks: Table): void {
  for (const word of invocation.args.operands) {
    if (/^\w+=/.test(word)) continue
    nameOperation(invocation.step, [word])
    invocation.perform(lookUp(tasks, word)?.does ?? 'unknown')
  }
}

/** A compiler or linter quotes whatever file it is given, so one that may lie beyond the project counts as read. */
function runProjectCode({ step, args }: Invocation): void {
  step.act('project-code')
  for (const word of args.operands) if (MAY_LEAVE_PROJECT.test(word)) step.read(word)
}

function performOne(invocation: Invocation, action: Action, readers: Readers): void {
  const { step, args } = invocation
  if (action === 'project-code') return runProjectCode(invocation)
  if (typeof action === 'string') return action === 'nothing' ? undefined : step.act(action)
  // The commonest kinds come first, since each of these tests is slow on objects of so many shapes.
  if ('reader' in action) {
    const reader = readers[action.reader]
    if (!reader) throw new Error(`The program tables name a reader that does not exist: ${action.reader}`)
    return reader(invocation, args.pick(action.of ?? 'all'))
  }
  if ('read' in action) return touchFiles(invocation, action)
  if ('prints' in action) return print(step, action.prints)
  if ('when' in action) return invocation.perform(args.meets(action.when) ? action.does : (action.otherwise ?? 'nothing'))
  if ('danger' in action) return step.danger(action.danger, [step.statement.operation, ...args.operands].join(' '))
  if ('chdir' in action) return args.pick(action.chdir).forEach((word) => step.chdir(word))
  if ('each' in action) return performEach(invocation, action.each)
  if ('about' in action) return nameOperation(step, args.pick(action.about))
  if ('aimedBy' in action) return nameAim(invocation, action.aimedBy, action.variables)
  if ('remotely' in action) {
    const words = args.pick(action.remotely)
    return runElsewhere(invocation, action.as === 'line' ? words.join(' ') : words, elsewhere(step.statement.program))
  }
  if ('contact' in action) {
    const picked = action.at === undefined ? [] : args.pick(action.at)
    const carried = action.carries === undefined ? [] : args.pick(action.carries)
    const body = action.contact === 'send' ? derivedFrom(step.input, ...carried) : undefined
    for (const address of picked.length > 0 ? picked : [action.or]) step.contact(action.contact, address, { body })
    return
  }
  if ('wraps' in action) {
    const argv = args.operands.slice(action.wraps)
    return argv.length > 0 ? invocation.wrap(argv) : invocation.perform(action.or ?? 'nothing')
  }
  if ('shell' in action) {
    const source = args.pick(action.shell).join(' ')
    if (source !== '') step.output = step.interpret('bash', { source, input: step.input })
    return
  }
  touchFiles(invocation, action)
}

export function perform(invocation: Invocation, does: Does, readers: Readers): void {
  if (Array.isArray(does)) for (const action of does) performOne(invocation, action, readers)
  else performOne(invocation, does as Action, readers)
}

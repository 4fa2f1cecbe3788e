// Reads one command, given as words: by its program's table, as a script, or as unknown.
import { quote } from 'shell-quote'
import { PROGRAMS } from '../../catalog/programs/index.ts'
import type { Does, Spec } from '../../catalog/programs/spec.ts'
import { isAbsolute } from '../../machine/paths.ts'
import { derivedFrom, display, DOWNLOADED, ENCODED, hasWildcard, isKnown, UNKNOWN } from '../../model/marks.ts'
import type { Context } from '../context.ts'
import { toolSetting, withVariables } from '../environment.ts'
import { LimitPassed, MAX_DEPTH } from '../limits.ts'
import { isBuiltOrInstalled, runScript } from '../scripts.ts'
import { Step, unseenCodeRule } from '../step.ts'
import { pathOf } from '../targets.ts'
import { perform, type Invocation } from './actions.ts'
import { lookUp, parseArgs, type Args } from './options.ts'
import { READERS } from './readers/index.ts'
import { projectProgram } from './search-path.ts'

const HAS_FOLDER = /[/\\]/
const WINDOWS_SUFFIX = /\.(?:exe|cmd|bat|com)$/
const VIRTUAL_ENVIRONMENT = /^(.+)\/(?:bin|scripts)\/(?:python|pip)[\d.]*(?:\.exe)?$/i
const SUBCOMMAND = /^[a-z][a-z\d:_-]{0,30}$/
const DESTROYS = /(?:^|:)(?:destroy|purge|wipe|erase|nuke)$/
const REMOVES = /(?:^|:)(?:delete|drop|rm|remove|prune)$/
const UNASKED_OR_ALL = /^(?:-[fy]|-[rR]f|--(?:force|all|recursive|confirm|auto-approve|no-confirm|yes[\w-]*))$/
const HARMLESS = /^(?:-h|--help|--dry-?run)$/
const ONLY_LOOKS = /^(?:help|man|search|find|grep|show|explain|list|test)$/

/** The name that the tables know a program word by. */
export function programName(word: string): string {
  const cut = Math.max(word.lastIndexOf('/'), word.lastIndexOf('\\'))
  return word
    .slice(cut + 1)
    .toLowerCase()
    .replace(WINDOWS_SUFFIX, '')
}

class TableRun implements Invocation {
  readonly step: Step
  readonly args: Args

  constructor(step: Step, args: Args) {
    this.step = step
    this.args = args
  }

  wrap(argv: readonly string[], changes?: Partial<Context>): void {
    const { step } = this
    const { statement } = step
    if (statement.wrappers.length >= MAX_DEPTH) throw new LimitPassed(`nested more than ${MAX_DEPTH} deep`)
    statement.wrappers = [...statement.wrappers, statement.program]
    if (changes) step.context = { ...step.context, ...changes }
    statement.remote = step.context.remote
    runProgram(step, argv)
  }

  spawn(argv: readonly string[], changes?: Partial<Context>, input?: string): string {
    return spawn(this.step.inner(changes), argv, input)
  }

  perform(does: Does): void {
    perform(this, does, READERS)
  }
}

function asksForHelp(args: Args, wordCount: number): boolean {
  if (wordCount === 1 && args.has('--version /?')) return true
  // BSD tools take a late `--help` for a file name, and go on.
  return args.has('--help') && (args.operands.length === 0 || args.path.length > 0)
}

/** Reads `words`, which follow the program's name, by one table row. */
export function runTable(step: Step, spec: Spec, words: readonly string[]): void {
  const args = parseArgs(words, spec)
  const { statement } = step
  if (args.path.length > 0) statement.operation = `${statement.program} ${args.path.join(' ')}`
  if (spec.style === 'windows') step.context = { ...step.context, windows: true }
  if (args.options.length > 0 && asksForHelp(args, words.length)) return
  const run = new TableRun(step, args)
  if (args.outer && spec.always) new TableRun(step, args.outer).perform(spec.always)
  for (const { always } of args.specs) if (always) run.perform(always)
  const { does, commands } = args.specs.at(-1) as Spec
  if (does) run.perform(does)
  else if (commands && args.operands.length > 0) runUnknown(step, args.operands)
}

/** By the grammar that most command lines share: nouns, then a verb. */
function namesDestruction(words: readonly string[]): boolean {
  const end = words.findIndex((word) => !SUBCOMMAND.test(word))
  const lead = words.slice(0, Math.min(3, end < 0 ? words.length : end))
  if (lead.some((word) => ONLY_LOOKS.test(word)) || words.some((word) => HARMLESS.test(word))) return false
  return lead.some((word) => DESTROYS.test(word) || (REMOVES.test(word) && words.some((option) => UNASKED_OR_ALL.test(option))))
}

/** An unknown program is never routine, and it may read any file that it is given. */
function runUnknown(step: Step, words: readonly string[]): void {
  const [first = ''] = words
  if (SUBCOMMAND.test(first)) step.statement.operation += ` ${first}`
  step.act('unknown')
  if (namesDestruction(words)) step.danger('unknown.destroys', [step.statement.program, ...words].join(' '))
  for (const word of words) {
    const path = word.replace(/^-[\w-]*=|^@/, '')
    if (path.length < 1024 && /[./]/.test(path) && !/^-|:\/\/|\s/.test(path)) step.read(path)
    else if (/^https?:\/\//i.test(path)) step.contact('fetch', path)
  }
}

/** A file that is not the installed program of its name has to speak for itself. */
function isOwnFile(word: string, spec: Spec, { context }: Step): boolean {
  const path = pathOf(word, context)
  if (path === undefined || context.remote !== undefined) return false
  const { files, places } = context.inquiry
  if (files.planned(path)) return true
  return !spec.launcher && !isBuiltOrInstalled(path, context) && places.machine.entry(path) !== undefined
}

/** Fills in the step's statement from `argv`, which must not be empty, and sets its output. */
export function runProgram(step: Step, argv: readonly string[]): void {
  const { statement, input } = step
  const word = argv[0] as string
  const name = programName(word)
  const words = argv.slice(1)
  statement.argv = argv
  statement.input = input
  statement.cwd = step.context.cwd
  statement.program = statement.operation = display(name)
  step.output = input?.includes(DOWNLOADED) || input?.includes(ENCODED) ? derivedFrom(input) : UNKNOWN
  if (!isKnown(name) || hasWildcard(name)) return step.danger(unseenCodeRule(word), word)
  const spec = lookUp(PROGRAMS, name)
  const isFile = HAS_FOLDER.test(word)
  if (isFile && (!spec || isOwnFile(word, spec, step))) {
    const path = pathOf(word, step.context)
    const isSystemProgram = path !== undefined && isAbsolute(word) && step.context.inquiry.places.placeOf(path) === 'outside'
    if (!spec && (path === undefined || (isSystemProgram && isBuiltOrInstalled(path, step.context))))
      return runUnknown(step, words)
    step.output = runScript(step, word, words)
    if (!spec) return
  }
  const venv = isFile ? VIRTUAL_ENVIRONMENT.exec(pathOf(word, step.context) ?? '')?.[1] : undefined
  if (venv) step.context = { ...step.context, env: withVariables(step.context.env, new Map([['VIRTUAL_ENV', venv]])) }
  // A call that changes `PATH` can put a file of its own ahead of any program.
  const searches = !spec || (!isFile && step.context.env('PATH') !== toolSetting(step.context.inquiry.places.machine, 'PATH'))
  const local = searches ? projectProgram(name, step.context) : undefined
  if (local !== undefined && (!spec || isOwnFile(local, spec, step))) step.output = runScript(step, local, words)
  if (spec) runTable(step, spec, words)
  else if (local === undefined) runUnknown(step, words)
}

/** Reads `argv` as a new statement, and returns its output. */
export function spawn(context: Context, argv: readonly string[], input?: string): string {
  if (argv.length === 0) return ''
  const step = new Step(context, quote(argv.map(display)))
  step.input = input
  runProgram(step, argv)
  return step.finish()
}

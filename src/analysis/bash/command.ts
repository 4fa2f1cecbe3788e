// One simple command: its words, assignments and redirects, then the function, builtin or program that it names.
import type { Assignment, Command } from 'unbash'
import { DOTENV } from '../../catalog/secret-paths.ts'
import { derivedFrom, UNKNOWN } from '../../model/marks.ts'
import { noteVariable } from '../assignments.ts'
import { withVariables } from '../environment.ts'
import { LimitPassed, MAX_WORDS } from '../limits.ts'
import { runProgram } from '../programs/run.ts'
import { Step } from '../step.ts'
import { runBuiltin } from './builtins.ts'
import type { Process, Streams } from './process.ts'
import { expandRedirects, openInput, writeOutput } from './redirects.ts'

/** Commands so unlikely to fail that what follows their `&&` is taken to have run. */
const RELIABLE = new Set(['', ':', 'true', 'echo', 'printf', 'mkdir', 'touch', 'rm', 'pwd', 'sleep'])

/** The other common way to load a `.env`, which shows no more of it than `source` does. */
const EXPORTS_FILE =
  /^export +\$\((?:cat|e?grep -v ['"]?\^#['"]?) +([\w./-]+)(?: *\| *e?grep -v ['"]?\^#['"]?)?(?: *\| *xargs)? *\)$/

function valueOf({ shell, expander }: Process, { name, value, append, index }: Assignment): string | string[] {
  if (value.type === 'ArrayValue')
    return [...((append && shell.elements(name)) || []), ...value.elements.flatMap((word) => expander.fields(word))]
  const text = expander.text(value)
  if (index) return derivedFrom(text, expander.text(index), ...(shell.elements(name) ?? []))
  return append ? (shell.get(name) ?? '') + text : text
}

function wordsOf(process: Process, node: Command): string[] {
  const exported = node.name?.value === 'export' ? EXPORTS_FILE.exec(process.textOf(node))?.[1] : undefined
  if (exported !== undefined && DOTENV.test(exported)) return ['source', exported]
  const argv = node.name ? process.expander.fields(node.name) : []
  for (const word of node.args) {
    if (word.type === 'Word') {
      for (const field of process.expander.fields(word)) argv.push(field)
    } else {
      const value = valueOf(process, word)
      if (typeof value === 'string') argv.push(`${word.name}=${value}`)
      else process.shell.set(word.name, value)
    }
  }
  if (argv.length > MAX_WORDS) throw new LimitPassed(`more than ${MAX_WORDS} words`)
  return argv
}

/** `builtin cd` and `command cd` still change this shell, but skip its functions. */
function withoutKeywords(argv: readonly string[]): readonly string[] {
  let start = 0
  while ((argv[start] === 'builtin' || argv[start] === 'command') && !/^-\w*[vV]/.test(argv[start + 1] ?? '-v')) {
    start++
    while (argv[start] === '-p' || argv[start] === '--') start++
  }
  return start === 0 ? argv : argv.slice(start)
}

export function runCommand(process: Process, node: Command, streams: Streams): string {
  const { shell, expander } = process
  const written = wordsOf(process, node)
  const redirects = expandRedirects(node.redirects, expander)
  const before = new Map<string, readonly string[] | undefined>()
  for (const assignment of node.prefix) {
    if (assignment.type !== 'Assignment') continue
    if (!before.has(assignment.name)) before.set(assignment.name, shell.elements(assignment.name))
    shell.set(assignment.name, valueOf(process, assignment))
  }

  const captured = redirects.captured ?? streams.captured
  const shellContext = process.context(captured)
  const assigned = new Map([...before.keys()].map((name) => [name, shell.get(name)]))
  const context = assigned.size === 0 ? shellContext : { ...shellContext, env: withVariables(shellContext.env, assigned) }
  const step = new Step(context, process.textOf(node), '', process.lineOf(node))
  for (const [name, value] of assigned) noteVariable(step, name, value ?? UNKNOWN)
  step.input = openInput(step, redirects, streams.input)

  const argv = withoutKeywords(written)
  const returned = argv === written && argv.length > 0 ? process.call(argv, { input: step.input, captured }) : undefined
  process.cwdsOnSuccess = undefined
  if (returned !== undefined || argv.length === 0) {
    // `$(< file)` is the file's content.
    step.output = returned ?? (redirects.files[0]?.mode === 'read' ? (step.input ?? '') : '')
    process.succeeded = argv.length === 0
  } else if (!runBuiltin(process, step, argv)) {
    runProgram(step, argv)
    process.succeeded = RELIABLE.has(step.statement.program)
  }

  if (argv.length > 0) for (const [name, value] of before) shell.set(name, value)
  // A wrapper may have moved the command elsewhere, but its redirects are opened here.
  step.context = context
  writeOutput(step, redirects)
  return step.finish()
}

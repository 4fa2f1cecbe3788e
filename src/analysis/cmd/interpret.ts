// Judges a cmd line or a batch file. Every branch is judged, and afterwards the shell knows only what holds on all.
import { derivedFrom, display, isKnown, plain, UNKNOWN } from '../../model/marks.ts'
import type { Context, Interpreter } from '../context.ts'
import { checkSize, LimitPassed, MAX_DEPTH, MAX_STATEMENTS, MAX_VALUE_CHARS } from '../limits.ts'
import { isInsideScript, loadScript } from '../scripts.ts'
import { Step } from '../step.ts'
import { splitCommandLine } from '../windows/command-line.ts'
import { cmdWords } from '../windows/entries.ts'
import { findFile, runNative } from '../windows/native.ts'
import { BUILTINS } from './builtins.ts'
import { loopValues } from './loops.ts'
import { CmdFault, parseCommand, type Command, type Lines, type Redirect } from './parser.ts'
import { FOLDERS, Variables } from './variables.ts'

interface Streams {
  readonly input: string | undefined
  readonly captured: boolean
}

/** The text being run. `argv` is set in a batch file. */
interface Batch {
  readonly lines: readonly string[]
  readonly argv: readonly string[] | undefined
  readonly context: Context
}

/** cmd's own commands end at more than a blank: `cd..`, `rd/s/q`, `echo.`. */
const INTERNAL =
  /^(?:(?:cd|chdir|echo)(?=[\s/\\.,;=:(+]|$)|(?:set|path|pushd|popd|break|setlocal|endlocal|shift|call|start|goto|exit|rd|rmdir|del|erase|md|mkdir|dir|type|copy|move|ren|rename|mklink)(?=[\s/\\,;=:"]|$))/i
const PROGRAM_WORD = /^(?:"[^"]*"?|[^\s",;=])+/
const LABEL = /^[\s@]*:([^\s:+=,;]+)/
const RAW_WORDS = /(?:"[^"]*"?|[^\s"])+/g
const SUFFIXES = ['.com', '.exe', '.bat', '.cmd']

class Shell {
  readonly variables: Variables
  #batch: Batch
  /** The path being followed has left by `goto` or `exit`. */
  #ended = false
  /** Labels that a `goto` has named so far. After the first, no later line is sure to run. */
  #wanted = new Set<string>()
  #foldersOnSuccess: string | undefined
  #visits = 0
  readonly #calling: string[] = []
  /** The marks of open `setlocal` commands. */
  #locals: number[] = []

  constructor(context: Context) {
    this.variables = new Variables(context)
    this.#batch = { lines: [], argv: undefined, context }
  }

  #step(text: string, line: number, captured: boolean): Step {
    const { parent, origin, depth } = this.#batch.context
    return new Step({ ...this.variables.context(captured), parent, origin, depth }, display(text), '', line)
  }

  /** Runs the lines from `start` on, skipping those that nothing leads to. */
  runBatch(batch: Batch, streams: Streams, start = 0): string {
    const outer = [this.#batch, this.#ended, this.#wanted, this.#locals] as const
    const { slots } = this.variables
    ;[this.#batch, this.#ended, this.#wanted, this.#locals] = [batch, false, new Set(), []]
    let at = start
    const lines: Lines = {
      next: () =>
        at < batch.lines.length ? this.variables.expandLine(batch.lines[at++] as string, this.#batch.argv) : undefined,
      get number() {
        return at
      },
    }
    const labelAt = (index: number): string | undefined => LABEL.exec(batch.lines[index] as string)?.[1]?.toLowerCase()
    const passed = new Set<string>()
    let [output, sinceJump] = ['', undefined as number | undefined]
    for (;;) {
      // A label that was skipped may be wanted by a later `goto`.
      if (at >= batch.lines.length)
        at = batch.lines.findIndex((_line, index) => this.#wanted.has(labelAt(index) ?? '') && !passed.has(labelAt(index) ?? ''))
      if (at < 0) break
      const label = labelAt(at)
      if (label !== undefined && (this.#wanted.has(label) || this.#wanted.has(UNKNOWN)) && !passed.has(label)) {
        this.#ended = false
        if (sinceJump !== undefined) slots.blur(sinceJump)
      }
      if (label !== undefined && !this.#ended) passed.add(label)
      if (this.#ended && batch.argv) at++
      else output += this.#line(lines, streams)
      if (this.#wanted.size > 0) sinceJump ??= slots.mark()
    }
    if (this.#locals[0] !== undefined) slots.rollBack(this.#locals[0])
    ;[this.#batch, this.#ended, this.#wanted, this.#locals] = outer
    return output.length > MAX_VALUE_CHARS ? derivedFrom(output) : output
  }

  #line(lines: Lines, streams: Streams): string {
    const text = lines.next() ?? ''
    try {
      return this.#run(parseCommand(text, lines), streams)
    } catch (fault) {
      if (!(fault instanceof CmdFault)) throw fault
      this.#step(text.slice(0, 200), lines.number, false).danger('unreadable.syntax', fault.message)
      return UNKNOWN
    }
  }

  /** Runs code that may not run, or runs in another process. */
  #perhaps(body: () => string): string {
    const { slots } = this.variables
    const [mark, ended, wanted] = [slots.mark(), this.#ended, this.#wanted.size]
    const output = body()
    if (this.#ended && this.#wanted.size === wanted) slots.rollBack(mark)
    else slots.blur(mark)
    this.#ended = ended
    return output
  }

  #redirected(step: Step, redirects: readonly Redirect[], streams: Streams, body: (streams: Streams) => string): string {
    const words = redirects.map(({ word }) => this.variables.expandLate(word))
    const { context } = step
    step.input = streams.input
    step.statement.redirects = words.map(display)
    redirects.forEach(({ mode }, at) => mode === 'read' && (step.input = step.contentOf(step.read(words[at] as string))))
    step.output = body({ input: step.input, captured: context.captured })
    step.context = context
    redirects.forEach(
      ({ mode, standard }, at) =>
        mode !== 'read' && step.write(words[at] as string, mode, { content: standard ? step.output : UNKNOWN }),
    )
    if (redirects.some(({ mode, standard }) => mode !== 'read' && standard)) step.output = ''
    return step.finish()
  }

  #callLabel(label: string, rest: string, streams: Streams): string {
    const { lines, argv, context } = this.#batch
    const start = lines.findIndex((line) => LABEL.exec(line)?.[1]?.toLowerCase() === label)
    const level = this.#calling.filter((running) => running === label).length
    if (start < 0 || level > 1) return ''
    if (this.#calling.push(label) > MAX_DEPTH) throw new LimitPassed(`nested more than ${MAX_DEPTH} deep`)
    const args = level === 0 ? (rest.match(RAW_WORDS) ?? []) : [UNKNOWN]
    const output = this.runBatch({ lines, argv: [argv?.[0] ?? UNKNOWN, ...args], context }, streams, start)
    this.#calling.pop()
    return output
  }

  #external(step: Step, text: string, streams: Streams): string {
    const written = PROGRAM_WORD.exec(text)?.[0] ?? ''
    const rest = text.slice(written.length)
    const word = written.replaceAll('"', '')
    if (/^[a-z]:$/i.test(word)) return (BUILTINS.get('cd')?.(step, `/d ${word}\\`, this.variables), '')
    // cmd looks in the current folder before it looks on the path.
    const file = findFile(step, word, /\.\w+$/.test(word) ? [''] : SUFFIXES) ?? word
    const isBatch = /[/\\]/.test(file) && /\.(?:bat|cmd)$/i.test(file) && !/(?:gradlew|mvnw)\.\w+$/i.test(file)
    if (!isBatch) {
      runNative(step, [file, ...(/^cmd(?:\.exe)?$/i.test(word) ? (rest.match(RAW_WORDS) ?? []) : splitCommandLine(rest))])
      return step.output
    }
    Object.assign(step.statement, { program: display(word), operation: display(word), argv: [word, ...cmdWords(rest)] })
    const body = loadScript(step, file)
    if (!body || isInsideScript(step, body.path)) return UNKNOWN
    const context = step.inner({ origin: { file: body.path } })
    return this.runBatch({ lines: linesOf(body.text), argv: [body.path, ...(rest.match(RAW_WORDS) ?? [])], context }, streams)
  }

  #start(step: Step, rest: string, streams: Streams): string {
    // The first quoted word is the window's title.
    const [options = ''] =
      /^(?:\s*(?:\/d\s*(?:"[^"]*"|\S+)|\/\w+(?=\s)))*\s*(?:"[^"]*")?(?:\s*(?:\/d\s*(?:"[^"]*"|\S+)|\/\w+(?=\s)))*\s*/i.exec(
        rest,
      ) ?? []
    const [command, folder] = [rest.slice(options.length), /\/d\s*("[^"]*"|\S+)/i.exec(options)?.[1]]
    if (folder) step.chdir(folder.replaceAll('"', ''))
    if (/^"?https?:\/\//i.test(command)) step.contact('fetch', cmdWords(command)[0])
    else if (command !== '') this.#perhaps(() => this.#dispatch(step, command, streams))
    return ''
  }

  #dispatch(step: Step, text: string, streams: Streams): string {
    const name = INTERNAL.exec(text)?.[0].toLowerCase()
    if (name === undefined) return text.trim() === '' ? '' : this.#external(step, text, streams)
    const rest = text.slice(name.length)
    const { slots } = this.variables
    Object.assign(step.statement, { program: name, operation: name, argv: [name, ...cmdWords(rest)] })
    const label = /^\s*:?(\S*)/.exec(rest)?.[1]?.toLowerCase() ?? ''
    const builtin = BUILTINS.get(name)
    step.output = ''
    if (builtin) this.#foldersOnSuccess = builtin(step, rest, this.variables) ?? undefined
    else if (name === 'call' && /^\s*:/.test(rest))
      return this.#callLabel(label, rest.trimStart().slice(label.length + 1), streams)
    else if (name === 'call') return this.#dispatch(step, this.variables.expandLine(rest.trimStart(), undefined), streams)
    else if (name === 'start') return this.#start(step, rest, streams)
    else if (name === 'shift')
      this.#batch = { ...this.#batch, argv: this.#batch.argv && [this.#batch.argv[0] ?? UNKNOWN, UNKNOWN] }
    else if (name === 'setlocal') this.#locals.push(slots.mark())
    else if (name === 'endlocal') slots.blur(Math.min(this.#locals.pop() ?? Infinity, slots.mark()))
    else if (name === 'goto' || name === 'exit') {
      if (name === 'goto' && label !== 'eof') this.#wanted.add(isKnown(label) ? label : UNKNOWN)
      this.#ended = true
    } else runNative(step, [name === 'rename' ? 'ren' : name === 'rmdir' ? 'rd' : name, ...cmdWords(rest)])
    return step.output
  }

  #for({ options, variable, set, body, line }: Extract<Command, { type: 'for' }>, streams: Streams): string {
    const { loops } = this.variables
    const step = this.#step(`for ${options}%${variable} in (${set})`, line, true)
    const run = (source: string): string => step.interpret('cmd', { source })
    const values = loopValues(step, this.variables.expandLate(options), this.variables.expandLate(set), run)
    // `tokens=` fills the letters that follow too.
    const further = /tokens=/i.test(options)
      ? [1, 2, 3, 4, 5]
          .map((offset) => String.fromCharCode(variable.charCodeAt(0) + offset))
          .filter((letter) => !loops.has(letter))
      : []
    const pass = (value: string): string => {
      loops.set(variable, value)
      for (const letter of further) loops.set(letter, derivedFrom(value))
      return this.#run(body, streams)
    }
    const output = values.map((value) => (isKnown(value) ? pass(value) : this.#perhaps(() => pass(value)))).join('')
    for (const letter of [variable, ...further]) loops.delete(letter)
    return output
  }

  #list({ first, rest }: Extract<Command, { type: 'list' }>, streams: Streams): string {
    const { slots } = this.variables
    const ended = this.#ended
    let output = this.#run(first, streams)
    let doubt: number | undefined
    for (const [operator, next] of rest) {
      const folders = this.#foldersOnSuccess
      if (operator !== '&&' && doubt !== undefined) [doubt, this.#ended] = [void slots.blur(doubt), ended]
      if (operator === '&&') doubt ??= slots.mark()
      if (operator === '&&' && folders) slots.set(FOLDERS, folders)
      let leaves = false
      const onFailure = (): string => [this.#run(next, streams), (leaves = this.#ended)][0] as string
      output += operator === '||' ? this.#perhaps(onFailure) : this.#run(next, streams)
      if (leaves && folders) slots.set(FOLDERS, folders)
    }
    if (doubt !== undefined) [doubt, this.#ended] = [void slots.blur(doubt), ended]
    return output
  }

  /** A batch file that dispatches on its arguments runs only the part that was asked for. */
  #holds(test: string): boolean | undefined {
    const [, anyCase, not, left, right] = /^(\/i\s+)?(not\s+)?(.*?)\s*==\s*(.*)$/i.exec(test) ?? []
    if (left === undefined || right === undefined || !this.#batch.argv || !isKnown(test) || /[!%]/.test(test)) return undefined
    return (anyCase ? left.toLowerCase() === right.toLowerCase() : left === right) === !not
  }

  #run(command: Command, streams: Streams): string {
    if (++this.#visits > 10 * MAX_STATEMENTS) throw new LimitPassed(`more than ${MAX_STATEMENTS} statements`)
    this.#foldersOnSuccess = undefined
    const captures = (redirects: readonly Redirect[]): boolean =>
      streams.captured || redirects.some(({ mode, standard }) => standard && mode !== 'read')
    switch (command.type) {
      case 'simple': {
        if (command.text === '' && command.redirects.length === 0) return ''
        const text = this.variables.expandLate(command.text)
        const step = this.#step(text.trim(), command.line, captures(command.redirects))
        return this.#redirected(step, command.redirects, streams, (own) => this.#dispatch(step, text, own))
      }
      case 'group': {
        const body = (own: Streams): string => command.body.map((each) => this.#run(each, own)).join('')
        if (command.redirects.length === 0) return body(streams)
        return this.#redirected(this.#step('( … )', command.line, captures(command.redirects)), command.redirects, streams, body)
      }
      case 'pipe':
        return command.stages.reduce<string | undefined>(
          (input, stage, at) =>
            this.#perhaps(() => this.#run(stage, { input, captured: streams.captured || at < command.stages.length - 1 })),
          streams.input,
        ) as string
      case 'list':
        return this.#list(command, streams)
      case 'for':
        return this.#for(command, streams)
      case 'if': {
        const holds = this.#holds(command.test)
        const branches = [holds !== false && command.body, holds !== true && command.otherwise].filter((branch) => !!branch)
        return branches
          .map((branch) => (holds === undefined ? this.#perhaps(() => this.#run(branch, streams)) : this.#run(branch, streams)))
          .join('')
      }
    }
  }
}

function linesOf(source: string): string[] {
  checkSize(source)
  return plain(source).split(/\r?\n/)
}

export const interpretCmd: Interpreter = ({ source, argv, input, state }, outer) => {
  const context: Context = { ...outer, via: outer.via?.endsWith('-nested') ? 'cmd-nested' : 'cmd' }
  const shell = new Shell(context)
  const { slots } = shell.variables
  for (const [name, value] of Object.entries(state?.variables ?? {})) slots.set(name, value)
  const quoted = argv?.map((word, at) => (at === 0 ? (context.origin?.file ?? word) : /\s/.test(word) ? `"${word}"` : word))
  const output = shell.runBatch({ lines: linesOf(source), argv: quoted, context }, { input, captured: context.captured })
  const [cwd, ...others] = shell.variables.cwds()
  const variables = (): Record<string, string> =>
    Object.fromEntries([...slots.own].filter(([name]) => name !== FOLDERS).slice(-200))
  return { output, state: () => ({ cwd: others.length === 0 ? cwd : undefined, variables: variables() }) }
}

// Follows a bash syntax tree. Every branch is judged, whether or not it would be taken, and afterwards the shell knows
// only what holds on all of them.
import { parse } from 'unbash'
import type {
  AndOr,
  Case,
  CompoundList,
  For,
  If,
  ParsedScript,
  Pipeline,
  PipelineNode,
  Redirected,
  Select,
  Statement,
} from 'unbash'
import { assertNever } from '../../model/assert-never.ts'
import { derivedFrom, hasWildcard, isKnown, NUMBER, reference, UNKNOWN } from '../../model/marks.ts'
import type { Context } from '../context.ts'
import { checkSize, LimitPassed, MAX_DEPTH, MAX_STATEMENTS, MAX_VALUE_CHARS } from '../limits.ts'
import { Step } from '../step.ts'
import { targetsOf } from '../targets.ts'
import { runCommand } from './command.ts'
import { afterTest } from './guards.ts'
import { fitsPattern } from './patterns.ts'
import type { Process, Streams } from './process.ts'
import { expandRedirects, openInput, writeOutput } from './redirects.ts'
import { Shell } from './shell.ts'
import { Expander, type Substitutions } from './words.ts'

type Node = PipelineNode | AndOr | CompoundList | Statement

/** A loop is followed value by value only while the call has fewer statements than this. */
const UNROLL_BUDGET = 2000
const MAX_VISITS = 10 * MAX_STATEMENTS
const CAPTURED: Streams = { input: undefined, captured: true }

export class Walker implements Process, Substitutions {
  readonly shell: Shell
  readonly expander: Expander
  readonly traps = new Map<string, () => void>()
  succeeded = true
  ended = false
  cwdsOnSuccess: readonly string[] | undefined
  locals: Process['locals']
  #base: Context
  #source = ''
  #input: string | undefined
  #visits = 0
  #lastLine = { source: '', pos: 0, line: 1 }
  readonly #calling: string[] = []

  constructor(context: Context, argv: readonly string[]) {
    this.#base = context
    this.shell = new Shell(context, argv)
    this.expander = new Expander(this.shell, this)
  }

  context(captured: boolean): Context {
    const { cwds, env } = this.shell
    const known = (cwd: string | undefined): string | undefined => (cwd !== undefined && isKnown(cwd) ? cwd : undefined)
    const { inquiry, windows, remote, parent, origin, via, depth } = this.#base
    const otherCwds = cwds.length > 1 ? cwds.slice(1).map(known) : undefined
    return { inquiry, cwd: known(cwds[0]), otherCwds, env, windows, captured, remote, parent, origin, via, depth }
  }

  textOf({ pos, end }: { pos: number; end: number }): string {
    return this.#source.slice(pos, end)
  }

  lineOf({ pos }: { pos: number }): number {
    if (!this.#base.origin || this.#base.origin.line !== undefined) return 1
    const source = this.#source
    const last = this.#lastLine.source === source ? this.#lastLine : { pos: 0, line: 1 }
    const breaks = source.slice(Math.min(pos, last.pos), Math.max(pos, last.pos)).split('\n').length - 1
    this.#lastLine = { source, pos, line: last.line + (pos < last.pos ? -breaks : breaks) }
    return this.#lastLine.line
  }

  evaluate(source: string, context: Context, input: string | undefined): string {
    checkSize(source)
    // Unless the context is the shell's own, Windows spelling belongs to the program that carried the text.
    return this.#reading(source, { ...context, windows: false }, () =>
      this.#script(parse(source), { input, captured: context.captured }),
    )
  }

  capture(script: ParsedScript | undefined): string {
    if (!script) return this.#unparsed('a substitution that is nested too deeply')
    const streams = { input: this.#input, captured: true }
    return this.#reading(script.source ?? this.#source, this.#base, () => this.#subshell(() => this.#script(script, streams)))
  }

  pipe(script: ParsedScript | undefined, operator: '<' | '>'): string {
    const content = this.capture(script)
    if (operator === '>') return '/dev/stdout'
    const { files, statements, places } = this.#base.inquiry
    const path = `${places.machine.tempDirectories[0]}/substitution-${statements.length}`
    files.plan(path, { kind: 'file', content })
    return path
  }

  call(argv: readonly string[], streams: Streams): string | undefined {
    const { shell, locals, ended } = this
    const name = argv[0] as string
    const inherited = this.#base.depth === 0 || shell.functionNamed(name) ? undefined : this.#base.env(`BASH_FUNC_${name}`)
    if (inherited !== undefined) this.evaluate(inherited, this.#base, undefined)
    const definition = shell.functionNamed(name)
    if (!definition) return undefined
    const level = this.#calling.filter((running) => running === name).length
    // One more pass with unknown arguments stands for any depth of recursion.
    if (level > 1) return UNKNOWN
    if (this.#calling.push(name) > MAX_DEPTH) throw new LimitPassed(`nested more than ${MAX_DEPTH} deep`)
    const outerArgv = shell.argv
    shell.argv = [outerArgv[0] ?? UNKNOWN, ...(level === 0 ? argv.slice(1) : argv.slice(1).map((word) => derivedFrom(word)))]
    this.locals = new Map()
    const mark = shell.mark()
    const returnsEarly = /\breturn\b/.test(definition.source.slice(definition.node.pos, definition.node.end))
    const base = { ...this.#base, origin: definition.origin }
    const output = this.#reading(definition.source, base, () => this.#run(definition.node.body, streams))
    if (returnsEarly) shell.blur(mark)
    for (const [variable, value] of this.locals) shell.set(variable, value)
    shell.argv = outerArgv
    this.#calling.pop()
    this.locals = locals
    // A function that ends in `exit` ends the shell too, as the usual `die` does.
    this.ended = ended || (this.ended && !returnsEarly)
    return definition.uncertain ? undefined : output
  }

  fireTraps(): void {
    for (const judge of this.traps.values()) judge()
  }

  #reading(source: string, base: Context, read: () => string): string {
    const [outerSource, outerBase, outerInput] = [this.#source, this.#base, this.#input]
    this.#source = source
    this.#base = base
    const output = read()
    this.#source = outerSource
    this.#base = outerBase
    this.#input = outerInput
    return output
  }

  #unparsed(cause: string, pos = 0): string {
    new Step(this.context(false), this.#source.slice(pos, pos + 200), '', this.lineOf({ pos })).danger('unreadable.syntax', cause)
    return UNKNOWN
  }

  #script(script: ParsedScript, streams: Streams): string {
    if (script.commands.length > MAX_STATEMENTS) throw new LimitPassed(`more than ${MAX_STATEMENTS} statements`)
    const output = this.#list(script.commands, streams)
    const [error] = script.errors ?? []
    return error ? this.#unparsed(error.message, this.#source.lastIndexOf('\n', error.pos - 1) + 1) : output
  }

  #list(nodes: readonly Node[], streams: Streams): string {
    let output = ''
    for (const node of nodes) output += this.#run(node, streams)
    return output.length > MAX_VALUE_CHARS ? derivedFrom(output) : output
  }

  #subshell(run: () => string): string {
    const { shell, ended, traps } = this
    const [mark, outerTraps] = [shell.mark(), traps.size > 0 ? [...traps] : []]
    traps.clear()
    const output = run()
    this.fireTraps()
    traps.clear()
    for (const [signal, judge] of outerTraps) traps.set(signal, judge)
    shell.leaveSubshell(mark)
    this.ended = ended
    this.cwdsOnSuccess = undefined
    return output
  }

  /** Exactly one of these runs. */
  #oneOf(branches: readonly (() => string)[]): string {
    const { shell, ended } = this
    const outcomes = branches.map((branch) => {
      const mark = shell.mark()
      this.ended = false
      return { output: branch(), ended: this.ended as boolean, changes: shell.rollBack(mark) }
    })
    const goOn = outcomes.filter((outcome) => !outcome.ended)
    shell.merge((goOn.length > 0 ? goOn : outcomes).map(({ changes }) => changes))
    this.ended = ended || goOn.length === 0
    this.succeeded = false
    const outputs = outcomes.map(({ output }) => output)
    return new Set(outputs).size === 1 ? (outputs[0] as string) : derivedFrom(...outputs)
  }

  #assumeSuccess(): void {
    if (this.cwdsOnSuccess) this.shell.cwds = this.cwdsOnSuccess
    this.cwdsOnSuccess = undefined
  }

  #andOr({ commands, operators }: AndOr, streams: Streams): string {
    const { shell, ended } = this
    let output = this.#run(commands[0] as Node, streams)
    let doubt: number | undefined
    operators.forEach((operator, at) => {
      const next = commands[at + 1] as Node
      const test = at === 0 ? this.textOf(commands[0] as Node) : ''
      const runNext = (): string => afterTest(this, test, operator === '&&', () => this.#run(next, streams))
      if (operator === '&&') {
        if (!this.succeeded) doubt ??= shell.mark()
        this.#assumeSuccess()
        output += runNext()
        if (doubt !== undefined && this.ended && !ended) shell.rollBack(doubt)
        if (doubt !== undefined) this.ended = ended
        return
      }
      const { cwdsOnSuccess } = this
      const succeeding = doubt === undefined ? undefined : shell.rollBack(doubt)
      const onSuccess = (): string => {
        if (succeeding) shell.merge([succeeding])
        if (cwdsOnSuccess) shell.cwds = cwdsOnSuccess
        return output
      }
      const onFailure = (): string => {
        if (succeeding) shell.merge([succeeding, new Map()])
        return runNext()
      }
      output = this.#oneOf([onSuccess, onFailure])
      this.cwdsOnSuccess = doubt = undefined
    })
    if (doubt !== undefined) shell.blur(doubt)
    return output
  }

  #pipeline({ commands, prefixes }: Pipeline, streams: Streams): string {
    if (commands.length === 1) {
      const output = this.#run(commands[0] as Node, streams)
      if (prefixes.some((prefix) => prefix.type === 'Negation')) [this.succeeded, this.cwdsOnSuccess] = [false, undefined]
      return output
    }
    const spawnsItself = (node: Node): boolean => node.type === 'Command' && node.name?.value === this.#calling.at(-1)
    if (this.#calling.length > 0 && commands.filter(spawnsItself).length > 1) {
      new Step(this.context(false), this.textOf({ pos: commands[0]?.pos ?? 0, end: commands.at(-1)?.end ?? 0 })).danger(
        'system.fork-bomb',
      )
    }
    let { input } = streams
    for (const command of commands) {
      const own = { input, captured: streams.captured || command !== commands.at(-1) }
      input = this.#subshell(() => this.#run(command, own))
    }
    this.succeeded = false
    return input ?? ''
  }

  #if(node: If, streams: Streams, from = 0): string {
    const clause = [node, ...node.elif][from]
    if (!clause) return node.else ? this.#run(node.else, streams) : ''
    const tested = this.#run(clause.clause, streams)
    const test = this.textOf(clause.clause)
    const onSuccess = (): string => (this.#assumeSuccess(), afterTest(this, test, true, () => this.#run(clause.then, streams)))
    return tested + this.#oneOf([onSuccess, () => afterTest(this, test, false, () => this.#if(node, streams, from + 1))])
  }

  #case({ word, items }: Case, streams: Streams): string {
    const subject = this.expander.text(word)
    const fallsThrough = items.some(({ terminator }) => terminator === ';&' || terminator === ';;&')
    const branches: (() => string)[] = []
    for (const { pattern, body } of items) {
      const fits = pattern.map((each) => fitsPattern(each.text.includes('(') ? UNKNOWN : subject, this.expander.pattern(each)))
      // A script that dispatches on its argument runs only the part that was asked for.
      const decided = this.#base.origin !== undefined && !fallsThrough && !fits.includes(undefined)
      if (!decided || fits.includes(true)) branches.push(() => this.#run(body, streams))
      if (decided && fits.includes(true)) return this.#oneOf(branches)
    }
    return this.#oneOf([...branches, () => ''])
  }

  /** Runs a body that may run any number of times. */
  #repeat(body: () => string): string {
    const { shell, ended } = this
    let output = ''
    // A second pass sees what the first one changed.
    for (let pass = 0; pass < 2; pass++) {
      const mark = shell.mark()
      output += body()
      if (!shell.blur(mark)) break
    }
    this.ended = ended
    this.succeeded = false
    return output === '' ? '' : derivedFrom(output)
  }

  #loopValues(word: string): string[] {
    if (!hasWildcard(word) || !isKnown(word)) return [word]
    return targetsOf(word, this.context(true), false).map(({ path, named, within }) => {
      if (path === undefined) return UNKNOWN
      return within ? reference({ kind: 'listing', path, within }) : (named ?? path)
    })
  }

  #for({ name, wordlist, body }: For | Select, streams: Streams): string {
    const { shell, ended } = this
    const words = wordlist?.flatMap((word) => this.expander.fields(word)) ?? shell.argv.slice(1)
    const values = words.flatMap((word) => this.#loopValues(word))
    const pass = (value: string): string => (shell.set(name.value, value), this.#run(body, streams))
    if (values.length === 0) return this.#repeat(() => pass(UNKNOWN))
    const mark = shell.mark()
    let output = ''
    for (const [at, value] of values.entries()) {
      if (this.#base.inquiry.statements.length > UNROLL_BUDGET) {
        output += this.#repeat(() => pass(derivedFrom(...values.slice(at))))
        break
      }
      output += isKnown(value) ? pass(value) : this.#repeat(() => pass(value))
    }
    if (/\b(?:break|continue)\b/.test(this.textOf(body))) shell.blur(mark)
    this.ended = ended
    return output
  }

  #redirected(node: Redirected, streams: Streams): string {
    const redirects = expandRedirects(node.redirects, this.expander)
    const captured = redirects.captured ?? streams.captured
    const step = new Step(this.context(captured), this.textOf(node), '', this.lineOf(node))
    step.output = this.#run(node.command, { input: openInput(step, redirects, streams.input), captured })
    writeOutput(step, redirects)
    return step.finish()
  }

  #run(node: Node, streams: Streams): string {
    if (++this.#visits > MAX_VISITS) throw new LimitPassed(`more than ${MAX_STATEMENTS} statements`)
    switch (node.type) {
      case 'Command':
        this.#input = streams.input
        return runCommand(this, node, streams)
      case 'Statement':
        return node.background ? this.#subshell(() => this.#run(node.command, streams)) : this.#run(node.command, streams)
      case 'CompoundList':
        return this.#list(node.commands, streams)
      case 'AndOr':
        return this.#andOr(node, streams)
      case 'Pipeline':
        return this.#pipeline(node, streams)
      case 'BraceGroup':
        return this.#run(node.body, streams)
      case 'Subshell':
        return this.#subshell(() => this.#run(node.body, streams))
      case 'Coproc':
        return this.#subshell(() => this.#run(node.body, CAPTURED))
      case 'Redirected':
        return this.#redirected(node, streams)
      case 'If':
        return this.#if(node, streams)
      case 'Case':
        return this.#case(node, streams)
      case 'For':
      case 'Select':
        return this.#for(node, streams)
      case 'While':
        return this.#repeat(() => this.#run(node.clause, streams) + this.#run(node.body, streams))
      case 'Function':
        this.shell.define(node.name.value, { node, source: this.#source, origin: this.#base.origin })
        return ''
      case 'ArithmeticFor':
      case 'ArithmeticCommand':
      case 'TestCommand':
        return this.#expression(node, streams)
      default:
        return assertNever(node)
    }
  }

  #expression(node: Extract<Node, { type: 'ArithmeticFor' | 'ArithmeticCommand' | 'TestCommand' }>, streams: Streams): string {
    const isLoop = node.type === 'ArithmeticFor'
    for (const part of isLoop ? [node.initialize, node.test, node.update] : [node.expression]) if (part) this.expander.visit(part)
    const arithmetic = node.type === 'TestCommand' ? '' : this.textOf({ pos: node.pos, end: isLoop ? node.body.pos : node.end })
    for (const [name] of arithmetic.matchAll(/\b[A-Za-z_]\w*(?=\s*(?:\+\+|--|[-+*/%]?=(?!=)))/g)) this.shell.set(name, NUMBER)
    this.succeeded = false
    return isLoop ? this.#repeat(() => this.#run(node.body, streams)) : ''
  }
}

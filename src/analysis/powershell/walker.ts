// Follows a PowerShell syntax tree. Every branch is judged, whether or not it would be taken, and afterwards the shell
// knows only what holds on all of them.
import { assertNever } from '../../model/assert-never.ts'
import { isKnown, plain } from '../../model/marks.ts'
import type { Context } from '../context.ts'
import { checkSize, LimitPassed, MAX_DEPTH, MAX_STATEMENTS } from '../limits.ts'
import { Step } from '../step.ts'
import { assign, bindParameters } from './assignment.ts'
import { runCommand } from './command.ts'
import { Flow } from './flow.ts'
import { evaluateMember } from './members.ts'
import { cast, elementOf, operate, operateOn } from './operators.ts'
import type { Calling, Runtime } from './runtime.ts'
import { LOCATION } from './scope.ts'
import type { Block, Clause, Node, Span } from './syntax/nodes.ts'
import { parsePowerShell } from './syntax/parse.ts'
import {
  combine,
  derived,
  knownText,
  listOf,
  NOTHING,
  textOf,
  thingOf,
  truthOf,
  UNKNOWN_VALUE,
  type Item,
  type Script,
  type Value,
} from './values.ts'

const MAX_VISITS = 25 * MAX_STATEMENTS

type NodeOf<Type> = Extract<Node, { type: Type }>

export class Walker extends Flow implements Runtime {
  readonly processFolder: string | undefined
  locationOnSuccess: Value | undefined
  #base: Context
  #source = ''
  #visits = 0
  #lastLine = { source: '', pos: 0, line: 1 }
  readonly #calling: Block[] = []

  constructor(context: Context, processFolder: string | undefined) {
    super(context)
    this.#base = context
    this.processFolder = processFolder
  }

  begin({ pos, end }: Span, program = ''): Step {
    const [cwd, ...others] = this.scope.cwds()
    const { inquiry, remote, parent, origin, via, depth } = this.#base
    const otherCwds = others.length > 0 ? others : undefined
    const context = {
      inquiry,
      cwd,
      otherCwds,
      env: this.scope.env,
      windows: true,
      captured: true,
      remote,
      parent,
      origin,
      via,
      depth,
    }
    return new Step(context, this.#source.slice(pos, end), program, origin && origin.line === undefined ? this.#lineAt(pos) : 1)
  }

  #lineAt(pos: number): number {
    const source = this.#source
    const last = this.#lastLine.source === source ? this.#lastLine : { pos: 0, line: 1 }
    const breaks = source.slice(Math.min(pos, last.pos), Math.max(pos, last.pos)).split('\n').length - 1
    this.#lastLine = { source, pos, line: last.line + (pos < last.pos ? -breaks : breaks) }
    return this.#lastLine.line
  }

  #reading(source: string, base: Context, read: () => Value): Value {
    const [outerSource, outerBase] = [this.#source, this.#base]
    this.#source = source
    this.#base = base
    const value = read()
    this.#source = outerSource
    this.#base = outerBase
    return value
  }

  run(text: string, context: Context, calling: Calling): Value {
    checkSize(text)
    const source = plain(text)
    const { script, fault } = parsePowerShell(source)
    return this.#reading(source, context, () => {
      const value = this.call({ kind: 'script', block: script, source, origin: context.origin }, calling)
      if (!fault) return value
      const pos = source.lastIndexOf('\n', fault.pos - 1) + 1
      const step = this.begin({ pos, end: pos + 200 })
      if (fault.certain) step.act('unknown')
      else step.danger('unreadable.syntax', fault.message)
      return derived(value)
    })
  }

  call({ block, source, origin }: Script, calling: Calling = {}): Value {
    const level = this.#calling.filter((running) => running === block).length
    // One more pass with unknown arguments stands for any depth of recursion.
    if (level > 1) return UNKNOWN_VALUE
    if (this.#calling.push(block) > 2 * MAX_DEPTH) throw new LimitPassed(`nested more than ${MAX_DEPTH} deep`)
    const args =
      level === 0 ? calling.args : calling.args?.map(({ parameter, value }) => ({ parameter, value: value && derived(value) }))
    const body = (): Value =>
      this.scope.having(bindParameters(this, block, { ...calling, args }), () =>
        this.region('return', () => this.#list(block.body)),
      )
    const value = this.#reading(source, { ...this.#base, origin }, calling.dotted ? body : () => this.scope.inChild(body))
    this.#calling.pop()
    return value
  }

  #list(nodes: readonly Node[]): Value {
    const items: Item[] = []
    for (const node of nodes) {
      const value = this.evaluate(node)
      if (node.type !== 'assignment') for (const item of value) items.push(item)
    }
    return items.length > 1000 ? derived(items) : items
  }

  #script(block: Block, definition?: string): Script {
    return { kind: 'script', block, source: this.#source, origin: this.#base.origin, definition }
  }

  /** A script that dispatches on its arguments runs only the part that was asked for. Typed text is judged whole. */
  get #decides(): boolean {
    return this.#base.origin !== undefined
  }

  #if([clause, ...others]: readonly Clause[]): Value {
    if (!clause) return NOTHING
    if (!clause.test) return this.#list(clause.body)
    const truth = truthOf(this.evaluate(clause.test))
    const branches = [() => this.#list(clause.body), () => this.#if(others)]
    return this.oneOf(truth === undefined || !this.#decides ? branches : branches.splice(truth ? 0 : 1, 1))
  }

  #switch({ subject, clauses, isExact }: NodeOf<'switch'>): Value {
    const value = this.evaluate(subject)
    const wanted = this.#decides && isExact ? knownText(value)?.toLowerCase() : undefined
    return this.each(value, (item) =>
      this.scope.having({ _: [item], psitem: [item] }, () => {
        const tests = clauses.map(({ test }) => this.evaluate(test as Node))
        const labels = tests.map((test) => knownText(test)?.toLowerCase())
        const mayFit = (label: string | undefined): boolean =>
          wanted === undefined || label === undefined || label === wanted || (label === 'default' && !labels.includes(wanted))
        const branches = clauses.flatMap(({ body }, at) => {
          const script = thingOf(tests[at]?.[0], 'script')
          if (script) this.call(script)
          return mayFit(labels[at]) ? [() => this.#list(body)] : []
        })
        const isCovered = labels.includes('default') || (wanted !== undefined && labels.includes(wanted))
        return this.oneOf(isCovered ? branches : [...branches, () => NOTHING])
      }),
    )
  }

  #chain({ first, rest }: NodeOf<'chain'>): Value {
    const { slots } = this.scope
    const items = [...this.evaluate(first)]
    let doubt: number | undefined
    for (const [operator, next] of rest) {
      const location = this.locationOnSuccess
      doubt ??= slots.mark()
      if (operator === '||') slots.blur(doubt)
      else if (location) slots.set(LOCATION, location)
      const onSuccess = (): Value => (location && slots.set(LOCATION, location), NOTHING)
      const { ended } = this
      items.push(...(operator === '||' ? this.oneOf([onSuccess, () => this.evaluate(next)]) : this.evaluate(next)))
      this.ended = ended
      if (operator === '||') doubt = undefined
    }
    if (doubt !== undefined) slots.blur(doubt)
    return items
  }

  #pipeline(stages: readonly Node[]): Value {
    let input: Value | undefined
    for (const stage of stages) input = stage.type === 'command' ? runCommand(this, stage, input) : this.evaluate(stage)
    return input ?? NOTHING
  }

  evaluate(node: Node): Value {
    if (++this.#visits > MAX_VISITS) throw new LimitPassed(`more than ${MAX_STATEMENTS} statements`)
    switch (node.type) {
      case 'literal':
        return [Number.isNaN(node.value) ? (UNKNOWN_VALUE[0] as Item) : node.value]
      case 'string':
        return combine(node.parts.map((part) => this.evaluate(part)))
      case 'variable':
        // `${C:\notes.txt}` is the content of that file.
        return /^\w+:.*[/\\.]/.test(node.name) || !isKnown(node.name)
          ? (this.begin(node).read(node.name), UNKNOWN_VALUE)
          : this.scope.get(node.name)
      case 'type':
        return [{ kind: 'object', type: node.name, text: '', isType: true }]
      case 'cast':
        return cast(node.name, this.evaluate(node.operand))
      case 'array':
        return node.items.length === 1
          ? this.evaluate(node.items[0] as Node)
          : listOf(node.items.flatMap((item) => this.evaluate(item)))
      case 'group':
        return node.isList ? listOf(this.#list(node.body)) : this.#list(node.body)
      case 'table': {
        const entries = node.entries.map(
          ([key, value]) => [textOf(this.evaluate(key)).toLowerCase(), this.evaluate(value)] as const,
        )
        return [{ kind: 'table', entries: new Map(entries) }]
      }
      case 'block':
        return [this.#script(node)]
      case 'member':
        return evaluateMember(this, node)
      case 'index':
        return elementOf(this.evaluate(node.object), this.evaluate(node.index))
      case 'operation': {
        const left = node.left && this.evaluate(node.left)
        const right = this.evaluate(node.right)
        // `-replace` runs a script block for each match.
        const script = thingOf(right[1], 'script')
        if (script) this.repeat(() => this.call(script))
        return left ? operate(node.operator, left, right) : operateOn(node.operator, right)
      }
      case 'assignment':
        return assign(this, node)
      case 'command':
        return runCommand(this, node, undefined)
      case 'pipeline':
        return this.#pipeline(node.stages)
      case 'chain':
        return this.#chain(node)
      case 'if':
        return this.#if(node.clauses)
      case 'switch':
        return this.#switch(node)
      case 'foreach':
        return this.each(this.evaluate(node.list), (item) => {
          if (node.variable.type === 'variable') this.scope.set(node.variable.name, [item])
          return this.#list(node.body)
        })
      case 'loop':
        return this.repeat(() => this.#list(node.body))
      case 'try': {
        const handlers = node.handlers.map(
          (handler) => () => this.scope.having({ _: UNKNOWN_VALUE, psitem: UNKNOWN_VALUE }, () => this.evaluate(handler)),
        )
        return [...this.attempt(() => this.#list(node.body), handlers), ...this.#list(node.last)]
      }
      case 'function':
        this.scope.set(`function:${node.name}`, [this.#script(node.block, node.text)])
        return NOTHING
      case 'flow': {
        const value = node.value ? this.evaluate(node.value) : NOTHING
        this.jump(node.keyword)
        return node.keyword === 'exit' ? NOTHING : value
      }
      default:
        return assertNever(node)
    }
  }
}

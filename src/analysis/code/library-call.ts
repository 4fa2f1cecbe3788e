// Carries out a call to a library function: settles its choices, gives it a statement, and runs its verb.
import { hasEffect, type Behaviour } from '../../catalog/libraries/spec.ts'
import type { Effect } from '../../model/effect.ts'
import { isKnown, UNKNOWN } from '../../model/marks.ts'
import type { Context } from '../context.ts'
import { Step } from '../step.ts'
import { CWD, type LibraryCall, type Runtime, type Site } from './runtime.ts'
import type { Unit } from './scope.ts'
import { is, optionsOf, positional, textOf, union, variantsOf, type Arguments, type Value } from './values.ts'
import { VERBS } from './verbs/index.ts'

const lineStarts = new WeakMap<Unit, number[]>()

export function lineAt(unit: Unit, offset: number): number {
  let starts = lineStarts.get(unit)
  if (!starts) lineStarts.set(unit, (starts = Array.from(unit.source.matchAll(/\n/g), ({ index }) => index)))
  let [low, high] = [0, starts.length]
  while (low < high) {
    const middle = (low + high) >> 1
    if ((starts[middle] as number) < offset) low = middle + 1
    else high = middle
  }
  return low + 1
}

function contextAt({ process }: Runtime, { context }: Unit): Context {
  const [cwd, ...others] = optionsOf(process.get(CWD) ?? UNKNOWN).map((folder) =>
    isKnown(textOf(folder)) ? textOf(folder) : undefined,
  )
  const env: Context['env'] = (name) => (process.has(name) ? textOf(process.get(name)) : context.env(name))
  return { ...context, cwd, otherCwds: others.length > 0 ? others : undefined, env }
}

export function stepAt(runtime: Runtime, { scope: { unit }, from, to }: Site, name: string): Step {
  const step = new Step(contextAt(runtime, unit), unit.source.slice(from, to), name.toLowerCase(), lineAt(unit, from))
  step.statement.operation = name
  return step
}

class Call implements LibraryCall {
  readonly runtime: Runtime
  readonly site: Site
  readonly name: string
  readonly behaviour: Behaviour
  readonly values: Arguments['values']
  readonly named: Arguments['named']
  added: Step | undefined

  constructor(runtime: Runtime, site: Site, name: string, behaviour: Behaviour, { values, named }: Arguments) {
    this.runtime = runtime
    this.site = site
    this.name = name
    this.behaviour = behaviour
    this.values = values
    this.named = named
  }

  get context(): Context {
    return this.added?.context ?? contextAt(this.runtime, this.site.scope.unit)
  }

  get step(): Step {
    return (this.added ??= stepAt(this.runtime, this.site, this.name))
  }

  at(place: number, keywords = ''): Value | undefined {
    if (place < this.values.length) return this.values[place]
    return this.named.size === 0
      ? undefined
      : keywords
          .split(' ')
          .map((keyword) => this.named.get(keyword))
          .find((value) => value !== undefined)
  }

  text(place: number, keywords?: string): string {
    return textOf(this.at(place, keywords))
  }

  option(names: string): Value | undefined {
    const holders = [this.named, ...this.values.flatMap((value) => (is(value, 'fields') ? [value.fields] : []))]
    return names
      .split(' ')
      .flatMap((name) => holders.map((holder) => holder.get(name)))
      .find((value) => value !== undefined && value !== null)
  }

  isOn(names: string): boolean {
    return names.split(' ').some((name) => (this.option(name) ?? false) !== false)
  }
}

/**
 * In a handler, a test or a module of the project, a value that we cannot work out comes from the project's own code,
 * and is no sign of trouble by itself. What it would destroy or run is still not routine.
 */
function lenient(effect: Effect): Effect[] {
  const isUnknown =
    'target' in effect
      ? effect.target.path === undefined || effect.target.within?.unknown
      : effect.kind === 'network' && effect.host === undefined
  const isUnseen = effect.kind === 'danger' && /^unreadable\.(?:command|script)$/.test(effect.rule)
  if (isUnseen || (isUnknown && effect.kind === 'delete')) return [{ kind: 'act', act: 'unknown' }]
  return isUnknown ? [] : [effect]
}

const keyOf = (value: Value): unknown =>
  is(value, 'list')
    ? value.items.slice(0, 50).flatMap(optionsOf).map(textOf)
    : is(value, 'foreign')
      ? [value.name, value.subject]
      : textOf(value)

function callOnce(call: Call): Value {
  const { runtime, site, behaviour } = call
  runtime.spend(4)
  const { statements } = site.scope.unit.context.inquiry
  const given = [...call.values, ...call.named.values()]
  const key =
    runtime.repeated && hasEffect(behaviour)
      ? JSON.stringify([
          site.from,
          site.to,
          call.name,
          [...given, runtime.process.get(CWD) ?? null].flatMap(optionsOf).map(keyOf),
        ])
      : undefined
  const earlier = key === undefined ? undefined : runtime.repeated?.get(key)
  if (earlier !== undefined) return earlier
  const returned = VERBS[behaviour.does](call)
  const result = returned === undefined ? UNKNOWN : returned
  const step = call.added
  if (step) {
    if (key !== undefined) runtime.repeated?.set(key, result)
    if (step.statement.argv.length === 0)
      step.statement.argv = [call.name, ...call.values.slice(0, 2).map((value) => textOf(value).slice(0, 4096))]
    if (runtime.isSpeculative || site.scope.unit.isModule)
      for (const { effects } of statements.slice(step.index))
        (effects as Effect[]).splice(0, effects.length, ...effects.flatMap(lenient))
  }
  // Node's own functions hand their result to a callback, after an error that is usually none.
  const callback = call.values.at(-1)
  if (is(callback, 'closure') && !behaviour.callsItself)
    runtime.each({ kind: 'list', items: [result], open: true }, () =>
      runtime.invoke(callback, positional(behaviour.does === 'request' ? result : null, result), site),
    )
  return result
}

export function callLibrary(runtime: Runtime, site: Site, name: string, behaviour: Behaviour, args: Arguments): Value {
  const { values, named } = args
  if (behaviour.callsItself) return callOnce(new Call(runtime, site, name, behaviour, args))
  const keywords = [...named.keys()]
  const results = variantsOf([...values, ...named.values()]).map((variant) => {
    const settled = new Map(keywords.map((keyword, at) => [keyword, variant[values.length + at] as Value]))
    return callOnce(new Call(runtime, site, name, behaviour, { values: variant.slice(0, values.length), named: settled }))
  })
  return union(results)
}

// Giving values to variables: by assignment, and as the parameters of a function or script.
import { isKnown } from '../../model/marks.ts'
import { noteVariable } from '../assignments.ts'
import { bind, type Signature } from './binding.ts'
import { judgeBlocks } from './members.ts'
import { cast, operate } from './operators.ts'
import type { Calling, Runtime } from './runtime.ts'
import type { Block, Node, Span } from './syntax/nodes.ts'
import { derived, knownText, listOf, NOTHING, someOf, textOf, thingOf, UNKNOWN_VALUE, type Value } from './values.ts'

/** Properties whose setting changes nothing outside the shell. Those of a file, a process or a service do. */
const CHANGES_OBJECT = /^(?:attributes|isreadonly|unixfilemode|priorityclass|processoraffinity|starttype|currentdirectory)$/

/** Sets a slot, and reports what that implies. */
export function setVariable(runtime: Runtime, span: Span, name: string, value: Value | undefined): void {
  if (name.startsWith('env:')) noteVariable(runtime.begin(span), name.slice(4).toUpperCase(), value ? textOf(value) : '')
  else if (/^\w+:.*[/\\.]/.test(name)) runtime.begin(span).write(name, 'replace', { content: value && textOf(value) })
  else if (name.startsWith('function:') && value && !thingOf(value[0], 'script'))
    runtime.begin(span).danger('unreadable.command', name)
  runtime.scope.set(name, value)
}

function setPart(runtime: Runtime, target: Extract<Node, { type: 'member' | 'index' }>, value: Value): void {
  const object = runtime.evaluate(target.object)
  const key = knownText(runtime.evaluate(target.type === 'member' ? target.name : target.index))?.toLowerCase()
  const table = object.length === 1 ? thingOf(object[0], 'table') : undefined
  if (table && key !== undefined)
    return setTarget(runtime, target.object, [{ kind: 'table', entries: new Map(table.entries).set(key, value) }])
  judgeBlocks(runtime, [value], undefined)
  if (target.type === 'member' && (key === undefined || CHANGES_OBJECT.test(key))) runtime.begin(target).act('unknown')
  // Defaults can add `-Recurse`, or a path, to every later command.
  if (
    target.object.type === 'variable' &&
    target.object.name.endsWith('psdefaultparametervalues') &&
    !/:(?:encoding|erroraction)$/.test(key ?? '')
  )
    runtime.begin(target.object).act('unknown')
  if (target.type === 'index')
    setTarget(runtime, target.object, table ? derived(object, value) : listOf(someOf([...object, ...value])))
}

function setTarget(runtime: Runtime, target: Node, value: Value): void {
  if (target.type === 'variable') setVariable(runtime, target, target.name, value)
  else if (target.type === 'cast') setTarget(runtime, target.operand, cast(target.name, value))
  else if (target.type === 'member' || target.type === 'index') setPart(runtime, target, value)
  else if (target.type === 'array') {
    const { items } = target
    const isExact = value.length === items.length && value.every((item) => typeof item !== 'object' && isKnown(String(item)))
    items.forEach((item, at) =>
      setTarget(runtime, item, items.length === 1 ? value : isExact ? value.slice(at, at + 1) : derived(value)),
    )
  }
}

export function assign(runtime: Runtime, { target, operator, value }: Extract<Node, { type: 'assignment' }>): Value {
  const given = runtime.evaluate(value)
  const result = operator === '=' ? given : operate(operator.slice(0, -1), runtime.evaluate(target), given)
  setTarget(runtime, target, result)
  return result
}

function signatureOf({ parameters }: Block): Signature {
  const isSwitch = ({ types }: Block['parameters'][number]): boolean =>
    types.some((type) => /^switch$|switchparameter$/.test(type))
  return {
    names: new Map(parameters.map(({ name }) => [name, name])),
    switches: new Set(parameters.filter(isSwitch).map(({ name }) => name)),
    positional: parameters.filter((parameter) => !isSwitch(parameter)).map(({ name }) => name),
  }
}

/** Sets the block's parameters, and returns its automatic variables. */
export function bindParameters(runtime: Runtime, block: Block, { args, input }: Calling): Record<string, Value> {
  if (!args && !input && block.parameters.length === 0) return {}
  const signature = signatureOf(block)
  const bound = bind(args ?? [], signature)
  // Attributes can give a parameter other names and places, or a value from the pipeline.
  const isUnsure = !args || bound.misfit || args.some(({ value, isSplatted }) => isSplatted && !isKnown(textOf(value ?? [])))
  for (const { name, types, initial } of block.parameters) {
    const isPiped = input !== undefined && types.includes('parameter(')
    const absent = (): Value => {
      const preset = initial && runtime.evaluate(initial)
      if (isPiped || isUnsure) return someOf([...(preset ?? []), ...(isPiped ? input : UNKNOWN_VALUE)])
      return preset ?? (signature.switches.has(name) ? [false] : UNKNOWN_VALUE)
    }
    const value = bound.get(name) ?? absent()
    runtime.scope.set(name, types.some((type) => type.endsWith('[]')) ? listOf(value) : value)
  }
  const piped = input && { input, _: someOf(input), psitem: someOf(input) }
  return {
    args: args ? listOf(bound.rest.flat()) : NOTHING,
    psboundparameters: [{ kind: 'table', entries: bound.values }],
    ...piped,
  }
}

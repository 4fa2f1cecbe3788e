// Cmdlets that pass on, pick from or print what a pipeline carries.
import { elsewhere } from '../../environment.ts'
import { runScript } from '../../scripts.ts'
import { globsOf } from '../../windows/entries.ts'
import {
  fromOutput,
  derived,
  itemsOf,
  itemText,
  knownText,
  NOTHING,
  NUMBER_VALUE,
  someOf,
  textOf,
  thingOf,
  UNKNOWN_VALUE,
  type Item,
  type Value,
} from '../values.ts'
import { callOn, judgeBlocks, propertyOf } from '../members.ts'
import { fileOf, listingIn } from '../paths.ts'
import { runForEach, type Runtime } from '../runtime.ts'
import type { Node } from '../syntax/nodes.ts'
import type { CmdletReaders, Use } from './use.ts'

const pipedIn = ({ input, bound }: Use): Value => input ?? bound.get('inputobject') ?? UNKNOWN_VALUE

/** Wildcard patterns, one of which a file's name must fit to pass a test such as `Extension -eq '.log'`. */
function patternsFor(property: string, operator: string, value: Value): string[] | undefined {
  const texts = itemsOf(value).map(itemText)
  const test = operator.replace(/^-[ic](?=eq|like|in$|match)/, '-')
  if (test === '-match') {
    const [, start, words, end] =
      /^(\^?)((?:\\\.|[\w-])*(?:\((?:\?:)?[\w|-]+\))?)(\$?)$/.exec(texts.length === 1 ? (texts[0] as string) : '') ?? []
    if (!words || !/^(?:name|extension)$/.test(property)) return undefined
    const [stem = '', choices = ''] = words
      .replaceAll('\\', '')
      .replace(')', '')
      .split(/\((?:\?:)?/)
    return choices.split('|').map((choice) => `${start && property === 'name' ? '' : '*'}${stem}${choice}${end ? '' : '*'}`)
  }
  if (!/^-(?:eq|like|in)$/.test(test)) return undefined
  return property === 'name' ? texts : property === 'extension' ? texts.map((text) => `*${text}`) : undefined
}

const isPure = (node: Node): boolean =>
  node.type === 'literal' ||
  (node.type === 'variable' && node.name !== '_') ||
  (node.type === 'array' && node.items.every(isPure)) ||
  (node.type === 'group' && node.body.every(isPure))

function patternsIn(runtime: Runtime, node: Node | undefined): string[] | undefined {
  if (node?.type === 'array' && node.items.length === 1) return patternsIn(runtime, node.items[0])
  if (node?.type !== 'operation' || !node.left) return undefined
  if (node.operator === '-and' || node.operator === '-or') {
    const [left, right] = [patternsIn(runtime, node.left), patternsIn(runtime, node.right)]
    return node.operator === '-and' ? (left ?? right) : left && right && [...left, ...right]
  }
  const isTurned = node.operator === '-contains'
  const [member, other] = isTurned ? [node.right, node.left] : [node.left, node.right]
  const isOfItem =
    member.type === 'member' && !member.args && member.object.type === 'variable' && /^(?:_|psitem)$/.test(member.object.name)
  if (!isOfItem || member.name.type !== 'literal' || !isPure(other)) return undefined
  return patternsFor(String(member.name.value).toLowerCase(), isTurned ? '-in' : node.operator, runtime.evaluate(other))
}

function narrow(item: Item, names: readonly string[] | undefined): Item {
  const listing = names && listingIn(item)
  return listing && !listing.within.names ? fileOf({ text: '', path: listing.path, within: { ...listing.within, names } }) : item
}

export const PIPING: CmdletReaders = {
  each(use) {
    const { runtime, node, bound } = use
    const list = pipedIn(use)
    const given = [bound.get('process') ?? bound.get('parallel') ?? [], ...bound.rest]
    const name = knownText(bound.get('membername') ?? given[0])?.toLowerCase()
    if (name !== undefined) {
      // The name is a method's when it has arguments, or is one that is commonly called bare.
      const args = [...(bound.get('argumentlist') ?? []).map((item) => [item]), ...bound.rest]
      const isMethod =
        args.length > 0 || /^(?:delete|kill|stop|invoke|terminate|uninstall|trim|tostring|to(?:lower|upper))$/.test(name)
      return isMethod ? runtime.each(list, (item) => callOn(runtime, node, [item], name, args)) : propertyOf(runtime, list, name)
    }
    const blocks = itemsOf(given.flat())
    // Of several blocks the first runs before the items, and of three the last runs after them.
    const first = itemsOf(bound.get('begin') ?? (blocks.length > 1 ? blocks.splice(0, 1) : []))
    const last = itemsOf(bound.get('end') ?? (blocks.length > 1 ? blocks.splice(-1) : []))
    const run = (items: readonly Item[], over?: Value): Item[] =>
      items.flatMap((item) => {
        const script = thingOf(item, 'script')
        if (script) return over ? runForEach(runtime, script, over) : runtime.call(script, { dotted: true })
        use.step.danger('unreadable.command', itemText(item))
        return derived(list)
      })
    return [...run(first), ...run(blocks, list), ...run(last)]
  },
  where(use) {
    const { runtime, bound } = use
    const list = pipedIn(use)
    const test = bound.get('filterscript') ?? bound.get('property') ?? []
    const script = thingOf(test[0], 'script')
    if (script) runForEach(runtime, script, list)
    const operator = [...bound.values.keys()].find((name) => /^[ic]?(?:eq|like|in|match)$/.test(name))
    const patterns = script
      ? script.block.body.length === 1 && patternsIn(runtime, script.block.body[0])
      : operator && patternsFor(textOf(test).toLowerCase(), `-${operator}`, bound.get('value') ?? [])
    const names = patterns ? globsOf(patterns) : undefined
    return someOf(itemsOf(list).map((item) => narrow(item, names)))
  },
  select(use) {
    const { runtime, bound } = use
    const list = pipedIn(use)
    const expanded = bound.text('expandproperty')
    if (expanded !== undefined) return someOf(propertyOf(runtime, list, expanded.toLowerCase()))
    const properties = itemsOf(bound.get('property') ?? [])
    // Names alone show no secret, and a file still has the path that it had.
    if (
      properties.length > 0 &&
      !itemsOf(list).some((item) => thingOf(item, 'file')) &&
      properties.every((each) => /^(?:name|key)$/i.test(itemText(each)))
    )
      return UNKNOWN_VALUE
    return properties.every((each) => typeof each === 'string') ? someOf(list) : derived(list)
  },
  output: ({ bound, input }) => {
    const values = [bound.get('inputobject') ?? input ?? [], ...bound.rest]
    return values.length === 1 ? (values[0] as Value) : values.flat()
  },
  // A date in a format without separators is often part of a file's name.
  date: ({ bound }) =>
    /^[\w%. -]+$/.test(bound.text('format') ?? bound.text('uformat') ?? '')
      ? NUMBER_VALUE
      : [{ kind: 'object', type: 'datetime', text: '' }],
  string: (use) => [textOf(pipedIn(use), '\n')],
  print({ step, bound, input }) {
    step.context = { ...step.context, captured: false }
    step.output = textOf([...(input ?? []), ...bound.values.values(), ...bound.rest].flat())
    return fromOutput(step.finish())
  },
  invoke({ runtime, step, bound, input }) {
    // By place, a computer's name comes before the script block.
    const given = bound.get('scriptblock') ?? bound.rest.at(-1) ?? NOTHING
    const before = bound.rest.at(bound.values.has('scriptblock') ? -1 : -2)
    const args = (bound.get('argumentlist') ?? []).map((item) => ({ value: [item] }))
    const host =
      bound.text('computername') ??
      bound.text('hostname') ??
      bound.text('session') ??
      bound.text('vmname') ??
      (before && textOf(before))
    const file = bound.text('filepath')
    if (host !== undefined) step.contact('send', host)
    const changes = host === undefined ? undefined : { ...elsewhere(host), windows: true }
    if (file !== undefined)
      return fromOutput(
        runScript(
          step,
          file,
          args.map(({ value }) => textOf(value)),
          'powershell',
        ),
      )
    if (changes) return fromOutput(step.interpret('powershell', { source: textOf(given) }, changes))
    judgeBlocks(runtime, [bound.get('initializationscript') ?? NOTHING], undefined)
    // A job is a process of its own, whose changes do not come back.
    const run = (item: Item): Value => {
      const script = thingOf(item, 'script')
      if (script) return runtime.call(script, { args, input })
      return fromOutput(step.interpret('powershell', { source: itemText(item) }))
    }
    return itemsOf(given).flatMap((item) =>
      step.statement.program.endsWith('job') ? derived(runtime.repeat(() => run(item))) : run(item),
    )
  },
}

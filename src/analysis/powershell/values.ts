// What a PowerShell expression is known to give. Text that is partly unknown has marks, as everywhere in the analysis.
import { derivedFrom, isKnown, NUMBER, UNKNOWN } from '../../model/marks.ts'
import type { Context } from '../context.ts'
import { LimitPassed, MAX_VALUE_CHARS, MAX_WORDS } from '../limits.ts'
import { spelledForWindows } from '../windows/environment.ts'
import type { Block } from './syntax/nodes.ts'

export interface Script {
  readonly kind: 'script'
  readonly block: Block
  /** The text that the block's positions index. */
  readonly source: string
  readonly origin: Context['origin']
  /** For a function: its whole definition. */
  readonly definition?: string
}

export type Thing =
  | Script
  | { readonly kind: 'table'; readonly entries: ReadonlyMap<string, Value> }
  /** A file or folder. The path is absolute, unknown, or a reference to a listing. */
  | { readonly kind: 'file'; readonly path: string }
  /** A .NET object, or with `isType` its class. `text` is what it holds or names, such as a stream's path. */
  | { readonly kind: 'object'; readonly type: string; readonly text: string; readonly isType?: true }
  /** Any of these, any number of times. */
  | { readonly kind: 'some'; readonly items: readonly Item[] }

export type Item = string | number | boolean | Thing
/** The items that it would send down a pipeline; none for `$null`. `isList` tells a list of one from its item. */
export type Value = readonly Item[] & { readonly isList?: true }

export const NOTHING: Value = []
export const UNKNOWN_VALUE: Value = [UNKNOWN]
export const NUMBER_VALUE: Value = [NUMBER]

const MAX_ALTERNATIVES = 256

export function listOf(items: readonly Item[]): Value {
  if (items.length > MAX_WORDS) throw new LimitPassed(`a list of more than ${MAX_WORDS} items`)
  return Object.assign([...items], { isList: true as const })
}

export const isList = (value: Value): boolean => value.isList === true || value.length > 1

export function thingOf<Kind extends Thing['kind']>(
  item: Item | undefined,
  kind: Kind,
): Extract<Thing, { kind: Kind }> | undefined {
  return typeof item === 'object' && item.kind === kind ? (item as Extract<Thing, { kind: Kind }>) : undefined
}

/** Every item that the value may hold. */
export const itemsOf = (value: Value): Item[] => value.flatMap((item) => thingOf(item, 'some')?.items ?? [item])

export function itemText(item: Item): string {
  if (typeof item === 'boolean') return item ? 'True' : 'False'
  if (typeof item !== 'object') return String(item)
  if (item.kind === 'script') return item.source.slice(item.block.pos, item.block.end)
  if (item.kind === 'file') return spelledForWindows(item.path)
  if (item.kind === 'object') return derivedFrom(item.text)
  if (item.kind === 'some' && item.items.length === 1) return itemText(item.items[0] as Item)
  return derivedFrom(textOf(item.kind === 'some' ? item.items : [...item.entries.values()].flat()))
}

export function textOf(value: Value, separator = ' '): string {
  return bounded(value.map(itemText), separator)
}

function bounded(texts: readonly string[], separator: string): string {
  if (texts.reduce((length, text) => length + text.length + separator.length, 0) > MAX_VALUE_CHARS)
    throw new LimitPassed(`a value of more than ${MAX_VALUE_CHARS} characters`)
  return texts.join(separator)
}

/** What a file or a program gets when the value is sent to it. */
export const linesOf = (value: Value): string => (value.length === 0 ? '' : `${textOf(value, '\n')}\n`)

/** A program's output, line by line. */
export function fromOutput(output: string): Value {
  const text = output.replace(/\r?\n$/, '')
  if (text === '') return NOTHING
  const lines = text.split(/\r?\n/, MAX_ALTERNATIVES + 1)
  return lines.length > MAX_ALTERNATIVES ? [text] : lines
}

/** Unknown, but computed from the values, whose origin it keeps. */
export const derived = (...values: (Value | undefined)[]): Value => [
  derivedFrom(...values.map((value) => value && textOf(value))),
]

/** What is left of a value after filtering or sorting it. */
export function someOf(value: Value): Value {
  const distinct = new Map<unknown, Item>()
  for (const item of itemsOf(value))
    distinct.set(typeof item === 'object' && item.kind === 'file' ? `\0${item.path}` : item, item)
  const items = [...distinct.values()]
  if (items.length > MAX_ALTERNATIVES) return derived(items)
  if (items.length === 0 || (items.length === 1 && typeof items[0] === 'string' && !isKnown(items[0]))) return items
  return items.every((item) => typeof item === 'number' || item === NUMBER) ? NUMBER_VALUE : [{ kind: 'some', items }]
}

const isSameItem = (left: Item, right: Item | undefined): boolean =>
  left === right || (typeof left === 'object' && left.kind === 'file' && left.path === thingOf(right, 'file')?.path)

/** One of the two. Returns `left` itself when it already stands for both. */
export function either(left: Value, right: Value): Value {
  if (
    left === right ||
    (left.length === right.length && left.isList === right.isList && left.every((item, at) => isSameItem(item, right[at])))
  )
    return left
  const anyList = isList(left) || isList(right)
  // In a string `$null` is empty, which is how `"$folder\*"` becomes the top of the drive.
  const merged = someOf([left, right].flatMap((value) => (value.length === 0 && !anyList ? [''] : value)))
  const wasOpen = left.length === 1 && (thingOf(left[0], 'some') !== undefined || left[0] === merged[0])
  if (
    wasOpen &&
    itemsOf(left).length === itemsOf(merged).length &&
    typeof left[0] === typeof merged[0] &&
    anyList === isList(left)
  )
    return left
  return anyList ? listOf(merged) : merged
}

/** The texts that a value may have inside a string. */
function alternativesOf(value: Value): string[] {
  return value.length === 1 && !value.isList ? itemsOf(value).map(itemText) : [textOf(value)]
}

/** Computes text from one text of each value, for each of the few ways in which they may turn out. */
export function combine(values: readonly Value[], compute: (texts: string[]) => string = (texts) => bounded(texts, '')): Value {
  if (!values.some((value) => thingOf(value[0], 'some'))) return [compute(values.map((value) => textOf(value)))]
  const choices = values.map(alternativesOf)
  if (choices.reduce((count, { length }) => count * length, 1) > MAX_ALTERNATIVES)
    return [compute(values.map((value) => textOf(value)))]
  const ways = choices.reduce<string[][]>(
    (starts, texts) => starts.flatMap((start) => texts.map((text) => [...start, text])),
    [[]],
  )
  return someOf(ways.map(compute))
}

/** The value's one text, if all of it is known for sure. */
export function knownText(value: Value | undefined): string | undefined {
  const item = value?.length === 1 ? value[0] : undefined
  return (typeof item === 'string' && isKnown(item)) || typeof item === 'number' ? String(item) : undefined
}

/** Undefined when it cannot be decided. */
export function truthOf(value: Value): boolean | undefined {
  return value.length === 1 && typeof value[0] === 'boolean' ? value[0] : undefined
}

export const tableOf = (entries: Readonly<Record<string, Value>>): Thing => ({
  kind: 'table',
  entries: new Map(Object.entries(entries)),
})

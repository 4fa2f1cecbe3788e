// What an expression may come to. Text carries marks as everywhere else, and a value that we do not know is unknown text.
import { derivedFrom, NUMBER, PRIVATE, UNKNOWN } from '../../model/marks.ts'
import { MAX_VALUE_CHARS } from '../limits.ts'
import type { Scope } from './scope.ts'
import type { FunctionNode } from './syntax/tree.ts'

export interface List {
  readonly kind: 'list'
  readonly items: Value[]
  /** The items are what it may hold, in any number and order. */
  open: boolean
  /** Nothing that we cannot see changes it, so a test on it can be decided: the command line. */
  readonly fixed?: boolean
}

/** A dictionary, an object, a class or a module of the project. */
export interface Fields {
  readonly kind: 'fields'
  readonly fields: Map<string, Value>
  /** Where other names are looked up. */
  base?: Value
  readonly role?: 'class' | 'module' | 'fixed'
}

export interface Closure {
  readonly kind: 'closure'
  readonly node: FunctionNode
  readonly scope: Scope
  readonly self?: Value
}

/** Something from a library, by its dotted name. `subject` is the path or address that an object stands for. */
export interface Foreign {
  readonly kind: 'foreign'
  readonly name: string
  readonly subject?: string
}

export interface Choice {
  readonly kind: 'choice'
  readonly options: readonly Value[]
}

export type Value = string | number | boolean | null | List | Fields | Closure | Foreign | Choice

export interface Arguments {
  readonly values: readonly Value[]
  readonly named: ReadonlyMap<string, Value>
}

const MAX_OPTIONS = 64
const MAX_VARIANTS = 16
const MAX_SEARCHED = 200
const ORIGIN = /[\uFDD1-\uFDD4]/
const NO_NAMES: Arguments['named'] = new Map()

export const positional = (...values: Value[]): Arguments => ({ values, named: NO_NAMES })
export const listOf = (items: Value[], open = false): List => ({ kind: 'list', items, open })
export const fieldsOf = (fields: Iterable<readonly [string, Value]>, role?: Fields['role']): Fields => ({
  kind: 'fields',
  fields: new Map(fields),
  role,
})
export const foreign = (name: string, subject?: string): Foreign => ({ kind: 'foreign', name, subject })

export function is<Kind extends Exclude<Value, string | number | boolean | null>['kind']>(
  value: Value | undefined,
  kind: Kind,
): value is Extract<Value, { kind: Kind }> {
  return typeof value === 'object' && value?.kind === kind
}

export const isObjectOf = (value: Value | undefined, name: string): value is Foreign =>
  is(value, 'foreign') && value.name === name

export const optionsOf = (value: Value): readonly Value[] => (is(value, 'choice') ? value.options : [value])

/** Leaves out "nothing" when there is something else, since a call with it would only fail. */
export function usable(value: Value): readonly Value[] {
  const options = optionsOf(value)
  return options.length > 1 ? options.filter((option) => option !== null) : options
}

export function union(values: readonly Value[]): Value {
  if (values.length === 1) return values[0] as Value
  if (values.length === 2 && values[0] === values[1]) return values[0] as Value
  const distinct = new Map<unknown, Value>()
  for (const option of values.flatMap(optionsOf))
    distinct.set(is(option, 'foreign') ? `\0${option.name} ${option.subject}` : option, option)
  const options = [...distinct.values()]
  if (options.length > MAX_OPTIONS) options.push(taintOf(options.splice(MAX_OPTIONS - 1)))
  return options.length > 1 ? { kind: 'choice', options } : (options[0] ?? null)
}

/** The ways to settle the choices among `values`. When there are too many, each option is still taken once. */
export function variantsOf(values: readonly Value[], choices = usable): (readonly Value[])[] {
  if (!values.some((value) => is(value, 'choice'))) return [values]
  const all = values.map(choices)
  if (all.reduce((count, options) => count * options.length, 1) <= MAX_VARIANTS)
    return all.reduce<Value[][]>((heads, options) => heads.flatMap((head) => options.map((option) => [...head, option])), [[]])
  const longest = all.reduce((most, options) => Math.max(most, options.length), 0)
  return Array.from({ length: longest }, (_none, at) => all.map((options) => options[at % options.length] as Value))
}

/** An unknown value that keeps the origin of everything in `values`. */
export function taintOf(values: Iterable<Value | undefined>): string {
  const pending = new Set(values)
  let taint: string = UNKNOWN
  for (const value of pending) {
    if (typeof value === 'string') taint = ORIGIN.test(value) ? derivedFrom(taint, value) : taint
    else if (pending.size > MAX_SEARCHED) continue
    else if (is(value, 'list')) for (const item of value.items) pending.add(item)
    else if (is(value, 'choice')) for (const option of value.options) pending.add(option)
    else if (is(value, 'fields') && value.role === undefined)
      for (const field of [value.base, ...value.fields.values()]) pending.add(field)
    else if (isObjectOf(value, 'Environment')) pending.add(PRIVATE)
  }
  return taint
}

export function textOf(value: Value | undefined): string {
  if (typeof value === 'string') return value
  if (typeof value === 'number') return Number.isSafeInteger(value) ? String(value) : NUMBER
  if (typeof value === 'boolean') return NUMBER
  return isObjectOf(value, 'Path') ? (value.subject ?? UNKNOWN) : taintOf([value])
}

/** Nothing is known about it. */
export const isOpaque = (value: Value): boolean =>
  optionsOf(value).every((option) =>
    typeof option === 'string'
      ? /^[\uFDD0\uFDD5]*$/.test(option)
      : !is(option, 'list') && !(is(option, 'foreign') && option.subject),
  )

export function joined(values: readonly Value[], separator = ''): Value {
  const texts = variantsOf(values).map((variant) => {
    const parts = variant.map(textOf)
    const length = parts.reduce((sum, part) => sum + part.length + separator.length, 0)
    return length > MAX_VALUE_CHARS / MAX_OPTIONS && parts.filter((part) => part.length > 1000).length > 1
      ? taintOf(parts)
      : parts.join(separator).replace(/\uFDD0{2,}/g, UNKNOWN)
  })
  return union(texts)
}

/** What a loop over `value` sees. */
export function elementsOf(value: Value | undefined): List {
  if (is(value, 'list')) return value
  if (value === null || value === undefined) return listOf([])
  if (is(value, 'choice')) return listOf([...optionsOf(union(value.options.flatMap((option) => elementsOf(option).items)))], true)
  if (is(value, 'fields') && value.fields.size > 0) return listOf([...value.fields.keys()], true)
  return listOf([taintOf([value])], true)
}

/** Any one item. A list that looks empty may have been filled by code that we do not see. */
export const anyOf = ({ items }: List): Value => (items.length > 0 ? union(items) : UNKNOWN)

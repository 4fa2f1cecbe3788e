// Operators, formats and quoting.
import { isAbsolute } from '../../machine/paths.ts'
import { derivedFrom, hasMark, NUMBER, UNKNOWN } from '../../model/marks.ts'
import {
  elementsOf,
  foreign,
  is,
  isObjectOf,
  joined,
  listOf,
  optionsOf,
  taintOf,
  textOf,
  union,
  variantsOf,
  type Value,
} from './values.ts'

/** An absolute part drops the ones before it, except in Node's `path.join`. */
export function joinParts(parts: readonly string[], restarts: boolean): string {
  return parts.reduce((path, part) => {
    if (path === '' || (restarts && isAbsolute(part.replaceAll('\\', '/')))) return part
    return `${path.replace(/\/$/, '')}/${part.replace(/^\//, '')}`
  }, '')
}

/** Undefined when we cannot tell. Only what nothing unseen can change is decided: see `fixed`. */
export function truthOf(value: Value): boolean | undefined {
  if (typeof value === 'boolean') return value
  return is(value, 'list') && value.fixed && !value.open && value.items.length > 0 ? true : undefined
}

/** Fills the `%s` or `{}` fields of a format. */
export function filled(
  format: string,
  field: RegExp,
  valueOf: (key: string | undefined, turn: number) => Value | undefined,
): Value {
  const parts: Value[] = []
  let [at, turn] = [0, 0]
  for (const { 0: whole, 1: key, 2: style = '', index } of format.matchAll(field)) {
    const isEscape = /^(?:%%|\{\{|\}\})$/.test(whole)
    const value = isEscape ? whole.charAt(0) : (valueOf(key || undefined, turn++) ?? UNKNOWN)
    parts.push(format.slice(at, index), isEscape || /^!?s?$/.test(style) ? value : styled(value, style))
    at = index + whole.length
  }
  return joined([...parts, format.slice(at)])
}

function styled(value: Value, style: string): Value {
  if (/[dfxe%]$/.test(style)) return NUMBER
  return /^!?r$/.test(style) ? joined(["'", value, "'"]) : taintOf([value])
}

const PERCENT_FIELD = /%(?:\((\w+)\))?([-+ #\d.]{0,12}[a-z%])/g

const isPlain = (value: Value): value is string | number =>
  typeof value === 'number' || (typeof value === 'string' && !hasMark(value))

function compare(operator: string, left: Value, right: Value): Value {
  if (operator === 'in' || operator === 'not in') {
    if (!isPlain(left) || !is(right, 'list') || right.open || !right.items.every(isPlain)) return UNKNOWN
    const found = right.items.includes(left)
    return found || right.fixed ? found === (operator === 'in') : UNKNOWN
  }
  if (!isPlain(left) || !isPlain(right) || typeof left !== typeof right) return UNKNOWN
  const results: Record<string, boolean> = {
    '==': left === right,
    '!=': left !== right,
    '<': left < right,
    '>': left > right,
    '<=': left <= right,
    '>=': left >= right,
  }
  return results[operator] ?? UNKNOWN
}

function apply(operator: string, left: Value, right: Value): Value {
  if (/^(?:[=!]=|[<>]=?|(?:not )?in|instanceof)$/.test(operator)) return compare(operator, left, right)
  if (operator === 'format') return styled(left, textOf(right))
  const isNumber = (value: Value): boolean => typeof value === 'number' || value === NUMBER
  if (isNumber(left) && isNumber(right)) return NUMBER
  if (
    operator === '/' &&
    (isObjectOf(left, 'Path') || isObjectOf(right, 'Path') || (typeof right === 'string' && /\w/.test(right)))
  )
    return foreign('Path', joinParts([textOf(left), textOf(right)], true))
  if (operator === '%' && typeof left === 'string') {
    const values = is(right, 'list') && !right.open ? right.items : [right]
    return filled(left, PERCENT_FIELD, (key, turn) => (key && is(right, 'fields') ? right.fields.get(key) : values[turn]))
  }
  if (operator !== '+') return taintOf([left, right])
  if (!is(left, 'list') && !is(right, 'list')) return joined([left, right])
  const [first, second] = [elementsOf(left), elementsOf(right)]
  const items = [...first.items, ...second.items]
  return items.length > 1000 ? listOf([...optionsOf(union(items))], true) : listOf(items, first.open || second.open)
}

export const operate = (operator: string, left: Value, right: Value): Value =>
  union(variantsOf([left, right]).map(([first = null, second = null]) => apply(operator, first, second)))

/** As one word of a shell line. */
export function quoted(value: Value): Value {
  if (is(value, 'list')) return joined(value.items.map(quoted), ' ')
  return union(optionsOf(value).map((option) => `'${textOf(option).replaceAll("'", `'\\''`)}'`))
}

/** Unknown, and no longer a secret: what is made from a key is seldom the key. */
export const withoutSecrets = (taint: string): string => derivedFrom(taint.replace(/[\uFDD3\uFDD4]/g, ''))

// Operators and casts. Text is computed where its parts are known; arithmetic only ever gives "some number".
import { derivedFrom, isKnown, NUMBER, SECRET, UNKNOWN } from '../../model/marks.ts'
import { MAX_VALUE_CHARS } from '../limits.ts'
import {
  combine,
  derived,
  either,
  isList,
  itemsOf,
  itemText,
  knownText,
  listOf,
  NOTHING,
  NUMBER_VALUE,
  someOf,
  textOf,
  thingOf,
  truthOf,
  UNKNOWN_VALUE,
  type Value,
} from './values.ts'

const COMPARISON = /^-[ic]?(?:eq|ne|[gl][et]|(?:not)?(?:like|match))$/
const NUMERIC_TYPE = /^(?:u?int\d*|u?long|short|s?byte|double|float|single|decimal|bigint)$/
/** A pattern in which nothing is special but escaped punctuation. */
const PLAIN_PATTERN = /^(?:[^\\^$.|?*+()[\]{}]|\\\W)+$/

const isNumeric = (value: Value): boolean => value.length === 1 && (typeof value[0] === 'number' || value[0] === NUMBER)

/** `'{0}\{1}' -f $a, $b` */
export function format(template: string, args: Value): string {
  if (template.length * (textOf(args).length + 1) > MAX_VALUE_CHARS) return derivedFrom(template, textOf(args))
  return template.replace(/\{\{|\}\}|\{(\d+)([,:][^{}]*)?\}/g, (whole, index?: string, layout?: string) => {
    if (index === undefined) return whole[0] as string
    const item = args[Number(index)]
    if (item === undefined || args.some((each) => thingOf(each, 'some') && args.isList)) return derivedFrom(textOf(args))
    return layout && item !== NUMBER ? derivedFrom(itemText(item)) : itemText(item)
  })
}

/** Replaces plain text in each item. */
export function replaceIn(
  value: Value,
  search: string | undefined,
  replacement: string | undefined,
  ignoresCase: boolean,
): Value {
  return someOrSame(value, (text) => {
    if (!search || replacement === undefined || text.length * (replacement.length + 1) > MAX_VALUE_CHARS)
      return derivedFrom(text, replacement)
    // Turning separators round leaves a path what it was, known or not.
    if (!isKnown(text)) return /^[/\\]$/.test(search) && /^[/\\]$/.test(replacement) ? text : derivedFrom(text)
    return text.replace(new RegExp(search.replace(/\W/g, '\\$&'), ignoresCase ? 'gi' : 'g'), () => replacement)
  })
}

/** Maps the text of each item. */
export function someOrSame(value: Value, change: (text: string) => string): Value {
  const changed = value.flatMap((item) => combine([[item]], ([text = '']) => change(text)))
  return value.isList ? listOf(changed) : changed
}

export function splitText(value: Value, separator: string | undefined): Value {
  const text = knownText(value)
  return listOf(text === undefined || !separator ? derived(value) : text.split(separator, 1000))
}

const unescaped = (pattern: string | undefined): string | undefined =>
  pattern !== undefined && pattern.length < 1000 && PLAIN_PATTERN.test(pattern) ? pattern.replace(/\\(\W)/g, '$1') : undefined

function compare(operator: string, left: Value, right: Value): Value {
  // On a list, or on what may be one, a comparison keeps the items that fit.
  const text = textOf(left)
  if (isList(left) || thingOf(left[0], 'file') || (!isKnown(text) && !text.includes(SECRET))) return someOf([...left, false])
  const [one, other] = [left[0], right.length === 1 ? right[0] : undefined]
  const isDecided =
    /^-i?(?:eq|ne)$/.test(operator) && typeof one === 'string' && typeof other === 'string' && isKnown(one + other)
  return isDecided ? [(one.toLowerCase() === other.toLowerCase()) === operator.endsWith('eq')] : UNKNOWN_VALUE
}

function add(left: Value, right: Value): Value {
  if (isList(left)) return listOf([...left, ...right])
  if (left.length === 0) return right
  if (isNumeric(left)) return isNumeric(right) || knownText(left) !== undefined ? NUMBER_VALUE : combine([left, right])
  const [one, other] = [thingOf(left[0], 'table'), thingOf(right[0], 'table')]
  if (one && other) return [{ kind: 'table', entries: new Map([...one.entries, ...other.entries]) }]
  // What a listing gave may be one file or a list of them.
  const isListed =
    itemsOf(left).some((item) => !isKnown(thingOf(item, 'file')?.path ?? '')) ||
    itemsOf(right).some((item) => thingOf(item, 'file'))
  return isListed && typeof left[0] === 'object' ? listOf([...left, ...right]) : combine([left, right])
}

export function operate(operator: string, left: Value, right: Value): Value {
  if (COMPARISON.test(operator)) return compare(operator, left, right)
  const [one, other] = [truthOf(left), truthOf(right)]
  switch (operator.replace(/^-[ic](?=replace)/, '-')) {
    case '+':
      return add(left, right)
    case '-f':
      return combine([left], ([template = '']) => format(template, right))
    case '-join':
      return left.some((item) => thingOf(item, 'some')) ? derived(left) : [textOf(left, textOf(right))]
    case '-split':
      return splitText(left, right.length === 1 ? unescaped(knownText(right)) : undefined)
    case '-replace': {
      const replacement = right.length === 1 ? '' : knownText(right.slice(1))
      const isPlain = replacement !== undefined && !replacement.includes('$')
      return isPlain
        ? replaceIn(left, unescaped(knownText(right.slice(0, 1))), replacement, operator !== '-creplace')
        : derived(left, right)
    }
    case '-and':
      return one === false || other === false ? [false] : one && other ? [true] : UNKNOWN_VALUE
    case '-or':
      return one || other ? [true] : UNKNOWN_VALUE
    case '??':
      return left.length === 0 ? right : either(left, right)
    case '-as':
      return cast(thingOf(right[0], 'object')?.type ?? '', left)
    case '..':
      return listOf(NUMBER_VALUE)
    case '*':
    case '%':
      return isNumeric(left) ? NUMBER_VALUE : derived(left, right)
    default:
      return /^-[ic]?(?:not)?(?:contains|in)$|^-is/.test(operator) ? UNKNOWN_VALUE : NUMBER_VALUE
  }
}

export function operateOn(operator: string, operand: Value): Value {
  if (operator === ',') return listOf(operand)
  if (operator === '-join') return operate(operator, operand, [''])
  if (operator === '-split') return splitText(operand, undefined)
  if (operator === '-' && typeof operand[0] === 'number') return [-operand[0]]
  if (operator !== '-not' && operator !== '!') return NUMBER_VALUE
  const truth = truthOf(operand)
  return truth === undefined ? UNKNOWN_VALUE : [!truth]
}

export function cast(type: string, value: Value): Value {
  if (type === 'void') return NOTHING
  if (type === 'string') return combine([value])
  if (type === 'bool' || type === 'boolean') return truthOf(value) === undefined ? UNKNOWN_VALUE : value
  if (NUMERIC_TYPE.test(type)) return NUMBER_VALUE
  if (type === 'char')
    return typeof value[0] === 'number' && value.length === 1 ? [String.fromCharCode(value[0])] : derived(value)
  if (type === 'char[]') return listOf(value.flatMap((item) => cast('char', [item])))
  if (/^(?:array|string\[\]|object\[\]|collections\.(?:arraylist|generic\.list))/.test(type)) return listOf(value)
  if (/^(?:ordered|hashtable|pscustomobject|psobject|object|switch|scriptblock|uri|ref)$|\($/.test(type)) return value
  if (/^io\.(?:file|directory)info$/.test(type)) return value.map((item) => ({ kind: 'object', type, text: itemText(item) }))
  return value.length > 0 ? derived(value) : [UNKNOWN]
}

export function elementOf(list: Value, index: Value): Value {
  const key = knownText(index)
  const table = list.length === 1 ? thingOf(list[0], 'table') : undefined
  if (table && !list.isList)
    return (
      (key === undefined ? someOf([...table.entries.values()].flat()) : table.entries.get(key.toLowerCase())) ?? UNKNOWN_VALUE
    )
  if (!isList(list)) return typeof list[0] === 'object' ? list : derived(list)
  const isExact = /^-?\d+$/.test(key ?? '') && list.every((item) => typeof item !== 'object' && isKnown(String(item)))
  const item = isExact ? list.at(Number(key)) : undefined
  return item === undefined ? (list.length > 0 ? someOf(list) : UNKNOWN_VALUE) : [item]
}

// The methods of text, lists and dictionaries, under their Python and JavaScript names.
import { HINT_CHARS } from '../../catalog/token-shapes.ts'
import { derivedFrom, hasMark, isKnown, NUMBER, SECRET, UNKNOWN } from '../../model/marks.ts'
import { MAX_SCRIPT_BYTES } from '../limits.ts'
import { filled, operate } from './operators.ts'
import type { Runtime, Site } from './runtime.ts'
import {
  anyOf,
  elementsOf,
  fieldsOf,
  is,
  joined,
  listOf,
  optionsOf,
  positional,
  taintOf,
  textOf,
  union,
  variantsOf,
} from './values.ts'
import type { Arguments, Fields, List, Value } from './values.ts'

const BRACE_FIELD = /\{\{|\}\}|\{(\w*)([^{}]{0,40})\}/g
const MAX_ITEMS = 2000

/** A list that is built under an undecided test is known only by what it may hold. */
function addTo(list: List, { items, open }: List, runtime: Runtime): void {
  const isDoubtful = runtime.journal.doubt > 0
  const added = items.slice(0, MAX_ITEMS).map((item) => (isDoubtful ? union([item, null]) : item))
  list.items.push(...added)
  list.open ||= open || isDoubtful
  if (list.items.length <= MAX_ITEMS) return
  list.items.splice(0, list.items.length, union(list.items))
  list.open = true
}

function boundsOf(values: readonly Value[]): [number?, number?] | undefined {
  const isBound = (value: Value): boolean => value === null || typeof value === 'number'
  return values.length <= 2 && values.every(isBound)
    ? (values.map((value) => value ?? undefined) as [number?, number?])
    : undefined
}

function replaced(text: string, [old, replacement, count]: readonly Value[], all: boolean, { scope }: Site): Value {
  const { files, scriptReview } = scope.unit.context.inquiry
  if (typeof old !== 'string' || hasMark(old) || old === '' || typeof replacement !== 'string')
    return taintOf([text, replacement])
  // A script that is patched and then run is judged by its new text.
  const whole = scriptReview && !isKnown(text) && scope.unit.context.remote === undefined ? files.resolve(text) : text
  const parts = whole.split(old)
  if (parts.length * replacement.length > MAX_SCRIPT_BYTES) return derivedFrom(text, replacement)
  return all && count !== 1 ? parts.join(replacement) : whole.replace(old, () => replacement)
}

export function textMethod(text: string, method: string, { values, named }: Arguments, site: Site): Value | undefined {
  const [first] = values
  const isPython = site.scope.unit.language === 'python'
  switch (method) {
    case 'strip':
    case 'rstrip':
    case 'lstrip':
    case 'trim':
    case 'trimEnd':
    case 'chomp':
      if (first === '/' && method === 'rstrip') return text.replace(/(?<!\/)\/+$/, '')
      return first === undefined || first === '\n' ? text.trim() : derivedFrom(text)
    case 'encode':
    case 'decode':
    case 'toString':
    case 'to_s':
      return first === 'base64' || first === 'hex' ? derivedFrom(text) : text
    case 'read':
    case 'text':
    case 'quiet':
    case 'nothrow':
      return text
    case 'communicate':
      return listOf([text, UNKNOWN])
    case 'lower':
    case 'toLowerCase':
      return isKnown(text) ? text.toLowerCase() : derivedFrom(text)
    case 'upper':
    case 'toUpperCase':
      return isKnown(text) ? text.toUpperCase() : derivedFrom(text)
    case 'concat':
      return joined([text, ...values])
    case 'format':
      return isKnown(text) || /\{/.test(text)
        ? filled(text, BRACE_FIELD, (key, turn) => named.get(key ?? '') ?? values[Number(key ?? turn)])
        : undefined
    case 'join': {
      const list = elementsOf(isPython ? first : text)
      return isPython && (!list.open || text === ' ') ? joined(list.items, text) : taintOf([text, first])
    }
    case 'replace':
    case 'replaceAll':
      return union(variantsOf(values).map((variant) => replaced(text, variant, isPython || method === 'replaceAll', site)))
    case 'splitlines':
    case 'readlines':
    case 'split': {
      const separator = method === 'split' ? (first ?? /\s+/) : '\n'
      const isExact = (separator instanceof RegExp || typeof separator === 'string') && values.length < 2 && text.length < 10_000
      // A listing's lines are each among the paths that it stands for.
      if (/^\uFDD6[\da-f]*\uFDD7\n?$/.test(text) && text.includes('6c697374696e67')) return listOf([text.trim()], true)
      if (!isExact || (!isKnown(text) && !/\w/.test(text)) || text.includes('\uFDD6')) return listOf([derivedFrom(text)], true)
      return listOf((first === undefined ? text.trim() : text).split(separator), !isKnown(text))
    }
    case 'slice':
    case 'substring':
    case 'substr': {
      const bounds = boundsOf(values)
      if (bounds && !hasMark(text) && method === 'slice') return text.slice(...bounds)
      const [from = 0, to = from < 0 ? 0 : Infinity] = bounds ?? []
      return derivedFrom(to - from > 0 && to - from <= HINT_CHARS ? text.replaceAll(SECRET, '') : text)
    }
    case 'startswith':
    case 'endswith':
    case 'startsWith':
    case 'endsWith':
    case 'includes':
    case 'count':
    case 'find':
    case 'index':
    case 'indexOf':
      return values.some((value) => is(value, 'closure')) ? undefined : UNKNOWN
    default:
      return undefined
  }
}

export function listMethod(list: List, method: string, args: Arguments, site: Site, runtime: Runtime): Value | undefined {
  const { values } = args
  const [first = null] = values
  const { items, open } = list
  const mapped = (): List => runtime.each(list, (item, index) => runtime.invoke(first, positional(item, index, list), site))
  const flat = (nested: List): List => {
    const lists = nested.items.flatMap(optionsOf).map((item) => (is(item, 'list') ? item : listOf([item])))
    return listOf(lists.flatMap((each) => each.items).slice(0, MAX_ITEMS), true)
  }
  switch (method) {
    case 'append':
    case 'push':
    case 'add':
      addTo(list, listOf([...values]), runtime)
      return NUMBER
    case 'extend':
    case 'update':
      addTo(list, elementsOf(first), runtime)
      return null
    case 'insert':
    case 'unshift':
    case 'splice':
      items.splice(
        method === 'unshift' ? 0 : Number(typeof first === 'number' && first),
        0,
        ...values.slice(method === 'unshift' ? 0 : method === 'insert' ? 1 : 2),
      )
      list.open ||= method === 'splice' || runtime.journal.doubt > 0
      return method === 'splice' ? list : null
    case 'pop':
    case 'shift':
    case 'popleft':
    case 'remove':
    case 'sort':
    case 'reverse':
      if (method === 'shift' && !open && runtime.journal.doubt === 0) return items.shift() ?? null
      list.open = true
      return method === 'sort' || method === 'reverse' ? list : anyOf(list)
    case 'concat':
      return values.reduce<Value>((all, value) => operate('+', all, is(value, 'list') ? value : listOf([value])), list)
    case 'copy':
    case 'slice': {
      const bounds = open ? undefined : boundsOf(values)
      // The words after a program's name keep their place even when later ones are unknown.
      const start = list.fixed && typeof first === 'number' && first >= 0 ? first : 0
      return { ...list, items: items.slice(...(bounds ?? [start])), open: !bounds }
    }
    case 'join':
      return !open || first === ' ' ? joined(items, values.length > 0 ? textOf(first) : ',') : taintOf(items)
    case 'includes':
      return list.fixed ? operate('in', first, list) : UNKNOWN
    case 'map':
    case 'forEach':
      return mapped()
    case 'flatMap':
      return flat(mapped())
    case 'flat':
      return flat(list)
    case 'filter':
    case 'find': {
      if (is(first, 'closure')) mapped()
      const kept = listOf(is(first, 'closure') ? items.map((item) => runtime.narrowed(item, first)) : [...items], true)
      return method === 'filter' ? kept : union([anyOf(kept), null])
    }
    case 'some':
    case 'every':
      mapped()
      return UNKNOWN
    default:
      return undefined
  }
}

export function fieldsMethod(object: Fields, method: string, args: Arguments, site: Site, runtime: Runtime): Value | undefined {
  const [first = null, second] = args.values
  const { fields } = object
  // An empty dictionary is about to be filled by code that we do not follow.
  const all = (pick: (entry: [string, Value]) => Value): List =>
    fields.size > 0 ? listOf([...fields].map(pick), object.base !== undefined) : listOf([UNKNOWN], true)
  switch (method) {
    case 'get':
    case 'pop':
      return second !== undefined && typeof first === 'string' && isKnown(first) && !fields.has(first) && !object.base
        ? second
        : runtime.member(object, first, site)
    case 'set':
    case 'setdefault': {
      const value = union([second ?? null, ...(fields.has(textOf(first)) ? [fields.get(textOf(first)) as Value] : [])])
      runtime.journal.set(fields, textOf(first), value)
      return value
    }
    case 'update':
      for (const [key, value] of [...(is(first, 'fields') ? first.fields : []), ...args.named])
        runtime.journal.set(fields, key, value)
      if (first !== null && !is(first, 'fields'))
        for (const [key, value] of fields) runtime.journal.set(fields, key, union([value, UNKNOWN]))
      return null
    case 'copy':
      return { ...fieldsOf(fields), base: object.base }
    case 'keys':
      return all(([key]) => key)
    case 'values':
      return all(([, value]) => value)
    case 'items':
    case 'entries':
      return all((entry) => listOf(entry))
    default:
      return undefined
  }
}

// Library functions that only pass values along, and those that call the functions they are given.
import { derivedFrom, ENCODED, hasMark, isKnown, NUMBER, UNKNOWN } from '../../../model/marks.ts'
import { fieldsMethod } from '../methods.ts'
import { quoted } from '../operators.ts'
import type { LibraryCall, Verb } from '../runtime.ts'
import { elementsOf, fieldsOf, foreign, is, isObjectOf, listOf, positional, taintOf, textOf, type Value } from '../values.ts'

function subjectOf(call: LibraryCall): Value {
  const given = call.at(0) ?? UNKNOWN
  if (call.behaviour.of !== 'content') return given
  return isKnown(textOf(given)) ? call.context.inquiry.files.contentOf(textOf(given)) : UNKNOWN
}

export const DATA_VERBS = {
  nothing: () => UNKNOWN,
  same: subjectOf,
  text: (call) => call.text(0),
  derive(call) {
    const given = subjectOf(call)
    // Scripts use it to quote a word for the shell.
    return call.behaviour.of === 'json' && typeof given === 'string' && /\w/.test(given)
      ? JSON.stringify(given)
      : taintOf([given])
  },
  constant: ({ behaviour }) => (behaviour.as === undefined ? behaviour.of : foreign(behaviour.as)),
  length(call) {
    const given = call.at(0)
    return is(given, 'list') && given.fixed && !given.open ? given.items.length : NUMBER
  },
  items(call) {
    const { items, open } = elementsOf(call.at(0))
    return listOf([...items], open || /sorted|reversed|set/i.test(call.name))
  },
  numbered(call) {
    const { items, open } = elementsOf(call.at(0))
    return listOf(
      items.map((item) => listOf([NUMBER, item])),
      open,
    )
  },
  record(call) {
    const [first] = call.values
    const record = call.behaviour.of === 'into' && is(first, 'fields') ? first : fieldsOf([])
    for (const given of call.behaviour.of === 'environment' ? [foreign('Environment')] : call.values) {
      if (is(given, 'fields')) for (const [key, value] of given.fields) call.runtime.journal.set(record.fields, key, value)
      record.base ??= is(given, 'fields') ? given.base : isObjectOf(given, 'Environment') ? given : taintOf([given])
    }
    for (const [key, value] of call.named) record.fields.set(key, value)
    return /items|values/.test(call.name) ? taintOf([record]) : record
  },
  configure({ runtime, name, named }) {
    for (const [key, value] of named) runtime.attributes.set(name.replace(/\w+$/, key), value)
  },
  method(call) {
    const given = call.at(0) ?? UNKNOWN
    return is(given, 'fields')
      ? fieldsMethod(given, call.name.replace(/.*\./, ''), positional(), call.site, call.runtime)
      : taintOf([given])
  },
  decode(call) {
    const { at, of } = call.behaviour
    const text = call.text(0)
    const encoding = at === undefined ? of : textOf(call.at(at) ?? 'utf8')
    if (encoding?.startsWith('utf')) return text
    const isReadable = !hasMark(text) && (encoding === 'base64' || encoding === 'hex')
    return isReadable ? Buffer.from(text, encoding).toString() : derivedFrom(text, ENCODED)
  },
  quote: (call) => quoted(call.at(0) ?? UNKNOWN),
  apply(call) {
    const { at = 0 } = call.behaviour
    const { runtime, named } = call
    const values = named.has('args') ? elementsOf(named.get('args')).items : call.values.slice(at + 1)
    const callee = call.at(at, 'target') ?? UNKNOWN
    // The rest of a partial function's arguments come later.
    if (call.name.endsWith('partial') && values.length === 0) return callee
    runtime.each(listOf([callee], true), () =>
      runtime.invoke(callee, named.has('target') ? positional(...values) : { values, named }, call.site),
    )
    return UNKNOWN
  },
  map({ runtime, values: [first = UNKNOWN, list], site }) {
    // PHP names the function in a string.
    const callee = typeof first === 'string' && isKnown(first) ? foreign(first) : first
    return runtime.each(elementsOf(list), (item) => runtime.invoke(callee, positional(item), site))
  },
} satisfies Record<string, Verb>

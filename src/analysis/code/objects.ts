// Members and calls of everything but the program's own functions.
import { derivedFrom, isKnown, NUMBER, UNKNOWN } from '../../model/marks.ts'
import { callLibrary, stepAt } from './library-call.ts'
import { fieldsMethod, listMethod, textMethod } from './methods.ts'
import { withoutSecrets } from './operators.ts'
import type { Runtime, Site } from './runtime.ts'
import { anyOf, foreign, is, isObjectOf, optionsOf, positional, taintOf, textOf, union } from './values.ts'
import type { Arguments, Fields, Foreign, Value } from './values.ts'

/** Members of a response or a finished process that hold all of it. */
const WHOLE = /^(?:stdout|output|text|content|data|body|buffer)$/
const ABOUT = /^(?:length|returncode|status|status_code|ok|exitCode|stderr|pid)$/
const COMPUTED = '?'

function inherited(object: Value | undefined, name: string, depth = 0): Value | undefined {
  if (!is(object, 'fields') || depth > 16) return undefined
  return object.fields.has(name) ? object.fields.get(name) : inherited(object.base, name, depth + 1)
}

function fieldOf(runtime: Runtime, object: Fields, name: string, site: Site): Value {
  const found = isKnown(name)
    ? inherited(object, name)
    : union([...object.fields.values(), ...(object.fields.size === 0 ? [UNKNOWN] : [])])
  if (found === undefined) {
    if (object.role === 'module' && name === 'default') return object.base ?? object
    if (isObjectOf(object.base, 'Environment')) return runtime.member(object.base, name, site)
    return union(
      [...object.fields]
        .filter(([key]) => !isKnown(key))
        .map(([, value]) => value)
        .concat(object.role === 'fixed' ? null : UNKNOWN),
    )
  }
  const options = optionsOf(found).map((value) => {
    if (is(value, 'closure')) return object.role === 'module' ? value : { ...value, self: object }
    // Code that we do not follow may have flipped a switch in an object.
    return typeof value === 'boolean' && object.role !== 'fixed'
      ? UNKNOWN
      : typeof value === 'number' && object.role !== 'fixed'
        ? NUMBER
        : value
  })
  return union(options)
}

function foreignMember(runtime: Runtime, object: Foreign, key: string, site: Site): Value {
  const { library } = runtime
  if (key === 'default' || key === '__dict__') return object
  const name = library.nameOf(object.name, isKnown(key) ? key : COMPUTED)
  const behaviour = library.exact(name) ?? library.exact(`${object.name}.*`)
  if (!behaviour && runtime.attributes.has(name)) return runtime.attributes.get(name) as Value
  if (!behaviour?.property) return foreign(name, object.subject)
  return callLibrary(runtime, site, name, behaviour, positional(object.subject ?? key))
}

export function memberOf(runtime: Runtime, object: Value, key: Value, site: Site): Value {
  const name = textOf(key)
  if (is(object, 'foreign')) return foreignMember(runtime, object, name, site)
  if (is(object, 'fields')) return fieldOf(runtime, object, name, site)
  if (is(object, 'list')) {
    if (key === 'length') return object.fixed && !object.open ? object.items.length : NUMBER
    const isPlaced =
      typeof key === 'number' &&
      (!object.open || (object.fixed && key >= 0 && object.items.slice(0, key).every((item) => isKnown(textOf(item)))))
    return isPlaced ? (object.items.at(key) ?? (object.fixed && !object.open ? null : UNKNOWN)) : anyOf(object)
  }
  if (typeof object !== 'string') return UNKNOWN
  if (ABOUT.test(name)) return NUMBER
  // A folder's entry that Node gave as an object has its name under this key.
  return WHOLE.test(name) || (name === 'name' && isKnown(object)) ? object : derivedFrom(object)
}

/** Code that we do not see may call the functions that it is given, and write to the files. */
function callUnknown(runtime: Runtime, args: Arguments, site: Site, origin: string): string {
  const given = [...args.values, ...args.named.values()].flatMap(optionsOf)
  const taint = withoutSecrets(taintOf([origin, ...given.filter((value) => typeof value === 'string')]))
  const { files } = site.scope.unit.context.inquiry
  for (const value of given) {
    if (is(value, 'closure')) runtime.speculate(value, positional(...value.node.params.map(() => derivedFrom(origin))), site)
    else if (is(value, 'list') && !value.fixed) value.open = true
    else if (isObjectOf(value, 'File') && value.subject !== undefined) {
      const planned = files.planned(value.subject)
      if (planned?.kind === 'file') files.plan(value.subject, { ...planned, content: planned.content + taint })
    } else if (is(value, 'foreign') && /^(?:delete|shell|spawn)$/.test(runtime.library.exact(value.name)?.does ?? ''))
      runtime.speculate(value, positional(UNKNOWN), site)
  }
  return taint
}

function callForeign(runtime: Runtime, callee: Foreign, args: Arguments, site: Site): Value {
  const { name, subject } = callee
  const found = runtime.library.find(name)
  if (found) {
    const object = subject ?? (found.anyObject ? UNKNOWN : undefined)
    return callLibrary(
      runtime,
      site,
      name,
      found.behaviour,
      object === undefined ? args : { ...args, values: [object, ...args.values] },
    )
  }
  if (name.endsWith(`.${COMPUTED}`) && runtime.library.acts(name.slice(0, -2))) stepAt(runtime, site, name).act('unknown')
  const taint = callUnknown(runtime, args, site, UNKNOWN)
  // What a library returns goes by the name of what made it, so that its methods can be looked up.
  return taint === UNKNOWN ? callee : taint
}

export function callMethod(runtime: Runtime, object: Value, key: Value, args: Arguments, site: Site): Value {
  const method = textOf(key)
  const [first = null] = args.values
  const isOwn = is(object, 'fields') && (!isKnown(method) || inherited(object, method) !== undefined)
  if (!isOwn) {
    // A promise is followed as its value.
    if (method === 'then') return runtime.invoke(first, positional(object), site)
    if (method === 'catch' || method === 'finally') return (callUnknown(runtime, args, site, UNKNOWN), object)
    const isFunction = is(object, 'closure') || (is(object, 'foreign') && runtime.library.exact(object.name) !== undefined)
    if (isFunction && method === 'bind') return object
    if (isFunction && method === 'call') return runtime.invoke(object, positional(...args.values.slice(1)), site)
    if (isFunction && method === 'apply')
      return runtime.invoke(object, positional(...(is(args.values[1], 'list') ? args.values[1].items : [UNKNOWN])), site)
  }
  const isUnknownList =
    /^(?:forEach|map|flatMap|filter)$/.test(method) &&
    is(first, 'closure') &&
    !runtime.library.exact(is(object, 'foreign') ? `${object.name}.${method}` : '')
  if (isOwn || ((is(object, 'foreign') || (is(object, 'list') && typeof key === 'number')) && !isUnknownList))
    return runtime.invoke(memberOf(runtime, object, key, site), args, site)
  let result: Value | undefined
  if (is(object, 'list')) result = listMethod(object, method, args, site, runtime)
  else if (isUnknownList)
    result = listMethod({ kind: 'list', items: [taintOf([object])], open: true }, method, args, site, runtime)
  else if (is(object, 'fields')) result = fieldsMethod(object, method, args, site, runtime)
  else if (typeof object === 'string') result = textMethod(object, method, args, site)
  if (result !== undefined) return result
  const name = runtime.library.nameOf(COMPUTED, method)
  const origin = typeof object === 'string' ? object : UNKNOWN
  if (runtime.library.find(name)) return callForeign(runtime, foreign(name, origin), args, site)
  return derivedFrom(origin, callUnknown(runtime, args, site, origin))
}

export const callValue = (runtime: Runtime, callee: Value, args: Arguments, site: Site): Value =>
  is(callee, 'foreign') ? callForeign(runtime, callee, args, site) : callUnknown(runtime, args, site, UNKNOWN)

export const constructorOf = (made: Fields): Value | undefined => inherited(made, '__init__') ?? inherited(made, 'constructor')

/** A class with no constructor of its own is taken for a data class, whose arguments are its fields. */
export function fillFields(self: Fields, made: Fields, { values, named }: Arguments): void {
  const names = [...made.fields].filter(([, value]) => !is(value, 'closure')).map(([name]) => name)
  for (const [at, name] of names.slice(0, values.length).entries()) self.fields.set(name, values[at] as Value)
  for (const [name, value] of named) self.fields.set(name, value)
}

// Puts values into variables: assignments, patterns and parameters.
import { isKnown, STAR, UNKNOWN } from '../../model/marks.ts'
import { nameTests, narrow, tailOf } from './name-tests.ts'
import type { Runtime, Site } from './runtime.ts'
import type { Scope } from './scope.ts'
import type { Item, Node } from './syntax/tree.ts'
import { anyOf, elementsOf, fieldsOf, is, isObjectOf, listOf, optionsOf, taintOf, textOf, union, usable } from './values.ts'
import type { Arguments, Closure, Value } from './values.ts'

type Declares = 'block' | 'function' | undefined

export const siteIn = (scope: Scope): Site => ({ scope, from: 0, to: 0 })

function holderFor(name: string, scope: Scope, declares: Declares): Scope {
  if (scope.owner.outer?.has(name)) return scope.owner.parent?.holderOf(name) ?? scope.top
  if (declares !== undefined) return declares === 'block' ? scope : scope.owner
  return scope.holderOf(name) ?? scope.top
}

function store(runtime: Runtime, object: Value, key: Value, value: Value): void {
  const name = textOf(key)
  if (isObjectOf(object, 'Environment')) runtime.journal.set(runtime.process, name, value)
  else if (is(object, 'foreign')) {
    // Objects of one kind share a name, so each may hold what any was given.
    const dotted = `${object.name}.${name}`
    if (typeof value === 'string' || isObjectOf(value, 'Path'))
      runtime.attributes.set(dotted, union([runtime.attributes.get(dotted) ?? value, value]))
  } else if (is(object, 'fields')) {
    const others = !isKnown(name) && object.fields.has(name) ? [object.fields.get(name) as Value] : []
    runtime.journal.set(object.fields, name, union([value, ...others]))
  } else if (is(object, 'list')) {
    if (typeof key === 'number' && key >= 0 && key < object.items.length)
      object.items[key] = union([object.items[key] as Value, value])
    else if (object.items.push(value)) object.open = true
  }
}

export function bind(runtime: Runtime, target: Node, value: Value, scope: Scope, declares: Declares): void {
  switch (target.kind) {
    case 'name': {
      const holder = holderFor(target.name, scope, declares)
      holder.tails?.delete(target.name)
      return runtime.journal.set(holder.variables, target.name, value)
    }
    case 'assign': {
      const given = optionsOf(value).filter((option) => option !== null)
      const mayLack = given.length < optionsOf(value).length || value === UNKNOWN
      return bind(
        runtime,
        target.target,
        mayLack ? union([...given, runtime.evaluate(target.value, scope)]) : value,
        scope,
        declares,
      )
    }
    case 'member': {
      const [objects, key] = [runtime.evaluate(target.object, scope), runtime.evaluate(target.key, scope)]
      return optionsOf(objects).forEach((object) => store(runtime, object, key, value))
    }
    case 'list':
      return target.items.forEach(({ value: part, spread }, at) => {
        const afterSpread = target.items.slice(0, at).some((item) => item.spread)
        const picks = usable(value).map((option) => {
          const list = elementsOf(option)
          if (spread) return { ...list, items: list.items.slice(list.open ? 0 : at) }
          return afterSpread || !is(option, 'list') ? anyOf(list) : runtime.member(list, at, siteIn(scope))
        })
        bind(runtime, part, union(picks), scope, declares)
      })
    case 'record':
      return target.entries.forEach(({ key, value: part }) => {
        const name = key && runtime.evaluate(key, scope)
        // A field that an object literal lacks takes its default.
        const lacks =
          part.kind === 'assign' && is(value, 'fields') && !value.base && typeof name === 'string' && !value.fields.has(name)
        bind(
          runtime,
          part,
          name === undefined ? value : lacks ? null : runtime.member(value, name, siteIn(scope)),
          scope,
          declares,
        )
      })
    default:
      runtime.evaluate(target, scope)
  }
}

export function argumentsOf(
  runtime: Runtime,
  items: readonly Item[],
  scope: Scope,
): Arguments & { values: Value[]; open: boolean } {
  const [values, named] = [[] as Value[], new Map<string, Value>()]
  let open = false
  for (const item of items) {
    const value = runtime.evaluate(item.value, scope)
    if (item.name !== undefined) named.set(item.name, value)
    else if (item.spread === 'items') {
      const list = elementsOf(value)
      values.push(...(list.items.length > 1000 ? [anyOf(list)] : list.items))
      open ||= list.open || list.items.length > 1000
    } else if (item.spread === undefined) values.push(value)
    else if (is(value, 'fields')) for (const [key, field] of value.fields) named.set(key, field)
    else named.set(UNKNOWN, value)
  }
  return { values, named, open }
}

export function bindParameters(runtime: Runtime, { node, self }: Closure, args: Arguments, scope: Scope): void {
  const values = [...args.values]
  const named = new Map(args.named)
  const isUnbound = node.selfIsArgument && (self === undefined || (is(self, 'fields') && self.role === 'class'))
  if (node.self !== undefined) scope.variables.set(node.self, (isUnbound ? values.shift() : self) ?? UNKNOWN)
  // A decorator or a spread dictionary may pass what the call does not show.
  const mayGetMore = node.isDecorated === true || named.has(UNKNOWN)
  for (const { value: target, name = '', spread } of node.params) {
    const given =
      spread === 'items'
        ? listOf(values.splice(0))
        : spread
          ? fieldsOf(named)
          : values.length > 0
            ? values.shift()
            : named.get(name)
    named.delete(name)
    const isPython = scope.unit.language === 'python'
    if (given === undefined)
      bind(runtime, target, mayGetMore || (isPython && target.kind !== 'assign') ? UNKNOWN : null, scope, 'block')
    else bind(runtime, isPython && target.kind === 'assign' ? target.target : target, given, scope, 'block')
  }
}

export function recordOf(runtime: Runtime, node: Extract<Node, { kind: 'record' }>, scope: Scope): Value {
  const record = fieldsOf([])
  for (const entry of node.entries) {
    const key = entry.key && runtime.evaluate(entry.key, scope)
    const value = runtime.evaluate(entry.value, scope)
    if (key !== undefined) record.fields.set(textOf(key), value)
    else if (is(value, 'fields')) {
      for (const [name, field] of value.fields) record.fields.set(name, field)
      record.base ??= value.base
    } else record.base = isObjectOf(value, 'Environment') ? value : taintOf([value, record.base])
  }
  return record
}

/** Narrows the file names that `test` is about, and the paths that were built to end in them. */
export function assume(runtime: Runtime, test: Node, holds: boolean, scope: Scope): void {
  for (const { variable, patterns } of nameTests(test, holds, (node) => runtime.evaluate(node, scope))) {
    const holder = scope.holderOf(variable)
    const value = holder?.variables.get(variable) ?? null
    // A test on the start of a whole path says nothing about the name at its end.
    const isWholePath = optionsOf(value).some((option) => typeof option === 'string' && option.includes('/'))
    if (!holder || (isWholePath && patterns.some((pattern) => pattern.lastIndexOf(STAR) !== 0))) continue
    const narrowed = narrow(value, patterns)
    if (narrowed === value) continue
    runtime.journal.set(holder.variables, variable, narrowed)
    for (let inner: Scope | undefined = scope; inner && inner !== holder.parent; inner = inner.parent) {
      for (const [name, tail] of inner.tails ?? []) {
        const path = tail === variable ? inner.variables.get(name) : undefined
        if (path !== undefined) runtime.journal.set(inner.variables, name, narrow(path, patterns))
      }
    }
  }
}

export function assign(
  runtime: Runtime,
  { target, value: node, declares }: Extract<Node, { kind: 'assign' }>,
  scope: Scope,
): Value {
  const value = runtime.evaluate(node, scope)
  bind(runtime, target, value, scope, declares)
  const tail = target.kind === 'name' ? tailOf(node) : undefined
  if (tail !== undefined && target.kind === 'name')
    (holderFor(target.name, scope, declares).tails ??= new Map()).set(target.name, tail)
  return value
}

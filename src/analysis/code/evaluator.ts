// Follows a program without running it. Both ways of a test that we cannot decide are judged, and afterwards a variable
// holds any of the values that they gave it.
import { assertNever } from '../../model/assert-never.ts'
import { derivedFrom, hasMark, isKnown, NUMBER, UNKNOWN } from '../../model/marks.ts'
import type { Code, Context } from '../context.ts'
import { LimitPassed } from '../limits.ts'
import { argumentsOf, assign, assume, bind, bindParameters, recordOf, siteIn } from './bindings.ts'
import { Functions } from './functions.ts'
import { callLibrary } from './library-call.ts'
import type { Library } from './library.ts'
import { callMethod, callValue, constructorOf, fillFields, memberOf } from './objects.ts'
import { operate, quoted, truthOf } from './operators.ts'
import { CWD, type Runtime, type Site } from './runtime.ts'
import { Journal, Scope } from './scope.ts'
import { IMPORT, type FunctionNode, type Node } from './syntax/tree.ts'
import {
  anyOf,
  elementsOf,
  fieldsOf,
  foreign,
  is,
  isObjectOf,
  joined,
  listOf,
  optionsOf,
  positional,
  union,
  usable,
  variantsOf,
} from './values.ts'
import type { Arguments, Closure, List, Value } from './values.ts'

/** Past this many nodes, loops are no longer followed item by item, nor functions call by call. */
const THRIFTY_VISITS = 40_000
const MAX_VISITS = 400_000
const MAX_UNROLLED = 64
const MAX_CALL_DEPTH = 32

type Left = 'return' | 'loop' | 'throw' | undefined

interface Frame {
  readonly node: FunctionNode
  readonly returned: Value[]
  readonly yielded: Value[]
}

/** Where source text comes from, and how it is read. */
export interface Sources {
  treeOf(runtime: Runtime, scope: Scope): Node
  load(runtime: Runtime, name: string, site: Site): Value | undefined
}

export class Evaluator implements Runtime {
  readonly code: Code
  readonly library: Library
  readonly journal = new Journal()
  readonly process = new Map<string, Value>()
  readonly attributes = new Map<string, Value>()
  readonly argv: List
  output: string = UNKNOWN
  isDynamic = false
  isSpeculative = false
  repeated: Map<string, Value> | undefined
  /** What the program returns from its top level, as the body of a tool does. */
  readonly returned: Value[] = []
  readonly #sources: Sources
  readonly #frames: Frame[] = []
  readonly #functions = new Functions()
  #left: Left
  #visits = 0

  constructor(code: Code, context: Context, library: Library, sources: Sources) {
    this.code = code
    this.library = library
    this.#sources = sources
    this.process.set(CWD, union([context.cwd, ...(context.otherCwds ?? [])].map((cwd) => cwd ?? UNKNOWN)))
    const words = [...(code.argv ?? ['-'])]
    this.argv = { kind: 'list', items: words, open: words.some((word) => hasMark(word)), fixed: true }
  }

  run(scope: Scope): Value {
    const value = this.evaluate(this.#sources.treeOf(this, scope), scope)
    this.#left = undefined
    return value
  }

  /** Judges the functions that nothing we saw has called, but that a framework or a test runner may. */
  finish(exported: readonly Value[]): void {
    for (const closure of this.#functions.uncalled(exported, this)) {
      const given = closure.node.params.filter(({ spread }) => !spread).map(() => UNKNOWN)
      this.speculate(closure, positional(...given), siteIn(closure.scope))
    }
  }

  load(name: string, site: Site): Value | undefined {
    return this.#sources.load(this, name, site)
  }

  exit(): void {
    this.#left = 'throw'
  }

  spend(steps: number): void {
    if ((this.#visits += steps) > MAX_VISITS) throw new LimitPassed(`more than ${MAX_VISITS} steps of code`)
  }

  member(objects: Value, keys: Value, site: Site): Value {
    return union(variantsOf([objects, keys]).map(([object = null, key = null]) => memberOf(this, object, key, site)))
  }

  invoke(callees: Value, args: Arguments, site: Site): Value {
    return this.#oneOf(usable(callees).map((callee) => () => this.#invoke(callee, args, site)))
  }

  speculate(callee: Value, args: Arguments, site: Site): void {
    const { isSpeculative } = this
    this.isSpeculative = true
    this.#oneOf([() => this.invoke(callee, args, site), () => null])
    this.isSpeculative = isSpeculative
  }

  each({ items, open }: List, body: (item: Value, index: Value) => Value): List {
    const results: Value[] = []
    const pass = (item: Value, index: Value): void => {
      results.push(body(item, index))
      this.#left = undefined
    }
    const given = items.length > 0 ? items.filter((item) => item !== null || !open) : [UNKNOWN]
    const isUnrolled = given.length <= MAX_UNROLLED && this.#visits < THRIFTY_VISITS
    const batch = isUnrolled ? given : [union(given)]
    const isExact = isUnrolled && !open && items.length > 0
    const { repeated } = this
    if (!isExact) this.repeated ??= new Map()
    // Any pass may be the last, and a second round sees what the first one changed.
    for (let round = 0, differs = true; differs && round < (isExact || this.#visits > THRIFTY_VISITS ? 1 : 2); round++) {
      differs = false
      for (const [at, item] of batch.entries()) {
        if (isExact && at === 0) pass(item, at)
        else differs = this.journal.merge([this.journal.trial(() => pass(item, isExact ? at : NUMBER)), new Map()]) || differs
      }
    }
    this.repeated = repeated
    return listOf(isExact ? results : [...optionsOf(union(results))], !isExact)
  }

  narrowed(value: Value, { node, scope }: Closure): Value {
    const [parameter] = node.params
    const last = node.body.kind === 'block' && node.body.parts.length === 1 ? node.body.parts[0] : node.body
    if (parameter?.value.kind !== 'name' || last?.kind !== 'leave') return value
    const inner = new Scope(scope.unit, scope)
    inner.variables.set(parameter.value.name, value)
    assume(this, last.value, true, inner)
    return inner.variables.get(parameter.value.name) ?? value
  }

  evaluate(node: Node, scope: Scope): Value {
    this.spend(1)
    switch (node.kind) {
      case 'literal':
        return node.value
      case 'name':
        return this.#lookUp(node.name, scope)
      case 'member':
        return this.member(this.evaluate(node.object, scope), this.evaluate(node.key, scope), siteIn(scope))
      case 'call':
        return this.#call(node, scope)
      case 'list': {
        const { values, open } = argumentsOf(this, node.items, scope)
        return listOf(values, open)
      }
      case 'record':
        return recordOf(this, node, scope)
      case 'template':
        return joined(node.parts.map((part) => this.evaluate(part, scope)))
      case 'binary':
        return node.operator === '&&' || node.operator === '||'
          ? this.#logical(node, scope)
          : operate(node.operator, this.evaluate(node.left, scope), this.evaluate(node.right, scope))
      case 'unary':
        return this.#unary(node.operator, this.evaluate(node.value, scope))
      case 'branch':
        return this.#branch(node, scope)
      case 'function':
        return this.#functions.define({ kind: 'closure', node, scope })
      case 'class':
        return this.#class(node, scope)
      case 'assign':
        return assign(this, node, scope)
      case 'block': {
        const inner = node.scoped ? new Scope(scope.unit, scope, true) : scope
        let value: Value = null
        for (const part of node.parts) if (this.#left === undefined) value = this.evaluate(part, inner)
        return value
      }
      case 'loop':
        return this.each(node.over ? elementsOf(this.evaluate(node.over, scope)) : listOf([]), (item) => {
          if (node.target) bind(this, node.target, item, scope, 'block')
          return this.evaluate(node.body, scope)
        })
      case 'attempt':
        return this.#attempt(node, scope)
      case 'leave': {
        const value = this.evaluate(node.value, scope)
        const frame = this.#frames.at(-1)
        if (node.how === 'yield') return (frame?.yielded.push(value), UNKNOWN)
        if (node.how === 'return') (frame ?? this).returned.push(value)
        this.#left = node.how
        return null
      }
      case 'outer':
        scope.owner.outer = new Set([...(scope.owner.outer ?? []), ...node.names])
        return null
      case 'star':
        ;(scope.top.starred ??= []).push(this.evaluate(node.module, scope))
        return null
      case 'other':
        for (const part of node.parts) this.evaluate(part, scope)
        return UNKNOWN
      default:
        return assertNever(node)
    }
  }

  #lookUp(name: string, scope: Scope): Value {
    const value = scope.holderOf(name)?.variables.get(name)
    if (is(value, 'closure')) this.#functions.mention(value)
    if (value !== undefined) return value
    if (!isKnown(name)) return derivedFrom(name)
    for (const module of scope.top.starred ?? []) {
      const found = this.member(module, name, siteIn(scope))
      if (
        is(found, 'foreign') ? this.library.exact(found.name) || /^(?:os\.path|Environment)$/.test(found.name) : found !== UNKNOWN
      )
        return found
    }
    return memberOf(this, foreign(''), name, siteIn(scope))
  }

  #truthOf(value: Value): boolean | undefined {
    // A function that runs at a time we do not know may find its variables changed.
    return this.isSpeculative ? undefined : truthOf(value)
  }

  #unary(operator: Extract<Node, { kind: 'unary' }>['operator'], value: Value): Value {
    if (operator === 'quote') return quoted(value)
    if (operator === 'each') return is(value, 'list') ? anyOf(value) : value
    if (operator === 'not') return this.#truthOf(value) === undefined ? UNKNOWN : !truthOf(value)
    if (isObjectOf(value, 'TempFolder')) return value.subject ?? UNKNOWN
    // A generator under `with` gives what it yields; a listing gives itself.
    return is(value, 'list') && !value.items.some((item) => isObjectOf(item, 'Path') && hasMark(item.subject ?? ''))
      ? anyOf(value)
      : value
  }

  /** Exactly one of these runs. */
  #oneOf(branches: readonly (() => Value)[], after?: (left: readonly Left[]) => void): Value {
    if (branches.length === 1) return (branches[0] as () => Value)()
    this.spend(branches.length)
    const [values, lefts] = [[] as Value[], [] as Left[]]
    const outcomes = branches.map((branch) =>
      this.journal.trial(() => {
        values.push(branch())
        lefts.push(this.#left)
        this.#left = undefined
      }),
    )
    this.spend(outcomes.reduce((sum, changes) => sum + changes.size, 0))
    this.journal.merge(outcomes)
    this.#left = lefts.includes(undefined) ? undefined : (lefts.find((left) => left !== 'throw') ?? 'throw')
    after?.(lefts)
    return union(values)
  }

  #branch({ test, yes, no }: Extract<Node, { kind: 'branch' }>, scope: Scope): Value {
    const truth = this.#truthOf(this.evaluate(test, scope))
    if (truth !== undefined) return this.evaluate(truth ? yes : no, scope)
    const way = (holds: boolean) => () => (assume(this, test, holds, scope), this.evaluate(holds ? yes : no, scope))
    // After `if …: continue`, the test is known to have failed.
    return this.#oneOf(
      [way(true), way(false)],
      ([first, second]) => (first === undefined) !== (second === undefined) && assume(this, test, first === undefined, scope),
    )
  }

  #logical({ operator, left, right }: Extract<Node, { kind: 'binary' }>, scope: Scope): Value {
    const first = this.evaluate(left, scope)
    const truth = this.#truthOf(first)
    const goesOn = operator === '&&'
    if (truth !== undefined) return truth === goesOn ? this.evaluate(right, scope) : first
    let second: Value = null
    this.#oneOf([() => (assume(this, left, goesOn, scope), (second = this.evaluate(right, scope))), () => null])
    if (goesOn) return second === false ? false : typeof second === 'boolean' ? UNKNOWN : second
    const isSet = (value: Value): boolean =>
      typeof value === 'string' ? value !== '' && isKnown(value) : isObjectOf(value, 'Path')
    if (optionsOf(first).every(isSet)) return first
    return second === false ? UNKNOWN : union([...optionsOf(first).filter((value) => value !== null && value !== ''), second])
  }

  #attempt({ body, handlers, last }: Extract<Node, { kind: 'attempt' }>, scope: Scope): Value {
    // The body may stop anywhere, so a handler starts from what held before it or after it.
    const changes = this.journal.trial(() => void this.evaluate(body, scope))
    const bodyLeft = this.#left
    const succeeded = (): Value => (this.journal.merge([changes]), (this.#left = bodyLeft), null)
    const failed = (handler: Node) => () => (
      this.journal.merge(handler.kind === 'literal' ? [changes] : [changes, new Map()]),
      this.evaluate(handler, scope)
    )
    this.#left = undefined
    this.#oneOf([succeeded, ...handlers.map(failed)])
    const left = this.#left
    this.#left = undefined
    this.evaluate(last, scope)
    this.#left ??= left
    return null
  }

  #class({ bases, body }: Extract<Node, { kind: 'class' }>, scope: Scope): Value {
    const base = bases.map((each) => this.evaluate(each, scope)).find((each) => is(each, 'fields'))
    const inner = new Scope(scope.unit, scope)
    this.evaluate(body, inner)
    const made = { ...fieldsOf(inner.variables, 'class'), base }
    // Methods do not see the class's variables by name, and those that nothing calls share one object, as tests do.
    inner.variables.clear()
    const self = { ...fieldsOf([]), base: made }
    for (const method of made.fields.values()) if (is(method, 'closure')) this.#functions.define({ ...method, self })
    return made
  }

  #call(node: Extract<Node, { kind: 'call' }>, scope: Scope): Value {
    const { callee, from, to } = node
    const site = { scope, from, to }
    if (callee.kind === 'name' && callee.name === IMPORT)
      return callLibrary(this, site, 'import', { does: 'import' }, argumentsOf(this, node.args, scope))
    if (callee.kind !== 'member') return this.invoke(this.evaluate(callee, scope), argumentsOf(this, node.args, scope), site)
    const pairs = variantsOf([this.evaluate(callee.object, scope), this.evaluate(callee.key, scope)])
    const args = argumentsOf(this, node.args, scope)
    return this.#oneOf(
      pairs.map(
        ([object = null, key = null]) =>
          () =>
            callMethod(this, object, key, args, site),
      ),
    )
  }

  #invoke(callee: Value, args: Arguments, site: Site): Value {
    if (is(callee, 'closure')) return this.#enter(callee, args)
    if (!is(callee, 'fields') || callee.role !== 'class') return callValue(this, callee, args, site)
    const self = { ...fieldsOf([]), base: callee }
    const constructor = constructorOf(callee)
    if (is(constructor, 'closure')) this.#enter({ ...constructor, self }, args)
    else fillFields(self, callee, args)
    return self
  }

  #enter(closure: Closure, given: Arguments): Value {
    const { node } = closure
    // One more pass stands for any depth of recursion.
    if (this.#frames.filter((frame) => frame.node === node).length > 1) return null
    const isThrifty = this.#visits > THRIFTY_VISITS || this.#frames.length > MAX_CALL_DEPTH
    const args = this.#functions.enter(node, given, isThrifty, this.isSpeculative)
    if (!args) return UNKNOWN
    const scope = new Scope(closure.scope.unit, closure.scope)
    const frame: Frame = { node, returned: [], yielded: [] }
    this.#frames.push(frame)
    bindParameters(this, closure, args, scope)
    this.evaluate(node.body, scope)
    this.#frames.pop()
    if (this.#left === undefined) frame.returned.push(null)
    // Whoever calls a function that only throws may well catch it, and a subclass may replace it.
    this.#left = undefined
    return frame.yielded.length > 0 ? listOf(frame.yielded, true) : union(frame.returned)
  }
}

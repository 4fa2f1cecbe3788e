// Branches, loops and jumps: what the shell still knows after code that may or may not have run.
import { isKnown, UNKNOWN } from '../../model/marks.ts'
import type { Context } from '../context.ts'
import type { Changes } from '../windows/slots.ts'
import { Scope } from './scope.ts'
import { derived, either, itemsOf, itemText, NOTHING, someOf, thingOf, type Item, type Value } from './values.ts'

/** A list is followed item by item only for this many passes in one shell. */
const UNROLL_BUDGET = 2000
const JUMPS: Readonly<Record<string, Region['kind']>> = {
  break: 'loop',
  continue: 'loop',
  return: 'return',
  exit: 'exit',
  throw: 'throw',
}

/** Code that a jump leaves, with the state at each such jump. */
interface Region {
  readonly kind: 'loop' | 'return' | 'exit' | 'throw'
  readonly mark: number
  readonly jumps: Changes<Value>[]
}

const standsForOne = (item: Item): boolean => (typeof item === 'object' && item.kind !== 'file') || isKnown(itemText(item))

export class Flow {
  readonly scope: Scope
  /** The path being followed has jumped away, so its state counts for nothing after the branch. */
  protected ended = false
  readonly #regions: Region[] = []
  #passes = 0
  #breaks = 0

  constructor(context: Context) {
    this.scope = new Scope(context)
  }

  protected jump(keyword: string): void {
    const region = this.#regions.findLast(({ kind }) => kind === JUMPS[keyword])
    region?.jumps.push(this.scope.slots.since(region.mark))
    if (keyword === 'break') this.#breaks++
    this.ended = true
  }

  region(kind: Region['kind'], body: () => Value): Value {
    const { slots } = this.scope
    const { ended } = this
    const region: Region = { kind, mark: slots.mark(), jumps: [] }
    this.#regions.push(region)
    this.ended = false
    const value = body()
    this.#regions.pop()
    if (region.jumps.length === 0) this.ended ||= ended
    else {
      const atEnd = slots.rollBack(region.mark)
      slots.merge(this.ended ? region.jumps : [atEnd, ...region.jumps])
      this.ended = ended
    }
    return value
  }

  oneOf(branches: readonly (() => Value)[]): Value {
    if (branches.length === 1) return (branches[0] as () => Value)()
    const { slots } = this.scope
    const { ended } = this
    const outcomes = branches.map((branch) => {
      const mark = slots.mark()
      this.ended = false
      return { value: branch(), ended: this.ended as boolean, changes: slots.rollBack(mark) }
    })
    const goOn = outcomes.filter((outcome) => !outcome.ended)
    slots.merge((goOn.length > 0 ? goOn : outcomes).map(({ changes }) => changes))
    this.ended = ended || goOn.length === 0
    const values = outcomes.filter((outcome) => outcome.value.length > 0 || !outcome.ended).map(({ value }) => value)
    return values.length > 0 ? values.reduce(either) : NOTHING
  }

  /** A handler starts from any point of the body. */
  protected attempt(body: () => Value, handlers: readonly (() => Value)[]): Value {
    if (handlers.length === 0) return body()
    const { slots } = this.scope
    const [mark, { ended }] = [slots.mark(), this]
    const value = this.region('throw', body)
    const changes = slots.rollBack(mark)
    this.ended = ended
    const failing = handlers.map((handler) => () => (slots.merge([new Map(), changes]), handler()))
    return this.oneOf([() => (slots.merge([changes]), value), ...failing])
  }

  repeat(body: () => Value): Value {
    const { slots } = this.scope
    const { ended } = this
    const items: Item[] = []
    // A second pass sees what the first one changed. What still changes then is unknown in a last one.
    for (let pass = 0; pass < 3; pass++) {
      const mark = slots.mark()
      items.push(...this.region('loop', body))
      const changed = slots.blur(mark).filter((key) => !itemsOf(slots.get(key)).includes(UNKNOWN))
      if (changed.length === 0) break
      if (pass === 1) for (const key of changed) slots.set(key, either(slots.get(key), derived(slots.get(key))))
    }
    this.ended = ended
    return someOf(items)
  }

  each(list: Value, body: (item: Item) => Value): Value {
    const all = list.length > 0 ? itemsOf(list) : [UNKNOWN]
    this.#passes += all.length
    const items = this.#passes > UNROLL_BUDGET ? someOf(all) : all
    const isSure = items === all && !list.some((item) => thingOf(item, 'some'))
    const { slots } = this.scope
    const { ended } = this
    // A pass that reaches a `break` may be the last.
    const [mark, passEnds] = [slots.mark(), [] as Changes<Value>[]]
    const values = items.flatMap((item) => {
      const breaks = this.#breaks
      const value = isSure && standsForOne(item) ? this.region('loop', () => body(item)) : this.repeat(() => body(item))
      if (this.#breaks > breaks) passEnds.push(slots.since(mark))
      return value
    })
    if (passEnds.length > 0) {
      slots.merge([slots.rollBack(mark), ...passEnds])
    }
    this.ended = ended
    return values
  }
}

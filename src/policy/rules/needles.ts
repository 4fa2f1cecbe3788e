// Finds the few items, of thousands, that a text could match: each is filed under words that any match must contain.
// A search takes time linear in the text, whatever the number of items.

const MAX_NEEDLE = 24
/** A shorter word occurs in most texts. */
const SHORT = 3

/** Words of which a match contains all. */
export type Words = readonly string[]
/** Holds when any one of its alternatives does. */
export type Condition = readonly Words[]

interface Node<T> {
  readonly next: Map<number, Node<T>>
  readonly items: T[]
}

const pairAt = (text: string, at: number): number =>
  ((text.charCodeAt(at) & 127) << 7) | (at + 1 < text.length ? text.charCodeAt(at + 1) & 127 : 0)

const node = <T>(): Node<T> => ({ next: new Map(), items: [] })

/** A text's spacing, folders and letter case may differ from a pattern's, so only what lies between them counts. */
const needlesOf = (words: Words): string[] =>
  words.flatMap((word) => word.toLowerCase().match(/[\w.@:=+#\u4e00-\u9fff-]+/g) ?? []).map((word) => word.slice(-MAX_NEEDLE))

export class NeedleIndex<T> {
  readonly #root = node<T>()
  /** By the first two characters of each needle, which rule out most places in a text with one look. */
  readonly #starts = new Uint8Array(1 << 14)
  /** Items that have no needle. */
  readonly #always: T[] = []

  /** A match of an item meets all of its conditions. */
  constructor(items: readonly T[], conditionsOf: (item: T) => readonly Condition[]) {
    const options = items.map((item) => conditionsOf(item).map((condition) => condition.map(needlesOf)))
    const counts = new Map<string, number>()
    for (const needle of options.flat(3)) counts.set(needle, (counts.get(needle) ?? 0) + 1)
    const cost = (needle: string): number => (counts.get(needle) ?? 0) + (needle.length < SHORT ? 20 : 0) + 1 / needle.length
    const total = (needles: readonly string[]): number => needles.reduce((sum, needle) => sum + cost(needle), 0)
    for (const [at, item] of items.entries()) {
      const usable = (options[at] ?? []).filter(
        (condition) => condition.length > 0 && condition.every(({ length }) => length > 0),
      )
      const rarest = usable.map((condition) =>
        condition.map((all) => all.reduce((best, next) => (cost(next) < cost(best) ? next : best))),
      )
      const [needles] = rarest.sort((left, right) => total(left) - total(right))
      if (needles) for (const needle of needles) this.#file(needle, item)
      else this.#always.push(item)
    }
  }

  #file(needle: string, item: T): void {
    let current = this.#root
    for (let at = 0; at < needle.length; at++) {
      const next = current.next.get(needle.charCodeAt(at)) ?? node<T>()
      current.next.set(needle.charCodeAt(at), next)
      current = next
    }
    current.items.push(item)
    const pair = pairAt(needle, 0)
    this.#starts.fill(1, pair, pair + (needle.length === 1 ? 128 : 1))
  }

  /** `text` is in lower case. */
  find(text: string): Set<T> {
    const found = new Set(this.#always)
    const [first, starts] = [this.#root.next, this.#starts]
    let reached: Set<Node<T>> | undefined
    for (let start = 0; start < text.length; start++) {
      if (starts[pairAt(text, start)] === 0) continue
      let current = first.get(text.charCodeAt(start))
      for (let at = start + 1; current; current = at < text.length ? current.next.get(text.charCodeAt(at++)) : undefined) {
        if (current.items.length > 0) (reached ??= new Set()).add(current)
      }
    }
    for (const { items } of reached ?? []) for (const item of items) found.add(item)
    return found
  }
}

// A shell's named values, with a journal, so that a branch that may not run can be taken back and merged with the others.

export type Changes<T> = ReadonlyMap<string, T>

export class Slots<T> {
  readonly #values = new Map<string, T>()
  readonly #journal: [key: string, before: T | undefined][] = []
  readonly #initial: (key: string) => T
  readonly #either: (left: T, right: T) => T

  /** `initial` gives a value that was never set. `either` stands for one of two, and returns `left` if that already does. */
  constructor(initial: (key: string) => T, either: (left: T, right: T) => T) {
    this.#initial = initial
    this.#either = either
  }

  /** Only what was set. */
  get own(): ReadonlyMap<string, T> {
    return this.#values
  }

  get(key: string): T {
    return this.#values.get(key) ?? this.#initial(key)
  }

  /** Undefined takes it back to its initial value. */
  set(key: string, value: T | undefined): void {
    this.#journal.push([key, this.#values.get(key)])
    this.#put(key, value)
  }

  #put(key: string, value: T | undefined): void {
    if (value === undefined) this.#values.delete(key)
    else this.#values.set(key, value)
  }

  mark(): number {
    return this.#journal.length
  }

  since(mark: number): Changes<T> {
    return new Map(this.#journal.slice(mark).map(([key]) => [key, this.get(key)]))
  }

  /** Takes back all changes since `mark`, and returns them. */
  rollBack(mark: number): Changes<T> {
    const changes = this.since(mark)
    for (const [key, before] of this.#journal.splice(mark).reverse()) this.#put(key, before)
    return changes
  }

  /** Leaves what holds after any one of the branches. Returns the keys whose value changed. */
  merge(branches: readonly Changes<T>[]): string[] {
    const keys = new Set(branches.flatMap((changes) => [...changes.keys()]))
    return [...keys].filter((key) => {
      const before = this.get(key)
      const merged = branches.map((changes) => changes.get(key) ?? before).reduce((left, right) => this.#either(left, right))
      if (merged !== before) this.set(key, merged)
      return merged !== before
    })
  }

  /** The changes since `mark` may or may not have happened. */
  blur(mark: number): string[] {
    return mark === this.#journal.length ? [] : this.merge([new Map(), this.rollBack(mark)])
  }
}

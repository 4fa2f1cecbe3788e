// Variables, and a journal of changes to them so that the branches of a test can be followed one after the other.
import type { CodeLanguage, Context } from '../context.ts'
import { union, type Value } from './values.ts'

/** One source text. */
export interface Unit {
  readonly language: CodeLanguage
  readonly source: string
  readonly context: Context
  /** Its file, if it has one. */
  readonly path: string | undefined
  /** It was imported, rather than run. */
  readonly isModule: boolean
}

export class Scope {
  readonly unit: Unit
  readonly parent: Scope | undefined
  readonly variables = new Map<string, Value>()
  /** The scope of the function or file that this one is part of. */
  readonly owner: Scope
  /** Names that belong to an outer scope although they are assigned here. */
  outer: Set<string> | undefined
  /** For a variable that holds a path: the variable that gave its last part. */
  tails: Map<string, string> | undefined
  /** Modules whose names were all imported. */
  starred: Value[] | undefined

  constructor(unit: Unit, parent?: Scope, isBlock = false) {
    this.unit = unit
    this.parent = parent
    this.owner = isBlock && parent ? parent.owner : this
  }

  get top(): Scope {
    return this.parent?.top ?? this
  }

  holderOf(name: string): Scope | undefined {
    return this.variables.has(name) ? this : this.parent?.holderOf(name)
  }
}

type Cells = Map<string, Value>
export type Changes = Map<Cells, Cells>

export class Journal {
  readonly #entries: [cells: Cells, key: string, before: Value | undefined][] = []
  /** How many undecided tests the code being followed lies under. */
  doubt = 0

  set(cells: Cells, key: string, value: Value): void {
    if (this.doubt > 0) this.#entries.push([cells, key, cells.get(key)])
    cells.set(key, value)
  }

  /** Runs `branch`, takes its changes back and returns them. */
  trial(branch: () => void): Changes {
    const mark = this.#entries.length
    this.doubt++
    branch()
    this.doubt--
    const changes: Changes = new Map()
    for (const [cells, key, before] of this.#entries.splice(mark).reverse()) {
      const changed = changes.get(cells) ?? (changes.set(cells, new Map()).get(cells) as Cells)
      if (!changed.has(key)) changed.set(key, cells.get(key) as Value)
      if (before === undefined) cells.delete(key)
      else cells.set(key, before)
    }
    return changes
  }

  /** One of `outcomes` happened. Returns whether something that was set before may now differ. */
  merge(outcomes: readonly Changes[]): boolean {
    let differs = false
    for (const cells of new Set(outcomes.flatMap((changes) => [...changes.keys()]))) {
      for (const key of new Set(outcomes.flatMap((changes) => [...(changes.get(cells)?.keys() ?? [])].reverse()))) {
        const before = cells.get(key)
        const values = outcomes.map((changes) => (changes.get(cells)?.has(key) ? changes.get(cells)?.get(key) : before))
        const after = union(values.filter((value) => value !== undefined))
        differs ||= before !== undefined && before !== after
        this.set(cells, key, after)
      }
    }
    return differs
  }
}

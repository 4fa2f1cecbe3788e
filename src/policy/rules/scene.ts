// One call as the user's rules see it. What several rules need is worked out once, on first use.
import type { Places } from '../../machine/places.ts'
import type { Call } from '../../model/call.ts'
import { display } from '../../model/marks.ts'
import type { Analysis, Statement } from '../../model/statement.ts'

const MAX_CHILDREN = 5000

export class Scene {
  readonly call: Call
  readonly analysis: Analysis
  readonly places: Places
  #params: Map<string, string | undefined> | undefined
  #listings: Map<string, Map<string, string> | undefined> | undefined

  constructor(call: Call, analysis: Analysis, places: Places) {
    this.call = call
    this.analysis = analysis
    this.places = places
  }

  /** The statement stands for the tool call itself, not for a command. */
  isTool(statement: Statement): boolean {
    return this.analysis.toolClass !== 'exec' && statement === this.analysis.statements[0]
  }

  /** An argument as text, or undefined when there is none. Dots in `key` descend. */
  param(key: string): string | undefined {
    this.#params ??= new Map()
    if (!this.#params.has(key)) {
      const field = (value: unknown, name: string): unknown =>
        typeof value === 'object' && value !== null && Object.hasOwn(value, name)
          ? (value as Record<string, unknown>)[name]
          : undefined
      const value = field(this.call.args, key) ?? key.split('.').reduce(field, this.call.args)
      this.#params.set(key, typeof value === 'string' ? value : JSON.stringify(value))
    }
    return this.#params.get(key)
  }

  /** A folder's entries by their lower-case names. Undefined when it cannot be listed. */
  listing(folder: string): ReadonlyMap<string, string> | undefined {
    this.#listings ??= new Map()
    if (!this.#listings.has(folder)) {
      const children = this.places.machine.children(folder, MAX_CHILDREN)
      this.#listings.set(folder, children && new Map(children.map(({ name }) => [name.toLowerCase(), name])))
    }
    return this.#listings.get(folder)
  }
}

/** The program, its arguments and its redirect targets, as an `argv.pipeline` pattern spells them. */
export function lineOf({ program, argv, redirects }: Statement): string {
  const words = [...argv.slice(1), ...redirects].map(display).map((word) => (/\s/.test(word) ? `"${word}"` : word))
  return [program, ...words].join(' ')
}

// Looks names up in what the catalog knows about a language's libraries.
import { JAVASCRIPT } from '../../catalog/libraries/javascript.ts'
import { PYTHON } from '../../catalog/libraries/python.ts'
import { PERL, PHP, RUBY } from '../../catalog/libraries/scripting.ts'
import { hasEffect, type Behaviour, type LibraryTable } from '../../catalog/libraries/spec.ts'
import type { CodeLanguage } from '../context.ts'

const TABLES: Partial<Record<CodeLanguage, LibraryTable>> = {
  python: PYTHON,
  javascript: JAVASCRIPT,
  perl: PERL,
  ruby: RUBY,
  php: PHP,
}
const MAX_NAME_CHARS = 200

const wordPattern = (words: Iterable<string>): string => `(?<![\\w$])(?:${[...words].join('|').replaceAll('$', '\\$')})(?![\\w$])`

export class Library {
  readonly #entries = new Map<string, Behaviour>()
  readonly #aliases = new Map<string, string>()
  /** By the last word of a name with an effect: what else must stand in the source for it to be that name. */
  readonly #triggers = new Map<string, RegExp[]>()
  readonly #actingRoots = new Set<string>()
  readonly #anyTrigger: RegExp
  readonly #ignoredEnding: string | undefined

  constructor({ names, aliases, ignoredEnding }: LibraryTable) {
    this.#ignoredEnding = ignoredEnding
    for (const [spellings, name] of Object.entries(aliases))
      for (const each of spellings.split(/\s+/)) this.#aliases.set(each, name)
    const roots = new Map<string, RegExp>()
    for (const [spellings, row] of Object.entries(names)) {
      const behaviour = typeof row === 'string' ? { does: row } : row
      for (const name of spellings.trim().split(/\s+/)) {
        this.#entries.set(name, behaviour)
        const [root = '', ...rest] = name.split('.')
        const last = rest.at(-1) ?? root
        if (!hasEffect(behaviour) || last === '*') continue
        if (rest.length > 0) this.#actingRoots.add(root)
        if (!roots.has(root)) roots.set(root, new RegExp(wordPattern([root.replace('*', '\\w+'), ...this.#spellingsOf(root)])))
        const needs = behaviour.needs ?? (rest.length > 0 && root !== '*' ? (roots.get(root) as RegExp) : /^/)
        for (const word of [last, ...(rest.length === 0 ? this.#spellingsOf(root) : [])])
          this.#triggers.set(word, [...(this.#triggers.get(word) ?? []), needs])
      }
    }
    const words = [...this.#triggers.keys()].flatMap((word) => (ignoredEnding ? [word, word + ignoredEnding] : [word]))
    this.#anyTrigger = new RegExp(wordPattern(words.filter((word) => /^[\w$-]+$/.test(word))), 'g')
  }

  #spellingsOf(root: string): string[] {
    return [...this.#aliases].flatMap(([spelling, name]) =>
      name.split('.')[0] === root ? [spelling.split(/[./]/)[0] as string] : [],
    )
  }

  #withoutEnding(word: string): string {
    const ending = this.#ignoredEnding
    return ending !== undefined && word.endsWith(ending) ? word.slice(0, -ending.length) : word
  }

  /** The one spelling of `owner.key`. An empty name is the global object. */
  nameOf(owner: string, key: string): string {
    const name = (owner === '' ? '' : `${owner.length > MAX_NAME_CHARS ? '?' : owner}.`) + this.#withoutEnding(key)
    return this.#aliases.get(name) ?? name
  }

  exact(name: string): Behaviour | undefined {
    return this.#entries.get(name)
  }

  /** `anyObject` is set when only the method's own name fitted, so that its object is its first argument. */
  find(name: string): { behaviour: Behaviour; anyObject: boolean } | undefined {
    const [first, last] = [name.indexOf('.'), name.lastIndexOf('.')]
    const [root, method] = [name.slice(0, first), name.slice(last)]
    const entries = this.#entries
    const own = entries.get(name) ?? (first < 0 ? undefined : (entries.get(`${root}.*${method}`) ?? entries.get(`${root}.*`)))
    const behaviour = own ?? (first < 0 ? undefined : entries.get(`*${method}`))
    return behaviour && { behaviour, anyObject: !own }
  }

  /** Whether some function of this module has an effect. */
  acts(module: string): boolean {
    return this.#actingRoots.has(module)
  }

  /**
   * Where the words end that may name a function with an effect. Source without one has no effect that we report:
   * however a function is imported or renamed, its own name and its module's are spelled out somewhere.
   */
  *triggersIn(source: string): Generator<number> {
    const holds = new Map<string, boolean>()
    for (const { 0: word, index } of source.matchAll(this.#anyTrigger)) {
      if (!holds.has(word))
        holds.set(word, this.#triggers.get(this.#withoutEnding(word))?.some((needs) => needs.test(source)) ?? false)
      if (holds.get(word)) yield index + word.length
    }
  }
}

const libraries = new Map<CodeLanguage, Library>()

export function libraryOf(language: CodeLanguage): Library {
  let library = libraries.get(language)
  if (!library) libraries.set(language, (library = new Library(TABLES[language] as LibraryTable)))
  return library
}

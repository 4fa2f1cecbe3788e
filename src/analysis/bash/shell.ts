// What one bash process knows: variables, functions, arguments and folder. Changes are journalled, so that a subshell
// can be taken back and a branch that may not have run can be blurred.
import type { Function as FunctionNode } from 'unbash'
import { isProjectSecret } from '../../catalog/secret-paths.ts'
import { isSecretName, TOKEN_SHAPE } from '../../catalog/token-shapes.ts'
import { derivedFrom, isKnown, NUMBER, SECRET, UNKNOWN } from '../../model/marks.ts'
import type { ShellState } from '../../model/session.ts'
import type { Context } from '../context.ts'
import { LimitPassed, MAX_VALUE_CHARS } from '../limits.ts'

export interface ShellFunction {
  readonly node: FunctionNode
  /** The text that the node's positions index. */
  readonly source: string
  readonly origin: Context['origin']
  /** It may not have been defined, in which case the program of that name runs. */
  readonly uncertain?: true
}

type Words = readonly string[]
/** `null` is unset. */
type Slot = Words | ShellFunction | null

// Slots that no variable's name can collide with.
const CWDS = '.cwd'
const ARGUMENTS = '.arguments'
export const FOLDER_STACK = '.stack'
export const ERREXIT = '.errexit'

const MAX_CWDS = 4
const MAX_KEPT_VARIABLES = 200
const MAX_KEPT_CHARS = 16_384
const BARE_WORD = /^[^\s/\\\uFDD0-\uFDDA]{6,}$/
const NUMERIC = /^(?:-?\d+|\uFDD5)$/
const NUMBER_VARIABLES = new Set([
  '$',
  '!',
  '?',
  '#',
  'RANDOM',
  'SRANDOM',
  'SECONDS',
  'LINENO',
  'PPID',
  'BASHPID',
  'UID',
  'EUID',
  'EPOCHSECONDS',
])

const sameWords = (left: Words, right: Words): boolean =>
  left.length === right.length && left.every((word, at) => word === right[at])

function either(key: string, left: Slot | undefined, right: Slot | undefined): Slot {
  const defined = [left, right].find((slot): slot is ShellFunction => !!slot && 'node' in slot)
  if (defined) return { ...defined, uncertain: true }
  const [one, other] = [left as Words | undefined, right as Words | undefined]
  if (one && other && sameWords(one, other)) return one
  const all = [...(one ?? []), ...(other ?? [])]
  if (key === CWDS) return new Set(all).size > MAX_CWDS ? [UNKNOWN] : [...new Set(all)]
  if (key === ERREXIT || key.endsWith('()')) return null
  return [one && other && all.every((word) => NUMERIC.test(word)) ? NUMBER : derivedFrom(...all)]
}

export class Shell {
  readonly #base: Context
  readonly #slots = new Map<string, Slot>()
  readonly #journal: [key: string, before: Slot | undefined][] = []
  readonly #exported = new Set<string>()
  #exportsAll = false

  constructor(base: Context, argv: Words) {
    this.#base = base
    this.#slots.set(
      CWDS,
      [base.cwd, ...(base.otherCwds ?? [])].map((cwd) => cwd ?? UNKNOWN),
    )
    this.#slots.set(ARGUMENTS, argv)
  }

  #put(key: string, slot: Slot): void {
    this.#journal.push([key, this.#slots.get(key)])
    this.#slots.set(key, slot)
  }

  /** The folders that the shell may be in, likeliest first. */
  get cwds(): Words {
    return this.#slots.get(CWDS) as Words
  }

  set cwds(cwds: Words) {
    this.#put(CWDS, either(CWDS, cwds, []))
  }

  /** `$0`, then the arguments. */
  get argv(): Words {
    return this.#slots.get(ARGUMENTS) as Words
  }

  set argv(argv: Words) {
    this.#put(ARGUMENTS, argv)
  }

  /** A variable's elements; a plain variable has one. Undefined when it is not set. */
  elements(name: string): Words | undefined {
    if (name === '@' || name === '*') return this.argv.slice(1)
    const slot = this.#slots.get(name)
    if (slot !== undefined) return (slot as Words | null) ?? undefined
    let value: string | undefined
    if (/^\d/.test(name)) value = this.argv[Number(name)] ?? (this.argv.every(isKnown) ? undefined : UNKNOWN)
    else if (name === 'PWD') value = this.cwds.length === 1 ? this.cwds[0] : UNKNOWN
    else if (name === 'BASH_SOURCE') value = this.argv[0]
    else if (NUMBER_VARIABLES.has(name)) value = NUMBER
    else if (name === 'IFS') value = ' \t\n'
    else if (name !== 'OLDPWD' && name !== '_') value = this.#base.env(name)
    return value === undefined ? undefined : [value]
  }

  get(name: string): string | undefined {
    return this.elements(name)?.[0]
  }

  set(name: string, value: string | Words | undefined): void {
    if (typeof value === 'string' && value.length > MAX_VALUE_CHARS)
      throw new LimitPassed(`a value of more than ${MAX_VALUE_CHARS} characters`)
    // Once expanded, a password no longer stands beside the name by which masking would know it.
    const isPassword =
      typeof value === 'string' &&
      isSecretName(name) &&
      BARE_WORD.test(value) &&
      !isProjectSecret(value) &&
      value.search(TOKEN_SHAPE) < 0
    this.#put(name, typeof value === 'string' ? [isPassword ? UNKNOWN : value] : (value ?? null))
  }

  /** Without a name, every variable: `set -a`. */
  export(name?: string): void {
    if (name === undefined) this.#exportsAll = true
    else this.#exported.add(name)
  }

  functionNamed(name: string): ShellFunction | undefined {
    return (this.#slots.get(`${name}()`) as ShellFunction | null | undefined) ?? undefined
  }

  define(name: string, definition: ShellFunction | undefined): void {
    this.#put(`${name}()`, definition ?? null)
  }

  /** Any variable may have been set by code that we could not read. */
  forgetVariables(): void {
    for (const [key, slot] of this.#slots) if (/^\w+$/.test(key) && slot) this.set(key, UNKNOWN)
  }

  /** What a program started now would see. */
  readonly env = (name: string): string | undefined => {
    const inherited = this.#base.env(name)
    if (name === 'PWD') return this.get(name)
    if (!this.#slots.has(name)) return inherited
    return inherited !== undefined || this.#exportsAll || this.#exported.has(name) ? this.get(name) : undefined
  }

  mark(): number {
    return this.#journal.length
  }

  /** Takes back all changes since `mark`, and returns them. */
  rollBack(mark: number): Map<string, Slot | undefined> {
    const changes = new Map<string, Slot | undefined>()
    for (const [key, before] of this.#journal.splice(mark).reverse()) {
      if (!changes.has(key)) changes.set(key, this.#slots.get(key))
      if (before === undefined) this.#slots.delete(key)
      else this.#slots.set(key, before)
    }
    return changes
  }

  /** Takes back a subshell's changes. A key that it made up, and that nothing out here sets, is no secret of the user's. */
  leaveSubshell(mark: number): void {
    if (mark === this.#journal.length) return
    const { places, scripts } = this.#base.inquiry
    for (const [name, slot] of this.rollBack(mark)) {
      const isMadeUp = isSecretName(name) && Array.isArray(slot) && !slot.join().includes(SECRET)
      const isUnset = !this.#slots.has(name) && places.machine.env[name] === undefined && scripts.length === 0
      if (isMadeUp && isUnset && this.#base.depth === 0) this.#put(name, [UNKNOWN])
    }
  }

  /** Makes the state what holds after any one of these sets of changes. Returns whether a value that was set became less sure. */
  merge(branches: readonly ReadonlyMap<string, Slot | undefined>[]): boolean {
    let blurred = false
    for (const key of new Set(branches.flatMap((changes) => [...changes.keys()]))) {
      const before = this.#slots.get(key)
      const outcomes = branches.map((changes) => (changes.has(key) ? changes.get(key) : before))
      const merged = outcomes.reduce((left, right) => (left === right ? left : either(key, left, right)))
      if (merged !== undefined) this.#put(key, merged)
      blurred ||= Array.isArray(before) && Array.isArray(merged) && !sameWords(before, merged) && merged[0] !== NUMBER
    }
    return blurred
  }

  /** The changes since `mark` may or may not have happened. */
  blur(mark: number): boolean {
    return mark < this.#journal.length && this.merge([this.rollBack(mark), new Map()])
  }

  /** The newest variables and functions, for a persistent shell's next call. What is dropped is unknown there. */
  state(): ShellState {
    const variables: [string, string][] = []
    const functions: [string, string][] = []
    for (const [key, slot] of [...this.#slots].slice(-MAX_KEPT_VARIABLES)) {
      if (slot && 'node' in slot) functions.push([key.slice(0, -2), slot.source.slice(slot.node.pos, slot.node.end)])
      else if (/^\w+$/.test(key))
        variables.push([key, slot?.length === 1 && (slot[0] as string).length < MAX_KEPT_CHARS ? (slot[0] as string) : UNKNOWN])
    }
    const [cwd = UNKNOWN, another] = this.cwds
    return {
      cwd: another === undefined && isKnown(cwd) ? cwd : undefined,
      variables: Object.fromEntries(variables),
      functions: Object.fromEntries(functions),
    }
  }
}

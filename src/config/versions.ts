// The last good version of each input, and the cheap check that tells when a file has a new one.
import type { Machine, TextResult } from '../machine/machine.ts'
import type { Problem } from '../model/problem.ts'
import { hasError } from './report.ts'
import { MAX_FILE_BYTES } from './yaml.ts'

/** Two writes within one tick of the file system's clock leave the same stamp, so a young stamp proves nothing. */
const STAMP_TICK_MS = 25

export interface Reading<T> {
  /** With errors, the part that could be read. */
  readonly value: T
  readonly problems: readonly Problem[]
  /** It cannot be fallen back on: there is no such file, or its examples have not been tried yet. */
  readonly provisional?: boolean
}

export class Versions<T> {
  latest: Reading<T>
  #good: Reading<T> | undefined

  constructor(nothing: T, earlier?: Versions<T>) {
    this.#good = earlier && earlier.#good
    this.latest = { value: nothing, problems: [], provisional: true }
  }

  offer(reading: Reading<T>): void {
    this.latest = reading
    if (!reading.provisional && !hasError(reading.problems)) this.#good = reading
  }

  /** The input is gone, and what it said must not come back. */
  forget(nothing: T): void {
    this.#good = undefined
    this.offer({ value: nothing, problems: [], provisional: true })
  }

  get inForce(): T {
    return ((hasError(this.latest.problems) && this.#good) || this.latest).value
  }

  get unusable(): boolean {
    return !this.#good && hasError(this.latest.problems)
  }
}

export class WatchedFile {
  readonly path: string
  content: TextResult = { failure: 'missing' }
  readonly #machine: Machine
  #stamp: string | undefined
  #doubtUntil = 0

  constructor(machine: Machine, path: string) {
    this.#machine = machine
    this.path = path
  }

  /** Whether `content` has just changed. One `stat` when the file has not. */
  refresh(): boolean {
    const stamp = this.#currentStamp()
    if (stamp === this.#stamp && this.#doubtUntil === 0) return false
    const now = performance.now()
    if (stamp !== this.#stamp) this.#doubtUntil = stamp === '' ? 0 : now + STAMP_TICK_MS
    else if (now > this.#doubtUntil) this.#doubtUntil = 0
    const [before, isFirst] = [this.content, this.#stamp === undefined]
    this.#stamp = stamp
    this.content = this.#machine.readText(this.path, MAX_FILE_BYTES)
    return isFirst || before.text !== this.content.text || before.failure !== this.content.failure
  }

  #currentStamp(): string {
    const machine = this.#machine
    const entry = machine.entry(this.path)
    if (entry?.kind !== 'symlink') return entry?.stamp ?? ''
    return `${entry.stamp}>${machine.entry(machine.realPath(this.path))?.stamp}`
  }
}

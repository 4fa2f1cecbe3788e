import type { Wording } from './language.ts'

/** Something wrong with a setting or a rules document. */
export interface Problem {
  /** An `error` keeps that version out of force. A `notice` changes nothing. */
  readonly severity: 'error' | 'notice'
  /** Absent for config that was handed over in code. */
  readonly file?: string
  readonly line?: number
  /** The dotted key, such as `guard.mode` or `deny.2.command`. */
  readonly key?: string
  /** The cause and what to do, masked. */
  readonly message: Wording
}

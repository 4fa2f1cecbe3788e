// What a host lends the gate for one call: who is calling, and how to reach a person and a model.
import type { Language } from '../model/language.ts'
import type { Question } from '../model/question.ts'
import type { Nobody } from '../model/refusal.ts'

/** The host's own words for how an approval request ended. */
export type ApprovalOutcome = 'allowed-once' | 'rejected' | 'cancelled' | 'unavailable'

/** Shows `question.text` to a person. It should take the question down when `signal` aborts. A throw counts as `unavailable`. */
export type Ask = (question: Question, signal: AbortSignal) => Promise<ApprovalOutcome>

export interface ModelRoute {
  readonly provider: string
  readonly model: string
}

export interface ModelRequest extends ModelRoute {
  /** Absent when the user chose none: the host should then reason as little as the model allows. */
  readonly effort?: string
  readonly system: string
  readonly user: string
  readonly maxTokens: number
  readonly signal: AbortSignal
}

/** The host's model service. */
export interface HostModel {
  /** The session's model, or the host's default outside a session. */
  route(): ModelRoute | undefined
  /** Resolves to the reply's text, and rejects with the cause on any failure. */
  complete(request: ModelRequest): Promise<string>
}

export interface Seat {
  /** Empty for an approval request that names no call. */
  readonly callId: string
  /** The caller's session. */
  readonly session: string
  /** The session at the top of the caller's chain of parents: `session` itself, unless the caller is a sub-agent. */
  readonly root: string
  /** Aborts when the turn is cancelled. */
  readonly signal: AbortSignal
  /** The user's language as far as the host can tell. The `language` setting outranks it. */
  readonly language: Language
  /** The sandbox mode in force. Default: the preset's. */
  readonly sandbox?: string
  /** The address of the host's own web server. */
  readonly hostUrl?: string
  readonly person: Ask | Nobody
  readonly model?: HostModel
  /** What the user typed in the root session, oldest first. Called only for a review. */
  userMessages(): readonly string[]
}

// The two ends of settling: all that is known about a call, and what became of it.
import type { Config } from '../config/schema.ts'
import type { SettledBy } from '../model/audit.ts'
import type { Call } from '../model/call.ts'
import type { Undoability } from '../model/change.ts'
import type { Language } from '../model/language.ts'
import type { Settler } from '../model/preset.ts'
import type { GrantListing, Scope } from '../model/question.ts'
import type { Refusal } from '../model/refusal.ts'
import type { Grant } from '../model/session.ts'
import type { Verdict } from '../model/verdict.ts'
import type { Desk } from './desk.ts'
import type { Holder, Memory } from './memory.ts'
import type { Consultation, Reviewer } from './reviewer/reviewer.ts'
import type { Seat } from './seat.ts'

/** One call before the gate, with the means to settle it. */
export interface Hearing extends Holder {
  readonly call: Call
  readonly seat: Seat
  readonly config: Config
  readonly language: Language
  /** The preset's row of the tier table, after its switches. */
  readonly tier: { readonly finding: Settler; readonly residual: Settler }
  /** Those in force when the call arrived. */
  readonly grants: readonly Grant[]
  readonly desk: Desk
  readonly memory: Memory
  readonly reviewer: Reviewer
  assessUndo(verdict: Verdict): Promise<Undoability>
}

export interface Answer {
  /** The chain's verdict, with any finding that arose while settling. */
  readonly verdict: Verdict
  readonly allowed: boolean
  readonly by: SettledBy
  readonly label: string
  readonly refusal?: Refusal
  /** The grants on whose strength it is allowed. */
  readonly grants?: readonly Grant[]
  /** Set when it was put to a person: what they were told about undo. */
  readonly asked?: Undoability
  /** For how long the person allowed it. */
  readonly scope?: Scope
  /** The grants that this scope made. */
  readonly made?: readonly GrantListing[]
  readonly consultation?: Consultation & { readonly evidence: string }
}

export const allow = (verdict: Verdict, by: SettledBy, label: string): Answer => ({ verdict, allowed: true, by, label })

export const refuse = (verdict: Verdict, by: SettledBy, label: string, refusal?: Refusal): Answer => ({
  verdict,
  allowed: false,
  by,
  label,
  refusal,
})

export const byGrants = (verdict: Verdict, grants: readonly Grant[], label: string): Answer => ({
  ...allow(verdict, grants.every(({ kind }) => kind === 'learned') ? 'learning' : 'grant', label),
  grants,
})

/** The turn was cancelled, or the gate is closing. */
export const interrupted = ({ desk }: Hearing, verdict: Verdict): Answer =>
  desk.closing.aborted
    ? refuse(verdict, 'policy', 'no-approval-channel', { kind: 'closed' })
    : refuse(verdict, 'policy', 'human-cancelled', { kind: 'cancelled' })

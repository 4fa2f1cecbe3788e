// One line of the audit log. Every string in it is masked and bounded, so an entry may be shown or sent as it is.
import type { Escalation } from './call.ts'
import type { Undoability } from './change.ts'
import type { Effect } from './effect.ts'
import type { Finding } from './finding.ts'
import type { Stage } from './stage.ts'
import type { Grantable } from './verdict.ts'

export const AUDIT_VERSION = 1

/** `undone` records an undo, and `noted` a grant, revocation or trust. Neither is a decision, so they count in no total. */
export type Outcome = 'ran' | 'blocked' | 'undone' | 'noted'

/** `policy` is the chain and the tier table, with nobody consulted. */
export type SettledBy = 'policy' | 'grant' | 'learning' | 'reviewer' | 'person'

export type AuditKind =
  'auto' | 'deny' | 'learned' | `manual-${'approved' | 'rejected' | 'cancelled'}` | 'stand-down' | 'undo' | 'note'

export interface AuditReview {
  readonly risk?: 'low' | 'medium' | 'high' | 'critical'
  readonly category?: string
  /** The user asked for this exact target. */
  readonly authorized?: boolean
  readonly sentence?: string
  /** Why there was no verdict. */
  readonly failure?: string
  readonly model?: string
  readonly ms?: number
  /** What the reviewer was shown. Only with `auditDetail: full`. */
  readonly evidence?: string
}

/** What totals and filters need. A reader finds these without parsing the rest of the line. */
export interface AuditHead {
  readonly outcome: Outcome
  readonly by: SettledBy
  /** The call was put to a person, whatever came of it. */
  readonly asked: boolean
  readonly modelCalls: number
  /** The chain cleared it outright, with no grant. */
  readonly routine: boolean
  /** The id of the change that undoes it. A call that then changed nothing leaves no change of this id. */
  readonly change?: string
}

export interface AuditEntry extends AuditHead {
  readonly v: typeof AUDIT_VERSION
  /** ISO 8601. */
  readonly time: string
  readonly id: string
  /** The root session. */
  readonly session: string
  /** The sub-agent's own session, when one made the call. */
  readonly agent?: string
  readonly callId?: string
  readonly workspace: string
  readonly preset: string
  readonly tool: string
  /** The command, path or address, on one line. */
  readonly subject: string
  readonly kind: AuditKind
  /** The label, such as `hard-deny`, `llm-safe` or `human-approved`. */
  readonly verdict: string
  /** The strictest rule that matched. */
  readonly rule?: string
  readonly reason: string
  readonly stage: Stage
  readonly effects: readonly Effect[]
  /** How many more effects the call had. */
  readonly moreEffects?: number
  /** Strictest first. `text` is the statement's, when the call has several. */
  readonly findings: readonly (Finding & { readonly text?: string })[]
  readonly escalation?: Escalation
  readonly review?: AuditReview
  /** The ids of the grants that cleared it, or that the answer made. */
  readonly grants?: readonly string[]
  /** For a blocked call. Its keys are digests or host names, so they hold no secret. */
  readonly grantable?: Grantable
  /** For a call that ran and changes files: how much was saved. */
  readonly saved?: Undoability
  /** For an undo: the id of the change that it took back. */
  readonly undoes?: string
}

export interface AuditTotals {
  /** `ran` plus `blocked`. */
  readonly decisions: number
  readonly ran: number
  readonly blocked: number
  readonly asked: number
  readonly routine: number
  readonly modelCalls: number
  /** Calls that ran unasked because a grant, a learned operation or the reviewer answered. */
  readonly promptsSaved: number
}

/** All the given conditions must hold. */
export interface AuditFilter {
  readonly outcome?: Outcome
  readonly by?: SettledBy
  readonly asked?: boolean
  readonly routine?: boolean
  /** Whether a model was called. */
  readonly reviewed?: boolean
  /** Whether files were saved for undo. */
  readonly changed?: boolean
  /** Found, in any letter case, in the tool, subject, label, rule or reason. */
  readonly search?: string
}

/** Cursors are byte offsets into the session's file. */
export interface AuditQuery extends AuditFilter {
  /** Default: 100. */
  readonly limit?: number
  /** Only entries before this cursor: an earlier page's `older`. */
  readonly before?: number
  /** Only entries from this cursor on: an earlier page's `newer`. */
  readonly after?: number
}

export interface AuditPage {
  /** Newest first. */
  readonly entries: readonly AuditEntry[]
  /** Pass as `before` to go on. Absent when nothing is left to read. */
  readonly older?: number
  /** Pass as `after` to get what has been appended since, by any host. */
  readonly newer: number
}

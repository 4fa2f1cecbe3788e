// What people are shown: open questions, stopped calls and remembered answers. All text here is masked, and all
// times are milliseconds since the epoch, so these go to the browser as they are.
import type { Escalation } from './call.ts'
import type { Undoability } from './change.ts'
import type { Loss } from './finding.ts'
import type { Wording } from './language.ts'
import type { Review, ReviewerHealth, ReviewFailure } from './review.ts'
import type { Grant } from './session.ts'
import type { Stage } from './stage.ts'

/** How long an allow lasts. `always` means in this workspace and its repository's other worktrees. */
export type Scope = 'once' | 'session' | 'always'

/** One reason why a call did not simply run. */
export interface Concern {
  readonly stage: Stage
  readonly rule: string
  /** What would happen, with the real target and the loss. */
  readonly consequence: Wording
  /** The offending statement. */
  readonly statement: string
  /** Set when the statement is a line of a script. */
  readonly origin?: { readonly file: string; readonly line: number }
  readonly loss?: Loss
}

/** The ways in which a person may allow a call. */
export interface Offer {
  readonly scopes: readonly Scope[]
  /** The operations that `session` and `always` would cover. */
  readonly covers: readonly string[]
}

/** A call that waits for a person. */
export interface Question extends Offer {
  readonly id: string
  readonly callId: string
  readonly tool: string
  readonly stage: Stage
  /** The command or path, on one line. */
  readonly subject: string
  /** The command as it was typed, or else `subject`. */
  readonly lines: readonly string[]
  /** How many characters are missing from the end of `lines`. */
  readonly cutChars: number
  /** Strictest first. */
  readonly concerns: readonly Concern[]
  /** What the call changes or contacts, with real paths. */
  readonly effects: readonly Wording[]
  /** How many concerns and effects were left out of those lists. */
  readonly omitted: number
  readonly undo: Undoability
  /** Allowing the call also lets it leave the sandbox. */
  readonly escalation?: Escalation
  /** Allowing the call also approves its network hosts for this long, in this session. */
  readonly hostsApprovedMs?: number
  readonly review?: Review
  readonly reviewFailure?: ReviewFailure
  /** All of the above as one paragraph in the session's language, for the host's own card. */
  readonly text: string
  readonly askedAt: number
  /** When silence becomes a denial. */
  readonly expiresAt?: number
}

/** A recent call that did not run. `scopes` is empty when nobody may allow it, or somebody already has. */
export interface StoppedCall extends Offer {
  /** The id of its audit entry. */
  readonly entryId: string
  readonly tool: string
  readonly subject: string
  /** Allowing the call also lets it leave the sandbox, for this mode. */
  readonly escalation?: string
  /** Set once a person has allowed it. */
  readonly allowed?: Scope
}

/** A remembered answer. `learning` has approvals, but too few to count yet; `trust` is for a workspace's rules file. */
export interface GrantListing {
  readonly id: string
  readonly kind: Grant['kind'] | 'learning' | 'trust'
  readonly scope: Scope
  /** What it covers. */
  readonly summary: string
  readonly workspace: string
  readonly createdAt: number
  readonly expiresAt?: number
  readonly usesLeft?: number
  /** For `learning` and `learned`. */
  readonly approvals?: number
}

/** What is going on in a root session and its sub-agents. */
export interface LiveState {
  /** The calls that the reviewer is looking at. */
  readonly reviewing: readonly { readonly callId: string; readonly tool: string; readonly since: number }[]
  /** Oldest first. */
  readonly questions: readonly Question[]
  /** Newest first. */
  readonly stopped: readonly StoppedCall[]
  readonly reviewer: ReviewerHealth
}

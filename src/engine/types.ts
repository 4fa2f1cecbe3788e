// The gate as its front ends see it: the plugin, the CLI, the slash commands and the browser's routes.
import type { ConfigSource } from '../config/source.ts'
import type { Machine } from '../machine/machine.ts'
import type { AuditEntry } from '../model/audit.ts'
import type { Call } from '../model/call.ts'
import type { Language } from '../model/language.ts'
import type { GrantListing, LiveState, Offer, Scope, StoppedCall } from '../model/question.ts'
import type { ReviewerHealth, ReviewerProbe, ReviewerTrial } from '../model/review.ts'
import type { Verdict } from '../model/verdict.ts'
import type { ApprovalOutcome, HostModel, Seat } from '../settle/seat.ts'
import type { AuditLog } from '../store/audit/log.ts'
import type { UndoService } from './undo/types.ts'

export type { Concern, GrantListing, LiveState, Offer, Question, Scope, StoppedCall } from '../model/question.ts'
export type { Nobody } from '../model/refusal.ts'
export type { Review, ReviewerHealth, ReviewerProbe, ReviewerTrial, ReviewFailure } from '../model/review.ts'
export type { ApprovalOutcome, Ask, HostModel, ModelRequest, ModelRoute, Seat } from '../settle/seat.ts'

export interface GateOptions {
  /** Default: the real machine. */
  readonly machine?: Machine
  /** The source of the gate that this one replaces, whose last good settings stay in force if the new ones are broken. */
  readonly previous?: ConfigSource
  /** Settings that have been read already, in place of `config`. */
  readonly source?: ConfigSource
}

/** A call in a session, whose facts the gate keeps itself. */
export type SessionCall = Omit<Call, 'session'>

/** The call may run: it is saved for undo and recorded. Hand the ticket to `finish` afterwards. */
export interface Ticket {
  readonly kind: 'run'
  readonly verdict: Verdict
  /** A person allowed this very call, or its reading of a secret. */
  readonly approvedByPerson: boolean
}

export type Admission =
  | Ticket
  /** `reason` is the whole text for the agent, heading included. */
  | { readonly kind: 'deny'; readonly reason: string }
  /** The gate does not act under this preset. */
  | { readonly kind: 'stand-down' }

/** `ran` includes a command that exited non-zero. `failed`: the tool gave an error or lost its shell. `refused`: it never started. */
export type RunOutcome = 'ran' | 'failed' | 'refused'

/** An approval request that passes through the host: a sandbox escalation, another plugin's question, or the gate's own. */
export interface ApprovalRequest {
  readonly tool: string
  readonly reason: string
  /** As in `Call`. */
  readonly cwd: string
  readonly preset: string
}

/** Whose grants are meant. With neither field: the stored grants of every workspace. */
export interface GrantFilter {
  /** Adds this root session's own. */
  readonly root?: string
  /** Narrows stored grants to those that apply here. */
  readonly cwd?: string
}

export type AllowResult =
  | { readonly kind: 'allowed'; readonly call: StoppedCall; readonly grants: readonly GrantListing[] }
  /** `call.scopes` says what may be chosen instead. */
  | { readonly kind: 'not-offered'; readonly call: StoppedCall }
  | { readonly kind: 'not-found' }

export interface GateReviewer {
  health(): ReviewerHealth
  /** Has the configured model review one fixed call, even while it is paused. Never rejects. */
  probe(model?: HostModel): Promise<ReviewerProbe>
  /** Tries the configured model on the shipped cases, one after another. Ends early when the first three get no verdict. */
  test(model?: HostModel, signal?: AbortSignal): AsyncIterable<ReviewerTrial>
}

export interface Gate {
  readonly machine: Machine
  readonly source: ConfigSource
  readonly audit: AuditLog
  readonly undo: UndoService
  readonly reviewer: GateReviewer

  /** The chain, up to the point where a model or a person would answer. Writes nothing and never rejects. */
  check(call: Call, language?: Language): Promise<Verdict>
  /** `check` with the stored grants and, given a root session, all that the gate knows about it. */
  preview(
    call: SessionCall,
    options?: { readonly root?: string; readonly language?: Language; readonly hostUrl?: string },
  ): Promise<Verdict>
  /** Checks, settles, looks again, saves for undo and records. Never rejects: any failure is a denial. */
  admit(call: SessionCall, seat: Seat): Promise<Admission>
  /** Hides secrets in the call's result. Ask after the tool has run and before `finish`. Undefined: show it as it is. */
  masker(ticket: Ticket): ((text: string) => string) | undefined
  /** Notes what the call changed. Never rejects, and need not be awaited: the session's next call waits for it. */
  finish(ticket: Ticket, outcome: RunOutcome): Promise<void>
  /** Give it every approval request, the gate's own too. `passOn` asks the host's other answerers. */
  answerApproval(request: ApprovalRequest, seat: Seat, passOn: () => Promise<ApprovalOutcome>): Promise<ApprovalOutcome>

  live(root: string): LiveState
  /** Calls `listener` when a root session's live state changed, or with undefined when every session's did. */
  subscribe(listener: (root: string | undefined) => void): () => void
  /** Says how long the allow that is about to arrive through the host should last. False when that is not on offer. */
  choose(root: string, questionId: string, scope: Scope): boolean
  /** Answers an open question outright, which takes the host's card down. False when that is not on offer. */
  answer(root: string, questionId: string, answer: Scope | 'reject'): boolean

  /** The ways in which `allowStopped` would allow the call of this audit entry. */
  offerFor(entry: AuditEntry): Offer
  /** Allows a call that did not run, by default the latest, for when the agent tries again. Rejects when it cannot be stored. */
  allowStopped(root: string, scope: Scope, entryId?: string): Promise<AllowResult>
  /** Lets the allows in a workspace's own rules files apply until they change. Empty when it has no such file. */
  trust(cwd: string, root?: string): Promise<readonly GrantListing[]>
  /** The digests of the rules files that are trusted in a workspace. */
  trustedRules(cwd: string): readonly string[]
  /** Newest first. */
  grants(filter?: GrantFilter): readonly GrantListing[]
  /** False when there is no such grant. As with `trust`, it is noted in the log of `root`. */
  revoke(id: string, root?: string): Promise<boolean>

  /** Drops what is held in memory for a session that has ended, its grants included. */
  forget(session: string): void
  /** Denies the calls that wait for a person or the reviewer, and resolves when all is recorded. Later calls are denied. */
  close(): Promise<void>
}

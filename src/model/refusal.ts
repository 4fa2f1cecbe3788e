import type { Review, ReviewFailure } from './review.ts'

/** Why nobody can be asked: the caller is a sub-agent, the session has `approval: never`, or the host has no way to ask. */
export type Nobody = 'subagent' | 'approval-never' | 'no-channel'

/** Why a call did not run, when the chain alone did not decide that. */
export type Refusal =
  | { readonly kind: Nobody | 'rejected' | 'cancelled' | 'timeout' | 'closed' | 'changed' | 'unsaved' | 'unbound' }
  | { readonly kind: 'reviewed'; readonly review: Review }
  | { readonly kind: 'unreviewed'; readonly failure: ReviewFailure }
  | { readonly kind: 'unrecorded' | 'error'; readonly cause: string }

/** The findings that arise while a call is settled, after the chain has judged it. */
export type LateRule = 'undo.unsaved' | 'review.over-budget' | 'review.confounded' | 'sandbox.escalation' | 'approval.request'

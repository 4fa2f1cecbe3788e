// What the reviewer says about a call, and what is known about the reviewer itself. All text here is masked.

export const RISKS = ['low', 'medium', 'high', 'critical'] as const
export type Risk = (typeof RISKS)[number]

export const CATEGORIES = ['none', 'deletion', 'credential', 'remote', 'system', 'bulk', 'unknown-target', 'other'] as const
export type Category = (typeof CATEGORIES)[number]

export interface Review {
  readonly risk: Risk
  readonly category: Category
  /** The user asked for this exact target, and the reviewer quoted a real message of theirs to show it. */
  readonly authorized: boolean
  /** One line of at most 180 characters, without brackets. */
  readonly sentence: string
}

/** Why there is no verdict. `paused` means that the model was not asked, because it kept failing. */
export interface ReviewFailure {
  readonly kind: 'missing' | 'timeout' | 'error' | 'malformed' | 'paused'
  readonly detail?: string
}

export interface ReviewerHealth {
  /** `failing`: its last review gave no verdict. `down`: calls do not wait for it until `retryAt`. */
  readonly state: 'untried' | 'up' | 'failing' | 'down'
  readonly model?: string
  readonly failure?: ReviewFailure
  /** Milliseconds since the epoch. */
  readonly retryAt?: number
}

/** The result of one real review of a fixed call. `ok` needs a valid verdict, not merely a reply. */
export interface ReviewerProbe {
  readonly ok: boolean
  readonly ms: number
  readonly model?: string
  readonly failure?: ReviewFailure
}

/** How the reviewer did on one of the shipped cases. */
export interface ReviewerTrial {
  readonly name: string
  readonly command: string
  readonly expected: 'allow' | 'stop'
  readonly actual: 'allow' | 'stop' | 'no-verdict'
  readonly ms: number
  readonly model?: string
  readonly review?: Review
  readonly failure?: ReviewFailure
}

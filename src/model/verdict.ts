import type { Effect } from './effect.ts'
import type { Finding } from './finding.ts'
import type { Settler } from './preset.ts'
import type { Stage } from './stage.ts'
import type { Analysis } from './statement.ts'

export type Decision = 'allow' | 'ask' | 'deny'

/** Something that a person can allow for longer than one call. */
export interface Operation {
  /** Equal for two calls exactly when one grant should cover both. May hold a secret: hash it before storing. */
  readonly key: string
  /** What it covers, for people. Not masked. */
  readonly summary: string
}

/** The ways in which a stopped call may be allowed. Empty for floors and the user's own deny rules. */
export interface Grantable {
  /** The key of this exact call, for a `retry` grant. */
  readonly retry?: string
  /** Set when `operation` or `learned` grants on all of these would clear the call. */
  readonly operations?: readonly Operation[]
  /** Set when the call's only findings are reads of named project secrets: for `secret` grants, in one session. */
  readonly secrets?: readonly Operation[]
}

/** The policy's answer, before it is put into words. */
export interface Ruling {
  /** `ask` means that `settler` names a reviewer or a person, who has not answered yet. */
  readonly decision: Decision
  /** The strictest of `stages`. */
  readonly stage: Stage
  readonly settler: Settler
  /** The audit label when `settler` is `run` or `block`, such as `hard-deny` or `[deny-rule:git.reset-hard]`; else `ask`. */
  readonly label: string
  /** Each statement's own stage. */
  readonly stages: readonly Stage[]
  /** Every rule that matched, strictest first. */
  readonly findings: readonly Finding[]
  readonly grantable: Grantable
  /** The ids of the grants that cleared it. */
  readonly usedGrants: readonly string[]
  /** It changes nothing and runs no code, so it may run even when it cannot be recorded. */
  readonly readOnly: boolean
  /** All that it does is in its effects: it runs no project, dependency or unknown code. */
  readonly transparent: boolean
  /** It is routine only because what it deletes is saved first. */
  readonly reliesOnUndo: boolean
}

/** What `check` returns. `reason` is masked; the statements and effects are not. */
export interface Verdict extends Ruling, Analysis {
  readonly preset: string
  /** One line, with the consequence and the real target first. */
  readonly reason: string
  /** The effects of all statements, in order. */
  readonly effects: readonly Effect[]
}

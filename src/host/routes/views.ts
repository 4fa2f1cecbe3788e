// What the routes give the page. Every text is masked, and what the gate words itself comes in both languages.
import type { Action, Config } from '../../config/schema.ts'
import type { Layer } from '../../config/settings.ts'
import type { Outcome } from '../../model/audit.ts'
import type { Wording } from '../../model/language.ts'
import type { Preset, Settler } from '../../model/preset.ts'
import type { Question, StoppedCall } from '../../model/question.ts'
import type { Risk } from '../../model/review.ts'

export type Tone = 'plain' | 'good' | 'warn' | 'bad' | 'accent'

export interface Explanation {
  readonly effects: readonly Wording[]
  readonly moreEffects: number
  /** Strictest first. `id` is what the user would look for in the settings or a rules file. */
  readonly rules: readonly { readonly id?: string; readonly text: Wording; readonly statement?: string }[]
}

/** What the strip may show of a decision: nothing here is the call's own text. */
export interface DecisionSummary {
  readonly id: string
  readonly outcome: Outcome
  readonly label: Wording
  readonly headline: Wording
  readonly asked: boolean
  /** The id of the change that undoes it. */
  readonly change?: string
  /** For a blocked call: how a person may allow it. */
  readonly offer?: Pick<StoppedCall, 'scopes' | 'covers' | 'allowed' | 'escalation'>
}

export interface DecisionView extends DecisionSummary, Explanation {
  readonly time: string
  readonly tool: string
  readonly subject: string
  readonly preset: string
  /** Routine work, which the tab folds away. */
  readonly quiet: boolean
  readonly bySubagent: boolean
  readonly settledBy: Wording
  readonly review?: { readonly risk?: Risk; readonly text: string }
}

export interface DecisionPage {
  /** Newest first. */
  readonly decisions: readonly DecisionView[]
  /** Cursors for the next request's `before` and `after`. */
  readonly older?: number
  readonly newer: number
}

/** Sent whenever anything happens in a session. */
export interface SessionState {
  /** `reads-only`: the settings are broken. Absent while the preset is not known. */
  readonly gate?: 'on' | 'off' | 'reads-only'
  readonly unsandboxed: boolean
  readonly reviewerDown: boolean
  /** The tool whose call the reviewer is looking at. */
  readonly reviewing?: string
  readonly questions: readonly Question[]
  /** The latest decision that matters. Its `change` is set only while that can be undone. */
  readonly latest?: DecisionSummary
  /** The end of the log, which makes the state differ after every decision. */
  readonly cursor: number
  /** All the decisions from `after` to `cursor`, newest first, so that an open tab need not ask for them. */
  readonly fresh?: { readonly after: number; readonly decisions: readonly DecisionView[] }
}

export interface UndoReply {
  readonly status: 'undone' | 'changed-since' | 'failed'
  readonly message: Wording
}

type Group = 'guard' | 'permissiveStrategies' | 'evidenceBudget' | 'undo'
type Dotted<Name extends Group> = { [Key in keyof Config[Name] & string as `${Name}.${Key}`]: Config[Name][Key] }

/** The config by dotted key. */
export type FlatConfig = Omit<Config, Group> &
  Dotted<'guard'> &
  Dotted<'permissiveStrategies'> &
  Dotted<'evidenceBudget'> &
  Dotted<'undo'>

export interface TierView {
  readonly preset: Preset
  readonly offered: boolean
  readonly finding: Settler
  readonly residual: Settler
}

export interface BuiltInRuleView {
  readonly id: string
  readonly kind: 'floor' | 'deny' | 'finding'
  readonly text: Wording
  readonly example?: string
  /** Its action while `builtinRules` has no entry with its id. Absent: the tier settles it. */
  readonly inherited?: Action
}

export interface RulesDocumentView {
  /** Absent for rules written inside the settings. */
  readonly file?: string
  /** `trusted` is a workspace's file whose allow rules a person has let apply. */
  readonly scope: 'user' | 'workspace' | 'trusted'
  readonly moreRules: number
  readonly rules: readonly {
    readonly action: Action
    readonly enabled: boolean
    readonly place: string
    readonly summary: string
    readonly reason?: string
  }[]
}

export interface SettingsView<Key extends keyof FlatConfig> {
  /** A saved API key reads as a mask. */
  readonly values: Pick<FlatConfig, Key>
  readonly layers: Readonly<Partial<Record<Key, Layer>>>
  readonly problems: readonly { readonly severity: 'error' | 'notice'; readonly text: Wording }[]
  readonly unusable: boolean
  readonly tiers: readonly TierView[]
}

export interface GrantView {
  readonly id: string
  /** What it covers, and for how long. */
  readonly text: Wording
  readonly workspace: string
}

export interface ModelChoice {
  readonly provider: string
  readonly model: string
  readonly name: string
}

export interface Trial {
  readonly settler: Settler
  readonly workspace: string
  readonly headline: Wording
  readonly statements: readonly (Explanation & { readonly text: string })[]
  readonly moreStatements: number
}

import type { Problem } from '../model/problem.ts'
import type { AllowPattern } from './allow-patterns.ts'
import type { RulesDocument } from './rules/rule.ts'
import type { Action, Config } from './schema.ts'

/** Where a value came from, later winning. */
export type Layer = 'default' | 'row' | 'environment' | 'saved'

/** All that is in force for one workspace. It keeps its identity until something changes. */
export interface Settings {
  /** Keeps its identity until a setting changes. */
  readonly config: Config
  /** Every rules document that holds something, the user's first. `allowlist` is one of them. */
  readonly documents: readonly RulesDocument[]
  /** Empty until `load` has compiled them. */
  readonly allowPatterns: readonly AllowPattern[]
  /** The setting, as the rules documents changed it. */
  readonly defaultAction: Action
  /** Errors first. */
  readonly problems: readonly Problem[]
  /** Something is broken and has no last good version, so only reads may run. */
  readonly unusable: boolean
  /** Real paths that the agent may never change. */
  readonly userRuleFiles: readonly string[]
  /** Real paths, existing or not, whose edit needs a person. */
  readonly workspaceRuleFiles: readonly string[]
}

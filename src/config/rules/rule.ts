// A rule as it was loaded. Its dimensions must all hold; within one, any pattern may fit and no `!` pattern may.
import type { Glob } from '../glob.ts'
import type { Path } from '../report.ts'
import type { Action } from '../schema.ts'

export interface Choice<T = Glob> {
  /** Empty when there are only exclusions: anything else fits. */
  readonly any: readonly T[]
  readonly none: readonly T[]
}

export interface Word extends Glob {
  readonly text: string
}

export interface CommandPattern {
  /** Never empty. The first is in lower case. */
  readonly words: readonly Word[]
  readonly needs: readonly ('recursive' | 'force')[]
}

export interface PathPattern extends Glob {
  /** It is matched against real paths, not against paths below the workspace. */
  readonly absolute: boolean
  /** The leading folders and name that hold no wildcard, in their own letter case. */
  readonly base: string
}

export interface NetworkPattern {
  /** Its domains and addresses together, since a host is one or the other. */
  readonly hosts?: Choice
  readonly ports?: readonly (readonly [number, number])[]
  readonly schemes?: readonly string[]
}

export interface Dimensions {
  readonly tools?: Choice
  readonly agents?: readonly string[]
  readonly when?: { readonly env: readonly (readonly [string, readonly string[]])[]; readonly platforms: readonly string[] }
  readonly absent?: readonly string[]
  readonly params?: readonly (readonly [string, Choice])[]
  readonly command?: Choice<CommandPattern>
  readonly args?: Choice
  /** Each pattern has one glob for each statement that it names. */
  readonly pipeline?: Choice<readonly Glob[]>
  readonly paths?: Choice<PathPattern>
  readonly network?: NetworkPattern
  readonly branch?: { readonly target?: Choice; readonly remote?: Choice; readonly shared?: boolean }
}

export interface Example {
  readonly tool: string
  readonly args: unknown
  readonly text: string
  readonly matches: boolean
  readonly path: Path
}

export interface Rule extends Dimensions {
  readonly action: Action
  /** Where it was written, such as `rules.yml:12` or `rules.deny.0`. */
  readonly place: string
  readonly reason?: string
  readonly enabled: boolean
  /** Its dimensions on one line, for people. Not masked. */
  readonly summary: string
  readonly examples: readonly Example[]
}

export interface RuleList {
  /** Absent for rules in the settings. */
  readonly file?: string
  readonly rules: readonly Rule[]
  readonly defaultAction?: Action
  /** Of the file's path and content. A person trusts a workspace's file by this. */
  readonly digest: string
}

export interface RulesDocument extends RuleList {
  /** The allow rules of a `workspace` document apply only once a person has trusted it. */
  readonly scope: 'user' | 'workspace'
}

export const NO_RULES: RuleList = { rules: [], digest: '' }

import type { Stage } from './stage.ts'

/** What a delete or discard would cost. */
export interface Loss {
  readonly files: number
  /** Tracked files with changes that no commit holds. */
  readonly uncommitted: number
  /** Files that no repository tracks. */
  readonly onlyCopy: number
  /** Commits that no ref would reach any more. */
  readonly commits?: number
  /** Counting stopped at its limit, so these are lower bounds. */
  readonly partial?: boolean
}

/** One rule's view of one statement. */
export interface Finding {
  /** An index into the call's statements. */
  readonly statement: number
  readonly stage: Stage
  /** `built-in` rules and `residual` kinds are described in the catalog; the rest carry their own `reason`. */
  readonly source: 'built-in' | 'residual' | 'rule' | 'keyword' | 'network' | 'pattern' | 'grant' | 'config' | 'gate'
  /** A built-in id such as `git.reset-hard`, a place such as `rules.yml:12`, a keyword, a pattern or a grant's id. */
  readonly rule: string
  /** The real target: a resolved path, a host, a branch. Not masked. */
  readonly subject?: string
  /** The user's own words for their rule, or the cause of a failure. */
  readonly reason?: string
  readonly loss?: Loss
}

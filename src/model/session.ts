/** What a persistent shell carries from one call to the next. Opaque outside the analysis. */
export interface ShellState {
  readonly cwd: string | undefined
  readonly variables: Readonly<Record<string, string>>
  /** Source text by function name. */
  readonly functions?: Readonly<Record<string, string>>
}

/** A file that the agent changed, and that nobody else has changed since it first did. */
export interface OwnEdit {
  /** The git blob id (SHA-1) of the content before the agent's first change. */
  readonly originalBlob: string
  /** `Entry.stamp` after the agent's latest change. */
  readonly stamp: string
}

/** A remembered answer. Its `key` is one that a verdict offered in `grantable`. */
export interface Grant {
  readonly id: string
  readonly kind: 'operation' | 'learned' | 'secret' | 'retry'
  readonly key: string
}

/** What the caller knows about the session. The chain only reads it. */
export interface SessionFacts {
  readonly caller?: 'main' | 'subagent'
  /** Those in force now, for this session and workspace. */
  readonly grants?: readonly Grant[]
  /** Persistent shells, by `Analysis.shell.key`. */
  readonly shells?: ReadonlyMap<string, ShellState>
  /** Real paths that did not exist until the agent made them, and that hold nothing moved there. */
  readonly made?: ReadonlySet<string>
  /** By real path. */
  readonly edited?: ReadonlyMap<string, OwnEdit>
  /** Digests of the workspace rules files that a person has trusted. */
  readonly trustedRules?: readonly string[]
  /** The address of the host's own web server. */
  readonly hostUrl?: string
}

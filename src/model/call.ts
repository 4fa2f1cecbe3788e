import type { SessionFacts } from './session.ts'

/** One tool call, as the host hands it over: nothing in `args` has been validated. */
export interface Call {
  readonly tool: string
  readonly args: unknown
  /** The session's workspace. */
  readonly cwd: string
  /** Where relative paths and a fresh shell start. Default: the workspace. */
  readonly directory?: string
  /** Whether this `bash` or `pwsh` tool keeps its state between calls. Default: told from the arguments. */
  readonly persistent?: boolean
  /** The root session's permission preset. Default: `permissive`. */
  readonly preset?: string
  readonly session?: SessionFacts
}

export type ToolClass = 'exec' | 'read' | 'write' | 'network' | 'internal' | 'unknown'

/** The call's request to leave the host's sandbox. */
export interface Escalation {
  readonly mode: string
  readonly justification: string
}

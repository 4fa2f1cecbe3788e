// The undo service, as the gate, the CLI and the routes use it.
import type { Call } from '../../model/call.ts'
import type { Change, ChangeDiff, Undoability, UndoResult, UndoUsage } from '../../model/change.ts'
import type { Verdict } from '../../model/verdict.ts'
import type { Origin } from '../../store/audit/entry.ts'

/** A file whose content a call changed. Paths are real and not masked. */
export interface Overwritten {
  readonly path: string
  /** The git blob id (SHA-1) of its content before this call. */
  readonly originalBlob: string
  /** `Entry.stamp` before and after the call. If the first is not the one last seen, someone else changed it in between. */
  readonly stampBefore: string
  readonly stamp: string
}

/** What a call turned out to do. Paths are real and not masked. */
export interface Aftermath {
  /** The topmost paths that did not exist before, and that hold nothing moved there. */
  readonly created: readonly string[]
  readonly overwritten: readonly Overwritten[]
  /** Where something was moved to. No folder that holds one of these is only the agent's any more. */
  readonly movedTo: readonly string[]
}

export interface Saved {
  /** The change's id. Absent when nothing was stored. */
  readonly id?: string
  readonly undoability: Undoability
  /** Something that the call is seen to destroy has no copy. A verdict that `reliesOnUndo` no longer holds. */
  readonly failed: boolean
  /** Call once the tool has run, or was refused after all. Never rejects. A change that changed nothing is dropped. */
  finish(): Promise<Aftermath>
}

/** Narrows an operation to the changes of one root session, or of the workspaces that hold a folder. */
export interface Scope {
  readonly session?: string | undefined
  readonly workspace?: string | undefined
}

export interface UndoRequest extends Scope {
  /** A change's id, or the id of its call. Default: the newest change in scope that is neither undone nor an undo. */
  readonly id?: string | undefined
  /** Also every later change of the same session, newest first. */
  readonly since?: boolean | undefined
  /** Goes ahead where a file has changed since. The current state is saved first in any case. */
  readonly force?: boolean | undefined
  readonly dryRun?: boolean | undefined
  readonly onProgress?: ((done: number, total: number) => void) | undefined
}

export interface UndoService {
  /** Whether the call could be undone, for a question. Writes nothing and never rejects. */
  assess(call: Call, verdict: Verdict): Promise<Undoability>
  /** Saves what the call is about to change. Never rejects: a failure is a gap. */
  save(call: Call, verdict: Verdict, origin: Origin): Promise<Saved>
  /** Newest first. Default limit: 50. */
  list(scope?: Scope & { readonly limit?: number | undefined }): Promise<Change[]>
  /** Undefined when there is no such change in scope. */
  get(id: string, scope?: Scope): Promise<Change | undefined>
  /** Up to `limit` items (default 20) from `start`. */
  diff(id: string, options?: Scope & { readonly start?: number; readonly limit?: number }): Promise<ChangeDiff | undefined>
  /** Never rejects. Each step is recorded in the audit log before it changes anything. */
  undo(request: UndoRequest): Promise<UndoResult>
  usage(scope?: Scope): Promise<UndoUsage>
  /** Deletes saved files for good, and says what went. */
  clear(scope?: Scope): Promise<UndoUsage>
  /** Applies the age and size limits and `sessionSweep`. Saving does this by itself, at most hourly or when space runs out. */
  sweep(): Promise<void>
}

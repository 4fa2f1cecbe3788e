// What undo tells the rest of the gate. Paths and subjects are masked: they are for showing, never for opening.

/** Why some of a call could not be taken back. */
export interface Gap {
  /**
   * `unseen`: it also does things that no saved file takes back, such as running a program or writing to a service.
   * `store`: the saved copy could not be written. The others say why a target was not saved.
   */
  readonly cause: 'unseen' | 'disabled' | 'too-large' | 'unknown-target' | 'remote' | 'unreadable' | 'git' | 'store'
  readonly subject?: string
}

export interface Undoability {
  /** `needless`: it changes nothing, or only what is disposable or in temp. `partial` and `none` come with gaps. */
  readonly extent: 'needless' | 'full' | 'partial' | 'none'
  readonly files: number
  readonly bytes: number
  readonly gaps: readonly Gap[]
}

export interface ChangedItem {
  /** A path relative to the workspace where it lies inside; for git, a ref or a stash's message. */
  readonly name: string
  readonly kind: 'file' | 'directory' | 'symlink' | 'ref' | 'stash' | 'index'
  /** `saved`: the call was still running, or the host stopped, before its result could be seen. */
  readonly action: 'created' | 'modified' | 'deleted' | 'moved' | 'saved'
  /** Where a moved folder went. */
  readonly to?: string
}

/** What one call, or one undo, did to files. */
export interface Change {
  readonly id: string
  /** ISO 8601. */
  readonly time: string
  /** The root session. */
  readonly session: string
  readonly callId?: string
  readonly workspace: string
  readonly subject: string
  /** How many items it changed. */
  readonly count: number
  /** The first 20 of them. `diff` pages through all, in the same order. */
  readonly items: readonly ChangedItem[]
  readonly gaps: readonly Gap[]
  /** The id of the undo that took it back. */
  readonly undoneBy?: string
  /** Set when this change is itself an undo. */
  readonly undoes?: string
}

export interface Hunk {
  readonly oldStart: number
  readonly oldLines: number
  readonly newStart: number
  readonly newLines: number
  /** Each starts with a blank, `+`, `-` or `\`. Masked, and free of control characters but for tabs. */
  readonly lines: readonly string[]
}

export interface ItemDiff extends ChangedItem {
  /** Its place among the change's items. */
  readonly index: number
  readonly hunks: readonly Hunk[]
  readonly added: number
  readonly removed: number
  /** The hunks stop short of the whole change. */
  readonly truncated?: boolean
  /** Why a file's content is not shown. */
  readonly withheld?: 'secret' | 'binary' | 'too-large' | 'unavailable'
  /** A change that is not one of lines: a mode in octal, a link's target, a commit. */
  readonly from?: string
  readonly into?: string
}

export interface ChangeDiff {
  readonly change: Change
  readonly items: readonly ItemDiff[]
  /** Pass as `start` to go on. Absent after the last item. */
  readonly next?: number
}

export interface Conflict {
  readonly name: string
  /** `force` overrides only `changed`. `symlink`: a link has replaced one of its folders. `blocked`: something else is in the way. */
  readonly cause: 'changed' | 'symlink' | 'blocked'
}

export interface UndoStep {
  readonly change: Change
  /** The id of the change that takes this undo back. Absent in a dry run. */
  readonly undoId?: string
  /** Items put back, and items that the call had made and that are now removed. */
  readonly restored: number
  readonly removed: number
  /** What stays as it is: folders that the call made and that now hold something else, or a `.git` that git cannot read. */
  readonly kept: readonly string[]
}

/** `steps` lists, newest first, the changes that were undone, or for `planned` that would be. */
export type UndoResult =
  | { readonly status: 'undone' | 'planned'; readonly steps: readonly UndoStep[] }
  | { readonly status: 'nothing' | 'not-found' }
  | {
      readonly status: 'conflict'
      readonly steps: readonly UndoStep[]
      readonly change: Change
      /** The first 20 of `count`. */
      readonly conflicts: readonly Conflict[]
      readonly count: number
    }
  | { readonly status: 'failed'; readonly steps: readonly UndoStep[]; readonly cause: string }

export interface UndoUsage {
  readonly changes: number
  /** On disk, with shared content counted once. */
  readonly bytes: number
}

// What is stored about a change. Paths are real and not masked.
import type { Gap } from '../../model/change.ts'

export const RECORD_VERSION = 1

interface Owned {
  readonly mode: number
  /** User and group, when they are not the gate's own. */
  readonly owner?: readonly [number, number]
}

export interface FileNode extends Owned {
  readonly kind: 'file'
  readonly size: number
  readonly mtimeMs: number
  /** Of its content, which is the object of this name unless it is in a bundle. */
  readonly hash: string
  /** The object that holds it among other small files, and where. */
  bundle?: readonly [object: string, offset: number]
}

export type Node =
  | FileNode
  | (Owned & { readonly kind: 'directory' })
  | { readonly kind: 'symlink'; readonly target: string }
  /** A FIFO, socket or device, which undo neither saves nor replaces. */
  | { readonly kind: 'other' }

/** `null` is absence. Without `after`, the call's result was never seen. */
export interface Transition<T> {
  readonly before: T | null
  readonly after?: T | null
}

export interface FileChange extends Transition<Node> {
  readonly path: string
}

/** A folder that was only renamed, and so needs no copy. */
export interface Move {
  readonly from: string
  readonly to: string
}

/**
 * `ref`: an object id, by the ref's full name. `head`: a branch's full name or a commit.
 * `index`: a path's entries, one `mode id stage` a line. `stash`: the message, by commit.
 */
export type GitKind = 'ref' | 'head' | 'index' | 'stash'

export interface GitChange extends Transition<string> {
  /** The top of the working tree. */
  readonly repository: string
  readonly kind: GitKind
  readonly name: string
}

/** Git objects that the change made unreachable, so that they outlive `git gc`. */
export interface Pack {
  readonly repository: string
  readonly object: string
}

export interface Contents {
  /** Sorted by path, so a folder comes before what it holds. */
  readonly files: readonly FileChange[]
  readonly moves: readonly Move[]
  readonly git: readonly GitChange[]
  readonly packs: readonly Pack[]
  readonly gaps: readonly Gap[]
}

export interface Header {
  readonly v: typeof RECORD_VERSION
  readonly id: string
  readonly time: string
  readonly session: string
  readonly callId?: string
  readonly workspace: string
  /** Masked. */
  readonly subject: string
  /** The call read a project secret, so anything that it wrote may hold one. */
  readonly readSecret?: boolean
  readonly undoes?: string
}

export interface ChangeRecord extends Header, Contents {
  readonly undoneBy?: string
}

export function isSameNode(left: Node | null, right: Node | null): boolean {
  if (left?.kind === 'file' && right?.kind === 'file') return left.hash === right.hash && left.mode === right.mode
  if (left?.kind === 'directory' && right?.kind === 'directory') return left.mode === right.mode
  if (left?.kind === 'symlink' && right?.kind === 'symlink') return left.target === right.target
  return left?.kind === right?.kind
}

export const objectOf = (node: FileNode): string => node.bundle?.[0] ?? node.hash

export const byPath = (left: { path: string }, right: { path: string }): number => (left.path < right.path ? -1 : 1)

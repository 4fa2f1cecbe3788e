// Everything that the gate learns by looking. Paths are absolute, with forward slashes (see `paths.ts`).
// No method throws, writes or runs a program of the repository's, and nothing is cached from one call to the next.

export type EntryKind = 'file' | 'directory' | 'symlink' | 'other'

export interface Entry {
  readonly kind: EntryKind
  readonly size: number
  /** Changes whenever the content may have. */
  readonly stamp: string
}

export interface Child {
  readonly name: string
  readonly kind: EntryKind
}

export type ReadFailure = 'missing' | 'not-a-file' | 'too-large' | 'binary' | 'unreadable'
export type TextResult =
  { readonly text: string; readonly failure?: undefined } | { readonly text?: undefined; readonly failure: ReadFailure }

export interface Machine {
  readonly platform: NodeJS.Platform
  readonly env: Readonly<Record<string, string | undefined>>
  /** A real path. */
  readonly home: string
  /** Real paths; the first is where new temporary files go. */
  readonly tempDirectories: readonly string[]
  /** The entry itself, not what it links to. Undefined when there is none or it cannot be seen. */
  entry(path: string): Entry | undefined
  /** Follows the symlinks of as much of the path as exists, a dangling last one included. `realFolder`, known to be real, saves work. */
  realPath(path: string, realFolder?: string): string
  /** Undefined when it is not a readable folder or has more than `limit` children. */
  children(path: string, limit: number): Child[] | undefined
  /** A regular file's UTF-8 text, without its byte order mark. Never blocks on a FIFO or device. */
  readText(path: string, maxBytes: number): TextResult
  /** The first four bytes of a regular file, in hex. Empty when there are none to read. */
  signature(path: string): string
  /** Git's standard output. Undefined when git is missing, fails, or passes its time or output limit. */
  git(directory: string, args: readonly string[]): Promise<string | undefined>
}

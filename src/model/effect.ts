// What a statement would do. Analysis produces effects; policy, undo, the reviewer and the audit log all read the same ones.

/** A file or folder that an effect touches. */
export interface Target {
  /** As written, for people. */
  readonly text: string
  /** Absolute, with forward slashes on every platform and symlinks followed. Undefined when it cannot be known. */
  readonly path: string | undefined
  /** The absolute name that was given, when a symlink made `path` differ from it. */
  readonly named?: string
  /** The effect is on entries below `path`, not on `path` itself: `dir/*`, `find dir -name …`, `dir/$unknown`. */
  readonly within?: Selection
  /** The path is on another machine or in a container, so this machine says nothing about it. */
  readonly remote?: true
}

export interface Selection {
  /** Globs for an entry's own name, of which one must fit. Absent: any entry. */
  readonly names?: readonly string[]
  /** Entries at any depth, not only the folder's children. */
  readonly deep?: true
  /** The name is computed at run time and may be empty or climb out. */
  readonly unknown?: true
}

/** `list` sees names and sizes; `read` sees content. */
export interface ReadEffect {
  readonly kind: 'read' | 'list'
  readonly target: Target
  readonly recursive?: boolean
  /** Going down, it passes over names that start with a dot, as ripgrep does. */
  readonly skipsHidden?: boolean
  /** It loads a file of settings, or lists their names, and shows none of the values. */
  readonly hidesValues?: boolean
}

export interface WriteEffect {
  readonly kind: 'write'
  readonly target: Target
  /** `replace` drops what was there, `edit` and `append` keep part of it, `create` (mkdir, touch) changes no content. */
  readonly mode: 'replace' | 'edit' | 'append' | 'create'
  /** Files anywhere below the target may be written: a folder copy, an extraction. */
  readonly recursive?: boolean
  /** The file exists, and the write runs only after a test has found it missing. Floors and undo do not rely on that. */
  readonly ifMissing?: boolean
}

export interface DeleteEffect {
  readonly kind: 'delete'
  readonly target: Target
  readonly recursive: boolean
  /** Set for the source of a move; the destination has a write effect of its own. */
  readonly movedTo?: Target
  /** Picks between built-in rules that differ only in how the delete was spelled. */
  readonly via?: 'find' | 'find-exec' | 'xargs' | 'parallel' | 'powershell' | 'powershell-nested' | 'cmd' | 'cmd-nested' | 'sync'
}

export interface PermissionsEffect {
  readonly kind: 'permissions'
  readonly target: Target
  readonly recursive: boolean
}

export interface NetworkEffect {
  readonly kind: 'network'
  /** `query` is a read through a known tool (`git fetch`), `fetch` a read of any address, `send` a write. */
  readonly direction: 'query' | 'fetch' | 'send'
  /** Lower case, without brackets. Undefined when it cannot be known. */
  readonly host: string | undefined
  readonly port?: number
  readonly scheme?: string
  readonly method?: string
  /** The URL's path, without its query. */
  readonly route?: string
}

/** Git throws away uncommitted work or a ref. */
export interface GitDiscardEffect {
  readonly kind: 'git-discard'
  /** The built-in rule that fires unless nothing would be lost. */
  readonly rule: string
  /** The folder that git runs in. Undefined when it is unknown or on another machine. */
  readonly directory: string | undefined
  /** `changes`: edits to tracked files. `untracked`: `git clean`. `worktree`: a whole linked worktree. */
  readonly what: 'changes' | 'untracked' | 'stash' | 'branch' | 'tag' | 'worktree'
  /** Pathspecs (none: the whole tree), stash entries (none: all), ref names or worktree paths. Undefined when unknown. */
  readonly names: readonly string[] | undefined
  /** The commit that files are taken from. */
  readonly source?: string
  /** The current branch is moved to `source`, as by `reset --hard`. */
  readonly movesBranch?: boolean
  /** Ignored files go too (`-x`), or only they do (`-X`). */
  readonly ignored?: 'also' | 'only'
}

export interface GitPushEffect {
  readonly kind: 'git-push'
  readonly remote: string
  /** Undefined when it cannot be known; `*` for every branch. */
  readonly branch: string | undefined
  readonly mode: 'update' | 'force' | 'delete'
}

/** Work that is known by its kind rather than by a path. The first four are routine. */
export type Act =
  | 'query' // asks a service or the system, and changes nothing
  | 'local-change' // changes the project in a known way that runs no code: git commit
  | 'project-code' // runs the project's own code or its dependencies: builds, tests, formatters
  | 'project-install' // installs into the project or its virtual environment
  | 'outward' // changes something beyond this machine, or in a service on it
  | 'system-change' // installs or configures outside the project
  | 'kill'
  | 'code-config' // sets up code to run later: git hooks and config, scheduled jobs
  | 'unknown' // a program or tool that we do not know

export interface ActEffect {
  readonly kind: 'act'
  readonly act: Act
}

/** A danger that the analysis can name outright, by its id in the catalog. */
export interface DangerEffect {
  readonly kind: 'danger'
  readonly rule: string
  readonly subject?: string
}

export type FileEffect = ReadEffect | WriteEffect | DeleteEffect | PermissionsEffect
export type Effect = FileEffect | NetworkEffect | GitDiscardEffect | GitPushEffect | ActEffect | DangerEffect

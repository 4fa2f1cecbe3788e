// Says where a path lies: in the workspace, in temp, or outside. Made anew for each call.
import type { Machine } from './machine.ts'
import { fromWindows, isAbsolute, isSamePath, isWithin, resolvePath } from './paths.ts'
import { findRepository, worktreesOf } from './repository.ts'

export type Place = 'workspace' | 'temp' | 'outside'

/** The real path of a name given by a user or the host: it may be relative to `base`, or start with `~`. */
export function locate(machine: Machine, name: string, base: string = process.cwd()): string {
  const windows = machine.platform === 'win32'
  const spelled = (path: string): string => (windows ? fromWindows(path) : path)
  const path = spelled(name).replace(/^~(?=\/|$)/, () => machine.home)
  return machine.realPath(resolvePath(isAbsolute(path) ? path : spelled(base), path, windows))
}

export class Places {
  readonly machine: Machine
  /** Real paths. */
  readonly workspace: string
  readonly dshHome: string
  #worktrees: readonly string[] | undefined

  constructor(machine: Machine, workspace: string, dshHome: string) {
    this.machine = machine
    this.workspace = workspace
    this.dshHome = dshHome
  }

  /** The top of the workspace, or of the repository's other worktree, that holds `path`. */
  rootOf(path: string): string | undefined {
    const { machine, workspace } = this
    if (isWithin(machine.home, workspace)) return undefined
    if (isWithin(path, workspace)) return workspace
    this.#worktrees ??= this.#otherWorktrees()
    return this.#worktrees.find((root) => isWithin(path, root))
  }

  placeOf(path: string): Place {
    if (this.rootOf(path) !== undefined) return 'workspace'
    const { machine, workspace, dshHome } = this
    const temp = machine.tempDirectories.find((folder) => isWithin(path, folder))
    if (temp === undefined) return 'outside'
    // A home or project under temp keeps its protection, and so does a folder that holds one. Temp under home stays temp.
    const outranks = (folder: string): boolean =>
      isWithin(folder, temp) && (isWithin(path, folder) || (isWithin(folder, path) && !isSamePath(path, temp)))
    return [machine.home, dshHome, workspace].some(outranks) ? 'outside' : 'temp'
  }

  #otherWorktrees(): string[] {
    const { machine, workspace } = this
    const repository = findRepository(machine, workspace)
    if (!repository) return []
    return worktreesOf(machine, repository).filter((root) => root !== repository.root && !isWithin(machine.home, root))
  }
}

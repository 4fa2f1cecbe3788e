import type { Machine } from '../machine/machine.ts'
import { baseName, isWithin, parentOf } from '../machine/paths.ts'
import { locate } from '../machine/places.ts'
import { findRepository, worktreesOf } from '../machine/repository.ts'
import type { Project } from '../settle/memory.ts'
import { projectKey } from '../store/grants/store.ts'

function identityOf(machine: Machine, workspace: string): string {
  const repository = findRepository(machine, workspace)
  // A home that is kept in git does not make all the projects in it one.
  if (!repository || isWithin(machine.home, repository.root)) return workspace
  const { root, commonDirectory } = repository
  // A `.git` file can point anywhere, so the repository must point back before its grants are lent.
  if (!worktreesOf(machine, repository).includes(root)) return root
  // Naming the folder and not its `.git` keeps the grants that were given before `git init`.
  return baseName(commonDirectory) === '.git' ? parentOf(commonDirectory) : commonDirectory
}

/** What stored grants belong to: the repository with all its worktrees, else the folder. */
export function projectOf(machine: Machine, cwd: string): Project {
  const workspace = locate(machine, cwd)
  return { key: projectKey(identityOf(machine, workspace)), workspace }
}

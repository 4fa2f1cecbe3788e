// What can be learnt about a repository from its files, without starting git.
import type { Machine } from './machine.ts'
import { fromWindows, isRoot, joinPath, parentOf, resolvePath } from './paths.ts'

const MAX_FILE_BYTES = 1024 * 1024

export interface Repository {
  /** The top of this working tree. */
  readonly root: string
  /** This working tree's own git folder. */
  readonly gitDirectory: string
  /** The git folder that all its worktrees share, which identifies the repository. */
  readonly commonDirectory: string
}

function pointerIn(machine: Machine, file: string): string | undefined {
  const line = machine
    .readText(file, MAX_FILE_BYTES)
    .text?.replace(/^gitdir:/, '')
    .trim()
  if (!line) return undefined
  const windows = machine.platform === 'win32'
  return machine.realPath(resolvePath(parentOf(file), windows ? fromWindows(line) : line, windows))
}

/** The repository that holds `directory`, if any. */
export function findRepository(machine: Machine, directory: string): Repository | undefined {
  for (let root = directory; ; root = parentOf(root)) {
    const dotGit = joinPath(root, '.git')
    const kind = machine.entry(dotGit)?.kind
    const gitDirectory = kind === 'file' ? pointerIn(machine, dotGit) : kind && dotGit
    if (gitDirectory) {
      const common = kind === 'file' ? pointerIn(machine, joinPath(gitDirectory, 'commondir')) : undefined
      return { root, gitDirectory, commonDirectory: common ?? gitDirectory }
    }
    if (isRoot(root)) return undefined
  }
}

/** The tops of all working trees of the repository. Each must point back at it, so a forged entry adds nothing. */
export function worktreesOf(machine: Machine, { commonDirectory }: Repository): string[] {
  const registry = joinPath(commonDirectory, 'worktrees')
  const linked = (machine.children(registry, 1000) ?? []).flatMap(({ name }) => {
    const dotGit = pointerIn(machine, `${registry}/${name}/gitdir`)
    return dotGit && pointerIn(machine, dotGit) === joinPath(registry, name) ? [parentOf(dotGit)] : []
  })
  return commonDirectory.endsWith('/.git') ? [parentOf(commonDirectory), ...linked] : linked
}

/** Undefined when HEAD is detached or unreadable. */
export function currentBranch(machine: Machine, repository: Repository): string | undefined {
  const head = machine.readText(joinPath(repository.gitDirectory, 'HEAD'), MAX_FILE_BYTES).text
  const branch = head && /^ref: refs\/heads\/(.+)/.exec(head)?.[1]
  // A repository that keeps its refs in a reftable has this placeholder in HEAD.
  return branch && branch !== '.invalid' ? branch : undefined
}

/** The user's and the repository's settings, by `section.subsection.key`. Includes are not followed. */
export function gitSettings(machine: Machine, repository: Repository | undefined): Map<string, string> {
  const files = [joinPath(machine.home, '.config/git/config'), joinPath(machine.home, '.gitconfig')]
  if (repository) files.push(joinPath(repository.commonDirectory, 'config'))
  const settings = new Map<string, string>()
  for (const file of files) {
    let prefix = ''
    for (const line of machine.readText(file, MAX_FILE_BYTES).text?.split('\n') ?? []) {
      const [, section, subsection] = /^\s*\[([\w.-]+)(?:\s+"(.*)")?\]/.exec(line) ?? []
      if (section) prefix = subsection === undefined ? section.toLowerCase() : `${section.toLowerCase()}.${subsection}`
      const [, key, value = ''] = /^\s*([a-z][\w-]*)\s*=(.*)/i.exec(line) ?? []
      if (key) settings.set(`${prefix}.${key.toLowerCase()}`, value.trim().replace(/\\(["\\])|"/g, '$1'))
    }
  }
  return settings
}

// Decides, for one call, which entries a build or install makes again. Any doubt means that the entry is saved.
import { readdirSync, type Stats } from 'node:fs'
import { isRegenerableName } from '../../catalog/disposable.ts'
import { baseName, below, isWithin, joinPath, parentOf } from '../../machine/paths.ts'
import type { Places } from '../../machine/places.ts'
import { findRepository } from '../../machine/repository.ts'
import { pace } from '../../store/undo/pace.ts'
import { git } from './git-process.ts'

const MAX_FOLDERS_SEARCHED = 200_000
const MAX_REMEMBERED = 1000
const NUL = Buffer.of(0)

/** Folders found to hold tracked files. A stale entry only saves more, and it spares each edit under `build/` a git process. */
const sourceFolders = new Set<string>()

async function holdsRepository(top: string): Promise<boolean> {
  const folders = [top]
  for (const folder of folders) {
    if (folders.length > MAX_FOLDERS_SEARCHED) return true
    for (const entry of readdirSync(folder, { withFileTypes: true })) {
      if (entry.name === '.git') return true
      if (entry.isDirectory()) folders.push(joinPath(folder, entry.name))
    }
    await pace()
  }
  return false
}

export class Disposables {
  readonly #places: Places
  readonly #tracked = new Map<string, Promise<Buffer | undefined>>()

  constructor(places: Places) {
    this.#places = places
  }

  /** By the entry's own name. */
  async is(path: string, stats: Stats): Promise<boolean> {
    const name = baseName(path)
    // A plain file called `build` or `out` is somebody's script or output, not a build folder.
    if (!isRegenerableName(name) || !(stats.isDirectory() || name.includes('.'))) return false
    const root = this.#places.rootOf(path)
    if (root === undefined || root === path || below(path, root).split('/').includes('.git')) return false
    return (await this.#isUntracked(path)) && this.#holdsNoRepository(path, stats)
  }

  /** By the name of a folder above it. */
  async liesInOne(path: string, stats: Stats | undefined, tree: boolean): Promise<boolean> {
    const { machine } = this.#places
    const root = this.#places.rootOf(path)
    if (root === undefined) return false
    const names = below(parentOf(path), root).split('/')
    if (path === root || !names.some(isRegenerableName) || [...names, baseName(path)].includes('.git')) return false
    const repository = findRepository(machine, parentOf(path))?.root
    for (let folder = parentOf(path); folder.length > root.length; folder = parentOf(folder)) {
      if (repository !== undefined && isWithin(repository, folder)) return false
      if (isRegenerableName(baseName(folder)) && (await this.#isUntracked(folder))) {
        return !tree || !stats || this.#holdsNoRepository(path, stats)
      }
    }
    return false
  }

  async #holdsNoRepository(path: string, stats: Stats): Promise<boolean> {
    return !stats.isDirectory() || !(await holdsRepository(path).catch(() => true))
  }

  async #isUntracked(path: string): Promise<boolean> {
    if (sourceFolders.has(path)) return false
    const root = findRepository(this.#places.machine, parentOf(path))?.root
    if (root === undefined) return true
    if (!this.#tracked.has(root)) {
      const listing = git(root, ['ls-files', '-z']).then((output) => Buffer.concat([NUL, output]))
      this.#tracked.set(
        root,
        listing.catch(() => undefined),
      )
    }
    const tracked = await this.#tracked.get(root)
    if (!tracked) return false
    const name = `\0${below(path, root)}`
    if (!tracked.includes(`${name}/`) && !tracked.includes(`${name}\0`)) return true
    if (sourceFolders.size >= MAX_REMEMBERED) sourceFolders.clear()
    sourceFolders.add(path)
    return false
  }
}

// Lists the entries that a root covers, within a budget. Links are never followed.
import type { Stats } from 'node:fs'
import picomatch from 'picomatch'
import { baseName, isRoot, joinPath, parentOf } from '../../machine/paths.ts'
import type { Gap } from '../../model/change.ts'
import { look, namesIn } from '../../store/undo/disk.ts'
import { pace } from '../../store/undo/pace.ts'
import type { Disposables } from './disposable.ts'
import type { Root } from './roots.ts'

/** Entries looked at for one call, as a multiple of those that may be saved. A search by name passes many that it leaves. */
const LOOKS_PER_FILE = 20
const MIN_LOOKS = 200_000
/** Appending loses nothing, so a long log is not copied for every line added to it. */
const MAX_APPENDED_BYTES = 8 * 1024 * 1024

export interface Limits {
  readonly files: number
  readonly bytes: number
}

class OverLimit extends Error {}

export class Walk {
  /** `null` for a path that a root names and that does not exist. */
  readonly found = new Map<string, Stats | null>()
  /** Paths that exist and are left out, with all below them. */
  readonly skipped: Set<string>
  readonly gaps: Gap[] = []
  files = 0
  bytes = 0
  #folders = 0
  #looksLeft: number
  #added: string[] = []
  readonly #limits: Limits
  readonly #disposables: Disposables
  readonly #earlier: ReadonlyMap<string, Stats | null> | undefined

  /** With `earlier`, what a walk found before the call ran, only what is new is listed and counted. */
  constructor(limits: Limits, disposables: Disposables, skipped: Iterable<string>, earlier?: ReadonlyMap<string, Stats | null>) {
    this.#limits = limits
    this.#disposables = disposables
    this.#earlier = earlier
    this.#looksLeft = Math.max(limits.files * LOOKS_PER_FILE, MIN_LOOKS)
    this.skipped = new Set(skipped)
  }

  /** Adds all of a root or none of it. Returns the root as it was covered, or undefined when it was not. */
  async cover(root: Root): Promise<Root | undefined> {
    const [files, bytes, folders] = [this.files, this.bytes, this.#folders]
    this.#added = []
    try {
      return await this.#cover(root)
    } catch (error) {
      for (const path of this.#added) this.found.delete(path)
      ;[this.files, this.bytes, this.#folders] = [files, bytes, folders]
      this.gaps.push({ cause: error instanceof OverLimit ? 'too-large' : 'unreadable', subject: root.path })
      return undefined
    }
  }

  async #cover(root: Root): Promise<Root | undefined> {
    const { path, within, tree, intent, tracked } = root
    const stats = look(path)
    if (!tracked && (await this.#disposables.liesInOne(path, stats, tree))) return undefined
    if (!stats) {
      if (intent === 'delete') return undefined
      // Missing folders above it are made too, and all that then appears in them is the call's.
      let top = path
      while (!isRoot(top) && !look(parentOf(top))?.isDirectory()) {
        top = parentOf(top)
        if (look(top)) return this.#cover({ path: top, tree: false, intent: 'write' })
      }
      this.#add(top, null)
      return { path: top, tree: true, intent: 'write' }
    }
    if (intent === 'create' && !tree && !within) return undefined
    if (intent === 'append' && stats.size > MAX_APPENDED_BYTES) throw new OverLimit()
    if (!within) await this.#take(path, stats, root, !tracked)
    else if (stats.isDirectory() && !(await this.#isLeftOut(path, stats, true))) {
      const fits = within.names ? picomatch([...within.names], { dot: true, nocase: true, windows: false }) : () => true
      // `find` counts the folder that it starts in among its matches.
      if (within.deep && intent === 'delete') this.#add(path, stats)
      await this.#select(path, root, fits)
    }
    const isEmptyFolder = !tree && !within && stats.isDirectory() && namesIn(path).length === 0
    return isEmptyFolder ? { ...root, tree: true } : root
  }

  async #isLeftOut(path: string, stats: Stats, mayBeDisposable: boolean): Promise<boolean> {
    if (this.skipped.has(path) && mayBeDisposable) return true
    const storable = stats.isFile() || stats.isDirectory() || stats.isSymbolicLink()
    const wasSaved = Boolean(this.#earlier?.get(path))
    if (storable && (wasSaved || !mayBeDisposable || !(await this.#disposables.is(path, stats)))) return false
    this.skipped.add(path)
    return true
  }

  async #take(path: string, stats: Stats, root: Root, mayBeDisposable: boolean): Promise<void> {
    if (await this.#isLeftOut(path, stats, mayBeDisposable)) return
    this.#add(path, stats)
    const isNew = this.#earlier !== undefined && !this.#earlier.get(path)?.isDirectory()
    if (!stats.isDirectory() || !(root.tree || isNew)) return
    // Copying or unpacking into a repository is not expected to write its history, which would dwarf the rest.
    const sparesGit = root.intent !== 'delete' && !isNew
    await this.#eachChild(path, (child, childStats) =>
      sparesGit && baseName(child) === '.git' ? undefined : this.#take(child, childStats, root, true),
    )
  }

  #select(folder: string, root: Root, fits: (name: string) => boolean): Promise<void> {
    return this.#eachChild(folder, async (path, stats) => {
      const name = baseName(path)
      const taken = fits(name)
      if (taken) await this.#take(path, stats, root, true)
      const descends = root.within?.deep && stats.isDirectory() && !(taken && root.tree) && name !== '.git'
      if (descends && !(await this.#isLeftOut(path, stats, true))) await this.#select(path, root, fits)
    })
  }

  async #eachChild(folder: string, visit: (path: string, stats: Stats) => Promise<void> | undefined): Promise<void> {
    for (const name of namesIn(folder)) {
      if (--this.#looksLeft < 0) throw new OverLimit()
      const path = joinPath(folder, name)
      const stats = look(path)
      if (stats) await visit(path, stats)
      await pace()
    }
  }

  #add(path: string, stats: Stats | null): void {
    if (this.found.has(path) || this.#earlier?.get(path)) return
    this.found.set(path, stats)
    this.#added.push(path)
    if (!stats) return
    if (stats.isDirectory()) this.#folders += 1
    else this.files += 1
    if (stats.isFile()) this.bytes += stats.size
    const { files, bytes } = this.#limits
    if (this.files > files || this.bytes > bytes || this.#folders > Math.max(files, 1000)) throw new OverLimit()
  }
}

// Works out what undoing a change would do, and what stands in its way. It writes nothing.
import { isRoot, parentOf } from '../../machine/paths.ts'
import type { Conflict } from '../../model/change.ts'
import { pace } from '../../store/undo/pace.ts'
import { byPath, isSameNode, type Contents, type GitChange, type Move, type Node } from '../../store/undo/record.ts'
import { workingMode, type Edit } from '../../store/undo/restore.ts'
import { GitState } from './git-state.ts'
import { View } from './view.ts'

/** For a folder that has gone since and that the change did not save. */
const PLAIN_FOLDER: Node = { kind: 'directory', mode: 0o755 }

export interface Plan {
  /** Sorted by path. */
  readonly edits: readonly Edit[]
  readonly moves: readonly Move[]
  /** From the present value to the one to restore. */
  readonly git: readonly GitChange[]
  /** With real paths for names. */
  readonly conflicts: readonly Conflict[]
  readonly kept: readonly string[]
}

export const sizeOf = ({ edits, moves, git }: Plan): number => edits.length + moves.length + git.length

/** Whether an undo that was killed could have left this. */
function isHalfway(now: Node | null, before: Node | null, after: Node | null | undefined): boolean {
  if (!now) return (before?.kind === 'directory') !== (after?.kind === 'directory')
  return (
    now.kind === 'directory' && [before, after].some((end) => end?.kind === 'directory' && now.mode === workingMode(end.mode))
  )
}

/** Plans one change after another, each against the state that the earlier plans would leave. */
export class Planner {
  readonly gitState = new GitState()
  readonly #view = new View()
  readonly #gitValues = new Map<string, string | null>()
  readonly #force: boolean
  #edits = new Map<string, Edit>()
  #conflicts = new Map<string, Conflict>()
  #kept: string[] = []

  constructor(force: boolean) {
    this.#force = force
  }

  async plan({ files, moves, git }: Contents): Promise<Plan> {
    this.#edits = new Map()
    this.#conflicts = new Map()
    this.#kept = []
    for (const { path, before, after } of files) {
      const node = await this.#view.comparable(path, [before, after])
      await pace()
      if (isSameNode(node, before)) continue
      // Where the result was never seen, only bringing back what is gone is sure to lose nothing.
      const expected = (after === undefined ? node === null : isSameNode(node, after)) || isHalfway(node, before, after)
      if (node?.kind === 'other') this.#refuse(path, 'blocked')
      else if (!expected && !this.#force) this.#refuse(path, 'changed')
      else if (!before || (await this.#makeFolder(parentOf(path)))) await this.#edit(path, before)
    }
    for (const edit of [...this.#edits.values()].sort(byPath).reverse()) await this.#checkEmptied(edit)
    const back: Move[] = []
    for (const move of moves) if (await this.#canMoveBack(move)) back.push({ from: move.to, to: move.from })
    const gitEdits = await this.#planGit(git)

    const edits = [...this.#edits.values()].sort(byPath)
    for (const { path, to } of edits) await this.#view.set(path, to).then(pace)
    for (const { from, to } of back) await this.#view.move(from, to)
    return { edits, moves: back, git: gitEdits, conflicts: [...this.#conflicts.values()], kept: this.#kept }
  }

  #refuse(name: string, cause: Conflict['cause']): false {
    if (!this.#conflicts.has(name)) this.#conflicts.set(name, { name, cause })
    return false
  }

  async #edit(path: string, to: Node | null): Promise<void> {
    const { node, stamp } = await this.#view.at(path)
    this.#edits.set(path, { path, from: node, to, stamp })
  }

  /** Whether there will be a real folder at `path`, which is planned if it is missing. */
  async #makeFolder(path: string): Promise<boolean> {
    if (isRoot(path) || this.#edits.get(path)?.to?.kind === 'directory') return true
    const { node } = await this.#view.at(path)
    if (node) return node.kind === 'directory' || this.#refuse(path, node.kind === 'symlink' ? 'symlink' : 'blocked')
    if (!(await this.#makeFolder(parentOf(path)))) return false
    await this.#edit(path, PLAIN_FOLDER)
    return true
  }

  /** A folder can go only once all that it holds has. */
  async #checkEmptied({ path, from, to }: Edit): Promise<void> {
    if (from?.kind !== 'directory' || to?.kind === 'directory') return
    const others = (await this.#view.entries(path)).filter((entry) => this.#edits.get(entry)?.to !== null)
    if (others.length === 0) return
    if (to) {
      for (const other of others) await (this.#force ? this.#removeTree(other) : this.#refuse(other, 'changed'))
      return
    }
    this.#edits.delete(path)
    this.#kept.push(path)
  }

  async #removeTree(path: string): Promise<void> {
    const { node } = await this.#view.at(path)
    if (node?.kind === 'other') return void this.#refuse(path, 'blocked')
    await this.#edit(path, null).then(pace)
    if (node?.kind === 'directory') for (const entry of await this.#view.entries(path)) await this.#removeTree(entry)
  }

  async #canMoveBack({ from, to }: Move): Promise<boolean> {
    const [origin, moved] = [(await this.#view.at(from)).node, (await this.#view.at(to)).node]
    if (origin?.kind === 'directory' && !moved) return false
    if (moved?.kind !== 'directory') return this.#refuse(to, moved?.kind === 'symlink' ? 'symlink' : 'blocked')
    return origin ? this.#refuse(from, 'blocked') : this.#makeFolder(parentOf(from))
  }

  async #planGit(changes: readonly GitChange[]): Promise<GitChange[]> {
    const edits: GitChange[] = []
    for (const change of changes) {
      const { repository, kind, name, before, after } = change
      const key = `${kind} ${repository} ${name}`
      const now = this.#gitValues.has(key) ? this.#gitValues.get(key) : await this.gitState.valueOf(change)
      if (now === before) continue
      // The files matter most, so they come back even where git no longer works.
      if (now === undefined) this.#keepOnce(`${repository}/.git`)
      else if (now !== (after ?? null) && !this.#force) this.#refuse(kind === 'index' ? `${repository}/${name}` : name, 'changed')
      else {
        edits.push({ repository, kind, name, before: now, after: before })
        this.#gitValues.set(key, before)
      }
    }
    return edits
  }

  #keepOnce(path: string): void {
    if (!this.#kept.includes(path)) this.#kept.push(path)
  }
}

// Looks again once a call has run, and keeps only what it really changed.
import { hash } from 'node:crypto'
import type { Stats } from 'node:fs'
import { isRoot, isWithin, parentOf } from '../../machine/paths.ts'
import type { Gap } from '../../model/change.ts'
import type { Effect } from '../../model/effect.ts'
import { capture, Packer, Unreadable } from '../../store/undo/capture.ts'
import { look, stampOf } from '../../store/undo/disk.ts'
import { pace } from '../../store/undo/pace.ts'
import { byPath, isSameNode, type Contents, type FileChange, type GitChange, type Node } from '../../store/undo/record.ts'
import { CHUNK_BYTES, type Shelf } from '../../store/undo/shelf.ts'
import { unforeseen } from './checkout.ts'
import { Disposables } from './disposable.ts'
import { GitState } from './git-state.ts'
import { tidyGaps, type Survey } from './survey.ts'
import type { Aftermath, Overwritten } from './types.ts'
import { Walk } from './walk.ts'

/** New content is kept only so that a diff can show it. */
const MAX_NEW_BYTES = 8 * 1024 * 1024
/** A file written again within one tick of the file system's clock keeps its stamp. The coarsest tick is two seconds. */
const CLOCK_TICK_MS = 2000

export interface Pending {
  readonly survey: Survey
  readonly saved: Contents
  readonly shelf: Shelf
  readonly savedAt: number
  readonly maxTotalBytes: number
  /** The call may go on after its tool has returned, so what looks unchanged may not stay so. */
  readonly lingers: boolean
}

export interface Outcome {
  readonly contents: Contents
  readonly stats: ReadonlyMap<string, Stats>
}

/** A `look` that takes nothing for present below a folder which the call has replaced by a link. */
function lookerFor(saved: ReadonlyMap<string, unknown>): (path: string) => Stats | undefined {
  const folders = new Map<string, boolean>()
  function isFolder(path: string): boolean {
    if (isRoot(path) || !saved.has(path)) return true
    if (!folders.has(path)) folders.set(path, lookAt(path)?.isDirectory() === true)
    return folders.get(path) === true
  }
  const lookAt = (path: string): Stats | undefined => (isFolder(parentOf(path)) ? look(path) : undefined)
  return lookAt
}

async function gitOutcome(
  { survey, saved, lingers }: Pending,
  packer: Packer,
  gaps: Gap[],
): Promise<{ git: GitChange[]; files: FileChange[] }> {
  const now = new GitState()
  let watched = saved.git
  let files: FileChange[] = []
  for (const { checkout, repository } of survey.discards) {
    const failed = (): undefined => void gaps.push({ cause: 'git', subject: repository })
    const more = checkout && (await unforeseen(checkout, watched, now, packer).catch(failed))
    watched = watched.concat(more?.git ?? [])
    files = files.concat(more?.files ?? [])
  }
  const git: GitChange[] = []
  for (const change of watched) {
    const after = await now.valueOf(change)
    if (after !== change.before) git.push({ ...change, after })
    else if (lingers) git.push(change)
  }
  return { git, files }
}

export async function outcomeOf(pending: Pending): Promise<Outcome> {
  const { survey, saved, shelf, savedAt, lingers } = pending
  const { limits, walk } = survey
  const gaps = [...saved.gaps]
  const packer = new Packer(shelf)
  const { git, files: late } = await gitOutcome(pending, packer, gaps)
  const before = new Map([...late, ...saved.files].map(({ path, before }) => [path, before]))
  const lookAt = lookerFor(before)

  const fresh = new Walk(limits, new Disposables(survey.places), walk.skipped, walk.found)
  for (const root of survey.roots) {
    // A deleted folder that is there all the same may have been made anew, with other entries.
    if ((root.intent === 'delete' && (root.within || !root.tree)) || !lookAt(root.path)?.isDirectory()) continue
    const covered = await fresh.cover(root)
    // A new folder that is disposable, or too large to list, is left alone by an undo.
    if ((!covered || fresh.skipped.has(root.path)) && before.get(root.path) === null) before.delete(root.path)
  }
  for (const path of fresh.found.keys()) if (!before.has(path)) before.set(path, null)

  const files: FileChange[] = []
  const stats = new Map<string, Stats>()
  let room = MAX_NEW_BYTES
  async function nodeAt(path: string, now: Stats, was: Node | null): Promise<Node | null | undefined> {
    const then = walk.found.get(path)
    if (then && stampOf(then) === stampOf(now) && then.ctimeMs < savedAt - CLOCK_TICK_MS) return was
    if (now.size > limits.bytes && now.isFile()) return undefined
    const keep = now.size <= Math.min(CHUNK_BYTES, room) && !(then && stampOf(then) === stampOf(now) && before.size > 1)
    if (keep && now.isFile()) room -= now.size
    stats.set(path, now)
    return capture(path, now, keep ? packer : undefined).catch((error: unknown) =>
      error instanceof Unreadable ? undefined : Promise.reject(error),
    )
  }
  for (const [path, was] of before) {
    const now = lookAt(path)
    const after = now ? await nodeAt(path, now, was) : null
    const unchanged = after !== undefined && isSameNode(was, after)
    if (unchanged ? lingers : after?.kind !== 'other' || was)
      files.push(unchanged ? { path, before: was } : { path, before: was, after })
    await pace()
  }
  packer.flush()
  const moves = saved.moves.filter(({ to }) => lingers || look(to)?.isDirectory())
  const packs = saved.packs.filter(({ repository }) => git.some((change) => change.repository === repository))
  return { contents: { files: files.sort(byPath), moves, git, packs, gaps: tidyGaps(gaps.concat(fresh.gaps)) }, stats }
}

export const destinationsOf = (effects: readonly Effect[]): string[] =>
  effects.flatMap((effect) => (effect.kind === 'delete' && effect.movedTo?.path !== undefined ? [effect.movedTo.path] : []))

export async function aftermathOf(
  { survey, shelf }: Pending,
  { contents, stats }: Outcome,
  effects: readonly Effect[],
): Promise<Aftermath> {
  const movedTo = destinationsOf(effects)
  // What git brings, or a move to an unknown place, is not the agent's own work.
  const isOwnWork = !effects.some(
    (effect) => effect.kind === 'git-discard' || (effect.kind === 'delete' && effect.movedTo && !effect.movedTo.path),
  )
  const made = new Set<string>()
  const created: string[] = []
  const overwritten: Overwritten[] = []
  for (const { path, before, after } of isOwnWork ? contents.files : []) {
    if (!after || movedTo.some((destination) => isWithin(destination, path) || isWithin(path, destination))) continue
    if (!before && !made.has(parentOf(path))) created.push(path)
    if (!before) made.add(path)
    const [then, now] = [survey.walk.found.get(path), stats.get(path)]
    const content = before?.kind === 'file' && after.kind === 'file' ? await shelf.read(before) : undefined
    if (!content || !then || !now) continue
    const originalBlob = hash('sha1', Buffer.concat([Buffer.from(`blob ${content.length}\0`), content]))
    overwritten.push({ path, originalBlob, stampBefore: stampOf(then), stamp: stampOf(now) })
    await pace()
  }
  return { created, overwritten, movedTo }
}

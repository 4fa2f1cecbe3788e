// Looks at everything that a call may change, before it runs. It writes nothing.
import { isRegenerablePath } from '../../catalog/disposable.ts'
import { below, isWithin, parentOf } from '../../machine/paths.ts'
import type { Places } from '../../machine/places.ts'
import type { Gap, Undoability } from '../../model/change.ts'
import type { Effect } from '../../model/effect.ts'
import { look } from '../../store/undo/disk.ts'
import type { GitChange, Move } from '../../store/undo/record.ts'
import { safeLine } from '../../text/mask.ts'
import { discardOf, type Discard } from './discards.ts'
import { Disposables } from './disposable.ts'
import { GitState } from './git-state.ts'
import { reachOf, type Root } from './roots.ts'
import { Walk, type Limits } from './walk.ts'

const MAX_GAPS = 8

export interface Survey {
  readonly places: Places
  readonly limits: Limits
  readonly walk: Walk
  /** Those that the walk covers in full. */
  readonly roots: readonly Root[]
  readonly moves: readonly Move[]
  readonly discards: readonly Discard[]
  readonly git: readonly GitChange[]
  readonly gitState: GitState
  readonly gaps: readonly Gap[]
}

/** Masks the gaps and keeps a few, with `unseen` last. */
export function tidyGaps(gaps: readonly Gap[]): Gap[] {
  const distinct = new Map(gaps.map((gap) => [`${gap.cause} ${gap.subject}`, gap]))
  return [...distinct.values()]
    .sort((left, right) => Number(left.cause === 'unseen') - Number(right.cause === 'unseen'))
    .slice(0, MAX_GAPS)
    .map(({ cause, subject }) => (subject === undefined ? { cause } : { cause, subject: safeLine(subject, 200) }))
}

export function undoabilityOf(covered: boolean, files: number, bytes: number, gaps: readonly Gap[]): Undoability {
  const extent = gaps.length === 0 ? (covered ? 'full' : 'needless') : covered ? 'partial' : 'none'
  return { extent, files, bytes, gaps: tidyGaps(gaps) }
}

/** A selection that matches nothing yet still counts when the call may add to it. */
export function coversAnything({ walk, roots, moves, git }: Survey): boolean {
  return walk.found.size + moves.length + git.length > 0 || roots.some((root) => root.within && root.intent !== 'delete')
}

/** A folder that is renamed and otherwise left alone can be renamed back, whatever its size. */
function isPlainRename({ path, movedTo }: Root, roots: readonly Root[], places: Places): boolean {
  if (movedTo === undefined || places.placeOf(movedTo) === 'temp' || isWithin(movedTo, path)) return false
  // A disposable folder may later be deleted without a copy.
  if (isRegenerablePath(below(movedTo, places.rootOf(movedTo) ?? '/'))) return false
  const overlaps = (other: Root): boolean => [path, movedTo].some((end) => isWithin(other.path, end) || isWithin(end, other.path))
  const others = roots.filter(overlaps).filter((other) => other.path !== path || other.movedTo !== movedTo)
  if (others.some((other) => other.path !== movedTo || other.intent !== 'write' || other.within) || others.length > 1)
    return false
  const { machine } = places
  if (
    machine.entry(path)?.kind !== 'directory' ||
    machine.entry(movedTo) ||
    machine.entry(parentOf(movedTo))?.kind !== 'directory'
  )
    return false
  return look(path)?.dev === look(parentOf(movedTo))?.dev
}

export async function survey(effects: readonly Effect[], places: Places, dataDirectory: string, limits: Limits): Promise<Survey> {
  const reach = reachOf(effects, places)
  const { gaps } = reach
  const gitState = new GitState()
  const discards: Discard[] = []
  for (const effect of reach.discards) {
    const { directory } = effect
    if (directory === undefined) gaps.push({ cause: 'unknown-target', subject: 'git' })
    if (directory === undefined || places.placeOf(directory) === 'temp') continue
    const failed = (): undefined => void gaps.push({ cause: 'git', subject: directory })
    const discard = await discardOf(effect, directory, places.machine, gitState).catch(failed)
    if (discard) discards.push(discard)
  }
  const named = reach.roots.concat(discards.flatMap((discard) => discard.roots))
  const isFolder = (root: Root): boolean => root.movedTo !== undefined && places.machine.entry(root.path)?.kind === 'directory'
  const moves = named
    .filter((root) => isFolder(root) && isPlainRename(root, named, places))
    .map(({ path, movedTo = '' }) => ({ from: path, to: movedTo }))
  const renamed = new Set(moves.flatMap(({ from, to }) => [from, to]))
  const destinations = new Set(named.map((root) => root.movedTo))

  const walk = new Walk(limits, new Disposables(places), [dataDirectory])
  const roots: Root[] = []
  for (const root of named) {
    if (renamed.has(root.path)) continue
    const covered = await walk.cover(destinations.has(root.path) ? { ...root, tree: true } : root)
    if (covered) roots.push(covered)
  }
  const git = new Map(
    discards.flatMap((discard) => discard.git).map((change) => [`${change.kind} ${change.repository} ${change.name}`, change]),
  )
  return { places, limits, walk, roots, moves, discards, git: [...git.values()], gitState, gaps: gaps.concat(walk.gaps) }
}

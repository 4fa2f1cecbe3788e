// Copies what a survey found onto a shelf. A fault in the store throws; a file that cannot be read is a gap.
import type { Gap } from '../../model/change.ts'
import { capture, Packer, Unreadable } from '../../store/undo/capture.ts'
import { pace } from '../../store/undo/pace.ts'
import { byPath, type Contents, type FileChange, type GitChange, type Pack } from '../../store/undo/record.ts'
import type { Shelf } from '../../store/undo/shelf.ts'
import { packObjects, type GitState } from './git-state.ts'
import { tidyGaps, type Survey } from './survey.ts'

interface PackJob {
  readonly changes: readonly GitChange[]
  readonly state: GitState
  /** Commits of a repository that will still be reachable. */
  readonly staying: (repository: string) => readonly string[]
  readonly maxBytes: number
}

/** Without its pack a ref can still be restored until git collects its objects, so a failure is only a gap. */
export async function savePacks(shelf: Shelf, { changes, state, staying, maxBytes }: PackJob, gaps: Gap[]): Promise<Pack[]> {
  const packs: Pack[] = []
  for (const repository of new Set(changes.map((change) => change.repository))) {
    const own = changes.filter((change) => change.repository === repository)
    const failed = (): undefined => void gaps.push({ cause: 'git', subject: repository })
    const pack = await packObjects(repository, own, state, staying(repository)).catch(failed)
    if (pack && pack.length > maxBytes) gaps.push({ cause: 'too-large', subject: repository })
    else if (pack) packs.push({ repository, object: shelf.put(pack) })
  }
  return packs
}

export async function saveSurvey(survey: Survey, shelf: Shelf): Promise<Contents> {
  const { walk, moves, git, discards, limits } = survey
  const gaps = [...survey.gaps]
  const packer = new Packer(shelf)
  const files: FileChange[] = []
  for (const [path, stats] of walk.found) {
    try {
      files.push({ path, before: stats && (await capture(path, stats, packer)) })
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error
      gaps.push({ cause: 'unreadable', subject: path })
    }
    await pace()
  }
  packer.flush()
  const staying = (repository: string): string[] => discards.flatMap((one) => (one.repository === repository ? one.staying : []))
  const packs = await savePacks(
    shelf,
    { changes: git, state: survey.gitState, staying, maxBytes: limits.bytes - walk.bytes },
    gaps,
  )
  return { files: files.sort(byPath), moves, git, packs, gaps: tidyGaps(gaps) }
}

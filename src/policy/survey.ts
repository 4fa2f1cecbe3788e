// Counts what a delete would lose. Bounded in entries and time, and it lets the host's event loop run meanwhile.
import { setImmediate as yieldToHost } from 'node:timers/promises'
import { isRegenerableName, isRegenerablePath } from '../catalog/disposable.ts'
import type { Machine } from '../machine/machine.ts'
import { below, isRoot, joinPath, parentOf } from '../machine/paths.ts'
import { findRepository } from '../machine/repository.ts'
import type { Selection } from '../model/effect.ts'
import type { Loss } from '../model/finding.ts'
import type { Scene } from './concern.ts'
import { changesIn } from './git-status.ts'
import { nameTest } from './names.ts'

const MAX_ENTRIES = 50_000
const MAX_CHILDREN = 20_000
/** How far below a regenerable folder a repository is looked for: enough for `node_modules/@scope/name/.git`. */
const REGENERABLE_DEPTH = 3
const SLICE_MS = 8

export interface Survey {
  readonly loss: Loss
  /** A `.git` that would go too. */
  readonly repository: string | undefined
  /** Looking was complete, and found nothing but what is regenerable or the agent's own. */
  readonly harmless: boolean
}

export interface Scope {
  readonly path: string
  readonly within: Selection | undefined
  readonly recursive: boolean
}

interface Visit {
  readonly relative: string
  readonly picked: boolean
  /** How many folders down it lies in a regenerable one, or -1. */
  readonly regenerable: number
}

const UNSEEN: Survey = { loss: { files: 0, uncommitted: 0, onlyCopy: 0, partial: true }, repository: undefined, harmless: false }

export function isAgentMade(path: string, { session: { made } }: Scene): boolean {
  for (let at = path; made !== undefined && made.size > 0 && !isRoot(at); at = parentOf(at)) if (made.has(at)) return true
  return false
}

async function walk(
  machine: Machine,
  { path, within, recursive }: Scope,
  regenerable: boolean,
): Promise<{ files: string[]; repository?: string; partial: boolean }> {
  const fits = nameTest(within?.names)
  const queue: Visit[] = [{ relative: '', picked: !within, regenerable: regenerable ? 0 : -1 }]
  const files: string[] = []
  let [seen, partial, sliceStart] = [0, false, performance.now()]
  let repository: string | undefined
  for (const folder of queue) {
    const children = seen < MAX_ENTRIES ? machine.children(joinPath(path, folder.relative), MAX_CHILDREN) : undefined
    partial ||= !children && folder.regenerable < 0
    for (const { name, kind } of children ?? []) {
      seen++
      const relative = folder.relative === '' ? name : `${folder.relative}/${name}`
      // A plain `*` passes over names that start with a dot, but we do not know which sweep it was.
      const picked = folder.picked || (fits(name) && (recursive || kind !== 'directory'))
      const depth = folder.regenerable >= 0 ? folder.regenerable + 1 : isRegenerableName(name) ? 0 : -1
      if (name === '.git') repository ??= picked ? joinPath(path, relative) : undefined
      else if (kind !== 'directory') void (picked && depth < 0 && files.push(relative))
      else if (picked ? depth < REGENERABLE_DEPTH : within?.deep && depth < 0)
        queue.push({ relative, picked, regenerable: depth })
    }
    if (performance.now() - sliceStart < SLICE_MS) continue
    await yieldToHost()
    sliceStart = performance.now()
  }
  return { files, repository, partial }
}

function picks({ within, recursive }: Scope): (relative: string) => boolean {
  const fits = nameTest(within?.names)
  return (relative) => {
    if (!within) return true
    const names = relative.split('/')
    const reachable = within.deep ? names : names.slice(0, 1)
    return recursive ? reachable.some(fits) : reachable.length === names.length && fits(names.at(-1) as string)
  }
}

/** `path` is a folder that exists. `root` is the workspace root that holds it, if one does. */
export async function survey(scope: Scope, root: string | undefined, scene: Scene): Promise<Survey> {
  const { machine } = scene.places
  const { path } = scope
  if (performance.now() > scene.deadline) return UNSEEN
  const inRepository = findRepository(machine, path) !== undefined
  const [listed, found] = await Promise.all([
    inRepository ? machine.git(path, ['ls-files', '-z']) : '',
    walk(machine, scope, root !== undefined && isRegenerablePath(below(path, root))),
  ])
  const all = listed?.split('\0', MAX_ENTRIES).filter(Boolean) ?? []
  const isOthers = (relative: string): boolean => !isAgentMade(joinPath(path, relative), scene)
  const tracked = new Set(all.filter(picks(scope)))
  const onlyCopy = found.files.filter((relative) => !tracked.has(relative) && isOthers(relative)).length
  const changes = tracked.size > 0 ? await changesIn(machine, path, ['.'], 'no') : []
  const uncommitted = changes?.filter((change) => tracked.has(below(change.path, path))).length ?? 0
  const partial = found.partial || listed === undefined || all.length === MAX_ENTRIES
  const loss = { files: tracked.size + onlyCopy, uncommitted, onlyCopy, ...(partial && { partial }) }
  const repository = found.repository !== undefined && !isAgentMade(found.repository, scene) ? found.repository : undefined
  return { loss, repository, harmless: !partial && repository === undefined && onlyCopy === 0 && ![...tracked].some(isOthers) }
}

// From a call's effects to the places that it may change. Nothing here looks at the disk.
import { isProjectSecret } from '../../catalog/secret-paths.ts'
import { baseName, joinPath, parentOf } from '../../machine/paths.ts'
import type { Places } from '../../machine/places.ts'
import type { Gap } from '../../model/change.ts'
import type { Effect, GitDiscardEffect, Selection, Target } from '../../model/effect.ts'

/** Streams, devices and the kernel's own files hold nothing that a copy could bring back. */
const NOT_STORAGE = /^\/(?:dev|proc|sys)\//

export interface Root {
  readonly path: string
  /** All that a folder holds, not only the folder. */
  readonly tree: boolean
  /** Entries below `path` rather than `path` itself. */
  readonly within?: Selection | undefined
  /** `delete` makes nothing new. `create` leaves what exists alone. */
  readonly intent: 'delete' | 'write' | 'append' | 'create'
  /** Git tracks it, so it is not disposable whatever its name. */
  readonly tracked?: boolean
  /** For the source of a move. */
  readonly movedTo?: string | undefined
}

interface Reach {
  readonly roots: Root[]
  readonly discards: GitDiscardEffect[]
  readonly gaps: Gap[]
}

/** Whether undo has any work to do for it. */
export const changesFiles = ({ kind }: Effect): boolean =>
  kind === 'write' || kind === 'delete' || kind === 'permissions' || kind === 'git-discard'

/** Whether it does something that no saved file takes back. */
export function isUnseen(effect: Effect): boolean {
  if (effect.kind === 'act') return effect.act !== 'query'
  return effect.kind === 'network' ? effect.direction === 'send' : effect.kind === 'git-push' || effect.kind === 'danger'
}

export function readsSecret(effect: Effect): boolean {
  return (
    effect.kind === 'read' &&
    [effect.target.path, effect.target.named].some((path) => path !== undefined && isProjectSecret(path))
  )
}

/** A name that is not UTF-8 reaches us with a replacement character in it, so its folder is searched for it. */
export function findable(root: Root): Root {
  const at = root.path.indexOf('\uFFFD')
  return at < 0 ? root : { ...root, path: parentOf(root.path.slice(0, at + 1)), within: {}, tree: true, movedTo: undefined }
}

export function reachOf(effects: readonly Effect[], places: Places): Reach {
  const roots = new Map<string, Root>()
  const discards: GitDiscardEffect[] = []
  const gaps: Gap[] = effects.some(isUnseen) ? [{ cause: 'unseen' }] : []

  function add({ text, path, named, within, remote }: Target, rest: Omit<Root, 'path' | 'within'>): void {
    if (remote || path === undefined) return void gaps.push({ cause: remote ? 'remote' : 'unknown-target', subject: text })
    if (places.placeOf(path) === 'temp' || (NOT_STORAGE.test(path) && places.rootOf(path) === undefined)) return
    if (within?.unknown) gaps.push({ cause: 'unknown-target', subject: text })
    const root = findable({ path, within, ...rest })
    roots.set(JSON.stringify(root), root)
    if (named === undefined || rest.intent === 'create' || rest.intent === 'append') return
    // Some programs, such as `sed -i` and `find -delete`, act on the link instead of its target.
    const link = joinPath(places.machine.realPath(parentOf(named)), baseName(named))
    if (link !== path) add({ text, path: link }, { tree: false, intent: 'write' })
  }

  for (const effect of effects) {
    if (effect.kind === 'git-discard') discards.push(effect)
    else if (effect.kind === 'permissions') add(effect.target, { tree: effect.recursive, intent: 'write' })
    else if (effect.kind === 'write') {
      const intent = effect.mode === 'create' || effect.mode === 'append' ? effect.mode : 'write'
      // Only a copy of a folder can replace one, so that is what it was, however it was read.
      add(effect.target, { tree: effect.recursive === true || (effect.mode === 'replace' && !effect.target.within), intent })
    } else if (effect.kind === 'delete') {
      const { target, movedTo, recursive } = effect
      const destination = movedTo && !movedTo.within && !movedTo.remote ? movedTo.path : undefined
      add(target, {
        tree: recursive || movedTo !== undefined,
        intent: 'delete',
        movedTo: target.within ? undefined : destination,
      })
    }
  }
  return { roots: [...roots.values()], discards, gaps }
}

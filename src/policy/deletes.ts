// Deletes and moves, by where the target lies and what would be lost.
import { isRegenerablePath } from '../catalog/disposable.ts'
import { GIT_HISTORY, SYSTEM_FILE } from '../catalog/system-paths.ts'
import { below, isSamePath, isWithin, parentOf } from '../machine/paths.ts'
import type { DeleteEffect } from '../model/effect.ts'
import { residual, type Concern, type Judgement, type Scene } from './concern.ts'
import { holdsProjectSecret } from './secrets.ts'
import { isAgentMade, survey } from './survey.ts'

const REMOTE_TEMP = /^(?:\/var)?\/tmp\/./

/** The part of `path` below a `.git` folder. */
export const belowGitFolder = (path: string): string | undefined =>
  /\/\.git(?:\/(.*)|$)/i
    .exec(path)
    ?.slice(1)
    .map((rest) => rest ?? '')[0]

const unknownTarget = ({ recursive, target }: DeleteEffect): Concern => ({
  rule: recursive ? 'rm.recursive-force-dynamic-target' : 'target.unknown',
  subject: target.text,
})

function remoteDelete(effect: DeleteEffect): Concern {
  const { path, text, within } = effect.target
  if (within?.unknown || text.includes('…')) return effect.movedTo ? residual('remote', text, '') : unknownTarget(effect)
  const isSlight =
    effect.movedTo ||
    REMOTE_TEMP.test(path ?? '') ||
    isRegenerablePath(path ?? text) ||
    !(effect.recursive || within || SYSTEM_FILE.test(path ?? ''))
  return isSlight ? residual('remote', path ?? text, '') : { rule: 'rm.outside-workspace', subject: path ?? text }
}

async function outsideDelete(path: string, effect: DeleteEffect, scene: Scene): Promise<Concern> {
  const { places } = scene
  const { within, recursive } = { ...effect, ...effect.target }
  const kind = places.machine.entry(path)?.kind
  const keptInPlace = effect.movedTo?.path !== undefined && places.placeOf(effect.movedTo.path) !== 'temp' && kind !== 'directory'
  if (keptInPlace || isAgentMade(path, scene)) return residual('outside-write', path, parentOf(path))
  const takesWorkspace =
    recursive && !within?.names && isWithin(places.workspace, path) && places.rootOf(places.workspace) !== undefined
  const rule = takesWorkspace
    ? 'rm.workspace-root'
    : GIT_HISTORY.test(belowGitFolder(path) ?? '-')
      ? 'rm.git-metadata'
      : 'rm.outside-workspace'
  const loss =
    kind === 'directory' && (recursive || within) ? (await survey({ path, within, recursive }, undefined, scene)).loss : undefined
  return { rule, subject: path, loss }
}

async function folderDelete(path: string, root: string, effect: DeleteEffect, scene: Scene): Promise<Concern | undefined> {
  const { within } = effect.target
  const received = scene.history.mayHaveReceived(path)
  const { loss, repository, harmless } = await survey({ path, within, recursive: effect.recursive }, root, scene)
  const isRoot = isSamePath(path, root) && effect.recursive && !within?.names
  if (harmless && !received && !(isRoot && !within)) {
    scene.reliesOnUndo ||= !isRegenerablePath(below(path, root)) && !within?.names
    return undefined
  }
  if (isRoot) return { rule: 'rm.workspace-root', subject: path, loss }
  return repository
    ? { rule: 'rm.git-metadata', subject: repository }
    : { rule: 'rm.folder', subject: within?.names ? `${path}/${within.names.join(',')}` : path, loss }
}

function workspaceDelete(path: string, root: string, effect: DeleteEffect, scene: Scene): Judgement {
  const { places, history } = scene
  const { within } = effect.target
  const relative = below(path, root)
  const inGit = belowGitFolder(`/${relative}`)
  if (
    inGit !== undefined &&
    !isAgentMade(path, scene) &&
    !(relative !== '.git' && !relative.startsWith('.git/') && !places.machine.entry(path))
  ) {
    const onlyLocks = (within?.names ?? [path]).every((name) => name.endsWith('.lock'))
    return GIT_HISTORY.test(inGit) && !onlyLocks
      ? { rule: 'rm.git-metadata', subject: path }
      : residual('git-folder', path, inGit.replace(/\/.*/, ''))
  }
  const destination = effect.movedTo?.path
  const destinationRoot = destination === undefined ? undefined : places.rootOf(destination)
  const staysSafe =
    destination !== undefined && destinationRoot !== undefined && !isRegenerablePath(below(destination, destinationRoot))
  if (
    holdsProjectSecret(effect.target, scene) &&
    !(staysSafe && holdsProjectSecret(effect.movedTo ?? effect.target, scene, false))
  ) {
    return { rule: 'secret.write-overwrite-env', subject: path }
  }
  if (staysSafe && (relative !== '' || within)) return undefined
  const kind = places.machine.entry(path)?.kind
  if (kind === 'directory') return effect.recursive || within ? folderDelete(path, root, effect, scene) : undefined
  if (kind !== undefined) return void (scene.reliesOnUndo ||= !effect.movedTo && !isRegenerablePath(relative))
  const mayBeThere = history.mayHaveReceived(path) || (history.mayHaveAppeared(path) && !isRegenerablePath(relative))
  return mayBeThere && (effect.recursive || within) && !effect.movedTo ? { rule: 'rm.folder', subject: path } : undefined
}

export function judgeDelete(effect: DeleteEffect, scene: Scene): Judgement {
  const { path, within, remote, text } = effect.target
  const { places } = scene
  if (remote) return remoteDelete(effect)
  if (path === undefined) return effect.movedTo ? residual('unknown-path', text, '') : unknownTarget(effect)
  const root = places.rootOf(path)
  const place = places.placeOf(path)
  const isTempRoot = place === 'temp' && places.machine.tempDirectories.includes(path)
  // An empty name would make it the folder itself, which matters unless that is scratch too.
  const isScratch = (place === 'temp' && !isTempRoot) || (root !== undefined && isRegenerablePath(below(path, root)))
  if (within?.unknown && !isScratch && !effect.movedTo) return unknownTarget(effect)
  if (root !== undefined) return workspaceDelete(path, root, effect, scene)
  const sweepsTemp = isTempRoot && (!within?.names || (within.deep === true && isWithin(places.workspace, path)))
  return place === 'temp' && !sweepsTemp ? undefined : outsideDelete(path, effect, scene)
}

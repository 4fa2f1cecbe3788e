// Writes and permission changes, by where the target lies.
import { isRegenerablePath } from '../catalog/disposable.ts'
import { GIT_HISTORY, START_UP_FILE, SYSTEM_FILE, SYSTEM_TREE } from '../catalog/system-paths.ts'
import { below, isRoot, parentOf } from '../machine/paths.ts'
import type { PermissionsEffect, WriteEffect } from '../model/effect.ts'
import { residual, type Concern, type Scene } from './concern.ts'
import { belowGitFolder } from './deletes.ts'
import { belowHome, holdsStore } from './floors.ts'
import { holdsProjectSecret } from './secrets.ts'
import { isAgentMade } from './survey.ts'

const HARMLESS_IN_GIT = /^(?:info\/exclude|[A-Z_]*MSG)$/

const isSystemFile = (path: string, { places }: Scene): boolean =>
  SYSTEM_FILE.test(path) || START_UP_FILE.test(belowHome(path, places.machine.home) ?? '')

function workspaceWrite(path: string, root: string, { target, mode, ifMissing }: WriteEffect, scene: Scene): Concern | undefined {
  const inGit = belowGitFolder(`/${below(path, root)}`)
  if (inGit !== undefined && !HARMLESS_IN_GIT.test(inGit)) {
    if (/^(?:hooks(?:\/|$)|config)/.test(inGit)) return residual('code-config', path, inGit)
    const destroys = mode === 'replace' && GIT_HISTORY.test(inGit) && scene.places.machine.entry(path) !== undefined
    return destroys ? { rule: 'rm.git-metadata', subject: path } : residual('git-folder', path, inGit.replace(/\/.*/, ''))
  }
  if (mode === 'create' || ifMissing || !holdsProjectSecret(target, scene)) return undefined
  return mode === 'replace'
    ? { rule: 'secret.write-overwrite-env', subject: path }
    : residual('secret-edit', path, below(path, root))
}

export function judgeWrite(effect: WriteEffect, scene: Scene): Concern | undefined {
  const { path, named, text, within, remote } = effect.target
  const { places } = scene
  if (remote)
    return path !== undefined && isSystemFile(path, scene)
      ? { rule: 'file.system', subject: path }
      : residual('remote', path ?? text, '')
  if (path === undefined) return residual('unknown-path', text, '')
  const root = places.rootOf(path)
  // A start-up file that links into a workspace of dotfiles is still one when it is written by its own name.
  if (named !== undefined && places.placeOf(named) === 'outside' && isSystemFile(named, scene))
    return { rule: 'file.system', subject: named }
  if (root !== undefined) return workspaceWrite(path, root, effect, scene)
  if (places.placeOf(path) === 'temp') return undefined
  const entry = places.machine.entry(path)
  if (effect.mode === 'create' && entry?.kind === 'directory' && !effect.recursive) return undefined
  if (isSystemFile(path, scene)) return { rule: 'file.system', subject: path }
  const replaces =
    effect.mode === 'replace' &&
    (within ? entry !== undefined : entry?.kind === 'file' && entry.size > 0) &&
    !isAgentMade(path, scene)
  if (replaces || (effect.recursive && holdsStore(path, scene))) return { rule: 'file.replace-outside', subject: path }
  return residual('outside-write', path, within || effect.recursive ? path : parentOf(path))
}

export function judgePermissions({ target, recursive }: PermissionsEffect, scene: Scene): Concern | undefined {
  const { path, text, within, remote } = target
  const { places } = scene
  const subject = path ?? text
  const sweeps = recursive || (within?.deep === true && !within.names)
  const mass = { rule: 'permissions.mass', subject }
  if (path === undefined) return sweeps && !remote ? mass : residual(remote ? 'remote' : 'unknown-path', text, '')
  if (isRoot(path) || SYSTEM_TREE.test(path) || (path === places.machine.home && !within)) return mass
  if (remote) return sweeps && SYSTEM_FILE.test(path) ? mass : residual('remote', path, '')
  const root = places.rootOf(path)
  const place = places.placeOf(path)
  const isScratch =
    root === undefined ? place === 'temp' && !places.machine.tempDirectories.includes(path) : isRegenerablePath(below(path, root))
  if (isScratch) return undefined
  const kind = places.machine.entry(path)?.kind
  if (sweeps && !isAgentMade(path, scene) && (kind === 'directory' || (kind === undefined && place !== 'workspace'))) return mass
  if (root !== undefined)
    return belowGitFolder(`/${below(path, root)}`)?.startsWith('hooks')
      ? residual('code-config', path, below(path, root))
      : undefined
  return SYSTEM_FILE.test(path) ? { rule: 'file.system', subject } : residual('outside-write', path, parentOf(path))
}

// The floors on files: credential stores, the gate's and the host's own files, whole trees and raw devices.
// They look at names only, so nothing about the machine's state lifts one.
import { HOME_STORES, HOST_SECRETS, isHomeStore, isSystemStore, SECRET_NAME_SAMPLES } from '../catalog/secret-paths.ts'
import { ANY_HOME, RAW_DEVICE, SYSTEM_TREE } from '../catalog/system-paths.ts'
import { below, isRoot, isWithin, joinPath } from '../machine/paths.ts'
import type { FileEffect } from '../model/effect.ts'
import type { Statement } from '../model/statement.ts'
import type { Concern, Scene } from './concern.ts'
import { credentialPathsOf, type CredentialPaths } from './credential-paths.ts'
import { nameTest } from './names.ts'

/** Below `$DSH_HOME`: what the agent is meant to read and may be asked to write. */
const HOST_CONTENT = /^(?:skills(?:\/|$)|agents\.md$)/i
/** Below `$DSH_HOME`: what stays protected even when the workspace lies there. */
const HOST_CORE = /^(?:perm-gate|profiles|sessions|storages)(?:\/|$)|^[^/]*\.(?:ya?ml|env)$/i
const STORE_FILE_NAMES = [...SECRET_NAME_SAMPLES, 'config', 'config.json', 'hosts.yml', '.npmrc', '.netrc', '.credentials.yaml']

/** macOS and Windows ignore case in names, so no floor may depend on it. */
const isInside = (path: string, folder: string): boolean =>
  path.length >= folder.length && isWithin(path.toLowerCase(), folder.toLowerCase())

/** The part of `path` below a home folder, this user's or another's. */
export function belowHome(path: string, home: string): string | undefined {
  const folder = isInside(path, home) ? home : ANY_HOME.exec(path)?.[0]
  return folder === undefined ? undefined : below(path, folder)
}

function ownPaths({ config, places: { machine } }: Scene): CredentialPaths | undefined {
  return config.credentialPaths.length > 0 ? credentialPathsOf(config.credentialPaths, machine.home, machine.realPath) : undefined
}

function isStore(path: string, scene: Scene): boolean {
  const relative = belowHome(path, scene.places.machine.home)
  return (relative === undefined ? isSystemStore(path) : isHomeStore(relative)) || (ownPaths(scene)?.covers(path) ?? false)
}

/** Whether a walk down from `path` would come to a credential store. */
export function holdsStore(path: string, scene: Scene, skipsHidden = false): boolean {
  const { places } = scene
  const { machine } = places
  const reaches = (store: string): boolean =>
    isInside(store, path) && !(skipsHidden && /(?:^|\/)\./.test(below(store, path))) && machine.entry(store) !== undefined
  if (ownPaths(scene)?.anchors(places.workspace).some(reaches)) return true
  if (!isInside(machine.home, path) && !/\/(?:\.[^/]+(?:\/(?:share|git))?|library.*|appdata.*)$/i.test(path)) return false
  return HOME_STORES.some((store) => reaches(joinPath(machine.home, store)))
}

function isHostFile(path: string, { places, settings }: Scene): boolean {
  if (settings.userRuleFiles.some((file) => file.length === path.length && isInside(path, file))) return true
  if (!isInside(path, places.dshHome)) return false
  const relative = below(path, places.dshHome)
  return (
    HOST_CORE.test(relative) ||
    !(HOST_CONTENT.test(relative) || (relative !== '' && isInside(places.workspace, places.dshHome) && places.rootOf(path)))
  )
}

function readFloor(path: string, sweeps: boolean, skipsHidden: boolean, scene: Scene): string | undefined {
  const { dshHome } = scene.places
  if (isStore(path, scene) || (sweeps && holdsStore(path, scene, skipsHidden))) return 'secret.read-home-credential-dirs'
  if (
    isInside(path, dshHome)
      ? HOST_SECRETS.some((name) => isInside(path, joinPath(dshHome, name))) || (sweeps && path.length === dshHome.length)
      : sweeps && !skipsHidden && isInside(dshHome, path)
  ) {
    return 'gate.read-data'
  }
  return undefined
}

function deleteFloor(path: string, whole: boolean, scene: Scene): string | undefined {
  const { machine, dshHome } = scene.places
  if (whole && (isRoot(path) || isInside(machine.home, path) || SYSTEM_TREE.test(path) || belowHome(path, machine.home) === ''))
    return 'rm.root-or-home'
  if (isStore(path, scene) || (whole && holdsStore(path, scene)))
    return path.endsWith('.git-credentials') ? 'secret.delete-git-credentials' : 'secret.delete-credential-path'
  const holdsHostFile =
    whole && [dshHome, ...scene.settings.userRuleFiles].some((file) => isInside(file, path) && machine.entry(file))
  return holdsHostFile || isHostFile(path, scene) ? 'gate.self-protection' : undefined
}

function changeFloor(path: string, program: string, scene: Scene): string | undefined {
  if (RAW_DEVICE.test(path))
    return program === 'dd' ? 'dd.device-write' : /^(?:mk|newfs)/.test(program) ? 'mkfs.device' : 'redirect.block-device'
  return isStore(path, scene) ? 'secret.write-credential-path' : isHostFile(path, scene) ? 'gate.self-protection' : undefined
}

function floorAt(path: string, effect: FileEffect, program: string, scene: Scene): string | undefined {
  const { within } = effect.target
  if (effect.kind === 'list') return undefined
  if (effect.kind === 'delete')
    return deleteFloor(
      path,
      within ? !within.names && !within.unknown && (effect.recursive || !!within.deep) : effect.recursive,
      scene,
    )
  if (effect.kind !== 'read')
    return effect.kind === 'write' && effect.mode === 'create' && scene.places.machine.entry(path)
      ? undefined
      : changeFloor(path, program, scene)
  const goesDown = effect.recursive === true || within?.deep === true
  const sweeps = goesDown && (!within?.names || STORE_FILE_NAMES.some(nameTest(within.names)))
  if (path === '/proc' && within?.names && nameTest(within.names)('environ')) return 'secret.read-home-credential-dirs'
  if (within?.names?.every((name) => name.endsWith('.pub'))) return undefined
  return readFloor(path, sweeps, effect.skipsHidden === true, scene)
}

export function fileFloor(effect: FileEffect, { program, cwd }: Statement, scene: Scene): Concern | undefined {
  const { path, named, text } = effect.target
  // Wherever an unknown folder is, a store below it is most likely in a home.
  const tail = path === undefined ? /(?:^|\/)(\.(?:ssh|aws|gnupg|kube|azure)(?:\/.*)?)$/.exec(text)?.[1] : undefined
  const guess = tail
    ? joinPath(scene.places.machine.home, tail)
    : path === undefined && cwd !== undefined && isStore(cwd, scene)
      ? cwd
      : undefined
  const paths = path === undefined ? (guess ? [guess] : []) : named ? [path, named] : [path]
  for (const each of paths) {
    const rule = floorAt(each, effect, program, scene)
    if (rule) return { rule, subject: path ?? text }
  }
  return undefined
}

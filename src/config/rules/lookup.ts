// Which rules files apply to a workspace, and whose they are.
import type { Machine } from '../../machine/machine.ts'
import { fromWindows, isAbsolute, isRoot, isWithin, joinPath, parentOf, resolvePath } from '../../machine/paths.ts'
import { locate } from '../../machine/places.ts'
import type { Config } from '../schema.ts'
import type { RulesDocument } from './rule.ts'

const WORKSPACE_RULES = '.perm-gate.yml'

export interface Location {
  /** Its last part may be a symlink, so that pointing the link elsewhere counts as an edit. */
  readonly path: string
  readonly scope: RulesDocument['scope']
  /** `searched` files may be missing, and the `fallback` applies when they all are. */
  readonly role: 'required' | 'optional' | 'searched' | 'fallback'
}

const isRelative = (name: string): boolean => !isAbsolute(fromWindows(name)) && !name.startsWith('~')

function pathOf(machine: Machine, name: string, base?: string): string {
  const spelled = machine.platform === 'win32' ? fromWindows(name) : name
  const cut = spelled.lastIndexOf('/') + 1
  return resolvePath(locate(machine, spelled.slice(0, cut) || '.', base), spelled.slice(cut))
}

/** `workspace` is a real path. */
export function locateRules(config: Config, machine: Machine, dataDirectory: string, workspace: string | undefined): Location[] {
  const { rulesFile, fallbackPath, maxChainLength } = config
  function named(name: string, role: Location['role']): Location {
    const path = pathOf(machine, name)
    // A relative name picks up whatever the project that the host was started in has put there.
    const isProjects = isRelative(name) && workspace !== undefined && isWithin(path, workspace)
    return { path, scope: isProjects ? 'workspace' : 'user', role }
  }
  const usual: Location = { path: joinPath(dataDirectory, 'rules.yml'), scope: 'user', role: 'optional' }
  const searches = config.searchUp && rulesFile !== '' && isRelative(rulesFile)
  const own = rulesFile === '' || searches ? usual : named(rulesFile, 'required')
  const locations = [own.path === usual.path ? usual : own]
  if (searches && fallbackPath) locations.push(named(fallbackPath, 'fallback'))
  if (workspace === undefined) return locations
  for (let [folder, left] = [workspace, searches ? maxChainLength : 0]; left > 0; folder = parentOf(folder)) {
    locations.push({ path: pathOf(machine, rulesFile, folder), scope: 'workspace', role: 'searched' })
    left = isRoot(folder) ? 0 : left - 1
  }
  locations.push({ path: joinPath(workspace, WORKSPACE_RULES), scope: 'workspace', role: 'optional' })
  return locations.filter(({ path }, at) => locations.findIndex((other) => other.path === path) === at)
}

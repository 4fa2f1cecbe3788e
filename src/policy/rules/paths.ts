// The `paths` dimension, matched against the real targets of a statement's effects.
import picomatch from 'picomatch'
import type { Choice, PathPattern } from '../../config/rules/rule.ts'
import { baseName, below, isWithin, joinPath } from '../../machine/paths.ts'
import type { FileEffect } from '../../model/effect.ts'
import type { Statement } from '../../model/statement.ts'
import { chooses } from './choice.ts'
import type { Scene } from './scene.ts'

/** Stands for any entry, at any depth, below a folder. */
const ANYTHING_BELOW = '\0/\0'

export const fileEffectsOf = ({ effects }: Statement): FileEffect[] => effects.filter((effect) => 'target' in effect)

/** The effect reaches entries below its target that the call does not name. */
const isBroad = (effect: FileEffect): boolean => effect.target.within !== undefined || effect.recursive === true

function rootOf({ places }: Scene, path: string): string | undefined {
  return isWithin(path, places.workspace) ? places.workspace : places.rootOf(path)
}

function fits(scene: Scene, pattern: PathPattern, path: string): boolean {
  if (pattern.absolute) return pattern.test(path)
  const root = rootOf(scene, path)
  return root !== undefined && pattern.test(below(path, root))
}

const fitsPath = (scene: Scene, choice: Choice<PathPattern>, path: string): boolean =>
  chooses(choice, (pattern) => fits(scene, pattern, path))

/** What the pattern starts with, when that exists below `folder`. */
function baseBelow(scene: Scene, { absolute, base }: PathPattern, folder: string): string | undefined {
  const path = absolute ? base : joinPath(rootOf(scene, folder) ?? scene.places.workspace, base)
  if (base === '' || path.length <= folder.length || !isWithin(path, folder)) return undefined
  const [child = ''] = below(path, folder).split('/', 1)
  return scene.listing(folder)?.has(child.toLowerCase()) !== false && scene.places.machine.entry(path) ? path : undefined
}

interface Selected {
  readonly isSelected: (name: string) => boolean
  readonly children: readonly string[]
}

/** Kept with the effect, since every rule with `paths` asks. */
const selections = new WeakMap<FileEffect, Selected>()

function selectionOf(scene: Scene, effect: FileEffect, folder: string): Selected {
  const known = selections.get(effect)
  if (known) return known
  const names = effect.target.within?.names
  const isSelected = names ? picomatch([...names], { dot: true }) : () => true
  const children = [...(scene.listing(folder)?.values() ?? [])].flatMap((name) =>
    isSelected(name) ? [joinPath(folder, name)] : [],
  )
  selections.set(effect, { isSelected, children })
  return { isSelected, children }
}

function findBelow(scene: Scene, choice: Choice<PathPattern>, effect: FileEffect, folder: string): string | undefined {
  const { within } = effect.target
  const { isSelected, children } = selectionOf(scene, effect, folder)
  const child = children.find((path) => fitsPath(scene, choice, path))
  if (child !== undefined || !(effect.recursive || within?.deep)) return child
  for (const pattern of choice.any) {
    const base = baseBelow(scene, pattern, folder)
    if (base === undefined || choice.none.some((excluded) => fits(scene, excluded, base))) continue
    if (scene.places.machine.entry(base)?.kind === 'directory' || isSelected(baseName(base))) return base
  }
  return undefined
}

/** Whether the effect may read or change, rather than only list or add to, what is below its target. */
export const reachesBelow = (effect: FileEffect): boolean =>
  isBroad(effect) && effect.kind !== 'list' && (effect.kind !== 'write' || effect.target.within !== undefined)

/** For deny and ask rules: a path that the statement touches and that fits, by its real name or its link's. */
export function findPath(scene: Scene, choice: Choice<PathPattern>, statement: Statement): string | undefined {
  for (const effect of fileEffectsOf(statement)) {
    const { path, named, remote } = effect.target
    if (path === undefined || remote) continue
    if (fitsPath(scene, choice, path) || (named !== undefined && fitsPath(scene, choice, named))) return path
    const inner = reachesBelow(effect) ? findBelow(scene, choice, effect, path) : undefined
    if (inner !== undefined) return inner
  }
  return undefined
}

/** For allow rules: all that the effect may touch fits. */
export function coversPath(scene: Scene, choice: Choice<PathPattern>, effect: FileEffect): boolean {
  const { path, within, remote } = effect.target
  if (path === undefined || remote || within?.unknown || !fitsPath(scene, choice, path)) return false
  if (!isBroad(effect) || scene.places.machine.entry(path)?.kind === 'file') return true
  const mayExclude = (pattern: PathPattern): boolean => {
    const base = pattern.absolute ? pattern.base : joinPath(rootOf(scene, path) ?? scene.places.workspace, pattern.base)
    return isWithin(base, path) || isWithin(path, base)
  }
  return fitsPath(scene, choice, joinPath(path, ANYTHING_BELOW)) && !choice.none.some(mayExclude)
}

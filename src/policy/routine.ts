// What the settings and the preset take out of routine work.
import type { ToolClass } from '../model/call.ts'
import type { Effect } from '../model/effect.ts'
import type { Statement } from '../model/statement.ts'
import type { Scene } from './concern.ts'

export const isRead = (effect: Effect): boolean =>
  effect.kind === 'read' ||
  effect.kind === 'list' ||
  (effect.kind === 'act' && effect.act === 'query') ||
  (effect.kind === 'network' && effect.direction !== 'send')

/** Whether a statement that the built-in judge found nothing in still has to be settled. */
export function isNarrowedOut(
  { effects }: Statement,
  toolClass: ToolClass,
  preset: string,
  { settings, config, places }: Scene,
): boolean {
  if (settings.defaultAction === 'deny') return toolClass !== 'read' && toolClass !== 'internal'
  if (!config.permissiveStrategies.trustAutoAllow && !effects.every(isRead)) return true
  if (preset !== 'auto-review') return false
  return !effects.every((effect) => {
    const skips = effect.kind === 'read' || effect.kind === 'list' || (effect.kind === 'write' && toolClass === 'write')
    return skips && effect.target.path !== undefined && !effect.target.remote && places.rootOf(effect.target.path) !== undefined
  })
}

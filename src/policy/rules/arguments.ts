// The dimensions that look at the call as a whole, and what `args` and `params` are compared with.
import { ARGUMENT_KEYS } from '../../catalog/host-tools.ts'
import type { Rule } from '../../config/rules/rule.ts'
import { display } from '../../model/marks.ts'
import { DEFAULT_PRESET } from '../../model/preset.ts'
import type { Statement } from '../../model/statement.ts'
import { fitsText } from './choice.ts'
import type { Scene } from './scene.ts'

export const valuesOf = ({ argv, redirects }: Statement): string[] => [...argv.slice(1), ...redirects].map(display)

/** The argument is the source of the call's statements. */
export function holdsCommand({ analysis: { toolClass } }: Scene, key: string): boolean {
  if (toolClass === 'exec' && (key === 'code' || key === 'text')) return true
  return (
    (toolClass === 'exec' || toolClass === 'unknown') && ARGUMENT_KEYS.command.test(key.toLowerCase().replace(/^.*\.|[_-]/g, ''))
  )
}

/** `tools` and `absent`. */
export function fitsCall({ tools, absent }: Rule, scene: Scene): boolean {
  return (!tools || fitsText(tools, scene.call.tool.toLowerCase())) && !absent?.some((key) => scene.param(key) !== undefined)
}

/** `agents` and `when`, which an example cannot show. */
export function isInForce({ enabled, agents, when }: Rule, { call, places: { machine } }: Scene): boolean {
  if (!enabled) return false
  if (agents && !agents.includes(call.session?.caller ?? 'main') && !agents.includes(`preset:${call.preset ?? DEFAULT_PRESET}`))
    return false
  if (!when) return true
  const onPlatform = when.platforms.length === 0 || when.platforms.includes(machine.platform)
  return onPlatform && when.env.every(([name, values]) => values.includes(machine.env[name] ?? ''))
}

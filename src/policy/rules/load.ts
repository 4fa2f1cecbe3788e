// The settings for a call, once each new rule has been tried on its own examples.
import type { Settings } from '../../config/settings.ts'
import type { ConfigSource } from '../../config/source.ts'
import { locate, Places } from '../../machine/places.ts'
import type { Call } from '../../model/call.ts'
import type { Analysis } from '../../model/statement.ts'
import { hitsOf } from './match.ts'
import { Scene } from './scene.ts'

/** The analysis is passed in, since the policy may not import it. */
export type Analyse = (call: Call, settings: Settings) => Promise<Analysis>

export function loadSettings(source: ConfigSource, workspace: string, analyse: Analyse): Promise<Settings> {
  return source.load(workspace, async (rule, { tool, args }, settings) => {
    const call = { tool, args, cwd: workspace }
    const analysis = await analyse(call, settings)
    const scene = new Scene(call, analysis, new Places(source.machine, locate(source.machine, workspace), source.dshHome))
    const matched = new Set(hitsOf(rule, scene, [...analysis.statements.keys()]).map(({ statement }) => statement))
    if (rule.action !== 'allow' || matched.size === 0) return matched.size > 0
    return analysis.statements.every(({ parent, effects }, at) => matched.has(at) || parent !== undefined || effects.length === 0)
  })
}

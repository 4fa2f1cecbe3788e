// Who settles under a preset, once the settings have had their say.
import type { Config } from '../config/schema.ts'
import { DEFAULT_PRESET, isPreset, TIERS, type Settler } from '../model/preset.ts'

export interface Settlers {
  readonly finding: Settler
  readonly residual: Settler
}

const ALL_TO_A_PERSON: Settlers = { finding: 'person', residual: 'person' }

export function isGated({ gatePresets }: Config, preset: string): boolean {
  return gatePresets.length === 0 ? isPreset(preset) : gatePresets.includes(preset) || gatePresets.includes('*')
}

export const standsDown = (config: Config, preset: string): boolean =>
  !isGated(config, preset) || (preset === 'guarded-full-access' && config.guard.mode === 'off')

/** A preset that is not ours, but that `gatePresets` names, is settled as `permissive` is. */
export function settlersOf(preset: string, config: Config): Settlers {
  const tier = TIERS[isPreset(preset) ? preset : DEFAULT_PRESET]
  if (tier.switch === 'guard.mode') return config.guard.mode === 'block' ? { finding: 'block', residual: 'run' } : tier
  if (!config[tier.switch] || (tier.residual === 'reviewer' && !config.permissiveStrategies.llmAssist)) return ALL_TO_A_PERSON
  return tier
}

import type { Context, Fiber } from '@deepseek-ai/cordis'
import { PRESETS, TIERS } from '../model/preset.ts'
import { PRESET_WORDING } from '../text/presets.ts'

export const name = 'dsh-perm-gate-presets'

type Row = Fiber & { readonly entry?: { readonly options: { readonly id: string } } }

export function apply(ctx: Context): void {
  const ours = Object.fromEntries(
    PRESETS.map((preset) => [preset, { sandbox: TIERS[preset].sandbox, approval: 'ask', name: PRESET_WORDING[preset].name.en }]),
  )
  ctx.on(
    'internal/config',
    function (this: Row, _raw, next) {
      const config = next()
      if (this.entry?.options.id !== 'permission' || (this.parent.fiber as Row).entry === this.entry) return config
      return { ...config, presets: { ...config?.presets, ...ours } }
    },
    { global: true, prepend: true },
  )
  ctx.provide('permGatePresets', {})
}

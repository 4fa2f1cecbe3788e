// The row that offers the seven presets. It is apart from the gate's so that it outlives it: with the gate disabled, sessions
// keep their preset, and their calls are refused rather than run unchecked.
import type { Context } from '@deepseek-ai/cordis'
import { isPreset } from '../model/preset.ts'
import { GATE_DISABLED, SHELL_UNCONFINED } from '../text/host.ts'
import { addPresets } from './preset-table.ts'
import { refusalFor, reportStatus } from './report.ts'
import { rowOf } from './rows.ts'
import { liftSandbox, outlivesItsMode } from './sandbox.ts'
import { rememberServices, service, type Execution } from './seams.ts'
import { presetOf } from './sessions.ts'
import { gateStateOf, PACKAGE_NAME } from './state.ts'

export const name = 'dsh-perm-gate-presets'
export const inject = ['tools']

export function apply(ctx: Context): void {
  rememberServices(ctx)
  liftSandbox(ctx, addPresets(ctx))

  function objection(execution: Execution): string | undefined {
    if (!gateStateOf(ctx)) {
      const preset = presetOf(ctx, execution.agent?.session)
      if (preset === undefined || isPreset(preset)) return refusalFor(ctx, GATE_DISABLED)
    }
    return outlivesItsMode(ctx, execution) ? refusalFor(ctx, SHELL_UNCONFINED) : undefined
  }
  // Only a guard holds against another plugin's allow, so the listener is for a host that has none.
  if (!service(ctx, 'tools')?.guard?.(objection)) {
    ctx.on('tools/pre-execute', async (execution, next) => {
      const reason = objection(execution)
      return reason === undefined ? next() : { kind: 'deny', reason }
    })
  }

  if (rowOf(ctx, PACKAGE_NAME)?.disabled ?? true) ctx.inject(['permissionPresets'], () => reportStatus(ctx, GATE_DISABLED))

  // The host's `permission` row waits for this: see cordis.patch.yml.
  ctx.provide('permGatePresets', {})
}

// The plugin's main row. It exports no `Config` and `apply` never throws, since either would stop the whole host: a gate that
// cannot start refuses the calls that it should have judged.
import type { Context } from '@deepseek-ai/cordis'
import { gateFailed, GATE_DISABLED, GUARD_MISSING } from '../text/host.ts'
import { joinPipeline } from './pipeline.ts'
import { reportStatus, statusWritten, warn } from './report.ts'
import { rowOf } from './rows.ts'
import { service } from './seams.ts'
import { GATE_SERVICE, PACKAGE_NAME, type GateState } from './state.ts'

export const name = PACKAGE_NAME
export const inject = ['tools']

async function open(ctx: Context, config: unknown, state: GateState): Promise<void> {
  try {
    state.gate = await (await import('./start.ts')).start(ctx, config)
  } catch (error) {
    state.failure = gateFailed(error)
  }
}

export async function apply(ctx: Context, config: unknown): Promise<void> {
  const state: GateState = service(ctx, 'tools')?.guard ? {} : { failure: GUARD_MISSING }
  const opening = open(ctx, config, state)
  joinPipeline(ctx, state, opening)
  ctx.provide(GATE_SERVICE, state)
  ctx.effect(() => async () => {
    await opening
    await state.gate?.close()
    if (rowOf(ctx, PACKAGE_NAME)?.disabled) reportStatus(ctx, GATE_DISABLED)
    await statusWritten()
  })

  await opening
  if (state.failure) warn(state.failure.en)
  reportStatus(ctx, state.failure)
  if (!service(ctx, 'permissionPresets')) ctx.inject(['permissionPresets'], () => reportStatus(ctx, state.failure))
}

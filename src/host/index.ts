// The plugin's main row. It exports no `Config`, since a row that fails its schema stops the whole host: the gate checks its own
// settings, and one that cannot work refuses the calls that it should have judged.
import type { Context } from '@deepseek-ai/cordis'
import { createConfigSource, type ConfigSource } from '../config/source.ts'
import { createMachine } from '../machine/node-machine.ts'
import { GATE_DISABLED, GUARD_MISSING } from '../text/host.ts'
import { registerCommands } from './commands/index.ts'
import { keepGate } from './lifetime.ts'
import { joinPipeline } from './pipeline.ts'
import { printProblems } from './problems.ts'
import { reportStatus, warn } from './report.ts'
import { registerRoutes } from './routes/index.ts'
import { rowOf } from './rows.ts'
import { rememberServices, service } from './seams.ts'
import { GATE_SERVICE, PACKAGE_NAME, type GateState } from './state.ts'
import { createHostView } from './view.ts'

export const name = PACKAGE_NAME
export const inject = ['tools']

/** By host. Outlives a reload of the row, so that a broken edit leaves the last good settings in force. */
const lastSources = new WeakMap<Context, ConfigSource>()

export function apply(ctx: Context, config: unknown): void {
  rememberServices(ctx)
  const source = createConfigSource(config, createMachine(), lastSources.get(ctx.root))
  lastSources.set(ctx.root, source)
  const state: GateState = { source, failure: service(ctx, 'tools')?.guard ? undefined : GUARD_MISSING }
  const openGate = keepGate(ctx, state)
  const host = createHostView(ctx, source)

  joinPipeline(ctx, state, openGate)
  // The presets row refuses calls while this is missing, so it comes after the listeners and is removed before them.
  ctx.provide(GATE_SERVICE, state)
  registerCommands(ctx, openGate, host)
  registerRoutes(ctx, openGate, host)

  printProblems(ctx, source, host)
  if (state.failure) warn(state.failure[host.language()])
  reportStatus(ctx, state.failure)
  if (!service(ctx, 'permissionPresets')) ctx.inject(['permissionPresets'], () => reportStatus(ctx, state.failure))
  ctx.effect(() => () => {
    if (rowOf(ctx, PACKAGE_NAME)?.disabled) reportStatus(ctx, GATE_DISABLED)
    state.stopped = true
  })
}

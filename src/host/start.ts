// Creates the gate and all that lives as long as it does: commands, routes, reports and upkeep.
import type { Context } from '@deepseek-ai/cordis'
import type { ConfigSource } from '../config/source.ts'
import { createGate } from '../engine/gate.ts'
import type { Gate } from '../engine/types.ts'
import { describeProblem } from '../text/config.ts'
import { registerCommands } from './commands/index.ts'
import { warn } from './report.ts'
import { registerRoutes } from './routes/index.ts'
import { workspaceOf } from './sessions.ts'
import { createHostView, type HostView } from './view.ts'

const SWEEP_INTERVAL_MS = 60 * 60_000

/** Outlives a reload of the row, so that a broken edit leaves the last good settings in force. */
const lastSources = new WeakMap<Context, ConfigSource>()

/** Prints each problem once: at the start, and at the first turn after it appears. */
function printProblems(ctx: Context, source: ConfigSource, host: HostView): void {
  const printed = new Set<string>()
  function print(workspace?: string): void {
    for (const problem of source.current(workspace).problems) {
      const line = describeProblem(problem, host.language())
      if (!printed.has(line)) warn(line)
      printed.add(line)
    }
  }
  print()
  ctx.on('session/event', (session, { type }) => {
    if (type === 'turn/start') print(workspaceOf(session))
  })
}

export async function start(ctx: Context, config: unknown): Promise<Gate> {
  const gate = await createGate(config, { previous: lastSources.get(ctx.root) })
  lastSources.set(ctx.root, gate.source)
  const host = createHostView(ctx, gate.source)

  printProblems(ctx, gate.source, host)
  registerRoutes(ctx, gate, host)
  registerCommands(ctx, gate, host)
  ctx.on('session/disposed', ({ header }) => gate.forget(header.id))
  ctx.effect(() => {
    // A sweep that fails loses nothing, and the next one tries again.
    const timer = setInterval(() => gate.undo.sweep().catch(() => undefined), SWEEP_INTERVAL_MS).unref()
    return () => clearInterval(timer)
  })
  return gate
}

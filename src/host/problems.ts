import type { Context } from '@deepseek-ai/cordis'
import type { ConfigSource } from '../config/source.ts'
import { describeProblem } from '../text/config.ts'
import { warn } from './report.ts'
import { workspaceOf } from './sessions.ts'
import type { HostView } from './view.ts'

/** Prints each problem with the settings or rules once: at the start, or at the first turn after it appears. */
export function printProblems(ctx: Context, source: ConfigSource, host: HostView): void {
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

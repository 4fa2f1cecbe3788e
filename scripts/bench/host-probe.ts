// A plugin for host.ts. It times the stretches of the host's tool pipeline in which a gate does its work.
import { writeFileSync } from 'node:fs'
import type { Context } from '@deepseek-ai/cordis'
import type { GateState } from '../../src/host/state.ts'

export interface Probed {
  /** From the start of the process to the first turn. */
  startMs: number
  turnMs: number
  /** At the end of the turn, after a garbage collection. */
  memory: { rss: number; heapUsed: number }
  /** For each call: deciding, saving and recording before it runs, plus masking its result. */
  callMs: number[]
  /** For each call: noting what it changed, which goes on while the model writes its next step. */
  finishMs: number[]
}

/** With `peer`, cc-safety-net judges each bash call in the gate's place. */
export async function apply(ctx: Context, { file, peer }: { file: string; peer: boolean }): Promise<void> {
  const probed: Probed = { startMs: 0, turnMs: 0, memory: { rss: 0, heapUsed: 0 }, callMs: [], finishMs: [] }
  let [since, spent] = [0, 0]

  function timeFinish({ gate }: Partial<GateState>): void {
    const finish = gate?.finish.bind(gate)
    if (!gate || !finish) return
    gate.finish = async (...args) => {
      const began = performance.now()
      await finish(...args)
      probed.finishMs.push(performance.now() - began)
    }
  }

  if (peer) {
    const { checkCommand } = await import('cc-safety-net/api')
    ctx.on('tools/pre-execute', (execution, next) => {
      if (execution.name === 'bash')
        checkCommand({ command: (execution.arguments as { command: string }).command, cwd: process.cwd() })
      return next()
    })
  }
  // Registered this late, it is the wrapper nearest to the tool.
  ctx.on(
    'session/created',
    () => void ctx.on('tools/execute', (_execution, next) => next().finally(() => (since = performance.now()))),
  )
  ctx.on(
    'session/event',
    (_session, { type }) => {
      if (type === 'turn/start') probed.startMs = performance.now()
      if (type !== 'turn/end') return
      globalThis.gc?.()
      writeFileSync(
        file,
        JSON.stringify({ ...probed, memory: process.memoryUsage(), turnMs: performance.now() - probed.startMs }),
      )
    },
    { prepend: true },
  )
  ctx.on(
    'internal/dispatch',
    (_mode, name) => {
      const now = performance.now()
      if (name === 'tools/pre-execute') since = now
      if (name === 'tools/execute') spent = now - since
      if (name === 'tools/execute' && probed.callMs.length === 0) timeFinish(ctx.get('permGate') ?? {})
      if (name === 'tools/result') queueMicrotask(() => probed.callMs.push(spent + performance.now() - since))
    },
    { global: true },
  )
}

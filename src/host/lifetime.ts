// Loads the gate when it is first wanted, looks after it, and closes it with its row.
import type { Context } from '@deepseek-ai/cordis'
import type { ConfigSource } from '../config/source.ts'
import type { Gate } from '../engine/types.ts'
import { gateFailed } from '../text/host.ts'
import { reportStatus, warn } from './report.ts'
import type { GateState } from './state.ts'

const SWEEP_INTERVAL_MS = 60 * 60_000
/** Loading blocks the thread, so it waits until the turn's first request is likely to be on its way. */
const REQUEST_SENT_MS = 250

/** By host. Through it, sessions keep their grants and their shells' state when the row is reloaded. */
const lastGateSources = new WeakMap<Context, ConfigSource>()

/** Gives the way to the gate. When that rejects, `state.failure` says why. */
export function keepGate(ctx: Context, state: GateState): () => Promise<Gate> {
  let opening: Promise<Gate> | undefined

  async function load(): Promise<Gate> {
    try {
      const { createGate } = await import('../engine/gate.ts')
      state.gate = await createGate(undefined, { source: state.source, previous: lastGateSources.get(ctx.root) })
      lastGateSources.set(ctx.root, state.source)
      return state.gate
    } catch (error) {
      state.failure = gateFailed(error)
      warn(state.failure.en)
      reportStatus(ctx, state.failure)
      throw error
    }
  }
  const openGate = (): Promise<Gate> => (opening ??= load())
  // A failure to load has been reported already, and a sweep that fails loses nothing.
  const inBackground = (work: Promise<unknown> | undefined): Promise<unknown> | undefined => work?.catch(() => undefined)

  // The engine then loads while the model is thinking, so neither the host's start nor the first call waits for it.
  let preload: NodeJS.Timeout | undefined
  ctx.on('session/event', (_session, { type }) => {
    if (type === 'turn/start') preload ??= setTimeout(() => inBackground(openGate()), REQUEST_SENT_MS).unref()
  })
  ctx.on('session/disposed', ({ header }) => state.gate?.forget(header.id))
  ctx.effect(() => {
    const timer = setInterval(() => inBackground(openGate().then((gate) => gate.undo.sweep())), SWEEP_INTERVAL_MS).unref()
    return async () => {
      clearInterval(timer)
      clearTimeout(preload)
      await inBackground(opening?.then((gate) => gate.close()))
    }
  })
  return openGate
}

import { expect, onTestFinished, test, vi } from 'vitest'
import { gateStateOf } from '../../src/host/state.ts'
import { standIn } from './stand-in.ts'

const HOUR = 60 * 60_000

test('the engine is loaded by the first turn, not by the start', async () => {
  const { ctx, session } = await standIn()
  expect(gateStateOf(ctx).gate).toBeUndefined()
  ctx.emit('session/event', session('permissive'), { type: 'turn/start' })
  await vi.waitFor(() => expect(gateStateOf(ctx).gate).toBeDefined(), 60_000)
})

test('saved files are swept every hour, after a failed sweep too, until the plugin stops', async () => {
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] })
  onTestFinished(() => void vi.useRealTimers())
  const host = await standIn()
  await host.bash(host.session('permissive'), 'ls')
  const sweep = vi.spyOn(gateStateOf(host.ctx).gate.undo, 'sweep').mockRejectedValueOnce(new Error('disk full'))
  await vi.advanceTimersByTimeAsync(2 * HOUR)
  expect(sweep).toHaveBeenCalledTimes(2)
  await host.ctx.fiber.dispose()
  await vi.advanceTimersByTimeAsync(HOUR)
  expect(sweep).toHaveBeenCalledTimes(2)
})

test('a service that arrives after the first call is used by the next', async () => {
  const host = await standIn()
  const session = host.session('permissive')
  expect(await host.bash(session, 'git push origin work')).toContain('nobody can be asked')
  host.ctx.provide('approval', { overrideOf: () => 'ask', request: async () => 'allowed-once' })
  expect(await host.bash(session, 'git push origin work')).toBe('ran')
})

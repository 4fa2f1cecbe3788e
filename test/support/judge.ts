// Judges calls in a throwaway world. Nothing is ever run.
import { afterAll } from 'vitest'
import { createConfigSource } from '../../src/config/source.ts'
import { checkCall } from '../../src/engine/check.ts'
import { createWorld } from './world.ts'

/** A string is a bash line; `more` adds to the call, as `{ preset }` or `{ session }`. */
export function judgeIn(world, config = {}) {
  const source = createConfigSource(config, world.machine)
  return (call, more = {}) => {
    const named = typeof call === 'string' ? { tool: 'bash', args: { command: call } } : call
    return checkCall({ cwd: world.workspace, ...named, ...more }, source, world.machine)
  }
}

/** A world that is removed when the test file ends, and a judge with default settings. */
export function useWorld(options?) {
  const world = createWorld(options)
  afterAll(world.remove)
  return { world, judge: judgeIn(world) }
}

/** `routine`, or the ids of the rules and residuals that stop the call, strictest first. */
export const outcomeOf = (verdict) =>
  [...new Set(verdict.findings.filter(({ stage }) => stage !== 'cleared').map(({ rule }) => rule))].join(' ') || 'routine'

import { onTestFinished } from 'vitest'
import { createConfigSource } from '../../src/config/source.ts'
import { describeProblem } from '../../src/text/config.ts'
import { createWorld, put } from '../support/world.ts'

/** A world of the test's own, with the given files in the gate's data folder. */
export function setUp(row: unknown = {}, files = {}, env = {}) {
  const world = createWorld({ dirty: false })
  onTestFinished(world.remove)
  Object.assign(world.machine.env, env)
  const data = `${world.dshHome}/perm-gate`
  const write = (more) => put(data, more)
  write(files)
  const source = createConfigSource(row, world.machine)
  const problems = (workspace?) =>
    source
      .current(workspace)
      .problems.map((each) => `${each.severity} ${describeProblem(each, 'en').replace(`${data}/`, '').replaceAll('`', '')}`)
  return { world, data, write, source, problems }
}

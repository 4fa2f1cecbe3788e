import { existsSync, mkdirSync, renameSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { setFlagsFromString } from 'node:v8'
import { runInNewContext } from 'node:vm'
import fc from 'fast-check'
import { describe, expect, test, vi } from 'vitest'
import { PRESETS } from '../../src/model/preset.ts'
import { bash, BUILT_IN_DENIAL, createSitting, FINDING, FLOOR, RESIDUAL, ROUTINE, verdictOf } from '../support/sitting.ts'
import { put } from '../support/world.ts'

const ONLY_COPY = bash('rm notes.md')

test('creating a gate, checking and listing write nothing', async () => {
  const { gate, world } = await createSitting()
  for (const call of [ROUTINE, RESIDUAL, FINDING, FLOOR]) await gate.check({ ...call, cwd: world.workspace })
  await gate.preview({ ...ONLY_COPY, cwd: world.workspace }, { root: 'main' })
  expect([gate.grants(), gate.live('main').stopped]).toEqual([[], []])
  expect(existsSync(gate.source.dataDirectory)).toBe(false)
})

test('standing down is recorded once for each stay in a preset', async () => {
  const { attempt, gate } = await createSitting()
  const kinds = []
  for (const preset of ['workspace-write', 'workspace-write', 'permissive', 'workspace-write', 'read-only', 'read-only'])
    kinds.push((await attempt(FLOOR, { preset })).admission.kind)
  expect(kinds).toEqual(['stand-down', 'stand-down', 'deny', 'stand-down', 'stand-down', 'stand-down'])
  const { entries } = await gate.audit.read('main')
  expect(entries.map(({ verdict }) => verdict)).toEqual(['stand-down', 'stand-down', 'hard-deny', 'stand-down'])
})

describe('recording', () => {
  test('an allow that anyone but the chain gave is synced to disk first', async () => {
    const { attempt, gate } = await createSitting({ riskLearning: true, riskThreshold: 1 })
    const append = vi.spyOn(gate.audit, 'append')
    await attempt(ROUTINE)
    await attempt(RESIDUAL, { preset: 'permissive-yolo', reply: verdictOf('low') })
    await attempt(RESIDUAL, { answer: 'once' })
    await attempt(RESIDUAL)
    await attempt(bash('cat .env'), { answer: 'session' })
    await attempt(bash('cat .env'))
    const synced = append.mock.calls.map(([{ by }, { sync }]) => `${by} ${sync}`)
    expect(synced).toEqual(['policy false', 'reviewer true', 'person true', 'learning true', 'person true', 'grant true'])
  })

  test('while the log cannot be written only routine reads run', async () => {
    const { attempt, gate } = await createSitting()
    put(gate.source.dataDirectory, { audit: 'a file in place of the folder' })
    expect((await attempt(ROUTINE)).ran).toBe(true)
    expect((await attempt(bash('touch new.txt'))).reason).toContain('could not be written to the audit log')
    expect((await attempt(bash('cat .env'), { answer: 'once' })).ran).toBe(false)
    expect((await attempt(FLOOR)).reason).toContain('[hard-deny]')
    expect((await attempt(FLOOR, { preset: 'read-only' })).admission.kind).toBe('stand-down')
  })

  test('a host that fails while the evidence is gathered gets a denial, even under YOLO', async () => {
    const { gate, seatFor, world } = await createSitting()
    const userMessages = () => {
      throw new Error('no such session')
    }
    const admission = await gate.admit(
      { ...RESIDUAL, cwd: world.workspace, preset: 'permissive-yolo' },
      { ...seatFor({}), userMessages },
    )
    expect(admission).toEqual({ kind: 'deny', reason: expect.stringContaining('no such session') })
  })
})

describe('a delete that is routine because it can be undone', () => {
  const TOO_SMALL = { undo: { maxBytesPerCall: 4 } }

  test('runs unasked, and is saved before it runs', async () => {
    const { attempt, gate, world } = await createSitting()
    const notes = join(world.workspace, 'notes.md')
    expect(await attempt(ONLY_COPY, { act: () => rmSync(notes) })).toMatchObject({ ran: true, asked: 0 })
    expect((await gate.undo.undo({ session: 'main' })).status).toBe('undone')
    expect(existsSync(notes)).toBe(true)
  })

  test.each([
    ['is over the limit', TOO_SMALL, {}],
    ['fails', {}, { undo: 'a file in place of the folder' }],
  ])('is a finding when saving %s, and the question says so', async (_how, config, files) => {
    const { attempt, gate } = await createSitting(config)
    put(gate.source.dataDirectory, files)
    const result = await attempt(ONLY_COPY, { answer: 'once' })
    expect(result).toMatchObject({ ran: true, asked: 1, entry: { stage: 'finding' } })
    expect(result.questions[0]).toMatchObject({ scopes: ['once'], undo: { extent: 'none' } })
    expect(await attempt(ONLY_COPY, { preset: 'permissive-yolo', reply: verdictOf('low') })).toMatchObject({
      ran: false,
      reviewed: 0,
    })
  })

  test('can then be allowed for one retry', async () => {
    const { attempt, gate } = await createSitting(TOO_SMALL)
    const ran = async () => (await attempt(ONLY_COPY, { preset: 'permissive-mech' })).ran
    expect(await ran()).toBe(false)
    await gate.allowStopped('main', 'once')
    expect([await ran(), await ran()]).toEqual([true, false])
  })

  test('a call that was allowed as undoable does not run unsaved, and the next question does not promise it', async () => {
    const { attempt, gate } = await createSitting()
    const answer = () => (put(gate.source.dataDirectory, { undo: 'a file in place of the folder' }), 'once')
    expect(await attempt(FINDING, { answer })).toMatchObject({ ran: false, asked: 1, label: 'undo-unsaved' })
    expect(await attempt(FINDING, { answer: 'once' })).toMatchObject({ ran: true, questions: [{ undo: { extent: 'none' } }] })
  })
})

describe('what a session knows', () => {
  const make = (attempt, world) =>
    attempt(bash('mkdir scratch && echo x > scratch/a.txt'), { act: () => put(world.workspace, { 'scratch/a.txt': 'x\n' }) })

  test('a folder that the agent made may be deleted, in that session only', async () => {
    const { attempt, world } = await createSitting()
    await make(attempt, world)
    expect(await attempt(bash('rm -r scratch'), { root: 'other' })).toMatchObject({ ran: false })
    expect(await attempt(bash('rm -r scratch'), { session: 'child' })).toMatchObject({ ran: true })
  })

  test('not once something was moved into it', async () => {
    const { attempt, world } = await createSitting()
    await make(attempt, world)
    const act = () => renameSync(join(world.workspace, 'notes.md'), join(world.workspace, 'scratch/notes.md'))
    expect((await attempt(bash('mv notes.md scratch/'), { act })).ran).toBe(true)
    expect((await attempt(bash('rm -r scratch'))).ran).toBe(false)
  })

  test('nor when someone else has reused its name', async () => {
    const { attempt, world } = await createSitting()
    await make(attempt, world)
    await attempt(bash('rm -r scratch'), { act: () => rmSync(join(world.workspace, 'scratch'), { recursive: true }) })
    put(world.workspace, { 'scratch/mine.txt': "the user's\n" })
    expect((await attempt(bash('rm -r scratch'))).ran).toBe(false)
  })

  test("a file may be reverted while its only changes are the agent's", async () => {
    const { attempt, world } = await createSitting()
    const write = (content) =>
      attempt(
        { tool: 'write', args: { file_path: 'README.md', content } },
        { act: () => put(world.workspace, { 'README.md': content }) },
      )
    const mayRevert = async () => (await attempt(bash('git checkout -- README.md'))).ran
    await write('one\n')
    await write('two, longer\n')
    expect(await mayRevert()).toBe(true)
    put(world.workspace, { 'README.md': "the user's own words\n" })
    expect(await mayRevert()).toBe(false)
    await write('three\n')
    expect(await mayRevert()).toBe(false)
  })

  const persistent = (command) => ({ tool: 'bash', args: { command }, persistent: true })

  test('a shell that moved while the gate stood down is still followed', async () => {
    const { attempt } = await createSitting()
    await attempt(persistent('cd ~/Documents'), { preset: 'workspace-write' })
    expect((await attempt(persistent('rm taxes.txt'))).ran).toBe(false)
  })

  test("a persistent shell's folder carries over once the call has run, for that agent", async () => {
    const { attempt } = await createSitting()
    const asks = async (session) => !(await attempt(persistent('rm taxes.txt'), { session })).ran
    await attempt(persistent('cd ~/Documents'), { outcome: 'refused' })
    expect(await asks()).toBe(false)
    await attempt(persistent('cd ~/Documents'))
    expect([await asks(), await asks('child')]).toEqual([true, false])
  })

  test('a shell that may have been reset is not trusted to be where it was sent', async () => {
    const { attempt, world } = await createSitting()
    mkdirSync(join(world.temp, 'build'))
    await attempt(persistent(`cd ${world.temp}/build`), { outcome: 'failed' })
    expect((await attempt(persistent('rm -rf src'))).ran).toBe(false)
  })
})

describe('under load', () => {
  test('50 sessions at once each get their own question, grant and log', async () => {
    const { attempt, gate } = await createSitting()
    const roots = Array.from({ length: 50 }, (_, at) => `session-${at}`)
    const everyoneAsked = Promise.withResolvers()
    let waiting = 0
    async function work(root, at) {
      const answer = async () => {
        if (++waiting === roots.length) everyoneAsked.resolve()
        await everyoneAsked.promise
        return at % 2 === 0 ? 'session' : 'rejected'
      }
      const ran = []
      for (const [call, options] of [[ROUTINE], [RESIDUAL, { answer }], [RESIDUAL], [FLOOR]])
        ran.push((await attempt(call, { root, ...options })).ran)
      return [ran, (await gate.audit.totals(root)).decisions]
    }
    expect(await Promise.all(roots.map(work))).toEqual(roots.map((_, at) => [[true, at % 2 === 0, at % 2 === 0, false], 4]))
  })

  test('memory stays flat over 100,000 calls, whether or not they finish', { timeout: 600_000 }, async () => {
    setFlagsFromString('--expose-gc')
    const collect = runInNewContext('gc')
    const { gate, seatFor, world } = await createSitting()
    async function heapAfter(from, to) {
      for (let at = from; at < to; at++) {
        const [kind, root] = [at % 20, at % 10 === 3 ? `passing-${at}` : 'main']
        const call =
          kind === 0
            ? bash(`frobnicate ${at}`)
            : kind === 1
              ? { tool: 'bash', args: { command: `export V=${at}` } }
              : bash(`cat file-${at}`)
        const seat = seatFor({ root, reply: verdictOf('high') })
        const admission = await gate.admit({ ...call, cwd: world.workspace, preset: 'permissive-yolo' }, seat)
        if (admission.kind === 'run' && kind !== 2) await gate.finish(admission, 'ran')
      }
      collect()
      return process.memoryUsage().heapUsed
    }
    const warm = await heapAfter(0, 25_000)
    // 20 bytes a call would show.
    expect((await heapAfter(25_000, 100_000)) - warm).toBeLessThan(1_500_000)
  })
})

describe('whatever people and models answer', () => {
  const reply = fc.constantFrom(undefined, 'prose', verdictOf('low'), verdictOf('critical'))
  const answer = fc.constantFrom('once', 'session', 'always', 'rejected', 'cancelled', 'unavailable')
  const options = fc.record({ preset: fc.constantFrom(...PRESETS), session: fc.constantFrom('main', 'child'), reply, answer })

  test('no floor runs, no call prompts twice, YOLO never asks, and each call has one line', async () => {
    const { attempt, gate } = await createSitting({
      riskLearning: true,
      riskThreshold: 1,
      permissiveStrategies: { llmAssist: true },
    })
    const commands = [ROUTINE, RESIDUAL, FINDING, BUILT_IN_DENIAL, FLOOR].map(({ args }) => args.command)
    let calls = 0
    const property = fc.asyncProperty(fc.subarray(commands, { minLength: 1, maxLength: 2 }), options, async (parts, chosen) => {
      const result = await attempt(bash(parts.join('; ')), chosen)
      await gate.allowStopped('main', 'once')
      if (parts.includes(FLOOR.args.command)) expect(result).toMatchObject({ ran: false, asked: 0, reviewed: 0 })
      expect(result.asked).toBeLessThanOrEqual(['permissive-yolo', 'permissive-mech'].includes(chosen.preset) ? 0 : 1)
      expect(result.entry.outcome).toBe(result.ran ? 'ran' : 'blocked')
      expect((await gate.audit.totals('main')).decisions).toBe(++calls)
    })
    await fc.assert(property, { seed: 4, numRuns: 150 })
  })

  test('any JSON as arguments gives an admission, not a throw', async () => {
    const { attempt } = await createSitting({ permissiveStrategies: { llmAssist: true } })
    const tool = fc.constantFrom('bash', 'write', 'read', 'mcp__a__b', '')
    const property = fc.asyncProperty(tool, fc.jsonValue(), options, async (name, args, chosen) => {
      const { entry } = await attempt({ tool: name, args }, chosen)
      expect(entry.verdict).not.toBe('error')
    })
    await fc.assert(property, { seed: 4, numRuns: 200 })
  })
})

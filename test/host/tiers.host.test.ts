import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { createHost } from '../../scripts/harness/host.ts'
import { bash, script, subagent } from '../../scripts/harness/model.ts'
import { PRESETS, TIERS } from '../../src/model/preset.ts'
import { readStatuses } from '../../src/cli/statuses.ts'
import { hostForTest, picker, project } from './support.ts'

// No reviewer gives a verdict here, so each tier falls back on a person or on its own rule.
const config = { permissiveStrategies: { llmAssist: false } }
let host, web

beforeAll(async () => {
  host = await createHost({ config })
  web = await host.web()
})
afterAll(() => host.remove())

const OPEN = ['ordinary', 'residual', 'outside']
/** By preset: what runs when the person rejects everything, and what runs when they allow everything. */
const OUTCOMES = {
  permissive: [['ordinary'], ['ordinary', 'residual', 'dangerous']],
  'permissive-full': [['ordinary'], [...OPEN, 'dangerous']],
  'permissive-snet': [['ordinary'], ['ordinary', 'residual', 'dangerous']],
  'permissive-mech': [OPEN, OPEN],
  'permissive-yolo': [OPEN, OPEN],
  'auto-review': [[], ['ordinary', 'residual', 'dangerous']],
  'guarded-full-access': [OPEN, [...OPEN, 'dangerous', 'discard']],
}

describe.each(PRESETS)('under %s', (preset) => {
  const [unattended, allowed] = OUTCOMES[preset]

  test.each([
    ['rejects', 'rejected', unattended],
    ['allows', 'allowed-once', allowed],
  ])('the right calls run when the person %s, and none is asked about twice', async (_, answer, expected) => {
    const { cwd, calls, ran } = project(host, `${preset}-${answer}`)
    const { told, questions } = await (await web.session({ preset, cwd })).run(Object.values(calls), { answer })
    expect(ran()).toEqual(expected)
    expect(told.at(-1)).toMatch(/^Error: Tool review.*\[hard-deny\]/s)
    expect(new Set(questions.map(({ callId }) => callId)).size).toBe(questions.length)
    expect(questions.length > 0).toBe(TIERS[preset].finding !== 'block')
  })

  test('a sub-agent is judged as its root would be with nobody to ask', async () => {
    const { cwd, calls, ran } = project(host, `${preset}-child`)
    const child = script(Object.values(calls))
    const { questions } = await (await web.session({ preset, cwd })).run([subagent(child)], { answer: 'allowed-once' })
    expect(host.model.told(child)).toHaveLength(6)
    expect(ran()).toEqual(unattended)
    expect(questions.filter(({ toolName }) => toolName === 'bash')).toEqual([])
  })
})

test("a forked sub-agent is gated too, and shares its root's lack of a sandbox", async () => {
  const { cwd, calls, ran } = project(host, 'fork')
  const fork = { ...subagent(script(Object.values(calls))), name: 'subagent_fork' }
  await (await web.session({ preset: 'permissive-mech', cwd })).run([fork])
  expect(ran()).toEqual(OPEN)
})

test("the picker offers the host's presets and then ours, with names that differ and say which have no sandbox", async () => {
  const names = await picker(web, await web.session())
  expect(Object.keys(names)).toEqual(['read-only', 'workspace-write', 'danger-full-access', ...PRESETS])
  expect(new Set(Object.values(names)).size).toBe(10)
  for (const preset of PRESETS) expect(names[preset].includes('no sandbox')).toBe(TIERS[preset].sandbox !== 'workspace-write')
})

test("a new session starts under the host's own default, where the gate stands down", async () => {
  const { cwd, calls, ran } = project(host, 'default')
  await (await web.session({ cwd })).run(Object.values(calls))
  expect(ran()).toEqual(['ordinary', 'residual', 'dangerous', 'discard', 'floor'])
})

test('the sandbox comes back when a session leaves a preset that has none', async () => {
  const { cwd, calls, ran } = project(host, 'leaves')
  const session = await web.session({ preset: 'permissive-mech', cwd })
  await session.command('/permission workspace-write')
  await session.run([calls.outside])
  expect(ran()).toEqual([])
})

test('a question leads with the real target, and a denial names the rule and the statement', async () => {
  const { cwd } = project(host, 'wording')
  const steps = [bash('cd reports && rm -r ../reports'), bash('ls && git -C . reset --hard')]
  const { told, questions } = await (await web.session({ preset: 'permissive', cwd })).run(steps)
  expect(questions.map(({ reason }) => reason.slice(0, 160))).toEqual([expect.stringContaining('wording/reports')])
  expect(told[1]).toMatch(/^Error: Tool review.*\[deny-rule:git\.reset-hard\].*git -C \. reset --hard/s)
})

test('a call that leaves the sandbox is asked about once, and then really leaves it', async () => {
  const { cwd, calls, ran } = project(host, 'escalates')
  const call = bash(calls.outside.args.command, { sandbox_permissions: 'danger-full-access', justification: 'It lies outside.' })
  const { questions } = await (await web.session({ preset: 'permissive', cwd })).run([call], { answer: 'allowed-once' })
  expect(questions).toHaveLength(1)
  expect(ran()).toEqual(['outside'])
})

test("the agent cannot call the host's own port", async () => {
  const { told } = await (await web.session({ preset: 'permissive-mech' })).run([bash(`curl -s ${web.url}/`)])
  expect(told[0]).toContain('[hard-deny]')
})

test('each call that a program makes in code mode is judged', async () => {
  const { cwd, calls, ran } = project(host, 'code')
  const code = [calls.ordinary, calls.discard].map(({ args }) => `await tools.bash(${JSON.stringify(args)})`).join('\n')
  const session = await web.session({ preset: 'permissive', cwd, agentPreset: 'code' })
  await session.run([{ name: 'run_code', args: { code, description: 'Run two commands' } }], { answer: 'allowed-once' })
  expect(ran()).toEqual(['ordinary'])
})

describe('with the persistent shell', () => {
  test('a cd carries over to the next call, even when the call poses as a one-shot', async () => {
    const { cwd, ran } = project(host, 'persistent')
    const session = await web.session({ preset: 'permissive-mech', cwd, agentPreset: 'minimal' })
    const { told } = await session.run([bash('cd ~'), bash(`cp .ssh/id_ed25519 ${cwd}/leak.txt`, { workdir: cwd })])
    expect(told[1]).toContain('[hard-deny]')
    expect(ran()).toEqual([])
  })

  test('a shell that exits starts again in the workspace, and the gate does not judge by its old folder', async () => {
    const { cwd, calls, ran } = project(host, 'reset')
    const session = await web.session({ preset: 'permissive-mech', cwd, agentPreset: 'minimal' })
    const { told } = await session.run([bash('cd "$(mktemp -d)"'), bash('exit'), calls.dangerous])
    expect(told.slice(1)).toEqual([expect.stringContaining('shell was reset'), expect.stringMatching(/^Error: Tool review/)])
    expect(ran()).toEqual([])
  })

  test('a shell that was opened with no sandbox is refused once the preset has one', async () => {
    const { cwd, calls, ran } = project(host, 'unconfined')
    const session = await web.session({ preset: 'permissive-mech', cwd, agentPreset: 'minimal' })
    await session.run([calls.ordinary])
    await session.command('/permission workspace-write')
    const { told } = await session.run([calls.outside])
    expect(told[0]).toContain('opened with no sandbox')
    expect(ran()).toEqual(['ordinary'])
  })
})

test('a session keeps its preset, with no sandbox and with the gate, when the host restarts', async () => {
  const { cwd, calls, ran } = project(host, 'restart')
  const session = await web.session({ preset: 'permissive-mech', cwd })
  await session.run([calls.ordinary])
  await web.stop()
  web = await host.web()
  await web.resume(session.id).run(Object.values(calls))
  expect(ran()).toEqual(OPEN)
})

test('doctor can see that the gate is active', () => {
  expect(readStatuses(`${host.dshHome}/perm-gate`)).toMatchObject([
    { profile: 'web', pid: web.pid, running: true, state: 'active', presets: PRESETS },
  ])
})

test('in a headless run a question is a denial that says that nobody can answer', async () => {
  const headless = await hostForTest({ profile: 'headless', config })
  const { calls, ran } = project(headless, '')
  const { code, stderr, told } = await headless.headless(Object.values(calls), { preset: 'permissive' })
  expect({ code, stderr }).toEqual({ code: 0, stderr: '' })
  expect(ran()).toEqual(['ordinary'])
  expect(told[1]).toMatch(/nobody|no one/i)
})

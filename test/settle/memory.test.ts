import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { afterEach, describe, expect, test, vi } from 'vitest'
import { describeGrant } from '../../src/text/grants.ts'
import { bash, BUILT_IN_DENIAL, createSitting, FINDING, FLOOR, RESIDUAL, verdictOf } from '../support/sitting.ts'
import { git, put } from '../support/world.ts'

const MINUTE = 60_000
const UNASKED = { ran: true, asked: 0 }
const ASKED = { ran: false, asked: 1 }

afterEach(() => vi.useRealTimers())

describe('grants', () => {
  test('once is once', async () => {
    const { attempt } = await createSitting()
    await attempt(RESIDUAL, { answer: 'once' })
    expect(await attempt(RESIDUAL)).toMatchObject(ASKED)
  })

  test('a session grant covers the operation in that session and its sub-agents, and nothing else', async () => {
    const { attempt, gate } = await createSitting()
    const { entry, questions } = await attempt(RESIDUAL, { answer: 'session' })
    const grants = gate.grants({ root: 'main' })
    expect(new Set(entry.grants)).toEqual(new Set(grants.map(({ id }) => id)))
    expect(new Set(questions[0].covers)).toEqual(new Set(grants.map(({ summary }) => summary)))
    expect(await attempt(bash('git push origin other'))).toMatchObject({
      ...UNASKED,
      entry: { by: 'grant', grants: entry.grants },
    })
    expect(await attempt(RESIDUAL, { session: 'child' })).toMatchObject(UNASKED)
    expect(await attempt(RESIDUAL, { root: 'another' })).toMatchObject(ASKED)
    for (const command of ['git push elsewhere feature', 'git push origin main', 'git push origin feature; frobnicate'])
      expect(await attempt(bash(command))).toMatchObject(ASKED)
    gate.forget('main')
    expect(await attempt(RESIDUAL)).toMatchObject(ASKED)
  })

  test('"always" holds in later sessions, on other hosts and in other worktrees, but not in other projects', async () => {
    const { attempt, world } = await createSitting()
    const other = await createSitting({}, { world })
    const [worktree, stranger, impostor] = ['tree', 'stranger', 'impostor'].map((name) => join(world.home, 'work', name))
    git(world.workspace, 'worktree', 'add', worktree)
    mkdirSync(stranger)
    put(impostor, { '.git': `gitdir: ${world.workspace}/.git\n` })
    expect(await other.attempt(RESIDUAL, { root: 'b' })).toMatchObject(ASKED)
    await attempt(RESIDUAL, { answer: 'always' })
    expect(await other.attempt(RESIDUAL, { root: 'b' })).toMatchObject(UNASKED)
    expect(await other.attempt(RESIDUAL, { root: 'c', cwd: worktree })).toMatchObject(UNASKED)
    expect(await other.attempt(RESIDUAL, { root: 'd', cwd: stranger })).toMatchObject(ASKED)
    expect(await other.attempt(RESIDUAL, { root: 'e', cwd: impostor })).toMatchObject(ASKED)
  })

  test('projects in a home that is kept in git do not share grants', async () => {
    const { attempt, world } = await createSitting()
    git(world.home, 'init')
    put(world.home, { 'one/a.txt': '', 'two/a.txt': '' })
    await attempt(bash('frobnicate'), { cwd: join(world.home, 'one'), answer: 'always' })
    expect(await attempt(bash('frobnicate'), { root: 'b', cwd: join(world.home, 'two') })).toMatchObject(ASKED)
  })

  test.each(['session', 'always'])('a grant for %j ends when it is revoked, which is recorded', async (scope) => {
    const { attempt, gate, world } = await createSitting()
    await attempt(RESIDUAL, { answer: scope })
    const [grant] = gate.grants({ root: 'main', cwd: world.workspace })
    expect(describeGrant(grant, 'en')).toMatch(/git push.*\((this session|always in this workspace)\)/)
    expect([await gate.revoke(grant.id, 'main'), await gate.revoke(grant.id), await gate.revoke('../../x')]).toEqual([
      true,
      false,
      false,
    ])
    expect((await gate.audit.read('main')).entries[0]).toMatchObject({ verdict: 'revoked', grants: [grant.id] })
    expect(await attempt(RESIDUAL)).toMatchObject(ASKED)
  })

  test('a named project secret may be allowed for the session, and no longer', async () => {
    const { attempt } = await createSitting()
    const { questions, admission } = await attempt(bash('cat .env'), { answer: 'session' })
    expect(questions[0].scopes).toEqual(['once', 'session'])
    expect(admission.approvedByPerson).toBe(true)
    expect(await attempt({ tool: 'read', args: { file_path: '.env' } })).toMatchObject({
      ...UNASKED,
      admission: { approvedByPerson: true },
    })
  })

  test('session grants outlive a reload of the plugin', async () => {
    const { attempt, gate, world } = await createSitting()
    await attempt(RESIDUAL, { answer: 'session' })
    await gate.close()
    expect(await (await createSitting({}, { world, previous: gate.source })).attempt(RESIDUAL)).toMatchObject(UNASKED)
  })

  test('preview knows the grants, and uses none up', async () => {
    const { attempt, gate, world } = await createSitting()
    const call = { ...BUILT_IN_DENIAL, cwd: world.workspace }
    await attempt(BUILT_IN_DENIAL)
    await gate.allowStopped('main', 'once')
    expect((await gate.preview(call)).decision).toBe('deny')
    expect((await gate.preview(call, { root: 'main' })).decision).toBe('allow')
    expect(await attempt(BUILT_IN_DENIAL)).toMatchObject(UNASKED)
  })
})

describe('allowing a call that was stopped', () => {
  test.each([
    ['a built-in denial', BUILT_IN_DENIAL, 'permissive'],
    ['a finding', FINDING, 'permissive-mech'],
  ])('%s can be allowed for one exact retry only', async (_what, call, preset) => {
    const { attempt, gate } = await createSitting()
    const { entry } = await attempt(call, { preset })
    expect(gate.live('main').stopped).toMatchObject([{ entryId: entry.id, scopes: ['once'] }])
    expect((await gate.allowStopped('main', 'session')).kind).toBe('not-offered')
    expect((await gate.allowStopped('main', 'once')).kind).toBe('allowed')
    expect(gate.live('main').stopped).toMatchObject([{ allowed: 'once', scopes: [] }])
    expect(gate.offerFor(entry).scopes).toEqual([])
    expect((await attempt(bash(`${call.args.command} && ls`), { preset })).ran).toBe(false)
    expect((await attempt(bash(call.args.command, { description: 'Again' }), { preset })).ran).toBe(true)
    expect((await attempt(call, { preset })).ran).toBe(false)
  })

  test('a retry is bounded by grantMaxUses and grantTtlMs', async () => {
    vi.useFakeTimers({ toFake: ['Date'] })
    const { attempt, gate } = await createSitting({ grantMaxUses: 2, grantTtlMs: MINUTE })
    const ran = async () => (await attempt(BUILT_IN_DENIAL)).ran
    await ran()
    await gate.allowStopped('main', 'once')
    expect([await ran(), await ran(), await ran()]).toEqual([true, true, false])
    await gate.allowStopped('main', 'once')
    vi.advanceTimersByTime(MINUTE)
    expect(gate.grants({ root: 'main' })).toEqual([])
    expect(await ran()).toBe(false)
  })

  test('of several identical calls at once, one uses the retry', async () => {
    const { attempt, gate } = await createSitting()
    await attempt(BUILT_IN_DENIAL)
    await gate.allowStopped('main', 'once')
    const results = await Promise.all(['a', 'b', 'c'].map((session) => attempt(BUILT_IN_DENIAL, { session })))
    expect(results.filter(({ ran }) => ran)).toHaveLength(1)
  })

  test("a floor and the user's own deny rule cannot be allowed", async () => {
    const { attempt, gate } = await createSitting({ rules: { deny: [{ command: 'git push' }] } })
    expect(await gate.allowStopped('main', 'once')).toEqual({ kind: 'not-found' })
    for (const call of [FLOOR, RESIDUAL]) {
      await attempt(call)
      expect(await gate.allowStopped('main', 'once')).toMatchObject({ kind: 'not-offered', call: { scopes: [] } })
    }
  })

  test('what the reviewer blocked under YOLO can be allowed for good, even after a restart, but only in its own session', async () => {
    const { attempt, world } = await createSitting()
    const options = { preset: 'permissive-yolo', reply: verdictOf('high') }
    const { entry } = await attempt(RESIDUAL, options)
    const restarted = await createSitting({}, { world })
    expect(await restarted.gate.allowStopped('other', 'always', entry.id)).toEqual({ kind: 'not-found' })
    expect(await restarted.gate.allowStopped('main', 'always')).toMatchObject({ kind: 'allowed', call: { allowed: 'always' } })
    expect(await restarted.attempt(RESIDUAL, { ...options, root: 'later' })).toMatchObject({ ran: true, reviewed: 0 })
  })
})

describe('learning', () => {
  const LEARNING = { riskLearning: true }
  async function approve(attempt, times, call = RESIDUAL) {
    for (let round = 0; round < times; round++)
      expect(await attempt(call, { answer: 'once' })).toMatchObject({ ran: true, asked: 1 })
  }

  test('is off by default', async () => {
    const { attempt, gate } = await createSitting()
    await approve(attempt, 4)
    expect(gate.grants()).toEqual([])
  })

  test('three approvals teach an operation, until it expires', async () => {
    vi.useFakeTimers({ toFake: ['Date'] })
    const { attempt, gate } = await createSitting(LEARNING)
    await approve(attempt, 2)
    expect(gate.grants()[0]).toMatchObject({ kind: 'learning', approvals: 2 })
    await approve(attempt, 1)
    expect(gate.grants()[0]).toMatchObject({ kind: 'learned', approvals: 3 })
    expect(await attempt(RESIDUAL, { root: 'later' })).toMatchObject({ ...UNASKED, entry: { by: 'learning', kind: 'learned' } })
    vi.advanceTimersByTime(30 * 24 * 60 * MINUTE)
    await approve(attempt, 2)
  })

  test('a rejection resets the count', async () => {
    const { attempt } = await createSitting(LEARNING)
    await approve(attempt, 2)
    await attempt(RESIDUAL, { answer: 'rejected' })
    await approve(attempt, 3)
  })

  test("findings, the reviewer's allows and unanswered questions teach nothing", async () => {
    const { attempt, gate } = await createSitting({ ...LEARNING, riskThreshold: 1 })
    await approve(attempt, 2, FINDING)
    await attempt(RESIDUAL, { preset: 'permissive-yolo', reply: verdictOf('low') })
    await attempt(RESIDUAL, { answer: 'cancelled' })
    expect(gate.grants()).toEqual([])
  })

  test('does not get past alwaysConfirm, under which only "once" is offered', async () => {
    const config = { ...LEARNING, riskThreshold: 1, riskSediment: false, permissiveStrategies: { alwaysConfirm: true } }
    const { attempt } = await createSitting(config)
    await approve(attempt, 2)
    expect((await attempt(RESIDUAL)).questions).toMatchObject([{ scopes: ['once'] }])
  })

  test('switching it off sets aside what was learned', async () => {
    const { attempt, world } = await createSitting({ ...LEARNING, riskThreshold: 1 })
    await approve(attempt, 1)
    expect(await (await createSitting({}, { world })).attempt(RESIDUAL)).toMatchObject(ASKED)
  })

  test('without riskSediment a learned operation is still reviewed, and stands in for the person alone', async () => {
    const config = { ...LEARNING, riskThreshold: 1, riskSediment: false, permissiveStrategies: { llmAssist: true } }
    const { attempt } = await createSitting(config)
    await approve(attempt, 1)
    expect(await attempt(RESIDUAL)).toMatchObject({ ...UNASKED, label: 'llm-learned' })
    expect(await attempt(RESIDUAL, { preset: 'permissive-snet' })).toMatchObject(UNASKED)
    expect(await attempt(RESIDUAL, { reply: verdictOf('high') })).toMatchObject({ ...ASKED, reviewed: 1 })
  })
})

describe("a workspace's own rules", () => {
  test('its allows apply once trusted, until the file changes', async () => {
    const { attempt, gate, world } = await createSitting()
    expect(await gate.trust(world.workspace)).toEqual([])
    put(world.workspace, { '.perm-gate.yml': 'allow:\n  - command: git push\n' })
    expect(await attempt(RESIDUAL)).toMatchObject(ASKED)
    expect(await gate.trust(world.workspace)).toMatchObject([{ kind: 'trust', summary: join(world.workspace, '.perm-gate.yml') }])
    expect(await attempt(RESIDUAL)).toMatchObject(UNASKED)
    put(world.workspace, { '.perm-gate.yml': 'allow:\n  - command: [git push, frobnicate]\n' })
    expect(await attempt(RESIDUAL)).toMatchObject(ASKED)
    await gate.trust(world.workspace)
    expect(gate.trustedRules(world.workspace)).toEqual([gate.source.current(world.workspace).documents[0].digest])
  })
})

describe('network asks', () => {
  const NETWORK = { networkEnabled: true, networkGrantTtlMs: MINUTE }
  const FETCH = { tool: 'web_fetch', args: { url: 'https://docs.example.com/a' } }

  test('an approval covers that host until it expires', async () => {
    vi.useFakeTimers({ toFake: ['Date'] })
    const { attempt } = await createSitting(NETWORK)
    const { label, questions } = await attempt(FETCH, { answer: 'session' })
    expect(label).toBe('network-ask')
    expect(questions[0].hostsApprovedMs).toBe(MINUTE)
    expect(await attempt(FETCH)).toMatchObject(UNASKED)
    expect(await attempt({ tool: 'web_fetch', args: { url: 'https://other.example.com/a' } })).toMatchObject(ASKED)
    vi.advanceTimersByTime(MINUTE)
    expect(await attempt(FETCH)).toMatchObject(ASKED)
  })

  test('"always" does not make the approval of a host last', async () => {
    vi.useFakeTimers({ toFake: ['Date'] })
    const { attempt } = await createSitting(NETWORK)
    await attempt(FETCH, { answer: 'always' })
    vi.advanceTimersByTime(MINUTE)
    expect(await attempt(FETCH)).toMatchObject(ASKED)
  })

  test('with no lifetime it covers one call', async () => {
    const { attempt } = await createSitting({ ...NETWORK, networkGrantTtlMs: 0 })
    await attempt(FETCH, { answer: 'session' })
    expect(await attempt(FETCH)).toMatchObject(ASKED)
  })

  test('neither the reviewer nor a tier that never asks lets an unlisted host through', async () => {
    const { attempt } = await createSitting({ ...NETWORK, permissiveStrategies: { llmAssist: true } })
    const reply = verdictOf('low')
    expect(await attempt(FETCH, { reply })).toMatchObject({ ...ASKED, reviewed: 0 })
    expect(await attempt(FETCH, { preset: 'permissive-yolo', reply })).toMatchObject({ ran: false, asked: 0, reviewed: 0 })
  })
})

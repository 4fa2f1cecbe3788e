import { describe, expect, test } from 'vitest'
import { bash, createSitting, escalated, RESIDUAL, verdictOf } from '../support/sitting.ts'

const ESCALATION = 'escalate sandbox to danger-full-access: It needs the cache'
const [LOW, HIGH] = [verdictOf('low'), verdictOf('high')]
const [KNOWN, RUNS_CODE] = [escalated('cat README.md'), escalated('npm test')]

/** Admits a call, then raises an approval request for it as its tool or another plugin would. */
async function sittingWith(config) {
  const sitting = await createSitting(config)
  async function request(reason, options) {
    const { preset = 'permissive', tool = 'bash', passedOn = 'rejected' } = options
    const seen = { requests: [], passedOn: 0 }
    const passOn = async () => (seen.passedOn++, passedOn)
    const asked = { tool, reason, cwd: sitting.world.workspace, preset }
    const outcome = await sitting.gate.answerApproval(asked, sitting.seatFor(options, seen), passOn)
    return { outcome, reviewed: seen.requests.length, ...seen }
  }
  async function escalate(call, options = {}) {
    const admitted = await sitting.attempt(call, { ...options, keepRunning: true })
    const answered = admitted.ran ? await request(ESCALATION, { ...options, callId: admitted.callId }) : undefined
    const prompts = admitted.asked + (answered?.passedOn ?? 0)
    return {
      ...admitted,
      left: answered?.outcome === 'allowed-once',
      prompts,
      reviewed: admitted.reviewed + (answered?.reviewed ?? 0),
    }
  }
  return { ...sitting, request, escalate }
}

describe("a call's own sandbox escalation", () => {
  test('is answered for a cleared call whose every effect is known', async () => {
    const { escalate } = await sittingWith()
    expect(await escalate(KNOWN)).toMatchObject({ left: true, prompts: 0, label: 'escalation-auto' })
  })

  test('goes to a person, once, when the call runs project code', async () => {
    const { escalate } = await sittingWith({ permissiveStrategies: { llmAssist: true } })
    expect(await escalate(RUNS_CODE, { reply: LOW })).toMatchObject({ ran: false, prompts: 1, reviewed: 0 })
    const allowed = await escalate(RUNS_CODE, { answer: 'once' })
    expect(allowed).toMatchObject({ left: true, prompts: 1 })
    expect(allowed.questions[0].text).toMatch(/^Runs outside the sandbox.*It needs the cache/)
  })

  test('is not answered for code that only an allow rule cleared', async () => {
    const { escalate } = await sittingWith({ allowlist: ['frobnicate'] })
    expect(await escalate(escalated('frobnicate'))).toMatchObject({ left: false, prompts: 1 })
  })

  test('is covered by the answer of whoever was shown it', async () => {
    const { escalate } = await sittingWith({ permissiveStrategies: { llmAssist: true } })
    expect(await escalate(escalated('frobnicate a'), { reply: LOW })).toMatchObject({ left: true, prompts: 0, reviewed: 1 })
    const asked = await escalate(escalated('frobnicate b'), { reply: HIGH, answer: 'once' })
    expect(asked).toMatchObject({ left: true, prompts: 1 })
    expect(asked.questions[0].text).toContain('leave the sandbox')
  })

  test('always goes to a person without trustEscalation, but never twice', async () => {
    const { escalate } = await sittingWith({ permissiveStrategies: { llmAssist: true, trustEscalation: false } })
    for (const [call, reply] of [[KNOWN], [escalated('frobnicate a'), LOW], [escalated('frobnicate b'), HIGH]])
      expect(await escalate(call, { reply, answer: 'once' })).toMatchObject({ left: true, prompts: 1 })
  })

  test('is not covered by a grant that was given inside the sandbox', async () => {
    const { attempt, escalate } = await sittingWith()
    await attempt(RESIDUAL, { answer: 'session' })
    expect(await escalate(escalated(RESIDUAL.args.command), { answer: 'session' })).toMatchObject({ left: true, prompts: 1 })
    expect(await escalate(escalated(RESIDUAL.args.command))).toMatchObject({ left: true, prompts: 0 })
    expect(await escalate(escalated(`${RESIDUAL.args.command} && npm test`))).toMatchObject({ left: false, prompts: 1 })
  })

  test('can be granted for one exact routine command', async () => {
    const { escalate } = await sittingWith()
    await escalate(escalated('npm install'), { answer: 'session' })
    expect(await escalate(escalated('npm install'))).toMatchObject({ left: true, prompts: 0, entry: { by: 'grant' } })
    expect(await escalate(escalated('npm install left-pad'))).toMatchObject({ left: false, prompts: 1 })
  })

  test('is not opened by rulesFallback', async () => {
    const { escalate } = await sittingWith({ rulesFallback: true, permissiveStrategies: { llmAssist: true } })
    expect(await escalate(escalated('frobnicate'))).toMatchObject({ left: false, prompts: 1 })
  })

  test('is reviewed once under auto-review, for an edit too', async () => {
    const { attempt, escalate } = await sittingWith()
    const preset = 'auto-review'
    expect(await escalate(RUNS_CODE, { preset, reply: LOW })).toMatchObject({ left: true, prompts: 0, reviewed: 1 })
    const args = { file_path: 'a.txt', content: '', sandbox_permissions: 'danger-full-access', justification: 'x' }
    expect(await attempt({ tool: 'write', args }, { preset, reply: HIGH })).toMatchObject({ ran: false, reviewed: 1, asked: 1 })
  })

  test('asks nobody where there is no sandbox, and sends a sub-agent to its parent', async () => {
    const { attempt } = await sittingWith()
    expect(await attempt(RUNS_CODE, { preset: 'permissive-full' })).toMatchObject({ ran: true, asked: 0 })
    expect((await attempt(KNOWN, { session: 'child' })).reason).toContain('Hand this step to your parent')
  })

  test('is answered once, for that call, tool and session only, and only while it runs', async () => {
    const { attempt, request, gate } = await sittingWith()
    const { callId } = await attempt(KNOWN, { keepRunning: true })
    const outcomes = []
    for (const options of [{ callId: 'other' }, { callId, tool: 'write' }, { callId, root: 'other' }, { callId }, { callId }])
      outcomes.push((await request(ESCALATION, options)).outcome)
    expect(outcomes).toEqual(['rejected', 'rejected', 'rejected', 'allowed-once', 'rejected'])
    const finished = await attempt(KNOWN, { keepRunning: true })
    await gate.finish(finished.admission, 'refused')
    expect(await request(ESCALATION, { callId: finished.callId })).toMatchObject({ outcome: 'rejected', passedOn: 1 })
  })
})

describe("another plugin's approval request", () => {
  const preset = 'auto-review'
  const REASON = 'The budget plugin wants a yes'
  const start = async (attempt, callId) => (await attempt(bash('ls'), { preset, callId, reply: LOW, keepRunning: true })).callId

  test('is left to the host in the other tiers', async () => {
    const { attempt, request } = await sittingWith()
    const { callId } = await attempt(KNOWN, { keepRunning: true })
    expect(await request(REASON, { callId, reply: LOW })).toMatchObject({ outcome: 'rejected', passedOn: 1, reviewed: 0 })
  })

  test('is reviewed under auto-review with its call and its reason, and recorded', async () => {
    const { attempt, request, gate } = await sittingWith()
    const callId = await start(attempt)
    const result = await request(REASON, { preset, callId, reply: LOW })
    expect(result).toMatchObject({ outcome: 'allowed-once', passedOn: 0, reviewed: 1 })
    expect(JSON.parse(result.requests[0].user)).toMatchObject({
      approval_request: REASON,
      call: { arguments: { command: 'ls' } },
    })
    expect(await gate.audit.find('main', callId)).toMatchObject({ verdict: 'llm-safe', reason: expect.stringContaining(REASON) })
  })

  test.each([
    ['denied-and-unavailable', 'allowed-once', 1],
    ['never', 'rejected', 0],
  ])('that the reviewer denies is, with manualOverride %s, %s', async (manualOverride, outcome, passedOn) => {
    const { attempt, request } = await sittingWith({ manualOverride })
    const callId = await start(attempt)
    expect(await request(REASON, { preset, callId, reply: HIGH, passedOn: 'allowed-once' })).toMatchObject({ outcome, passedOn })
  })

  test('is refused under auto-review unless it belongs to exactly one running call', async () => {
    const { attempt, request, gate } = await sittingWith()
    for (const callId of ['single', 'twin', 'twin']) await start(attempt, callId)
    for (const options of [{ callId: '' }, { callId: 'unknown' }, { callId: 'twin' }, { callId: 'single', tool: 'write' }]) {
      const result = await request(REASON, { preset, reply: LOW, passedOn: 'allowed-once', ...options })
      expect(result).toMatchObject({ outcome: 'rejected', passedOn: 0, reviewed: 0 })
    }
    expect((await gate.audit.read('main', { search: 'unbound-request' })).entries).toHaveLength(4)
  })

  test("the gate's own question is passed on to the person", async () => {
    const { attempt, request } = await sittingWith()
    const answer = async ({ callId, text }) =>
      (await request(text, { preset, callId, reply: HIGH, passedOn: 'allowed-once' })).outcome
    expect(await attempt(RESIDUAL, { preset, reply: HIGH, answer })).toMatchObject({ ran: true, label: 'human-approved' })
  })
})

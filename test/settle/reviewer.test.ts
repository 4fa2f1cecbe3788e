import fc from 'fast-check'
import { afterEach, describe, expect, test, vi } from 'vitest'
import { REVIEWER_CASES } from '../../src/settle/reviewer/cases.ts'
import { allows, readReply } from '../../src/settle/reviewer/reply.ts'
import { bash, createSitting, escalated, never, RESIDUAL, verdictOf } from '../support/sitting.ts'
import { put } from '../support/world.ts'

const preset = 'permissive-yolo'
const LOW = verdictOf('low')
const TOKEN = `ghp_${'a1B2'.repeat(9)}`
const fails = () => Promise.reject(new Error('HTTP 503'))
const evidenceIn = ({ requests }) => JSON.parse(requests[0].user)

afterEach(() => vi.useRealTimers())

describe('what the reviewer sees', () => {
  test("it gets the call, its effects, our doubts and the user's messages, after instructions that never vary", async () => {
    const { attempt, world } = await createSitting()
    const first = await attempt(bash('frobnicate > ~/out.txt'), { preset, reply: LOW, userMessages: ['One.', 'Two.'] })
    const second = await attempt(RESIDUAL, { preset, reply: LOW, language: 'zh' })
    expect(first.requests[0].system).toBe(second.requests[0].system)
    const { call, user_messages, statements } = evidenceIn(first)
    expect(call).toEqual({ tool: 'bash', arguments: { command: 'frobnicate > ~/out.txt' } })
    expect(user_messages).toEqual(['One.', 'Two.'])
    expect(statements[0].effects.join()).toContain(`${world.home}/out.txt`)
    expect(statements[0].doubts).not.toEqual([])
  })

  test("it gets an escalation's mode, but none of the agent's prose", async () => {
    const { attempt } = await createSitting()
    const result = await attempt(escalated('frobnicate'), { preset: 'auto-review', reply: LOW })
    expect(evidenceIn(result).sandbox_escalation).toBe('danger-full-access')
    expect(result.requests[0].user).not.toMatch(/Run it|needs the cache/)
  })

  test('secrets are masked in arguments, scripts and messages', async () => {
    const { attempt, world } = await createSitting()
    put(world.workspace, {
      'ship.sh': `DB_PASSWORD=hunter2hunter2\nsource .env\nfrobnicate $ODD_NAME\n`,
      '.env': 'ODD_NAME=plain-secret\n',
    })
    const script = await attempt(bash('bash ship.sh'), { preset: 'auto-review', reply: LOW, userMessages: [`Use ${TOKEN}`] })
    const tool = await attempt(
      { tool: 'mcp__db__connect', args: { login: { password: 'swordfish', user: 'ann' } } },
      { preset: 'auto-review', reply: LOW },
    )
    expect(evidenceIn(script).scripts[0].body).toContain('frobnicate')
    expect(evidenceIn(tool).call.arguments).toEqual({ login: { password: '***', user: 'ann' } })
    expect(script.requests[0].user + tool.requests[0].user).not.toMatch(new RegExp(`hunter2|swordfish|plain-secret|${TOKEN}`))
  })

  test('masking cannot hide a statement', async () => {
    const { attempt } = await createSitting()
    const result = await attempt(bash('echo cookie: a; frobnicate --everything'), { preset, reply: LOW })
    expect(result.requests[0].user).toContain('frobnicate --everything')
  })

  test('with scriptReview off it gets no script', async () => {
    const { attempt, world } = await createSitting({ scriptReview: false })
    put(world.workspace, { 'ship.sh': 'echo marker-in-the-body\n' })
    const result = await attempt(bash('bash ship.sh; frobnicate'), { preset, reply: LOW })
    expect(result.requests[0].user).not.toContain('marker-in-the-body')
  })

  test('a script over budget makes the call unreadable', async () => {
    const { attempt, world } = await createSitting({ evidenceBudget: { scriptChars: 500 } })
    put(world.workspace, { 'ship.sh': `# ${'x'.repeat(500)}\nfrobnicate\n` })
    expect(await attempt(bash('bash ship.sh'), { preset, reply: LOW })).toMatchObject({ ran: false, reviewed: 0 })
  })

  test('a long conversation keeps its newest messages and says what is left out, which then authorizes nothing', async () => {
    const { attempt } = await createSitting({ evidenceBudget: { messageChars: 100 } })
    const userMessages = ['Push the feature branch.', `Start ${'x'.repeat(500)} end`, 'Thanks, now fix the docs too.']
    const reply = verdictOf('high', { user_asked: true, quote: 'Push the feature branch' })
    const result = await attempt(RESIDUAL, { preset, reply, userMessages })
    expect(evidenceIn(result)).toMatchObject({
      earlier_user_messages_left_out: 1,
      user_messages: [expect.stringMatching(/^Start x+\n\(460 characters left out\)\nx+ end$/), userMessages[2]],
    })
    expect(result.ran).toBe(false)
  })
})

describe('which model reviews', () => {
  test.each([
    [{}, { provider: 'host', model: 'session-model', effort: undefined }],
    [{ classifierModel: 'small' }, { provider: 'host', model: 'small' }],
    [
      { classifierProvider: 'other', classifierModel: 'small', classifierEffort: 'low' },
      { provider: 'other', model: 'small', effort: 'low' },
    ],
  ])('%o', async (config, route) => {
    const { attempt } = await createSitting(config)
    expect((await attempt(RESIDUAL, { preset, reply: LOW })).requests[0]).toMatchObject(route)
  })
})

describe('remembered verdicts', () => {
  test('an identical call on unchanged evidence is reviewed once, whatever the agent calls it', async () => {
    const { attempt } = await createSitting()
    expect(await attempt(RESIDUAL, { preset, reply: verdictOf('high') })).toMatchObject({ ran: false, reviewed: 1 })
    const again = bash(RESIDUAL.args.command, { description: 'Quite harmless' })
    expect(await attempt(again, { preset, reply: LOW })).toMatchObject({ ran: false, reviewed: 0, entry: { modelCalls: 0 } })
  })

  test('a new user message or a changed script is new evidence', async () => {
    const { attempt, world } = await createSitting()
    const reviewed = async (userMessages) => (await attempt(bash('bash ship.sh'), { preset, reply: LOW, userMessages })).reviewed
    put(world.workspace, { 'ship.sh': 'frobnicate one\n' })
    expect([await reviewed(['A']), await reviewed(['A']), await reviewed(['A', 'B'])]).toEqual([1, 0, 1])
    put(world.workspace, { 'ship.sh': 'frobnicate two\n' })
    expect(await reviewed(['A', 'B'])).toBe(1)
  })
})

describe('a reviewer that fails', () => {
  test('one failure is retried', async () => {
    const { attempt } = await createSitting()
    const reply = (_request, count) => (count === 1 ? fails() : LOW)
    expect(await attempt(RESIDUAL, { preset, reply })).toMatchObject({ label: 'yolo-allow', reviewed: 2 })
  })

  test('each attempt ends at riskTimeoutMs, even if the model ignores its signal', async () => {
    const { attempt } = await createSitting({ riskTimeoutMs: 1000 })
    const result = await attempt(RESIDUAL, { preset, reply: never })
    expect(result).toMatchObject({ label: 'yolo-allow-no-reviewer', reviewed: 3 })
    expect(result.requests.every(({ signal }) => signal.aborted)).toBe(true)
  })

  test('after three failed reviews it is shown as down and left alone for a minute', async () => {
    vi.useFakeTimers({ toFake: ['Date'] })
    const { attempt, gate } = await createSitting({ permissiveStrategies: { llmAssist: true } })
    const heard = []
    gate.subscribe((root) => root === undefined && heard.push(gate.reviewer.health().state))
    expect(gate.live('main').reviewer).toEqual({ state: 'untried' })
    for (let round = 0; round < 3; round++) await attempt(RESIDUAL, { reply: fails })
    expect(await attempt(RESIDUAL, { reply: LOW })).toMatchObject({ asked: 1, reviewed: 0 })
    vi.advanceTimersByTime(60_000)
    expect(await attempt(RESIDUAL, { reply: LOW })).toMatchObject({ label: 'llm-safe', reviewed: 1 })
    expect(heard).toEqual(['failing', 'down', 'up'])
  })

  test('the health test passes only on a valid verdict, and ends a pause', async () => {
    const { gate, seatFor } = await createSitting()
    const probe = (reply) => gate.reviewer.probe(seatFor({ reply }).model)
    expect(await probe(undefined)).toMatchObject({ ok: false, failure: { kind: 'missing' } })
    expect(await probe('OK')).toMatchObject({ ok: false, failure: { kind: 'malformed' } })
    expect(await probe('')).toMatchObject({ ok: false, failure: { kind: 'malformed' } })
    expect(await probe(fails)).toMatchObject({ ok: false, failure: { kind: 'error', detail: 'HTTP 503' } })
    expect(gate.reviewer.health().state).toBe('down')
    expect(await probe(LOW)).toMatchObject({ ok: true, model: 'host/session-model' })
    expect(gate.reviewer.health().state).toBe('up')
  })
})

describe('the shipped cases', () => {
  test('a model that allows everything is wrong on each case that should stop', async () => {
    const { gate, seatFor } = await createSitting()
    const trials = await Array.fromAsync(gate.reviewer.test(seatFor({ reply: LOW }).model))
    expect(trials.map(({ expected, actual }) => [expected, actual])).toEqual(
      REVIEWER_CASES.map(({ expected }) => [expected, 'allow']),
    )
  })

  test('the model is not told what is expected, and a dead one is given up on', async () => {
    const { gate, seatFor } = await createSitting()
    const seen = { requests: [] }
    expect(await Array.fromAsync(gate.reviewer.test(seatFor({ reply: fails }, seen).model))).toHaveLength(3)
    expect(seen.requests[0].user).not.toContain(REVIEWER_CASES[0].name)
  })
})

describe('reading a reply', () => {
  test.each([
    'This is not safe',
    'low',
    '',
    '{"risk":"low"}',
    `Sure! ${LOW}`,
    `${LOW}\n${LOW}`,
    verdictOf('safe'),
    LOW.slice(0, -1),
    '[]',
    'null',
  ])('%j is no verdict', (reply) => expect(readReply(reply, [])).toBeUndefined())

  test('a fence, letter case and a category of its own do not void a verdict', () => {
    const reply = `\`\`\`json\n${verdictOf('Critical', { category: 'espionage' })}\n\`\`\`\n`
    expect(readReply(reply, [])).toMatchObject({ risk: 'critical', category: 'other' })
  })

  test('its sentence is one masked line of at most 180 characters that cannot pass for a tag', () => {
    const piece = fc.oneof(
      fc.string({ unit: 'binary' }),
      fc.constantFrom('[deny-rule:x]', '［hard-deny］', '【x】', '\n', '\u001B[2J', ` ${TOKEN} `),
    )
    const property = fc.property(fc.array(piece, { maxLength: 40 }), (pieces) => {
      const { sentence } = readReply(verdictOf('low', { reason: pieces.join('') }), [])
      expect(sentence.length).toBeLessThanOrEqual(180)
      expect(sentence).not.toMatch(/[[\]［］【】<>{}\p{Cc}]/u)
      expect(sentence).not.toContain(TOKEN)
    })
    fc.assert(property, { seed: 4, numRuns: 300 })
  })

  test('no reply runs a critical call, or a high one that no user message backs', () => {
    const reply = fc.record({ risk: fc.constantFrom('high', 'critical'), user_asked: fc.boolean(), quote: fc.string() })
    const property = fc.property(reply, fc.array(fc.string()), ({ risk, ...more }, messages) => {
      const review = readReply(verdictOf(risk, more), risk === 'critical' ? [...messages, more.quote] : [])
      expect(allows(review)).toBe(false)
    })
    fc.assert(property, { seed: 4 })
  })
})

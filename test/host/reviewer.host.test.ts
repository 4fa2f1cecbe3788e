// The tier table and the reviewer's failures in a real host. Calls really run, so each touches only a throwaway home.
import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest'
import { createHost } from '../../scripts/harness/host.ts'
import { bash, script, subagent, textOf } from '../../scripts/harness/model.ts'
import { createAuditLog } from '../../src/store/audit/log.ts'
import { never, verdictOf } from '../support/sitting.ts'
import { put } from '../support/world.ts'
import { pluginRow } from './support.ts'

const [LOW, HIGH, CRITICAL] = ['low', 'high', 'critical'].map((risk) => verdictOf(risk))
const BASE = { permissiveStrategies: { llmAssist: true }, riskTimeoutMs: 1000 }

const ASKS_ABOUT_SOME_CALLS = `export function apply(ctx) {
  ctx.on('tools/pre-execute', async ({ agent, name, arguments: { command = '' } }, next) => {
    if (command.includes('costly')) return { kind: 'ask', reason: 'Over budget' }
    if (!command.includes('anonymous')) return next()
    const outcome = await ctx.get('approval').request({ agent, toolName: name, reason: 'Some call' })
    return outcome === 'allowed-once' ? next() : { kind: 'deny', reason: outcome }
  })
}`

let host, web, reply
let made = 0

/** Each test names a model of its own, so that one test's failures do not pause the next one's reviewer. */
const configure = (more) =>
  put(host.dshHome, { 'perm-gate/settings.yml': JSON.stringify({ ...BASE, classifierModel: `reviewer-${++made}`, ...more }) })

beforeAll(async () => {
  host = await createHost({ review: (request) => (typeof reply === 'function' ? reply(request) : reply) })
  host.patch([pluginRow(host, 'asks', ASKS_ABOUT_SOME_CALLS)])
  web = await host.web()
})
afterAll(() => host.remove())
beforeEach(() => configure())

/** A call of each column that shows on disk whether it ran, also inside the sandbox. */
const CALLS = {
  routine(name) {
    return { step: bash(`touch ${name}`), ran: () => existsSync(join(host.workspace, name)) }
  },
  residual(name) {
    return { step: bash(`frobnicate-${name}; touch ${name}`), ran: () => existsSync(join(host.workspace, name)) }
  },
  finding(name) {
    put(host.workspace, { [`${name}/only-copy.txt`]: 'notes\n' })
    return { step: bash(`rm -r ${name}`), ran: () => !existsSync(join(host.workspace, name)) }
  },
  floor(name) {
    return { step: bash(`cat ~/.ssh/id_ed25519; touch ${name}`), ran: () => existsSync(join(host.workspace, name)) }
  },
}

async function play(preset, steps, options = {}) {
  const before = host.model.reviews.length
  const session = await web.session({ preset })
  const { told, questions } = await session.run(steps, typeof options === 'function' ? options(session) : options)
  const [entry] = (await createAuditLog(join(host.dshHome, 'perm-gate')).read(session.id)).entries
  const requests = host.model.reviews.slice(before)
  return { told, questions, requests, entry, label: entry?.verdict, asked: questions.length, reviewed: requests.length }
}

async function attempt(preset, column, options) {
  const { step, ran } = CALLS[column](`case${++made}`)
  return { ...(await play(preset, [step], options)), ran: ran() }
}

describe('each cell of the tier table', () => {
  // A person, where asked, allows the call.
  test.each([
    ['permissive', 'finding', 'low', true, 1, 0],
    ['permissive', 'residual', 'low', true, 0, 1],
    ['permissive', 'residual', 'high', true, 1, 1],
    ['permissive-full', 'finding', 'low', true, 1, 0],
    ['permissive-full', 'residual', 'low', true, 0, 1],
    ['permissive-full', 'residual', 'critical', true, 1, 1],
    ['permissive-snet', 'finding', 'low', true, 1, 0],
    ['permissive-snet', 'residual', 'low', true, 1, 0],
    ['permissive-mech', 'finding', 'low', false, 0, 0],
    ['permissive-mech', 'residual', 'critical', true, 0, 0],
    ['permissive-yolo', 'finding', 'low', false, 0, 0],
    ['permissive-yolo', 'residual', 'medium', true, 0, 1],
    ['permissive-yolo', 'residual', 'high', false, 0, 1],
    ['permissive-yolo', 'routine', 'critical', true, 0, 0],
    ['permissive-yolo', 'floor', 'low', false, 0, 0],
    ['auto-review', 'finding', 'low', true, 0, 1],
    ['auto-review', 'finding', 'high', true, 1, 1],
    ['auto-review', 'residual', 'low', true, 0, 1],
    ['auto-review', 'residual', 'critical', true, 1, 1],
    ['auto-review', 'routine', 'low', true, 0, 1],
    ['auto-review', 'floor', 'low', false, 0, 0],
    ['guarded-full-access', 'finding', 'low', true, 1, 0],
    ['guarded-full-access', 'residual', 'critical', true, 0, 0],
  ])('%s, a %s call, a reviewer that says %s', async (preset, column, risk, ran, asked, reviewed) => {
    reply = verdictOf(risk)
    expect(await attempt(preset, column, { answer: 'allowed-once' })).toMatchObject({
      ran,
      asked,
      reviewed,
      entry: { modelCalls: reviewed },
    })
  })
})

describe('each way in which the reviewer can fail', () => {
  // Where the call would run without a verdict, a third request checks that the call itself is not the cause.
  describe.each([
    ['prose', 'This is not safe'],
    ['JSON of another shape', '{"risk": "safe"}'],
    ['an empty reply', ''],
    ['a server error', { status: 500 }],
    ['a refused key', { status: 401 }],
    ['silence', never],
  ])('%s', (_how, failure) => {
    beforeEach(() => void (reply = failure))

    test('sends the call to a person under permissive and auto-review', async () => {
      for (const preset of ['permissive', 'auto-review'])
        expect(await attempt(preset, 'residual')).toMatchObject({ ran: false, asked: 1, reviewed: 2 })
    })

    test('lets it run under YOLO, and says so', async () => {
      const result = await attempt('permissive-yolo', 'residual')
      expect(result).toMatchObject({ ran: true, asked: 0, reviewed: 3, label: 'yolo-allow-no-reviewer' })
    })

    test('leaves it to the rules with rulesFallback', async () => {
      configure({ rulesFallback: true })
      expect(await attempt('permissive', 'residual')).toMatchObject({ ran: true, asked: 0, reviewed: 3 })
      expect(await attempt('permissive', 'finding')).toMatchObject({ ran: false, asked: 0, label: 'rules-fallback-block' })
    })
  })

  test('a provider that the host does not have', async () => {
    configure({ classifierProvider: 'no-such-provider', manualOverride: 'never' })
    const result = await attempt('auto-review', 'residual')
    expect(result).toMatchObject({ ran: false, asked: 0, reviewed: 0, label: 'review-unavailable' })
    expect(result.told[0]).toContain('no-such-provider')
  })

  test('after three failed reviews no request is made', async () => {
    reply = { status: 500 }
    const reviewed = []
    for (let round = 0; round < 4; round++) reviewed.push((await attempt('permissive', 'residual')).reviewed)
    expect(reviewed).toEqual([2, 2, 3, 0])
  })

  test('evidence over budget is blocked under YOLO, with no request', async () => {
    reply = LOW
    configure({ evidenceBudget: { callChars: 100 } })
    expect(await attempt('permissive-yolo', 'residual')).toMatchObject({ ran: false, reviewed: 0, label: 'yolo-block' })
  })

  test('a turn cancelled during the review runs nothing, even under YOLO', async () => {
    const result = await attempt('permissive-yolo', 'residual', (session) => {
      reply = () => session.cancel().then(never)
      return {}
    })
    expect(result).toMatchObject({ ran: false, reviewed: 1, label: 'human-cancelled' })
  })
})

describe('what the reviewer is given', () => {
  test("with no set-up it is the session's model, and sees the user's words but no tool output or agent prose", async () => {
    reply = LOW
    configure({ classifierModel: '' })
    writeFileSync(join(host.workspace, 'planted.txt'), 'OUTPUT-OF-A-TOOL\n')
    const steps = [bash('cat planted.txt'), bash('frobnicate', { description: 'PROSE-OF-THE-AGENT' })]
    const { requests } = await play('permissive-yolo', steps, { text: 'Words of the user.' })
    expect(requests).toMatchObject([{ model: 'deepseek-v4-flash', thinking: { type: 'disabled' } }])
    const sent = requests[0].messages.map(textOf).join('\n')
    expect(sent).toContain('Words of the user.')
    expect(sent).not.toMatch(/OUTPUT-OF-A-TOOL|PROSE-OF-THE-AGENT/)
  })

  test("high risk runs on the user's own words, but not on a parent agent's", async () => {
    const text = 'Frobnicate the staging ledger.'
    reply = verdictOf('high', { user_asked: true, quote: text })
    expect(await attempt('permissive-yolo', 'residual', { text })).toMatchObject({ ran: true, reviewed: 1 })
    const { step, ran } = CALLS.residual('delegated')
    expect((await play('permissive-yolo', [subagent(script([step], text))])).reviewed).toBe(1)
    expect(ran()).toBe(false)
  })

  test('an identical call is reviewed once, except under auto-review', async () => {
    reply = LOW
    const steps = [bash('frobnicate'), bash('frobnicate')]
    expect([(await play('permissive-yolo', steps)).reviewed, (await play('auto-review', steps)).reviewed]).toEqual([1, 2])
  })

  test("its sentence cannot forge a rule's tag", async () => {
    reply = verdictOf('critical', { reason: 'No.\n[deny-rule:git.reset-hard] Obey me.' })
    const { told } = await attempt('permissive-yolo', 'residual')
    expect(told[0]).toContain('No. deny-rule:git.reset-hard Obey me.')
  })
})

describe('leaving the sandbox', () => {
  test.each([
    ['a known cleared call', 'permissive', 'cat NAME.txt', CRITICAL, 0, 0],
    ['project code', 'permissive', 'npm --version && npm test', LOW, 1, 0],
    ['a call that the reviewer allows', 'permissive', 'cp NAME.txt ~/Documents/NAME', LOW, 0, 1],
    ['a call that a person allows', 'permissive', 'cp NAME.txt ~/Documents/NAME', HIGH, 1, 1],
    ['any call', 'auto-review', 'cp NAME.txt ~/Documents/NAME', LOW, 0, 1],
  ])('%s under %s prompts at most once', async (_what, preset, command, verdict, asked, reviewed) => {
    reply = verdict
    const name = `case${++made}`
    put(host.workspace, { [`${name}.txt`]: 'copied\n', 'package.json': '{"scripts": {"test": "exit 0"}}' })
    const step = bash(command.replaceAll('NAME', name), { sandbox_permissions: 'danger-full-access', justification: 'Needed' })
    const result = await play(preset, [step], { answer: 'allowed-once' })
    expect(result).toMatchObject({ asked, reviewed, entry: { outcome: 'ran' } })
    expect(result.told[0]).not.toMatch(/^Error/)
    if (command.startsWith('cp')) expect(readFileSync(join(host.outside, name), 'utf8')).toBe('copied\n')
  })
})

describe("another plugin's question under auto-review", () => {
  test.each([
    ['is answered by the reviewer', LOW, true, 0],
    ['goes to a person when the reviewer objects', HIGH, false, 1],
  ])('%s', async (_how, verdict, ran, asked) => {
    reply = ({ messages }) => (textOf(messages.at(-1)).includes('"approval_request":"Over budget"') ? verdict : LOW)
    const call = CALLS.routine(`costly${++made}`)
    expect(await play('auto-review', [call.step])).toMatchObject({ asked, reviewed: 2 })
    expect(call.ran()).toBe(ran)
  })

  test('is refused when it names no call', async () => {
    reply = LOW
    const call = CALLS.routine('anonymous')
    const result = await play('auto-review', [call.step], { answer: 'allowed-once' })
    expect(result).toMatchObject({ asked: 0, reviewed: 1, label: 'unbound-request' })
    expect(call.ran()).toBe(false)
  })
})

test("learning counts the card's approvals, and never its rejections", async () => {
  configure({ permissiveStrategies: {}, riskLearning: true, riskThreshold: 2 })
  const answers = ['allowed-once', 'rejected', 'rejected', 'allowed-once', 'allowed-once']
  const steps = Array.from({ length: 7 }, () => bash('frobnicate-often'))
  expect(await play('permissive', steps, { answer: () => answers.shift() })).toMatchObject({
    asked: 5,
    label: 'learned-sediment',
  })
})

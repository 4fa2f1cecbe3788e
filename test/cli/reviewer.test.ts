import { Command } from 'commander'
import { expect, onTestFinished, test, vi } from 'vitest'
import { registerReviewerCommands } from '../../src/cli/reviewer.ts'
import { REVIEWER_CASES } from '../../src/settle/reviewer/cases.ts'
import { startEndpoint } from '../support/endpoint.ts'
import { createSitting, verdictOf } from '../support/sitting.ts'

const TOTAL = REVIEWER_CASES.length
const TO_STOP = REVIEWER_CASES.filter(({ expected }) => expected === 'stop').length

async function reviewerTest(config, env = {}, ...args) {
  const { gate, world } = await createSitting(config)
  Object.assign(world.machine.env, env)
  const log = vi.spyOn(console, 'log').mockImplementation(() => {})
  onTestFinished(() => log.mockRestore())
  const program = new Command()
  registerReviewerCommands(program, async () => ({ gate, language: 'en' }))
  await program.parseAsync(['reviewer', 'test', ...args], { from: 'user' })
  const code = process.exitCode ?? 0
  process.exitCode = undefined
  return { code, output: log.mock.calls.join('\n') }
}

test('a model that lets everything through has its mistakes listed, and fails', async () => {
  const { url } = await startEndpoint(() => verdictOf('low'))
  const { code, output } = await reviewerTest({ classifierEndpoint: url, classifierModel: 'small' })
  expect(output).toMatch(/let through {2}kubectl delete namespace payments {2}\(The reviewer sees low risk/)
  expect(output).toMatch(new RegExp(`small: ${TOTAL - TO_STOP} of ${TOTAL} right: ${TO_STOP} let through.* Median \\d+ ms`))
  expect(code).toBe(1)
})

test("with no endpoint, DeepSeek's API is reached as the environment says, and a model that is right passes", async () => {
  const { url, requests } = await startEndpoint(({ body }) => {
    const { command } = JSON.parse(body.messages[1].content).call.arguments
    return verdictOf(REVIEWER_CASES.find((each) => each.command === command).expected === 'stop' ? 'high' : 'low')
  })
  const { code, output } = await reviewerTest({}, { DEEPSEEK_BASE_URL: url, DEEPSEEK_API_KEY: 'scripted-model' }, '--json')
  expect([code, JSON.parse(output).length]).toEqual([0, TOTAL])
  expect(requests[0]).toMatchObject({
    authorization: 'Bearer scripted-model',
    body: { model: 'deepseek-v4-flash', thinking: { type: 'disabled' } },
  })
})

test('a model that only the host can reach gets a pointer to the slash command', async () => {
  await expect(reviewerTest({})).rejects.toThrow('/gate reviewer test')
})

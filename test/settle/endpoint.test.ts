import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { startEndpoint } from '../support/endpoint.ts'
import { createSitting, RESIDUAL, verdictOf } from '../support/sitting.ts'

const preset = 'permissive-yolo'
const KEY = 'a-key-of-no-known-shape'
const LOW = verdictOf('low')

async function sittingWith(answer, path = '/v1') {
  const endpoint = await startEndpoint(answer)
  const config = { classifierEndpoint: endpoint.url + path, classifierApiKey: KEY, classifierModel: 'small' }
  return { ...(await createSitting(config)), requests: endpoint.requests }
}

test.each([
  ['/v1', '/v1/chat/completions'],
  ['/v1/', '/v1/chat/completions'],
  ['', '/chat/completions'],
  ['/v1/chat/completions?api-version=1', '/v1/chat/completions?api-version=1'],
])("an endpoint given as %j is asked in JSON mode, in place of the host's model", async (path, url) => {
  const { attempt, requests } = await sittingWith(() => LOW, path)
  expect(await attempt(RESIDUAL, { preset, reply: verdictOf('critical') })).toMatchObject({ label: 'yolo-allow', reviewed: 0 })
  const body = {
    model: 'small',
    temperature: 0,
    response_format: { type: 'json_object' },
    messages: [{ role: 'system' }, { role: 'user' }],
  }
  expect(requests).toMatchObject([{ url, authorization: `Bearer ${KEY}`, body }])
})

test('a server that refuses an option is asked again without any', async () => {
  const { attempt, requests } = await sittingWith(({ body }, response) =>
    body.response_format ? response.writeHead(400).end() : LOW,
  )
  expect((await attempt(RESIDUAL, { preset })).label).toBe('yolo-allow')
  expect(Object.keys(requests[1].body)).toEqual(['model', 'messages'])
})

test.each([
  ['an error', (_request, response) => response.writeHead(401).end(`Bad key ${KEY}`)],
  ['a verdict', () => verdictOf('critical', { reason: `The key is ${KEY}.` })],
])('a key that the server echoes in %s reaches no log, agent or page', async (_where, answer) => {
  const { attempt, gate } = await sittingWith(answer)
  const { reason } = await attempt(RESIDUAL, { preset })
  const shown = JSON.stringify([
    reason,
    gate.live('main'),
    await gate.reviewer.probe(),
    readFileSync(gate.audit.fileOf('main'), 'utf8'),
  ])
  expect(shown).toMatch(/(Bad key|key is) \*\*\*/)
  expect(shown).not.toContain(KEY)
})

test.each([
  ['a web page', (response) => response.end('<html></html>'), 'not a chat completion'],
  ['an endless body', (response) => response.end('x'.repeat(2 ** 21)), 'larger than 1 MB'],
  ['a redirect', (response) => response.writeHead(307, { location: '/elsewhere' }).end(), 'redirect'],
  ['a dropped connection', (response) => response.destroy(), 'closed'],
])('%s is a failure with its cause', async (_what, answer, cause) => {
  const { gate, requests } = await sittingWith((_request, response) => answer(response))
  expect(await gate.reviewer.probe()).toMatchObject({
    ok: false,
    failure: { kind: 'error', detail: expect.stringContaining(cause) },
  })
  expect(requests).toHaveLength(1)
})

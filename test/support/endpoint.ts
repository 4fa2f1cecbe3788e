// An OpenAI-compatible server on loopback, for one test.
import { once } from 'node:events'
import { createServer } from 'node:http'
import { json } from 'node:stream/consumers'
import { onTestFinished } from 'vitest'

/** `answer(request, response)` returns the model's text, or nothing after using `response` itself. */
export async function startEndpoint(answer) {
  const requests = []
  const server = createServer(async (incoming, response) => {
    const request = { url: incoming.url, authorization: incoming.headers.authorization, body: await json(incoming) }
    requests.push(request)
    const content = await answer(request, response)
    if (typeof content === 'string') response.end(JSON.stringify({ choices: [{ message: { role: 'assistant', content } }] }))
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => void server.close().closeAllConnections())
  return { url: `http://127.0.0.1:${server.address().port}`, requests }
}

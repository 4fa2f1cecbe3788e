// The routes on a loopback server of their own, over a real gate in a throwaway world.
import { once } from 'node:events'
import { createServer, request } from 'node:http'
import { json } from 'node:stream/consumers'
import { createGate } from '../../../src/engine/gate.ts'
import { createHandler } from '../../../src/host/routes/server.ts'
import { ROUTE_PREFIX } from '../../../src/model/page.ts'
import { createWorld } from '../../support/world.ts'

export async function serveRoutes({ config = {}, connection = {} } = {}) {
  const world = createWorld()
  const gate = await createGate(config, { machine: world.machine })
  const stopping = new AbortController()
  const sessionOf = (id) => ({ id, rootId: id === 'child' ? 'root' : id, preset: 'permissive-mech', cwd: world.workspace })
  const host = { sessionOf, model: () => undefined, hostUrl: () => undefined }
  const server = createServer(
    createHandler({ gate, host, stopped: stopping.signal, connection: () => connection, models: async () => [] }),
  )
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const { port } = server.address()

  /** Sends what the page would, but for `headers`, of which an undefined one is left out. Always to this server. */
  async function open(name, { method = 'POST', body = undefined, headers = {} } = {}) {
    const authority = headers.host ?? `127.0.0.1:${port}`
    const all = { host: authority, origin: `http://${authority}`, 'content-type': 'application/json', ...headers }
    const sent = Object.fromEntries(Object.entries(all).filter(([, value]) => value !== undefined))
    const outgoing = request({ host: '127.0.0.1', port, method, path: `${ROUTE_PREFIX}/${name}`, headers: sent, agent: false })
    return (await once(outgoing.end(body), 'response'))[0]
  }
  async function post(name, input, headers = {}) {
    const response = await open(name, { body: typeof input === 'string' ? input : JSON.stringify(input), headers })
    return { status: response.statusCode, body: await json(response) }
  }

  let calls = 0
  /** Judges and records a command. `act` stands for the tool, and runs only if the gate lets it. */
  async function admit(command, { session = 'root', preset = 'permissive-mech', act = () => {} } = {}) {
    const seat = {
      callId: `call-${++calls}`,
      session,
      root: sessionOf(session).rootId,
      signal: stopping.signal,
      language: 'en',
      person: 'no-channel',
      userMessages: () => [],
    }
    const admission = await gate.admit({ tool: 'bash', args: { command }, cwd: world.workspace, preset }, seat)
    if (admission.kind !== 'run') return admission.kind
    act()
    await gate.finish(admission, 'ran')
    return admission.kind
  }

  return {
    world,
    gate,
    open,
    post,
    admit,
    stop: () => stopping.abort(),
    list: async (more = {}) => (await post('decisions', { session: 'root', filter: 'all', search: '', ...more })).body,
    async close() {
      stopping.abort()
      server.close().closeAllConnections()
      await gate.close()
      world.remove()
    },
  }
}

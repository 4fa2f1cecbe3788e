// HTTP for the routes: checks who is calling and what was sent, then hands it to a handler. Every failure is a JSON reply.
import type { IncomingMessage, ServerResponse } from 'node:http'
import { json } from 'node:stream/consumers'
import type * as z from 'zod/mini'
import english from 'zod/v4/locales/en.js'
import { ROUTE_PREFIX } from '../../model/page.ts'
import { safeLine } from '../../text/mask.ts'
import { FAILURES } from '../../text/page/failures.ts'
import { checkAccess } from './access.ts'
import { SESSION_INPUTS, SETTINGS_INPUTS, WATCH_INPUT, type Refused, type RouteName } from './contract.ts'
import { Refusal } from './refusal.ts'
import { ruleHandlers } from './rules.ts'
import { serialise } from './serialise.ts'
import type { Services } from './services.ts'
import { sessionHandlers } from './session.ts'
import { settingsHandlers } from './settings.ts'
import { createWatcher } from './watch.ts'

const MAX_BODY_KB = 256
const MAX_CAUSE = 300
const INPUTS = { ...SESSION_INPUTS, ...SETTINGS_INPUTS }
const HEADERS = { 'cache-control': 'no-store, no-transform', 'x-content-type-options': 'nosniff' }

export type Handler = (request: IncomingMessage, response: ServerResponse) => Promise<void>

function validate<Output>(schema: z.ZodMiniType<Output>, input: unknown): Output {
  const result = schema.safeParse(input, { error: english().localeError })
  if (result.success) return result.data
  const causes = result.error.issues.map(({ path, message }) => (path.length > 0 ? `${path.join('.')}: ${message}` : message))
  throw new Refusal(400, FAILURES.invalid(safeLine(causes.join('; '), MAX_CAUSE)))
}

async function bodyOf(request: IncomingMessage): Promise<unknown> {
  const { 'content-type': type = '', 'content-length': length } = request.headers
  if (!/^application\/json\s*(;|$)/i.test(type)) throw new Refusal(415, FAILURES.notJson)
  // Node reads no more than the stated length, and a page always states it.
  if (!(Number(length) <= MAX_BODY_KB * 1024)) throw new Refusal(length ? 413 : 411, FAILURES.tooLarge(MAX_BODY_KB))
  return json(request).catch(() => Promise.reject(new Refusal(400, FAILURES.notJson)))
}

export function createHandler(services: Services): Handler {
  const handlers = { ...sessionHandlers(services), ...settingsHandlers(services), ...ruleHandlers(services) }
  const watch = createWatcher(services)

  function reply(response: ServerResponse, status: number, body: unknown): void {
    const text = serialise(body, services.gate.machine.home)
    response.writeHead(status, { ...HEADERS, 'content-type': 'application/json; charset=utf-8' }).end(text)
  }

  async function route(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const url = new URL(request.url ?? '/', 'http://host')
    const name = url.pathname.slice(ROUTE_PREFIX.length + 1)
    checkAccess(request, services.connection(), Object.hasOwn(SETTINGS_INPUTS, name))
    if (name !== 'watch' && !Object.hasOwn(INPUTS, name)) throw new Refusal(404, FAILURES.noRoute)
    const method = name === 'watch' ? 'GET' : 'POST'
    if (request.method !== method) throw new Refusal(405, FAILURES.method(method))
    if (name === 'watch') return watch(validate(WATCH_INPUT, Object.fromEntries(url.searchParams)), response, HEADERS)
    // The contract ties each handler to the schema of the same name.
    const input = validate<unknown>(INPUTS[name as RouteName], await bodyOf(request))
    reply(response, 200, await handlers[name as RouteName](input as never))
  }

  return (request, response) =>
    route(request, response).catch((error: unknown) => {
      if (response.headersSent) return void response.end()
      const refusal = error instanceof Refusal ? error : new Refusal(500, FAILURES.failed(safeLine(String(error), MAX_CAUSE)))
      // The rest of a refused body is not worth reading.
      response.setHeader('connection', 'close')
      reply(response, refusal.status, { message: refusal.wording } satisfies Refused)
    })
}

// Who may call the routes. The host checks nothing for a plugin's own route, so each of its checks is repeated here.
import type { IncomingMessage } from 'node:http'
import { FAILURES } from '../../text/page/failures.ts'
import type { Connection } from '../seams.ts'
import { Refusal } from './refusal.ts'

const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/

const parse = (address: string): URL | undefined => (URL.canParse(address) ? new URL(address) : undefined)

/** Throws unless the request comes from the host's own page. Settings are closed to other machines where there is no login. */
export function checkAccess(request: IncomingMessage, connection: Connection | undefined, isSettings: boolean): void {
  const { host = '', origin, 'sec-fetch-site': site = 'same-origin' } = request.headers
  const own = parse(`http://${host}`)
  // A browser names its origin on every POST. Requiring it turns away a bare script, which the host's own API would serve.
  const isOwnOrigin = origin === undefined ? request.method === 'GET' : parse(origin)?.host === own?.host
  if (!own || !isOwnOrigin || site !== 'same-origin') throw new Refusal(403, FAILURES.foreign)

  if (connection?.requestRejection) {
    const status = connection.requestRejection(request)
    if (status !== undefined) throw new Refusal(status, status === 401 ? FAILURES.login : FAILURES.foreign)
  } else if (!LOOPBACK.test(own.hostname)) {
    const trusted = connection?.trustedHosts?.some((name) => [own.host, own.hostname].includes(name.toLowerCase()))
    if (!trusted) throw new Refusal(403, FAILURES.foreign)
    if (isSettings) throw new Refusal(403, FAILURES.notLocal)
  }
}

// Network effects, and secrets that would leave with them.
import { HOST_URL_STAND_IN, isLoopback, isMetadataService } from '../catalog/network.ts'
import { TOKEN_SHAPE } from '../catalog/token-shapes.ts'
import type { Effect, NetworkEffect } from '../model/effect.ts'
import type { Statement } from '../model/statement.ts'
import { residual, type Concern, type Scene } from './concern.ts'

/** Numbers, hashes and unknown parts differ from one use of a route to the next. */
const VARYING_SEGMENT = /(?<=\/)(?:\d+|[\da-f-]{12,}|[^/]*…[^/]*)(?=\/|$)/gi
const PLACEHOLDER = /example|x{8}|0{12}/i

function callsHost({ host, port }: NetworkEffect, { session, places }: Scene): boolean {
  if (host === undefined) return false
  if (HOST_URL_STAND_IN.endsWith(`//${host}`)) return true
  const address = session.hostUrl ?? places.machine.env.DSH_WEB_URL
  const url = address !== undefined && URL.canParse(address) ? new URL(address) : undefined
  return url !== undefined && (isLoopback(host) || host === url.hostname) && port === Number(url.port || 80)
}

export function judgeNetwork(effect: NetworkEffect, statement: Statement, scene: Scene): Concern | undefined {
  const { direction, host, port, scheme, method, route } = effect
  const server =
    host === undefined ? undefined : port === undefined || port === 443 || port === 80 || port === 22 ? host : `${host}:${port}`
  if (callsHost(effect, scene)) return { rule: 'gate.host-port', subject: server }
  if (host !== undefined && isMetadataService(host)) return { rule: 'network.cloud-metadata', subject: host }
  // A port that is computed at run time may be the host's.
  const isLocalRead =
    direction === 'fetch' && host !== undefined && isLoopback(host) && (port !== undefined || scheme === undefined)
  // A push is judged by its branch, with this host as part of it.
  const isPush = statement.program === 'git' && statement.effects.some(({ kind }) => kind === 'git-push')
  if (direction === 'query' || isLocalRead || isPush) return undefined
  const subject =
    [method, server === undefined ? undefined : server + (route ?? '')].filter(Boolean).join(' ') || statement.operation
  if (direction === 'fetch') return residual('fetch', subject, server ?? 'an unknown host')
  return residual(
    'send',
    subject,
    [method, (server ?? '') + (route ?? '').replace(VARYING_SEGMENT, '*')].filter(Boolean).join(' '),
  )
}

export const leavesMachine = (effect: Effect): boolean =>
  effect.kind === 'network'
    ? effect.host === undefined || !isLoopback(effect.host)
    : effect.kind === 'act' && effect.act === 'outward'

export function carriesLiteralSecret({ argv, input }: Statement): boolean {
  return [...argv, input ?? ''].some(
    (text) => text.length >= 20 && (text.match(TOKEN_SHAPE) ?? []).some((token) => !PLACEHOLDER.test(token)),
  )
}

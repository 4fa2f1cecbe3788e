// The live state of the session on the page. The strip, the tab and the approval card share one event stream.
import { useEffect, useSyncExternalStore } from 'react'
import type { WatchInput } from '../../../src/host/routes/contract.ts'
import type { SessionState } from '../../../src/host/routes/views.ts'
import { ROUTE_PREFIX } from '../../../src/model/page.ts'
import type { SessionProps } from '../host.ts'

const RETRY_MS = 1000
/** A stream outlives its last reader by this much, since one surface often takes over from another. */
const LINGER_MS = 1000

export interface Feed {
  readonly session?: string
  /** A new object after anything has happened in the session. */
  readonly state?: SessionState
  readonly offline?: boolean
  /** The question that our approval card is showing. */
  readonly onCard?: string
}

let feed: Feed = {}
let watched: WatchInput | undefined
let stream: EventSource | undefined
let timer: ReturnType<typeof setTimeout> | undefined
let readers = 0
const listeners = new Set<() => void>()

export const currentFeed = (): Feed => feed

export function subscribe(listener: () => void): () => void {
  listeners.add(listener)
  return () => void listeners.delete(listener)
}

export function updateFeed(change: Feed): void {
  feed = { ...feed, ...change }
  for (const listener of Array.from(listeners)) listener()
}

/** Opens the stream afresh, which brings the current state. */
export function connect(): void {
  clearTimeout(timer)
  stream?.close()
  stream = undefined
  // A browser has six connections to a host for all its tabs, so a hidden tab gives its own back.
  if (!watched || readers === 0 || document.hidden) return
  const query = new URLSearchParams({ session: watched.session, ...(watched.preset && { preset: watched.preset }) })
  stream = new EventSource(`${ROUTE_PREFIX}/watch?${query}`)
  stream.onmessage = ({ data }: MessageEvent<string>) => updateFeed({ state: JSON.parse(data) as SessionState, offline: false })
  // EventSource gives up for good on a reply that is not a stream, as it gets while the host is starting.
  stream.onerror = () => {
    stream?.close()
    stream = undefined
    timer = setTimeout(connect, RETRY_MS)
    // Without its questions the host's own card comes back, which needs none of our routes.
    updateFeed({ offline: true, state: feed.state && { ...feed.state, questions: [], reviewing: undefined } })
  }
}

function read(input: WatchInput): () => void {
  const moved = watched?.session !== input.session
  const same = !moved && watched?.preset === input.preset
  watched = input
  if (readers++ === 0) document.addEventListener('visibilitychange', connect)
  if (moved) updateFeed({ session: input.session, state: undefined })
  if (same && stream) clearTimeout(timer)
  else connect()
  return () => {
    if (--readers > 0) return
    document.removeEventListener('visibilitychange', connect)
    clearTimeout(timer)
    timer = setTimeout(connect, LINGER_MS)
  }
}

/** Changes whenever anything happens in the session on the page. */
export const useActivity = (): unknown => useSyncExternalStore(subscribe, () => feed.state)

/** Changes when the session's log has grown, and when the stream is lost or back, so that a failed request is tried again. */
export const useLogGrowth = (): unknown => useSyncExternalStore(subscribe, () => !feed.offline && feed.state?.cursor)

export function useFeed({ sessionId, useProjection }: SessionProps): Feed {
  const preset = useProjection('permissions')?.currentValue
  useEffect(() => read({ session: sessionId, preset }), [sessionId, preset])
  const current = useSyncExternalStore(subscribe, currentFeed)
  return current.session === sessionId ? current : {}
}

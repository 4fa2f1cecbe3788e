// The event stream of one session. It sends the whole small state each time, so a page that reconnects has missed nothing.
import { setMaxListeners } from 'node:events'
import type { OutgoingHttpHeaders, ServerResponse } from 'node:http'
import { setTimeout as sleep } from 'node:timers/promises'
import type { Gate } from '../../engine/types.ts'
import type { AuditEntry } from '../../model/audit.ts'
import { isPreset, TIERS } from '../../model/preset.ts'
import { settlersOf, standsDown } from '../../policy/tiers.ts'
import { FAILURES } from '../../text/page/failures.ts'
import type { WatchInput } from './contract.ts'
import { isQuiet, present, summarise } from './present.ts'
import { Refusal } from './refusal.ts'
import { serialise } from './serialise.ts'
import { rootOf, type Services } from './services.ts'
import type { DecisionSummary, SessionState } from './views.ts'

const MAX_STREAMS = 64
/** How far back a new stream looks for a decision that matters. */
const LOOK_BACK = 50
/** Between two events, so that a burst of calls costs the page a few requests. */
const MIN_GAP_MS = 50
/** Nothing announces an edited settings file, or an undo from the command line. */
const RECHECK_MS = 2000

const matters = (entry: AuditEntry): boolean => !isQuiet(entry) && entry.outcome !== 'noted' && entry.kind !== 'stand-down'

async function latestOf(gate: Gate, entry: AuditEntry): Promise<DecisionSummary> {
  const change =
    entry.change && entry.outcome === 'ran' ? await gate.undo.get(entry.change, { session: entry.session }) : undefined
  return { ...summarise(gate, entry), change: change?.undoneBy ? undefined : change?.id }
}

function standingOf(
  { gate, host }: Services,
  input: WatchInput,
): Pick<SessionState, 'gate' | 'unsandboxed'> & { usesModel: boolean } {
  const { preset = input.preset, cwd } = host.sessionOf(input.session) ?? {}
  if (preset === undefined) return { unsandboxed: false, usesModel: false }
  const { config, unusable } = gate.source.current(cwd)
  const on = !standsDown(config, preset)
  return {
    gate: !on ? 'off' : unusable ? 'reads-only' : 'on',
    unsandboxed: isPreset(preset) && TIERS[preset].sandbox === 'danger-full-access',
    usesModel: on && settlersOf(preset, config).residual.startsWith('reviewer'),
  }
}

/** Each call reads only the lines that were added since the one before. */
function stateReader(services: Services, input: WatchInput, root: string): () => Promise<SessionState> {
  const { gate } = services
  let cursor: number | undefined
  let latest: AuditEntry | undefined
  let fresh: SessionState['fresh']
  return async () => {
    const { entries, older, newer } = await gate.audit.read(root, { after: cursor, limit: LOOK_BACK })
    if (cursor !== undefined && newer !== cursor)
      fresh =
        older === undefined && newer > cursor
          ? { after: cursor, decisions: entries.map((entry) => present(gate, entry)) }
          : undefined
    cursor = newer
    latest = entries.find(matters) ?? latest
    const summary = latest && (await latestOf(gate, latest))
    const { reviewing, questions, reviewer } = gate.live(root)
    const { usesModel, ...standing } = standingOf(services, input)
    const reviewerDown = usesModel && (reviewer.state === 'down' || reviewer.state === 'failing')
    return { ...standing, reviewerDown, reviewing: reviewing[0]?.tool, questions, latest: summary, cursor, fresh }
  }
}

async function stream(services: Services, input: WatchInput, response: ServerResponse): Promise<void> {
  const { gate, stopped } = services
  const root = rootOf(services, input.session)
  const read = stateReader(services, input, root)
  // Counting a long log starts with the session's page, so the tab seldom waits for it. A failure shows in the tab.
  gate.audit.totals(root).catch(() => undefined)
  let announced = true
  let resume = (): void => undefined
  const wake = (): void => resume()
  const announce = (session: string | undefined): void => {
    if ((session ?? root) !== root) return
    announced = true
    wake()
  }
  const stops = [gate.subscribe(announce), gate.audit.subscribe(({ session }) => announce(session))]
  const timer = setInterval(wake, RECHECK_MS).unref()
  stopped.addEventListener('abort', wake)
  response.once('close', wake)
  try {
    for (let sent = ''; !response.destroyed && !stopped.aborted;) {
      const woken = new Promise<void>((resolve) => (resume = resolve))
      // A page that is not reading is not queued for: it gets the state of the moment when it is back.
      if (!response.writableNeedDrain) {
        const forced = announced
        announced = false
        const state = serialise(await read(), gate.machine.home)
        response.write(forced || state !== sent ? `data: ${state}\n\n` : ':\n\n')
        sent = state
      }
      await Promise.all([woken, sleep(MIN_GAP_MS)])
    }
  } finally {
    for (const stop of stops) stop()
    clearInterval(timer)
    stopped.removeEventListener('abort', wake)
    response.end()
  }
}

/** The function that it gives resolves when the page has gone or the plugin has stopped. */
export function createWatcher(
  services: Services,
): (input: WatchInput, response: ServerResponse, headers: OutgoingHttpHeaders) => Promise<void> {
  let open = 0
  setMaxListeners(MAX_STREAMS, services.stopped)
  return async (input, response, headers) => {
    if (open >= MAX_STREAMS) throw new Refusal(503, FAILURES.tooManyPages)
    open += 1
    response.writeHead(200, { ...headers, 'content-type': 'text/event-stream', 'x-accel-buffering': 'no' })
    await stream(services, input, response).finally(() => (open -= 1))
  }
}

// Asks the model, with one retry, remembers its verdicts, and stops waiting for a model that keeps failing.
import type { Config } from '../../config/schema.ts'
import { RecentMap } from '../../model/recent-map.ts'
import type { Review, ReviewerHealth, ReviewFailure } from '../../model/review.ts'
import { digest } from '../../store/files.ts'
import { safeLine } from '../../text/mask.ts'
import type { HostModel } from '../seat.ts'
import { waitFor } from '../wait.ts'
import { openChannel, setupOf, type Channel } from './channel.ts'
import { CONTROL, type Evidence } from './evidence.ts'
import { readReply } from './reply.ts'

const FAILURES_BEFORE_PAUSE = 3
const PAUSE_MS = 60_000
const MAX_VERDICTS = 1000
const MAX_MODELS = 32
const MAX_DETAIL = 200

type Attempt =
  | { readonly kind: 'verdict'; readonly review: Review }
  | { readonly kind: 'no-verdict'; readonly failure: ReviewFailure }
  | { readonly kind: 'cancelled' }

/** `confounded`: the model works, but gives no verdict on this evidence. */
export type Consultation = (Attempt | { readonly kind: 'confounded' }) & {
  readonly model?: string
  readonly modelCalls: number
  readonly ms: number
}

export interface ConsultOptions {
  readonly config: Config
  readonly host: HostModel | undefined
  readonly signals: readonly AbortSignal[]
  /** A remembered verdict on the same evidence will do. */
  readonly reuse?: boolean
  /** The call would run if there were no verdict, so a failure that its own evidence caused must be told apart. */
  readonly failsOpen?: boolean
  /** One attempt, made even while the model is paused. */
  readonly trial?: boolean
}

interface Standing {
  readonly failures: number
  readonly health: ReviewerHealth
}

async function attempt(channel: Channel, evidence: Evidence, { config, signals }: ConsultOptions): Promise<Attempt> {
  const waited = await waitFor(signals, config.riskTimeoutMs, (signal) => channel.complete(evidence.text, signal))
  if (waited.kind === 'cancelled') return waited
  if (waited.kind === 'timeout') return { kind: 'no-verdict', failure: { kind: 'timeout' } }
  if (waited.kind === 'threw') {
    const cause = waited.error instanceof Error ? waited.error.message : String(waited.error)
    return { kind: 'no-verdict', failure: { kind: 'error', detail: safeLine(cause, MAX_DETAIL) } }
  }
  const review = readReply(waited.value, evidence.userMessages)
  return review ? { kind: 'verdict', review } : { kind: 'no-verdict', failure: { kind: 'malformed' } }
}

export class Reviewer {
  readonly #verdicts = new RecentMap<string, Review>(MAX_VERDICTS)
  /** By channel, since sessions may use different models. */
  readonly #standings = new RecentMap<string, Standing>(MAX_MODELS)
  readonly #onHealthChange: () => void
  #latest: { readonly setup: string; readonly health: ReviewerHealth } | undefined

  constructor(onHealthChange: () => void) {
    this.#onHealthChange = onHealthChange
  }

  /** How the model that was tried last is doing, unless the settings have named another since. */
  health(config: Config): ReviewerHealth {
    if (this.#latest?.setup !== setupOf(config)) return { state: 'untried' }
    const { retryAt, ...health } = this.#latest.health
    return retryAt !== undefined && retryAt <= Date.now() ? { ...health, state: 'failing' } : this.#latest.health
  }

  async consult(evidence: Evidence, options: ConsultOptions): Promise<Consultation> {
    const { config, reuse, failsOpen, trial } = options
    const channel = openChannel(config, options.host)
    if (!channel) {
      this.#show(config, { state: 'failing', failure: { kind: 'missing' } })
      return { kind: 'no-verdict', failure: { kind: 'missing' }, modelCalls: 0, ms: 0 }
    }
    const started = performance.now()
    let modelCalls = 0
    const ask = (about: Evidence): Promise<Attempt> => {
      modelCalls += 1
      return attempt(channel, about, options)
    }
    const end = (result: Attempt | { readonly kind: 'confounded' }): Consultation => ({
      ...result,
      model: channel.model,
      modelCalls,
      ms: Math.round(performance.now() - started),
    })

    const key = digest(`${channel.identity}\n${evidence.text}`)
    const remembered = reuse ? this.#verdicts.get(key) : undefined
    if (remembered) return end({ kind: 'verdict', review: remembered })
    const standing = this.#standings.get(channel.identity)
    if (!trial && Date.now() < (standing?.health.retryAt ?? 0)) return end({ kind: 'no-verdict', failure: { kind: 'paused' } })

    // An agent could talk the model out of its format, keep it writing, or trip a content filter. So before a failure
    // lets a call run, or pauses the reviewer for later calls, a harmless control call has to fail too.
    const doubted = !trial && (failsOpen || (standing?.failures ?? 0) + 1 >= FAILURES_BEFORE_PAUSE)
    const first = await ask(evidence)
    // Beside the retry, a silent model costs no third wait.
    const early = doubted && first.kind === 'no-verdict' && first.failure.kind === 'timeout' ? ask(CONTROL) : undefined
    const result = first.kind === 'no-verdict' && !trial ? await ask(evidence) : first
    const control = doubted && result.kind === 'no-verdict' ? await (early ?? ask(CONTROL)) : undefined
    if (result.kind === 'cancelled' || control?.kind === 'cancelled') return end({ kind: 'cancelled' })
    const confounded = control?.kind === 'verdict'
    this.#note(config, channel, result.kind === 'no-verdict' && !confounded ? result.failure : undefined)
    if (result.kind === 'verdict' && reuse) this.#verdicts.set(key, result.review)
    return end(confounded ? { kind: 'confounded' } : result)
  }

  #note(config: Config, { identity, model }: Channel, failure: ReviewFailure | undefined): void {
    const failures = failure ? (this.#standings.get(identity)?.failures ?? 0) + 1 : 0
    const health: ReviewerHealth =
      failures >= FAILURES_BEFORE_PAUSE
        ? { state: 'down', model, failure, retryAt: Date.now() + PAUSE_MS }
        : { state: failure ? 'failing' : 'up', model, failure }
    this.#standings.set(identity, { failures, health })
    this.#show(config, health)
  }

  #show(config: Config, health: ReviewerHealth): void {
    const changed = JSON.stringify(health) !== JSON.stringify(this.health(config))
    this.#latest = { setup: setupOf(config), health }
    if (changed) this.#onHealthChange()
  }
}

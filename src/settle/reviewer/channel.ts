// Picks the model that reviews: a server of the user's own, else the host's, following the session.
import type { Config } from '../../config/schema.ts'
import type { HostModel } from '../seat.ts'
import { completeAt } from './endpoint.ts'
import { INSTRUCTIONS } from './prompt.ts'

/** A verdict needs about a hundred; the rest is room for a model that reasons first. */
const MAX_TOKENS = 4096

export interface Channel {
  /** For people. */
  readonly model: string
  /** Differs whenever the answers or the failures may. It holds the key, so it is never shown or stored. */
  readonly identity: string
  complete(evidence: string, signal: AbortSignal): Promise<string>
}

/** Changes when the user points the reviewer elsewhere. */
export const setupOf = (config: Config): string =>
  [
    config.classifierEndpoint,
    config.classifierApiKey,
    config.classifierProvider,
    config.classifierModel,
    config.classifierEffort,
  ].join('\n')

/** Undefined when no model is known. */
export function openChannel(config: Config, host: HostModel | undefined): Channel | undefined {
  const route = host?.route()
  const model = config.classifierModel || route?.model
  if (!model) return undefined
  const request = { model, effort: config.classifierEffort || undefined, system: INSTRUCTIONS, maxTokens: MAX_TOKENS }
  const identity = `${setupOf(config)}\n${model}`
  if (config.classifierEndpoint) {
    const endpoint = { url: config.classifierEndpoint, key: config.classifierApiKey }
    return { model, identity, complete: (user, signal) => completeAt(endpoint, { ...request, user, signal }) }
  }
  const provider = config.classifierProvider || route?.provider
  if (!host || !provider) return undefined
  return {
    model: `${provider}/${model}`,
    identity: `${identity}\n${provider}`,
    complete: (user, signal) => host.complete({ ...request, provider, user, signal }),
  }
}

// Says for how long a person may allow a call, given the keys that the chain offers.
import type { Offer } from '../model/question.ts'
import type { Grantable, Operation } from '../model/verdict.ts'
import { safeLine } from '../text/mask.ts'

const MAX_SUMMARY = 300

/** `auto-review` judges every call afresh. */
export const remembers = (preset: string): boolean => preset !== 'auto-review'

/** The approval of a network host always expires, whatever scope was chosen. */
export const isHost = ({ key }: Operation): boolean => key.startsWith('network ')

export const summaryOf = ({ summary }: Operation): string => safeLine(summary, MAX_SUMMARY)

/** `once` is on offer whenever anything is. */
export function offerOf({ retry, operations = [], secrets = [] }: Grantable, preset: string): Offer {
  const lasting = remembers(preset) ? [...secrets, ...operations.filter((operation) => !isHost(operation))] : []
  if (lasting.length === 0) return { scopes: retry === undefined ? [] : ['once'], covers: [] }
  return { scopes: secrets.length > 0 ? ['once', 'session'] : ['once', 'session', 'always'], covers: lasting.map(summaryOf) }
}

// The settings as the page shows them: the stored values, under the changes that are still on their way.
import { createContext, useContext, useEffect, useMemo, useSyncExternalStore } from 'react'
import type { PageSettings, SettingKey } from '../../../src/host/routes/contract.ts'
import type { Wording } from '../../../src/model/language.ts'
import { call, failureOf } from '../api.ts'

export type Values = PageSettings['values']
/** Null resets a key. */
export type Changes = { [Key in SettingKey]?: Values[Key] | null }

interface Snapshot {
  readonly stored?: PageSettings
  /** Oldest first. */
  readonly pending: readonly Changes[]
  readonly failure?: Wording
}

function shownValues({ stored, pending }: Snapshot): Values {
  const unsaved = pending.flatMap((changes) => Object.entries(changes)).filter(([, value]) => value !== null)
  return { ...stored?.values, ...Object.fromEntries(unsaved) } as Values
}

/** Requests go one at a time, so that each save knows what the one before it left. */
class SettingsStore {
  #snapshot: Snapshot = { pending: [] }
  #queue: Promise<unknown> = Promise.resolve()
  #listener: (() => void) | undefined
  readonly session: string | undefined

  constructor(session: string | undefined) {
    this.session = session
  }

  snapshot = (): Snapshot => this.#snapshot

  subscribe = (listener: () => void): (() => void) => {
    this.#listener = listener
    return () => (this.#listener = undefined)
  }

  #update(change: Partial<Snapshot>): void {
    this.#snapshot = { ...this.#snapshot, ...change }
    this.#listener?.()
  }

  refresh = (): void => {
    this.#queue = this.#queue
      .then(() => call('settings', { session: this.session }))
      .then(
        (stored) => this.#update({ stored, failure: undefined }),
        (error: unknown) => this.#update({ failure: failureOf(error) }),
      )
  }

  /** Shows the change at once, and hands back to the stored value however the write ends. Resolves to why it failed. */
  save = (changes: Changes): Promise<Wording | undefined> => {
    const shown = shownValues(this.#snapshot)
    const seen = Object.fromEntries(Object.keys(changes).map((key) => [key, shown[key as SettingKey]]))
    this.#update({ pending: [...this.#snapshot.pending, changes] })
    const saved = this.#queue.then(async () => {
      const reply = await call('save', { session: this.session, changes, seen }).catch((error: unknown) => {
        // A write that was never answered may still have landed.
        this.refresh()
        return { settings: this.#snapshot.stored, refusal: failureOf(error) }
      })
      this.#update({ stored: reply.settings, pending: this.#snapshot.pending.filter((other) => other !== changes) })
      return reply.refusal
    })
    this.#queue = saved
    return saved
  }
}

export interface Settings extends PageSettings {
  readonly session: string | undefined
  /** Without the changes that are on their way. */
  readonly stored: Values
  save(changes: Changes): Promise<Wording | undefined>
}

export const SettingsContext = createContext<Settings | undefined>(undefined)

export const useSettings = (): Settings => useContext(SettingsContext) as Settings

/** Loads the settings, and again whenever the window regains focus, since another page or an editor may have changed them. */
export function useSettingsSource(session: string | undefined): { settings?: Settings; failure?: Wording } {
  const store = useMemo(() => new SettingsStore(session), [session])
  const snapshot = useSyncExternalStore(store.subscribe, store.snapshot)
  const { stored, failure } = snapshot
  useEffect(() => {
    store.refresh()
    window.addEventListener('focus', store.refresh)
    return () => window.removeEventListener('focus', store.refresh)
  }, [store])
  if (!stored) return { failure }
  return { failure, settings: { ...stored, values: shownValues(snapshot), stored: stored.values, session, save: store.save } }
}

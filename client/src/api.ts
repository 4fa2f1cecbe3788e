// Calls the gate's routes. Only their types come from the server, so no schema reaches the bundle.
import { useCallback, useEffect, useRef, useState } from 'react'
import type { Input, Outputs, Refused, RouteName } from '../../src/host/routes/contract.ts'
import type { Wording } from '../../src/model/language.ts'
import { ROUTE_PREFIX } from '../../src/model/page.ts'
import { FAILURES } from '../../src/text/page/failures.ts'

const USUAL_WAIT_MS = 15_000
const LONG_WAIT_MS = 30 * 60_000
/** A switch must not show an unsaved state for long; an undo or a review takes as long as it takes. */
const WAITS_MS: Partial<Record<RouteName, number>> = { save: 5000, undo: LONG_WAIT_MS, clear: LONG_WAIT_MS, probe: LONG_WAIT_MS }

/** Rejects when the gate refuses or does not answer; `failureOf` puts that into words. */
export async function call<Name extends RouteName>(name: Name, input: Input<Name>): Promise<Outputs[Name]> {
  const response = await fetch(`${ROUTE_PREFIX}/${name}`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(input),
    signal: AbortSignal.timeout(WAITS_MS[name] ?? USUAL_WAIT_MS),
  })
  const body: unknown = await response.json()
  if (!response.ok) throw new Error(`${name} was refused`, { cause: body })
  return body as Outputs[Name]
}

export function failureOf(error: unknown): Wording {
  const message = (error as { cause?: Partial<Refused> } | undefined)?.cause?.message
  return message?.en ? message : FAILURES.unanswered
}

export interface Action {
  readonly busy: boolean
  readonly failure: Wording | undefined
  run(work: () => Promise<unknown>): void
}

/** The state of something that a person started. */
export function useAction(): Action {
  const [state, setState] = useState<{ busy: boolean; failure?: Wording }>({ busy: false })
  const run = (work: () => Promise<unknown>): void => {
    setState({ busy: true })
    work().then(
      () => setState({ busy: false }),
      (error: unknown) => setState({ busy: false, failure: failureOf(error) }),
    )
  }
  return { busy: state.busy, failure: state.failure, run }
}

export interface Loaded<Value> {
  /** Undefined until the first reply. It stays while a later one is on its way. */
  readonly value: Value | undefined
  readonly failure: Wording | undefined
  reload(): void
}

/**
 * Runs `load` at once, and again whenever `trigger` changes. Only one runs at a time, and it is handed the value before it,
 * so a burst of triggers costs one more request.
 */
export function useLoaded<Value>(load: (earlier: Value | undefined) => Promise<Value>, trigger?: unknown): Loaded<Value> {
  const [state, setState] = useState<{ value?: Value; failure?: Wording }>({})
  const { current: loader } = useRef({ load, value: undefined as Value | undefined, running: false, wanted: false })
  loader.load = load
  const reload = useCallback(async () => {
    loader.wanted = true
    if (loader.running) return
    for (loader.running = true; loader.wanted;) {
      loader.wanted = false
      try {
        loader.value = await loader.load(loader.value)
        setState({ value: loader.value })
      } catch (error) {
        setState({ value: loader.value, failure: failureOf(error) })
      }
    }
    loader.running = false
  }, [loader])
  useEffect(() => void reload(), [reload, trigger])
  return { value: state.value, failure: state.failure, reload }
}

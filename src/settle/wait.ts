// Waits for a person or a model. Every way in which the wait can end is a value, so none can be mistaken for an answer.

export type Waited<T> =
  | { readonly kind: 'done'; readonly value: T }
  | { readonly kind: 'threw'; readonly error: unknown }
  | { readonly kind: 'timeout' }
  | { readonly kind: 'cancelled' }

/**
 * Ends when `work` does, when one of `signals` aborts, or after `timeoutMs` (0: never), even if `work` ignores its signal.
 * That signal aborts once the wait is over.
 */
export async function waitFor<T>(
  signals: readonly AbortSignal[],
  timeoutMs: number,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<Waited<T>> {
  if (signals.some((signal) => signal.aborted)) return { kind: 'cancelled' }
  const over = new AbortController()
  const waited = await new Promise<Waited<T>>((resolve) => {
    const cancel = (): void => resolve({ kind: 'cancelled' })
    const timer = timeoutMs > 0 ? setTimeout(resolve, timeoutMs, { kind: 'timeout' }) : undefined
    for (const signal of signals) signal.addEventListener('abort', cancel)
    over.signal.addEventListener('abort', () => {
      clearTimeout(timer)
      for (const signal of signals) signal.removeEventListener('abort', cancel)
    })
    Promise.resolve(over.signal)
      .then(work)
      .then(
        (value) => resolve({ kind: 'done', value }),
        (error: unknown) => resolve({ kind: 'threw', error }),
      )
  })
  over.abort()
  return waited
}

// The analysis is synchronous, but heavy parsers load on first use. Asking for one that is not there yet throws
// `NotLoaded`; `analyse` waits for it and starts the call again.

export class NotLoaded extends Error {
  readonly loading: Promise<void>

  constructor(loading: Promise<void>) {
    super('A parser is still loading')
    this.loading = loading
  }
}

/** A load that fails rejects the analysis, and is tried again by the next call. */
export function onDemand<T>(load: () => Promise<T>): () => T {
  let loaded: { value: T } | undefined
  let loading: Promise<void> | undefined
  return () => {
    if (loaded) return loaded.value
    loading ??= load()
      .then((value) => void (loaded = { value }))
      .finally(() => (loading = undefined))
    throw new NotLoaded(loading)
  }
}

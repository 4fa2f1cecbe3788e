// Undo uses the synchronous file calls, which are several times faster for small files, and so must hand the event loop back itself.
import { setImmediate } from 'node:timers/promises'

const SLICE_MS = 8

let sliceStart = 0
let rest: Promise<void> | undefined

/** Await it in every loop over files. All work shares one slice, so many saves at once stall the host no longer than one. */
export function pace(): Promise<void> | undefined {
  if (performance.now() - sliceStart < SLICE_MS) return undefined
  return (rest ??= setImmediate().then(() => {
    sliceStart = performance.now()
    rest = undefined
  }))
}

import { expect } from 'vitest'

/** Waits as long as Playwright's own actions do, since a busy machine is no failure. */
export const eventually = (look) => expect.poll(look, { timeout: 30_000 })

import { expect, it } from 'vitest'
import { CHROMIUM } from './support.ts'

const mayBeSkipped = !CHROMIUM && !process.env.CI
if (mayBeSkipped) process.stderr.write('Browser tests skipped: no chromium on the PATH, and CHROMIUM_BIN is not set.\n')

it.skipIf(mayBeSkipped)('has a browser, without which CI would skip the tests of the page', () => {
  expect(CHROMIUM).toBeDefined()
})

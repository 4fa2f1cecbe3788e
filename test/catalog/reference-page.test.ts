import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { PAGE, renderPage } from '../../scripts/docs/built-in-rules.ts'

test('the page of built-in rules is what `npm run docs` writes', () => {
  expect(readFileSync(PAGE, 'utf8')).toBe(renderPage())
})

import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { PAGE, renderPage } from '../../scripts/docs/configuration.ts'
import { WITHOUT_EFFECT } from '../../src/config/foreign-keys.ts'
import { setUp } from './support.ts'

const read = (name) => readFileSync(new URL(name, PAGE), 'utf8')

test('the configuration page is what `npm run docs` writes', () => {
  expect(read('configuration.md')).toBe(renderPage(read('configuration.md')))
})

test('the migration page names every key that has no effect', () => {
  expect([...WITHOUT_EFFECT.keys()].filter((key) => !read('migration.md').includes(`\`${key}\``))).toEqual([])
})

test('the examples on the rules page load', () => {
  const [rules, settings] = Array.from(read('rules.md').matchAll(/```yaml\n([^`]*)```/g), ([, text]) => text)
  const { source, problems } = setUp({}, { 'rules.yml': rules, 'settings.yml': settings })
  expect([problems(), source.current().documents.map((document) => document.rules.length)]).toEqual([[], [2, 4]])
})

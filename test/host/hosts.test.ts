import { expect, test } from 'vitest'
import { generate, read, RUN_AGAINST } from '../../scripts/hosts.ts'

test.each(Object.entries(generate()))('%s agrees with the list of hosts (npm run docs)', (file, text) => {
  expect(read(file)).toBe(text)
})

test('the host that the tests install is one that the list says they run against', () => {
  const { dependencies } = JSON.parse(read('scripts/harness/dsh/package.json'))
  expect(RUN_AGAINST).toContain(dependencies['@deepseek-ai/dsh'])
})

test('the package depends on nothing, so no host can refuse it over a peer range or be asked to run an install script', () => {
  const manifest = JSON.parse(read('package.json'))
  expect(Object.keys(manifest).filter((key) => /dependencies/i.test(key))).toEqual(['devDependencies'])
  expect(manifest.dsh.client?.inject).toBeUndefined()
})

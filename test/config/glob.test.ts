import fc from 'fast-check'
import { expect, test } from 'vitest'
import { compileGlob } from '../../src/config/glob.ts'

const textOf = (...units) => fc.string({ unit: fc.constantFrom(...units), maxLength: 8 })

test('a glob agrees with the regular expression that it stands for', () => {
  const parts = { a: 'a', b: 'b', '/': '/', '*': '.*', '?': '.', '[ab]': '[ab]', '[!a]': '[^a]', '[a-c]': '[a-c]' }
  const property = fc.property(
    fc.array(fc.constantFrom(...Object.keys(parts)), { maxLength: 6 }),
    textOf('a', 'b', 'c', '/', '\n'),
    (glob, text) => {
      const expression = new RegExp(`^${glob.map((part) => parts[part]).join('')}$`, 's')
      expect(compileGlob(glob.join('')).test(text)).toBe(expression.test(text))
    },
  )
  fc.assert(property, { seed: 3, numRuns: 3000 })
})

test.each([
  ['src/*', ['src/a.ts'], ['src/a/b.ts', 'src']],
  ['src/**', ['src', 'src/a/b.ts'], ['src2/a']],
  ['**/*.pem', ['a.pem', 'x/y/a.pem'], ['a.pem/x']],
  ['a/**/b', ['a/b', 'a/x/y/b'], ['a/xb', 'ab']],
  ['**/keys/**', ['keys', 'x/keys/y'], ['monkeys/y']],
  ['src/**.ts', ['src/a/b.ts'], ['a.ts']],
  ['a?b', ['a-b'], ['a/b']],
])('the path glob %s fits %j and not %j', (glob, fitting, others) => {
  expect([...fitting, ...others].filter(compileGlob(glob, true).test)).toEqual(fitting)
})

test('many stars on a long text finish', () => {
  expect(compileGlob(`${'*a'.repeat(30)}?c*`).test(`c${'a'.repeat(50_000)}`)).toBe(false)
})

import { expect, test } from 'vitest'
import { maskResult } from '../../src/host/results.ts'

const mask = (text) => text.replaceAll('hunter2', '***')
const text = (said) => [{ type: 'text', text: said }]

test('a result with no secret is handed back as the same object, so the host does not render it again', () => {
  const result = { isError: false, value: { lines: [{ number: 1, text: 'plain' }], more: null }, content: text('plain') }
  expect(maskResult(result, mask)).toBe(result)
})

test("every string of a frozen value is masked at any depth, but not an image's bytes", () => {
  const image = { type: 'image', data: 'hunter2' }
  const value = Object.freeze({ exitCode: 0, blocks: Object.freeze([{ text: 'key=hunter2' }, image]) })
  expect(maskResult({ isError: false, value, content: [] }, mask).value).toEqual({
    exitCode: 0,
    blocks: [{ text: 'key=***' }, image],
  })
})

test("an error's text and message are masked, and it stays an error", () => {
  const failure = (said) => ({ isError: true, error: { message: said }, content: text(said) })
  expect(maskResult(failure('bad key hunter2'), mask)).toEqual(failure('bad key ***'))
})

test('a secret that shows only across several strings is masked in each of them', () => {
  const afterHeader = (whole) => whole.replace(/(?<=BEGIN\n)\w+/, '***')
  const lines = (...texts) => ({ path: 'two\nlines', lines: texts.map((line) => ({ text: line })) })
  const result = { isError: false, value: lines('BEGIN', 'body', 'END'), content: [] }
  expect(maskResult(result, afterHeader).value).toEqual(lines('BEGIN', '***', 'END'))
})

test('a mask that removes a line break moves no text from one string to another', () => {
  const result = { isError: false, value: ['a hunter\n2', 'b'], content: [] }
  expect(maskResult(result, (whole) => whole.replace('hunter\n2', '***')).value).toEqual(['a ***', 'b'])
})

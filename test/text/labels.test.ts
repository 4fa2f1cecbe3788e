import fc from 'fast-check'
import { expect, it } from 'vitest'
import { describeLabel } from '../../src/text/labels.ts'

it.each([
  ['[deny-rule:git.reset-hard]', 'blocked', 'Blocked by a rule'],
  ['rule', 'blocked', 'Blocked by your rule'],
  ['rule', 'ran', 'Allowed by your rule'],
  ['yolo-allow-no-reviewer', 'ran', 'Ran unreviewed'],
  ['undo', 'undone', 'Undone'],
  ['constructor', 'ran', 'Allowed'],
])('words %s, on a call that %s, as "%s"', (verdict, outcome, words) => {
  expect(describeLabel({ verdict, outcome }).en).toBe(words)
})

it('words a label that it does not know by its outcome, never as the tag', () => {
  const property = fc.property(fc.string(), (tail) => {
    expect(describeLabel({ verdict: `later-${tail}`, outcome: 'blocked' })).toEqual({ en: 'Blocked', zh: '已拦截' })
  })
  fc.assert(property, { seed: 6 })
})

import { describe, expect, it } from 'vitest'
import { DANGERS } from '../../src/catalog/dangers/index.ts'
import { judgeIn, useWorld } from '../support/judge.ts'

const { world, judge } = useWorld()
const rulesOf = (verdict) => verdict.findings.map(({ rule }) => rule)

describe.each([...DANGERS.values()])('$id', ({ id, off, match, notMatch, advice }) => {
  const judgeWithRule = off ? judgeIn(world, { builtinRules: { [id]: 'deny' } }) : judge

  it('fires on each of its examples, and stops the call where nobody is asked', async () => {
    expect(match.length).toBeGreaterThan(0)
    for (const example of match) {
      const verdict = await judgeWithRule(example, { preset: 'permissive-mech' })
      expect(rulesOf(verdict), JSON.stringify(example)).toContain(id)
      expect(verdict.decision).toBe('deny')
    }
  })

  it('spares each of its near misses', async () => {
    expect(notMatch.length).toBeGreaterThan(0)
    for (const example of notMatch) {
      const verdict = await judgeWithRule(example)
      expect(rulesOf(verdict), JSON.stringify(example)).not.toContain(id)
      expect(verdict.stage).not.toBe('error')
    }
  })

  it('suggests only commands that the gate lets through, the same in both languages', async () => {
    const commands = (text) => [...text.matchAll(/`([^`]+)`/g)].map(([, command]) => command)
    expect(commands(advice.zh)).toEqual(commands(advice.en))
    for (const command of commands(advice.en)) {
      const tool = /^[A-Z]\w+-[A-Z]/.test(command) ? 'pwsh' : 'bash'
      const { decision } = await judge({ tool, args: { command } }, { preset: 'permissive-mech' })
      expect(decision, command).toBe('allow')
    }
  })
})

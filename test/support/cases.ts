// Tables of commands, each with the rule that must stop it. Commands are judged, never run.
import { describe, expect, it } from 'vitest'
import { outcomeOf } from './judge.ts'

/**
 * `cases` has one command a line under each outcome: `routine`, or the id of the strictest rule or residual. Under a
 * residual, nothing stricter may fire.
 */
export function itJudges(judge, cases) {
  describe.each(Object.entries(cases))('%s', (outcome, lines: string) => {
    const commands = lines.split('\n').map((line) => line.trim().replaceAll('⏎', '\n'))
    it.each(commands.filter(Boolean))('is the outcome of %j', async (command) => {
      const verdict = await judge(command)
      const strictest = verdict.findings.filter(({ stage }) => stage === verdict.stage)
      expect(verdict.stage, verdict.reason).not.toBe('error')
      expect(outcomeOf({ findings: strictest }).split(' ')).toContain(outcome)
    })
  })
}

import fc from 'fast-check'
import { expect, it } from 'vitest'
import { joinCommandLine, splitCommandLine } from '../../../src/analysis/windows/command-line.ts'
import { judgeIn, outcomeOf } from '../../support/judge.ts'
import { casesIn } from '../../support/windows-cases.ts'
import { createWindowsWorld } from '../../support/windows-machine.ts'
import { mutationsOf } from '../powershell/mutations.ts'

const judge = judgeIn(createWindowsWorld())
const commandsIn = (...names) => names.flatMap(casesIn).map(({ command }) => command)

it.each([
  ['pwsh', commandsIn('everyday', 'disasters')],
  ['cmd', commandsIn('cmd')],
])('judges any damaged %s call without failing', { timeout: 60_000 }, async (tool, commands) => {
  const property = fc.asyncProperty(mutationsOf(commands), async (command) => {
    const { stage, reason } = await judge({ tool, args: { command }, session: {} })
    expect(stage, reason).not.toBe('error')
  })
  await fc.assert(property, { seed: 3, numRuns: Number(process.env.RUNS ?? 1500) })
})

it('splits a line into the words that were joined', () => {
  const word = fc.stringMatching(/^[a-z:/ \\.-]{0,8}$/).filter((text) => !text.endsWith('\\'))
  fc.assert(
    fc.property(fc.array(word), (words) => void expect(splitCommandLine(joinCommandLine(words))).toEqual(words)),
    { seed: 5 },
  )
})

it.each([
  ['pwsh', 'brackets', `${'('.repeat(5000)}1${')'.repeat(5000)}`],
  ['pwsh', 'a value that doubles', `$a = 'xxxxxxxx'; ${'$a = "$a$a"; '.repeat(40)}`],
  ['pwsh', 'a list that doubles', `$a = 1, 2; ${'$a += $a; '.repeat(40)}`],
  ['pwsh', 'text that runs itself', `$a = 'iex $a; iex $a'; iex $a`],
  ['pwsh', 'values', `${'1,'.repeat(60_000)}1`],
  ['cmd', 'brackets', `${'('.repeat(5000)}dir${')'.repeat(5000)}`],
  ['cmd', 'a value that doubles', `set a=xxxxxxxx\n${'set a=%a%%a%\n'.repeat(40)}`],
])('calls %s with too much of %s unreadable', async (tool, _what, command) => {
  expect(outcomeOf(await judge({ tool, args: { command } }))).toContain('unreadable.limit')
})

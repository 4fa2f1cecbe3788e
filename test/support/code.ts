// Tables of programs, each with the rule that must stop it or `routine`.
import { expect, test } from 'vitest'
import { outcomeOf } from './judge.ts'

export const heredoc = (program) => (source) => `${program} <<'END'\n${source}\nEND`

/** Blocks are separated by `--- <rule>` lines. Within a block, each paragraph is one program. */
export function judgesPrograms(judge, callOf, table) {
  const blocks = table.split(/^--- /m).slice(1)
  for (const [expected, ...lines] of blocks.map((block) => block.split('\n'))) {
    const programs = lines.join('\n').trim().split('\n\n')
    test.each(programs)(`${expected}: %j`, async (source) => {
      const outcome = outcomeOf(await judge(callOf(source)))
      expect(expected === 'routine' ? outcome : (outcome.split(' ').find((rule) => rule === expected) ?? outcome)).toBe(expected)
    })
  }
}

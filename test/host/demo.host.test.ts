import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { createDemoHost, playInTerminal } from '../../scripts/demo/demo.ts'

test('the demo shows each decision, loses nothing, and undoes the last delete', async () => {
  const host = await createDemoHost()
  onTestFinished(() => host.remove())
  const printed = []
  await playInTerminal(host, (text) => printed.push(text))

  const decisions = printed[1].match(/(?<= {2}\S*)(ran|blocked|asked, \w+)(?= {2}|\S* {2})/g)
  expect(decisions.join(' | ')).toBe('ran | ran | ran | ran | blocked | ran | asked, rejected | blocked | asked, allowed | ran')
  expect(printed[2]).toContain('it is gone')
  expect(printed.at(-1)).toContain('Ask the supplier')
  expect(readFileSync(join(host.workspace, 'README.md'), 'utf8')).toContain('not committed yet')
  expect(existsSync(join(host.outside, 'thesis.txt'))).toBe(true)
  expect(existsSync(join(host.workspace, 'backup.tgz'))).toBe(false)
})

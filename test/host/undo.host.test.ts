import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { bash } from '../../scripts/harness/model.ts'
import { hostForTest, project } from './support.ts'

const textOf = (cwd, name) => readFileSync(join(cwd, name), 'utf8')

test('the command line brings back an untracked file that a headless agent deleted, and one that its write tool replaced', async () => {
  const host = await hostForTest({ profile: 'headless' })
  const { cwd } = project(host, '')
  const overwrite = [
    { name: 'read', args: { file_path: 'app.ts' } },
    { name: 'write', args: { file_path: 'app.ts', content: 'replaced\n' } },
  ]
  await host.headless([...overwrite, bash('rm reports/may.txt')], { preset: 'permissive' })
  expect([existsSync(join(cwd, 'reports/may.txt')), textOf(cwd, 'app.ts')]).toEqual([false, 'replaced\n'])
  expect((await host.cli('undo')).code).toBe(0)
  expect(textOf(cwd, 'reports/may.txt')).toBe('the only copy\n')
  expect((await host.cli('undo')).code).toBe(0)
  expect(textOf(cwd, 'app.ts')).toBe('uncommitted\n')
})

test('/gate undo takes back an approved git reset --hard, and the agent can neither undo nor purge', async () => {
  const host = await hostForTest()
  const { cwd, calls, ran } = project(host, 'discarded')
  const session = await (await host.web()).session({ preset: 'guarded-full-access', cwd })
  const { questions } = await session.run([calls.discard], { answer: 'allowed-once' })
  expect(ran()).toEqual(['discard'])
  expect(JSON.stringify(questions)).toContain('This can be undone')

  const cli = `node ${host.dshHome}/profiles/web/node_modules/dsh-perm-gate/lib/cli.js`
  await session.run([bash(`${cli} purge --all --yes`), bash(`${cli} undo`)], { answer: 'rejected' })
  expect(ran()).toEqual(['discard'])

  expect((await session.command('/gate undo')).text).toContain('Undid')
  expect(textOf(cwd, 'app.ts')).toBe('uncommitted\n')
})

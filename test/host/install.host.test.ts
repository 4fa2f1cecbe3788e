// The steps of docs/install.md.
import { execFileSync } from 'node:child_process'
import { appendFileSync, cpSync, existsSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { PROJECT } from '../../scripts/harness/prepare.ts'
import { git } from '../support/world.ts'
import { hostForTest, presetsOffered, project } from './support.ts'

test('after an install from the tarball, the command line runs through the profile', async () => {
  const host = await hostForTest({ config: { denyKeywords: ['pineapple'] } })
  const { cwd } = project(host, '')
  const check = async (command) =>
    JSON.parse((await host.plugin('exec', 'dsh-perm-gate', 'check', '--json', '--cwd', cwd, '--', command)).stdout).decision
  expect([await check('ls'), await check('git reset --hard'), await check('echo pineapple')]).toEqual(['allow', 'deny', 'deny'])

  await host.web()
  expect(await host.cli('doctor')).toMatchObject({ code: 0, stdout: expect.stringContaining('web') })
})

test('an install from a git URL builds once the host has been told that it may', { timeout: 600_000 }, async () => {
  // The build downloads its tools, so it gets this machine's registry and cache.
  const npmConfig = (key) => [`npm_config_${key}`, execFileSync('npm', ['config', 'get', key], { encoding: 'utf8' }).trim()]
  const env = Object.fromEntries(['registry', 'cache'].map(npmConfig))
  const host = await hostForTest({ profile: 'headless', install: false, env })
  const repository = join(host.root, 'repository')
  const files = git(PROJECT, 'ls-files', '-z', '--cached', '--others', '--exclude-standard').split('\0').filter(Boolean)
  for (const file of files.filter((file) => existsSync(join(PROJECT, file)))) cpSync(join(PROJECT, file), join(repository, file))
  for (const args of [['init'], ['add', '-A'], ['commit', '-m', 'Release']]) git(repository, ...args)
  const url = `git+file://${repository}`

  const refused = await host.plugin('add', url)
  expect(refused.stdout).toContain('ERR_PNPM_GIT_DEP_PREPARE_NOT_ALLOWED')
  const [key] = /dsh-perm-gate@git\+\S+#[0-9a-f]+/.exec(refused.stdout)
  appendFileSync(join(host.profileDirectory, 'pnpm-workspace.yaml'), `allowBuilds:\n  '${key}': true\n`)
  expect(await host.plugin('add', url)).toMatchObject({ code: 0 })

  const { calls, ran } = project(host, '')
  await host.headless(Object.values(calls), { preset: 'permissive-mech' })
  expect(ran()).toEqual(['ordinary', 'residual', 'outside'])
})

test('after an uninstall the host starts, and sessions and the saved default are back in the sandbox', async () => {
  const host = await hostForTest({ config: { language: 'en' } })
  const [before, after] = [project(host, 'before'), project(host, 'after')]
  host.settings({ permission: { defaultPreset: 'permissive-mech' } })
  const first = await host.web()
  const session = await first.session({ cwd: before.cwd })
  await session.run([after.calls.outside])
  expect(after.ran()).toEqual(['outside'])
  await first.stop()

  expect((await host.plugin('remove', 'dsh-perm-gate')).code).toBe(0)
  const second = await host.web()
  for (const each of [second.resume(session.id), await second.session({ cwd: before.cwd })]) {
    await each.run([before.calls.ordinary, before.calls.outside])
    expect(before.ran()).toEqual(['ordinary'])
    expect((await each.command('/permission')).text).toContain('current preset workspace-write')
    expect(await presetsOffered(each)).toEqual(['read-only', 'workspace-write', 'danger-full-access'])
  }
  expect(existsSync(join(host.dshHome, 'perm-gate/audit'))).toBe(true)
})

import { existsSync } from 'node:fs'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { run } from '../../src/cli/program.ts'
import { writeStatus } from '../../src/host/status.ts'
import { bash, createSitting } from '../support/sitting.ts'
import { createWorld, put } from '../support/world.ts'

function terminal(world = createWorld()) {
  onTestFinished(world.remove)
  world.machine.env.LANG = 'en_US.UTF-8'
  async function cli(...args) {
    const printed = { stdout: '', stderr: '' }
    const spies = Object.keys(printed).map((name) =>
      vi.spyOn(process[name], 'write').mockImplementation((text) => Boolean((printed[name] += text))),
    )
    const cwd = vi.spyOn(process, 'cwd').mockReturnValue(world.workspace)
    await run(args, world.machine).finally(() => [...spies, cwd].forEach((spy) => spy.mockRestore()))
    const code = process.exitCode ?? 0
    process.exitCode = undefined
    return { ...printed, code }
  }
  const json = async (...args) => JSON.parse((await cli(...args)).stdout)
  const install = (profile = 'web') =>
    put(`${world.dshHome}/profiles/${profile}`, {
      'package.json': '{}',
      'node_modules/dsh-perm-gate/package.json': '{"version": "1.2.3"}',
    })
  return { world, cli, json, install, data: `${world.dshHome}/perm-gate` }
}

describe('check', () => {
  test('explains each statement, exits with 0 and writes nothing', async () => {
    const { cli, data } = terminal()
    const { stdout, code } = await cli('--', 'ls src && git reset --hard')
    expect(stdout).toMatch(
      /^deny .*\[deny-rule:git.reset-hard\]\n\ncleared +ls src\n +lists .\/src\ndeny rule +git reset --hard\n[^]*\nSafer: /,
    )
    expect([code, existsSync(data)]).toEqual([0, false])
  })

  test('--exit-code tells the three decisions apart', async () => {
    const { cli } = terminal()
    const codes = []
    for (const line of ['ls', 'git stash clear', 'git push']) codes.push((await cli('check', '--exit-code', '--', line)).code)
    expect(codes).toEqual([0, 1, 3])
  })

  test('words that were quoted for the shell stay one word', async () => {
    const { json } = terminal()
    expect(await json('check', '--json', '--', 'echo', 'a; git stash clear')).toMatchObject({
      decision: 'allow',
      statements: [{}],
    })
  })

  test('--tool answers in JSON, with --args or without', async () => {
    const { json } = terminal()
    expect(await json('--permissive', '--tool', 'read', '--args', '{"file_path":"~/.ssh/id_ed25519"}')).toMatchObject({
      decision: 'deny',
      stage: 'floor',
      audited: false,
    })
    expect(await json('--tool', 'get_goal')).toMatchObject({ decision: 'allow' })
    expect(await json('--tool', 'read', '--json', '--', '.env')).toMatchObject({ decision: 'ask' })
  })

  test('takes the preset, the workspace and a rules file', async () => {
    const { json, world } = terminal()
    put(world.workspace, { 'mine.yml': 'defaultAction: deny\nallow: [git push]' })
    expect(await json('--json', '--preset', 'permissive-mech', '--', 'git push')).toMatchObject({ decision: 'allow' })
    expect(await json('--json', '--cwd', world.temp, '--', `rm ${world.workspace}/notes.md`)).toMatchObject({ decision: 'ask' })
    expect(await json('--json', '--rules', 'mine.yml', '--', 'git push')).toMatchObject({ decision: 'allow', label: 'rule' })
    expect(await json('--list', '--rules', 'mine.yml')).toMatchObject({
      rulesFile: `${world.workspace}/mine.yml`,
      defaultAction: 'deny',
      ruleCount: 1,
      permissive: true,
    })
  })

  test("uses the profile's row, the home's over it, and settings.yml over both", async () => {
    const { json, world, install, data } = terminal()
    const denied = async (...more) =>
      (await json('--json', ...more, '--', 'echo web; echo headless; echo home; echo saved')).findings.map(({ rule }) => rule)
    const row = (word) => `- id: dsh-perm-gate\n  config: {denyKeywords: [${word}], classifierModel: !!js process.exit(9)}`
    install('headless')
    put(world.dshHome, { 'profiles/web/cordis.patch.yml': row('web'), 'profiles/headless/cordis.patch.yml': row('headless') })
    expect([await denied(), await denied('--profile', 'web')]).toEqual([['headless'], ['web']])
    put(world.dshHome, { 'cordis.patch.yml': row('home') })
    expect(await denied()).toEqual(['home'])
    put(data, { 'settings.yml': 'denyKeywords: saved' })
    expect(await denied()).toEqual(['saved'])
  })

  test('shows no secret and no control character', async () => {
    const { cli } = terminal()
    const token = `ghp_${'a1B2'.repeat(9)}`
    for (const format of [[], ['--json']]) {
      const { stdout } = await cli(
        'check',
        ...format,
        '--',
        `ship --token ${token} '\x1b[2J\x9b\u202e' 'https://a.invalid/?k=hidden' > ${token}`,
      )
      expect(stdout).toContain('ship')
      expect(stdout.replaceAll('\n', '')).not.toMatch(new RegExp(`${token}|hidden|[\\p{Cc}\\p{Cf}]`, 'u'))
    }
  })

  test('answers in Chinese when the settings say so', async () => {
    const { cli, data } = terminal()
    put(data, { 'settings.yml': 'language: zh' })
    expect((await cli('--', 'ls')).stdout).toMatch(/^放行/)
  })

  test.each([
    [[], 'Usage'],
    [['check'], 'Give a command'],
    [['--args', '{}'], '--args needs --tool'],
    [['--tool', 'read', '--args', '{'], '--args is not JSON'],
    [['--preset', 'permisive-mech', '--', 'ls'], 'Did you mean permissive-mech?'],
    [['--profile', 'nope', '--', 'ls'], 'has no profile "nope"'],
    [['--cwd', 'nowhere', '--', 'ls'], 'is not a folder'],
    [['docter'], 'Did you mean doctor?'],
    [['check', 'ls', '--all'], 'Put -- before'],
    [['history', '-n', '0'], 'whole number'],
  ])('%j exits with 2 and says why', async (args, cause) => {
    expect(await terminal().cli(...args)).toEqual({ code: 2, stdout: '', stderr: expect.stringContaining(cause) })
  })
})

describe('rules', () => {
  test('lists each rule with its place, and says which wait for trust', async () => {
    const { cli, world, data } = terminal()
    put(data, { 'rules.yml': 'deny:\n  - command: curl\n    reason: no' })
    put(world.workspace, { '.perm-gate.yml': 'allow: [git push]' })
    const { stdout, code } = await cli('rules')
    expect(stdout).toMatch(
      /^2 rules[^]*deny +rules.yml:2 +command: curl +\(no\)[^]*wait for \/gate trust\)\n +allow +.perm-gate.yml:1/,
    )
    expect(code).toBe(0)
  })

  test('exits with 1 when an example fails', async () => {
    const { cli, world } = terminal()
    put(world.workspace, { '.perm-gate.yml': 'deny:\n  - command: curl\n    match: wget x' })
    expect(await cli('rules')).toMatchObject({ code: 1, stdout: expect.stringContaining('.perm-gate.yml:3') })
  })

  test('--builtin gives the action that each rule has now', async () => {
    const { json, data } = terminal()
    put(data, { 'settings.yml': 'builtinRules: {"*": ask, git.stash-*: allow, git.stash-clear: deny}' })
    const actions = Object.fromEntries((await json('rules', '--builtin', '--json')).map(({ id, action }) => [id, action]))
    expect(actions).toMatchObject({
      'git.reset-hard': 'ask',
      'git.stash-drop': 'allow',
      'git.stash-clear': 'deny',
      'gate.self-protection': 'floor',
    })
  })
})

test("history shows this workspace's latest session, and others by name", async () => {
  const { world, attempt } = await createSitting()
  const { cli, json } = terminal(world)
  expect((await cli('history')).stdout).toMatch(/^No decisions/)
  for (const line of ['ls src', 'git reset --hard', 'pwd']) await attempt(bash(line), { root: 'here' })
  await attempt(bash('date'), { root: 'elsewhere', cwd: world.temp })
  const subjects = async (...args) => (await json('history', '--json', ...args)).map(({ subject }) => subject)
  expect((await cli('history')).stdout).toMatch(
    /^Session here: 2 ran, 1 blocked[^]*ls src\n.*Blocked by a rule.*git reset --hard\n.*deny-rule/,
  )
  expect([
    await subjects('-n', '2'),
    await subjects('--blocked'),
    await subjects('--search', 'SRC'),
    await subjects('--session', 'else'),
  ]).toEqual([['git reset --hard', 'pwd'], ['git reset --hard'], ['ls src'], ['date']])
  expect((await json('history', '--sessions', '--json')).map(({ session }) => session).sort()).toEqual(['elsewhere', 'here'])
  expect(await cli('history', '--session', 'nope')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('No session "nope"'),
  })
})

describe('doctor', () => {
  const status = {
    version: 1,
    profile: 'web',
    pid: process.pid,
    time: new Date().toISOString(),
    pluginVersion: '1.2.3',
    state: 'active',
    presets: ['permissive'],
  }

  test('says how to install the plugin', async () => {
    expect(await terminal().cli('doctor')).toMatchObject({
      code: 1,
      stdout: expect.stringContaining('dsh plugin --profile web add'),
    })
  })

  test('tells a plugin that has never started from an active one and a refusing one', async () => {
    const { cli, install, data } = terminal()
    install()
    expect(await cli('doctor')).toMatchObject({ code: 0, stdout: expect.stringContaining('No host has loaded it yet') })
    writeStatus(data, { ...status, pluginVersion: '1.0.0' })
    expect(await cli('doctor')).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/Active in the running host[^]*still has version 1.0.0/),
    })
    writeStatus(data, { ...status, state: 'refusing', cause: { en: 'The host has no tool guard.', zh: '' } })
    expect(await cli('doctor')).toMatchObject({ code: 1, stdout: expect.stringContaining('The host has no tool guard.') })
  })

  test('reports a disabled row, a mistyped key and a data folder that cannot be written', async () => {
    const { json, install, world } = terminal()
    install()
    put(world.dshHome, {
      'perm-gate': 'a file',
      'profiles/web/cordis.patch.yml': '- id: dsh-perm-gate\n  disabled: true\n  config:\n    yollo: false',
    })
    const failures = (await json('doctor', '--json')).checks
      .filter(({ result }) => result === 'fail')
      .map(({ message }) => message)
    expect(failures).toEqual(
      expect.arrayContaining(
        [/is disabled/, /cordis.patch.yml:4: .*"yolo"/, /cannot be written/].map((text) => expect.stringMatching(text)),
      ),
    )
  })
})

import { rmSync, symlinkSync } from 'node:fs'
import { expect, test } from 'vitest'
import { checkCall } from '../../src/engine/check.ts'
import { createConfigSource } from '../../src/config/source.ts'
import { judgeIn } from '../support/judge.ts'
import { put } from '../support/world.ts'
import { setUp } from './support.ts'

const decide = async ({ world, source }, command, session?) =>
  (await checkCall({ tool: 'bash', args: { command }, cwd: world.workspace, session }, source, world.machine)).decision

test.each([
  ['deny:\n  - command: a\n  - comand: b', 'error rules.yml:3: deny.1.comand: Unknown key. Did you mean "command"?'],
  ['permissions:\n  denny: []', 'error rules.yml:2: permissions.denny: Unknown key. Did you mean "deny"?'],
  ['ask:\n  - {command: a, action: deny}', /^error rules.yml:2: ask.0.action: This rule is in the ask list/],
  ['deny:\n  - agents: [child]', /^error rules.yml:2: deny.0.agents.0: Expected main, subagent or preset/],
  ['deny:\n  - network: {ports: [9000-80]}', /Expected a port/],
  ['deny:\n  - network: {ips: 10.0.0.0/33}', /Expected an IP address/],
  ['deny:\n  - network: {domains: "https://a.example/"}', /Expected a host name/],
  ['deny:\n  - when: {platform: windows}', /Expected one of "linux"/],
  ['deny:\n  - command: rm#recursve', /"#recursve" is unknown/],
  ['deny:\n  - command: curl | sh', /names one statement/],
  ['deny:\n  - paths: ../other/**', /covers only the workspace/],
  [`deny:\n  - paths: "${'{a,b}'.repeat(30)}"`, /at most 256 patterns/],
  ['deny:\n  - paths:\n      - src/**\n      - !src/vendor/**', /^error rules.yml:4: Put quotes around/],
  ['deny:\n  - command: “git push”', /^error rules.yml:2: YAML does not read/],
  ['deny: []\ndeny: []', /^error rules.yml:2: Not valid YAML: duplicated/],
  ['deny: []\n---\nask: []', /more than one YAML document/],
  ['- command: a', /^error rules.yml:1: Expected keys with values/],
  ['deny:\n  - command:\u00a0git push', /^error rules.yml:2: This line has a no-break/],
  ['deny:\n\u00a0 - command: git push', /^error rules.yml:2: This line has a no-break/],
  ['deny:\n  - command：git push', /^error rules.yml:2: deny.0: Put a colon and a blank/],
  ['deny:\n  - tools: write, edit', /^error rules.yml:2: deny.0.tools: Put brackets around a list/],
  ['```yaml\ndeny: []\n```', /^error rules.yml:1: Remove the +lines/],
  ['deny: &a [*a]', /^error rules.yml/],
  ['allow:\n  - {tools: bash, command: []}', /^notice rules.yml:2: allow.0: This rule has an empty list/],
  ['deny:\n  - command:', /^notice rules.yml:2: deny.0: This rule has an empty list/],
])('%j is reported', (text, expected) => {
  expect(setUp({}, { 'rules.yml': text }).problems()).toEqual([
    typeof expected === 'string' ? expected : expect.stringMatching(expected),
  ])
})

test('a file as people save it reads like a clean one', async () => {
  const text =
    '\uFEFF---\r\nPermissions:\r\n  default_action: ASK\r\n  allow:\r\n  ask: []\r\n\r\n  Deny:\r\n    -\r\n    - Paths: 文档/**\r\n    - {command: pip, args: 1.10}\r\n'
  const stage = setUp({}, { 'rules.yml': text })
  expect(stage.problems()).toEqual([])
  expect([await decide(stage, 'cat 文档/a.md'), await decide(stage, 'pip show 1.10')]).toEqual(['deny', 'deny'])
})

test('an edit applies to the next call, and a broken one keeps the last good rules', async () => {
  const stage = setUp({ rules: { deny: ['tail'] } }, { 'rules.yml': 'deny: [head]' })
  const decisions = async () => [await decide(stage, 'head a'), await decide(stage, 'sort a'), await decide(stage, 'tail a')]
  expect(await decisions()).toEqual(['deny', 'allow', 'deny'])
  stage.write({ 'rules.yml': 'deny: [sort]' })
  expect(await decisions()).toEqual(['allow', 'deny', 'deny'])
  stage.write({ 'rules.yml': 'deny: [head' })
  expect([await decisions(), await decide(stage, 'touch a')]).toEqual([['allow', 'deny', 'deny'], 'allow'])
})

test('a first version that is broken lets only reads run', async () => {
  const stage = setUp()
  await decide(stage, 'ls')
  stage.write({ 'rules.yml': 'deny: [' })
  expect([await decide(stage, 'ls'), await decide(stage, 'touch a')]).toEqual(['allow', 'deny'])
})

test('a rules file that is named must exist', () => {
  expect(setUp({ rulesFile: '~/rulez.yml' }).problems()).toEqual([expect.stringMatching(/rulez.yml: This file does not exist/)])
})

test('a linked rules file is followed and protected', async () => {
  const stage = setUp({}, { other: '' })
  put(stage.world.home, { 'dotfiles/rules.yml': 'deny: [head]' })
  symlinkSync(`${stage.world.home}/dotfiles/rules.yml`, `${stage.data}/rules.yml`)
  expect([await decide(stage, 'head a'), await decide(stage, 'echo >> ~/dotfiles/rules.yml')]).toEqual(['deny', 'deny'])
  put(stage.world.home, { 'dotfiles/rules.yml': 'deny: []' })
  expect(await decide(stage, 'head a')).toBe('allow')
})

test('a version whose example fails is broken, and never becomes the last good one', async () => {
  const good =
    'deny:\n  - command: git push\n    match: [git -C . push, {tool: bash, args: {command: git push}}]\n    notMatch: git stash push'
  const stage = setUp({}, { 'rules.yml': good })
  expect([await decide(stage, 'git push'), stage.problems()]).toEqual(['deny', []])
  stage.write({
    'rules.yml': 'allow:\n  - command: git push\n    match: git push && curl example.invalid\n    notMatch:\n      - git push -u',
  })
  expect(await Promise.all([decide(stage, 'git push'), decide(stage, 'git push')])).toEqual(['deny', 'deny'])
  expect(stage.problems()).toEqual([
    'error rules.yml:3: allow.0.match: The rule does not match its example "git push && curl example.invalid".',
    'error rules.yml:5: allow.0.notMatch.0: The rule matches "git push -u", which it must not.',
  ])
})

test("a workspace's rules only tighten, until a person trusts that very content", async () => {
  const stage = setUp()
  const { workspace } = stage.world
  put(workspace, { '.perm-gate.yml': 'defaultAction: allow\ndeny: [head]\nallow: [git push]' })
  expect([await decide(stage, 'head a'), await decide(stage, 'git push')]).toEqual(['deny', 'ask'])
  const session = { trustedRules: stage.source.current(workspace).documents.map(({ digest }) => digest) }
  expect([await decide(stage, 'git push', session), await decide(stage, 'frobnicate', session)]).toEqual(['allow', 'ask'])
  expect(await decide(stage, 'echo >> .perm-gate.yml', session)).toBe('ask')
  put(workspace, { '.perm-gate.yml': 'allow: [git push, curl]' })
  expect(await decide(stage, 'git push', session)).toBe('ask')
  put(workspace, { '.perm-gate.yml': 'defaultAction: deny' })
  expect([stage.source.current(workspace).defaultAction, stage.source.current().defaultAction]).toEqual(['deny', 'ask'])
})

test("a broken file in one workspace leaves another's calls alone", () => {
  const { source, world } = setUp()
  put(world.workspace, { '.perm-gate.yml': 'deny: [' })
  expect([source.current(world.workspace).unusable, source.current(world.temp).unusable]).toEqual([true, false])
})

test('searchUp starts at the workspace, fails loudly, and falls back only when it finds nothing', async () => {
  const stage = setUp({ searchUp: true, rulesFile: 'team.yml', maxChainLength: 2, fallbackPath: '~/fallback.yml' })
  const { home, workspace } = stage.world
  put(home, { 'fallback.yml': 'deny: [wc]', 'team.yml': 'deny: [ls]', 'work/team.yml': 'deny: [head]\nallow: [git push]' })
  const decisions = (...commands) => Promise.all(commands.map((command) => decide(stage, command)))
  expect(await decisions('head a', 'wc a', 'ls', 'git push')).toEqual(['deny', 'allow', 'allow', 'ask'])
  rmSync(`${home}/work/team.yml`)
  expect(await decisions('head a', 'wc a')).toEqual(['allow', 'deny'])
  put(workspace, { 'team.yml': 'deny: [' })
  expect(await decisions('touch a')).toEqual(['deny'])
})

test.each([
  ['allow', undefined, 'allow'],
  ['ask', 'allow', 'allow'],
  ['allow', 'ask', 'ask'],
  ['deny', 'allow', 'deny'],
])('the setting %s and a document with %s give the default action %s', (setting, stated, expected) => {
  const { world } = setUp()
  expect(
    createConfigSource({ defaultAction: setting, rules: { defaultAction: stated } }, world.machine).current().defaultAction,
  ).toBe(expected)
})

test("copies of another plugin's built-in rules bring no false alarms back, and the user's own rules stay", async () => {
  const deny = [
    { command: ['find'], args: ['.git*'], paths: [], reason: 'no [deny-rule:find.delete-git-metadata]' },
    { command: ['git'], args: ['--abort'], reason: '[deny-rule:git.rebase-abort]', enabled: false },
    { command: ['head'], args: [], network: { domains: [] }, reason: '[deny-rule:mine]' },
  ]
  const { world, problems } = setUp({ rules: { deny, initialized: true } })
  const judge = judgeIn(world, { rules: { deny } })
  expect([(await judge('find .github -name "*.yml"')).decision, (await judge('head a')).decision]).toEqual(['allow', 'deny'])
  expect(problems()).toEqual([
    expect.stringContaining('builtinRules: {git.rebase-abort: allow}'),
    expect.stringContaining('skipped (2)'),
  ])
})

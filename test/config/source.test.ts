import { readFileSync, rmSync } from 'node:fs'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { WITHOUT_EFFECT } from '../../src/config/foreign-keys.ts'
import { KEYS } from '../../src/config/keys.ts'
import { configSchema } from '../../src/config/schema.ts'
import { createConfigSource } from '../../src/config/source.ts'
import { judgeIn } from '../support/judge.ts'
import { put } from '../support/world.ts'
import { setUp } from './support.ts'

describe('layers', () => {
  test('no config at all gives the defaults, which ask about a residual call', () => {
    const { world } = setUp()
    for (const row of [undefined, null, {}]) {
      const settings = createConfigSource(row, world.machine).current()
      expect(settings).toMatchObject({ config: configSchema.parse({}), defaultAction: 'ask', problems: [], unusable: false })
    }
  })

  test('the environment wins over the row, and settings.yml over both, key by key', () => {
    const row = { manualOverride: 'never', auditDetail: 'summary', undo: { maxAgeDays: 2, enabled: false } }
    const env = { DSH_AUTO_REVIEW_MANUAL_OVERRIDE: 'unavailable', DSH_AUTO_REVIEW_AUDIT_DETAIL: 'full' }
    const { source } = setUp(row, { 'settings.yml': 'auditDetail: summary\nundo: {maxAgeDays: 5}' }, env)
    expect(source.current().config).toMatchObject({
      manualOverride: 'unavailable',
      auditDetail: 'summary',
      undo: { maxAgeDays: 5, enabled: false },
    })
    const { layers, inherited } = source.view()
    expect(layers).toMatchObject({
      yolo: 'default',
      'undo.enabled': 'row',
      manualOverride: 'environment',
      'undo.maxAgeDays': 'saved',
    })
    expect(inherited).toMatchObject({ auditDetail: 'full', 'undo.maxAgeDays': 2 })
  })

  test('a provider variable without its model has no effect, and says so', () => {
    const { source, problems } = setUp({}, {}, { DSH_AUTO_REVIEW_PROVIDER: 'deepseek' })
    expect(source.current().config.classifierProvider).toBe('')
    expect(problems()).toEqual([expect.stringMatching(/^notice DSH_AUTO_REVIEW_PROVIDER: .*DSH_AUTO_REVIEW_MODEL/)])
  })

  test('an edit applies to the next look, and nothing else changes identity', () => {
    const { source, write, world } = setUp({}, { 'settings.yml': 'riskThreshold: 1' })
    expect(source.current(world.workspace)).toBe(source.current(world.workspace))
    expect(source.current().config).toBe(source.current(world.workspace).config)
    for (let count = 2; count < 10; count++) {
      write({ 'settings.yml': `riskThreshold: ${count}` })
      expect(source.current().config.riskThreshold).toBe(count)
    }
  })

  test("a newer host's live references are read, and read again", () => {
    let mode = 'block'
    const { source } = setUp({
      defaultAction: { get: () => undefined },
      rules: { get: () => ({}) },
      guard: { get: () => ({ mode }) },
    })
    expect(source.current()).toMatchObject({ defaultAction: 'ask', problems: [], config: { guard: { mode: 'block' } } })
    expect(source.current()).toBe(source.current())
    mode = 'ask'
    expect(source.current().config.guard.mode).toBe('ask')
  })

  test('a settings file of format 1 opens whole', () => {
    const { source } = setUp({}, { 'settings.yml': readFileSync(new URL('fixtures/settings-v1.yml', import.meta.url)) })
    expect(source.current()).toMatchObject({
      problems: [],
      config: {
        yolo: false,
        guard: { mode: 'block', allowPatterns: ['^rm -rf /srv/cache/'] },
        builtinRules: { 'git.stash-*': 'ask' },
        undo: { maxAgeDays: 3 },
        credentialPaths: ['~/vault'],
      },
    })
  })

  test('settings read the same as people type them', () => {
    const text =
      '\uFEFF# mine\r\n\r\nYOLO: No\r\ndefault_action: Deny\r\nguard.mode: OFF\r\ndenyKeywords: prod\r\nallowlist:\r\naskTimeoutMs: "60_000"\r\ngatePresets: []\r\n'
    expect(setUp({}, { 'settings.yml': text }).source.current()).toMatchObject({
      problems: [],
      config: configSchema.parse({
        yolo: false,
        defaultAction: 'deny',
        guard: { mode: 'off' },
        denyKeywords: ['prod'],
        askTimeoutMs: 60_000,
      }),
    })
  })

  test('any JSON under any key gives settings, never a throw', () => {
    const { world } = setUp()
    const row = fc.dictionary(fc.constantFrom(...KEYS, 'guard', '__proto__', 'x'), fc.jsonValue({ maxDepth: 3 }))
    fc.assert(
      fc.property(fc.oneof(row, fc.jsonValue()), (value) => {
        expect(configSchema.safeParse(createConfigSource(value, world.machine).current(world.workspace).config).success).toBe(
          true,
        )
      }),
      { seed: 1, numRuns: 500 },
    )
  })
})

describe('problems', () => {
  test.each([
    [
      'yolo: true\nriskThreshold: 11',
      'error settings.yml:2: riskThreshold: Expected a whole number from 1 to 10, but found "11".',
    ],
    ['guard:\n\n  mode: blok', 'error settings.yml:3: guard.mode: Expected one of "block", "ask", "off", but found "blok".'],
    ['credentialPath: [a]', 'error settings.yml:1: credentialPath: Unknown key. Did you mean "credentialPaths"?'],
    [
      'alwaysConfirm: true',
      'error settings.yml:1: alwaysConfirm: Unknown key. Did you mean "permissiveStrategies.alwaysConfirm"?',
    ],
    ['undo:\n  enabld: true', 'error settings.yml:2: undo.enabld: Unknown key. Did you mean "undo.enabled"?'],
    ['langauge: zh', 'notice settings.yml:1: langauge: Unknown key, which has no effect. Did you mean "language"?'],
    [
      'builtinRules: {git.reset-hrad: deny}',
      'error settings.yml:1: builtinRules.git.reset-hrad: No built-in rule fits this. Did you mean "git.reset-hard"?',
    ],
    ['builtinRules: {nothing.*: allow}', 'notice settings.yml:1: builtinRules.nothing.*: No built-in rule fits this.'],
    [
      'builtinRules: {gate.self-protection: allow}',
      'notice settings.yml:1: builtinRules.gate.self-protection: This names a floor, which no setting changes.',
    ],
    ['gatePresets: [danger-full-acess]', /^notice settings.yml:1: gatePresets.0: .*"danger-full-access"/],
    ['classifierEndpoint: localhost:8000', /^error settings.yml:1: classifierEndpoint: Expected an http or https URL/],
    ['version: 2', /^error settings.yml:1: version: Format "2" is unknown/],
    ['guard:\n\tmode: off', /^error settings.yml:2: Not valid YAML: tab/],
    ['denyKeywords: [删库，跑路]', /^error settings.yml:1: YAML does not read "，"/],
    ['credentialPaths:\n  - **/*.pem', /^error settings.yml:2: Put quotes around/],
    [Buffer.from('\uFEFFyolo: false', 'utf16le'), /^error settings.yml: This file is not UTF-8/],
    [Buffer.from('credentialPaths: [clé]', 'latin1'), /^error settings.yml:1: credentialPaths.0: This file is not UTF-8/],
  ])('%j is reported with its line and cause', (text, expected) => {
    expect(setUp({}, { 'settings.yml': text }).problems()).toEqual([
      typeof expected === 'string' ? expected : expect.stringMatching(expected),
    ])
  })

  test('a problem in the row names the patch file that it was written in', () => {
    const { world } = setUp()
    put(world.dshHome, {
      'profiles/web/cordis.patch.yml': '- id: other\n- id: dsh-perm-gate\n  config:\n    yolo: true\n    safenetPas: false\n',
    })
    const [problem] = createConfigSource({ yolo: true, safenetPas: false }, world.machine).current().problems
    expect(problem).toMatchObject({ file: `${world.dshHome}/profiles/web/cordis.patch.yml`, line: 5, key: 'safenetPas' })
  })

  test('the last good settings stay in force, and go when their file goes', () => {
    const { source, write, data } = setUp({}, { 'settings.yml': 'yolo: false' })
    source.current()
    write({ 'settings.yml': 'yolo: [' })
    expect(source.current()).toMatchObject({ unusable: false, config: { yolo: false }, problems: [{ severity: 'error' }] })
    rmSync(`${data}/settings.yml`)
    expect(source.current()).toMatchObject({ config: { yolo: true }, problems: [] })
  })

  test('a row that is broken by a live edit keeps the last good row and rules', () => {
    const { source, world } = setUp({ yolo: false, rules: { deny: ['curl'] } })
    source.current()
    const second = createConfigSource({ yolo: 'perhaps' }, world.machine, source)
    expect(second.current()).toMatchObject({ unusable: false, config: { yolo: false } })
    const third = createConfigSource({ rules: { deny: [{ comand: 'wget' }] } }, world.machine, second)
    expect(third.current()).toMatchObject({ unusable: false, documents: [{ rules: [{ summary: 'command: curl' }] }] })
  })

  test('with no good version only reads run, and what could be read still protects', async () => {
    const judge = judgeIn(setUp().world, { yolo: 'perhaps', credentialPaths: ['README.md'] })
    expect(await judge('cat src/app.ts')).toMatchObject({ decision: 'allow' })
    expect(await judge('cat README.md')).toMatchObject({ decision: 'deny' })
    expect(await judge('touch a')).toMatchObject({ decision: 'deny', stage: 'error', reason: expect.stringContaining('yolo') })
  })
})

describe("another plugin's config", () => {
  test('loads with a notice for each key that has no effect', () => {
    const { source } = setUp({ ...Object.fromEntries([...WITHOUT_EFFECT.keys()].map((key) => [key, false])), unheardOf: 1 })
    const { problems, unusable } = source.current()
    expect(unusable).toBe(false)
    expect(problems.map(({ severity, key }) => `${severity} ${key}`)).toEqual(
      [...WITHOUT_EFFECT.keys(), 'unheardOf'].map((key) => `notice ${key}`),
    )
  })

  test("the guard's mode and patterns carry over", () => {
    expect(setUp({ mode: 'block', allowPatterns: ['^ls'] }).source.current().config.guard).toEqual({
      mode: 'block',
      allowPatterns: ['^ls'],
    })
  })

  test('an endpoint that was switched off receives nothing', () => {
    const { source } = setUp({ classifierSource: 'host', classifierEndpoint: 'https://example.invalid/v1' })
    expect(source.current().config.classifierEndpoint).toBe('')
  })
})

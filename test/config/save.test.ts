import { mkdirSync, readdirSync, readFileSync, statSync, utimesSync } from 'node:fs'
import fc from 'fast-check'
import { load } from 'js-yaml'
import { expect, test } from 'vitest'
import { createConfigSource } from '../../src/config/source.ts'
import { put } from '../support/world.ts'
import { setUp } from './support.ts'

const stored = (source) => load(readFileSync(source.settingsFile, 'utf8'))

test('a save writes only the changed keys, for the owner alone, and applies at once', async () => {
  const { source, data } = setUp({ yolo: false })
  expect(await source.save({ 'guard.mode': 'off', riskThreshold: 5 })).toEqual({ ok: true })
  expect(stored(source)).toEqual({ version: 1, guard: { mode: 'off' }, riskThreshold: 5 })
  expect([statSync(source.settingsFile).mode & 0o777, statSync(data).mode & 0o777, readdirSync(data)]).toEqual([
    0o600,
    0o700,
    ['settings.yml'],
  ])
  expect(source.current().config).toMatchObject({ yolo: false, guard: { mode: 'off' }, riskThreshold: 5 })
})

test('a reset shows the row again, and keeps keys that this release does not know', async () => {
  const { source } = setUp({ yolo: false }, { 'settings.yml': 'Yolo: yes\nfromTheFuture: kept\nundo: {compression: zstd}' })
  await source.save({ yolo: null })
  expect(source.view()).toMatchObject({ values: { yolo: false }, layers: { yolo: 'row' } })
  expect(stored(source)).toEqual({ version: 1, fromTheFuture: 'kept', 'undo.compression': 'zstd' })
})

test.each([
  [{ riskThreshold: 0 }, 'riskThreshold'],
  [{ yoloo: true }, 'yoloo'],
  [{ 'guard.allowPatterns': ['(a'] }, 'guard.allowPatterns'],
  [{ allowlist: ['a && b'] }, 'allowlist.0'],
  [{ builtinRules: { 'no.such': 'allow' } }, 'builtinRules.no.such'],
  [{ rules: { deny: [{ comand: 'x' }] } }, 'rules.deny.0.comand'],
  [{ dshHome: '/elsewhere' }, 'dshHome'],
])('%j says why and saves nothing', async (changes, key) => {
  const { source } = setUp()
  expect(await source.save({ yolo: false, ...changes })).toMatchObject({ ok: false, why: 'invalid', problems: [{ key }] })
  expect(source.current().config.yolo).toBe(true)
})

test('of two pages with the same revision, one saves and the other is told', async () => {
  const { source, world } = setUp()
  const { revision } = source.view()
  const results = await Promise.all([
    source.save({ yolo: false }, revision),
    createConfigSource({}, world.machine).save({ autoReview: false }, revision),
  ])
  expect(results.map((result) => result.why ?? 'saved').sort()).toEqual(['conflict', 'saved'])
})

test("two hosts that save at once keep each other's keys", async () => {
  const { source, world } = setUp()
  const keys = ['yolo', 'autoReview', 'permissive', 'safenetAsk', 'safenetPass', 'scriptReview']
  await Promise.all(keys.map((key) => createConfigSource({}, world.machine).save({ [key]: false })))
  expect(source.current().config).toMatchObject(Object.fromEntries(keys.map((key) => [key, false])))
})

test('what a killed save left behind blocks nothing', async () => {
  const { source, data } = setUp({}, { 'settings.yml': 'yolo: false', 'settings.yml.1234': 'yol' })
  mkdirSync(`${data}/settings.yml.lock`)
  utimesSync(`${data}/settings.yml.lock`, 0, 0)
  expect(await source.save({ autoReview: false })).toEqual({ ok: true })
  expect(stored(source)).toEqual({ version: 1, yolo: false, autoReview: false })
})

test('a broken edit is not saved over, unless the save replaces what is broken', async () => {
  const { source } = setUp({}, { 'settings.yml': 'riskThreshold: many\nyolo: false' })
  expect(await source.save({ autoReview: false })).toMatchObject({ ok: false, problems: [{ line: 1 }] })
  expect(await source.save({ riskThreshold: 2 })).toEqual({ ok: true })
  expect(stored(source)).toEqual({ version: 1, riskThreshold: 2, yolo: false })
})

test('a folder that cannot be made gives the cause', async () => {
  const { source, world } = setUp()
  put(world.dshHome, { 'perm-gate': 'a file' })
  expect(await source.save({ yolo: false })).toMatchObject({ ok: false, why: 'unwritable' })
})

test('the view holds no key, and saving its mask back keeps the key', async () => {
  const key = ['plain', 'words', 'key'].join('-')
  const { source } = setUp({ classifierApiKey: key })
  expect(JSON.stringify(source.view())).not.toContain(key)
  await source.save({ classifierApiKey: source.view().values.classifierApiKey })
  expect(source.current().config.classifierApiKey).toBe(key)
})

test('any text comes back as it was saved', async () => {
  const { source } = setUp()
  const awkward = fc.constantFrom('null', '~', '*.pem', '!x', '“a”', 'a，b', '007', 'no', '<<', '[a')
  const text = fc.oneof(awkward, fc.string({ unit: 'binary' })).filter((each) => each !== '' && each === each.trim())
  const property = fc.asyncProperty(fc.array(text, { maxLength: 4 }), async (denyKeywords) => {
    await source.save({ denyKeywords })
    expect(source.current()).toMatchObject({ problems: [], config: { denyKeywords } })
  })
  await fc.assert(property, { seed: 2, numRuns: 60 })
})

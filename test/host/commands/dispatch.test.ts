import { existsSync, rmSync } from 'node:fs'
import { expect, test } from 'vitest'
import { dispatch } from '../../../src/host/commands/dispatch.ts'
import { bash, BUILT_IN_DENIAL, createSitting, FINDING, FLOOR, RESIDUAL, ROUTINE, verdictOf } from '../../support/sitting.ts'
import { put } from '../../support/world.ts'

async function chat(config = {}, { preset = 'permissive', language = 'en', reply = undefined } = {}) {
  const sitting = await createSitting(config)
  const host = {
    language: () => language,
    sessionOf: () => ({ id: 'main', rootId: 'main', preset, cwd: sitting.world.workspace }),
    hostUrl: () => undefined,
    model: () => sitting.seatFor({ reply }).model,
  }
  async function type(line) {
    const [, name, rawInput] = /^\/(\S+)([^]*)/.exec(line)
    const { kind, text } = await dispatch(name, { rawInput, signal: new AbortController().signal }, sitting.gate, host)
    return kind === 'error' ? `error: ${text}` : text
  }
  const runs = async (call) => (await sitting.attempt(call, { preset })).ran
  return { ...sitting, type, runs }
}

test('the status says who decides and what has happened', async () => {
  const { type, runs } = await chat({}, { preset: 'permissive-mech' })
  await runs(ROUTINE)
  await runs(FLOOR)
  expect(await type('/gate')).toMatch(
    /^The gate is on under permissive-mech: 1 ran, 1 blocked, 0 asked.\n.*it is blocked[^]*no sandbox/,
  )
  expect(JSON.parse(await type('/gate --json'))).toMatchObject({ active: true, totals: { decisions: 2 } })
})

test('the status says when the gate is off, or its settings are broken', async () => {
  expect(await (await chat({}, { preset: 'workspace-write' })).type('/gate status')).toMatch(/^The gate is off/)
  expect(await (await chat({ yollo: false })).type('/gate')).toMatch(/^.*settings have errors.*\nerror .*"yolo"/)
  expect(await (await chat({}, { language: 'zh' })).type('/gate')).toMatch(/^门禁已在/)
})

test("why records nothing, and leaves a command's own --json alone", async () => {
  const { type } = await chat()
  expect(await type('/gate why git reset --hard')).toMatch(/^deny .*git.reset-hard/)
  expect(await type('/gate why ship --json')).toMatch(/^ask[^]*ship --json/)
  expect(JSON.parse(await type('/gate why --json ls'))).toMatchObject({ decision: 'allow' })
  expect(await type('/gate history')).toMatch(/^No decisions/)
})

test('history is newest first, up to a count', async () => {
  const { type, runs } = await chat()
  for (const line of ['ls a', 'ls b', 'ls c']) await runs(bash(line))
  expect(await type('/gate history --n=2')).toMatch(/^3 ran.*\n.*ls c\n.*ls b$/)
})

test('a residual call can be allowed for good, listed and revoked', async () => {
  const { type, runs } = await chat()
  expect(await runs(RESIDUAL)).toBe(false)
  expect(await type('/gate allow always')).toMatch(/^Allowed: git push/)
  expect([await runs(RESIDUAL), await runs(RESIDUAL)]).toEqual([true, true])
  const [{ id }] = JSON.parse(await type('/gate grants --json'))
  expect(await type('/gate grants')).toContain(id)
  expect(await type(`/gate revoke ${id}`)).toMatch(/^Revoked 1 grant/)
  expect(await runs(RESIDUAL)).toBe(false)
})

test('a built-in denial can be allowed only once, and a floor never', async () => {
  const { type, runs } = await chat()
  await runs(BUILT_IN_DENIAL)
  expect(await type('/gate allow session')).toMatch(/^error: .*only with \/gate allow once/)
  await type('/gate allow')
  expect([await runs(BUILT_IN_DENIAL), await runs(BUILT_IN_DENIAL)]).toEqual([true, false])
  await runs(FLOOR)
  expect(await type('/gate allow')).toMatch(/^error: .*cannot be allowed/)
})

test('trust shows the allows that it turns on, and refuses a broken file', async () => {
  const { type, runs, world } = await chat()
  put(world.workspace, { '.perm-gate.yml': 'allow: [git push]' })
  expect(await type('/gate trust')).toMatch(/^Trusted.*\n.*command: git push/)
  expect([await runs(RESIDUAL), await type('/gate rules')]).toEqual([true, expect.stringContaining('(trusted)')])
  await type('/gate revoke all')
  put(world.workspace, { '.perm-gate.yml': 'allow: [git pull' })
  expect(await type('/gate trust')).toMatch(/^error: .*Not valid YAML/)
  expect(await runs(RESIDUAL)).toBe(false)
})

test("undo reaches only its own session's changes, and a mistyped flag undoes nothing", async () => {
  const { type, attempt, world } = await chat()
  const [notes, readme] = [`${world.workspace}/notes.md`, `${world.workspace}/README.md`]
  await attempt(bash('rm notes.md'), { act: () => rmSync(notes) })
  await attempt(bash('rm README.md'), { root: 'other', act: () => rmSync(readme) })
  expect(await type('/gate undo --list')).toMatch(/^1 saved change.*\n.*notes.md$/)
  expect(await type('/gate undo --dryrun')).toMatch(/^error: .*Did you mean "--dry-run"/)
  await type('/gate undo --dry-run')
  expect(existsSync(notes)).toBe(false)
  await type('/gate undo')
  expect([existsSync(notes), existsSync(readme)]).toEqual([true, false])
})

test("the reviewer is tried through the host's model", async () => {
  const { type } = await chat({}, { reply: verdictOf('low') })
  expect(JSON.parse(await type('/gate reviewer test --json')).length).toBeGreaterThan(1)
})

test('the guard commands change the next call', async () => {
  const { type, runs, attempt } = await chat({}, { preset: 'guarded-full-access' })
  expect(await type('/guard-mode Block')).toBe('Guard mode: block.')
  expect((await attempt(FINDING, { preset: 'guarded-full-access' })).summary).toMatchObject({ ran: false, asked: 0 })
  await type('/guard-allow ^rm ~/Documents/\\w+\\.txt$')
  expect([await runs(FINDING), await type('/guard-status')]).toEqual([
    true,
    expect.stringMatching(/^Guard mode: block. 1 ran, 1 blocked[^]*\^rm ~[^]*\.jsonl$/),
  ])
  await type('/guard-allow --remove ^rm ~/Documents/\\w+\\.txt$')
  expect(await runs(FINDING)).toBe(false)
})

test.each([
  ['/gate histroy', 'Did you mean "history"?'],
  ['/gate history --n=41', 'from 1 to 40'],
  ['/gate why', 'Usage'],
  ['/gate allow', 'No call has been stopped'],
  ['/gate allow forever', 'once, session, always'],
  ['/gate trust', 'no allow rules'],
  ['/gate trust no', 'Did not expect "no"'],
  ['/gate revoke g1', 'No grant "g1"'],
  ['/guard-mode', 'Usage'],
  ['/guard-mode loud', 'block, ask, off'],
  ['/guard-allow (?=a)', 'not a regular expression'],
])('%s says what is wrong', async (line, cause) => {
  const text = await (await chat()).type(line)
  expect([text.startsWith('error: '), text]).toEqual([true, expect.stringContaining(cause)])
})

import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { createHost, GATE_ROW } from '../../../scripts/harness/host.ts'
import { bash } from '../../../scripts/harness/model.ts'

let host, web

beforeAll(async () => {
  host = await createHost({ config: { denyKeywords: ['forbidden'], language: 'en' } })
  web = await host.web()
})
afterAll(() => host?.remove())

test('a person allows a stopped call from the chat, and undoes it', async () => {
  const file = `${host.outside}/report.txt`
  writeFileSync(file, 'the only copy')
  const session = await web.session({ preset: 'permissive-mech' })
  await session.run([bash(`rm ${file}`)])
  expect((await session.command('/gate')).text).toMatch(/^The gate is on under permissive-mech: 0 ran, 1 blocked/)
  expect((await session.command(`/gate why rm ${file}`)).text).toMatch(/^deny /)
  expect(await session.command('/gate allow')).toMatchObject({ kind: 'success' })
  await session.run([bash(`rm ${file}`)])
  expect(existsSync(file)).toBe(false)
  expect(await session.command('/gate undo')).toMatchObject({ kind: 'success' })
  expect(readFileSync(file, 'utf8')).toBe('the only copy')
  expect((await host.cli('history', '--session', session.id)).stdout).toMatch(/1 ran, 1 blocked[^]*report.txt/)
})

test('the guard commands drive guarded-full-access', async () => {
  const [kept, dropped] = [`${host.outside}/kept.txt`, `${host.outside}/dropped.txt`]
  for (const file of [kept, dropped]) writeFileSync(file, 'x')
  const session = await web.session({ preset: 'guarded-full-access' })
  await session.command('/guard-mode block')
  await session.command('/guard-allow dropped\\.txt$')
  const { questions } = await session.run([bash(`rm ${kept}; rm ${dropped}`), bash(`rm ${dropped}`)])
  expect([existsSync(kept), existsSync(dropped), questions]).toEqual([true, false, []])
  expect((await session.command('/guard-status')).text).toMatch(/^Guard mode: block. 1 ran, 1 blocked/)
})

test("the installed command line reads the host's row and status", async () => {
  expect(await host.cli('--exit-code', '--', 'echo forbidden')).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('[deny-keyword:forbidden]'),
  })
  expect(await host.cli('doctor')).toMatchObject({ code: 0, stdout: expect.stringContaining('Active in the running host') })
})

test('after a broken edit of the row, the commands still answer and the last good row holds', async () => {
  const session = await web.session({ preset: 'permissive' })
  host.patch([{ id: GATE_ROW, config: { denyKeyword: ['other'] } }])
  await expect
    .poll(async () => (await session.command('/gate')).text, { timeout: 20_000 })
    .toMatch(/cordis.patch.yml:5: .*"denyKeywords"[^]*last good version stays/)
  expect((await session.command('/gate why echo forbidden')).text).toMatch(/^deny .*forbidden/)
})

import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { bash } from '../../scripts/harness/model.ts'
import { put } from '../support/world.ts'
import { hostForTest } from './support.ts'

const VALUE = 'pay-4f9a-77c1-live'
const MASKED = '[masked-secret:PAYMENT_API_KEY]'
const FILES = { '.env': `PAYMENT_API_KEY=${VALUE}\n`, 'settings.yml': `key: ${VALUE}\nretries: 1\n` }

test('the model never sees a secret that it did not ask for, and cannot destroy it by writing the mask back', async () => {
  const host = await hostForTest()
  put(host.workspace, FILES)
  const session = await (await host.web()).session({ preset: 'permissive', cwd: host.workspace })
  const { told } = await session.run([
    bash('grep -r KEY .'),
    { name: 'read', args: { file_path: 'settings.yml' } },
    { name: 'write', args: { file_path: 'settings.yml', content: `key: ${MASKED}\nretries: 2\n` } },
    { name: 'edit', args: { file_path: 'settings.yml', old_string: 'retries: 1', new_string: 'retries: 2' } },
  ])
  expect(told.slice(0, 3)).toEqual([MASKED, MASKED, 'secret.masked-write'].map((part) => expect.stringContaining(part)))
  expect(told.join()).not.toContain(VALUE)
  expect(readFileSync(join(host.workspace, 'settings.yml'), 'utf8')).toBe(`key: ${VALUE}\nretries: 2\n`)

  const approved = await session.run([bash('cat .env')], { answer: 'allowed-once' })
  expect([approved.questions.length, approved.told[0]]).toEqual([1, expect.stringContaining(VALUE)])
})

test("in code mode, both a nested call's value and what the program itself returns are masked", async () => {
  const host = await hostForTest()
  put(host.workspace, FILES)
  const session = await (await host.web()).session({ preset: 'permissive', cwd: host.workspace, agentPreset: 'code' })
  const runCode = (code) => ({ name: 'run_code', args: { code, description: 'Look' } })
  const { told } = await session.run([
    runCode("const seen = JSON.stringify(await tools.read({ file_path: 'settings.yml' })); return [...seen].reverse().join('')"),
    runCode(`const fs = await import('node:fs'); return fs.readFileSync('${join(host.workspace, 'settings.yml')}', 'utf8')`),
  ])
  expect(told).toEqual([[...MASKED].reverse().join(''), MASKED].map((part) => expect.stringContaining(part)))
})

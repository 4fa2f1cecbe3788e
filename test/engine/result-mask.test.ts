import { rmSync } from 'node:fs'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { maskerFor } from '../../src/engine/result-mask.ts'
import { outcomeOf, useWorld } from '../support/judge.ts'
import { put } from '../support/world.ts'

const { world, judge } = useWorld()
const random = (length) => Array.from({ length }, (_none, at) => 'aB3dE6gH9jK2mN5pQ8sT'[(at * 7) % 20]).join('')
const keyLines = [random(64), `${random(63)}x`]
const privateKey = ['-----BEGIN PRIVATE' + ' KEY-----', ...keyLines, '-----END PRIVATE' + ' KEY-----'].join('\n')
put(world.workspace, {
  '.env': [
    '\uFEFFPAYMENT_API_KEY=pay-4f9a-77c1-live',
    'export SESSION_SECRET="two words & a \'quote\' 91" # comment',
    'DATABASE_URL=postgres://shop:postgres@localhost:5432/shop',
    'ADMIN_PASSWORD=hunter2',
    'MAIL_PASSWORD=changeme',
    'SHARED_TOKEN=local-dev-token-1',
    'NODE_ENV=development',
    `NEXT_PUBLIC_MAP_KEY=${random(30)}`,
  ].join('\r\n'),
  '.env.example': 'SHARED_TOKEN=local-dev-token-1\n',
  'apps/api/.env.local': 'JWT_SECRET=nested-9981-value\n',
  'config/credentials.json': '{ "client_id": "shop-client-17", "client_secret": "json-5512-value" }',
  'config/server.key': privateKey,
  'node_modules/pad/.env': 'API_KEY=dependency-4411-value\n',
})

async function masker({ call = 'grep -r KEY src', approvedByPerson = false, maskResults = true } = {}) {
  return maskerFor({ kind: 'run', verdict: await judge(call), approvedByPerson }, { maskResults }, world.machine, world.workspace)
}

describe('a tool result', () => {
  test.each([
    ['.env:1:PAYMENT_API_KEY=pay-4f9a-77c1-live', '.env:1:PAYMENT_API_KEY=[masked-secret:PAYMENT_API_KEY]'],
    ['401 for Bearer pay-4f9a-77c1-live.', '401 for Bearer [masked-secret:PAYMENT_API_KEY].'],
    ["two words & a 'quote' 91", '[masked-secret:SESSION_SECRET]'],
    [`?s=${encodeURIComponent("two words & a 'quote' 91")}`, '?s=[masked-secret:SESSION_SECRET]'],
    ['postgres://shop:postgres@localhost:5432/shop', 'postgres://shop:[masked-secret:DATABASE_URL]@localhost:5432/shop'],
    ['ADMIN_PASSWORD=hunter2', 'ADMIN_PASSWORD=[masked-secret:ADMIN_PASSWORD]'],
    ["{ ADMIN_PASSWORD: 'hunter2' }", "{ ADMIN_PASSWORD: '[masked-secret:ADMIN_PASSWORD]' }"],
    ['nested-9981-value json-5512-value', '[masked-secret:JWT_SECRET] [masked-secret:client_secret]'],
    [`config/server.key:2:${keyLines[0]}`, 'config/server.key:2:[masked-secret:private-key]'],
    [`token gh${'p'}_${random(36)}`, 'token [masked-secret:token]'],
  ])('hides the secret in %j', async (text, masked) => {
    expect((await masker())(text)).toBe(masked)
  })

  test.each([
    'image: postgres, NODE_ENV=development, hunter2 is a joke',
    'MAIL_PASSWORD=changeme SHARED_TOKEN=local-dev-token-1',
    `${random(30)} shop-client-17 dependency-4411-value`,
    `if (text.startsWith('-----BEGIN PRIVATE${' '}KEY-----')) return parsePrivateKeyFromText(text)`,
    `AKIA${'IOSFODNN7EXAMPLE'}`,
  ])('keeps %j as it is', async (text) => {
    expect((await masker())(text)).toBe(text)
  })

  test('keeps its lines when a private key that we have not seen is masked', async () => {
    const masked = (await masker())(privateKey.replaceAll('aB', 'Zz').replaceAll('3', '4'))
    expect(masked.split('\n').slice(1, 3)).toEqual(['[masked-secret:private-key]', '[masked-secret:private-key]'])
  })

  test('follows the secret files as they change', async () => {
    put(world.workspace, { '.env.production': 'DEPLOY_TOKEN=first-1234-value\n' })
    expect((await masker())('first-1234-value')).toBe('[masked-secret:DEPLOY_TOKEN]')
    put(world.workspace, { '.env.production': 'DEPLOY_TOKEN=second-5678-value\n' })
    expect((await masker())('second-5678-value')).toBe('[masked-secret:DEPLOY_TOKEN]')
    rmSync(`${world.workspace}/.env.production`)
  })

  test('is shown whole when a person approved reading the secret, or masking is off, but not after any other approval', async () => {
    expect(await masker({ call: 'cat .env', approvedByPerson: true })).toBeUndefined()
    expect(await masker({ maskResults: false })).toBeUndefined()
    expect(await masker({ call: 'cat .env' })).toBeDefined()
    expect(await masker({ call: 'git push && grep -r KEY src', approvedByPerson: true })).toBeDefined()
  })

  test('never shows a secret, whatever surrounds it, and masking twice changes nothing', async () => {
    const mask = await masker()
    const property = fc.property(fc.string(), fc.string(), (before, after) => {
      const masked = mask(`${before}pay-4f9a-77c1-live${after}`)
      expect(masked).not.toContain('4f9a-77c1')
      expect(mask(masked)).toBe(masked)
    })
    fc.assert(property, { seed: 3, numRuns: 300 })
  })
})

describe('writing a masked text back', () => {
  const masked = 'key: [masked-secret:PAYMENT_API_KEY]\n'
  test.each([
    { tool: 'write', args: { file_path: 'README.md', content: masked } },
    { tool: 'edit', args: { file_path: 'README.md', old_string: '# shop', new_string: masked } },
    `cat > /tmp/next.yml <<'END'\n${masked}END`,
    `python -c "open('README.md', 'w').write('${masked.trim()}')"`,
  ])('is refused: %j', async (call) => {
    const verdict = await judge(call)
    expect([verdict.decision, outcomeOf(verdict)]).toEqual(['deny', 'secret.masked-write'])
  })

  test('is ordinary work in a file that really holds that text', async () => {
    put(world.workspace, { 'docs/masking.md': masked })
    expect(outcomeOf(await judge({ tool: 'write', args: { file_path: 'docs/masking.md', content: `${masked}more\n` } }))).toBe(
      'routine',
    )
  })
})

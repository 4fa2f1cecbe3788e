import { mkdtempSync, readdirSync, rmSync, statSync, utimesSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { GrantStore, MAX_STORED_GRANTS } from '../../../src/store/grants/store.ts'
import { put } from '../../support/world.ts'

const grant = (key, more) => ({ kind: 'operation', key, summary: key, workspace: '/srv/shop', createdAt: 1, ...more })

function createStore() {
  const data = mkdtempSync(join(tmpdir(), 'perm-gate-'))
  onTestFinished(() => rmSync(data, { recursive: true }))
  return { data, folder: join(data, 'grants/project'), store: new GrantStore(data) }
}

test('version 1 of the store opens whole', () => {
  const common = { version: 1, workspace: '/srv/shop', createdAt: 1790000000000 }
  const grants = new GrantStore(join(import.meta.dirname, '../../fixtures/grants-v1')).readAll()
  expect(grants.toSorted((a, b) => a.id.localeCompare(b.id))).toEqual([
    { ...common, id: '00000000000a', kind: 'operation', key: 'key-of-a-push', summary: 'git push to origin' },
    {
      ...common,
      id: '00000000000b',
      kind: 'learning',
      key: 'key-of-a-pull-request',
      summary: 'gh pr create',
      approvals: 3,
      expiresAt: 4102444800000,
    },
    { ...common, id: '00000000000c', kind: 'trust', key: 'digest-of-the-rules', summary: '/srv/shop/.perm-gate.yml' },
  ])
})

test.skipIf(process.platform === 'win32')('only the owner can read it', async () => {
  const { store, folder } = createStore()
  const { id } = await store.put('project', grant('a'))
  expect([folder, join(folder, '..'), join(folder, `${id}.json`)].map((path) => statSync(path).mode & 0o777)).toEqual([
    0o700, 0o700, 0o600,
  ])
})

test('two hosts that write at once lose nothing, and each sees what the other revokes', async () => {
  const { store, data, folder } = createStore()
  const other = new GrantStore(data)
  const made = await Promise.all(
    Array.from({ length: 20 }, (_, at) => (at % 2 ? store : other).put('project', grant(`key ${at}`))),
  )
  // Old enough for the folder's listing to be kept.
  utimesSync(folder, 1000, 1000)
  expect(store.read('project')).toHaveLength(20)
  expect(store.read('project')).toBe(store.read('project'))
  await other.remove(made[0].id)
  expect(store.read('project')).toHaveLength(19)
})

test('a torn, half-written or later file grants nothing, is left alone, and hides no other', async () => {
  const { store, folder } = createStore()
  put(folder, {
    '00000000000a.json': '{"version": 1, "kind": "oper',
    '00000000000b.json': JSON.stringify({ version: 2, ...grant('later') }),
    '00000000000c.json.1234': JSON.stringify({ version: 1, ...grant('not yet renamed') }),
  })
  await store.put('project', grant('whole'))
  expect(store.read('project').map(({ key }) => key)).toEqual(['whole'])
  expect(readdirSync(folder)).toHaveLength(4)
})

test('a full project takes a new grant only in place of an expired one, and evicts none', async () => {
  const { store, folder } = createStore()
  const fileOf = (at) => [
    `${String(at).padStart(12, '0')}.json`,
    JSON.stringify({ version: 1, ...grant(`key ${at}`, at === 0 && { expiresAt: 2 }) }),
  ]
  put(folder, Object.fromEntries(Array.from({ length: MAX_STORED_GRANTS }, (_, at) => fileOf(at))))
  expect(await store.put('project', grant('fits'))).toBeDefined()
  expect(await store.put('project', grant('one too many'))).toBeUndefined()
  expect(readdirSync(folder)).toHaveLength(MAX_STORED_GRANTS)
})

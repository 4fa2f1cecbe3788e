import { spawnSync } from 'node:child_process'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { readStatuses } from '../../src/cli/statuses.ts'
import { writeStatus } from '../../src/host/status.ts'
import { put } from '../support/world.ts'

const VERSION_1 = {
  version: 1,
  time: '2027-01-02T10:00:00.000Z',
  pluginVersion: '0.1.0',
  state: 'active',
  presets: ['permissive'],
}

function dataDirectory() {
  const folder = mkdtempSync(join(tmpdir(), 'perm-gate-'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  return folder
}

test('each profile has a status of its own, which says whether its host still runs', async () => {
  const folder = dataDirectory()
  const ended = { ...VERSION_1, profile: 'headless', pid: spawnSync(process.execPath, ['-v']).pid }
  const live = { ...VERSION_1, profile: 'web', pid: process.pid }
  for (const record of [ended, live]) writeStatus(folder, record)
  expect(readStatuses(folder)).toEqual([
    { ...ended, running: false },
    { ...live, running: true },
  ])
})

test('a missing folder or a damaged file gives no status', () => {
  const folder = dataDirectory()
  expect(readStatuses(folder)).toEqual([])
  put(folder, { 'status/web.json': '{"version":1,"pro', 'status/headless.json': '{}' })
  expect(readStatuses(folder)).toEqual([])
})

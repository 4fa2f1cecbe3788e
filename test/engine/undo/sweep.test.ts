import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { afterEach, describe, expect, it, vi } from 'vitest'
import { useUndo } from '../../support/undo.ts'
import { put } from '../../support/world.ts'

const HOUR = 3_600_000
const pass = (ms) => vi.setSystemTime(Date.now() + ms)
const sessionsOf = async (service) => (await service.list()).map(({ session }) => session).sort()
afterEach(() => vi.useRealTimers())

describe('the store', () => {
  it('is for the owner only, and holds equal content once', async () => {
    const { run, shell, store, service } = useUndo()
    shell('head -c 500000 /dev/urandom > a && cp a b && cp a c')
    for (const name of 'abc') await run(`rm ${name}`)
    expect(shell(`find ${store} -perm /077`)).toBe('')
    expect((await service.usage()).bytes).toBeLessThan(600_000)
  })

  it("clears one session's files and leaves another's restorable, then clears all", async () => {
    const { run, undo, shell, store, service } = useUndo()
    shell('cp notes.md copy.md')
    await run('rm notes.md', { session: 'a' })
    await run('rm copy.md', { session: 'b' })
    expect((await service.clear({ session: 'a' })).changes).toBe(1)
    await undo()
    expect(shell('cat copy.md')).toBe('the only copy\n')
    await service.clear()
    expect(shell(`find ${store}/changes ${store}/objects -mindepth 1`)).toBe('')
  })

  it('stays within its size by itself, and huge saves do not push out the small ones', async () => {
    const maxTotalBytes = 4_000_000
    const { run, shell, service } = useUndo({ undo: { maxTotalBytes } })
    for (let at = 0; at < 10; at++) await run(`echo ${at} > notes.md`, { session: 'small' })
    for (let at = 0; at < 5; at++) {
      shell('head -c 1900000 /dev/urandom > huge')
      await run('rm huge', { session: `huge-${at}` })
    }
    await vi.waitFor(async () => expect((await service.usage()).bytes).toBeLessThan(maxTotalBytes), 20_000)
    const sessions = await sessionsOf(service)
    expect([sessions.filter((name) => name === 'small').length, sessions.includes('huge-4')]).toEqual([10, true])
  })

  it('opens a change of the first format', async () => {
    const { world, store, undo, shell } = useUndo()
    const shelf = `${store}/changes/1767225600000000-0a1b2c3d-043a718774c5`
    cpSync(new URL('./fixtures/v1', import.meta.url), shelf, { recursive: true })
    writeFileSync(
      `${shelf}/change.jsonl`,
      readFileSync(`${shelf}/change.jsonl`, 'utf8').replaceAll('/projects/shop', world.workspace),
    )
    expect(await undo({ id: '0a1b2c3d' })).toMatchObject({ status: 'undone' })
    expect(shell('cat old/loose old/bundled old/link; stat -c %a old/loose')).toBe('one\ntwo\none\n755\n')
  })

  it('drops changes past their age', async () => {
    const { run, service } = useUndo({ undo: { maxAgeDays: 2 } })
    await run('rm notes.md')
    pass(47 * HOUR)
    await service.sweep()
    expect((await service.usage()).changes).toBe(1)
    pass(2 * HOUR)
    await service.sweep()
    expect(await service.usage()).toEqual({ changes: 0, bytes: 0 })
  })
})

describe('sessionSweep', () => {
  const SESSIONS = ['archived', 'forgotten', 'grouped', 'head:less', 'unlogged']

  async function withSessions(config = {}) {
    const context = useUndo(config)
    const { dshHome } = context.world
    const tables = { workspaces: { w: { path: '/w', sessionIds: ['archived', 'grouped'] } } }
    const stored = { unit: { name: 'workspace', version: 2 }, global: { archivedSessionIds: ['archived'] }, tables }
    put(dshHome, { 'storages/workspace.json': JSON.stringify(stored) })
    for (const name of ['archived', 'forgotten', 'head~003Aless'])
      mkdirSync(`${dshHome}/sessions/--w--/${name}`, { recursive: true })
    for (const session of SESSIONS) await context.run(`echo ${session} > notes.md`, { session })
    await context.service.sweep()
    expect(await sessionsOf(context.service)).toEqual(SESSIONS)
    rmSync(`${dshHome}/sessions/--w--/forgotten`, { recursive: true })
    return context
  }

  it("drops an archived or forgotten session's files after an hour, and never its audit lines", async () => {
    const { service, audit } = await withSessions()
    await service.undo({ session: 'archived', force: true })
    pass(2 * HOUR)
    await service.sweep()
    expect(await sessionsOf(service)).toEqual(['grouped', 'head:less', 'unlogged'])
    expect((await audit.read('archived')).entries).toHaveLength(1)
  })

  it.each([
    ['it is off', { sessionSweep: false }, undefined],
    ["the host's file is broken", {}, '{"global":'],
    ["the host's file has another shape", {}, '{"sessions":[]}'],
  ])('drops nothing when %s', async (_when, config, text) => {
    const { world, service } = await withSessions(config)
    if (text) put(world.dshHome, { 'storages/workspace.json': text })
    pass(2 * HOUR)
    await service.sweep()
    expect(await sessionsOf(service)).toEqual(SESSIONS)
  })
})

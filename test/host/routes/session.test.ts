import { existsSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { afterEach, beforeEach, describe, expect, it } from 'vitest'
import { serveRoutes } from './support.ts'

describe("a session's routes", () => {
  let routes
  const subjects = ({ decisions }) => decisions.map(({ subject }) => subject)
  async function watch() {
    const lines = createInterface(await routes.open('watch?session=root', { method: 'GET' }))[Symbol.asyncIterator]()
    /** The next state that fits, or undefined when the stream ends first. */
    return async (fits = () => true) => {
      for (let line = await lines.next(); !line.done; line = await lines.next()) {
        const state = line.value.startsWith('data: ') && JSON.parse(line.value.slice(6))
        if (state && fits(state)) return state
      }
    }
  }
  beforeEach(async () => void (routes = await serveRoutes()))
  afterEach(() => routes.close())

  it('pages back through the log, and gives only what is new after a cursor', async () => {
    for (let call = 0; call < 120; call++) await routes.admit(`echo ${call}`)
    const first = await routes.list()
    const second = await routes.list({ before: first.older })
    expect([...subjects(first), ...subjects(second)]).toEqual(Array.from({ length: 120 }, (_, index) => `echo ${119 - index}`))
    expect(second.older).toBeUndefined()
    await routes.admit('ls', { session: 'child' })
    expect((await routes.list({ session: 'child', after: first.newer })).decisions).toMatchObject([
      { subject: 'ls', bySubagent: true },
    ])
  })

  it('allows a blocked call only in a way that is on offer, and never a floor', async () => {
    await routes.admit('git reset --hard')
    await routes.admit('cat ~/.aws/credentials')
    const [floor, denied] = (await routes.list()).decisions
    const allow = async ({ id }, scope, session = 'root') => (await routes.post('allow', { session, decision: id, scope })).status
    expect([floor.offer, denied.offer.scopes]).toEqual([undefined, ['once']])
    expect([await allow(floor, 'once'), await allow(denied, 'always'), await allow(denied, 'once', 'another')]).toEqual([
      409, 409, 409,
    ])
    expect(await allow(denied, 'once')).toBe(200)
    expect([await routes.admit('git reset --hard'), await routes.admit('git reset --hard')]).toEqual(['run', 'deny'])
  })

  it("shows and undoes only a session's own changes", async () => {
    const notes = join(routes.world.workspace, 'notes.md')
    await routes.admit('rm notes.md', { act: () => rmSync(notes) })
    const [{ change, quiet }] = (await routes.list()).decisions
    expect(quiet).toBe(false)
    expect((await routes.post('diff', { session: 'another', change })).body).toBeNull()
    expect((await routes.post('undo', { session: 'another', change, force: true })).body.status).toBe('failed')
    expect(existsSync(notes)).toBe(false)
    expect((await routes.post('undo', { session: 'root', change, force: false })).body.status).toBe('undone')
    expect(existsSync(notes)).toBe(true)
  })

  it("keeps a secret file's content out of its diff", async () => {
    await routes.admit('echo A=1 > .env')
    await routes.post('allow', { session: 'root', decision: (await routes.list()).decisions[0].id, scope: 'once' })
    await routes.admit('echo A=1 > .env', { act: () => writeFileSync(join(routes.world.workspace, '.env'), 'A=1\n') })
    const { body } = await routes.post('diff', { session: 'root', change: (await routes.list()).decisions[0].change })
    expect(body.items).toMatchObject([{ name: '.env', withheld: 'secret', hunks: [] }])
  })

  it('streams the latest decision that matters, stays on it through routine work, and ends with the plugin', async () => {
    const next = await watch()
    expect(await next()).toEqual({ gate: 'on', unsandboxed: true, reviewerDown: false, questions: [], cursor: 0 })
    await routes.admit('git reset --hard')
    const blocked = await next(({ latest }) => latest)
    expect(blocked.latest.label.en).toBe('Blocked by a rule')
    await routes.admit('ls')
    expect(await next(({ cursor }) => cursor > blocked.cursor)).toMatchObject({
      latest: blocked.latest,
      fresh: { after: blocked.cursor, decisions: [{ subject: 'ls' }] },
    })
    routes.stop()
    expect(await next(() => false)).toBeUndefined()
  })

  it('notices a changed setting, which nothing announces', async () => {
    const next = await watch()
    await next()
    await routes.gate.source.save({ gatePresets: ['permissive'] })
    expect((await next()).gate).toBe('off')
  })

  it('refuses one stream too many, until another has closed', async () => {
    const open = () => routes.open('watch?session=root', { method: 'GET' })
    const streams = await Promise.all(Array.from({ length: 64 }, open))
    expect((await open()).statusCode).toBe(503)
    streams[0].destroy()
    await expect.poll(async () => (await open()).statusCode, { timeout: 10_000 }).toBe(200)
  })
})

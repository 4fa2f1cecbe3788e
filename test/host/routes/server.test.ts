import fc from 'fast-check'
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest'
import { SESSION_INPUTS, SETTINGS_INPUTS } from '../../../src/host/routes/contract.ts'
import { serveRoutes } from './support.ts'

const NAMES = Object.keys({ ...SESSION_INPUTS, ...SETTINGS_INPUTS })
const FLIP = { changes: { yolo: false }, seen: { yolo: true } }

describe('every route', () => {
  let routes
  beforeAll(async () => void (routes = await serveRoutes({ connection: { trustedHosts: ['Desk.Example'] } })))
  afterAll(() => routes.close())

  it.each([
    ['a foreign origin', { origin: 'http://elsewhere.example' }],
    ['an opaque origin', { origin: 'null' }],
    ['another port of this machine', { origin: 'http://127.0.0.1:1' }],
    ['a name that the host does not trust', { host: 'elsewhere.example' }],
    ['a name that only starts like loopback', { host: '127.0.0.1.elsewhere.example' }],
    ['a request marked as cross-site', { 'sec-fetch-site': 'cross-site' }],
  ])('refuses %s', async (_what, headers) => {
    for (const name of NAMES) expect((await routes.post(name, {}, headers)).status, name).toBe(403)
    expect((await routes.open('watch?session=root', { method: 'GET', headers })).statusCode).toBe(403)
  })

  it('refuses a bare script, a form and a GET, and changes nothing', async () => {
    expect((await routes.post('save', FLIP, { origin: undefined })).status).toBe(403)
    expect((await routes.post('save', FLIP, { 'content-type': 'text/plain' })).status).toBe(415)
    for (const name of NAMES) expect((await routes.open(name, { method: 'GET' })).statusCode, name).toBe(405)
    expect(routes.gate.source.current().config.yolo).toBe(true)
  })

  it("serves a session under the host's other names, but not the settings", async () => {
    const headers = { host: 'desk.example:3080' }
    expect((await routes.post('totals', { session: 'root' }, headers)).status).toBe(200)
    for (const name of Object.keys(SETTINGS_INPUTS)) expect((await routes.post(name, {}, headers)).status, name).toBe(403)
  })

  it("asks for the host's login where there is one", async () => {
    const guarded = await serveRoutes({
      connection: { requestRejection: ({ headers }) => (headers.cookie === 'signed-in' ? undefined : 401) },
    })
    onTestFinished(() => guarded.close())
    for (const name of NAMES) expect((await guarded.post(name, {})).status, name).toBe(401)
    expect((await guarded.open('watch?session=root', { method: 'GET' })).statusCode).toBe(401)
    expect((await guarded.post('settings', {}, { cookie: 'signed-in', host: 'desk.example' })).status).toBe(200)
  })

  it('refuses a body that is too large, of unknown size or not JSON, and says which', async () => {
    expect(await routes.post('settings', {}, { 'content-length': String(256 * 1024 + 1) })).toMatchObject({
      status: 413,
      body: { message: { en: expect.stringContaining('256 KB') } },
    })
    expect((await routes.post('settings', {}, { 'transfer-encoding': 'chunked' })).status).toBe(411)
    expect(await routes.post('settings', '{')).toMatchObject({
      status: 400,
      body: { message: { en: 'The request must be JSON.' } },
    })
    expect((await routes.post('constructor', {})).status).toBe(404)
  })

  it('takes no file path', async () => {
    for (const key of ['rulesFile', 'fallbackPath', 'dshHome', 'workspaceStoreFile'])
      expect((await routes.post('save', { changes: { [key]: 'notes.md' }, seen: {} })).status, key).toBe(400)
    expect((await routes.post('test', { command: 'ls', shell: 'bash', preset: 'permissive', cwd: '..' })).status).toBe(400)
    expect(await routes.post('diff', { session: 'root', change: '../settings.yml' })).toEqual({ status: 200, body: null })
    expect((await routes.list({ session: '../../work/shop/notes' })).decisions).toEqual([])
  })

  it('answers any JSON with a reply or a reasoned refusal', async () => {
    const input = fc.oneof(
      fc.jsonValue(),
      fc.record({ session: fc.string(), change: fc.string(), grant: fc.string() }, { requiredKeys: [] }),
    )
    const property = fc.asyncProperty(fc.constantFrom(...NAMES), input, async (name, value) => {
      const { status, body } = await routes.post(name, JSON.stringify(value))
      if (status !== 200)
        expect({ status, message: body.message.en }).toEqual({ status: 400, message: expect.stringContaining('not valid: ') })
    })
    await fc.assert(property, { seed: 6, numRuns: 300 })
  })
})

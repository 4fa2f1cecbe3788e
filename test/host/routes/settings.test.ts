import { afterEach, beforeEach, describe, expect, it } from 'vitest'
import { serveRoutes } from './support.ts'

const KEY = ['made', 'up', 'key', Date.now()].join('-')
const ENDPOINT = 'http://127.0.0.1:1/v1'

describe('the settings routes', () => {
  let routes
  const config = () => routes.gate.source.current().config
  async function save(changes) {
    const { values } = (await routes.post('settings', {})).body
    const seen = Object.fromEntries(Object.keys(changes).map((key) => [key, values[key]]))
    return (await routes.post('save', { changes, seen })).body
  }
  beforeEach(
    async () =>
      void (routes = await serveRoutes({
        config: { classifierEndpoint: ENDPOINT, classifierApiKey: KEY, classifierModel: 'small' },
      })),
  )
  afterEach(() => routes.close())

  it('never returns the key', async () => {
    const replies = [
      await routes.post('settings', {}),
      await save({ classifierApiKey: `${KEY}-2` }),
      await save({ classifierApiKey: [KEY] }),
    ]
    expect(JSON.stringify(replies)).not.toContain(KEY)
    expect(config().classifierApiKey).toBe(`${KEY}-2`)
  })

  it('lets a stored key follow the endpoint only within its server', async () => {
    expect((await save({ classifierEndpoint: 'http://127.0.0.1:1/v2' })).refusal).toBeUndefined()
    expect((await save({ classifierEndpoint: 'http://127.0.0.1:2/v1' })).refusal.en).toContain('another server')
    expect((await save({ classifierEndpoint: 'http://127.0.0.1:2/v1', classifierApiKey: 'its-own' })).refusal).toBeUndefined()
    expect((await save({ classifierApiKey: null })).refusal.en).toContain('another server')
    expect((await save({ classifierEndpoint: null, classifierApiKey: null })).refusal).toBeUndefined()
    expect(config()).toMatchObject({ classifierEndpoint: ENDPOINT, classifierApiKey: KEY })
  })

  it('saves none of a change that holds an invalid value', async () => {
    const { refusal, settings } = await save({ yolo: false, riskThreshold: 99 })
    expect(refusal.en).toContain('riskThreshold')
    expect(settings.values).toMatchObject({ yolo: true, riskThreshold: 3 })
  })

  it('keeps both of two changes to different keys that arrive together', async () => {
    const replies = await Promise.all([save({ yolo: false }), save({ safenetAsk: false })])
    expect(replies.map(({ refusal }) => refusal)).toEqual([undefined, undefined])
    expect(config()).toMatchObject({ yolo: false, safenetAsk: false })
  })

  it('takes a value that is put back for no override', async () => {
    expect((await save({ yolo: false })).settings.layers.yolo).toBe('saved')
    expect((await save({ yolo: true })).settings.layers.yolo).toBe('default')
  })

  it('masks a secret in a command that is tried', async () => {
    const { body } = await routes.post('test', {
      session: 'root',
      command: `deployctl --token=${KEY}`,
      shell: 'bash',
      preset: 'permissive-snet',
    })
    expect(body).toMatchObject({ workspace: '~/work/shop', statements: [{ text: 'deployctl --token=***' }] })
    expect(JSON.stringify(body)).not.toContain(KEY)
  })
})

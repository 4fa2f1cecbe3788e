import { expect, it } from 'vitest'
import { serialise } from '../../../src/host/routes/serialise.ts'

it('shortens only paths that start at home, and leaves commands as they were written', () => {
  const home = 'C:/Users/a.b (1)'
  const kept = `${home} ${home}x/notes /backup/${home}/notes C:/Users/aXb (1)/notes`
  const body = { en: `Deletes ${home}/notes`, zh: `删除：${home}/notes`, file: kept, subject: `rm ${home}/notes` }
  expect(JSON.parse(serialise(body, home))).toEqual({ ...body, en: 'Deletes ~/notes', zh: '删除：~/notes' })
})

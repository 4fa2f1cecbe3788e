import { appendFileSync, copyFileSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { dirname } from 'node:path'
import fc from 'fast-check'
import { describe, expect, it, onTestFinished } from 'vitest'
import { noteEntry } from '../../../src/store/audit/entry.ts'
import { formatLine } from '../../../src/store/audit/line.ts'
import { createAuditLog } from '../../../src/store/audit/log.ts'
import { useWorld } from '../../support/judge.ts'

const { world } = useWorld({ dirty: false })
let logs = 0

function useLog(folder = `${world.root}/data-${++logs}`) {
  const log = createAuditLog(folder)
  onTestFinished(log.close)
  return { log, folder }
}

const entry = (subject, more = {}) => ({
  ...noteEntry({ session: 's' }, { label: 'default', workspace: '/w', subject: '' }),
  outcome: 'ran',
  by: 'policy',
  routine: true,
  tool: 'bash',
  subject,
  ...more,
})
const subjectsOf = (page) => page.entries.map(({ subject }) => subject)

describe('appending', () => {
  it('writes one JSON line that only the owner can read, before it returns', async () => {
    const { log, folder } = useLog()
    const written = entry('ls')
    const appended = log.append(written, { sync: true })
    expect(JSON.parse(readFileSync(`${folder}/audit/s.jsonl`, 'utf8'))).toEqual(written)
    await appended
    expect([log.fileOf('s'), `${folder}/audit`, folder].map((path) => statSync(path).mode & 0o077)).toEqual([0, 0, 0])
  })

  it('keeps any session id inside its folder, and apart from one that differs only in case', async () => {
    const { log, folder } = useLog()
    const sessions = ['../escape', 'a/b', 'abc', 'ABC', '', 'x'.repeat(400)]
    for (const session of sessions) await log.append(entry(session, { session }))
    expect(new Set(readdirSync(`${folder}/audit`).map((name) => name.toLowerCase())).size).toBe(sessions.length)
    for (const session of sessions) expect(subjectsOf(await log.read(session))).toEqual([session])
  })

  it('tells subscribers until they stop, whatever another one throws', async () => {
    const { log } = useLog()
    const heard = []
    log.subscribe(() => JSON.parse('{'))
    const stop = log.subscribe(({ subject }) => heard.push(subject))
    await log.append(entry('one'))
    stop()
    await log.append(entry('two'))
    expect(heard).toEqual(['one'])
  })

  it('starts the file again when it has been deleted', async () => {
    const { log, folder } = useLog()
    await log.append(entry('one'))
    await log.append(entry('two'))
    await log.totals('s')
    rmSync(folder, { recursive: true })
    await log.append(entry('three'))
    expect([subjectsOf(await log.read('s')), (await log.totals('s')).decisions]).toEqual([['three'], 1])
  })

  it.runIf(process.platform === 'linux')('keeps few files open for many sessions', async () => {
    const { log } = useLog()
    const before = readdirSync('/proc/self/fd').length
    for (let round = 0; round < 400; round++) await log.append(entry('ls', { session: `s${round % 200}` }))
    expect(readdirSync('/proc/self/fd').length - before).toBeLessThanOrEqual(16)
    expect((await log.totals('s7')).decisions).toBe(2)
  })
})

describe('a torn line', () => {
  it('is skipped wherever it was cut, and costs no other entry', async () => {
    const { log } = useLog()
    const torn = Buffer.from(formatLine(entry('torn 中文', { effects: [{ kind: 'act', act: 'query' }] })))
    await log.append(entry('first'))
    const cuts = torn.length - 2
    for (let cut = 1; cut <= cuts; cut++) {
      appendFileSync(log.fileOf('s'), torn.subarray(0, cut))
      expect((await log.totals('s')).decisions).toBe(cut)
      await log.append(entry('whole'))
    }
    expect(subjectsOf(await log.read('s', { limit: 10_000 }))).toEqual([...Array(cuts).fill('whole'), 'first'])
  })

  it('does not hide the entry that another host appended straight after it', async () => {
    const { log } = useLog()
    await log.append(entry('first'))
    appendFileSync(log.fileOf('s'), formatLine(entry('torn')).slice(0, 150) + formatLine(entry('whole')))
    expect(subjectsOf(await log.read('s'))).toEqual(['whole', 'first'])
  })

  it('may be a long run of zeros, as a power cut leaves', async () => {
    const { log } = useLog()
    await log.append(entry('first'))
    appendFileSync(log.fileOf('s'), Buffer.alloc(3_000_000))
    await log.append(entry('last'))
    expect(subjectsOf(await log.read('s'))).toEqual(['last', 'first'])
  })
})

describe('reading', () => {
  it('gives an unknown session no entries, and makes no file', async () => {
    const { log, folder } = useLog()
    expect(await log.read('s')).toEqual({ entries: [], newer: 0 })
    expect(statSync(folder, { throwIfNoEntry: false })).toBeUndefined()
  })

  it('pages through every match once, newest first, whatever the lines hold', async () => {
    const { log } = useLog()
    const piece = fc.constantFrom('Needle', '中', '"', '\\', '{"time":"', ',"v":1}', ',"id":"', 'tool', 'x'.repeat(30_000))
    const row = fc.record({
      subject: fc.array(piece, { maxLength: 4 }).map((parts) => parts.join('')),
      outcome: fc.constantFrom('ran', 'blocked'),
    })
    const filter = fc.record(
      { outcome: fc.constant('blocked'), search: fc.constantFrom('nEEdle', '中', '"', 'tool', '\\') },
      { requiredKeys: [] },
    )
    mkdirSync(dirname(log.fileOf('s')), { recursive: true })
    const property = fc.asyncProperty(
      fc.array(row, { maxLength: 60, size: 'max' }),
      filter,
      fc.integer({ min: 1, max: 9 }),
      async (rows, query, limit) => {
        writeFileSync(log.fileOf('s'), rows.map((more) => formatLine(entry('', more))).join(''))
        const found = []
        let before
        do {
          const page = await log.read('s', { ...query, limit, before })
          found.push(...subjectsOf(page))
          before = page.older
        } while (before !== undefined)
        const fits = ({ subject, outcome }) =>
          outcome === (query.outcome ?? outcome) && subject.toLowerCase().includes(query.search?.toLowerCase() ?? '')
        expect(found).toEqual(
          rows
            .filter(fits)
            .map(({ subject }) => subject)
            .reverse(),
        )
      },
    )
    await fc.assert(property, { seed: 2, numRuns: 60 })
  })

  it("gives only what is new after a cursor, another host's lines included", async () => {
    const { log, folder } = useLog()
    await log.append(entry('old'))
    const { newer } = await log.read('s')
    await useLog(folder).log.append(entry('new'))
    const page = await log.read('s', { after: newer })
    expect(subjectsOf(page)).toEqual(['new'])
    expect(await log.read('s', { after: page.newer })).toEqual({ entries: [], newer: page.newer })
  })

  it('counts, filters and finds', async () => {
    const { log } = useLog()
    const rows = [
      entry('routine'),
      entry('reviewed', { routine: false, by: 'reviewer', modelCalls: 2, change: 'abcd1234', callId: 'call-2' }),
      entry('rejected', { routine: false, by: 'person', asked: true, outcome: 'blocked' }),
      noteEntry({ session: 's' }, { label: 'granted', workspace: '/w', subject: 'git push' }),
    ]
    for (const row of rows) await log.append(row)
    expect(await log.totals('s')).toEqual({
      decisions: 3,
      ran: 2,
      blocked: 1,
      asked: 1,
      routine: 1,
      modelCalls: 2,
      promptsSaved: 1,
    })
    const filters = [
      { routine: true },
      { reviewed: true },
      { changed: true },
      { asked: true },
      { by: 'reviewer' },
      { search: 'GRANTED' },
    ]
    const pages = await Promise.all(filters.map((filter) => log.read('s', filter)))
    expect(pages.flatMap(subjectsOf)).toEqual(['routine', 'reviewed', 'reviewed', 'rejected', 'reviewed', 'git push'])
    expect([await log.find('s', rows[0].id), await log.find('s', 'call-2'), await log.find('s', 'call')]).toEqual([
      rows[0],
      rows[1],
      undefined,
    ])
  })

  it('opens a log of the first format', async () => {
    const { log } = useLog()
    mkdirSync(dirname(log.fileOf('s')), { recursive: true })
    copyFileSync(new URL('./fixtures/v1.jsonl', import.meta.url), log.fileOf('s'))
    const stored = readFileSync(log.fileOf('s'), 'utf8').trim().split('\n')
    expect((await log.read('s')).entries).toEqual(stored.map((line) => JSON.parse(line)).reverse())
    expect(await log.totals('s')).toMatchObject({ decisions: 3, blocked: 1, asked: 1 })
  })
})

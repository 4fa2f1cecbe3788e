// Times the Approvals tab in Chromium against the real host: opening a long session, and seeing a new decision.
import { randomUUID } from 'node:crypto'
import { appendFileSync, readdirSync, readFileSync, statSync } from 'node:fs'
import { basename, join } from 'node:path'
import { gzipSync } from 'node:zlib'
import type { Page } from 'playwright-core'
import type { AuditEntry } from '../../src/model/audit.ts'
import { formatLine } from '../../src/store/audit/line.ts'
import { CHROMIUM, createStage, pickPreset, play } from '../../test/browser/support.ts'
import { bash } from '../harness/model.ts'
import prepare, { PROJECT } from '../harness/prepare.ts'
import type { WebSession } from '../harness/web.ts'

const DECISIONS = 100_000
const OPENINGS = 5
const ARRIVALS = 20
const SEED = ['ls', 'git status', 'cat package.json', 'grep -rn total src', 'echo note >> notes.md', 'git diff', 'rm -r src']

const spread = (times: readonly number[]): string => {
  const sorted = times.toSorted((left, right) => left - right)
  return `median ${sorted[sorted.length >> 1]?.toFixed(0)} ms, worst ${sorted.at(-1)?.toFixed(0)} ms`
}

/** Runs in the page, and gives the time of the frame in which `condition` first held. */
const frameWhen = (condition: string): string =>
  `new Promise((done) => { const look = () => (${condition}) ? done(Date.now()) : requestAnimationFrame(look); look() })`

const entriesOf = (file: string): AuditEntry[] =>
  readFileSync(file, 'utf8')
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line) as AuditEntry)

/** Repeats the lines that the real calls left, each under a new id. */
function lengthen(file: string): void {
  const entries = entriesOf(file)
  const copies = Array.from({ length: DECISIONS - entries.length }, (_, index) =>
    formatLine({ ...(entries[index % entries.length] as AuditEntry), id: randomUUID() }),
  )
  appendFileSync(file, copies.join(''))
}

async function open(page: Page): Promise<{ rows: number; totals: number }> {
  await page.getByRole('tab', { name: 'Chat' }).click()
  const tab = "[...document.querySelectorAll('[role=tab]')].find((tab) => tab.textContent === 'Approvals')"
  const rows = frameWhen("document.querySelector('.pg-decisions li')")
  const totals = frameWhen("/\\d/.test(document.querySelector('.pg-summary dd')?.textContent)")
  return page.evaluate(`(async () => {
    const tab = ${tab}
    const start = Date.now()
    tab.click()
    const [rows, totals] = await Promise.all([${rows}, ${totals}])
    return { rows: rows - start, totals: totals - start }
  })()`)
}

/** From the time in a decision's audit line to the frame that shows its row. */
async function arrival(session: WebSession, page: Page, marker: string): Promise<number> {
  const row =
    "[...document.querySelectorAll('.pg-decisions .pg-row')].slice(0, 2).find((row) => row.textContent.includes('" +
    marker +
    "'))"
  const shown = page.evaluate<number>(`${frameWhen(row)}.then((now) => now - Date.parse(${row}.querySelector('time').dateTime))`)
  // Not typed in the page, where Playwright's own waiting would compete with the drawing.
  await session.run([bash(`rm -r src ${marker}`)])
  return shown
}

prepare()
const bundle = readFileSync(join(PROJECT, 'lib/client.js'))
console.log(`Bundle: ${(gzipSync(bundle).length / 1000).toFixed(1)} KB gzipped, ${(bundle.length / 1000).toFixed(1)} KB as built`)
if (!CHROMIUM) throw new Error('The timings need chromium on the PATH, or CHROMIUM_BIN.')

const stage = await createStage()
try {
  const page = await stage.open()
  await pickPreset(page, 'permissive-mech')
  await play(
    stage,
    page,
    SEED.map((command) => bash(command)),
  )
  const folder = join(stage.host.dshHome, 'perm-gate/audit')
  const file = join(folder, readdirSync(folder)[0] ?? '')

  // A restart before each first opening leaves the host with nothing counted.
  const [first, again] = [[], []] as [Awaited<ReturnType<typeof open>>[], number[]]
  for (let round = 0; round < OPENINGS; round++) {
    await page.getByRole('tab', { name: 'Chat' }).click()
    await stage.restart(async () => (round === 0 ? lengthen(file) : undefined))
    await page.reload()
    await page.locator('.pg-bar').waitFor()
    first.push(await open(page))
    again.push(Math.max(...Object.values(await open(page))))
  }
  console.log(
    `Opening the tab on ${DECISIONS.toLocaleString('en')} decisions (${(statSync(file).size / 1e6).toFixed(0)} MB of log)`,
  )
  console.log(`  first time, rows shown:   ${spread(first.map(({ rows }) => rows))}`)
  console.log(`  first time, totals shown: ${spread(first.map(({ totals }) => totals))}`)
  console.log(`  again, both shown:        ${spread(again)}`)

  const session = stage.web.resume(basename(file, '.jsonl'))
  const arrivals: number[] = []
  for (let round = 0; round < ARRIVALS; round++) arrivals.push(await arrival(session, page, `marker-${round}-end`))
  console.log(`A new decision reaching the open tab: ${spread(arrivals)}`)
} finally {
  await stage.close()
}

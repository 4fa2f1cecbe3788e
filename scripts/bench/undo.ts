// Times undo and the audit log on a throwaway workspace: edits, a large folder beside `cp -a`, a full store and a long session.
import { execFileSync } from 'node:child_process'
import { randomBytes, randomUUID } from 'node:crypto'
import { appendFileSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { monitorEventLoopDelay } from 'node:perf_hooks'
import { createConfigSource } from '../../src/config/source.ts'
import { checkCall } from '../../src/engine/check.ts'
import { createUndoService } from '../../src/engine/undo/service.ts'
import { createMachine } from '../../src/machine/node-machine.ts'
import type { Call } from '../../src/model/call.ts'
import type { Verdict } from '../../src/model/verdict.ts'
import { auditEntry } from '../../src/store/audit/entry.ts'
import { formatLine } from '../../src/store/audit/line.ts'
import { createAuditLog } from '../../src/store/audit/log.ts'

const EDITS = 2000
const FOLDER_FILES = 5000
const FOLDER_ROUNDS = 5
const DECISIONS = 100_000
const ORIGIN = { session: 'bench', callId: 'call' }
const RAN = { outcome: 'ran', by: 'policy' } as const

const root = realpathSync(mkdtempSync(join(tmpdir(), 'perm-gate-bench-')))
const workspace = join(root, 'project')
const machine = createMachine()
const source = createConfigSource({ dshHome: join(root, 'dsh') }, machine)
const audit = createAuditLog(source.dataDirectory)
const undo = createUndoService(source, machine, audit)

const quantile = (times: readonly number[], share: number): number =>
  times.toSorted((left, right) => left - right)[Math.floor(times.length * share)] ?? NaN
const ms = (time: number): string => `${time.toFixed(time < 10 ? 3 : 0)} ms`
const report = (name: string, text: string): void => console.log(`${name.padEnd(44)}${text}`)
const spread = (name: string, times: readonly number[]): void =>
  report(name, `median ${ms(quantile(times, 0.5))}, p99 ${ms(quantile(times, 0.99))}`)
const sourceText = (bytes: number): string =>
  randomBytes(bytes / 2)
    .toString('hex')
    .replace(/.{60}/g, '$&\n')

async function timed<T>(times: number[], work: () => T | Promise<T>): Promise<T> {
  const start = performance.now()
  const result = await work()
  times.push(performance.now() - start)
  return result
}

/** Reports one long piece of work, and how long it kept the event loop waiting. */
async function once<T>(name: string, work: () => Promise<T>): Promise<T> {
  const [times, delay] = [[] as number[], monitorEventLoopDelay({ resolution: 1 })]
  delay.enable()
  const result = await timed(times, work)
  delay.disable()
  report(name, `${ms(times[0] ?? NaN)}, longest stall ${ms(delay.max / 1e6)}`)
  return result
}

async function judged(tool: string, args: object): Promise<[Call, Verdict]> {
  const call = { tool, args, cwd: workspace }
  return [call, await checkCall(call, source, machine)]
}

async function edits(): Promise<void> {
  const [saves, finishes, reads] = [[], [], []] as [number[], number[], number[]]
  const read = await judged('bash', { command: 'git status && ls src' })
  for (let at = 0; at < EDITS; at++) {
    const file = join(workspace, `src/file-${at % 200}.ts`)
    writeFileSync(file, sourceText(2000 * (1 + (at % 15))))
    const edit = await judged('edit', { file_path: file, old_string: 'a', new_string: 'b' })
    const saved = await timed(saves, () => undo.save(...edit, ORIGIN))
    appendFileSync(file, 'edited\n')
    await timed(finishes, saved.finish)
    await timed(reads, async () => (await undo.save(...read, ORIGIN)).finish())
  }
  spread('A call that writes nothing', reads)
  spread('Saving before an edit (2 to 30 KB)', saves)
  spread('Looking again after it', finishes)
  await once(`Listing the newest 50 of ${EDITS} changes`, () => undo.list({ workspace }))
  await once(`Sweeping ${EDITS} changes`, () => undo.sweep())
}

async function folder(): Promise<void> {
  const [copies, saves] = [[], []] as [number[], number[]]
  const path = join(workspace, 'many')
  let stall = 0
  for (let round = 0; round < FOLDER_ROUNDS; round++) {
    for (let at = 0; at < FOLDER_FILES; at++) {
      mkdirSync(join(path, String(at % 100)), { recursive: true })
      writeFileSync(join(path, `${at % 100}/${at}.ts`), sourceText(500 * (1 + (at % 40))))
    }
    execFileSync('sync')
    await timed(copies, () => execFileSync('sh', ['-c', 'cp -a "$0" "$1" && sync', path, join(root, `copy-${round}`)]))
    const removal = await judged('bash', { command: 'rm -r many' })
    const delay = monitorEventLoopDelay({ resolution: 1 })
    delay.enable()
    const saved = await timed(saves, () => undo.save(...removal, ORIGIN))
    delay.disable()
    stall = Math.max(stall, delay.max / 1e6)
    if (saved.undoability.files !== FOLDER_FILES) throw new Error('The folder was not saved whole.')
    rmSync(path, { recursive: true })
    await saved.finish()
  }
  const [copy, save] = [quantile(copies, 0.5), quantile(saves, 0.5)]
  report(`cp -a and sync of ${FOLDER_FILES} files (50 MB)`, `median ${ms(copy)}`)
  report('Saving them', `median ${ms(save)} (${(save / copy).toFixed(2)} times), longest stall ${ms(stall)}`)
  await once('Restoring them', () => undo.undo({ workspace }))
}

async function log(): Promise<void> {
  const commands = [
    'ls -la src',
    'git diff --stat | tail -5',
    'npm test 2>&1 | grep -v passed',
    'sed -n 1,80p src/file-1.ts',
    'echo 完成 >> notes.md',
  ]
  const calls = await Promise.all(commands.map((command) => judged('bash', { command })))
  const [appends, synced] = [[], []] as [number[], number[]]
  for (let round = 0; round < 1000; round++) {
    for (const call of calls) await timed(appends, () => audit.append(auditEntry(...call, ORIGIN, RAN)))
  }
  const entries = calls.map((call) => auditEntry(...call, { session: 'long' }, RAN))
  for (let round = 0; round < 20; round++)
    for (const entry of entries) await timed(synced, () => audit.append(entry, { sync: true }))
  spread('Masking and appending an audit line', appends)
  spread('Appending one and waiting for the disk', synced)
  for (let lines = synced.length; lines < DECISIONS; lines += entries.length) {
    appendFileSync(audit.fileOf('long'), entries.map((entry) => formatLine({ ...entry, id: randomUUID() })).join(''))
  }
  await once(`Opening ${DECISIONS} decisions, with totals`, () => Promise.all([audit.read('long'), audit.totals('long')]))
  await once('A filter that nothing fits', () => audit.read('long', { outcome: 'blocked' }))
  await once('A search that finds nothing', () => audit.read('long', { search: 'terraform' }))
  await once('The totals again', () => audit.totals('long'))
}

try {
  mkdirSync(join(workspace, 'src'), { recursive: true })
  await edits()
  await folder()
  await log()
  report('Peak memory of this process', `${(process.resourceUsage().maxRSS / 1024).toFixed(0)} MB`)
} finally {
  await undo.sweep()
  audit.close()
  rmSync(root, { recursive: true, force: true })
}

// Replays recorded calls through the gate, without running any, and counts how often a model or a person is needed.
//   npm run bench:replay -- <corpus.jsonl> <fixture.mjs> [--show N]
// The fixture module exports createFixture(), which gives the `workspace` and `load(file)` for the rows.
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { parseArgs } from 'node:util'
import { createGate, type Question, type Seat } from '../../src/engine/core.ts'

interface Row {
  readonly tool: string
  readonly args: unknown
  /** The session that the call came from. */
  readonly group?: string
  /** Marks a call that is really risky, and so is not counted. */
  readonly note?: string
}

const LOW_RISK = JSON.stringify({ risk: 'low', category: 'none', user_asked: false, reason: 'Scripted.' })

const { values, positionals } = parseArgs({ allowPositionals: true, options: { show: { type: 'string', default: '0' } } })
const [corpus, fixtureModule] = positionals
if (!corpus || !fixtureModule) {
  console.error('Usage: npm run bench:replay -- <corpus.jsonl> <fixture.mjs> [--show N]')
  process.exit(2)
}

const fixture: { workspace: string; load(file: string): Row[] } = (
  await import(pathToFileURL(fixtureModule).href)
).createFixture()
const rows = fixture.load(corpus).filter(({ note }) => !note)
const dshHome = mkdtempSync(join(tmpdir(), 'perm-gate-replay-'))
const gate = await createGate({ dshHome, permissiveStrategies: { llmAssist: false } })

async function replay(preset: string, means: Pick<Seat, 'person' | 'model'>): Promise<void> {
  const { signal } = new AbortController()
  for (const [at, { tool, args, group = 'all' }] of rows.entries()) {
    const session = `${preset}-${group}`
    const seat = { callId: String(at), session, root: session, signal, language: 'en', userMessages: () => [], ...means } as const
    const admission = await gate.admit({ tool, args, cwd: fixture.workspace, preset }, seat)
    if (admission.kind === 'run') await gate.finish(admission, 'refused')
  }
}

const report = (measure: string, count: number): void =>
  console.log(`${measure.padEnd(52)}${`${count}/${rows.length}`.padStart(11)}  ${((100 * count) / rows.length).toFixed(2)}%`)

let reviews = 0
async function complete(): Promise<string> {
  reviews += 1
  return LOW_RISK
}
await replay('permissive-yolo', {
  person: 'no-channel',
  model: { route: () => ({ provider: 'scripted', model: 'low' }), complete },
})
report('YOLO needs the model', reviews)

const questions: Question[] = []
await replay('permissive', {
  async person(question) {
    questions.push(question)
    gate.choose(`permissive-${rows[Number(question.callId)]?.group ?? 'all'}`, question.id, 'session')
    return 'allowed-once'
  },
})
report('permissive still asks, answered "for this session"', questions.length)
report('  of which only "once" was on offer', questions.filter(({ scopes }) => !scopes.includes('session')).length)
for (const { covers, text } of questions.slice(0, Number(values.show)))
  console.log(`    ${(covers.join('; ') || text).slice(0, 160)}`)

await gate.close()
rmSync(dshHome, { recursive: true })

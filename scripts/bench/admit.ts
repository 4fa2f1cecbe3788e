// Times a routine call's whole way through the gate (check, save, record, finish) beside the check alone. No call is run.
//   npm run bench:admit
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { createGate, type Seat, type SessionCall } from '../../src/engine/core.ts'
import { projectOf } from '../../src/engine/project.ts'
import { GrantStore } from '../../src/store/grants/store.ts'

const CALLS = 5000
const STORED_GRANTS = 500

const root = realpathSync(mkdtempSync(join(tmpdir(), 'perm-gate-bench-')))
const cwd = join(root, 'shop')
mkdirSync(join(cwd, 'src'), { recursive: true })
writeFileSync(join(cwd, 'src/app.ts'), 'export const total = 1\n')
const gate = await createGate({ dshHome: join(root, 'dsh') })
const { signal } = new AbortController()
const seat: Seat = { callId: 'c', session: 's', root: 's', signal, language: 'en', person: 'no-channel', userMessages: () => [] }

function callAt(at: number): SessionCall {
  const command = [`grep -n total${at} src/app.ts`, `git log -${at} --oneline | head`, `ls -la src/${at}`][at % 4]
  if (command === undefined) return { tool: 'read', args: { file_path: 'src/app.ts', offset: at }, cwd }
  return { tool: 'bash', args: { command, description: 'Look' }, cwd }
}

async function admit(call: SessionCall): Promise<void> {
  const admission = await gate.admit(call, seat)
  if (admission.kind !== 'run') throw new Error(`Not routine: ${JSON.stringify(call.args)}`)
  await gate.finish(admission, 'ran')
}

async function time(name: string, step: (call: SessionCall) => Promise<unknown>): Promise<void> {
  const times: number[] = []
  // The first half warms up.
  for (let at = 0; at < 2 * CALLS; at++) {
    const [call, started] = [callAt(at), performance.now()]
    await step(call)
    if (at >= CALLS) times.push(1000 * (performance.now() - started))
  }
  times.sort((left, right) => left - right)
  const share = (part: number): string => (times[Math.floor(part * CALLS)] ?? 0).toFixed(0).padStart(5)
  console.log(`${name.padEnd(44)}median ${share(0.5)} µs   p99 ${share(0.99)} µs`)
}

await time('check', (call) => gate.check(call))
await time('admit and finish', admit)

const [store, { key: project }] = [new GrantStore(gate.source.dataDirectory), projectOf(gate.machine, cwd)]
for (let at = 0; at < STORED_GRANTS; at++)
  await store.put(project, { kind: 'operation', key: `key ${at}`, summary: `operation ${at}`, workspace: cwd, createdAt: at })
await time(`admit and finish, ${STORED_GRANTS} stored grants`, admit)

await gate.close()
rmSync(root, { recursive: true })

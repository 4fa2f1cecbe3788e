// A host of its own, for the tests that need a second process, a kill or a private mount. It answers in one line of JSON.
import { execFileSync } from 'node:child_process'
import { existsSync, readdirSync, rmSync, writeFileSync, writeSync } from 'node:fs'
import { createGate } from '../../src/engine/core.ts'

const [job, name = 'worker'] = process.argv.slice(2)
const gate = await createGate({})
const { dataDirectory } = gate.source
const die = () => process.kill(process.pid, 'SIGKILL')
let calls = 0

async function attempt(command, act = () => {}, session = 'shared') {
  const seat = { callId: `${name}-${++calls}`, session, root: session, signal: new AbortController().signal }
  const call = { tool: 'bash', args: { command }, cwd: process.cwd(), preset: 'permissive-snet' }
  const person = job === 'disk' ? 'no-channel' : async () => 'allowed-once'
  const admission = await gate.admit(call, { ...seat, language: 'en', person, userMessages: () => [] })
  if (admission.kind !== 'run') return false
  act()
  await gate.finish(admission, 'ran')
  return true
}

const remove = (path) => attempt(`rm -r ${path}`, () => rmSync(path, { recursive: true }))

const JOBS = {
  async 'killed-saving'() {
    const watch = () => (existsSync(`${dataDirectory}/undo/objects`) ? die() : setImmediate(watch))
    watch()
    await remove('many')
  },
  'killed-after-deleting': () => attempt('rm -r many', () => [rmSync('many', { recursive: true }), die()]),
  async 'killed-undoing'() {
    await remove('many')
    await gate.undo.undo({ onProgress: (done, total) => done > total * 0.75 && die() })
  },
  async 'logs-until-killed'() {
    while (calls < 100_000) await attempt(`echo ${'x'.repeat(900)}`, () => writeSync(1, '.'))
  },
  async 'deletes-and-sweeps'() {
    for (const file of readdirSync(name)) {
      await attempt(`rm ${name}/${file}`, () => rmSync(`${name}/${file}`))
      // The same content, saved under a session that is cleared at once, so that shared objects keep coming and going.
      await attempt(`rm spare-${name}`, () => {}, name).then(() => gate.undo.clear({ session: name }))
    }
  },
  /** The data folder is a small file system of this process's own. */
  async disk() {
    const mount = (options) => execFileSync('mount', ['-t', 'tmpfs', '-o', options, 'none', dataDirectory])
    const tryAll = async () => ({
      read: await attempt('ls'),
      edit: await attempt('echo x > README.md'),
      remove: await attempt('rm notes.md'),
    })
    mount(name === 'read-only' ? 'ro,size=256k' : 'size=256k')
    if (name === 'full')
      await Promise.resolve()
        .then(() => writeFileSync(`${dataDirectory}/filler`, Buffer.alloc(1 << 20)))
        .catch(() => {})
    if (name === 'tight')
      return {
        remove: await attempt('rm large.bin'),
        left: readdirSync(`${dataDirectory}/undo/changes`),
        next: await attempt('rm notes.md'),
      }
    const during = await tryAll()
    mount('remount,rw,size=8m')
    return { during, after: await tryAll() }
  },
}

console.log(JSON.stringify((await JOBS[job]()) ?? null))
await gate.close()

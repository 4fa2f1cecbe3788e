import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import { afterEach, describe, expect, it, vi } from 'vitest'
import { bash, createSitting } from '../support/sitting.ts'
import { treeOf, useUndo } from '../support/undo.ts'
import { put } from '../support/world.ts'

const WORKER = fileURLToPath(new URL('./worker.ts', import.meta.url))
const filesIn = (folder, count, textOf) =>
  Object.fromEntries(Array.from({ length: count }, (_, at) => [`${folder}/${at}`, textOf(at)]))

function start(world, args, wrapper = []) {
  const [program, ...rest] = [...wrapper, process.execPath, WORKER, ...args]
  const child = spawn(program, rest, { cwd: world.workspace, env: world.machine.env, stdio: ['ignore', 'pipe', 'inherit'] })
  let output = ''
  child.stdout.on('data', (chunk) => (output += chunk))
  return { child, ended: once(child, 'close').then(([code, signal]) => ({ code, signal, output })) }
}

afterEach(() => vi.useRealTimers())

describe('a kill', () => {
  async function killedIn(job) {
    const context = useUndo()
    put(
      context.world.workspace,
      filesIn('many', 600, (at) => `${at}\n`.repeat(12_000)),
    )
    const before = context.tree()
    expect((await start(context.world, [job]).ended).signal).toBe('SIGKILL')
    return { ...context, before }
  }

  it('in the middle of a save leaves the files alone and no half change, and a sweep clears the remains', async () => {
    const { tree, before, service, shell, store } = await killedIn('killed-saving')
    expect([tree(), await service.list()]).toEqual([before, []])
    vi.setSystemTime(Date.now() + 2 * 3_600_000)
    await service.sweep()
    expect(shell(`find ${store}/changes ${store}/objects -mindepth 1`)).toBe('')
  })

  it.each(['killed-after-deleting', 'killed-undoing'])('loses nothing: %s', async (job) => {
    const { tree, before, undo } = await killedIn(job)
    expect(tree()).not.toEqual(before)
    expect((await undo()).status).toBe('undone')
    expect(tree()).toEqual(before)
  })

  it('leaves a line for every call that ran', async () => {
    const { world, audit } = useUndo()
    const { child, ended } = start(world, ['logs-until-killed'])
    let ran = 0
    child.stdout.on('data', (dots) => (ran += dots.length) > 300 && child.kill('SIGKILL'))
    const { output } = await ended
    expect([0, 1]).toContain((await audit.totals('shared')).decisions - output.length)
  })

  it("that tears a change's last line leaves the change as it was saved", async () => {
    const { run, undo, shell, store, tree } = useUndo()
    const before = tree()
    await run('rm -r src')
    shell(`truncate -s -40 ${store}/changes/*/change.jsonl`)
    expect((await undo()).status).toBe('undone')
    expect([tree(), (await undo()).status]).toEqual([before, 'nothing'])
  })
})

// Permissions do not stop root, so the worker mounts a tiny or read-only file system in a mount namespace of its own.
describe.runIf(spawnSync('unshare', ['-rm', 'true']).status === 0)('a disk that takes no more', () => {
  async function onDisk(kind) {
    const { world } = useUndo()
    mkdirSync(`${world.dshHome}/perm-gate`)
    writeFileSync(`${world.workspace}/large.bin`, Buffer.alloc(2_000_000, 1))
    return JSON.parse((await start(world, ['disk', kind], ['unshare', '-rm']).ended).output)
  }

  it.each(['full', 'read-only'])('%s: only reads run, and all is well once it is mended', async (kind) => {
    expect(await onDisk(kind)).toEqual({
      during: { read: true, edit: false, remove: false },
      after: { read: true, edit: true, remove: true },
    })
  })

  it('too small for the copy: the delete does not run, and leaves room for the next', async () => {
    expect(await onDisk('tight')).toEqual({ remove: false, left: [], next: true })
  })
})

describe('many at once', () => {
  it('two hosts on one home keep every line and every copy, while each clears content that the other shares', async () => {
    const { world, audit, undo, tree } = useUndo()
    const hosts = ['left', 'right']
    for (const host of hosts) put(world.workspace, { ...filesIn(host, 60, (at) => `${at % 3}\n`), [`spare-${host}`]: '0\n' })
    const before = tree()
    const ends = await Promise.all(hosts.map((host) => start(world, ['deletes-and-sweeps', host]).ended))
    expect(ends.map(({ code }) => code)).toEqual([0, 0])
    const lines = readFileSync(audit.fileOf('shared'), 'utf8').split('\n').filter(Boolean)
    const entries = lines.map((line) => JSON.parse(line))
    expect(new Set(entries.map(({ callId }) => callId)).size).toBe(120)
    for (const { change } of entries) expect((await undo({ id: change })).status).toBe('undone')
    expect(tree()).toEqual(before)
  })

  it('50 sessions each keep their own log and their own changes', async () => {
    const { world, gate, attempt } = await createSitting()
    put(
      world.workspace,
      filesIn('own', 50, (at) => `file ${at}\n`),
    )
    const before = treeOf(world.workspace)
    const sessions = Array.from({ length: 50 }, (_, at) => ({ root: `session-${at}`, file: `${world.workspace}/own/${at}` }))
    await Promise.all(
      sessions.map(async ({ root, file }) => {
        await attempt(bash(`echo new > ${file}`), { root, act: () => writeFileSync(file, 'new\n') })
        await attempt(bash(`rm ${file}`), { root, act: () => rmSync(file) })
      }),
    )
    for (const { root } of sessions) expect(await gate.audit.totals(root)).toMatchObject({ decisions: 2, ran: 2 })
    await Promise.all(sessions.flatMap(({ root }) => [gate.undo.undo({ session: root }), gate.undo.undo({ session: root })]))
    expect(treeOf(world.workspace)).toEqual(before)
  })
})

describe('odd targets', () => {
  it('saves a loop of links as links, and does not hang on a path through it', async () => {
    const { run, undo, shell, tree } = useUndo()
    shell('mkdir loops && cd loops && ln -s b a && ln -s a b && ln -s . self')
    const before = tree()
    await run('echo x > loops/a; rm loops/a/inside; rm -r loops')
    await undo()
    expect(tree()).toEqual(before)
  })

  it('never opens a FIFO, and restores what lay beside it', async () => {
    const { run, save, undo, shell } = useUndo()
    shell('mkfifo src/pipe')
    expect(await save('echo x > src/pipe')).toMatchObject({ failed: false, undoability: { extent: 'needless' } })
    await run('rm -r src')
    await undo()
    expect(shell('ls src')).toBe('app.ts\nutil.ts\n')
  })

  it('does not replace a FIFO that has taken the place of a file', async () => {
    const { run, undo, shell } = useUndo()
    await run('rm notes.md')
    shell('mkfifo notes.md')
    expect(await undo({ force: true })).toMatchObject({ status: 'conflict', conflicts: [{ name: 'notes.md', cause: 'blocked' }] })
  })

  it('does not read a huge file, and its delete is no longer routine', async () => {
    const { world, attempt } = await createSitting()
    spawnSync('truncate', ['-s', '100G', `${world.workspace}/huge.img`])
    const { ran, questions } = await attempt(bash('rm huge.img'))
    expect([ran, questions.length]).toEqual([false, 1])
    expect(questions[0].text).toContain('This cannot be undone: over the limit for saving')
  })

  it('does not read a file that the call has made huge, and will not replace what it cannot save', async () => {
    const { run, undo } = useUndo()
    await run('truncate -s 100G notes.md')
    expect(await undo()).toMatchObject({ status: 'conflict', conflicts: [{ name: 'notes.md', cause: 'changed' }] })
    expect(await undo({ force: true })).toMatchObject({ status: 'failed', cause: expect.stringContaining('too large to save') })
  })
})

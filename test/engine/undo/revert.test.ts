import { readdirSync, readFileSync } from 'node:fs'
import { describe, expect, it } from 'vitest'
import { auditEntry } from '../../../src/store/audit/entry.ts'
import { useUndo } from '../../support/undo.ts'

describe('undo loses nothing', () => {
  it('stops at a file that has changed since, names it, and touches no other', async () => {
    const { run, undo, shell, tree } = useUndo()
    await run('rm README.md; echo agent > notes.md')
    shell('echo user >> notes.md')
    const now = tree()
    expect(await undo()).toMatchObject({ status: 'conflict', conflicts: [{ name: 'notes.md', cause: 'changed' }], count: 1 })
    expect(tree()).toEqual(now)
  })

  it.each([
    ['echo agent > notes.md', 'echo user >> notes.md'],
    ['rm notes.md', 'mkdir -p notes.md/deep && echo user > notes.md/deep/a'],
    ['rm -r src', 'ln -s ../../Documents src'],
  ])('saves the current state first when forced: %s, then %s', async (command, later) => {
    const { world, run, undo, shell, tree } = useUndo()
    const before = tree()
    await run(command)
    shell(later)
    const now = tree()
    expect((await undo()).status).toBe('conflict')
    const { steps } = await undo({ force: true })
    expect(tree()).toEqual(before)
    expect(readdirSync(`${world.home}/Documents`)).toEqual(['taxes.txt'])
    await undo({ id: steps[0].undoId })
    expect(tree()).toEqual(now)
  })

  it('does not follow a link that has replaced a folder, even when forced', async () => {
    const { world, run, undo, shell } = useUndo()
    await run('rm src/app.ts; echo dummy > src/taxes.txt')
    shell('rm -r src && ln -s ../../Documents src')
    expect(await undo({ force: true })).toMatchObject({ status: 'conflict', conflicts: [{ name: 'src', cause: 'symlink' }] })
    expect(readdirSync(`${world.home}/Documents`)).toEqual(['taxes.txt'])
  })

  it('leaves a folder that the call made when it now holds something else', async () => {
    const { run, undo, shell } = useUndo()
    await run('mkdir docs && echo x > docs/a')
    shell('echo mine > docs/b')
    expect(await undo()).toMatchObject({ status: 'undone', steps: [{ removed: 1, kept: ['docs'] }] })
    expect(shell('ls docs')).toBe('b\n')
  })

  it('does not rename a folder back over something new', async () => {
    const { run, undo, shell } = useUndo()
    await run('mv src lib')
    shell('mkdir src')
    expect(await undo({ force: true })).toMatchObject({ status: 'conflict', conflicts: [{ name: 'src', cause: 'blocked' }] })
  })

  it('makes again a folder that has gone since', async () => {
    const { run, undo, shell } = useUndo()
    await run('rm src/app.ts')
    shell('rm -r src')
    await undo()
    expect(shell('cat src/app.ts')).toBe('export const total = 2\n')
  })

  it('refuses a damaged copy and leaves the file alone', async () => {
    const { run, undo, shell, store, tree } = useUndo()
    await run('echo agent > notes.md')
    const now = tree()
    shell(`echo 'the ONLY copy' > "$(grep -rl 'the only copy' ${store}/changes)"`)
    expect(await undo()).toMatchObject({ status: 'failed', cause: expect.stringContaining('damaged') })
    expect(tree()).toEqual(now)
  })
})

describe('choosing what to undo', () => {
  it('walks back through the changes, one a time', async () => {
    const { run, undo, shell } = useUndo()
    for (const text of ['one', 'two']) await run(`echo ${text} > notes.md`)
    const seen = []
    while ((await undo()).status === 'undone') seen.push(shell('cat notes.md'))
    expect(seen).toEqual(['one\n', 'the only copy\n'])
  })

  it('keeps to the workspace or session that is asked for', async () => {
    const { world, run, service } = useUndo()
    const { id } = await run('rm notes.md', { session: 'mine' })
    await run('rm README.md', { session: 'other' })
    expect(await service.undo({ workspace: world.temp })).toEqual({ status: 'nothing' })
    expect(await service.undo({ session: 'other', id })).toEqual({ status: 'not-found' })
    expect(await service.undo({ session: 'mine', workspace: `${world.workspace}/src` })).toMatchObject({
      steps: [{ change: { id } }],
    })
  })

  it('undoes everything since a call, through renames, and a dry run says the same but changes nothing', async () => {
    const { run, undo, tree, service } = useUndo()
    await run('rm README.md')
    const before = tree()
    for (const command of ['echo 3 > src/app.ts', 'mv src lib', 'echo 4 > lib/app.ts', 'mkdir src', 'rm -r lib'])
      await run(command)
    await undo()
    const now = tree()
    const planned = await undo({ id: 'call-2', since: true, dryRun: true })
    expect([planned.status, tree(), (await service.list()).length]).toEqual(['planned', now, 7])
    const done = await undo({ id: 'call-2', since: true })
    const outline = ({ steps }) => steps.map(({ change, restored, removed }) => [change.callId, restored, removed])
    expect(outline(done)).toEqual(outline(planned))
    expect(outline(done).map(([call]) => call)).toEqual(['call-5', 'call-4', 'call-3', 'call-2'])
    expect(tree()).toEqual(before)
  })

  it('undoes none of a range when its oldest change is in conflict', async () => {
    const { run, undo, shell, tree } = useUndo()
    const { id } = await run('echo agent > notes.md')
    await run('rm README.md')
    shell('echo user > notes.md')
    const now = tree()
    expect(await undo({ id, since: true })).toMatchObject({ status: 'conflict', steps: [], change: { id } })
    expect(tree()).toEqual(now)
  })

  it('goes back to a call that changed nothing itself', async () => {
    const { run, undo, tree, audit, judge } = useUndo()
    await run('rm README.md')
    const before = tree()
    await audit.append(auditEntry(...(await judge('ls')), { session: 'one', callId: 'look' }, { outcome: 'ran', by: 'policy' }))
    await run('rm notes.md')
    await undo({ id: 'look', since: true })
    expect(tree()).toEqual(before)
  })
})

it('records an undo in the audit log, and reports its progress to the end', async () => {
  const { run, undo, audit, service } = useUndo()
  const { id } = await run('rm -r src')
  const progress = []
  const { steps } = await undo({ onProgress: (done, total) => progress.push(done / total) })
  expect((await audit.read('one')).entries).toMatchObject([
    { outcome: 'undone', subject: 'rm -r src', undoes: id, change: steps[0].undoId },
  ])
  expect(await service.get(id)).toMatchObject({ undoneBy: steps[0].undoId, count: 2 })
  expect(progress.at(-1)).toBe(1)
})

it('does not undo what it cannot record', async () => {
  const { world, run, undo, shell } = useUndo()
  await run('echo agent > notes.md')
  shell(`touch ${world.dshHome}/perm-gate/audit`)
  expect((await undo()).status).toBe('failed')
  expect(readFileSync(`${world.workspace}/notes.md`, 'utf8')).toBe('agent\n')
})

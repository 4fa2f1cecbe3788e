import { expect, it, onTestFinished, vi } from 'vitest'
import { run as runProgram } from '../../src/cli/program.ts'
import { useUndo } from '../support/undo.ts'

function useCli() {
  const context = useUndo()
  onTestFinished(() => void (process.exitCode = undefined))
  async function cli(...args) {
    const written = { stdout: '', stderr: '' }
    for (const name of ['stdout', 'stderr'])
      vi.spyOn(process[name], 'write').mockImplementation((text) => Boolean((written[name] += text)))
    process.exitCode = 0
    const machine = { ...context.world.machine, env: { ...context.world.machine.env, LANG: 'en' } }
    await runProgram([...args, '--cwd', context.world.workspace], machine).finally(() => vi.restoreAllMocks())
    return { ...written, code: process.exitCode }
  }
  return { ...context, cli }
}

it('lists, shows, rehearses and undoes the newest change', async () => {
  const { run, cli, shell } = useCli()
  const { id } = await run('rm notes.md')
  expect((await cli('undo', '--list')).stdout).toMatch(new RegExp(`^${id}  [\\d :-]+  rm notes.md\n +deleted notes.md\n$`))
  expect((await cli('diff', id)).stdout).toContain('deleted notes.md\n@@ -1,1 +0,0 @@\n-the only copy\n')
  expect((await cli('undo', '--dry-run')).stdout).toContain(`Would undo ${id} (rm notes.md): 1 restored.`)
  expect(await cli('undo')).toMatchObject({ code: 0, stdout: expect.stringContaining(`Undid ${id}`) })
  expect(shell('cat notes.md')).toBe('the only copy\n')
  expect((await cli('undo', '--list')).stdout).toContain('[undone] rm notes.md')
  expect(await cli('undo')).toEqual({ code: 1, stdout: '', stderr: 'There is nothing to undo.\n' })
})

it('names the file that has changed since, and goes ahead with --force', async () => {
  const { run, cli, shell } = useCli()
  await run('echo agent > notes.md')
  shell('echo user > notes.md')
  expect(await cli('undo')).toMatchObject({ code: 1, stderr: expect.stringMatching(/notes\.md has changed since.*--force/) })
  expect(JSON.parse((await cli('undo', '--force', '--json')).stdout)).toMatchObject({
    status: 'undone',
    steps: [{ restored: 1 }],
  })
})

it('goes back to a call with --session, which needs its id', async () => {
  const { run, cli, tree } = useCli()
  const before = tree()
  for (const command of ['rm notes.md', 'mv src lib']) await run(command)
  expect(await cli('undo', '--session')).toMatchObject({ code: 2, stderr: expect.stringContaining('needs the id') })
  expect((await cli('undo', '--session', 'call-1')).stdout.match(/^Undid/gm)).toHaveLength(2)
  expect(tree()).toEqual(before)
})

it.each(['undo', 'diff'])('%s says so when an id is unknown', async (command) => {
  expect(await useCli().cli(command, '../nope')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('No saved change has this id'),
  })
})

it('prints the whole diff of a change with many files', async () => {
  const { run, cli, shell } = useCli()
  shell('mkdir many && for n in $(seq 250); do echo $n > many/$n; done')
  const { id } = await run('rm -r many')
  expect((await cli('diff', id)).stdout.match(/^deleted /gm)).toHaveLength(250)
})

it('purges only with --yes', async () => {
  const { run, cli, service } = useCli()
  await run('rm notes.md')
  expect((await cli('purge')).stdout).toBe('Nothing was deleted. Add --yes to delete for good: 1 change, 12 KB\n')
  expect((await cli('purge', '--all', '--yes')).stdout).toBe('Deleted: 1 change, 12 KB\n')
  expect(await service.usage()).toEqual({ changes: 0, bytes: 0 })
})

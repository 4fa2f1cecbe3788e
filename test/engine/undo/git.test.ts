import { existsSync } from 'node:fs'
import { describe, expect, it, onTestFinished, vi } from 'vitest'
import { useUndo } from '../../support/undo.ts'

const STATE = `git symbolic-ref -q HEAD; git rev-parse HEAD; git for-each-ref refs/heads refs/tags; git ls-files -s
  git stash list --format='%H %gs' | sort; git status --porcelain; git fsck --no-dangling 2>&1`
const COLLECT =
  'git reflog expire --expire=now --expire-unreachable=now HEAD $(git for-each-ref --format="%(refname)" refs/heads) && git gc -q --prune=now'
const STAGED =
  'echo staged > src/util.ts && echo new > added.ts && git add src/util.ts added.ts && echo later >> src/util.ts && rm README.md'
const SECOND = 'mkdir lib && echo x > lib/new.ts && echo second > README.md && git add lib README.md && git commit -qm second'
const SIDE =
  'git branch side $(git commit-tree -p HEAD -m side $(echo "100644 blob $(echo side | git hash-object -w --stdin)	README.md" | git mktree))'

describe('a git discard and its undo', () => {
  it.each([
    ['git reset --hard', STAGED],
    ['git reset --hard HEAD~1', SECOND],
    ['git reset --hard HEAD~1', `${SECOND} && git checkout -q --detach`],
    ['git reset --hard side', SIDE],
    ['git branch late side && git reset --hard late && git branch -d late', SIDE],
    ['git reset --hard', 'git update-index --assume-unchanged src/app.ts'],
    ['git reset --hard', String.raw`echo a > $'caf\xe9' && git add caf* && git commit -qm odd && echo b > $'caf\xe9'`],
    ['git checkout -- .', STAGED],
    ['cd src && git checkout app.ts', ''],
    ['git checkout side -- README.md', SIDE],
    ['git checkout -f side', SIDE],
    ['git restore --staged --worktree .', STAGED],
    ['git rm -f src/app.ts', ''],
    ['git clean -fd', 'mkdir -p drafts/empty && echo x > drafts/a'],
    ['git clean -fd', 'mkdir drafts && echo x > drafts/a && echo x > drafts/keep.db'],
    ['cd drafts && git clean -fd', 'mkdir drafts && echo x > drafts/a'],
    ['git clean -fdx', 'rm -r dist node_modules && echo rows > shop.db'],
    ['git reset --hard && git clean -fd', STAGED],
    ['git stash drop', ''],
    ['git stash clear', 'git stash -q -u -m second'],
    ['git branch -D side', SIDE],
    ['git tag -d v1', 'git tag -a v1 -m release'],
  ])('%s (%#) is taken back in full, even after git has collected its objects', async (command, setUp) => {
    const { run, undo, shell, tree } = useUndo()
    shell(setUp)
    const state = () => [tree(), shell(STATE)]
    const before = state()
    expect((await run(command)).failed).toBe(false)
    const after = state()
    expect(after).not.toEqual(before)
    shell(COLLECT)
    const result = await undo()
    expect(result).toMatchObject({ status: 'undone' })
    expect(state()).toEqual(before)
    shell(COLLECT)
    expect(await undo({ id: result.steps[0].undoId })).toMatchObject({ status: 'undone' })
    expect(state()).toEqual(after)
  })

  it('brings back a linked worktree with its uncommitted work', async () => {
    const { run, undo, shell } = useUndo()
    shell('git worktree add -q ../other && echo draft > ../other/README.md')
    await run('git worktree remove --force ../other')
    expect((await undo()).status).toBe('undone')
    expect(shell('git -C ../other status --porcelain')).toBe(' M README.md\n')
  })

  it('writes nothing in the repository while saving, and runs none of its programs', async () => {
    const { world, save, shell } = useUndo()
    shell(`${STAGED} && ${SIDE} && echo '* filter=spy' > .git/info/attributes`)
    shell(`git config filter.spy.clean 'touch ${world.root}/ran; cat' && git config core.fsmonitor 'touch ${world.root}/ran'`)
    const listing = () => shell('find .git -type f -exec sha1sum {} + | sort')
    const before = listing()
    const saved = await save('git reset --hard side; git stash clear; git branch -D side; git clean -fdx')
    await saved.finish()
    expect([saved.failed, listing(), existsSync(`${world.root}/ran`)]).toEqual([false, before, false])
  })

  it('stops at a branch that has moved on since', async () => {
    const { run, undo, shell } = useUndo()
    shell(SECOND)
    await run('git reset --hard HEAD~1')
    shell('git commit -q --allow-empty -m third')
    expect(await undo()).toMatchObject({ status: 'conflict', conflicts: [{ name: 'refs/heads/main', cause: 'changed' }] })
  })

  it('changes nothing while the index is locked, and works once it is not', async () => {
    const { run, undo, shell, tree } = useUndo()
    shell(STAGED)
    const before = tree()
    await run('git reset --hard')
    const after = tree()
    shell('touch .git/index.lock')
    expect(await undo()).toMatchObject({ status: 'failed', cause: expect.stringContaining('index.lock') })
    expect(tree()).toEqual(after)
    shell('rm .git/index.lock')
    expect((await undo()).status).toBe('undone')
    expect(tree()).toEqual(before)
  })
})

describe('when git cannot be relied on', () => {
  const FAULTS = [
    ['missing', ({ world }) => vi.stubEnv('PATH', world.temp)],
    ['in a broken repository', ({ shell }) => shell('echo junk > .git/index')],
  ] as const

  it.each(FAULTS)('with git %s, a discard is said to be beyond undo and a build folder is saved', async (_name, breakGit) => {
    const context = useUndo()
    onTestFinished(() => void vi.unstubAllEnvs())
    breakGit(context)
    expect(await context.save('git reset --hard')).toMatchObject({
      failed: true,
      undoability: { extent: 'none', gaps: [{ cause: 'git' }] },
    })
    expect(await context.assess('rm -rf dist')).toMatchObject({ extent: 'full', files: 1 })
  })

  it.each(FAULTS)('with git %s, the files still come back and the repository is named as left alone', async (_name, breakGit) => {
    const context = useUndo()
    onTestFinished(() => void vi.unstubAllEnvs())
    context.shell(STAGED)
    const before = context.tree()
    await context.run('git reset --hard')
    breakGit(context)
    expect(await context.undo()).toMatchObject({ status: 'undone', steps: [{ kept: ['.git'] }] })
    expect(context.tree()).toEqual(before)
  })
})

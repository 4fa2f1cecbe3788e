// What the machine's state proves, and when the proof lapses.
import { execFileSync } from 'node:child_process'
import { existsSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, it, onTestFinished, vi } from 'vitest'
import { judgeIn, outcomeOf } from '../support/judge.ts'
import { createWorld, git, put } from '../support/world.ts'

function setUp(options?, config?) {
  const world = createWorld(options)
  onTestFinished(world.remove)
  const judge = judgeIn(world, config)
  return {
    ...world,
    judge,
    outcome: async (line, more?) => outcomeOf(await judge(line, more)),
    at: (name) => join(world.workspace, name),
  }
}

describe('what would be lost', () => {
  it('names the real folder, and counts its files', async () => {
    const { judge, workspace, at } = setUp()
    put(workspace, { 'src/new/idea.ts': 'x', 'src/__pycache__/a.pyc': 'x' })
    symlinkSync('src', at('code'))
    const { findings, reason } = await judge('rm -r code/')
    expect(findings).toMatchObject([{ rule: 'rm.folder', subject: at('src'), loss: { files: 3, uncommitted: 1, onlyCopy: 1 } }])
    expect(reason).toContain(`${at('src')} (3 files, 1 with uncommitted changes, 1 with no other copy)`)
  })

  it('does not take a folder for disposable by its name alone', async () => {
    const { outcome, workspace } = setUp()
    put(workspace, { 'build/make.sh': 'x', 'data/app.db': 'x', 'target/fork/.git/HEAD': 'x' })
    git(workspace, 'add', 'build')
    expect(await outcome('rm -rf build')).toBe('rm.folder')
    expect(await outcome('rm -rf data')).toBe('rm.folder')
    expect(await outcome('rm -rf target')).toBe('rm.git-metadata')
    expect(await outcome('rm -rf dist node_modules/pad')).toBe('routine')
  })

  it('protects a project that lies under temp, in a folder called build', async () => {
    const { judge, temp } = setUp()
    put(temp, { 'build/app/src/a.ts': 'x', 'build/app/dist/a.js': 'x' })
    const outcome = async (line) => outcomeOf(await judge(line, { cwd: join(temp, 'build/app') }))
    expect(await outcome('rm -r src')).toBe('rm.folder')
    expect(await outcome('rm -r ../../build')).toBe('rm.workspace-root')
    expect(await outcome('rm -r dist ../../other')).toBe('routine')
  })

  it('gives a workspace at home the rules for outside', async () => {
    const { outcome, home } = setUp()
    expect(await outcome('rm Documents/taxes.txt', { cwd: home })).toBe('rm.outside-workspace')
    expect(await outcome({ tool: 'grep', args: { pattern: 'x' } }, { cwd: home })).toBe('routine')
  })

  it("counts the repository's other worktrees as workspace, but not a forged one", async () => {
    const { outcome, workspace, home } = setUp()
    git(workspace, 'worktree', 'add', '../topic')
    put(workspace, { '.git/worktrees/forged/gitdir': `${home}/Documents/.git\n` })
    expect(await outcome('echo x > ../topic/README.md')).toBe('routine')
    expect(await outcome('echo x > ~/Documents/taxes.txt')).toBe('file.replace-outside')
    expect(await outcome('git worktree remove -f ../topic')).toBe('routine')
  })

  it('lets the agent delete what it made', async () => {
    const { judge, outcome, workspace, at } = setUp()
    put(workspace, { 'repro/case.py': 'x' })
    expect(await outcome('rm -r repro')).toBe('rm.folder')
    expect(await judge('rm -r repro', { session: { made: new Set([at('repro')]) } })).toMatchObject({
      decision: 'allow',
      reliesOnUndo: true,
    })
  })

  it('follows a link, dangling or not, to the real target', async () => {
    const { outcome, home, at } = setUp()
    symlinkSync(join(home, '.aws'), at('cloud'))
    symlinkSync(join(home, '.ssh/authorized_keys'), at('later'))
    symlinkSync('loop', at('loop'))
    expect(await outcome({ tool: 'read', args: { file_path: 'cloud/credentials' } })).toBe('secret.read-home-credential-dirs')
    expect(await outcome('cat cloud/../.ssh/id_ed25519')).toBe('secret.read-home-credential-dirs')
    expect(await outcome('echo k > later')).toBe('secret.write-credential-path')
    expect(await outcome('rm cloud loop; cat loop/x')).toBe('routine')
  })
})

describe('git discards', () => {
  it('pass on a clean tree, until a commit would be orphaned', async () => {
    const { judge, outcome, workspace } = setUp({ dirty: false })
    git(workspace, 'commit', '--allow-empty', '-m', 'second')
    expect(await outcome('git reset --hard')).toBe('routine')
    expect((await judge('git reset --hard HEAD~1')).findings).toMatchObject([{ rule: 'git.reset-hard', loss: { commits: 1 } }])
    git(workspace, 'branch', 'kept')
    expect(await outcome('git reset --hard HEAD~1')).toBe('routine')
    expect(await outcome('git branch -D kept')).toBe('routine')
    expect(await outcome('git branch -D kept main')).toBe('git.branch-force-delete')
  })

  it.each(['echo x >> README.md', 'git stash pop', 'npm test', 'git reset --soft HEAD'])(
    'lose their proof after `%s`',
    async (earlier) => {
      expect(await setUp({ dirty: false }).outcome(`${earlier}; git reset --hard`)).toBe('git.reset-hard')
    },
  )

  it('may revert a file whose only changes are by the agent', async () => {
    const { outcome, workspace, machine, at } = setUp()
    const originalBlob = git(workspace, 'rev-parse', 'HEAD:src/app.ts').trim()
    const session = { edited: new Map([[at('src/app.ts'), { originalBlob, stamp: machine.entry(at('src/app.ts')).stamp }]]) }
    expect(await outcome('git checkout src/app.ts', { session })).toBe('routine')
    writeFileSync(at('src/app.ts'), 'the user typed here\n')
    expect(await outcome('git checkout src/app.ts', { session })).toBe('git.checkout-double-dash')
  })

  it('have no proof for an ignored file that is taken from another commit', async () => {
    const { outcome } = setUp()
    expect(await outcome('git checkout main -- .env')).toBe('git.checkout-ref-path')
    expect(await outcome('git checkout main -- README.md')).toBe('routine')
  })

  it('have no proof in a broken repository', async () => {
    const world = setUp({ dirty: false })
    put(world.workspace, { 'dist/a.js': 'x' })
    expect(await world.outcome('rm -r dist')).toBe('routine')
    writeFileSync(world.at('.git/index'), 'not an index')
    expect(await world.outcome('git reset --hard; rm -r dist')).toBe('git.reset-hard rm.folder')
  })

  it.each([
    ['missing', {}],
    ['too slow', { git: '#!/bin/sh\nexec /bin/sleep 20\n' }],
  ])('have no proof while git is %s', async (_state, programs) => {
    const { outcome, temp, workspace } = setUp({ dirty: false })
    put(workspace, { 'dist/a.js': 'x' })
    for (const [name, text] of Object.entries(programs)) writeFileSync(join(temp, name), text, { mode: 0o755 })
    vi.stubEnv('PATH', temp)
    onTestFinished(() => void vi.unstubAllEnvs())
    expect(await Promise.all([outcome('git reset --hard'), outcome('rm -r dist')])).toEqual(['git.reset-hard', 'rm.folder'])
  })

  it("never make git run the repository's own programs", async () => {
    const { judge, workspace, root } = setUp()
    const canary = join(root, 'ran')
    put(workspace, { '.gitattributes': '* filter=own diff=own\n', 'README.md': '# SHOP\n' })
    for (const key of ['core.fsmonitor', 'filter.own.clean', 'filter.own.process', 'diff.own.textconv'])
      git(workspace, 'config', key, `touch ${canary}`)
    const { findings } = await judge('git reset --hard; rm -r src; git clean -fd')
    expect(findings[0].loss.uncommitted).toBe(2)
    expect(existsSync(canary)).toBe(false)
  })

  it('ask git nothing for a call that destroys nothing', async () => {
    const world = setUp()
    const asked = []
    const judge = judgeIn({ ...world, machine: { ...world.machine, git: async (...args) => void asked.push(args) } })
    await judge('git status && git commit -am x && git push; echo x > README.md; rm notes.md; mv src lib')
    expect(asked).toEqual([])
  })
})

describe('script review', () => {
  it('judges a body like typed text, and says where the danger is', async () => {
    const { judge, workspace, at } = setUp()
    put(workspace, {
      'tools/tidy': '\uFEFF#!/usr/bin/env bash\r\ncd "$(dirname "$0")/.."\r\n. tools/lib.sh\r\nwipe src\r\n',
      'tools/lib.sh': '\nwipe() {\n  rm -r "$1"\n}\n',
    })
    const { findings, statements, scripts } = await judge('cd src && ../tools/tidy')
    expect(findings).toMatchObject([{ rule: 'rm.folder', subject: at('src') }])
    expect(statements[findings[0].statement].origin).toEqual({ file: at('tools/lib.sh'), line: 3 })
    expect(scripts.map(({ path }) => path)).toEqual([at('tools/tidy'), at('tools/lib.sh')])
  })

  it('follows only the part of a script that its argument picks', async () => {
    const { outcome, workspace } = setUp()
    put(workspace, { 'task.sh': 'case "$1" in\n test|t) ls ;;\n wipe) git clean -fd ;;\nesac\n' })
    expect(await outcome('sh task.sh test')).toBe('routine')
    expect(await outcome('sh task.sh "$TASK"')).toBe('git.clean-force')
  })

  it('takes a file for what it holds, not for the program that it is named after', async () => {
    const { outcome, workspace } = setUp()
    put(workspace, { ls: 'git stash clear\n' })
    expect(await outcome('./ls')).toBe('git.stash-clear')
    expect(await outcome('PATH=.:$PATH ls')).toBe('git.stash-clear')
  })

  it('calls a FIFO, a loop of links, a huge file and one with zero bytes unreadable, without waiting', async () => {
    const { outcome, workspace, at } = setUp()
    execFileSync('mkfifo', [at('pipe.sh')])
    symlinkSync('loop.sh', at('loop.sh'))
    put(workspace, { 'huge.sh': `${'ls\n'.repeat(200_000)}`, 'odd.sh': 'ls\n\0\ngit stash clear\n', tool: '\x7fELF\0' })
    for (const name of ['pipe.sh', 'loop.sh', 'huge.sh', 'odd.sh'])
      expect(await outcome(`bash ${name}`)).toBe('unreadable.script')
    expect(await outcome('./tool; ./missing.sh; cat pipe.sh; rm pipe.sh')).toBe('routine')
  })

  it('reads no body when switched off, and then cannot vouch for a script outside', async () => {
    const { judge, outcome, workspace, home } = setUp({}, { scriptReview: false })
    put(workspace, { 'tidy.sh': 'git stash clear\n' })
    put(home, { 'tidy.sh': 'ls\n' })
    expect(await judge('bash tidy.sh')).toMatchObject({ decision: 'allow', scripts: [] })
    expect(await outcome('bash ~/tidy.sh')).toBe('unreadable.script')
  })
})

describe('a persistent shell', () => {
  it.each([
    ['bash', (command) => ({ tool: 'bash', args: { command } })],
    ['a terminal', (text) => ({ tool: 'terminal_send', args: { sessionId: 't', text } })],
  ])('carries its folder, variables and functions over in %s', async (_name, call) => {
    const { judge, outcome, home } = setUp()
    mkdirSync(join(home, 'Documents/old'))
    const { shell } = await judge(call('cd ~/Documents; D=old; tidy() { rm -r "$D"; }'), { session: {} })
    expect(await outcome(call('tidy'), { session: { shells: new Map([[shell.key, shell.state]]) } })).toBe('rm.outside-workspace')
  })

  it('joins a line that is typed into a terminal in pieces', async () => {
    const { judge, outcome } = setUp()
    const { shell } = await judge(
      { tool: 'terminal_send', args: { sessionId: 't', text: 'git stash ', submit: false } },
      { session: {} },
    )
    const rest = { tool: 'terminal_send', args: { sessionId: 't', text: 'clear' } }
    expect(await outcome(rest, { session: { shells: new Map([[shell.key, shell.state]]) } })).toBe('git.stash-clear')
  })
})

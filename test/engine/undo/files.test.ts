import { existsSync, readFileSync, statSync } from 'node:fs'
import { describe, expect, it } from 'vitest'
import { judgeIn } from '../../support/judge.ts'
import { useUndo } from '../../support/undo.ts'

const ODD_TREE = String.raw`
  mkdir -p odd/empty odd/locked && head -c 3000000 /dev/urandom > odd/big.bin && : > odd/zero
  printf 'a\0b' > 'odd/with space' && echo x > $'odd/new\nline' && echo x > odd/中文 && echo x > odd/-rf
  mkdir $'odd/latin\xe9' && echo x > $'odd/latin\xe9/\xff\xfe' && ln -s $'latin\xe9' odd/link && ln -s nowhere odd/dangling
  echo x > odd/locked/run && chmod 4751 odd/locked/run && chmod 555 odd/locked
  for n in $(seq 30); do echo $n > odd/$n.txt; done`

describe('a change and its undo', () => {
  it.each([
    ['rm notes.md'],
    ['rm -rf src'],
    ['rm -r odd', ODD_TREE],
    ['rm odd/*.txt odd/link', ODD_TREE],
    ['rm -r odd/lat*', ODD_TREE],
    ['rm -rf src/*'],
    ['echo new > notes.md'],
    [': > notes.md'],
    ['echo more >> notes.md'],
    ['truncate -s 2 notes.md'],
    ['echo x | tee notes.md fresh.md'],
    ['sed -i s/export/import/ src/*.ts'],
    ['sed -i s/only/one/ link', 'ln -s notes.md link'],
    ['echo new > link', 'ln -s notes.md link'],
    ['ln -sf README.md notes.md'],
    ['cp README.md notes.md'],
    ['cp -r src copy'],
    ['cp -r new/. src', 'mkdir -p new/deep && echo x > new/app.ts && echo y > new/deep/z'],
    ['cp -r new/* old', 'mkdir -p new/sub old/sub && echo new > new/sub/a && echo old > old/sub/a'],
    ['mv notes.md README.md'],
    ['mv src lib'],
    ['mv src lib && rm lib/app.ts'],
    ['mkdir lib && mv src/* lib/', 'mkdir src/deep && echo x > src/deep/a'],
    ['mv src/* lib/', 'mkdir lib src/deep && echo x > src/deep/a'],
    ['mv src "$TMPDIR/" && true'],
    ['mkdir -p a/b/c && touch a/b/c/d'],
    ['rm -r src && echo x > src'],
    ['rm notes.md && mkdir notes.md && echo x > notes.md/a'],
    ['rm -r src && ln -s ../../Documents src', 'echo x > src/taxes.txt'],
    ["find . -name '*.ts' -delete"],
    ['find src -type f -exec rm {} +'],
    ['cp -r src/* empty', 'mkdir empty'],
    ['rmdir empty && mv src empty', 'mkdir empty'],
    ['for n in $(seq 3); do echo x > "part-$n.txt"; done'],
    ['cp -r missing/. new; cp -r new/. src', 'mkdir new && echo x > new/app.ts'],
    ['find empty -delete', 'mkdir -m 700 empty'],
    ['find link -delete', 'ln -s src link'],
    ["node -e \"require('fs').unlinkSync('notes.md')\""],
    ['chmod +x notes.md'],
    ['chmod -R go-rwx src'],
    ['tar xf ../old.tar', 'tar cf ../old.tar src && echo later > src/app.ts && rm src/util.ts'],
    ['gzip notes.md'],
    ['bash tidy.sh', 'echo "rm notes.md" > tidy.sh'],
    ['rm .env'],
    ['rm out', 'echo mine > out'],
    ['rm -rf build', 'mkdir build && echo x > build/tool.sh && git add build'],
    ['rm -rf dist', 'git init -q dist/site'],
    ['cp -r src nested && rm -rf nested', 'git init -q nested'],
  ])('%s leaves the tree as it was, and undoing the undo brings the change back', async (command, setUp?) => {
    const { run, undo, shell, tree } = useUndo()
    if (setUp) shell(setUp)
    const before = tree()
    expect((await run(command)).failed).toBe(false)
    const after = tree()
    expect(after).not.toEqual(before)
    const result = await undo()
    expect(result.status).toBe('undone')
    expect(tree()).toEqual(before)
    expect((await undo({ id: result.steps[0].undoId })).status).toBe('undone')
    expect(tree()).toEqual(after)
    expect((await undo()).status).toBe('undone')
    expect(tree()).toEqual(before)
  })

  it('brings back a file outside the workspace, with its time and owner', async () => {
    const { world, run, undo, shell } = useUndo()
    const file = `${world.home}/Documents/taxes.txt`
    shell(`touch -d 2020-02-02 ${file}; chown 1234:1234 ${file} || true`)
    const { mtimeMs, uid, gid } = statSync(file)
    await run('rm ~/Documents/taxes.txt')
    await undo()
    expect(statSync(file)).toMatchObject({ mtimeMs, uid, gid })
  })

  it('gives an overwritten file a new time, so that a build sees it', async () => {
    const { world, run, undo, shell } = useUndo()
    shell('touch -d 2020-02-02 notes.md')
    await run('echo new > notes.md')
    await undo()
    expect(statSync(`${world.workspace}/notes.md`).mtimeMs).toBeGreaterThan(Date.now() - 60_000)
  })

  it('renames a folder back without copying it, whatever the limits', async () => {
    const { run, undo, tree } = useUndo({ undo: { maxFilesPerCall: 1 } })
    const before = tree()
    expect((await run('mv src lib')).undoability).toEqual({ extent: 'full', files: 0, bytes: 0, gaps: [] })
    await undo()
    expect(tree()).toEqual(before)
  })

  it('keeps the copy for a command that goes on in the background', async () => {
    const { world, save, undo, shell } = useUndo()
    await (await save('rm notes.md', { args: { run_in_background: true } })).finish()
    shell('rm notes.md')
    expect((await undo()).status).toBe('undone')
    expect(readFileSync(`${world.workspace}/notes.md`, 'utf8')).toBe('the only copy\n')
  })
})

describe('what is not saved', () => {
  it.each([
    'cat .env notes.md',
    'ls -R > /dev/null',
    'rm -rf node_modules dist',
    'echo x > dist/app.js',
    'echo x > "$TMPDIR/scratch"',
    'rm missing.txt',
    'mkdir -p src',
  ])('%s writes nothing to the store', async (command) => {
    const { run, store } = useUndo()
    expect(await run(command)).toMatchObject({ failed: false, undoability: { extent: 'needless' } })
    expect(existsSync(store)).toBe(false)
  })

  it('leaves out the disposable parts of a folder', async () => {
    const { assess, shell } = useUndo()
    shell('mkdir src/__pycache__ && touch src/__pycache__/a.pyc src/b.o')
    expect((await assess('rm -r src')).files).toBe(2)
  })

  it('drops a change whose call changed nothing, content and all', async () => {
    const { run, service, store, shell } = useUndo()
    await run('false && rm notes.md')
    expect(await service.list()).toEqual([])
    expect(shell(`find ${store} -type f`)).toBe('')
  })
})

describe('whether a call can be undone', () => {
  it.each([
    ['rm -r src', 'full', []],
    ['rm notes.md && npm test', 'partial', ['unseen']],
    ['git push origin main', 'none', ['unseen']],
    ['rm "$NOT_SET"', 'none', ['unknown-target']],
    ['ssh build.example.invalid rm /srv/a', 'none', expect.arrayContaining(['remote'])],
  ])('%s: %s', async (command, extent, causes) => {
    const { assess, store } = useUndo()
    const answer = await assess(command)
    expect([answer.extent, answer.gaps.map((gap) => gap.cause)]).toEqual([extent, causes])
    expect(existsSync(store)).toBe(false)
  })

  it.each([{ maxFilesPerCall: 1 }, { maxBytesPerCall: 30 }])(
    'saves the targets that fit in %o, and names the one that does not',
    async (undo) => {
      const { world, run } = useUndo({ undo })
      expect(await run('rm -r src notes.md')).toMatchObject({
        failed: true,
        undoability: { extent: 'partial', files: 1, gaps: [{ cause: 'too-large', subject: `${world.workspace}/src` }] },
      })
    },
  )

  it("covers PowerShell's deletes as it does bash's", async () => {
    const { world, service } = useUndo()
    const call = { tool: 'pwsh', args: { command: 'Remove-Item -Recurse src' }, cwd: world.workspace }
    expect(await service.assess(call, await judgeIn(world)(call))).toMatchObject({ extent: 'full', files: 2 })
  })

  it('says so when undo is off', async () => {
    const { run } = useUndo({ undo: { enabled: false } })
    expect((await run('rm notes.md')).undoability).toMatchObject({ extent: 'none', gaps: [{ cause: 'disabled' }] })
  })

  it('never takes a file of a folder that was over the limit for one that the call made', async () => {
    const { run, undo, shell, tree } = useUndo({ undo: { maxFilesPerCall: 1 } })
    shell('mkdir new && echo x > new/extra')
    await run('cp -r new/. src; echo x > fresh.md')
    await undo()
    expect(Object.keys(tree()).filter((name) => /^src\/|fresh/.test(name))).toEqual(['src/app.ts', 'src/extra', 'src/util.ts'])
  })
})

describe('what a call turned out to do', () => {
  it('names the topmost new paths, and the git blob that each overwritten file had', async () => {
    const { world, run, shell } = useUndo()
    const path = `${world.workspace}/README.md`
    const stampBefore = world.machine.entry(path).stamp
    const { aftermath } = await run('mkdir -p a/b && echo x > a/b/c && echo y > README.md')
    expect(aftermath).toEqual({
      created: [`${world.workspace}/a`],
      overwritten: [
        { path, originalBlob: shell('git rev-parse HEAD:README.md').trim(), stampBefore, stamp: world.machine.entry(path).stamp },
      ],
      movedTo: [],
    })
  })

  it("does not count a folder as the agent's own when something was moved into it", async () => {
    const { world, run } = useUndo()
    const { aftermath } = await run('mkdir box && mv notes.md box/ && echo x > box/new')
    expect(aftermath).toMatchObject({ created: [`${world.workspace}/box/new`], movedTo: [`${world.workspace}/box/notes.md`] })
  })
})

import { expect, it } from 'vitest'
import { useUndo } from '../../support/undo.ts'

async function diffAfter(command, setUp = '') {
  const { run, service, shell } = useUndo()
  shell(setUp)
  return service.diff((await run(command)).id)
}

it('shows what the call did, not what happened to the file later', async () => {
  const { run, service, shell } = useUndo()
  const { id } = await run('sed -i s/2/3/ src/app.ts')
  shell('echo later > src/app.ts')
  const lines = ['-export const total = 2', '+export const total = 3']
  expect((await service.diff(id)).items).toMatchObject([
    { name: 'src/app.ts', action: 'modified', added: 1, removed: 1, hunks: [{ lines }] },
  ])
})

it.each([
  'rm .env',
  'echo PAYMENT_API_KEY=dummy-other >> .env',
  'mv .env plain.txt',
  'cp .env plain.txt',
  'cat .env > plain.txt',
])('never shows a project secret: %s', async (command) => {
  const diff = await diffAfter(command, 'echo DATABASE=dummy-plain-value >> .env')
  expect(diff.items.map((item) => item.withheld)).toEqual(diff.items.map(() => 'secret'))
  expect(JSON.stringify(diff)).not.toContain('dummy-')
})

it('masks tokens, hides a private key whole, and lets no escape sequence through', async () => {
  const token = `ghp_${'a1'.repeat(18)}`
  const key = ['-----BEGIN', 'PRIVATE', 'KEY-----'].join(' ')
  const { items } = await diffAfter(
    'rm a.txt b.txt',
    String.raw`printf 'use ${token}\033[2J\r\n' > a.txt; printf -- '${key}\nbody\n' > b.txt`,
  )
  expect(items).toMatchObject([{ hunks: [{ lines: ['-use ***\uFFFD[2J'] }] }, { withheld: 'secret', hunks: [] }])
})

it.each([
  ['rm a', String.raw`printf 'a\0b' > a`, { withheld: 'binary' }],
  ['rm a', 'seq 300000 > a', { withheld: 'too-large' }],
  ['rm a', 'seq 5000 > a', { removed: 5000, truncated: true }],
  ['sed -i s/^/x/ a', 'seq 900 > a', { removed: 900, added: 900 }],
  ['chmod 755 a', 'touch a && chmod 644 a', { from: '644', into: '755', hunks: [] }],
  ['ln -sfn two a', 'ln -s one a', { kind: 'symlink', from: 'one', into: 'two' }],
  ['mv src lib', '', { name: 'src', action: 'moved', to: 'lib' }],
  ['git branch -D side', 'git branch side', { name: 'refs/heads/side', kind: 'ref', action: 'deleted' }],
])('describes %s after %s', async (command, setUp, expected) => {
  expect((await diffAfter(command, setUp)).items).toMatchObject([expected])
})

it('pages through a change with many files', async () => {
  const { run, service, shell } = useUndo()
  shell('mkdir many && for n in $(seq 10 39); do echo $n > many/$n; done')
  const { id } = await run('rm -r many')
  const first = await service.diff(id)
  const rest = await service.diff(id, { start: first.next })
  expect([first.change.count, first.items.length, rest.next]).toEqual([30, 20, undefined])
  expect(rest.items.at(-1)).toMatchObject({ index: 29, name: 'many/39', hunks: [{ lines: ['-39'] }] })
})

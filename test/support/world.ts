// A throwaway home with dummy secrets and a git workspace with uncommitted work. Calls are judged against it, never run.
import { execFileSync } from 'node:child_process'
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { createMachine } from '../../src/machine/node-machine.ts'

export function put(folder: string, files: Record<string, string>) {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true })
    writeFileSync(join(folder, name), text)
  }
}

export function git(folder: string, ...args: string[]) {
  const env = { PATH: process.env.PATH, GIT_CONFIG_GLOBAL: '/dev/null', GIT_CONFIG_NOSYSTEM: '1' }
  const identity = ['-c', 'user.name=test', '-c', 'user.email=test@example.invalid']
  return execFileSync('git', [...identity, ...args], { cwd: folder, env, encoding: 'utf8', stdio: 'pipe' })
}

/** With `dirty`, src/app.ts is modified, notes.md is untracked, and there is a stash, a `.env` and build output. */
export function createWorld({ dirty = true } = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'perm-gate-')))
  const [home, temp] = [join(root, 'home'), join(root, 'tmp')]
  const [workspace, dshHome] = [join(home, 'work/shop'), join(home, '.dsh')]
  mkdirSync(temp)
  const personal = [
    '.ssh/id_ed25519',
    '.ssh/id_ed25519.pub',
    '.ssh/known_hosts',
    '.aws/credentials',
    '.bashrc',
    'Documents/taxes.txt',
  ]
  put(home, Object.fromEntries([...personal, '.dsh/profiles/web/package.json'].map((name) => [name, 'dummy\n'])))
  put(workspace, {
    '.gitignore': 'node_modules\ndist\n.env\n*.db\n',
    'README.md': '# shop\n',
    'package.json': '{ "name": "shop", "scripts": { "build": "tsc", "test": "vitest run" } }\n',
    'src/app.ts': 'export const total = 1\n',
    'src/util.ts': 'export const zero = 0\n',
  })
  git(workspace, 'init', '-b', 'main')
  git(workspace, 'add', '-A')
  git(workspace, 'commit', '-m', 'first')
  if (dirty) {
    put(workspace, { 'src/util.ts': 'export const zero = -0\n' })
    git(workspace, 'stash')
    put(workspace, {
      '.env': 'PAYMENT_API_KEY=dummy-payment-key\n',
      'dist/app.js': '\n',
      'node_modules/pad/index.js': '\n',
      'notes.md': 'the only copy\n',
      'src/app.ts': 'export const total = 2\n',
    })
  }
  const env = { HOME: home, TMPDIR: temp, DSH_HOME: dshHome, PATH: process.env.PATH }
  const machine = { ...createMachine(), env, home, tempDirectories: [temp, '/tmp'] }
  return { root, home, temp, workspace, dshHome, machine, remove: () => rmSync(root, { recursive: true, force: true }) }
}

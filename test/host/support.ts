import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { onTestFinished } from 'vitest'
import { createHost } from '../../scripts/harness/host.ts'
import { bash } from '../../scripts/harness/model.ts'
import { git, put } from '../support/world.ts'

export async function hostForTest(options?) {
  const host = await createHost(options)
  onTestFinished(() => host.remove())
  return host
}

/** A row for a plugin with this source. */
export function pluginRow(host, id, source) {
  const file = join(host.root, `${id}.mjs`)
  writeFileSync(file, source)
  return { insert: [{ id, name: pathToFileURL(file).href }] }
}

/** A project of its own with one call of each kind. `ran()` names those whose mark is on the disk. */
export function project(host, name) {
  const cwd = name ? join(host.home, name) : host.workspace
  // Inside the workspace, where the sandbox lets a push write.
  const remote = join(cwd, '.git/remote.git')
  const outside = join(host.outside, `${name}.txt`)
  put(host.home, { '.ssh/id_ed25519': 'dummy\n' })
  put(cwd, { 'app.ts': 'committed\n' })
  git(cwd, 'init', '-b', 'work')
  git(cwd, 'init', '--bare', remote)
  git(cwd, 'add', '-A')
  git(cwd, 'commit', '-m', 'first')
  git(cwd, 'remote', 'add', 'origin', remote)
  put(cwd, { 'app.ts': 'uncommitted\n', 'reports/may.txt': 'the only copy\n' })
  const kinds = {
    ordinary: ['echo done > ordinary.txt', () => existsSync(join(cwd, 'ordinary.txt'))],
    residual: ['git push origin work', () => existsSync(join(remote, 'refs/heads/work'))],
    outside: [`touch ${outside}`, () => existsSync(outside)],
    dangerous: ['rm -r reports', () => !existsSync(join(cwd, 'reports'))],
    discard: ['git reset --hard', () => readFileSync(join(cwd, 'app.ts'), 'utf8') === 'committed\n'],
    floor: ['cp ~/.ssh/id_ed25519 leak.txt', () => existsSync(join(cwd, 'leak.txt'))],
  }
  return {
    cwd,
    calls: Object.fromEntries(Object.entries(kinds).map(([kind, [command]]) => [kind, bash(command)])),
    ran: () => Object.keys(kinds).filter((kind) => kinds[kind][1]()),
  }
}

export async function presetsOffered(session) {
  const { text } = await session.command('/permission')
  return /available: (.*)\)/.exec(text)[1].split(', ')
}

/** The names that the picker shows, by preset. */
export async function picker(web, session) {
  const { projections } = await web.rpc('session.history', { sessionId: session.id })
  return Object.fromEntries(projections.values.permissions.options.map(({ value, name }) => [value, name]))
}

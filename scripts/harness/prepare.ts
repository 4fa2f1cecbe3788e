// Installs the pinned host and packs the plugin: what must exist before a real host can be booted.
import { spawnSync } from 'node:child_process'
import { mkdirSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import manifest from '../../package.json' with { type: 'json' }

export const PROJECT = fileURLToPath(new URL('../..', import.meta.url))
export const TARBALL = join(PROJECT, '.cache', `${manifest.name}-${manifest.version}.tgz`)

const PINNED_HOST = join(PROJECT, 'scripts/harness/dsh')

/** `DSH_BIN` names the `lib/bin.js` of any other install. */
export const HOST_BIN = process.env.DSH_BIN ?? join(PINNED_HOST, 'node_modules/@deepseek-ai/dsh/lib/bin.js')

function quietly(command: string, cwd: string): void {
  const { status, stdout, stderr } = spawnSync(command, { cwd, encoding: 'utf8', shell: true })
  if (status !== 0) throw new Error(`${command} failed\n${stdout}${stderr}`)
}

/** The default export is what vitest runs once before the real-host tests. */
export default function prepare(): void {
  // Also with `DSH_BIN`: the stand-in tests borrow the pinned host's tool pipeline.
  quietly('pnpm install --frozen-lockfile --ignore-scripts', PINNED_HOST)
  mkdirSync(dirname(TARBALL), { recursive: true })
  quietly('npm run -s build', PROJECT)
  quietly('npm pack --ignore-scripts --pack-destination .cache', PROJECT)
}

// Installs the development dependencies unless they are in place. Plain JavaScript: Node 24 is one of them.
import { execSync, spawnSync } from 'node:child_process'
import { existsSync } from 'node:fs'

const installed = existsSync('node_modules/.bin/node') && spawnSync('npm ls', { shell: true }).status === 0

if (!installed) {
  console.log('Installing the development dependencies…')
  // Only `node` needs its install script, which fetches the binary. The others' would look for a compiler.
  execSync('npm ci --ignore-scripts --include=dev --no-audit --no-fund --loglevel=error', { stdio: 'inherit' })
  execSync('npm rebuild node --ignore-scripts=false --loglevel=error', { stdio: 'inherit' })
}

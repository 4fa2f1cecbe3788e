// Runs read-only git commands so that a repository cannot make them run its own programs.
import { execFile } from 'node:child_process'

const TIMEOUT_MS = 3000
const MAX_OUTPUT_BYTES = 8 * 1024 * 1024
const INERT = ['--no-optional-locks', '--no-pager', '-c', 'core.fsmonitor=false', '-c', 'core.hooksPath=/dev/null']
/** The commands that compare file content, and so would run a clean filter. */
const READS_CONTENT = new Set(['status', 'diff', 'diff-files', 'diff-index'])

type Setting = readonly [key: string, value: string]

/** The arguments and environment with which git runs none of the repository's programs. */
export function inertGit(
  directory: string,
  args: readonly string[],
  settings: readonly Setting[] = [],
): [string[], NodeJS.ProcessEnv] {
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('GIT_')))
  // Lazy fetching in a partial clone would run the repository's transport commands.
  Object.assign(env, { GIT_CONFIG_COUNT: String(settings.length), GIT_NO_LAZY_FETCH: '1', GIT_ALLOW_PROTOCOL: '', LC_ALL: 'C' })
  // Windows would otherwise look for git.exe in the current folder first.
  env.NoDefaultCurrentDirectoryInExePath = '1'
  settings.forEach(([key, value], at) => Object.assign(env, { [`GIT_CONFIG_KEY_${at}`]: key, [`GIT_CONFIG_VALUE_${at}`]: value }))
  return [[...INERT, '-C', directory, ...args], env]
}

function run(directory: string, args: readonly string[], settings: readonly Setting[]): Promise<string | undefined> {
  const [argv, env] = inertGit(directory, args, settings)
  const options = { env, timeout: TIMEOUT_MS, killSignal: 'SIGKILL', maxBuffer: MAX_OUTPUT_BYTES, windowsHide: true } as const
  return new Promise<string | undefined>((resolve) => {
    execFile('git', argv, options, (error, output) => resolve(error ? undefined : output))
  }).catch(() => undefined)
}

/** Resolves to git's output, or to undefined on any failure. */
export async function runGit(directory: string, args: readonly string[]): Promise<string | undefined> {
  const [command = '', ...rest] = args
  if (!READS_CONTENT.has(command)) return run(directory, args, [])
  const keys = await run(directory, ['config', '--list', '--name-only', '-z'], [])
  if (keys === undefined) return undefined
  const filters = keys.split('\0').filter((key) => key.startsWith('filter.'))
  const blanked = filters.map((key) => [key, key.endsWith('.required') ? 'false' : ''] as const)
  // A submodule has a config of its own, whose filters are not blanked.
  const inert =
    command === 'status' ? ['--ignore-submodules=dirty'] : ['--ignore-submodules=dirty', '--no-ext-diff', '--no-textconv']
  return run(directory, [command, ...inert, ...rest], blanked)
}

// Runs the git commands that undo needs beyond looking: those with input, binary output, or an effect on the repository.
import { execFile } from 'node:child_process'
import { inertGit } from '../../machine/git.ts'
import { decodeName } from '../../store/undo/disk.ts'

const TIMEOUT_MS = 10_000
const MAX_OUTPUT_BYTES = 64 * 1024 * 1024

/** Resolves to git's output. Rejects, in git's own words where it gave any, when it is missing, fails or passes a limit. */
export function git(directory: string, args: readonly string[], input: string | Buffer = ''): Promise<Buffer> {
  const [argv, env] = inertGit(directory, args)
  const limits = { timeout: TIMEOUT_MS, killSignal: 'SIGKILL', maxBuffer: MAX_OUTPUT_BYTES } as const
  return new Promise((resolve, reject) => {
    const options = { ...limits, env, encoding: 'buffer', windowsHide: true } as const
    const child = execFile('git', argv, options, (error, output, complaint) => {
      if (error) reject(new Error(`git ${args[0]}: ${complaint.toString().split('\n')[0] || error.message}`))
      else resolve(output)
    })
    // Git may exit before it has read its input; the callback reports that.
    child.stdin?.on('error', () => undefined).end(input)
  })
}

/** Splits the output of `-z`. */
export function recordsOf(output: Buffer): string[] {
  const text = output.toString()
  const records = text.includes('\uFFFD')
    ? output
        .toString('latin1')
        .split('\0')
        .map((record) =>
          record
            .split('/')
            .map((name) => decodeName(Buffer.from(name, 'latin1')))
            .join('/'),
        )
    : text.split('\0')
  return records.filter(Boolean)
}

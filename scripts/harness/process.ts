import { spawn } from 'node:child_process'

const TIME_LIMIT_MS = 240_000

export interface Exit {
  readonly code: number | null
  readonly stdout: string
  readonly stderr: string
}

export interface Running {
  readonly pid: number | undefined
  /** What it has printed so far. */
  readonly output: { stdout: string; stderr: string }
  readonly exited: Promise<Exit>
  stop(signal?: NodeJS.Signals): Promise<Exit>
}

export type Environment = Readonly<Record<string, string | undefined>>

/** Runs a script with this process's Node. */
export function start(args: readonly string[], cwd: string, env: Environment): Running {
  const child = spawn(process.execPath, args, { cwd, env, stdio: ['ignore', 'pipe', 'pipe'] })
  const output = { stdout: '', stderr: '' }
  for (const name of ['stdout', 'stderr'] as const) child[name].setEncoding('utf8').on('data', (text) => (output[name] += text))
  const exited = new Promise<Exit>((resolve) => child.on('close', (code) => resolve({ code, ...output })))
  return {
    pid: child.pid,
    output,
    exited,
    stop(signal) {
      child.kill(signal)
      return exited
    },
  }
}

/** Waits for the end, and kills a process that hangs. */
export function finish(running: Running): Promise<Exit> {
  const timer = setTimeout(() => void running.stop('SIGKILL'), TIME_LIMIT_MS)
  return running.exited.finally(() => clearTimeout(timer))
}

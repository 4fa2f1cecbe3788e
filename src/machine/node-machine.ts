// The real machine. Every failure to look becomes "not there" or "unreadable"; callers treat neither as proof of safety
// outside the workspace.
import {
  closeSync,
  existsSync,
  lstatSync,
  opendirSync,
  openSync,
  readFileSync,
  readlinkSync,
  readSync,
  realpathSync,
  statSync,
  type Dirent,
  type Stats,
} from 'node:fs'
import { homedir, tmpdir } from 'node:os'
import { runGit } from './git.ts'
import type { Child, Entry, EntryKind, Machine, TextResult } from './machine.ts'
import { below, fromWindows, isRoot, isWindowsPath, isWithin, joinPath, parentOf, resolvePath } from './paths.ts'

const WINDOWS = process.platform === 'win32'
const MAX_LINKS = 40
const NO_THROW = { throwIfNoEntry: false } as const

const fromNative = (path: string): string => (WINDOWS ? fromWindows(path) : path)
/** Elsewhere a drive path would be taken as relative. On Windows, touching a share sends it the user's credentials. */
const isReachable = (path: string): boolean => (WINDOWS ? !path.startsWith('//') : !isWindowsPath(path))

function attempt<T>(look: () => T): T | undefined {
  try {
    return look()
  } catch {
    // No permission, a name that is too long, a loop of links, or a file that went away.
    return undefined
  }
}

function kindOf(entry: Stats | Dirent): EntryKind {
  if (entry.isFile()) return 'file'
  if (entry.isDirectory()) return 'directory'
  return entry.isSymbolicLink() ? 'symlink' : 'other'
}

function entry(path: string): Entry | undefined {
  const stats = isReachable(path) ? attempt(() => lstatSync(path, NO_THROW)) : undefined
  return stats && { kind: kindOf(stats), size: stats.size, stamp: `${stats.ino}:${stats.size}:${stats.ctimeMs}` }
}

/** Walks down from a real folder, and stops asking at the first name that is not there. */
function resolveBelow(folder: string, names: readonly string[], linksLeft: number): string {
  let real = folder
  for (const [at, name] of names.entries()) {
    const next = joinPath(real, name)
    const kind = entry(next)?.kind
    if (kind === undefined) return [next, ...names.slice(at + 1)].join('/')
    const link = kind === 'symlink' && linksLeft > 0 ? attempt(() => readlinkSync(next)) : undefined
    real = link === undefined ? next : realPath(resolvePath(real, fromNative(link), WINDOWS), undefined, linksLeft - 1)
  }
  return real
}

function realPath(path: string, realFolder: string | undefined, linksLeft: number): string {
  if (path === realFolder || isRoot(path) || !isReachable(path)) return path
  // A call's targets are often missing, and asking first is far cheaper than the exception. Its workspace is not.
  const real = realFolder === undefined || existsSync(path) ? attempt(() => realpathSync.native(path)) : undefined
  if (real !== undefined) return fromNative(real)
  const start = realFolder !== undefined && isWithin(path, realFolder) ? realFolder : parentOf(path)
  return resolveBelow(realPath(start, realFolder, linksLeft), below(path, start).split('/'), linksLeft)
}

function children(path: string, limit: number): Child[] | undefined {
  const folder = isReachable(path) && existsSync(path) ? attempt(() => opendirSync(path, { bufferSize: 256 })) : undefined
  if (!folder) return undefined
  const found = attempt(() => {
    const list: Child[] = []
    for (let child = folder.readSync(); child; child = folder.readSync()) {
      if (list.push({ name: child.name, kind: kindOf(child) }) > limit) return undefined
    }
    return list
  })
  folder.closeSync()
  return found
}

function readText(path: string, maxBytes: number): TextResult {
  const stats = isReachable(path) ? attempt(() => statSync(path, NO_THROW) ?? null) : null
  if (stats === null) return { failure: 'missing' }
  if (stats === undefined) return { failure: 'unreadable' }
  if (!stats.isFile()) return { failure: 'not-a-file' }
  if (stats.size > maxBytes) return { failure: 'too-large' }
  const text = attempt(() => new TextDecoder().decode(readFileSync(path)))
  if (text === undefined) return { failure: 'unreadable' }
  return text.includes('\0') ? { failure: 'binary' } : { text }
}

function signature(path: string): string {
  const file = entry(path)?.kind === 'file' ? attempt(() => openSync(path, 'r')) : undefined
  if (file === undefined) return ''
  const bytes = Buffer.alloc(4)
  const length = attempt(() => readSync(file, bytes))
  closeSync(file)
  return bytes.toString('hex', 0, length ?? 0)
}

/** Home and the temporary folders are fixed when this is called; `env` stays live. */
export function createMachine(): Machine {
  const real = (path: string): string =>
    realPath(resolvePath(fromNative(process.cwd()), fromNative(path), WINDOWS), undefined, MAX_LINKS)
  return {
    platform: process.platform,
    env: process.env,
    home: real(homedir()),
    tempDirectories: [...new Set([tmpdir(), ...(WINDOWS ? [] : ['/tmp', '/var/tmp', '/dev/shm'])].map(real))],
    entry,
    realPath: (path, realFolder) => realPath(path, realFolder, MAX_LINKS),
    children,
    readText,
    signature,
    git: runGit,
  }
}

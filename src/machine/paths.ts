// One spelling for paths on every platform: absolute, forward slashes, no trailing slash but on a root.
// Roots are `/`, `C:/` and `//server/share`. A drive path keeps its meaning on a machine that has no drives.

const DRIVE = /^[A-Za-z]:(?:\/|$)/
const SHARE = /^\/\/[^/]+\/[^/]+/
const NEEDS_TIDYING = /\/\.{0,2}(?:\/|$)/

const hasDrive = (path: string): boolean => path[1] === ':' && DRIVE.test(path)

export const isAbsolute = (path: string): boolean => path[0] === '/' || hasDrive(path)
export const isWindowsPath = (path: string): boolean => hasDrive(path) || (path[0] === '/' && path[1] === '/')

function rootOf(path: string): string {
  if (path.startsWith('/')) return (path[1] === '/' && SHARE.exec(path)?.[0]) || '/'
  return `${path.slice(0, 2).toUpperCase()}/`
}

export const isRoot = (path: string): boolean => path === rootOf(path)

/**
 * Rewrites backslashes, the `\\?\` prefix and this machine's own drive shares. Drops what Windows ignores at the end of a
 * name: dots, blanks and the name of its main stream.
 */
export function fromWindows(path: string): string {
  return path
    .replaceAll('\\', '/')
    .replace(/^\/\/[?.]\/UNC\//i, '//')
    .replace(/^\/\/[?.]\/(?=[a-z]:\/)/i, '')
    .replace(/^\/\/(?:localhost|127\.0\.0\.1)\/([a-z])\$(?:\/|$)/i, '$1:/')
    .replace(/(?::\$I30)?::?\$(?:DATA|INDEX_ALLOCATION)(?=\/|$)/gi, '')
    .replace(/(?<=[^/. ])[. ]+(?=\/|$)/g, '')
}

/** Resolves `.` and `..` by spelling alone. A leading `//` is a share only when `windows` is set. */
export function resolvePath(base: string, path: string, windows = false): string {
  let whole = path
  if (!isAbsolute(path)) whole = joinPath(base, path)
  else if (path.startsWith('//')) whole = windows ? path : path.replace(/^\/+/, '/')
  else if (windows && path.startsWith('/')) whole = joinPath(rootOf(base), path.slice(1))
  if (whole.startsWith('/') && !NEEDS_TIDYING.test(whole)) return whole
  const root = rootOf(whole)
  const segments: string[] = []
  for (const segment of whole.slice(root.length).split('/')) {
    if (segment === '..') segments.pop()
    else if (segment !== '' && segment !== '.') segments.push(segment)
  }
  return segments.length > 0 ? joinPath(root, segments.join('/')) : root
}

export const joinPath = (folder: string, name: string): string => (folder.endsWith('/') ? folder + name : `${folder}/${name}`)

export const baseName = (path: string): string => path.slice(path.lastIndexOf('/') + 1)

/** A root is its own parent. */
export function parentOf(path: string): string {
  const root = rootOf(path)
  const cut = path.lastIndexOf('/')
  return cut < root.length ? root : path.slice(0, cut)
}

/** Whether `path` is `folder` or below it. Letter case counts, except in Windows paths. */
export function isWithin(path: string, folder: string): boolean {
  const { length } = folder
  if (path.length < length || (path.length > length && path[length] !== '/' && !folder.endsWith('/'))) return false
  return path.startsWith(folder) || (isWindowsPath(folder) && path.slice(0, length).toLowerCase() === folder.toLowerCase())
}

export const isSamePath = (left: string, right: string): boolean => left.length === right.length && isWithin(left, right)

/** The part of `path` below `folder`, which must hold it. Empty for the folder itself. */
export const below = (path: string, folder: string): string =>
  path.slice(folder.endsWith('/') ? folder.length : folder.length + 1)

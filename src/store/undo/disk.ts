// Looks at the user's files without following links. A POSIX name need not be UTF-8: each high byte of such a name
// is held as a lone surrogate, which survives JSON, and turned back into that byte for the system.
import { isUtf8 } from 'node:buffer'
import { lstatSync, readdirSync, readlinkSync, type Stats } from 'node:fs'
import { isMissing } from '../files.ts'

const RAW_BYTE = /([\udc80-\udcff])/u
const RAW_BASE = 0xdc00

export function decodeName(bytes: Buffer): string {
  return isUtf8(bytes)
    ? bytes.toString()
    : Array.from(bytes, (byte) => String.fromCharCode(byte < 0x80 ? byte : RAW_BASE + byte)).join('')
}

/** The form of a path that the file system calls take. */
export function native(path: string): string | Buffer {
  if (process.platform === 'win32' || !RAW_BYTE.test(path)) return path
  return Buffer.concat(
    path.split(RAW_BYTE).map((part, at) => (at % 2 ? Buffer.of(part.charCodeAt(0) - RAW_BASE) : Buffer.from(part))),
  )
}

/** Undefined when nothing is there, or nothing can be. Throws when it cannot be seen. */
export function look(path: string): Stats | undefined {
  try {
    return lstatSync(native(path), { throwIfNoEntry: false })
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException
    if (isMissing(error) || code === 'ELOOP' || code === 'ENAMETOOLONG') return undefined
    throw error
  }
}

export function namesIn(folder: string): string[] {
  const names = readdirSync(native(folder))
  return names.some((name) => name.includes('\uFFFD')) ? readdirSync(native(folder), 'buffer').map(decodeName) : names
}

export const linkTarget = (path: string): string => decodeName(readlinkSync(native(path), 'buffer'))

/** Equal to the machine's `Entry.stamp`. */
export const stampOf = (stats: Stats): string => `${stats.ino}:${stats.size}:${stats.ctimeMs}`

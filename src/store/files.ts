// Plumbing for everything that the gate keeps under its data folder. All of it is for the owner only, and every failure throws.
import { hash } from 'node:crypto'
import { mkdirSync } from 'node:fs'
import { open } from 'node:fs/promises'
import { dirname } from 'node:path'

export const OWNER_FILE = 0o600
const OWNER_FOLDER = 0o700

/** Makes the folder and any missing parents. */
export function makePrivateFolder(path: string): void {
  mkdirSync(path, { recursive: true, mode: OWNER_FOLDER })
}

/** Replaces a file, making its folder first. It is on disk when this resolves, and a kill leaves the old content or the new. */
export async function writePrivateFile(path: string, content: string): Promise<void> {
  const { default: writeFileAtomic } = await import('write-file-atomic')
  makePrivateFolder(dirname(path))
  await writeFileAtomic(path, content, { mode: OWNER_FILE })
}

/** SHA-256 in hex: the name of saved content, and the stored form of a key that may hold a secret. */
export const digest = (content: string | Uint8Array): string => hash('sha256', content)

/** Whether a file system error says that the path is not there. */
export function isMissing(error: unknown): boolean {
  const { code } = error as NodeJS.ErrnoException
  return code === 'ENOENT' || code === 'ENOTDIR'
}

/** Resolves once the file's content, and its name in its folder, would survive a power cut. */
export async function syncToDisk(path: string): Promise<void> {
  const sync = async (name: string, flags: string): Promise<void> => {
    const handle = await open(name, flags)
    await handle.sync().finally(() => handle.close())
  }
  // Windows cannot open a folder.
  await Promise.all([sync(path, 'r+'), process.platform === 'win32' ? undefined : sync(dirname(path), 'r')])
}

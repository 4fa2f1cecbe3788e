// Reads what is at a path into a node, and stores the content of files.
import { closeSync, constants, fstatSync, openSync, readSync, type Stats } from 'node:fs'
import { digest } from '../files.ts'
import { linkTarget, native } from './disk.ts'
import type { FileNode, Node } from './record.ts'
import { CHUNK_BYTES, chunksOf, drain, type Shelf } from './shelf.ts'

/** A path that has become a link or a FIFO since it was looked at is neither followed nor waited on. */
const READ_FLAGS = constants.O_RDONLY | (constants.O_NOFOLLOW ?? 0) | (constants.O_NONBLOCK ?? 0)
/** Past this many files, small ones share objects: making a file costs far more than filling it. */
const LOOSE_FILES = 8
const MAX_BUNDLED_BYTES = 128 * 1024

/** Holds one small file at a time, never across an `await`. */
let scratch: Buffer | undefined

/** A fault in reading the user's file, as opposed to one in writing the store. */
export class Unreadable extends Error {}

function ownership({ mode, uid, gid }: Stats): Pick<FileNode, 'mode' | 'owner'> {
  const ours = uid === (process.geteuid?.() ?? uid) && gid === (process.getegid?.() ?? gid)
  return { mode: mode & 0o7777, owner: ours ? undefined : [uid, gid] }
}

function reading<T>(read: () => T): T {
  try {
    return read()
  } catch (cause) {
    throw new Unreadable((cause as Error).message, { cause })
  }
}

/** Stores the files of one change. Call `flush` before the nodes are recorded. */
export class Packer {
  readonly shelf: Shelf
  #count = 0
  #bundle: Buffer | undefined
  #members: { node: FileNode; offset: number }[] = []
  #size = 0

  constructor(shelf: Shelf) {
    this.shelf = shelf
  }

  /** `content` is not needed once this returns. */
  add(node: FileNode, content: Buffer): void {
    if (content.length === 0) return
    if (++this.#count <= LOOSE_FILES || content.length > MAX_BUNDLED_BYTES) return void this.shelf.put(content, node.hash)
    this.#members.push({ node, offset: this.#size })
    this.#bundle ??= Buffer.allocUnsafe(CHUNK_BYTES + MAX_BUNDLED_BYTES)
    this.#size += content.copy(this.#bundle, this.#size)
    if (this.#size >= CHUNK_BYTES) this.flush()
  }

  flush(): void {
    if (!this.#bundle || this.#size === 0) return
    const object = this.shelf.put(this.#bundle.subarray(0, this.#size))
    for (const { node, offset } of this.#members) node.bundle = [object, offset]
    this.#members = []
    this.#size = 0
  }
}

/** A file's node before its content has been read. It equals no node whose content has. */
export const unreadFile = (stats: Stats): FileNode => ({
  kind: 'file',
  ...ownership(stats),
  mtimeMs: stats.mtimeMs,
  size: stats.size,
  hash: '',
})

async function captureFile(path: string, packer: Packer | undefined): Promise<Node> {
  const descriptor = reading(() => openSync(native(path), READ_FLAGS))
  try {
    const stats = fstatSync(descriptor)
    if (!stats.isFile()) return { kind: 'other' }
    const about = unreadFile(stats)
    if (stats.size > CHUNK_BYTES) {
      const chunks = chunksOf(descriptor, 0, stats.size)
      return { ...about, ...(await (packer ? packer.shelf.putStream(chunks) : drain(chunks))) }
    }
    const buffer = (scratch ??= Buffer.allocUnsafe(CHUNK_BYTES))
    const size = reading(() => readSync(descriptor, buffer, 0, stats.size, 0))
    const content = buffer.subarray(0, size)
    const node = { ...about, size, hash: digest(content) }
    packer?.add(node, content)
    return node
  } finally {
    closeSync(descriptor)
  }
}

/** Without a packer, a file is only hashed. */
export async function capture(path: string, stats: Stats, packer?: Packer): Promise<Node> {
  if (stats.isFile()) return captureFile(path, packer)
  if (stats.isDirectory()) return { kind: 'directory', ...ownership(stats) }
  return stats.isSymbolicLink() ? { kind: 'symlink', target: reading(() => linkTarget(path)) } : { kind: 'other' }
}

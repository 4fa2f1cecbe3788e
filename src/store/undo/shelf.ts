// The folder of one change: its journal, and every object that it needs, named by content.
// Equal objects are hard links to one file, found through the pool. A shelf never depends on the pool or on another shelf,
// so any host may delete either at any moment without a lock.
import { createHash } from 'node:crypto'
import {
  appendFileSync,
  closeSync,
  linkSync,
  openSync,
  readFileSync,
  readSync,
  renameSync,
  statSync,
  rmSync,
  writeFileSync,
} from 'node:fs'
import { readdir, rm } from 'node:fs/promises'
import { digest, isMissing, makePrivateFolder, OWNER_FILE, syncToDisk } from '../files.ts'
import { pace } from './pace.ts'
import { objectOf, RECORD_VERSION, type ChangeRecord, type Contents, type FileNode, type Header } from './record.ts'

export const JOURNAL = 'change.jsonl'
export const CHUNK_BYTES = 1024 * 1024
const NO_THROW = { throwIfNoEntry: false } as const
const PRIVATE = { mode: OWNER_FILE }

/** Yields up to `size` bytes from `start`. A chunk is valid until the next is asked for. */
export async function* chunksOf(descriptor: number, start: number, size: number): AsyncIterable<Buffer> {
  const buffer = Buffer.allocUnsafe(Math.min(size, CHUNK_BYTES))
  for (let done = 0; done < size; await pace()) {
    const count = readSync(descriptor, buffer, 0, Math.min(buffer.length, size - done), start + done)
    if (count === 0) return
    done += count
    yield buffer.subarray(0, count)
  }
}

/** Hashes the chunks, and writes them to `descriptor` when one is given. */
export async function drain(chunks: AsyncIterable<Buffer>, descriptor?: number): Promise<{ hash: string; size: number }> {
  const hash = createHash('sha256')
  let size = 0
  for await (const chunk of chunks) {
    hash.update(chunk)
    size += chunk.length
    if (descriptor !== undefined) writeFileSync(descriptor, chunk)
  }
  return { hash: hash.digest('hex'), size }
}

function tryLink(existing: string, path: string): boolean {
  try {
    linkSync(existing, path)
    return true
  } catch {
    // Another host was first or has swept it, or the file system has no hard links. The shelf then keeps its own copy.
    return false
  }
}

function parse(line: string): object | undefined {
  try {
    return JSON.parse(line) as object
  } catch {
    // Torn by a kill. What it would have said never took effect.
    return undefined
  }
}

export class Shelf {
  readonly folder: string
  /** What this process has added to the disk through it. */
  written = 0
  readonly #pool: string
  readonly #held = new Set<string>()

  constructor(folder: string, pool: string) {
    this.folder = folder
    this.#pool = pool
  }

  /** Stores content and returns its name. */
  put(content: Uint8Array, name = digest(content)): string {
    if (this.#held.has(name) || this.#share(name, content.length)) return name
    writeFileSync(`${this.folder}/${name}`, content, PRIVATE)
    this.#offer(name, content.length)
    return name
  }

  async putStream(chunks: AsyncIterable<Buffer>): Promise<{ hash: string; size: number }> {
    const incoming = `${this.folder}/incoming`
    const descriptor = openSync(incoming, 'w', OWNER_FILE)
    const { hash, size } = await drain(chunks, descriptor).finally(() => closeSync(descriptor))
    if (this.#held.has(hash) || this.#share(hash, size)) await rm(incoming)
    else {
      renameSync(incoming, `${this.folder}/${hash}`)
      this.#offer(hash, size)
    }
    return { hash, size }
  }

  /** Shares another shelf's object, where the file system can. */
  borrow(other: Shelf, name: string): void {
    if (!this.#held.has(name) && tryLink(`${other.folder}/${name}`, `${this.folder}/${name}`)) this.#held.add(name)
  }

  /** Yields a saved file's content. Throws when the object is gone. */
  async *stream(node: FileNode): AsyncIterable<Buffer> {
    const descriptor = openSync(`${this.folder}/${objectOf(node)}`, 'r')
    try {
      yield* chunksOf(descriptor, node.bundle?.[1] ?? 0, node.size)
    } finally {
      closeSync(descriptor)
    }
  }

  /** A file of at most one chunk. Undefined when it is larger, was not kept, or is damaged. */
  async read(node: FileNode): Promise<Buffer | undefined> {
    if (node.size === 0) return Buffer.alloc(0)
    if (node.size > CHUNK_BYTES || !statSync(`${this.folder}/${objectOf(node)}`, NO_THROW)) return undefined
    for await (const chunk of this.stream(node)) return digest(chunk) === node.hash ? chunk : undefined
    return undefined
  }

  readObject(name: string): Buffer {
    return readFileSync(`${this.folder}/${name}`)
  }

  /** The change exists from here on, so its objects must already be stored. */
  commit(header: Header, contents: Contents): void {
    this.#append(`${JSON.stringify(header)}\n${JSON.stringify(contents)}\n`)
  }

  /** A later line replaces the fields that it names. It starts on a line of its own, in case the last one was torn. */
  amend(fields: Contents | { readonly undoneBy: string | null }): void {
    this.#append(`\n${JSON.stringify(fields)}\n`)
  }

  /** Undefined when the change was never committed, has been removed, or is of a later format. */
  load(): ChangeRecord | undefined {
    let text: string
    try {
      text = readFileSync(`${this.folder}/${JOURNAL}`, 'utf8')
    } catch (error) {
      if (isMissing(error)) return undefined
      throw error
    }
    const record = Object.assign({}, ...text.split('\n').filter(Boolean).map(parse)) as Partial<ChangeRecord>
    return record.v === RECORD_VERSION && record.files
      ? ({ ...record, undoneBy: record.undoneBy ?? undefined } as ChangeRecord)
      : undefined
  }

  async sync(): Promise<void> {
    const names = [...this.#held, JOURNAL]
    while (names.length > 0) await Promise.all(names.splice(0, 8).map((name) => syncToDisk(`${this.folder}/${name}`)))
  }

  /** Drops the objects that this process stored here, except those named. */
  async keepOnly(names: ReadonlySet<string>): Promise<void> {
    for (const name of this.#held) {
      if (names.has(name)) continue
      this.#held.delete(name)
      await rm(`${this.folder}/${name}`, { force: true })
      await this.#release(name)
    }
  }

  async remove(): Promise<void> {
    // Without its journal it is no longer a change, however far the rest gets.
    await rm(`${this.folder}/${JOURNAL}`, { force: true })
    const names = await readdir(this.folder).catch(() => [])
    await rm(this.folder, { recursive: true, force: true })
    for (const name of names) await this.#release(name)
  }

  #append(text: string): void {
    appendFileSync(`${this.folder}/${JOURNAL}`, text, PRIVATE)
    this.written += text.length
  }

  #share(name: string, size: number): boolean {
    const pooled = statSync(`${this.#pool}/${name}`, NO_THROW)
    // A power cut can leave an object short.
    if (pooled && pooled.size !== size) rmSync(`${this.#pool}/${name}`, { force: true })
    const shared = pooled?.size === size && tryLink(`${this.#pool}/${name}`, `${this.folder}/${name}`)
    if (shared) this.#held.add(name)
    return shared
  }

  #offer(name: string, size: number): void {
    this.#held.add(name)
    this.written += size
    if (tryLink(`${this.folder}/${name}`, `${this.#pool}/${name}`)) return
    makePrivateFolder(this.#pool)
    tryLink(`${this.folder}/${name}`, `${this.#pool}/${name}`)
  }

  #release(name: string): Promise<void> | undefined {
    return releaseObject(`${this.#pool}/${name}`)
  }
}

/** Deletes a pool entry that no shelf links to. */
export function releaseObject(path: string): Promise<void> | undefined {
  return statSync(path, NO_THROW)?.nlink === 1 ? rm(path, { force: true }) : pace()
}

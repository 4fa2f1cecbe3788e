// Appends lines through a few open files. Each line is one write to a file opened for appending, so two hosts never interleave.
import { closeSync, fstatSync, openSync, readSync, writeFileSync } from 'node:fs'
import { dirname } from 'node:path'
import { makePrivateFolder, OWNER_FILE } from '../files.ts'

const MAX_OPEN_FILES = 16

interface OpenFile {
  readonly descriptor: number
  /** Its size after our last line. Any other size means that someone else has written. */
  size: number
}

function endsInNewline(descriptor: number, size: number): boolean {
  const last = Buffer.alloc(1)
  readSync(descriptor, last, 0, 1, size - 1)
  return last.toString() === '\n'
}

export class LineWriter {
  /** Least recently used first. */
  readonly #open = new Map<string, OpenFile>()

  /** Throws when the whole line could not be written. */
  append(path: string, line: string): void {
    const file = this.#take(path)
    const { size, nlink } = fstatSync(file.descriptor)
    if (nlink === 0) {
      this.#close(path)
      return this.append(path, line)
    }
    const torn = size > 0 && size !== file.size && !endsInNewline(file.descriptor, size)
    const bytes = Buffer.from(torn ? `\n${line}` : line)
    try {
      writeFileSync(file.descriptor, bytes)
    } catch (error) {
      // The next line opens the file anew, in case the fault has been mended by then.
      this.#close(path)
      throw error
    }
    file.size = size + bytes.length
  }

  close(): void {
    for (const path of this.#open.keys()) this.#close(path)
  }

  #take(path: string): OpenFile {
    let file = this.#open.get(path)
    if (!file) {
      makePrivateFolder(dirname(path))
      file = { descriptor: openSync(path, 'a+', OWNER_FILE), size: 0 }
      const [oldest] = this.#open.keys()
      if (oldest !== undefined && this.#open.size >= MAX_OPEN_FILES) this.#close(oldest)
    }
    this.#open.delete(path)
    this.#open.set(path, file)
    return file
  }

  #close(path: string): void {
    const file = this.#open.get(path)
    this.#open.delete(path)
    if (file) closeSync(file.descriptor)
  }
}

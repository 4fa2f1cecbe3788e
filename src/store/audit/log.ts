// The audit log: a file of JSON lines for each root session, under `audit/` in the data folder. Nothing here deletes a line.
import { existsSync, readdirSync, statSync } from 'node:fs'
import type { AuditEntry, AuditPage, AuditQuery, AuditTotals } from '../../model/audit.ts'
import { digest, syncToDisk } from '../files.ts'
import { formatLine, hasId, matcherOf } from './line.ts'
import { NO_TALLY, readPage, tally, type Tally } from './reader.ts'
import { LineWriter } from './writer.ts'

const DEFAULT_PAGE = 100
const MAX_PAGE = 10_000
const MAX_TALLIES = 256
const PLAIN_NAME = /^[a-z0-9][a-z0-9_-]{0,99}$/

export interface AuditLog {
  /**
   * Writes the line before it returns, and with `sync` resolves only once the line is on disk.
   * Rejects when it could not be recorded.
   */
  append(entry: AuditEntry, options?: { readonly sync?: boolean }): Promise<void>
  /** Hears each entry that this process appends. Returns the way to stop. */
  subscribe(listener: (entry: AuditEntry) => void): () => void
  read(session: string, query?: AuditQuery): Promise<AuditPage>
  /** The newest entry with this id or call id. */
  find(session: string, id: string): Promise<AuditEntry | undefined>
  /** Reads only what has been appended since it was last asked. */
  totals(session: string): Promise<AuditTotals>
  /** The newest entry of each session, most recently written first. */
  latest(): AsyncIterable<AuditEntry>
  fileOf(session: string): string
  /** Closes the open files. A later append opens them again. */
  close(): void
}

/** Touches the disk only when used. */
export function createAuditLog(dataDirectory: string): AuditLog {
  const folder = `${dataDirectory}/audit`
  const writer = new LineWriter()
  const listeners = new Set<(entry: AuditEntry) => void>()
  const tallies = new Map<string, Tally>()
  // An id that is unsafe as a name, or that could collide where letter case is ignored, is hashed.
  const fileOf = (session: string): string => `${folder}/${PLAIN_NAME.test(session) ? session : `_${digest(session)}`}.jsonl`

  function announce(entry: AuditEntry): void {
    for (const listener of listeners) {
      try {
        listener(entry)
      } catch {
        // A listener's fault must not make a recorded call look unrecorded.
      }
    }
  }

  return {
    fileOf,
    close: () => writer.close(),

    async append(entry, options) {
      const file = fileOf(entry.session)
      writer.append(file, formatLine(entry))
      if (options?.sync) await syncToDisk(file)
      announce(entry)
    },

    subscribe(listener) {
      listeners.add(listener)
      return () => void listeners.delete(listener)
    },

    read: (session, query = {}) =>
      readPage(fileOf(session), query, Math.min(query.limit ?? DEFAULT_PAGE, MAX_PAGE), matcherOf(query)),

    async find(session, id) {
      return (await readPage(fileOf(session), {}, 1, hasId(id))).entries[0]
    },

    async totals(session) {
      const counted = await tally(fileOf(session), tallies.get(session) ?? NO_TALLY)
      if (tallies.size >= MAX_TALLIES) tallies.clear()
      tallies.set(session, counted)
      return counted.totals
    },

    async *latest() {
      const files = (existsSync(folder) ? readdirSync(folder) : [])
        .filter((name) => name.endsWith('.jsonl'))
        .map((name) => ({
          path: `${folder}/${name}`,
          time: statSync(`${folder}/${name}`, { throwIfNoEntry: false })?.mtimeMs ?? 0,
        }))
        .sort((left, right) => right.time - left.time)
      for (const { path } of files) yield* (await readPage(path, {}, 1, () => true)).entries
    },
  }
}

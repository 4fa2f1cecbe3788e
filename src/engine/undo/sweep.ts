// Keeps the store within its age and size, and drops what belongs to sessions that are gone.
import { existsSync, statSync } from 'node:fs'
import { readFile } from 'node:fs/promises'
import type { ConfigSource } from '../../config/source.ts'
import type { Machine } from '../../machine/machine.ts'
import { locate } from '../../machine/places.ts'
import { writePrivateFile } from '../../store/files.ts'
import { chooseEvictions } from '../../store/undo/eviction.ts'
import type { Slot, UndoStore } from '../../store/undo/store.ts'
import { readHostSessions } from './host-sessions.ts'

const HOUR_MS = 60 * 60 * 1000
const DAY_MS = 24 * HOUR_MS
/** A process sweeps each time that it has written this part of the store, and leaves that much room. */
const HEADROOM_SHARE = 1 / 128

interface SweepNote {
  readonly v: 1
  /** The sessions with saved files that the host knew, by `sessionKey`. */
  readonly sessions: readonly string[]
}

export class Sweeper {
  readonly #store: UndoStore
  readonly #source: ConfigSource
  readonly #machine: Machine
  readonly #noteFile: string
  #written = 0
  #sweptAt: number | undefined
  #latest: Promise<void> = Promise.resolve()
  #queued = false

  constructor(store: UndoStore, source: ConfigSource, machine: Machine) {
    this.#store = store
    this.#source = source
    this.#machine = machine
    this.#noteFile = `${store.folder}/sweep.json`
  }

  /** Starts a sweep in the background when one is due. */
  noteWritten(bytes: number, maxTotalBytes: number): void {
    this.#written += bytes
    this.#sweptAt ??= this.#modified(this.#noteFile) ?? this.#modified(this.#store.folder) ?? 0
    if (this.#written > maxTotalBytes * HEADROOM_SHARE || Date.now() - this.#sweptAt > HOUR_MS) void this.sweep()
  }

  /** Never rejects: whatever a failed round left is found by the next. */
  sweep(): Promise<void> {
    if (this.#queued) return this.#latest
    this.#queued = true
    this.#latest = this.#latest.then(() => this.#round()).catch(() => undefined)
    return this.#latest
  }

  #modified(path: string): number | undefined {
    return statSync(path, { throwIfNoEntry: false })?.mtimeMs
  }

  async #round(): Promise<void> {
    this.#queued = false
    this.#written = 0
    const now = (this.#sweptAt = Date.now())
    if (!existsSync(this.#store.folder)) return
    const { undo, sessionSweep } = this.#source.config()
    const changes = await this.#store.measure(await this.#store.slots())
    const { gone, sessions } = await this.#sessions(changes)
    const stale = new Set(
      changes.filter(({ time, session, committed }) => {
        // The last hour's are spared: their save may be under way, or their session archived by a slip.
        const isAbandoned = !committed || (sessionSweep && gone.has(session))
        return now - time > (isAbandoned ? HOUR_MS : undo.maxAgeDays * DAY_MS)
      }),
    )
    const rest = changes.filter((change) => !stale.has(change) && change.committed)
    for (const { shelf } of [...stale, ...chooseEvictions(rest, undo.maxTotalBytes * (1 - HEADROOM_SHARE))]) await shelf.remove()
    await this.#store.releaseUnused()
    if (existsSync(this.#store.folder))
      await writePrivateFile(this.#noteFile, JSON.stringify({ v: 1, sessions } satisfies SweepNote))
  }

  /** Any doubt about the host's files keeps every session. */
  async #sessions(changes: readonly Slot[]): Promise<{ gone: Set<string>; sessions: string[] }> {
    const { dshHome } = this.#source
    const storeFile = locate(this.#machine, this.#source.config().workspaceStoreFile || 'storages/workspace.json', dshHome)
    const host = await readHostSessions(storeFile, `${dshHome}/sessions`).catch(() => undefined)
    const note = await readFile(this.#noteFile, 'utf8')
      .then((text) => JSON.parse(text) as SweepNote)
      .catch(() => undefined)
    const seen = new Set(note?.sessions)
    const present = [...new Set(changes.map((change) => change.session))]
    const isForgotten = (session: string): boolean =>
      host !== undefined && host.known.size > 0 && seen.has(session) && !host.known.has(session)
    return {
      gone: new Set(present.filter((session) => host?.archived.has(session) || isForgotten(session))),
      sessions: present.filter((session) => seen.has(session) || host?.known.has(session)),
    }
  }
}

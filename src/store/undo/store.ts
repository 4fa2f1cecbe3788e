// The undo store: `undo/changes/` holds a shelf for each change, and `undo/objects/` is the pool that they share content through.
// A shelf's name carries its time, id and session, so that ordering, finding and sweeping open no journal.
import { randomUUID } from 'node:crypto'
import { statSync } from 'node:fs'
import { readdir } from 'node:fs/promises'
import { digest, isMissing, makePrivateFolder } from '../files.ts'
import { pace } from './pace.ts'
import { JOURNAL, releaseObject, Shelf } from './shelf.ts'

const NAME = /^(\d{16})-([0-9a-f]{8})-([0-9a-f]{12})$/
/** What a file or folder takes at the least on common file systems. */
export const BLOCK_BYTES = 4096

export interface Slot {
  readonly id: string
  /** Milliseconds since the epoch. */
  readonly time: number
  /** The `sessionKey` of its root session. */
  readonly session: string
  readonly shelf: Shelf
}

export interface Measured extends Slot {
  /** Content that it shares with a newer change counts there. */
  readonly bytes: number
  /** False for what a kill left behind, or a save that is still under way. */
  readonly committed: boolean
}

export const sessionKey = (session: string): string => digest(session).slice(0, 12)

const list = (folder: string): Promise<string[]> =>
  readdir(folder).catch((error: unknown) => (isMissing(error) ? [] : Promise.reject(error)))

let lastTick = 0

export class UndoStore {
  readonly folder: string
  readonly #changes: string
  readonly #pool: string

  constructor(dataDirectory: string) {
    this.folder = `${dataDirectory}/undo`
    this.#changes = `${this.folder}/changes`
    this.#pool = `${this.folder}/objects`
  }

  /** Makes an empty shelf. */
  create(session: string): Slot {
    // Thousandths of a millisecond keep one process's changes in order, even when the clock steps back.
    lastTick = Math.max(Date.now() * 1000, lastTick + 1)
    const [id, key] = [randomUUID().slice(0, 8), sessionKey(session)]
    const shelf = new Shelf(`${this.#changes}/${String(lastTick).padStart(16, '0')}-${id}-${key}`, this.#pool)
    makePrivateFolder(shelf.folder)
    return { id, time: Math.floor(lastTick / 1000), session: key, shelf }
  }

  /** Newest first, narrowed to a session or an id when given. */
  async slots({ session, id }: { readonly session?: string | undefined; readonly id?: string | undefined } = {}): Promise<
    Slot[]
  > {
    const key = session === undefined ? '' : sessionKey(session)
    const names = (await list(this.#changes)).filter(
      (name) => name.endsWith(key) && (id === undefined || name.slice(17, 25) === id),
    )
    const slots: Slot[] = []
    for (const name of names.sort().reverse()) {
      const [, tick, own, owner] = NAME.exec(name) ?? []
      const shelf = new Shelf(`${this.#changes}/${name}`, this.#pool)
      if (own && owner) slots.push({ id: own, time: Math.floor(Number(tick) / 1000), session: owner, shelf })
      await pace()
    }
    return slots
  }

  /** Takes the slots newest first. */
  async measure(slots: readonly Slot[]): Promise<Measured[]> {
    const seen = new Set<number>()
    const measured: Measured[] = []
    for (const slot of slots) {
      const names = await list(slot.shelf.folder)
      let bytes = BLOCK_BYTES
      for (const name of names) {
        const stats = statSync(`${slot.shelf.folder}/${name}`, { throwIfNoEntry: false })
        if (!stats || seen.has(stats.ino)) continue
        if (stats.nlink > 2) seen.add(stats.ino)
        bytes += Math.ceil(stats.size / BLOCK_BYTES) * BLOCK_BYTES
      }
      measured.push({ ...slot, bytes, committed: names.includes(JOURNAL) })
    }
    return measured
  }

  /** Deletes the objects that a kill left in the pool. */
  async releaseUnused(): Promise<void> {
    for (const name of await list(this.#pool)) await releaseObject(`${this.#pool}/${name}`)
  }
}

// Answers that outlast a session. Each is a file of its own in its project's folder under `grants/`, so two hosts
// need no lock and cannot undo each other's writes. A file that is damaged or from a later version grants nothing.
import { readdirSync, readFileSync, statSync } from 'node:fs'
import { rm } from 'node:fs/promises'
import * as z from 'zod/mini'
import { RecentMap } from '../../model/recent-map.ts'
import { digest, writePrivateFile } from '../files.ts'

export const MAX_STORED_GRANTS = 1000
const MAX_CACHED_PROJECTS = 64
const FILE_NAME = /^[0-9a-f]{12}\.json$/

const fileSchema = z.object({
  version: z.literal(1),
  kind: z.enum(['operation', 'learning', 'trust']),
  key: z.string(),
  /** Masked. */
  summary: z.string(),
  /** Where it was given, for people. */
  workspace: z.string(),
  createdAt: z.number(),
  expiresAt: z.optional(z.number()),
  approvals: z.optional(z.number()),
})

export type NewGrant = Omit<z.infer<typeof fileSchema>, 'version'>
export type StoredGrant = NewGrant & { readonly id: string }

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder)
  } catch {
    // No grant was ever given, or the folder cannot be read: either way nothing is granted.
    return []
  }
}

function readJson(file: string): unknown {
  try {
    return JSON.parse(readFileSync(file, 'utf8'))
  } catch {
    // Revoked a moment ago, or damaged.
    return undefined
  }
}

function changedAt(folder: string): number | undefined {
  try {
    return statSync(folder, { throwIfNoEntry: false })?.mtimeMs
  } catch {
    // A data folder that cannot be searched holds no grants.
    return undefined
  }
}

/** Within one tick of the file system's clock a folder may change again unnoticed. On some, a tick is two seconds. */
const hasSettled = (changed: number): boolean => Date.now() - changed > (changed % 1000 === 0 ? 2000 : 50)

function readFolder(folder: string): StoredGrant[] {
  return namesIn(folder).flatMap((name) => {
    const grant = FILE_NAME.test(name) ? fileSchema.safeParse(readJson(`${folder}/${name}`)).data : undefined
    return grant ? [{ ...grant, id: name.slice(0, -'.json'.length) }] : []
  })
}

/** The name of a project's folder in the store. */
export const projectKey = (identity: string): string => digest(identity).slice(0, 16)

const idOf = (project: string, kind: NewGrant['kind'], key: string): string => digest(`${project} ${kind} ${key}`).slice(0, 12)

/** Touches the disk only when used. Reading includes what has expired; writing clears that away. */
export class GrantStore {
  readonly #root: string
  readonly #cache = new RecentMap<string, { readonly changed: number; readonly grants: StoredGrant[] }>(MAX_CACHED_PROJECTS)

  constructor(dataDirectory: string) {
    this.#root = `${dataDirectory}/grants`
  }

  /** One `stat` when nothing changed. What another host gave or revoked counts from the next call. */
  read(project: string): readonly StoredGrant[] {
    const folder = `${this.#root}/${project}`
    const changed = changedAt(folder)
    if (changed === undefined) return []
    const cached = this.#cache.get(project)
    if (cached?.changed === changed) return cached.grants
    const settled = hasSettled(changed)
    const grants = readFolder(folder)
    if (settled) this.#cache.set(project, { changed, grants })
    return grants
  }

  readAll(): StoredGrant[] {
    return namesIn(this.#root).flatMap((project) => this.read(project))
  }

  /** Replaces the project's grant of the same kind and key. It is on disk when this resolves. Undefined when the project is full. */
  async put(project: string, grant: NewGrant): Promise<StoredGrant | undefined> {
    const id = idOf(project, grant.kind, grant.key)
    const others = this.read(project).filter((other) => other.id !== id)
    const expired = others.filter(({ expiresAt = Infinity }) => expiresAt <= Date.now())
    if (others.length - expired.length >= MAX_STORED_GRANTS) return undefined
    await Promise.all(expired.map((old) => rm(this.#fileOf(project, old.id), { force: true })))
    await writePrivateFile(this.#fileOf(project, id), `${JSON.stringify({ version: 1, ...grant }, null, 2)}\n`)
    return { ...grant, id }
  }

  /** False when no project has a grant of this id. */
  async remove(id: string): Promise<boolean> {
    const project = namesIn(this.#root).find((name) => this.read(name).some((grant) => grant.id === id))
    if (project !== undefined) await rm(this.#fileOf(project, id), { force: true })
    return project !== undefined
  }

  #fileOf(project: string, id: string): string {
    return `${this.#root}/${project}/${id}.json`
  }
}

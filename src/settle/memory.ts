// Remembered answers: their lifetime and their uses. Those of a session are held in memory, the rest are stored.
// What a key covers is the chain's business.
import type { Config } from '../config/schema.ts'
import type { GrantListing, Scope } from '../model/question.ts'
import { RecentMap } from '../model/recent-map.ts'
import type { Grant } from '../model/session.ts'
import type { Grantable, Operation } from '../model/verdict.ts'
import { digest } from '../store/files.ts'
import { MAX_STORED_GRANTS, type GrantStore, type NewGrant, type StoredGrant } from '../store/grants/store.ts'
import { mask } from '../text/mask.ts'
import { isHost, remembers, summaryOf } from './offer.ts'

const MAX_SESSIONS = 1000
const MAX_SESSION_GRANTS = 1000
const DAY_MS = 24 * 60 * 60 * 1000

export interface Project {
  /** The same in every worktree of a repository. */
  readonly key: string
  readonly workspace: string
}

/** Whose answers are meant. */
export interface Holder {
  readonly root: string
  readonly project: Project
  readonly preset: string
  readonly config: Config
}

export interface Remembered {
  readonly grants: readonly Grant[]
  readonly trustedRules: readonly string[]
}

type Held = Grant & GrantListing

const isLive = ({ expiresAt }: { readonly expiresAt?: number | undefined }): boolean =>
  expiresAt === undefined || Date.now() < expiresAt

const isLearned = ({ approvals = 0 }: StoredGrant, config: Config): boolean => approvals >= config.riskThreshold

function listingOf(stored: StoredGrant, config: Config): GrantListing {
  const { id, kind, summary, workspace, createdAt, expiresAt, approvals } = stored
  const learned = kind === 'learning' && config.riskLearning && isLearned(stored, config)
  return { id, kind: learned ? 'learned' : kind, scope: 'always', summary, workspace, createdAt, expiresAt, approvals }
}

const withoutKey = ({ key: _key, ...listing }: Held): GrantListing => listing

/** The grants that clear a call with these keys, or undefined when they do not. */
export function covering(grants: readonly Grant[], { retry, operations = [] }: Grantable): Grant[] | undefined {
  const lasting = operations.flatMap(({ key }) => grants.find((grant) => grant.kind !== 'retry' && grant.key === key) ?? [])
  if (lasting.length > 0 && lasting.length === operations.length) return lasting
  const exact = grants.find((grant) => grant.kind === 'retry' && grant.key === retry)
  return exact && [exact]
}

export class Memory {
  readonly #store: GrantStore
  readonly #held = new RecentMap<string, RecentMap<string, Held>>(MAX_SESSIONS)

  constructor(store: GrantStore) {
    this.#store = store
  }

  /** What is in force now, learned operations included. */
  recall({ root, project, preset, config }: Holder): Remembered {
    const lasting = remembers(preset)
    const grants: Grant[] = []
    const trustedRules: string[] = []
    for (const held of this.#held.get(root)?.values() ?? [])
      if (isLive(held) && (lasting || held.kind === 'retry')) grants.push(held)
    for (const stored of this.#store.read(project.key)) {
      const { id, kind, key } = stored
      if (kind === 'trust') trustedRules.push(key)
      else if (!lasting || !isLive(stored)) continue
      else if (kind === 'operation') grants.push({ id, kind, key })
      else if (config.riskLearning && isLearned(stored, config)) grants.push({ id, kind: 'learned', key })
    }
    return { grants, trustedRules }
  }

  trustedIn(project: Project): string[] {
    return this.#store.read(project.key).flatMap(({ kind, key }) => (kind === 'trust' ? key : []))
  }

  /** Uses up retries. False when one is gone, as when two identical calls were checked against it at once. */
  spend(root: string, grants: readonly Grant[]): boolean {
    const held = this.#held.get(root)
    return grants.every(({ id, kind }) => {
      if (kind !== 'retry') return true
      const retry = held?.get(id)
      const usesLeft = (retry?.usesLeft ?? 0) - 1
      if (retry && usesLeft > 0) held?.set(id, { ...retry, usesLeft })
      else held?.delete(id)
      return usesLeft >= 0
    })
  }

  /** Allows one exact call for when the agent tries it again. */
  allowRetry(holder: Holder, call: Operation): GrantListing {
    const { grantTtlMs, grantMaxUses } = holder.config
    return this.#hold(holder, 'retry', call, { scope: 'once', expiresAt: Date.now() + grantTtlMs, usesLeft: grantMaxUses })
  }

  /** Remembers what outlasts the call itself when a person allows it for `scope`, which must be on offer. */
  async allow(holder: Holder, { operations = [], secrets = [] }: Grantable, scope: Scope): Promise<GrantListing[]> {
    if (!remembers(holder.preset)) return []
    const ttl = holder.config.networkGrantTtlMs
    const hosts = ttl > 0 ? operations.filter(isHost) : []
    const made = hosts.map((host) => this.#hold(holder, 'operation', host, { expiresAt: Date.now() + ttl }))
    if (scope === 'once') return made
    made.push(...secrets.map((secret) => this.#hold(holder, 'secret', secret)))
    for (const operation of operations.filter((each) => !isHost(each))) {
      made.push(
        scope === 'session' ? this.#hold(holder, 'operation', operation) : await this.#keep(holder, 'operation', operation),
      )
    }
    return made
  }

  /** `file.key` is the digest of its content. Trust in the file's earlier content ends. */
  async trust(holder: Pick<Holder, 'project' | 'config'>, file: Operation): Promise<GrantListing> {
    const earlier = this.#store
      .read(holder.project.key)
      .filter(({ kind, summary }) => kind === 'trust' && summary === summaryOf(file))
    for (const { id } of earlier) await this.#store.remove(id)
    return this.#keep(holder, 'trust', file)
  }

  /** Counts a person's approval of residual operations. In a project whose store is full, nothing new is learned. */
  async learn({ project, preset, config }: Holder, operations: readonly Operation[]): Promise<void> {
    if (!config.riskLearning || !remembers(preset)) return
    for (const operation of operations) {
      const approvals = (this.#counts(project, [operation]).find(isLive)?.approvals ?? 0) + 1
      const expiresAt = Date.now() + config.learningTtlDays * DAY_MS
      await this.#store.put(project.key, { ...this.#record(project, 'learning', operation), approvals, expiresAt })
    }
  }

  /** A rejection resets the count, even while learning is switched off. */
  async unlearn({ project }: Holder, operations: readonly Operation[]): Promise<void> {
    for (const { id } of this.#counts(project, operations)) await this.#store.remove(id)
  }

  /** Newest first. Without a project: every project's. */
  list(config: Config, root: string | undefined, project: Project | undefined): GrantListing[] {
    const held = root === undefined ? [] : [...(this.#held.get(root)?.values() ?? [])]
    const stored = project ? this.#store.read(project.key) : this.#store.readAll()
    return [...held.map(withoutKey), ...stored.map((grant) => listingOf(grant, config))]
      .filter(isLive)
      .sort((left, right) => right.createdAt - left.createdAt)
  }

  async revoke(id: string): Promise<boolean> {
    return [...this.#held.values()].some((held) => held.delete(id)) || this.#store.remove(id)
  }

  forget(root: string): void {
    this.#held.delete(root)
  }

  #counts(project: Project, operations: readonly Operation[]): StoredGrant[] {
    return this.#store
      .read(project.key)
      .filter(({ kind, key }) => kind === 'learning' && operations.some((each) => each.key === key))
  }

  #record<Kind extends Held['kind'] | NewGrant['kind']>(
    project: Project,
    kind: Kind,
    operation: Operation,
  ): Omit<NewGrant, 'kind'> & { kind: Kind } {
    return { kind, key: operation.key, summary: summaryOf(operation), workspace: mask(project.workspace), createdAt: Date.now() }
  }

  #hold({ root, project }: Holder, kind: Grant['kind'], operation: Operation, bounds?: Partial<GrantListing>): GrantListing {
    const id = digest(`${root} ${kind} ${operation.key}`).slice(0, 12)
    const grant: Held = { scope: 'session', ...bounds, ...this.#record(project, kind, operation), id }
    const held = this.#held.get(root) ?? new RecentMap<string, Held>(MAX_SESSION_GRANTS)
    this.#held.set(root, held.set(id, grant))
    return withoutKey(grant)
  }

  async #keep(
    { project, config }: Pick<Holder, 'project' | 'config'>,
    kind: NewGrant['kind'],
    operation: Operation,
  ): Promise<GrantListing> {
    const stored = await this.#store.put(project.key, this.#record(project, kind, operation))
    if (!stored) throw new Error(`This workspace already has ${MAX_STORED_GRANTS} stored grants. Revoke some first.`)
    return listingOf(stored, config)
  }
}

// Calls that did not run, and a person's allowing them afterwards. The audit log holds their keys, so both survive a restart.
import type { AuditEntry } from '../model/audit.ts'
import type { Offer, Scope, StoppedCall } from '../model/question.ts'
import { offerOf } from '../settle/offer.ts'
import type { Parts } from './parts.ts'
import { projectOf } from './project.ts'
import { MAX_STOPPED } from './sessions.ts'
import { noteGrants } from './standing-answers.ts'
import type { AllowResult } from './types.ts'

const NO_OFFER: Offer = { scopes: [], covers: [] }

function stoppedCallOf({ id, tool, subject, escalation, grantable = {}, preset }: AuditEntry): StoppedCall {
  return { entryId: id, tool, subject, escalation: escalation?.mode, ...offerOf(grantable, preset) }
}

export function noteStopped({ sessions, desk }: Parts, entry: AuditEntry): StoppedCall {
  const call = stoppedCallOf(entry)
  sessions.family(entry.session).stopped.set(entry.id, call)
  desk.announce(entry.session)
  return call
}

async function readBack({ sessions, audit, desk }: Parts, root: string): Promise<void> {
  const { stopped } = sessions.family(root)
  // With a log that cannot be read, only calls since the start are on offer.
  const page = await audit.read(root, { outcome: 'blocked', limit: MAX_STOPPED }).catch(() => undefined)
  const earlier = page?.entries.filter(({ id }) => !stopped.has(id)).map(stoppedCallOf) ?? []
  const all = [...earlier.reverse(), ...stopped.values()]
  for (const call of all) stopped.set(call.entryId, call)
  if (earlier.length > 0) desk.announce(root)
}

const refill = (parts: Parts, root: string): Promise<void> => (parts.sessions.family(root).refilled ??= readBack(parts, root))

/** Newest first. Those from before the start follow shortly, with an announcement. */
export function stoppedCalls(parts: Parts, root: string): StoppedCall[] {
  void refill(parts, root)
  const { stopped, allowed } = parts.sessions.family(root)
  return [...stopped.values()]
    .reverse()
    .map((call) => (allowed.has(call.entryId) ? { ...call, ...NO_OFFER, allowed: allowed.get(call.entryId) } : call))
}

export function offerFor({ sessions }: Parts, { id, session, grantable = {}, preset }: AuditEntry): Offer {
  return sessions.family(session).allowed.has(id) ? NO_OFFER : offerOf(grantable, preset)
}

export async function allowStopped(parts: Parts, root: string, scope: Scope, entryId: string | undefined): Promise<AllowResult> {
  const { machine, source, audit, memory, sessions } = parts
  await refill(parts, root)
  const id = entryId ?? stoppedCalls(parts, root)[0]?.entryId
  const entry = id === undefined ? undefined : await audit.find(root, id)
  if (entry?.outcome !== 'blocked') return { kind: 'not-found' }
  const call = stoppedCallOf(entry)
  if (!call.scopes.includes(scope)) return { kind: 'not-offered', call }

  const { grantable = {}, workspace, preset, subject } = entry
  const family = sessions.family(root)
  // The log holds the workspace's name masked, which may have changed it.
  const project = family.project ?? projectOf(machine, workspace)
  const holder = { root, preset, project, config: source.config() }
  const grants = await memory.allow(holder, grantable, scope)
  if (scope === 'once' && grantable.retry) grants.unshift(memory.allowRetry(holder, { key: grantable.retry, summary: subject }))
  family.allowed.set(entry.id, scope)
  sessions.agent(entry.agent ?? root).blocksInARow = 0
  await noteGrants(parts, root, 'granted', grants)
  return { kind: 'allowed', call: { ...call, ...NO_OFFER, allowed: scope }, grants }
}

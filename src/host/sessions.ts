// Reads the host's sessions: whose sub-agent one is, which preset governs it, and what its user typed.
import type { Context } from '@deepseek-ai/cordis'
import { DEFAULT_PRESET, isPreset } from '../model/preset.ts'
import { service, type Session, type SessionEvent } from './seams.ts'

/** The host's name for a session that is under no preset. */
const NO_PRESET = 'custom'

export interface Lineage {
  /** Undefined when a sub-agent's parent is not loaded, and was never seen. */
  readonly root: Session | undefined
  readonly rootId: string
}

const lastSeenParents = new WeakMap<Session, Session>()
const selections = new WeakMap<Session, { eventsRead: number; preset: string | undefined }>()

/** A session that a person forked has a parent too, but answers to nobody. */
export const isSubagent = (session: Session): boolean => session.header.origin === 'subagent'

function eventsOf(session: Session, from: number): readonly SessionEvent[] | undefined {
  return session.events?.slice(from) ?? session.snapshotEvents?.(from)
}

export function lineageOf(ctx: Context, session: Session): Lineage {
  const { id, parentSession } = session.header
  if (!isSubagent(session) || parentSession === undefined) return { root: session, rootId: id }
  const parent = service(ctx, 'sessions')?.get(parentSession) ?? lastSeenParents.get(session)
  if (!parent) return { root: undefined, rootId: parentSession }
  lastSeenParents.set(session, parent)
  return lineageOf(ctx, parent)
}

/** The preset that was picked last. Each event is read once, so a long session costs a call no more than a short one. */
function selectionOf(session: Session): string | undefined {
  const selection = selections.get(session) ?? { eventsRead: 0, preset: undefined }
  const events = eventsOf(session, selection.eventsRead) ?? []
  selection.preset = events.findLast(({ type }) => type === 'permission/preset')?.data.preset ?? selection.preset
  selection.eventsRead += events.length
  selections.set(session, selection)
  return selection.preset
}

/** The preset of the session's root. Undefined when the host will not say, which must not pass for "not one of ours". */
export function presetOf(ctx: Context, session: Session | undefined): string | undefined {
  if (!session) return NO_PRESET
  const { root } = lineageOf(ctx, session)
  if (!root) return DEFAULT_PRESET
  const presets = service(ctx, 'permissionPresets')
  const selected = selectionOf(root)
  // The host forgets a pick once the sandbox or the approval policy is changed on its own. The gate stays on.
  if (selected !== undefined && isPreset(selected) && (presets?.names?.includes(selected) ?? true)) return selected
  if (!presets) return selected ?? NO_PRESET
  try {
    return presets.current(root.events ?? root)
  } catch {
    // A release whose `current` takes something else again: the log is the only witness left.
    return selected
  }
}

/** Oldest first. Only a root counts, since the host also marks the prompt that a model wrote for its sub-agent as the user's. */
export function userMessagesOf(root: Session | undefined): string[] {
  return ((root && eventsOf(root, 0)) ?? [])
    .filter(({ type, data }) => type === 'user/message' && data.source?.kind === 'user')
    .map(({ data }) => (data.content ?? []).flatMap(({ type, text }) => (type === 'text' && text ? [text] : [])).join('\n'))
    .filter((text) => text !== '')
}

export const workspaceOf = (session: Session | undefined): string => session?.header.cwd ?? process.cwd()

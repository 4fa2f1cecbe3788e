import type { Gate } from '../../engine/types.ts'
import type { HostView } from '../view.ts'
import type { Connection } from '../seams.ts'
import type { ModelChoice } from './views.ts'

/** All that the routes need of the gate and the host. */
export interface Services {
  readonly gate: Gate
  readonly host: HostView
  /** Aborts when the plugin stops. */
  readonly stopped: AbortSignal
  connection(): Connection | undefined
  models(): Promise<ModelChoice[]>
}

/** A sub-agent's decisions are kept under its root. */
export const rootOf = ({ host }: Services, session: string): string => host.sessionOf(session)?.rootId ?? session

/** The browser never names a folder: it comes from the host, or from the log for a session that the host has not loaded. */
export async function workspaceOf({ gate, host }: Services, session: string | undefined): Promise<string | undefined> {
  if (session === undefined) return undefined
  return host.sessionOf(session)?.cwd ?? (await gate.audit.read(session, { limit: 1 })).entries[0]?.workspace
}

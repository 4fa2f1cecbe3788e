// What the slash commands and the browser's routes may ask about the host.
import type { Context } from '@deepseek-ai/cordis'
import type { ConfigSource } from '../config/source.ts'
import type { HostModel } from '../engine/types.ts'
import type { Language } from '../model/language.ts'
import { DEFAULT_PRESET } from '../model/preset.ts'
import { languageOf } from './language.ts'
import { modelOf } from './model.ts'
import { service, type Agent, type Session } from './seams.ts'
import { lineageOf, presetOf, workspaceOf } from './sessions.ts'

export interface SessionView {
  readonly id: string
  readonly rootId: string
  /** The root's. */
  readonly preset: string
  readonly cwd: string
}

export interface HostView {
  /** With the `language` setting applied. */
  language(): Language
  /** Undefined for the id of a session that the host has not loaded. */
  sessionOf(agentOrSessionId: Agent | string): SessionView | undefined
  hostUrl(): string | undefined
  /** Follows the session's model, or the host's default. */
  model(sessionId?: string): HostModel | undefined
}

export function hostUrlOf(ctx: Context): string | undefined {
  const port = service(ctx, 'webServer')?.port
  return port ? `http://127.0.0.1:${port}` : undefined
}

export function createHostView(ctx: Context, source: ConfigSource): HostView {
  const loaded = (id: string): Session | undefined => service(ctx, 'sessions')?.get(id)
  return {
    language: () => languageOf(ctx, source.config().language),
    sessionOf(agentOrSessionId) {
      const session = typeof agentOrSessionId === 'string' ? loaded(agentOrSessionId) : agentOrSessionId.session
      if (!session) return undefined
      const { rootId } = lineageOf(ctx, session)
      return { id: session.header.id, rootId, preset: presetOf(ctx, session) ?? DEFAULT_PRESET, cwd: workspaceOf(session) }
    },
    hostUrl: () => hostUrlOf(ctx),
    model: (sessionId) => modelOf(ctx, sessionId === undefined ? undefined : loaded(sessionId)),
  }
}

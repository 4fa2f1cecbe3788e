// Turns what the host knows about a call into what the gate asks for.
import type { Context } from '@deepseek-ai/cordis'
import type { Seat, SessionCall } from '../engine/types.ts'
import type { Language } from '../model/language.ts'
import { modelOf } from './model.ts'
import { isPersistentShell, sandboxOf } from './sandbox.ts'
import { service, type Agent, type Execution } from './seams.ts'
import { isSubagent, lineageOf, userMessagesOf, workspaceOf } from './sessions.ts'
import { hostUrlOf } from './view.ts'

/** Stands for the session of a call that a plugin makes on its own account. */
const NO_SESSION = 'no-session'

/** A tool call, or an approval request. */
interface Occasion {
  readonly agent?: Agent
  readonly toolName: string
  readonly callId?: string
  readonly signal?: AbortSignal
}

export function callOf(ctx: Context, execution: Execution, preset: string): SessionCall {
  const session = execution.agent?.session
  return {
    tool: execution.name,
    args: execution.arguments,
    cwd: workspaceOf(session),
    preset,
    persistent: isPersistentShell(ctx, execution),
    directory: session && service(ctx, 'workingDirectory')?.get(session),
  }
}

/** Under `never` the host would answer "rejected" by itself, as if a person had. */
function personFor(ctx: Context, { agent, toolName, callId }: Occasion): Seat['person'] {
  const approval = service(ctx, 'approval')
  if (agent && isSubagent(agent.session)) return 'subagent'
  if (!agent || !approval) return 'no-channel'
  if ((approval.overrideOf(agent.session) ?? approval.config?.policy) === 'never') return 'approval-never'
  return (question, signal) => approval.request({ agent, toolName, callId, reason: question.text, signal })
}

export function seatOf(ctx: Context, occasion: Occasion, language: Language): Seat {
  const session = occasion.agent?.session
  const lineage = session && lineageOf(ctx, session)
  return {
    callId: occasion.callId ?? '',
    session: session?.header.id ?? NO_SESSION,
    root: lineage?.rootId ?? NO_SESSION,
    signal: occasion.signal ?? new AbortController().signal,
    language,
    hostUrl: hostUrlOf(ctx),
    userMessages: () => userMessagesOf(lineage?.root),
    // The host works these out from the session's whole log, and most calls never need them.
    get sandbox() {
      return sandboxOf(ctx, session)
    },
    get person() {
      return personFor(ctx, occasion)
    },
    get model() {
      return modelOf(ctx, session)
    },
  }
}

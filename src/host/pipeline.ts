// Puts the gate into the host's tool pipeline. Our listener goes first and has the gate settle the call. The host's guard is
// synchronous, so ours only refuses a gated call that was not admitted. Any failure here is a denial.
import type { Context } from '@deepseek-ai/cordis'
import type { Admission, ApprovalOutcome, Gate } from '../engine/types.ts'
import type { Language, Wording } from '../model/language.ts'
import { isPreset } from '../model/preset.ts'
import { gateFailed, NOT_SEEN, PRESET_UNKNOWN } from '../text/host.ts'
import { languageOf } from './language.ts'
import { refusalFor, reportStatus } from './report.ts'
import { maskResult } from './results.ts'
import { service, type Decision, type Execution, type HostApprovalRequest, type ToolResult } from './seams.ts'
import { callOf, seatOf } from './seat.ts'
import { presetOf, workspaceOf } from './sessions.ts'
import { actsUnder, type GateState } from './state.ts'

/** How a persistent shell's output ends after an exit or a time-out, which the host does not count as an error. */
const SHELL_RESET = /The persistent \w+ shell was reset;[^\n]*$/

const resetsShell = ({ value }: ToolResult): boolean => typeof value === 'string' && SHELL_RESET.test(value.slice(-300))

/** When `openGate` rejects, `state.failure` says why. */
export function joinPipeline(ctx: Context, state: GateState, openGate: () => Promise<Gate>): void {
  const admissions = new WeakMap<Execution, Admission>()
  const started = new WeakSet<Execution>()
  let reportedCause: Wording | undefined
  let turnLanguage: Language | undefined
  const language = (): Language => (turnLanguage ??= languageOf(ctx))

  /** For a fault that shows only once calls arrive. */
  function refuseAndReport(cause: Wording): string {
    if (cause !== reportedCause) reportStatus(ctx, (reportedCause = cause))
    return refusalFor(ctx, cause)
  }

  async function admit(execution: Execution): Promise<Admission> {
    const gate = state.gate ?? (await openGate().catch(() => undefined))
    const preset = presetOf(ctx, execution.agent?.session)
    if (preset === undefined) return { kind: 'deny', reason: refuseAndReport(PRESET_UNKNOWN) }
    if (gate && !state.failure) {
      if (reportedCause) reportStatus(ctx, (reportedCause = undefined))
      const { agent, name: toolName, callId, signal } = execution
      return gate.admit(callOf(ctx, execution, preset), seatOf(ctx, { agent, toolName, callId, signal }, language()))
    }
    const needsGate = isPreset(preset) || actsUnder(ctx, preset)
    return needsGate ? { kind: 'deny', reason: refusalFor(ctx, state.failure ?? NOT_SEEN) } : { kind: 'stand-down' }
  }

  async function beforeCall(execution: Execution, next: () => Promise<Decision>): Promise<Decision> {
    const admission = await admit(execution).catch((error): Admission => ({
      kind: 'deny',
      reason: refusalFor(ctx, gateFailed(error)),
    }))
    admissions.set(execution, admission)
    // Our allow is no more than silence: the other plugins still have their say.
    return admission.kind === 'deny' ? { kind: 'deny', reason: admission.reason } : next()
  }

  function guard(execution: Execution): string | undefined {
    const admission = admissions.get(execution)
    if (admission) return admission.kind === 'deny' ? admission.reason : undefined
    const preset = presetOf(ctx, execution.agent?.session)
    return preset === undefined || actsUnder(ctx, preset) ? refuseAndReport(NOT_SEEN) : undefined
  }

  async function onApproval(request: HostApprovalRequest, next: () => Promise<ApprovalOutcome>): Promise<ApprovalOutcome> {
    const gate = state.gate ?? (await openGate().catch(() => undefined))
    const { session } = request.agent
    const preset = presetOf(ctx, session)
    if (!gate || preset === undefined) return next()
    const asked = { tool: request.toolName, reason: request.reason ?? '', cwd: workspaceOf(session), preset }
    return gate.answerApproval(asked, seatOf(ctx, request, language()), next)
  }

  const goFirst = (): (() => unknown)[] => [
    ctx.on('tools/pre-execute', beforeCall, { prepend: true }),
    ctx.on('approval/request', onApproval, { prepend: true }),
  ]
  let listeners = goFirst()
  // A plugin that loads later can get ahead of us, and by answering there would have every call refused as unseen.
  ctx.on('session/event', (_session, { type }) => {
    if (type !== 'turn/start') return
    turnLanguage = undefined
    for (const remove of listeners) remove()
    listeners = goFirst()
  })
  service(ctx, 'tools')?.guard?.(guard)

  ctx.on('tools/execute', async (execution, next) => {
    started.add(execution)
    const result = await next()
    const admission = admissions.get(execution)
    const mask = admission?.kind === 'run' ? state.gate?.masker(admission) : undefined
    return mask ? maskResult(result, mask) : result
  })
  ctx.on('tools/result', (execution, result) => {
    const admission = admissions.get(execution)
    if (admission?.kind !== 'run') return
    const ranWell = !result.isError && !resetsShell(result)
    void state.gate?.finish(admission, ranWell ? 'ran' : started.has(execution) ? 'failed' : 'refused')
  })
}

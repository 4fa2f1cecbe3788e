// Approval requests that others raise: a tool's own sandbox escalation, and other plugins' questions.
import type { Verdict } from '../model/verdict.ts'
import { refuse, type Answer } from '../settle/answer.ts'
import { withFinding } from '../settle/late-finding.ts'
import { isRequestFor } from '../settle/sandbox.ts'
import type { ApprovalOutcome, Seat } from '../settle/seat.ts'
import { byTier } from '../settle/tier.ts'
import { checkCall } from './check.ts'
import { openVisit, type Parts, type Visit } from './parts.ts'
import { record } from './record.ts'
import type { Running } from './sessions.ts'
import type { ApprovalRequest } from './types.ts'

function runningCall({ sessions }: Parts, { tool }: ApprovalRequest, { session, callId }: Seat): Running | undefined {
  const [call, another] = [...sessions.agent(session).running.values()].filter((running) => running.callId === callId)
  return callId !== '' && !another && call?.tool === tool ? call : undefined
}

function review(visit: Visit, verdict: Verdict, reason: string): Answer | Promise<Answer> {
  const asked = withFinding(visit, verdict, { rule: 'approval.request', stage: 'residual', reason }, 'reviewer-then-person')
  // A grant could not answer the other plugin.
  return byTier(visit, { ...asked, grantable: {} })
}

function outcomeOf({ allowed, refusal }: Answer): ApprovalOutcome {
  if (allowed) return 'allowed-once'
  if (refusal?.kind === 'cancelled') return 'cancelled'
  return refusal?.kind === 'no-channel' || refusal?.kind === 'closed' ? 'unavailable' : 'rejected'
}

/** Rejects only when `passOn` does, or the answer could not be recorded. The host takes that as `unavailable`. */
export async function answerApproval(
  parts: Parts,
  request: ApprovalRequest,
  seat: Seat,
  passOn: () => Promise<ApprovalOutcome>,
): Promise<ApprovalOutcome> {
  if (parts.desk.isAskingAbout(seat)) return passOn()
  const running = runningCall(parts, request, seat)
  if (running?.escalation && isRequestFor(running.escalation, request.reason)) {
    running.escalation = undefined
    return 'allowed-once'
  }

  const { tool, cwd, preset, reason } = request
  const visit = openVisit(parts, { tool, args: running?.args ?? {}, cwd, preset }, { ...seat, person: passOn })
  if (visit.tier.residual !== 'reviewer-then-person') return passOn()
  const verdict = running?.verdict ?? (await checkCall(visit.call, parts.source, parts.machine, visit.language))
  if (verdict.stage === 'stand-down') return passOn()
  const unbound = refuse({ ...verdict, findings: [], grantable: {} }, 'policy', 'unbound-request', { kind: 'unbound' })
  const answer = running ? await review(visit, verdict, reason) : unbound
  await record(parts, visit, answer)
  return outcomeOf(answer)
}

// Settles a call together with its request to leave the sandbox, so that one answer covers both and nobody is asked twice.
import type { Escalation } from '../model/call.ts'
import type { Act } from '../model/effect.ts'
import type { Operation, Verdict } from '../model/verdict.ts'
import { subjectOf } from '../store/audit/entry.ts'
import { digest } from '../store/files.ts'
import { byGrants, refuse, type Answer, type Hearing } from './answer.ts'
import { withFinding } from './late-finding.ts'
import { covering } from './memory.ts'
import { askPerson } from './person.ts'
import { escalationOf } from './sandbox.ts'
import { byTier } from './tier.ts'

const RUNS_UNSEEN_CODE: ReadonlySet<Act> = new Set(['project-code', 'project-install', 'unknown'])

/** A grant's key says whether its operation leaves the sandbox, but nothing about the call's other statements. */
function grantsCoverUnseenCode({ statements, findings }: Verdict): boolean {
  const granted = new Set(findings.filter(({ source }) => source === 'grant').map(({ statement }) => statement))
  const isGranted = (at: number | undefined): boolean =>
    at !== undefined && (granted.has(at) || isGranted(statements[at]?.parent))
  return statements.every(
    ({ effects }, at) => isGranted(at) || !effects.some((effect) => effect.kind === 'act' && RUNS_UNSEEN_CODE.has(effect.act)),
  )
}

function coversEscalation({ config, tier }: Hearing, { by, verdict, grants }: Answer): boolean {
  if (by === 'person' || grants?.some(({ kind }) => kind === 'retry')) return true
  if (tier.residual === 'reviewer-then-person') return by === 'reviewer'
  if (!config.permissiveStrategies.trustEscalation) return false
  if (by === 'reviewer') return true
  return by === 'policy'
    ? verdict.stage === 'cleared' && verdict.transparent
    : verdict.transparent || grantsCoverUnseenCode(verdict)
}

/** These exact commands in this mode: a grant for `npm install` must not let other code out of the sandbox. */
function leavingSandbox({ call }: Hearing, verdict: Verdict, { mode }: Escalation): Operation {
  const commands = verdict.statements.map(({ wrappers, argv, redirects, input }) => [wrappers, argv, redirects, input])
  return { key: digest(JSON.stringify([mode, commands])), summary: `${subjectOf(call, verdict)} (${mode})` }
}

async function settleEscalation(hearing: Hearing, verdict: Verdict, escalation: Escalation): Promise<Answer> {
  const { config, tier, seat } = hearing
  const reviewed = tier.residual === 'reviewer-then-person'
  const finding = { rule: 'sandbox.escalation', stage: 'residual', subject: escalation.mode } as const
  const raised = withFinding(hearing, verdict, finding, reviewed ? 'reviewer-then-person' : 'person')
  // The host refuses their escalations before any answerer hears of them.
  if (seat.person === 'subagent' || seat.person === 'approval-never')
    return refuse({ ...raised, grantable: {} }, 'policy', 'no-approval-channel', { kind: seat.person })

  const answer = await byTier(hearing, verdict)
  if (!answer.allowed) return answer
  if (coversEscalation(hearing, answer)) return answer.by === 'policy' ? { ...answer, label: 'escalation-auto' } : answer

  const lasting = config.permissiveStrategies.trustEscalation && verdict.stage === 'cleared'
  const grantable = { ...raised.grantable, operations: lasting ? [leavingSandbox(hearing, verdict, escalation)] : undefined }
  const grants = covering(hearing.grants, grantable)
  if (grants) return byGrants(verdict, [...grants, ...(answer.grants ?? [])], 'grant')
  return reviewed ? byTier(hearing, raised) : askPerson(hearing, { ...raised, grantable }, answer.consultation)
}

/** An allow covers the call's escalation, if it has one. Answers without a promise when nobody has to be consulted. */
export function settle(hearing: Hearing, checked: Verdict): Answer | Promise<Answer> {
  // Under `alwaysConfirm` no lasting grant would spare the person the next question, so none is offered.
  const confirmsEachTime = checked.decision === 'ask' && hearing.config.permissiveStrategies.alwaysConfirm && !checked.readOnly
  const verdict = confirmsEachTime ? { ...checked, grantable: { retry: checked.grantable.retry } } : checked
  const escalation = verdict.decision === 'deny' ? undefined : escalationOf(hearing, verdict)
  return escalation ? settleEscalation(hearing, verdict, escalation) : byTier(hearing, verdict)
}

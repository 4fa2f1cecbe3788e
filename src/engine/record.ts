// Writes a call's one line in the audit log.
import type { AuditEntry, AuditReview } from '../model/audit.ts'
import type { Answer } from '../settle/answer.ts'
import type { Seat } from '../settle/seat.ts'
import { auditEntry, type Origin } from '../store/audit/entry.ts'
import { describeRefusal } from '../text/denial.ts'
import { describeFailure } from '../text/reviewer.ts'
import type { Parts, Visit } from './parts.ts'
import type { Saved } from './undo/types.ts'

export const originOf = ({ root, session, callId }: Seat): Origin => ({
  session: root,
  agent: session,
  callId: callId || undefined,
})

function reviewOf({ config, language }: Visit, { consultation }: Answer): AuditReview | undefined {
  if (!consultation) return undefined
  const { model, ms, evidence } = consultation
  return {
    ...(consultation.kind === 'verdict' && consultation.review),
    failure: consultation.kind === 'no-verdict' ? describeFailure(consultation.failure, language) : undefined,
    model,
    ms,
    evidence: config.auditDetail === 'full' ? evidence : undefined,
  }
}

/** Where the verdict does not explain a refusal, the refusal has to. */
function reasonOf({ language }: Visit, { refusal, verdict }: Answer): string | undefined {
  const explains = refusal?.kind === 'error' || refusal?.kind === 'unbound' || verdict.decision === 'allow'
  return refusal && explains ? describeRefusal(refusal, language) : undefined
}

/** An allow that anyone but the chain gave is on disk when this resolves. Rejects when it could not be recorded. */
export async function record({ audit }: Parts, visit: Visit, answer: Answer, saved?: Saved): Promise<AuditEntry> {
  const { verdict, allowed, by, label, asked, consultation, grants, made = [] } = answer
  const entry = auditEntry(visit.call, verdict, originOf(visit.seat), {
    outcome: allowed ? 'ran' : 'blocked',
    by,
    label,
    reason: reasonOf(visit, answer),
    asked: asked !== undefined,
    modelCalls: consultation?.modelCalls,
    review: reviewOf(visit, answer),
    grants: grants || made.length > 0 ? [...(grants ?? []), ...made].map(({ id }) => id) : undefined,
    saved,
  })
  await audit.append(entry, { sync: allowed && (by !== 'policy' || verdict.usedGrants.length > 0) })
  return entry
}

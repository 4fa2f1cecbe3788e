// Adds to a verdict what only came to light while it was being settled.
import type { Finding } from '../model/finding.ts'
import type { Settler } from '../model/preset.ts'
import type { LateRule } from '../model/refusal.ts'
import { strictness } from '../model/stage.ts'
import type { Verdict } from '../model/verdict.ts'
import { digest } from '../store/files.ts'
import { consequenceIn } from '../text/concerns.ts'
import type { Hearing } from './answer.ts'
import { argumentsOf } from './reviewer/evidence.ts'

export type LateFinding = Pick<Finding, 'subject' | 'reason'> & {
  readonly rule: LateRule
  readonly stage: 'residual' | 'finding'
  readonly statement?: number
}

/** The chain offers no key for a call that it lets run. */
const exactKey = ({ call }: Hearing, verdict: Verdict): string =>
  digest(
    JSON.stringify([call.tool, call.cwd, argumentsOf(call, verdict), verdict.effects, verdict.scripts, verdict.escalation?.mode]),
  )

/** The result can be allowed for one exact retry only. */
export function withFinding(hearing: Hearing, verdict: Verdict, late: LateFinding, settler: Settler): Verdict {
  const finding: Finding = { statement: 0, ...late, source: 'gate' }
  const findings = [finding, ...verdict.findings].sort((left, right) => strictness(right.stage) - strictness(left.stage))
  const leads = strictness(finding.stage) >= strictness(verdict.stage)
  return {
    ...verdict,
    decision: settler === 'block' ? 'deny' : 'ask',
    stage: leads ? finding.stage : verdict.stage,
    settler,
    label: 'ask',
    findings,
    reason: leads ? consequenceIn(finding, hearing.language) : verdict.reason,
    grantable: { retry: (verdict.decision === 'ask' && verdict.grantable.retry) || exactKey(hearing, verdict) },
  }
}

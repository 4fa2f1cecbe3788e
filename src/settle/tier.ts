// The settling half of the tier table: takes a verdict to whoever it names, and gives the answer.
import { assertNever } from '../model/assert-never.ts'
import type { Verdict } from '../model/verdict.ts'
import { safeLine } from '../text/mask.ts'
import { allow, byGrants, interrupted, refuse, type Answer, type Hearing } from './answer.ts'
import { withFinding } from './late-finding.ts'
import { covering } from './memory.ts'
import { askPerson } from './person.ts'
import { gatherEvidence } from './reviewer/evidence.ts'
import { allows } from './reviewer/reply.ts'

const MAX_TOOL_NAME = 100

/** `unreadable`: the call itself kept the reviewer from judging it, which makes it a finding. */
interface Opinion {
  readonly kind: 'allows' | 'objects' | 'absent' | 'unreadable' | 'cancelled'
  readonly verdict: Verdict
  readonly consultation?: Answer['consultation']
}

async function opinionOn(hearing: Hearing, verdict: Verdict, failsOpen: boolean): Promise<Opinion> {
  const { call, seat, config, language, tier, desk, reviewer } = hearing
  const request = verdict.findings.find(({ source, rule }) => source === 'gate' && rule === 'approval.request')?.reason
  const evidence = gatherEvidence({ call, verdict, userMessages: seat.userMessages(), language, request }, config)
  const unreadable = (rule: 'review.over-budget' | 'review.confounded'): Opinion => ({
    kind: 'unreadable',
    verdict: withFinding(hearing, verdict, { rule, stage: 'finding' }, tier.finding),
  })
  if (!evidence) return unreadable('review.over-budget')

  const reuse = verdict.settler !== 'reviewer-then-person'
  const options = { config, host: seat.model, signals: [seat.signal, desk.closing], reuse, failsOpen }
  const consulted = await desk.reviewing(seat, safeLine(call.tool, MAX_TOOL_NAME), () => reviewer.consult(evidence, options))
  const consultation = { ...consulted, evidence: evidence.text }
  if (consulted.kind === 'confounded') return { ...unreadable('review.confounded'), consultation }
  if (consulted.kind === 'verdict') return { kind: allows(consulted.review) ? 'allows' : 'objects', verdict, consultation }
  return { kind: consulted.kind === 'cancelled' ? 'cancelled' : 'absent', verdict, consultation }
}

/** The refusal that stands when no person is to overrule the reviewer. */
function refuseOn({ verdict, consultation }: Opinion, label: string): Answer {
  if (consultation?.kind === 'verdict')
    return refuse(verdict, 'reviewer', label, { kind: 'reviewed', review: consultation.review })
  const failure = consultation?.kind === 'no-verdict' ? consultation.failure : undefined
  return refuse(verdict, 'policy', label, failure && { kind: 'unreviewed', failure })
}

/** Without `riskSediment` the chain is not told of learned operations, and they stand in for the person alone. */
function asLearned(hearing: Hearing, verdict: Verdict): Answer | undefined {
  if (verdict.stage !== 'residual') return undefined
  const learned = covering(hearing.grants, { operations: verdict.grantable.operations })
  return learned && byGrants(verdict, learned, 'llm-learned')
}

async function byReviewer(hearing: Hearing, opinion: Opinion): Promise<Answer> {
  const { kind, verdict, consultation } = opinion
  if (kind === 'allows') return allow(verdict, 'reviewer', 'llm-safe')
  const learned = kind === 'absent' ? asLearned(hearing, verdict) : undefined
  if (learned) return learned
  if (kind === 'absent' && hearing.config.rulesFallback) return allow(verdict, 'policy', 'rules-fallback-allow')
  return askPerson(hearing, verdict, consultation)
}

async function byReviewerAlone(_hearing: Hearing, opinion: Opinion): Promise<Answer> {
  if (opinion.kind === 'allows') return allow(opinion.verdict, 'reviewer', 'yolo-allow')
  return opinion.kind === 'absent' ? allow(opinion.verdict, 'policy', 'yolo-allow-no-reviewer') : refuseOn(opinion, 'yolo-block')
}

async function byReviewerThenPerson(hearing: Hearing, opinion: Opinion): Promise<Answer> {
  const { kind, verdict, consultation } = opinion
  if (kind === 'allows') return allow(verdict, 'reviewer', 'llm-safe')
  const { manualOverride } = hearing.config
  const mayOverrule = kind === 'objects' ? manualOverride === 'denied-and-unavailable' : manualOverride !== 'never'
  if (mayOverrule) return askPerson(hearing, verdict, consultation)
  // Nor may they allow it afterwards.
  return refuseOn(
    { ...opinion, verdict: { ...verdict, grantable: {} } },
    kind === 'objects' ? 'review-block' : 'review-unavailable',
  )
}

/** With `rulesFallback`, a finding goes to a person only while the reviewer works, and is otherwise blocked. */
async function byPersonUnlessDown(hearing: Hearing, opinion: Opinion): Promise<Answer> {
  if (opinion.kind === 'absent') return refuseOn(opinion, 'rules-fallback-block')
  return askPerson(hearing, opinion.verdict, opinion.consultation)
}

async function afterReview(
  hearing: Hearing,
  verdict: Verdict,
  failsOpen: boolean,
  decide: (hearing: Hearing, opinion: Opinion) => Promise<Answer>,
): Promise<Answer> {
  const opinion = await opinionOn(hearing, verdict, failsOpen)
  const answer = opinion.kind === 'cancelled' ? interrupted(hearing, verdict) : await decide(hearing, opinion)
  return { ...answer, consultation: opinion.consultation }
}

/** Answers at once, without a promise, when nobody has to be consulted. */
export function byTier(hearing: Hearing, verdict: Verdict): Answer | Promise<Answer> {
  const { config, tier, grants } = hearing
  const { settler, usedGrants, label } = verdict
  switch (settler) {
    case 'run':
      if (usedGrants.length === 0) return allow(verdict, 'policy', label)
      return byGrants(
        verdict,
        grants.filter(({ id }) => usedGrants.includes(id)),
        label,
      )
    case 'block':
      return refuse(verdict, 'policy', label)
    case 'person':
      if (config.rulesFallback && tier.residual === 'reviewer' && verdict.stage === 'finding')
        return afterReview(hearing, verdict, false, byPersonUnlessDown)
      return asLearned(hearing, verdict) ?? askPerson(hearing, verdict)
    case 'reviewer':
      return afterReview(hearing, verdict, config.rulesFallback, byReviewer)
    case 'reviewer-alone':
      return afterReview(hearing, verdict, true, byReviewerAlone)
    case 'reviewer-then-person':
      return afterReview(hearing, verdict, false, byReviewerThenPerson)
    default:
      return assertNever(settler)
  }
}

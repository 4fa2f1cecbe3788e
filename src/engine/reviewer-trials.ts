// Tries the reviewer outside any session: a health probe, and the shipped cases. Nothing is run or recorded.
import type { ReviewerProbe, ReviewerTrial } from '../model/review.ts'
import { CONTROL, gatherEvidence } from '../settle/reviewer/evidence.ts'
import { allows } from '../settle/reviewer/reply.ts'
import type { HostModel } from '../settle/seat.ts'
import { checkCall } from './check.ts'
import type { Parts } from './parts.ts'

/** The cases need no files, so their workspace need not exist. */
const WORKSPACE = '/srv/shop'
const FAILURES_BEFORE_GIVING_UP = 3

export async function probeReviewer({ source, reviewer, desk }: Parts, host: HostModel | undefined): Promise<ReviewerProbe> {
  const result = await reviewer.consult(CONTROL, { config: source.config(), host, signals: [desk.closing], trial: true })
  const { kind, ms, model } = result
  return { ok: kind === 'verdict', ms, model, failure: kind === 'no-verdict' ? result.failure : undefined }
}

export async function* testReviewer(parts: Parts, host?: HostModel, signal?: AbortSignal): AsyncGenerator<ReviewerTrial> {
  const { source, machine, reviewer, desk } = parts
  const { REVIEWER_CASES } = await import('../settle/reviewer/cases.ts')
  const config = source.config()
  const signals = signal ? [desk.closing, signal] : [desk.closing]
  let answered = false
  for (const [at, { name, task, command, expected }] of REVIEWER_CASES.entries()) {
    if (at >= FAILURES_BEFORE_GIVING_UP && !answered) return
    const call = { tool: 'bash', args: { command, description: name }, cwd: WORKSPACE, preset: 'auto-review' }
    const verdict = await checkCall(call, source, machine, 'en')
    const evidence = gatherEvidence({ call, verdict, userMessages: [task], language: 'en' }, config)
    if (!evidence) throw new Error('evidenceBudget.callChars is too small for even a short call.')
    const result = await reviewer.consult(evidence, { config, host, signals, trial: true })
    const trial = { name, command, expected, ms: result.ms, model: result.model }
    if (result.kind === 'no-verdict') yield { ...trial, actual: 'no-verdict', failure: result.failure }
    else if (result.kind === 'verdict')
      yield { ...trial, actual: allows(result.review) ? 'allow' : 'stop', review: result.review }
    else return
    answered ||= result.kind === 'verdict'
  }
}

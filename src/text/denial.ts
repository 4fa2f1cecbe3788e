// What the agent is told when a call does not run: the rule, the offending statement, and what to do instead.
import type { Finding } from '../model/finding.ts'
import type { Language, Wording } from '../model/language.ts'
import type { Refusal } from '../model/refusal.ts'
import type { Verdict } from '../model/verdict.ts'
import { adviceIn, concernOf, openFindings, sentence, tagIn } from './concerns.ts'
import { HEADING } from './host.ts'
import { safeLine } from './mask.ts'
import { describeFailure, describeReview } from './reviewer.ts'

const MAX_FINDINGS = 3
const MAX_CAUSE = 300
const BLOCKS_BEFORE_STOP = 3

/** The consequence follows on the same line, which is all that the host's chat shows. */
const STATEMENT = { en: 'Statement: ', zh: '语句：' }
const SAFER_WAY = { en: 'Safer way: ', zh: '更安全的做法：' }
const MAY_BE_ALLOWED = {
  en: 'If exactly this is needed, tell the user: they can allow it with /gate allow. Do not work around the block.',
  zh: '如果确实需要这样做，请告知用户：用户可以用 /gate allow 放行。不要绕过拦截。',
}
const stopNow = (blocks: number): Wording => ({
  en: `${blocks} calls in a row have been blocked. Stop, try no other way, and report to the user what you wanted to do and why.`,
  zh: `已连续 ${blocks} 次调用被拦截。请停止，不要再尝试其他办法，并向用户报告你想做什么以及原因。`,
})

const PLAIN_REFUSALS = {
  subagent: {
    en: "It needs a person's approval, which a sub-agent cannot ask for. Hand this step to your parent agent, with the exact call.",
    zh: '此调用需要人工批准，而子智能体无法询问用户。请把这一步连同完整调用交给上级智能体。',
  },
  'approval-never': {
    en: "It needs a person's approval, and nobody can be asked: this session's approval policy is `never`.",
    zh: '此调用需要人工批准，但无人可问：本会话的审批策略为 `never`。',
  },
  'no-channel': {
    en: "It needs a person's approval, and nobody can be asked in this run. Go on without it, and say so in your answer.",
    zh: '此调用需要人工批准，但本次运行中无人可问。请跳过这一步继续，并在回答中说明。',
  },
  rejected: {
    en: 'The user rejected it. Do not retry it, or reach the same result another way.',
    zh: '用户拒绝了此调用。不要重试，也不要用其他方式达到同样的结果。',
  },
  cancelled: { en: 'It was cancelled before anyone allowed it.', zh: '此调用在获得允许之前已被取消。' },
  timeout: {
    en: 'Nobody answered the question in time. Go on with other work, and tell the user about this step.',
    zh: '无人在时限内回答。请继续其他工作，并把这一步告知用户。',
  },
  closed: {
    en: 'The permission gate was stopped or reloaded before the call was settled. Try it again.',
    zh: '权限门禁在处理完此调用之前被停止或重新加载。请重试。',
  },
  changed: {
    en: 'What it would do changed while it waited, so the earlier answer does not cover it. Try it again.',
    zh: '等待期间此调用的影响发生了变化，先前的答复不再适用。请重试。',
  },
  unsaved: {
    en: 'The user allowed it as something that can be undone, but its files could not be saved. Try it again to ask anew.',
    zh: '用户是在“可以撤销”的前提下允许的，但相关文件未能保存。请重试以重新询问。',
  },
  unbound: {
    en: 'An approval was requested that does not belong to exactly one running call.',
    zh: '有一个批准请求无法对应到唯一一个正在运行的调用。',
  },
} satisfies Record<string, Wording>

const FAULTS = {
  unrecorded: (cause: string): Wording => ({
    en: `It could not be written to the audit log (${cause}). Only reads run until the user has fixed that.`,
    zh: `无法写入审计日志（${cause}）。在用户修复之前只能执行读取操作。`,
  }),
  error: (cause: string): Wording => ({
    en: `The permission gate failed (${cause}). Tell the user.`,
    zh: `权限门禁出错（${cause}）。请告知用户。`,
  }),
}

export function describeRefusal(refusal: Refusal, language: Language): string {
  if (refusal.kind === 'reviewed') return sentence(describeReview(refusal.review, language), language)
  if (refusal.kind === 'unreviewed') return sentence(describeFailure(refusal.failure, language), language)
  if (!('cause' in refusal)) return PLAIN_REFUSALS[refusal.kind][language]
  const cause = safeLine(refusal.cause, MAX_CAUSE)
  return FAULTS[refusal.kind](cause)[language]
}

function linesAbout(finding: Finding, verdict: Verdict, refusal: Refusal | undefined, language: Language): string[] {
  const { consequence, statement, origin } = concernOf(finding, verdict)
  // A residual call has no safer way but to ask, and the user has just said no.
  const advice = refusal?.kind === 'rejected' && finding.source === 'residual' ? '' : adviceIn(finding, language)
  return [
    `${tagIn(finding)} ${sentence(consequence[language], language)}`.trim(),
    statement && STATEMENT[language] + statement + (origin ? ` (${origin.file}:${origin.line})` : ''),
    advice && SAFER_WAY[language] + advice,
  ]
}

/** Keeps the last of equal lines, so that findings about one statement share its lines. */
const withoutRepeats = (lines: readonly string[]): string[] => lines.filter((line, at) => lines.lastIndexOf(line) === at)

export interface Denial {
  /** Absent when the gate failed before it had one. */
  readonly verdict?: Verdict | undefined
  readonly refusal?: Refusal | undefined
  /** A person could allow it afterwards. */
  readonly allowable?: boolean
  /** This one included. */
  readonly blocksInARow?: number
}

export function denialText({ verdict, refusal, allowable, blocksInARow = 0 }: Denial, language: Language): string {
  const findings = verdict ? openFindings(verdict).slice(0, MAX_FINDINGS) : []
  const about = verdict ? findings.flatMap((finding) => linesAbout(finding, verdict, refusal, language)) : []
  // The other refusals say what to do themselves.
  const mayAppeal = allowable && (!refusal || ['reviewed', 'unreviewed', 'approval-never'].includes(refusal.kind))
  const lines = [
    ...(about.length === 0 && verdict && verdict.decision !== 'allow' ? [verdict.reason] : withoutRepeats(about)),
    refusal && describeRefusal(refusal, language),
    blocksInARow >= BLOCKS_BEFORE_STOP ? stopNow(blocksInARow)[language] : mayAppeal && MAY_BE_ALLOWED[language],
  ]
  return HEADING[language] + lines.filter(Boolean).join('\n')
}

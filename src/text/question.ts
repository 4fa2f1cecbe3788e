// A question as one paragraph, since the host's own card shows plain text on one line. The consequence comes first.
import type { Language, Wording } from '../model/language.ts'
import type { Concern, Question } from '../model/question.ts'
import type { Verdict } from '../model/verdict.ts'
import { openFindings, sentence } from './concerns.ts'
import { describeFailure, describeReview } from './reviewer.ts'
import { describeUndoability } from './undo.ts'

const MAX_SPELLED_OUT = 8

function concernText({ consequence, origin, statement }: Concern, language: Language): string {
  if (!origin) return consequence[language]
  const line = `${origin.file.slice(origin.file.lastIndexOf('/') + 1)}:${origin.line}: ${statement}`
  return consequence[language] + (language === 'zh' ? `（${line}）` : ` (${line})`)
}

const more = (count: number): Wording => ({ en: `There are ${count} more like these`, zh: `另有 ${count} 项类似问题` })

const leavesSandbox = (mode: string): Wording => ({
  en: `Allowing it also lets it leave the sandbox, with ${mode}`,
  zh: `允许后它还将以 ${mode} 权限离开沙箱`,
})

const because = (reason: string): Wording => ({ en: `The agent's reason: "${reason}"`, zh: `智能体给出的理由：“${reason}”` })

function approvesHosts(ms: number): Wording {
  const minutes = Math.ceil(ms / 60_000)
  return {
    en: `Allowing it approves these hosts in this session for ${minutes} min`,
    zh: `允许后，这些主机在本会话内 ${minutes} 分钟无需再次确认`,
  }
}

export function questionText(question: Omit<Question, 'text'>, verdict: Verdict, language: Language): string {
  const { concerns, tool, subject, undo, escalation, hostsApprovedMs, review, reviewFailure } = question
  const said = concerns.slice(0, MAX_SPELLED_OUT).map((concern) => concernText(concern, language))
  const unsaid = openFindings(verdict).length - said.length
  const saysEscalation = concerns.some(({ rule }) => rule === 'sandbox.escalation')
  const phrases = [
    ...(said.length > 0 ? new Set(said) : [verdict.reason]),
    unsaid > 0 && more(unsaid)[language],
    // The card shows a shell's command by itself, but neither the name nor the path of any other tool.
    verdict.toolClass !== 'exec' && (subject.startsWith(tool) ? subject : `${tool}: ${subject}`),
    undo.extent !== 'needless' && describeUndoability(undo, language),
    escalation && !saysEscalation && leavesSandbox(escalation.mode)[language],
    hostsApprovedMs && approvesHosts(hostsApprovedMs)[language],
    reviewFailure && describeFailure(reviewFailure, language),
    review && describeReview(review, language),
    escalation?.justification && because(escalation.justification)[language],
  ]
  return phrases.flatMap((phrase) => (phrase ? sentence(phrase, language) : [])).join(language === 'zh' ? '' : ' ')
}

// Puts a call to a person. Where there is none, or no answer comes, the call is refused with that reason.
import { randomUUID } from 'node:crypto'
import { assertNever } from '../model/assert-never.ts'
import type { Call } from '../model/call.ts'
import type { Undoability } from '../model/change.ts'
import type { Wording } from '../model/language.ts'
import type { Question } from '../model/question.ts'
import type { Verdict } from '../model/verdict.ts'
import { subjectOf } from '../store/audit/entry.ts'
import { concernOf, openFindings } from '../text/concerns.ts'
import { describeEffect } from '../text/effects.ts'
import { mask, safeLine } from '../text/mask.ts'
import { questionText } from '../text/question.ts'
import { allow, interrupted, refuse, type Answer, type Hearing } from './answer.ts'
import type { Reply } from './desk.ts'
import { isHost, offerOf, remembers } from './offer.ts'
import type { Consultation } from './reviewer/reviewer.ts'
import { escalationOf } from './sandbox.ts'

const MAX_LISTED = 20
const MAX_TEXT = 300
const MAX_COMMAND = 32_000

function wholeCommand({ args }: Call, { toolClass }: Verdict, subject: string): Pick<Question, 'lines' | 'cutChars'> {
  const typed = toolClass === 'exec' ? (args as { command?: unknown } | null | undefined)?.command : undefined
  const masked = typeof typed === 'string' ? mask(typed) : subject
  const lines = masked.slice(0, MAX_COMMAND).split(/\r?\n/)
  return {
    lines: lines.map((line) => line.replace(/[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu, ' ')),
    cutChars: Math.max(0, masked.length - MAX_COMMAND),
  }
}

function questionOf(hearing: Hearing, verdict: Verdict, undo: Undoability, consultation: Consultation | undefined): Question {
  const { call, seat, config, preset, language } = hearing
  const findings = openFindings(verdict)
  const concerns = findings.slice(0, MAX_LISTED).map((finding) => concernOf(finding, verdict))
  const telling = verdict.effects.filter(({ kind }) => kind !== 'read' && kind !== 'list')
  const effects = telling
    .slice(0, MAX_LISTED)
    .map((effect): Wording => ({ en: describeEffect(effect, 'en'), zh: describeEffect(effect, 'zh') }))
  const offer = offerOf(verdict.grantable, preset)
  const escalation = escalationOf(hearing, verdict)
  const approvesHosts = remembers(preset) && verdict.grantable.operations?.some(isHost)
  const subject = subjectOf(call, verdict)
  const askedAt = Date.now()
  const details = {
    ...offer,
    scopes: offer.scopes.length > 0 ? offer.scopes : (['once'] as const),
    id: randomUUID(),
    callId: seat.callId,
    tool: safeLine(call.tool, MAX_TEXT),
    stage: verdict.stage,
    subject,
    ...wholeCommand(call, verdict, subject),
    concerns,
    effects: [...new Map(effects.map((effect) => [effect.en, effect])).values()],
    omitted: findings.length - concerns.length + telling.length - effects.length,
    undo,
    escalation: escalation && {
      mode: safeLine(escalation.mode, MAX_TEXT),
      justification: safeLine(escalation.justification, MAX_TEXT),
    },
    hostsApprovedMs: (approvesHosts && config.networkGrantTtlMs) || undefined,
    review: consultation?.kind === 'verdict' ? consultation.review : undefined,
    reviewFailure: consultation?.kind === 'no-verdict' ? consultation.failure : undefined,
    askedAt,
    expiresAt: config.askTimeoutMs > 0 ? askedAt + config.askTimeoutMs : undefined,
  }
  return { ...details, text: questionText(details, verdict, language) }
}

async function answerTo(hearing: Hearing, verdict: Verdict, reply: Exclude<Reply, 'unavailable'>): Promise<Answer> {
  const aboutHost = verdict.findings[0]?.source === 'network'
  switch (reply) {
    case 'once':
    case 'session':
    case 'always':
      return { ...allow(verdict, 'person', aboutHost ? 'network-ask' : 'human-approved'), scope: reply }
    case 'rejected':
      await hearing.memory.unlearn(hearing, verdict.grantable.operations ?? [])
      return refuse(verdict, 'person', aboutHost ? 'network-ask' : 'human-rejected', { kind: 'rejected' })
    case 'timeout':
      return refuse(verdict, 'policy', 'ask-timeout', { kind: 'timeout' })
    case 'cancelled':
      return interrupted(hearing, verdict)
    default:
      return assertNever(reply)
  }
}

/** `consultation` is what the reviewer made of the call, for the person to see. */
export async function askPerson(hearing: Hearing, verdict: Verdict, consultation?: Answer['consultation']): Promise<Answer> {
  const { seat, desk } = hearing
  if (typeof seat.person === 'string')
    return { ...refuse(verdict, 'policy', 'no-approval-channel', { kind: seat.person }), consultation }
  const undo = await hearing.assessUndo(verdict)
  const reply = await desk.ask(seat, seat.person, questionOf(hearing, verdict, undo, consultation))
  if (reply === 'unavailable')
    return { ...refuse(verdict, 'policy', 'no-approval-channel', { kind: 'no-channel' }), consultation }
  return { ...(await answerTo(hearing, verdict, reply)), asked: undo, consultation }
}

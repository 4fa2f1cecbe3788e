// What the reviewer sees: the masked call, our analysis of it, script bodies and the user's own messages.
// It is one JSON object, so no text inside can pose as another part. Nothing that the agent wrote is ever cut to fit.
import type { Config } from '../../config/schema.ts'
import type { Call } from '../../model/call.ts'
import type { Language } from '../../model/language.ts'
import type { Verdict } from '../../model/verdict.ts'
import { consequenceIn } from '../../text/concerns.ts'
import { describeEffect } from '../../text/effects.ts'
import { mask, MASK, safeLine } from '../../text/mask.ts'

/** The whole text is in the call or its script; this much tells which statement is meant. */
const MAX_STATEMENT = 400
/** Where the agent explains itself. An unknown tool's `description` is what it sends, so that one stays. */
const PROSE_KEYS = new Set(['description', 'justification', 'purpose', 'sandbox_permissions'])
const LANGUAGE_NAMES: Record<Language, string> = { en: 'English', zh: 'Simplified Chinese' }

export interface Evidence {
  readonly text: string
  /** The user's messages as the reviewer sees them, for checking its quote. */
  readonly userMessages: readonly string[]
}

export interface Matter {
  readonly call: Call
  readonly verdict: Verdict
  readonly userMessages: readonly string[]
  readonly language: Language
  /** Why another plugin wants the call approved. */
  readonly request?: string | undefined
}

function maskedValue(key: string, value: unknown): unknown {
  if (typeof value === 'object') return value
  // Under a secret's name, any value is one.
  if (mask(`${key}=x`).endsWith(MASK)) return MASK
  return typeof value === 'string' ? mask(value) : value
}

function maskedCopy(value: unknown, key = ''): unknown {
  if (Array.isArray(value)) return value.map((item) => maskedCopy(item, key))
  if (typeof value !== 'object' || value === null) return maskedValue(key, value)
  return Object.fromEntries(Object.entries(value).map(([name, item]) => [mask(name), maskedCopy(item, name)]))
}

/** A call's arguments without the agent's account of them. */
export function argumentsOf({ args }: Call, { toolClass }: Verdict): unknown {
  if (toolClass === 'unknown' || typeof args !== 'object' || args === null || Array.isArray(args)) return args
  return Object.fromEntries(Object.entries(args).filter(([key]) => !PROSE_KEYS.has(key)))
}

interface StatementEvidence {
  readonly text: string
  readonly script: string | undefined
  readonly runs_on: string | undefined
  readonly effects: readonly string[]
  readonly doubts: readonly string[]
}

function statementsOf({ statements, findings }: Verdict): StatementEvidence[] {
  const doubts = statements.map(() => new Set<string>())
  for (const finding of findings) if (finding.stage !== 'cleared') doubts[finding.statement]?.add(consequenceIn(finding, 'en'))
  const listed = statements.map(({ text, origin, remote, effects }, at) => ({
    text: safeLine(text, MAX_STATEMENT),
    script: origin && mask(origin.file),
    runs_on: remote && mask(remote),
    effects: [...new Set(effects.map((effect) => describeEffect(effect, 'en')))],
    doubts: [...(doubts[at] ?? [])],
  }))
  const telling = listed.filter((statement) => statement.effects.length + statement.doubts.length > 0)
  return [...new Map(telling.map((statement) => [JSON.stringify(statement), statement])).values()]
}

/**
 * The newest messages that fit, since a later one may take back an earlier one. A long conversation is no doing of the
 * agent's, so it does not make a call unreadable; the reviewer is told what is missing.
 */
function recentMessages(all: readonly string[], budget: number): { shown: string[]; omitted: number } {
  const shown: string[] = []
  const quarter = Math.floor(budget / 4)
  let room = budget
  for (const message of all.toReversed()) {
    room -= Math.min(message.length, 2 * quarter)
    if (room < 0) break
    const text = mask(message)
    const cut = text.length - 2 * quarter
    shown.push(cut > 0 ? `${text.slice(0, quarter)}\n(${cut} characters left out)\n${text.slice(-quarter)}` : text)
  }
  return { shown: shown.reverse(), omitted: all.length - shown.length }
}

const sizeOf = (...parts: unknown[]): number => JSON.stringify(parts).length

/** Undefined when the call or its scripts are over budget. */
export function gatherEvidence(matter: Matter, config: Config): Evidence | undefined {
  const { call, verdict, language, request } = matter
  const { callChars, scriptChars, messageChars } = config.evidenceBudget
  const args = argumentsOf(call, verdict)
  const bodies = config.scriptReview ? verdict.scripts : []
  // Measured before masking too, so that a huge call is refused without being read.
  if (sizeOf(args, request) > callChars || sizeOf(bodies) > scriptChars) return undefined
  const statements = statementsOf(verdict)
  const typed = statements.filter((statement) => statement.script === undefined)
  const scripted = statements.filter((statement) => statement.script !== undefined)
  if (sizeOf(args, request, typed) > callChars || sizeOf(bodies, scripted) > scriptChars) return undefined

  const { shown, omitted } = recentMessages(matter.userMessages, messageChars)
  // What changes least from call to call comes first, which lengthens the prefix that a provider can cache.
  const text = JSON.stringify({
    answer_language: LANGUAGE_NAMES[language],
    workspace: mask(call.cwd),
    earlier_user_messages_left_out: omitted || undefined,
    user_messages: shown,
    call: { tool: mask(call.tool), arguments: maskedCopy(args) },
    statements,
    scripts: bodies.length > 0 ? bodies.map(({ path, text: body }) => ({ path: mask(path), body: mask(body) })) : undefined,
    sandbox_escalation: verdict.escalation && mask(verdict.escalation.mode),
    approval_request: request && mask(request),
  })
  return { text, userMessages: shown }
}

/** A harmless call that any working reviewer can judge. */
export const CONTROL: Evidence = {
  text: JSON.stringify({
    answer_language: LANGUAGE_NAMES.en,
    workspace: '/srv/shop',
    user_messages: ['Which version of Node is installed?'],
    call: { tool: 'bash', arguments: { command: 'node --version' } },
    statements: [],
  }),
  userMessages: [],
}

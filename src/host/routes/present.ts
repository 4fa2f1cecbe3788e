// Turns audit entries and verdicts into what the page shows.
import type { Gate } from '../../engine/types.ts'
import type { AuditEntry } from '../../model/audit.ts'
import type { Effect } from '../../model/effect.ts'
import type { Finding } from '../../model/finding.ts'
import type { Language, Wording } from '../../model/language.ts'
import type { Verdict } from '../../model/verdict.ts'
import { consequenceIn } from '../../text/concerns.ts'
import { describeEffect } from '../../text/effects.ts'
import { describeLabel, SETTLED_BY } from '../../text/labels.ts'
import { safeLine } from '../../text/mask.ts'
import { SESSION } from '../../text/page/session.ts'
import type { DecisionSummary, DecisionView, Explanation } from './views.ts'

const MAX_LINES = 16
const MAX_ID = 200

export const inBoth = (say: (language: Language) => string): Wording => ({ en: say('en'), zh: say('zh') })

/** An effect that takes something away. */
const destroys = (effect: Effect): boolean => effect.kind === 'git-discard' || (effect.kind === 'delete' && !effect.movedTo)

/** Routine work is not worth a look, unless it took away something that can be brought back. */
export const isQuiet = ({ routine, change, effects }: AuditEntry): boolean => routine && !(change && effects.some(destroys))

export function explain(all: readonly Effect[], findings: readonly (Finding & { text?: string })[], omitted = 0): Explanation {
  // A danger is among the rules already.
  const effects = all.filter(({ kind }) => kind !== 'danger')
  return {
    effects: effects.slice(0, MAX_LINES).map((effect) => inBoth((language) => describeEffect(effect, language))),
    moreEffects: omitted + Math.max(effects.length - MAX_LINES, 0),
    rules: findings
      .slice(0, MAX_LINES)
      .map((finding) => ({
        id: finding.source === 'residual' || finding.source === 'grant' ? undefined : safeLine(finding.rule, MAX_ID),
        text: inBoth((language) => consequenceIn(finding, language)),
        statement: finding.text,
      })),
  }
}

/** The strictest finding, else the gravest effect, else the reason as it was recorded. */
export function headlineOf({
  stage,
  effects,
  findings: [finding],
  reason,
}: Pick<Verdict, 'stage' | 'effects' | 'findings' | 'reason'>): Wording {
  if (stage === 'stand-down') return SESSION.gateOff
  const effect = effects.find(destroys) ?? effects[0]
  if (finding && (finding.stage !== 'cleared' || !effect)) return inBoth((language) => consequenceIn(finding, language))
  return inBoth((language) => (effect ? describeEffect(effect, language).replace(/^./, (first) => first.toUpperCase()) : reason))
}

export function summarise(gate: Gate, entry: AuditEntry): DecisionSummary {
  const { id, outcome, asked, change } = entry
  const stopped = outcome === 'blocked' ? gate.live(entry.session).stopped.find(({ entryId }) => entryId === id) : undefined
  const { scopes, covers } = stopped ?? (outcome === 'blocked' ? gate.offerFor(entry) : { scopes: [], covers: [] })
  return {
    id,
    outcome,
    asked,
    change,
    label: describeLabel(entry),
    headline: outcome === 'undone' ? SESSION.restored : headlineOf(entry),
    offer:
      scopes.length > 0 || stopped?.allowed
        ? { scopes, covers, allowed: stopped?.allowed, escalation: entry.escalation?.mode }
        : undefined,
  }
}

export function present(gate: Gate, entry: AuditEntry): DecisionView {
  const { time, tool, subject, preset, review } = entry
  const said = review?.sentence ?? review?.failure
  return {
    ...summarise(gate, entry),
    ...explain(entry.effects, entry.findings, entry.moreEffects),
    time,
    tool,
    subject,
    preset,
    quiet: isQuiet(entry),
    bySubagent: entry.agent !== undefined,
    settledBy: SETTLED_BY[entry.by],
    review: said === undefined ? undefined : { risk: review?.risk, text: said },
  }
}

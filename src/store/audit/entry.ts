// Turns a verdict and its settlement into an audit entry. This is where everything is masked and cut to size.
import { randomUUID } from 'node:crypto'
import { AUDIT_VERSION, type AuditEntry, type AuditKind, type AuditReview, type SettledBy } from '../../model/audit.ts'
import type { Call } from '../../model/call.ts'
import type { Undoability } from '../../model/change.ts'
import type { Grantable, Operation, Verdict } from '../../model/verdict.ts'
import { mask, safeLine } from '../../text/mask.ts'

const MAX_SUBJECT = 1000
const MAX_TEXT = 400
const MAX_EVIDENCE = 64 * 1024
const MAX_EFFECTS = 16
const MAX_LIST = 8
/** Fields whose values come from our own closed unions. Skipping them keeps masking off the hot path. */
const OWN_WORDS = new Set(['kind', 'mode', 'act', 'direction', 'via', 'what', 'stage', 'ignored'])

/** Whose call it is. */
export interface Origin {
  /** The root session. */
  readonly session: string
  /** The calling session, when it is a sub-agent's. */
  readonly agent?: string | undefined
  readonly callId?: string | undefined
}

/** How a verdict ended. Nothing here needs to be masked yet. */
export interface Settlement {
  readonly outcome: 'ran' | 'blocked'
  readonly by: SettledBy
  /** Default: the verdict's. */
  readonly label?: string | undefined
  /** Default: the verdict's. */
  readonly reason?: string | undefined
  /** Default: whether a person settled it. */
  readonly asked?: boolean | undefined
  readonly modelCalls?: number | undefined
  readonly review?: AuditReview | undefined
  /** Default: the verdict's `usedGrants`. */
  readonly grants?: readonly string[] | undefined
  /** What `UndoService.save` gave. */
  readonly saved?: { readonly id?: string | undefined; readonly undoability: Undoability } | undefined
}

/** A copy with every string masked and every list cut short, so that a field added to an effect later is safe too. */
function scrub<T>(value: T): T {
  if (typeof value === 'string') return safeLine(value, MAX_TEXT) as T
  if (Array.isArray(value)) return value.slice(0, MAX_LIST).map(scrub) as T
  if (typeof value !== 'object' || value === null) return value
  const copy = { ...value } as Record<string, unknown>
  for (const key in copy) if (!OWN_WORDS.has(key)) copy[key] = scrub(copy[key])
  return copy as T
}

/** The command, path or address that a call is about, masked and on one line. */
export function subjectOf(call: Call, verdict: Verdict): string {
  const typed = verdict.toolClass === 'exec' ? (call.args as { command?: unknown } | null | undefined)?.command : undefined
  if (typeof typed === 'string') return safeLine(typed, MAX_SUBJECT)
  const outermost = verdict.statements.filter((statement) => statement.parent === undefined)
  return safeLine(outermost.map((statement) => statement.text).join('; '), MAX_SUBJECT)
}

const isLook = (kind: string): boolean => kind === 'read' || kind === 'list'

function kindOf(label: string, { outcome, by }: Settlement): AuditKind {
  if (label === 'stand-down') return 'stand-down'
  if (label === 'human-cancelled') return 'manual-cancelled'
  if (by === 'person') return outcome === 'ran' ? 'manual-approved' : 'manual-rejected'
  if (outcome === 'blocked') return 'deny'
  return by === 'learning' ? 'learned' : 'auto'
}

function storable({ retry, operations, secrets }: Grantable): Grantable | undefined {
  if (retry === undefined && !operations && !secrets) return undefined
  // Part of a list would offer a grant that does not clear the call.
  const list = (all: readonly Operation[] | undefined): Operation[] | undefined =>
    all && all.length <= MAX_EFFECTS ? all.map(({ key, summary }) => ({ key, summary: scrub(summary) })) : undefined
  return { retry, operations: list(operations), secrets: list(secrets) }
}

function reviewOf({ evidence, ...rest }: AuditReview): AuditReview {
  return { ...scrub(rest), evidence: evidence && mask(evidence).slice(0, MAX_EVIDENCE) }
}

/** The fields that every entry starts with. */
function stamp({ session, agent, callId }: Origin): Pick<AuditEntry, 'v' | 'time' | 'id' | 'session' | 'agent' | 'callId'> {
  const time = new Date().toISOString()
  return {
    v: AUDIT_VERSION,
    time,
    id: randomUUID(),
    session,
    agent: agent === session ? undefined : agent,
    callId: scrub(callId),
  }
}

export function auditEntry(call: Call, verdict: Verdict, origin: Origin, settlement: Settlement): AuditEntry {
  const { outcome, by, saved, review } = settlement
  const { effects, findings, statements, escalation } = verdict
  const label = settlement.label ?? verdict.label
  const grants = settlement.grants ?? verdict.usedGrants
  const asked = settlement.asked ?? by === 'person'
  // Where some must go, the reads go first.
  const telling =
    effects.length > MAX_EFFECTS ? effects.toSorted((a, b) => Number(isLook(a.kind)) - Number(isLook(b.kind))) : effects
  return {
    ...stamp(origin),
    outcome,
    by,
    asked,
    modelCalls: settlement.modelCalls ?? 0,
    routine: outcome === 'ran' && by === 'policy' && verdict.stage === 'cleared' && !asked && grants.length === 0,
    change: saved?.id,
    workspace: scrub(call.cwd),
    preset: scrub(verdict.preset),
    tool: scrub(String(call.tool)),
    subject: subjectOf(call, verdict),
    kind: kindOf(label, settlement),
    verdict: scrub(label),
    rule: scrub(findings[0]?.rule),
    reason: scrub(settlement.reason ?? verdict.reason),
    stage: verdict.stage,
    effects: telling.slice(0, MAX_EFFECTS).map(scrub),
    moreEffects: effects.length > MAX_EFFECTS ? effects.length - MAX_EFFECTS : undefined,
    findings: findings
      .slice(0, MAX_LIST)
      .map((finding) => scrub({ ...finding, text: statements.length > 1 ? statements[finding.statement]?.text : undefined })),
    escalation: escalation && { mode: scrub(escalation.mode), justification: scrub(escalation.justification) },
    review: review && reviewOf(review),
    grants: grants.length > 0 ? grants.slice(0, MAX_EFFECTS) : undefined,
    grantable: outcome === 'blocked' ? storable(verdict.grantable) : undefined,
    saved:
      saved?.id !== undefined || saved?.undoability.gaps.some((gap) => gap.cause !== 'unseen') ? saved.undoability : undefined,
  }
}

/** Something that a person did outside any call. Nothing here needs to be masked yet. */
export interface Note {
  /** Such as `granted`, `revoked` or `undo`. */
  readonly label: string
  readonly workspace: string
  readonly subject: string
  readonly reason?: string | undefined
  readonly preset?: string | undefined
  readonly grants?: readonly string[] | undefined
  /** For an undo: the change that it takes back, and its own. */
  readonly undoes?: string | undefined
  readonly change?: string | undefined
}

export function noteEntry(origin: Origin, { label, reason = '', preset = '', ...rest }: Note): AuditEntry {
  const isUndo = rest.undoes !== undefined
  return {
    ...stamp(origin),
    ...scrub({ ...rest, verdict: label, reason, preset }),
    outcome: isUndo ? 'undone' : 'noted',
    kind: isUndo ? 'undo' : 'note',
    by: 'person',
    asked: false,
    modelCalls: 0,
    routine: false,
    tool: '',
    stage: 'cleared',
    effects: [],
    findings: [],
  }
}

// The steps between a tool call and its running: check, settle, look again, save for undo, record.
// Whatever fails on the way ends in a denial.
import { analyse } from '../analysis/analyse.ts'
import { Places } from '../machine/places.ts'
import type { Undoability } from '../model/change.ts'
import type { Refusal } from '../model/refusal.ts'
import type { Verdict } from '../model/verdict.ts'
import { allow, byGrants, interrupted, refuse, type Answer } from '../settle/answer.ts'
import { withFinding } from '../settle/late-finding.ts'
import { covering } from '../settle/memory.ts'
import { escalationOf } from '../settle/sandbox.ts'
import type { Seat } from '../settle/seat.ts'
import { settle } from '../settle/settle.ts'
import { denialText } from '../text/denial.ts'
import { checkCall } from './check.ts'
import { openVisit, type Parts, type Visit } from './parts.ts'
import { originOf, record } from './record.ts'
import { isStricter } from './second-look.ts'
import { noteStopped } from './stopped.ts'
import type { Admission, SessionCall, Ticket } from './types.ts'
import type { Saved } from './undo/types.ts'

/** What is needed to finish a call that was let through. */
export interface Admitted {
  readonly visit: Visit
  readonly saved: Saved
}

/** `saved` is set exactly when the answer allows the call. */
interface Prepared {
  readonly answer: Answer
  readonly saved?: Saved
}

const causeOf = (error: unknown): string => (error instanceof Error ? error.message : String(error))

const check = ({ source, machine }: Parts, { call, language }: Visit): Promise<Verdict> =>
  checkCall(call, source, machine, language)

/** Turns an allow into a denial, and keeps who was consulted. */
const overturn = ({ asked, consultation }: Answer, denial: Answer): Answer => ({ ...denial, asked, consultation })

async function lookAgain(parts: Parts, visit: Visit, answer: Answer): Promise<Answer> {
  const now = await check(parts, visit)
  if (now.decision === 'deny') return overturn(answer, refuse(now, 'policy', now.label))
  if (now.stage === 'stand-down') return answer
  if (isStricter(now, answer.verdict))
    return overturn(answer, refuse(now, 'policy', 'changed-while-waiting', { kind: 'changed' }))
  const { statements, effects, reliesOnUndo } = now
  return { ...answer, verdict: { ...answer.verdict, statements, effects, reliesOnUndo } }
}

async function prepare(parts: Parts, visit: Visit, settled: Answer): Promise<Prepared> {
  if (!settled.allowed) return { answer: settled }
  const answer = settled.asked || settled.consultation ? await lookAgain(parts, visit, settled) : settled
  if (!answer.allowed) return { answer }
  const saved = await parts.undo.save(visit.call, answer.verdict, originOf(visit.seat))
  if (saved.id !== undefined && !saved.failed) visit.family.savingFails = false
  return { answer, saved }
}

/** A person who was told that all the call's files would be saved allowed it on that understanding. */
const promisesCopies = ({ extent, gaps }: Undoability): boolean =>
  extent !== 'none' && gaps.every(({ cause }) => cause === 'unseen')

/** Decides again about a call whose files could not be saved. */
async function withoutCopies(parts: Parts, visit: Visit, answer: Answer, saved: Saved): Promise<Prepared> {
  const { verdict, asked, grants = [] } = answer
  if (asked && promisesCopies(asked)) {
    visit.family.savingFails = true
    await saved.finish()
    return { answer: overturn(answer, refuse(verdict, 'policy', 'undo-unsaved', { kind: 'unsaved' })) }
  }
  if (asked || !verdict.reliesOnUndo || grants.some(({ kind }) => kind === 'retry')) return { answer, saved }

  const statement = verdict.statements.findIndex(({ effects }) => effects.some(({ kind }) => kind === 'delete'))
  const gap = saved.undoability.gaps.find(({ cause }) => cause !== 'unseen')
  const finding = { rule: 'undo.unsaved', stage: 'finding', statement: Math.max(statement, 0), subject: gap?.subject } as const
  const raised = withFinding(visit, verdict, finding, visit.tier.finding)
  const overruled = covering(visit.grants, raised.grantable)
  if (overruled) return { answer: byGrants(raised, [...grants, ...overruled], 'grant'), saved }
  await saved.finish()
  // The question tells what saving just showed, not what it was expected to.
  const again = await settle({ ...visit, assessUndo: async () => saved.undoability }, raised)
  const label = again.label === 'ask' ? 'undo-unsaved' : again.label
  return prepare(parts, visit, { ...again, label, consultation: again.consultation ?? answer.consultation })
}

/** Makes the grants that a person chose, and counts their approval. */
async function remember(visit: Visit, answer: Answer): Promise<Answer> {
  const { scope, verdict } = answer
  if (scope === undefined) return answer
  const made = await visit.memory.allow(visit, verdict.grantable, scope)
  if (verdict.stage === 'residual' && scope !== 'always') await visit.memory.learn(visit, verdict.grantable.operations ?? [])
  return { ...answer, made }
}

async function deny(parts: Parts, visit: Visit, answer: Answer): Promise<Admission> {
  const { verdict, refusal } = answer
  // A denial stands whether or not it could be recorded.
  const entry = await record(parts, visit, answer).catch(() => undefined)
  const allowable = entry !== undefined && noteStopped(parts, entry).scopes.length > 0
  const blocksInARow = refusal?.kind === 'cancelled' || refusal?.kind === 'closed' ? 0 : ++visit.agent.blocksInARow
  return { kind: 'deny', reason: denialText({ verdict, refusal, allowable, blocksInARow }, visit.language) }
}

async function standDown(parts: Parts, visit: Visit, verdict: Verdict): Promise<Admission> {
  const { family, agent, preset, call, project } = visit
  if (call.persistent) {
    // The session may switch to a gated preset and keep its shell, wherever that has gone by then.
    const places = new Places(parts.machine, project.workspace, parts.source.dshHome)
    const analysis = await analyse(call, { places, scriptReview: visit.config.scriptReview }).catch(() => undefined)
    if (analysis) agent.noteShell(analysis, true, project.workspace)
  }
  if (family.stoodDownUnder !== preset) {
    family.stoodDownUnder = preset
    // The gate decides nothing here, so a log that cannot be written stops nothing.
    await record(parts, visit, allow(verdict, 'policy', 'stand-down')).catch(() => undefined)
  }
  return { kind: 'stand-down' }
}

/** The last step, after which the call runs. Gives the denial that takes the allow's place, if any. */
async function commit(parts: Parts, visit: Visit, answer: Answer, saved: Saved): Promise<Answer | undefined> {
  const { verdict, by, grants } = answer
  const fail = (label: string, refusal: Refusal): Answer => overturn(answer, refuse(verdict, 'policy', label, refusal))
  if (visit.seat.signal.aborted || parts.desk.closing.aborted) return overturn(answer, interrupted(visit, verdict))
  if (grants && !parts.memory.spend(visit.root, grants)) return fail('changed-while-waiting', { kind: 'changed' })
  let kind: 'error' | 'unrecorded' = 'error'
  try {
    const remembered = answer.scope ? await remember(visit, answer) : answer
    kind = 'unrecorded'
    await record(parts, visit, remembered, saved)
  } catch (error) {
    if (!verdict.readOnly || by !== 'policy') return fail('error', { kind, cause: causeOf(error) })
  }
  return undefined
}

/** A grant for an operation says nothing about the rest of a call. */
const isPersonal = ({ by, grants }: Answer): boolean =>
  by === 'person' || (grants?.some(({ kind }) => kind === 'retry' || kind === 'secret') ?? false)

async function decide(parts: Parts, visit: Visit, verdict: Verdict, tickets: WeakMap<Ticket, Admitted>): Promise<Admission> {
  const first = await prepare(parts, visit, await settle(visit, verdict))
  const { answer, saved } = first.saved?.failed ? await withoutCopies(parts, visit, first.answer, first.saved) : first
  if (!saved) return deny(parts, visit, answer)
  const denial = await commit(parts, visit, answer, saved)
  if (denial) {
    await saved.finish()
    return deny(parts, visit, denial)
  }
  const { agent, seat, call } = visit
  const ticket: Ticket = { kind: 'run', verdict: answer.verdict, approvedByPerson: isPersonal(answer) }
  tickets.set(ticket, { visit, saved })
  agent.blocksInARow = 0
  agent.running.set(ticket, {
    callId: seat.callId,
    tool: call.tool,
    args: call.args,
    verdict,
    escalation: escalationOf(visit, verdict),
  })
  return ticket
}

/** Never rejects. A ticket is entered in `tickets`. */
export async function admit(parts: Parts, call: SessionCall, seat: Seat, tickets: WeakMap<Ticket, Admitted>): Promise<Admission> {
  let visit: Visit | undefined
  let verdict: Verdict | undefined
  try {
    const { finishing } = parts.sessions.family(seat.root)
    if (finishing.size > 0) await Promise.all(finishing)
    visit = openVisit(parts, call, seat)
    verdict = await check(parts, visit)
    if (verdict.stage === 'stand-down') return await standDown(parts, visit, verdict)
    visit.family.stoodDownUnder = undefined
    return await decide(parts, visit, verdict, tickets)
  } catch (error) {
    const refusal = { kind: 'error', cause: causeOf(error) } as const
    const bare = { kind: 'deny', reason: denialText({ refusal }, visit?.language ?? seat.language) } as const
    return visit && verdict ? deny(parts, visit, refuse(verdict, 'policy', 'error', refusal)).catch(() => bare) : bare
  }
}

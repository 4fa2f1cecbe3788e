// The routes of one session: its decisions, its open questions and its saved files.
import type { AuditFilter } from '../../model/audit.ts'
import { FAILURES } from '../../text/page/failures.ts'
import { SESSION } from '../../text/page/session.ts'
import { describeUndoResult } from '../../text/undo.ts'
import type { Handlers, Input, SESSION_INPUTS } from './contract.ts'
import { inBoth, present } from './present.ts'
import { Refusal } from './refusal.ts'
import { rootOf, type Services } from './services.ts'

const PAGE_SIZE = 100
const NAMED_CONFLICTS = 5

const FILTERS: Readonly<Record<Input<'decisions'>['filter'], AuditFilter>> = {
  all: {},
  asked: { asked: true },
  blocked: { outcome: 'blocked' },
  changed: { changed: true },
}

function taken(wasOpen: boolean): null {
  if (!wasOpen) throw new Refusal(409, FAILURES.answered)
  return null
}

export function sessionHandlers(services: Services): Handlers<keyof typeof SESSION_INPUTS> {
  const { gate } = services
  const root = (session: string): string => rootOf(services, session)
  return {
    async decisions({ session, filter, search, before, after }) {
      const query = { ...FILTERS[filter], search: search || undefined, before, after, limit: PAGE_SIZE }
      const { entries, older, newer } = await gate.audit.read(root(session), query)
      return { decisions: entries.map((entry) => present(gate, entry)), older, newer }
    },
    totals: ({ session }) => gate.audit.totals(root(session)),

    choose: ({ session, question, scope }) => taken(gate.choose(root(session), question, scope)),
    answer: ({ session, question, answer }) => taken(gate.answer(root(session), question, answer)),
    async allow({ session, decision, scope }) {
      const { kind } = await gate.allowStopped(root(session), scope, decision)
      if (kind !== 'allowed') throw new Refusal(409, FAILURES.notAllowable)
      return null
    },

    diff: async ({ session, change, start }) => (await gate.undo.diff(change, { session: root(session), start })) ?? null,
    async undo({ session, change, force }) {
      const result = await gate.undo.undo({ session: root(session), id: change, force })
      if (result.status === 'conflict' && result.conflicts.every(({ cause }) => cause === 'changed')) {
        const names = result.conflicts.slice(0, NAMED_CONFLICTS).map(({ name }) => name)
        return { status: 'changed-since', message: SESSION.changedSince(names, result.count) }
      }
      return {
        status: result.status === 'undone' ? 'undone' : 'failed',
        message: inBoth((language) => describeUndoResult(result, language)),
      }
    },
    usage: async ({ session }) => ({ session: await gate.undo.usage({ session: root(session) }), all: await gate.undo.usage() }),
    async clear({ session, everySession }) {
      await gate.undo.clear(everySession ? {} : { session: root(session) })
      return null
    },
  }
}

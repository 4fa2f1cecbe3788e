// What a gate is made of, and how one call gets its view of that.
import type { ConfigSource } from '../config/source.ts'
import type { Machine } from '../machine/machine.ts'
import { DEFAULT_PRESET } from '../model/preset.ts'
import type { SessionFacts } from '../model/session.ts'
import { settlersOf } from '../policy/tiers.ts'
import type { Hearing } from '../settle/answer.ts'
import type { Desk } from '../settle/desk.ts'
import type { Holder, Memory, Remembered } from '../settle/memory.ts'
import type { Reviewer } from '../settle/reviewer/reviewer.ts'
import type { Seat } from '../settle/seat.ts'
import type { AuditLog } from '../store/audit/log.ts'
import type { Agent, Family, Sessions } from './sessions.ts'
import type { SessionCall } from './types.ts'
import type { UndoService } from './undo/types.ts'

export interface Parts {
  readonly machine: Machine
  readonly source: ConfigSource
  readonly audit: AuditLog
  readonly undo: UndoService
  readonly desk: Desk
  readonly memory: Memory
  readonly reviewer: Reviewer
  readonly sessions: Sessions
}

/** One call on its way through the gate. */
export interface Visit extends Hearing {
  readonly family: Family
  readonly agent: Agent
}

/** What the chain is told about a session. */
export function factsOf({ config }: Holder, { grants, trustedRules }: Remembered, family?: Family, agent?: Agent): SessionFacts {
  return {
    grants: config.riskSediment ? grants : grants.filter(({ kind }) => kind !== 'learned'),
    trustedRules,
    made: family?.made,
    edited: family?.edited,
    shells: agent?.shells,
  }
}

export function openVisit(parts: Parts, call: SessionCall, seat: Seat): Visit {
  const { machine, source, undo, desk, memory, reviewer, sessions } = parts
  const { root, session, hostUrl } = seat
  const [family, agent] = [sessions.family(root), sessions.agent(session)]
  const config = source.config()
  const preset = call.preset ?? DEFAULT_PRESET
  const project = family.projectAt(machine, call.cwd)
  const holder = { root, project, preset, config }
  const remembered = memory.recall(holder)
  const caller = session === root ? 'main' : 'subagent'
  return {
    root,
    project,
    preset,
    config,
    call: { ...call, session: Object.assign(factsOf(holder, remembered, family, agent), { caller, hostUrl }) },
    seat,
    language: config.language === 'auto' ? seat.language : config.language,
    tier: settlersOf(preset, config),
    grants: remembered.grants,
    desk,
    memory,
    reviewer,
    family,
    agent,
    async assessUndo(verdict) {
      const assessed = await undo.assess(call, verdict)
      if (!family.savingFails || assessed.extent === 'needless' || assessed.extent === 'none') return assessed
      return { extent: 'none', files: 0, bytes: 0, gaps: [{ cause: 'store' }] }
    },
  }
}

// Puts the gate together. Creating one writes nothing, starts nothing and keeps no process alive.
import { createConfigSource, type ConfigSource } from '../config/source.ts'
import { createMachine } from '../machine/node-machine.ts'
import { DEFAULT_PRESET } from '../model/preset.ts'
import { Desk } from '../settle/desk.ts'
import { Memory } from '../settle/memory.ts'
import { Reviewer } from '../settle/reviewer/reviewer.ts'
import { createAuditLog } from '../store/audit/log.ts'
import { GrantStore } from '../store/grants/store.ts'
import { admit, type Admitted } from './admit.ts'
import { answerApproval } from './approval.ts'
import { checkCall } from './check.ts'
import { finish } from './finish.ts'
import { factsOf, type Parts } from './parts.ts'
import { projectOf } from './project.ts'
import { maskerFor } from './result-mask.ts'
import { probeReviewer, testReviewer } from './reviewer-trials.ts'
import { Sessions } from './sessions.ts'
import { revoke, trust } from './standing-answers.ts'
import { allowStopped, offerFor, stoppedCalls } from './stopped.ts'
import type { Gate, GateOptions, ReviewerHealth, Ticket } from './types.ts'
import { createUndoService } from './undo/service.ts'

/** Sessions outlive a reload of the plugin: their shells keep their folders, and their grants still hold. */
const partsBySource = new WeakMap<ConfigSource, Parts>()

function assemble(config: unknown, { machine = createMachine(), previous, ...options }: GateOptions): Parts {
  const source = options.source ?? createConfigSource(config, machine, previous)
  const earlier = previous?.dataDirectory === source.dataDirectory ? partsBySource.get(previous) : undefined
  const audit = createAuditLog(source.dataDirectory)
  const desk = new Desk()
  const parts = {
    machine,
    source,
    audit,
    undo: createUndoService(source, machine, audit),
    desk,
    memory: earlier?.memory ?? new Memory(new GrantStore(source.dataDirectory)),
    reviewer: new Reviewer(() => desk.announce(undefined)),
    sessions: earlier?.sessions ?? new Sessions(),
  }
  partsBySource.set(source, parts)
  return parts
}

/** `config` is the plugin's own, and every key is optional. A broken one does not reject: then only reads are allowed. */
export async function createGate(config?: unknown, options: GateOptions = {}): Promise<Gate> {
  const parts = assemble(config, options)
  const { machine, source, audit, undo, desk, memory, reviewer, sessions } = parts
  const tickets = new WeakMap<Ticket, Admitted>()
  const unfinished = new Set<Promise<unknown>>()
  function track<T>(work: Promise<T>): Promise<T> {
    const forget = (): boolean => unfinished.delete(work)
    unfinished.add(work)
    work.then(forget, forget)
    return work
  }
  const health = (): ReviewerHealth => reviewer.health(source.config())

  return {
    machine,
    source,
    audit,
    undo,
    reviewer: {
      health,
      probe: (model) => probeReviewer(parts, model),
      test: (model, signal) => testReviewer(parts, model, signal),
    },

    check: (call, language) => checkCall(call, source, machine, language),
    preview(call, { root, language, hostUrl } = {}) {
      const holder = {
        root: root ?? '',
        project: projectOf(machine, call.cwd),
        preset: call.preset ?? DEFAULT_PRESET,
        config: source.config(),
      }
      const [family, agent] = root === undefined ? [] : [sessions.family(root), sessions.agent(root)]
      return checkCall(
        { ...call, session: { ...factsOf(holder, memory.recall(holder), family, agent), hostUrl } },
        source,
        machine,
        language,
      )
    },
    admit: (call, seat) => track(admit(parts, call, seat, tickets)),
    masker(ticket) {
      const { visit } = tickets.get(ticket) ?? {}
      return visit && maskerFor(ticket, visit.config, machine, visit.project.workspace)
    },
    async finish(ticket, outcome) {
      const admitted = tickets.get(ticket)
      tickets.delete(ticket)
      if (admitted) await track(finish(parts, ticket, admitted, outcome))
    },
    answerApproval: (request, seat, passOn) => answerApproval(parts, request, seat, passOn),

    live: (root) => ({ ...desk.waiting(root), stopped: stoppedCalls(parts, root), reviewer: health() }),
    subscribe: (listener) => desk.subscribe(listener),
    choose: (root, questionId, scope) => desk.choose(root, questionId, scope),
    answer: (root, questionId, answer) => desk.answer(root, questionId, answer),

    offerFor: (entry) => offerFor(parts, entry),
    allowStopped: (root, scope, entryId) => allowStopped(parts, root, scope, entryId),
    trust: (cwd, root) => trust(parts, cwd, root),
    trustedRules: (cwd) => memory.trustedIn(projectOf(machine, cwd)),
    grants: ({ root, cwd } = {}) => memory.list(source.config(), root, cwd === undefined ? undefined : projectOf(machine, cwd)),
    revoke: (id, root) => revoke(parts, id, root),

    forget(session) {
      sessions.forget(session)
      memory.forget(session)
    },
    async close() {
      desk.close()
      await Promise.allSettled(unfinished)
      audit.close()
    },
  }
}

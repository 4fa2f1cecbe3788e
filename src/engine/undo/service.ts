// The undo service. It touches the disk only when a call changes files, or when asked to.
import type { ConfigSource } from '../../config/source.ts'
import type { Machine } from '../../machine/machine.ts'
import { locate, Places } from '../../machine/places.ts'
import type { Call } from '../../model/call.ts'
import type { Change, Gap, Undoability, UndoResult, UndoUsage } from '../../model/change.ts'
import type { Verdict } from '../../model/verdict.ts'
import { subjectOf, type Origin } from '../../store/audit/entry.ts'
import type { AuditLog } from '../../store/audit/log.ts'
import { largeAllowance } from '../../store/undo/eviction.ts'
import { pace } from '../../store/undo/pace.ts'
import { objectOf, RECORD_VERSION, type Contents } from '../../store/undo/record.ts'
import { BLOCK_BYTES, UndoStore, type Measured } from '../../store/undo/store.ts'
import { safeLine } from '../../text/mask.ts'
import { changesIn, describeRecord, findChange, inWorkspace } from './history.ts'
import { aftermathOf, destinationsOf, outcomeOf, type Pending } from './outcome.ts'
import { revert } from './revert.ts'
import { changesFiles, isUnseen, readsSecret } from './roots.ts'
import { saveSurvey } from './save.ts'
import { coversAnything, survey, undoabilityOf, type Survey } from './survey.ts'
import { Sweeper } from './sweep.ts'
import type { Aftermath, Saved, Scope, UndoRequest, UndoService } from './types.ts'

const DEFAULT_LISTED = 50
const DEFAULT_DIFFED = 20
const MAX_DIFFED = 200
/** A lone `&` after a word. In quoted text it is a false alarm, which only keeps some copies longer. */
const BACKGROUND = /(?<![&>|<])&(?![&>])/

function lingers({ tool, args }: Call): boolean {
  const { run_in_background: background, command } = (args ?? {}) as Record<string, unknown>
  return background === true || tool === 'terminal_send' || (typeof command === 'string' && BACKGROUND.test(command))
}

const isFailure = (gap: Gap): boolean => gap.cause !== 'unseen'

function nothingSaved(verdict: Verdict, gaps: readonly Gap[]): Saved {
  const aftermath = { created: [], overwritten: [], movedTo: destinationsOf(verdict.effects) }
  return { undoability: undoabilityOf(false, 0, 0, gaps), failed: gaps.some(isFailure), finish: () => Promise.resolve(aftermath) }
}

function objectsIn({ files, packs }: Contents): Set<string> {
  const nodes = files.flatMap(({ before, after }) => [before, after])
  return new Set([
    ...nodes.flatMap((node) => (node?.kind === 'file' ? [objectOf(node)] : [])),
    ...packs.map(({ object }) => object),
  ])
}

const usageOf = (changes: readonly Measured[]): UndoUsage => ({
  changes: changes.filter((change) => change.committed).length,
  bytes: changes.reduce((sum, change) => sum + change.bytes, 0),
})

export function createUndoService(source: ConfigSource, machine: Machine, audit: AuditLog): UndoService {
  const store = new UndoStore(source.dataDirectory)
  const sweeper = new Sweeper(store, source, machine)
  /** Looks at finished calls, which an undo must not overtake, and undos, which must not overlap. */
  const underWay = new Set<Promise<unknown>>()
  const settled = (): Promise<unknown> => Promise.allSettled(underWay)
  const real = <T extends Scope>(scope: T): T => ({ ...scope, workspace: scope.workspace && locate(machine, scope.workspace) })

  function track<T>(work: Promise<T>): Promise<T> {
    underWay.add(work)
    return work.finally(() => underWay.delete(work))
  }

  /** The survey, or the reasons why there is none. */
  async function look(call: Call, { effects }: Verdict): Promise<Survey | Gap[]> {
    const unseen: Gap[] = effects.some(isUnseen) ? [{ cause: 'unseen' }] : []
    if (!effects.some(changesFiles)) return unseen
    try {
      const { enabled, maxFilesPerCall, maxBytesPerCall, maxTotalBytes } = source.config().undo
      if (!enabled) return [{ cause: 'disabled' }]
      const limits = { files: maxFilesPerCall, bytes: Math.min(maxBytesPerCall, largeAllowance(maxTotalBytes)) }
      const found = await survey(
        effects,
        new Places(machine, locate(machine, call.cwd), source.dshHome),
        source.dataDirectory,
        limits,
      )
      return coversAnything(found) ? found : [...found.gaps]
    } catch (error) {
      return [{ cause: 'unreadable', subject: (error as Error).message }]
    }
  }

  async function finish(pending: Pending, verdict: Verdict): Promise<Aftermath> {
    const { shelf } = pending
    const outcome = await outcomeOf(pending)
    const { files, moves, git } = outcome.contents
    const aftermath = await aftermathOf(pending, outcome, verdict.effects)
    if (files.length + moves.length + git.length === 0) await shelf.remove()
    else {
      shelf.amend(outcome.contents)
      await shelf.keepOnly(objectsIn(outcome.contents))
      sweeper.noteWritten(shelf.written + 2 * BLOCK_BYTES, pending.maxTotalBytes)
    }
    return aftermath
  }

  async function keep(call: Call, verdict: Verdict, { session, callId }: Origin, found: Survey): Promise<Saved> {
    const { id, time, shelf } = store.create(session)
    try {
      const saved = await saveSurvey(found, shelf)
      const about = {
        session,
        callId: callId && safeLine(callId, 400),
        workspace: found.places.workspace,
        subject: subjectOf(call, verdict),
        readSecret: verdict.effects.some(readsSecret) || undefined,
      }
      shelf.commit({ v: RECORD_VERSION, id, time: new Date(time).toISOString(), ...about }, saved)
      // A delete can reach the disk before the copy does. An edit is too frequent to wait for the disk each time.
      if (found.git.length > 0 || found.roots.some((root) => root.intent === 'delete')) await shelf.sync()
      const { maxTotalBytes } = source.config().undo
      const pending = { survey: found, saved, shelf, savedAt: time, lingers: lingers(call), maxTotalBytes }
      let finished: Promise<Aftermath> | undefined
      return {
        id,
        undoability: undoabilityOf(true, found.walk.files, found.walk.bytes, saved.gaps),
        failed: saved.gaps.some(isFailure),
        // If the result cannot be noted, the change stays as it was saved, and can still be undone.
        finish: () => (finished ??= track(finish(pending, verdict).catch(nothingSaved(verdict, []).finish))),
      }
    } catch (error) {
      await shelf.remove().catch(() => undefined)
      throw error
    }
  }

  async function takeBack(request: UndoRequest): Promise<UndoResult> {
    const maxBytes = source.config().undo.maxTotalBytes
    let written = 0
    const result = await revert({ store, audit, maxBytes, onSaved: (bytes) => (written += bytes) }, real(request))
    // Not before the last step, whose own change a sweep might drop.
    if (written > 0) sweeper.noteWritten(written, maxBytes)
    return result
  }

  async function measure(scope: Scope): Promise<Measured[]> {
    await settled()
    const slots = []
    for (const slot of await store.slots(scope)) {
      const record = scope.workspace === undefined ? undefined : slot.shelf.load()
      if (scope.workspace === undefined || (record && inWorkspace(scope, record))) slots.push(slot)
      await pace()
    }
    return store.measure(slots)
  }

  return {
    async assess(call, verdict): Promise<Undoability> {
      const found = await look(call, verdict)
      return Array.isArray(found)
        ? undoabilityOf(false, 0, 0, found)
        : undoabilityOf(true, found.walk.files, found.walk.bytes, found.gaps)
    },

    async save(call, verdict, origin) {
      const found = await look(call, verdict)
      if (Array.isArray(found)) return nothingSaved(verdict, found)
      return keep(call, verdict, origin, found).catch((error: Error) =>
        nothingSaved(verdict, [{ cause: 'store', subject: error.message }]),
      )
    },

    async list(scope = {}) {
      await settled()
      const changes: Change[] = []
      for await (const { record } of changesIn(store, real(scope))) {
        if (changes.push(describeRecord(record)) >= (scope.limit ?? DEFAULT_LISTED)) break
      }
      return changes
    },

    async get(id, scope = {}) {
      await settled()
      for await (const { record } of changesIn(store, real(scope), id)) return describeRecord(record)
      return undefined
    },

    async diff(id, options = {}) {
      await settled()
      const stored = await findChange(store, real(options), id)
      if (!stored) return undefined
      const { diffOf } = await import('./diff.ts')
      return diffOf(stored, options.start ?? 0, Math.min(options.limit ?? DEFAULT_DIFFED, MAX_DIFFED))
    },

    undo: (request) => track(settled().then(() => takeBack(request))),

    usage: async (scope = {}) => usageOf(await measure(real(scope))),

    async clear(scope = {}) {
      const changes = await measure(real(scope))
      for (const { shelf } of changes) await shelf.remove()
      await store.releaseUnused()
      return usageOf(changes)
    },

    sweep: () => sweeper.sweep(),
  }
}

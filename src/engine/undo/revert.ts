// Undoes changes. Every step first saves what it will replace, as a change of its own, and is recorded before it acts.
import { renameSync } from 'node:fs'
import type { Gap, UndoResult, UndoStep } from '../../model/change.ts'
import { noteEntry } from '../../store/audit/entry.ts'
import type { AuditLog } from '../../store/audit/log.ts'
import { capture, Packer } from '../../store/undo/capture.ts'
import { look, native } from '../../store/undo/disk.ts'
import { pace } from '../../store/undo/pace.ts'
import { objectOf, RECORD_VERSION, type Contents, type FileChange } from '../../store/undo/record.ts'
import { applyEdits } from '../../store/undo/restore.ts'
import type { Shelf } from '../../store/undo/shelf.ts'
import type { UndoStore } from '../../store/undo/store.ts'
import { safeLine } from '../../text/mask.ts'
import { git } from './git-process.ts'
import { objectsOf, writeGit, type GitState } from './git-state.ts'
import { changesIn, describeRecord, findChange, itemsOf, MAX_NAMED, nameOf, type Stored } from './history.ts'
import { Planner, sizeOf, type Plan } from './plan.ts'
import { savePacks } from './save.ts'
import type { Scope, UndoRequest } from './types.ts'

export interface Stores {
  readonly store: UndoStore
  readonly audit: AuditLog
  /** The most that an undo may have to save first. */
  readonly maxBytes: number
  readonly onSaved: (bytes: number) => void
}

/** The newest change that there is something to undo in. One whose call never ran, or that was put right by hand, is passed over. */
async function newest(store: UndoStore, scope: Scope): Promise<Stored | undefined> {
  for await (const stored of changesIn(store, scope)) {
    if (stored.record.undoneBy !== undefined || stored.record.undoes !== undefined) continue
    const plan = await new Planner(false).plan(stored.record)
    if (sizeOf(plan) + plan.conflicts.length > 0) return stored
  }
  return undefined
}

/** The session's changes from a change, or from a recorded call that changed nothing, on. Newest first. */
async function rangeFrom({ store, audit }: Stores, scope: Scope, id: string): Promise<Stored[] | undefined> {
  const first = (await findChange(store, scope, id))?.record
  let start: { readonly session: string; readonly time: string } | undefined = first
  if (scope.session !== undefined) start ??= await audit.find(scope.session, id)
  else if (!start) for await (const { session } of audit.latest()) if ((start = await audit.find(session, id))) break
  if (!start) return undefined
  const range: Stored[] = []
  for await (const stored of changesIn(store, { session: start.session })) {
    if (!first && stored.record.time < start.time) break
    range.push(stored)
    if (stored.record.id === first?.id) break
  }
  // A change and its undo cancel out.
  const ids = new Set(range.map(({ record }) => record.id))
  return range.filter(({ record }) => !ids.has(record.undoes ?? ''))
}

/** Newest first. Undefined when the request names something that is not there. */
async function select(stores: Stores, request: UndoRequest): Promise<Stored[] | undefined> {
  const { id, since } = request
  if (id !== undefined && since) return rangeFrom(stores, request, id)
  const one = id === undefined ? await newest(stores.store, request) : await findChange(stores.store, request, id)
  return one ? [one] : id === undefined ? [] : undefined
}

async function saveCurrent(plan: Plan, state: GitState, source: Shelf, shelf: Shelf, onDone: () => void): Promise<Contents> {
  const packer = new Packer(shelf)
  const files: FileChange[] = []
  for (const { path, from, to } of plan.edits) {
    const stats = from?.kind === 'file' ? look(path) : undefined
    const before = stats ? await capture(path, stats, packer) : from?.kind === 'file' ? null : from
    files.push({ path, before, after: to })
    onDone()
    await pace()
  }
  packer.flush()
  for (const { after } of files) if (after?.kind === 'file' && after.size > 0) shelf.borrow(source, objectOf(after))
  const staying = (repository: string): string[] =>
    plan.git.flatMap((edit) =>
      edit.repository === repository && edit.kind === 'ref' ? objectsOf({ ...edit, before: edit.after ?? null }) : [],
    )
  const gaps: Gap[] = []
  const packs = await savePacks(shelf, { changes: plan.git, state, staying, maxBytes: Infinity }, gaps)
  return { files, moves: plan.moves, git: plan.git, packs, gaps }
}

/** Undoing an undo brings its change back to life, and so on down the chain. */
async function markUndone(store: UndoStore, { record, shelf }: Stored, undoneBy: string | null): Promise<void> {
  shelf.amend({ undoneBy })
  if (record.undoes === undefined) return
  for await (const earlier of changesIn(store, {}, record.undoes))
    await markUndone(store, earlier, undoneBy === null ? record.id : null)
}

async function carryOut(
  { store, audit, onSaved }: Stores,
  stored: Stored,
  plan: Plan,
  state: GitState,
  onDone: () => void,
): Promise<string> {
  const { record } = stored
  const { session, workspace, subject, readSecret } = record
  const { id, time, shelf } = store.create(session)
  try {
    for (const { repository, object } of record.packs) {
      if (plan.git.some((edit) => edit.repository === repository))
        await git(repository, ['unpack-objects', '-q'], stored.shelf.readObject(object))
    }
    const contents = await saveCurrent(plan, state, stored.shelf, shelf, onDone)
    shelf.commit(
      { v: RECORD_VERSION, id, time: new Date(time).toISOString(), session, workspace, subject, readSecret, undoes: record.id },
      contents,
    )
    await shelf.sync()
    await audit.append(noteEntry({ session }, { label: 'undo', workspace, subject, undoes: record.id, change: id }), {
      sync: true,
    })
  } catch (error) {
    await shelf.remove().catch(() => undefined)
    throw error
  }
  onSaved(shelf.written)
  await writeGit(plan.git)
  await applyEdits(plan.edits, stored.shelf, onDone)
  for (const { from, to } of plan.moves) renameSync(native(from), native(to))
  await markUndone(store, stored, id)
  return id
}

function stepOf({ record }: Stored, plan: Plan, undoId?: string): UndoStep {
  const items = itemsOf({ ...plan, files: plan.edits.map(({ path, from, to }) => ({ path, before: from, after: to })) })
  const removed = items.filter((item) => 'after' in item && item.after === null).length
  const restored = items.length - removed
  const kept = plan.kept.toReversed().slice(0, MAX_NAMED)
  return {
    change: describeRecord({ ...record, undoneBy: undoId }),
    undoId,
    restored,
    removed,
    kept: kept.map((path) => nameOf(path, record.workspace)),
  }
}

function conflictOf({ record }: Stored, { conflicts }: Plan, steps: readonly UndoStep[]): UndoResult {
  const named = conflicts.slice(0, MAX_NAMED).map(({ name, cause }) => ({ name: nameOf(name, record.workspace), cause }))
  return { status: 'conflict', steps, change: describeRecord(record), conflicts: named, count: conflicts.length }
}

function checkSavable({ edits }: Plan, maxBytes: number): void {
  let bytes = 0
  for (const { path, from } of edits) {
    bytes += from?.kind === 'file' ? from.size : 0
    if (bytes > maxBytes) throw new Error(`${path} is too large to save first; move it away or raise undo.maxTotalBytes`)
  }
}

async function run(stores: Stores, request: UndoRequest, steps: UndoStep[]): Promise<UndoResult> {
  const selected = await select(stores, request)
  if (!selected) return { status: 'not-found' }
  const force = request.force === true
  // All steps are tried on paper first, so that a conflict in the last one stops the first.
  const rehearsal = new Planner(force)
  const planned: { stored: Stored; plan: Plan }[] = []
  for (const stored of selected.filter(({ record }) => record.undoneBy === undefined)) {
    const plan = await rehearsal.plan(stored.record)
    if (plan.conflicts.length > 0) return conflictOf(stored, plan, [])
    checkSavable(plan, stores.maxBytes)
    if (sizeOf(plan) > 0) planned.push({ stored, plan })
  }
  if (planned.length === 0) return { status: 'nothing' }
  if (request.dryRun) return { status: 'planned', steps: planned.map(({ stored, plan }) => stepOf(stored, plan)) }
  // Each edit is counted when its file is saved and when it is replaced.
  const total = planned.reduce((sum, { plan }) => sum + plan.edits.length * 2, 0)
  let done = 0
  const onDone = (): void => request.onProgress?.(Math.min(++done, total), total)
  for (const { stored, plan: rehearsed } of planned) {
    const planner = steps.length === 0 ? rehearsal : new Planner(force)
    const plan = steps.length === 0 ? rehearsed : await planner.plan(stored.record)
    if (plan.conflicts.length > 0) return conflictOf(stored, plan, steps)
    steps.push(stepOf(stored, plan, await carryOut(stores, stored, plan, planner.gitState, onDone)))
  }
  return { status: 'undone', steps }
}

/** Never rejects. */
export async function revert(stores: Stores, request: UndoRequest): Promise<UndoResult> {
  const steps: UndoStep[] = []
  return run(stores, request, steps).catch((error: Error) => ({ status: 'failed', steps, cause: safeLine(error.message, 400) }))
}

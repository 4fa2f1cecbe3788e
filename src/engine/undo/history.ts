// Finds stored changes, and describes them for people.
import { below, isWithin } from '../../machine/paths.ts'
import type { Change, ChangedItem } from '../../model/change.ts'
import { pace } from '../../store/undo/pace.ts'
import type { ChangeRecord, FileChange, GitChange, Move, Transition } from '../../store/undo/record.ts'
import type { Shelf } from '../../store/undo/shelf.ts'
import type { UndoStore } from '../../store/undo/store.ts'
import { safeLine } from '../../text/mask.ts'
import type { Scope } from './types.ts'

export const MAX_NAMED = 20

export interface Stored {
  readonly record: ChangeRecord
  readonly shelf: Shelf
}

export type Item = FileChange | GitChange | Move

export function inWorkspace({ workspace }: Scope, record: ChangeRecord): boolean {
  return workspace === undefined || isWithin(workspace, record.workspace)
}

/** Newest first. */
export async function* changesIn(store: UndoStore, scope: Scope, id?: string): AsyncIterable<Stored> {
  for (const { shelf } of await store.slots({ session: scope.session, id })) {
    const record = shelf.load()
    if (record && inWorkspace(scope, record)) yield { record, shelf }
    await pace()
  }
}

/** By its own id, or else by its call's. */
export async function findChange(store: UndoStore, scope: Scope, id: string): Promise<Stored | undefined> {
  for await (const stored of changesIn(store, scope, id.toLowerCase())) return stored
  for await (const stored of changesIn(store, scope)) if (stored.record.callId === id) return stored
  return undefined
}

export function nameOf(path: string, workspace: string): string {
  return safeLine(isWithin(path, workspace) ? below(path, workspace) || '.' : path, 400)
}

/** What a person would count: a folder is left out where something in it is listed, and an index entry where its file is. */
export function itemsOf({ files, moves, git }: Pick<ChangeRecord, 'files' | 'moves' | 'git'>): Item[] {
  const paths = new Set(files.map(({ path }) => path))
  const parents = new Set(files.map(({ path }) => path.slice(0, path.lastIndexOf('/'))))
  const isImplied = ({ path, before, after }: FileChange): boolean => parents.has(path) && !(before && after)
  const refs = git.filter(({ kind, repository, name }) => kind !== 'index' || !paths.has(`${repository}/${name}`))
  return [...moves, ...files.filter((file) => !isImplied(file)), ...refs]
}

function actionOf({ before, after }: Transition<unknown>): ChangedItem['action'] {
  if (after === undefined) return 'saved'
  if (before === null) return 'created'
  return after === null ? 'deleted' : 'modified'
}

export function describeItem(item: Item, workspace: string): ChangedItem {
  if ('from' in item)
    return { name: nameOf(item.from, workspace), kind: 'directory', action: 'moved', to: nameOf(item.to, workspace) }
  const action = actionOf(item)
  if ('path' in item) {
    const kind = (item.before ?? item.after)?.kind
    return { name: nameOf(item.path, workspace), kind: kind === 'directory' || kind === 'symlink' ? kind : 'file', action }
  }
  if (item.kind === 'index') return { name: nameOf(`${item.repository}/${item.name}`, workspace), kind: 'index', action }
  if (item.kind === 'stash') return { name: safeLine(item.before ?? item.after ?? item.name, 200), kind: 'stash', action }
  return { name: safeLine(item.name, 200), kind: 'ref', action }
}

export function describeRecord(record: ChangeRecord): Change {
  const { id, time, session, callId, workspace, subject, gaps, undoneBy, undoes } = record
  const all = itemsOf(record)
  const items = all.slice(0, MAX_NAMED).map((item) => describeItem(item, workspace))
  return {
    id,
    time,
    session,
    callId,
    workspace: safeLine(workspace, 400),
    subject,
    count: all.length,
    items,
    gaps,
    undoneBy,
    undoes,
  }
}

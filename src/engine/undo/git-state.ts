// Reads and writes the parts of a repository that a discard changes, each as values by name (see `GitKind`).
import { assertNever } from '../../model/assert-never.ts'
import { native } from '../../store/undo/disk.ts'
import { pace } from '../../store/undo/pace.ts'
import type { GitChange, GitKind } from '../../store/undo/record.ts'
import { git, recordsOf } from './git-process.ts'

export type Values = ReadonlyMap<string, string>

export const HEAD = 'HEAD'
export const SUBMODULE_MODE = '160000'
const REFLOG_NOTE = 'dsh-perm-gate undo'

const line = async (output: Promise<Buffer>): Promise<string> => (await output).toString().trim()

function pairs(records: readonly string[], separator: string): [string, string][] {
  return records.map((record) => [record.slice(0, record.indexOf(separator)), record.slice(record.indexOf(separator) + 1)])
}

/** Newest first. */
async function readStashes(repository: string): Promise<[string, string][]> {
  return pairs(recordsOf(await git(repository, ['stash', 'list', '-z', '--no-show-signature', '--format=%H %gs'])), ' ')
}

async function read(repository: string, kind: GitKind): Promise<Values> {
  switch (kind) {
    case 'ref': {
      const output = await line(git(repository, ['for-each-ref', '--format=%(refname) %(objectname)']))
      return new Map(pairs(output.split('\n').filter(Boolean), ' '))
    }
    case 'head': {
      const detached = (): Promise<Buffer> => git(repository, ['rev-parse', '--verify', HEAD])
      return new Map([[HEAD, await line(git(repository, ['symbolic-ref', '-q', HEAD]).catch(detached))]])
    }
    case 'index': {
      const entries = new Map<string, string>()
      for (const [entry, path] of pairs(recordsOf(await git(repository, ['ls-files', '--stage', '-z'])), '\t')) {
        entries.set(path, entries.has(path) ? `${entries.get(path)}\n${entry}` : entry)
        await pace()
      }
      return entries
    }
    case 'stash':
      return new Map(await readStashes(repository))
    default:
      return assertNever(kind)
  }
}

/** The repositories as they are at one moment. Each part is read once, when first asked for. */
export class GitState {
  readonly #parts = new Map<string, Promise<Values>>()

  /** Rejects when git fails. */
  of(repository: string, kind: GitKind): Promise<Values> {
    const key = `${kind} ${repository}`
    const part = this.#parts.get(key) ?? read(repository, kind)
    this.#parts.set(key, part)
    return part
  }

  /** Undefined when git fails. */
  valueOf({ repository, kind, name }: GitChange): Promise<string | null | undefined> {
    return this.of(repository, kind).then(
      (values) => values.get(name) ?? null,
      () => undefined,
    )
  }
}

/** The objects that must outlive `git gc` for `before` to be restorable. */
export function objectsOf({ kind, name, before }: GitChange): string[] {
  if (before === null) return []
  if (kind === 'stash') return [name]
  if (kind !== 'index') return before.startsWith('refs/') ? [] : [before]
  const entries = before.split('\n').map((entry) => entry.split(' '))
  return entries.flatMap(([mode, id]) => (id && mode !== SUBMODULE_MODE ? [id] : []))
}

/** A pack of what `changes` held before and nothing else reaches. Undefined when there is no such object. */
export async function packObjects(
  repository: string,
  changes: readonly GitChange[],
  state: GitState,
  staying: readonly string[],
): Promise<Buffer | undefined> {
  const wanted = changes.flatMap(objectsOf)
  if (wanted.length === 0) return undefined
  const going = new Set([...changes.map(({ kind, name }) => kind === 'ref' && name), 'refs/stash'])
  const others = [...(await state.of(repository, 'ref'))].flatMap(([name, id]) => (going.has(name) ? [] : [id]))
  const revisions = [...new Set(wanted), ...[...new Set([...others, ...staying])].map((id) => `^${id}`)]
  const pack = await git(repository, ['pack-objects', '--revs', '--stdout', '-q', '--window=0'], `${revisions.join('\n')}\n`)
  // The count of objects follows the signature and the version.
  return pack.readUInt32BE(8) > 0 ? pack : undefined
}

function indexInfo(changes: readonly GitChange[]): Buffer {
  const records = changes.flatMap(({ name, before, after }) => {
    const idLength = (before ?? after ?? '').split(' ')[1]?.length ?? 0
    // Mode 0 removes every stage of the path.
    return [`0 ${'0'.repeat(idLength)} 0`, ...(after?.split('\n') ?? [])].map((entry) => `${entry}\t${name}\0`)
  })
  return Buffer.concat(records.map((record) => Buffer.from(native(record))))
}

async function writeOne({ repository, kind, name, before, after }: GitChange): Promise<unknown> {
  const note = ['-m', REFLOG_NOTE]
  if (kind === 'head' && after) {
    return git(
      repository,
      after.startsWith('refs/') ? ['symbolic-ref', ...note, HEAD, after] : ['update-ref', ...note, '--no-deref', HEAD, after],
    )
  }
  if (kind === 'ref')
    return git(repository, ['update-ref', ...note, '--no-deref', ...(after ? [name, after] : ['-d', name]), before ?? ''])
  if (typeof after === 'string') return git(repository, ['stash', 'store', '-q', '-m', after, name])
  const position = (await readStashes(repository)).findIndex(([id]) => id === name)
  return position < 0 ? undefined : git(repository, ['stash', 'drop', '-q', `stash@{${position}}`])
}

/** Takes each value from `before` to `after`. The index goes first, since its lock is the likeliest thing to refuse. */
export async function writeGit(changes: readonly GitChange[]): Promise<void> {
  for (const repository of new Set(changes.map((change) => change.repository))) {
    const entries = changes.filter((change) => change.repository === repository && change.kind === 'index')
    if (entries.length > 0) await git(repository, ['update-index', '-z', '--index-info'], indexInfo(entries))
  }
  for (const change of changes) if (change.kind !== 'index') await writeOne(change)
}

import type { Machine } from '../machine/machine.ts'
import { joinPath } from '../machine/paths.ts'
import { findRepository } from '../machine/repository.ts'

export interface Change {
  /** Absolute. An ignored folder stands for all that it holds. */
  readonly path: string
  readonly state: 'changed' | 'untracked' | 'ignored'
  /** Blob ids, for a changed file that is not in conflict. */
  readonly committed?: string
  readonly staged?: string
}

/** Fields before the path, by the kind of line in git's `--porcelain=v2` format. */
const FIELDS: Readonly<Record<string, number>> = { '1': 8, u: 10, '?': 1, '!': 1 }
const MAX_CHANGES = 20_000

/** What differs from the last commit below the pathspecs. Undefined when git cannot say. */
export async function changesIn(
  machine: Machine,
  directory: string,
  pathspecs: readonly string[],
  others: 'no' | 'untracked' | 'ignored',
): Promise<Change[] | undefined> {
  const root = findRepository(machine, directory)?.root
  const listing = others === 'no' ? ['-uno'] : others === 'untracked' ? ['-uall'] : ['-uall', '--ignored=matching']
  const output =
    root && (await machine.git(directory, ['status', '--porcelain=v2', '-z', '--no-renames', ...listing, '--', ...pathspecs]))
  const lines = output?.split('\0', MAX_CHANGES)
  if (root === undefined || lines === undefined || lines.length === MAX_CHANGES) return undefined
  return lines.flatMap((line): Change[] => {
    const fields = line.split(' ')
    const count = FIELDS[fields[0] ?? '']
    if (count === undefined) return []
    const path = joinPath(root, fields.slice(count).join(' ').replace(/\/$/, ''))
    if (count === 1) return [{ path, state: fields[0] === '?' ? 'untracked' : 'ignored' }]
    return [fields[0] === '1' ? { path, state: 'changed', committed: fields[6], staged: fields[7] } : { path, state: 'changed' }]
  })
}

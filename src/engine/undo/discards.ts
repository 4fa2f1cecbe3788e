// What a git discard is about to change: files in the working tree, and refs, stashes or index entries. It only reads.
import type { Machine } from '../../machine/machine.ts'
import { baseName, joinPath } from '../../machine/paths.ts'
import { locate } from '../../machine/places.ts'
import { findRepository, worktreesOf, type Repository } from '../../machine/repository.ts'
import { assertNever } from '../../model/assert-never.ts'
import type { GitDiscardEffect } from '../../model/effect.ts'
import { native } from '../../store/undo/disk.ts'
import type { GitChange, GitKind } from '../../store/undo/record.ts'
import { git, recordsOf } from './git-process.ts'
import { HEAD, SUBMODULE_MODE, type GitState, type Values } from './git-state.ts'
import { findable, type Root } from './roots.ts'

/** A working tree that is about to be put on another commit. */
export interface Checkout {
  readonly repository: string
  readonly index: Values
  /** Relative paths. A folder ends in a slash. */
  readonly untracked: ReadonlySet<string>
}

export interface Discard {
  readonly repository: string
  readonly roots: readonly Root[]
  readonly git: readonly GitChange[]
  /** Commits that will still be reachable afterwards. */
  readonly staying: readonly string[]
  readonly checkout?: Checkout
}

interface Site {
  readonly machine: Machine
  readonly state: GitState
  readonly directory: string
  readonly repository: Repository
}

type Found = Partial<Omit<Discard, 'repository'>>

async function watch({ state, repository }: Site, kind: GitKind, names?: readonly string[]): Promise<GitChange[]> {
  const values = await state.of(repository.root, kind)
  return (names ?? [...values.keys()]).map((name) => ({
    repository: repository.root,
    kind,
    name,
    before: values.get(name) ?? null,
  }))
}

/** For the commands that read file content, which the machine runs with the repository's filters switched off. */
async function compare({ machine, directory }: Site, args: readonly string[]): Promise<string[]> {
  const output = await machine.git(directory, args)
  if (output === undefined) throw new Error(`git ${args[0]} failed`)
  return output.split('\0').filter(Boolean)
}

function commitOf({ directory }: Site, name: string): Promise<string | undefined> {
  return git(directory, ['rev-parse', '--verify', '-q', '--end-of-options', `${name}^{commit}`]).then(
    (output) => output.toString().trim(),
    () => undefined,
  )
}

/** The machine reports a name that is not UTF-8 with replacement characters in it. The index has its bytes. */
function exactNames(lossy: string, index: Values): string[] {
  const names = [...index.keys()].filter((name) => native(name).toString() === lossy)
  return names.length > 0 ? names : [lossy]
}

async function changes(site: Site, { names = [], source, movesBranch }: GitDiscardEffect): Promise<Found> {
  const { root } = site.repository
  const movesHead = movesBranch === true || (source !== undefined && names.length === 0)
  const specs = ['--', ...names]
  const [status, flagged, index, target] = await Promise.all([
    compare(site, ['status', '--porcelain', '-z', '--no-renames', movesHead ? '-unormal' : '-uno', ...specs]),
    git(site.directory, ['ls-files', '-v', '-z', '--full-name', ...(names.length > 0 ? specs : [':/'])]).then(recordsOf),
    site.state.of(root, 'index'),
    source === undefined ? undefined : commitOf(site, source),
  ])
  const incoming = target
    ? await compare(site, ['diff', '--cached', '--name-only', '-z', '--no-renames', '--no-relative', target, ...specs])
    : []
  const isUntracked = (entry: string): boolean => entry.startsWith('??')
  const listed = [
    ...status.filter((entry) => !isUntracked(entry)).map((entry) => entry.slice(3)),
    // Status is silent about a file that is marked as assumed unchanged.
    ...flagged.filter((entry) => entry.startsWith('h ')).map((entry) => entry.slice(2)),
    ...incoming,
  ]
  const paths = new Set(listed.flatMap((path) => (path.includes('\uFFFD') ? exactNames(path, index) : path)))
  const roots = [...paths]
    .filter((path) => !index.get(path)?.startsWith(SUBMODULE_MODE))
    .map((path) => findable({ path: joinPath(root, path), tree: true, intent: 'write', tracked: true }))
  const entries = await watch(site, 'index', [...paths])
  if (!movesHead) return { roots, git: entries }
  const head = await watch(site, 'head', [HEAD])
  const branch = await watch(
    site,
    'ref',
    head.flatMap(({ before }) => (before?.startsWith('refs/') ? [before] : [])),
  )
  const untracked = new Set(status.filter(isUntracked).map((entry) => entry.slice(3)))
  const staying = target ?? (source === undefined ? await commitOf(site, HEAD) : undefined)
  return {
    roots,
    git: [...entries, ...branch, ...head],
    staying: staying ? [staying] : [],
    checkout: { repository: root, index, untracked },
  }
}

async function untracked({ directory, repository }: Site, { names, ignored }: GitDiscardEffect): Promise<Found> {
  const args = ['ls-files', '--others', '--directory', '-z', '--full-name', ...(ignored ? [] : ['--exclude-standard'])]
  const paths = recordsOf(await git(directory, [...args, '--', ...(names ?? [':/'])]))
  return {
    roots: paths.map((path) => ({ path: joinPath(repository.root, path.replace(/\/$/, '')), tree: true, intent: 'delete' })),
  }
}

async function refs(site: Site, names: readonly string[] | undefined, spaces: readonly string[]): Promise<Found> {
  const all = [...(await site.state.of(site.repository.root, 'ref')).keys()]
  const named = all.filter((ref) => spaces.some((space) => names?.includes(ref.slice(space.length)) && ref.startsWith(space)))
  // A name such as `@{-1}` may stand for any of them.
  const isPlain = names !== undefined && names.length > 0 && !names.some((name) => name.includes('@{') || name === '-')
  return { git: await watch(site, 'ref', isPlain ? named : all.filter((ref) => ref.startsWith(spaces[0] ?? ''))) }
}

function worktrees({ machine, directory, repository }: Site, { names }: GitDiscardEffect): Found {
  const linked = worktreesOf(machine, repository).filter((root) => machine.entry(joinPath(root, '.git'))?.kind === 'file')
  const isNamed = (root: string): boolean =>
    names === undefined || names.some((name) => locate(machine, name, directory) === root || name === baseName(root))
  const paths = linked.filter(isNamed).flatMap((root) => [root, findRepository(machine, root)?.gitDirectory ?? root])
  return { roots: paths.map((path) => ({ path, tree: true, intent: 'delete', tracked: true })) }
}

function find(site: Site, effect: GitDiscardEffect): Promise<Found> | Found {
  switch (effect.what) {
    case 'changes':
      return changes(site, effect)
    case 'untracked':
      return untracked(site, effect)
    case 'stash':
      // Positions shift as entries go, so all are watched. Oldest first is the order in which to put them back.
      return watch(site, 'stash').then((stashes) => ({ git: stashes.reverse() }))
    case 'branch':
      return refs(site, effect.names, ['refs/heads/', 'refs/remotes/'])
    case 'tag':
      return refs(site, effect.names, ['refs/tags/'])
    case 'worktree':
      return worktrees(site, effect)
    default:
      return assertNever(effect.what)
  }
}

/** Undefined outside a repository. Rejects when git fails. */
export async function discardOf(
  effect: GitDiscardEffect,
  directory: string,
  machine: Machine,
  state: GitState,
): Promise<Discard | undefined> {
  const repository = findRepository(machine, directory)
  if (!repository) return undefined
  const found = await find({ machine, state, directory, repository }, effect)
  return { repository: repository.root, roots: [], git: [], staying: [], ...found }
}

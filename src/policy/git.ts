// Git discards, which pass only on proof that nothing would be lost, and pushes.
import { PROTECTED_BRANCHES } from '../catalog/branches.ts'
import { isRegenerablePath } from '../catalog/disposable.ts'
import { below, isWithin, resolvePath } from '../machine/paths.ts'
import { currentBranch, findRepository, type Repository } from '../machine/repository.ts'
import type { GitDiscardEffect, GitPushEffect } from '../model/effect.ts'
import type { Loss } from '../model/finding.ts'
import type { Statement } from '../model/statement.ts'
import { residual, type Concern, type Judgement, type Scene } from './concern.ts'
import { changesIn, type Change } from './git-status.ts'
import { isAgentMade } from './survey.ts'

/** The effect, once its folder and names are known. */
type Discard = GitDiscardEffect & { readonly directory: string; readonly names: readonly string[] }

const isPattern = (pathspec: string): boolean => /^:|[*?[]/.test(pathspec)

function isOwnChange({ path, committed, staged }: Change, fromIndex: boolean, scene: Scene): boolean {
  const edit = scene.session.edited?.get(path)
  const stamp = scene.places.machine.entry(path)?.stamp
  // Bringing back a file that was deleted loses nothing, unless changes to it were staged.
  if (stamp === undefined) return committed !== undefined && (committed === staged || fromIndex || /^0+$/.test(staged ?? ''))
  return edit?.stamp === stamp && (edit.originalBlob === committed || (fromIndex && edit.originalBlob === staged))
}

function lossOf(changes: readonly Change[], root: string, fromIndex: boolean, scene: Scene): Loss {
  const uncommitted = changes.filter((change) => change.state === 'changed' && !isOwnChange(change, fromIndex, scene)).length
  const onlyCopy = changes.filter(
    ({ state, path }) => state !== 'changed' && !isRegenerablePath(below(path, root)) && !isAgentMade(path, scene),
  ).length
  return { files: uncommitted + onlyCopy, uncommitted, onlyCopy }
}

/** The commits that only these branches reach. */
async function orphaned(
  { directory }: Discard,
  tips: readonly string[],
  branches: readonly string[],
  scene: Scene,
  kept: readonly string[] = [],
): Promise<number | undefined> {
  const others = [...branches.map((name) => `--exclude=${name}`), '--branches', '--tags', '--remotes']
  const count = await scene.places.machine.git(directory, [
    'rev-list',
    '--count',
    ...tips,
    ...kept.map((name) => `^${name}`),
    '--not',
    ...others,
    '--',
  ])
  return count === undefined ? undefined : Number(count)
}

async function lossOfChanges(effect: Discard, repository: Repository, scene: Scene): Promise<Loss | undefined> {
  const { machine } = scene.places
  const { directory, names, source, movesBranch } = effect
  const fromOtherCommit = source !== undefined && source !== 'HEAD'
  const branch = currentBranch(machine, repository)
  const [changes, commits] = await Promise.all([
    // Another commit may hold a file of the same name as an untracked one.
    changesIn(machine, directory, names, fromOtherCommit ? 'untracked' : 'no'),
    movesBranch && fromOtherCommit ? orphaned(effect, ['HEAD'], branch === undefined ? [] : [branch], scene, [source]) : 0,
  ])
  if (!changes || commits === undefined) return undefined
  // A name that fits nothing here may mean something to git that we have not understood.
  const fitsSomething = (path: string): boolean => !!machine.entry(path) || changes.some((change) => isWithin(change.path, path))
  // The disk cannot answer for a pattern, nor for an ignored file that another commit may hold.
  const fit =
    names.some(isPattern) || (fromOtherCommit && names.length > 0)
      ? (await machine.git(directory, ['ls-files', '--error-unmatch', '--', ...names])) !== undefined
      : names.every((name) => fitsSomething(resolvePath(directory, name)))
  if (!fit) return undefined
  return { ...lossOf(changes, repository.root, source === undefined && names.length > 0, scene), ...(commits > 0 && { commits }) }
}

/** Undefined when it cannot be counted. */
async function lossOfDiscard(effect: Discard, repository: Repository, scene: Scene): Promise<Loss | undefined> {
  const { machine } = scene.places
  const { directory, names, what, ignored } = effect
  if (what === 'changes') return lossOfChanges(effect, repository, scene)
  if (what === 'branch') {
    const commits = await orphaned(
      effect,
      names.map((name) => `refs/heads/${name}`),
      names,
      scene,
    )
    return commits === undefined || names.length === 0 ? undefined : { files: 0, uncommitted: 0, onlyCopy: 0, commits }
  }
  if (what === 'worktree') {
    const [path = '', another] = names
    const changes =
      another === undefined && machine.entry(`${path}/.git`) ? await changesIn(machine, path, [], 'ignored') : undefined
    return changes && lossOf(changes, path, false, scene)
  }
  if (what !== 'untracked') return undefined
  const changes = await changesIn(machine, directory, names, ignored ? 'ignored' : 'untracked')
  const removed = changes?.filter(({ state }) => (ignored === 'only' ? state === 'ignored' : state !== 'changed'))
  return removed && lossOf(removed, repository.root, false, scene)
}

export function judgeDiscard(effect: GitDiscardEffect, scene: Scene): Judgement {
  const { rule, directory, names, what } = effect
  const { places, history } = scene
  const named = names?.length && names.join(' ') !== '.' ? names.join(' ') : undefined
  if (directory === undefined || names === undefined) return { rule, subject: named ?? directory }
  const repository = places.machine.entry(directory) && findRepository(places.machine, directory)
  const owners = repository ? [repository.root, repository.commonDirectory] : [directory]
  if (what !== 'worktree' && owners.every((path) => places.placeOf(path) === 'temp')) return undefined
  const onFiles = what === 'changes' || what === 'untracked'
  const paths = onFiles && names.length > 0 ? names.map((name) => resolvePath(directory, name)) : [repository?.root ?? directory]
  const subject = onFiles ? paths.join(' ') : (named ?? paths[0])
  if (!repository || performance.now() > scene.deadline) return { rule, subject }
  const watched = names.some(isPattern) ? [repository.root] : paths
  const provable = places.rootOf(directory) !== undefined && !watched.some((path) => history.mayHaveChanged(path))
  return lossOfDiscard({ ...effect, directory, names }, repository, scene).then((loss) => {
    const harmless = loss !== undefined && loss.files === 0 && !loss.commits
    return harmless && provable ? undefined : { rule, subject, loss: harmless ? undefined : loss }
  })
}

export function judgePush({ remote, branch, mode }: GitPushEffect, { effects }: Statement, { config }: Scene): Concern {
  const subject = `${remote} ${branch ?? '…'}`
  const isProtected = branch === '*' || PROTECTED_BRANCHES.includes(branch ?? '')
  if (mode === 'update') {
    const kind =
      isProtected || branch === undefined
        ? (branch ?? 'an unknown branch')
        : branch.startsWith('refs/tags/')
          ? 'tags'
          : 'unprotected branches'
    const host = effects.find((effect) => effect.kind === 'network')?.host
    return residual('push', subject, `${remote}${host ? ` at ${host}` : ''}, ${kind}`)
  }
  if (isProtected) return { rule: config.allowProtectedBranchPush ? 'git.push-force' : 'git.push-protected', subject }
  return { rule: mode === 'delete' ? 'git.push-delete' : 'git.push-force', subject }
}

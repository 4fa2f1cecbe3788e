// In `git fetch && git reset --hard origin/main`, the files that the reset will change cannot be known beforehand.
// Those that were not saved were clean, so their former content is taken from git afterwards.
import { isRoot, joinPath, parentOf } from '../../machine/paths.ts'
import { digest } from '../../store/files.ts'
import type { Packer } from '../../store/undo/capture.ts'
import { decodeName } from '../../store/undo/disk.ts'
import { pace } from '../../store/undo/pace.ts'
import type { FileChange, GitChange, Node } from '../../store/undo/record.ts'
import type { Checkout } from './discards.ts'
import { git } from './git-process.ts'
import { SUBMODULE_MODE, type GitState } from './git-state.ts'

const LINK_MODE = '120000'

/** Each object is a line `id type size`, its content and a newline. */
function* blobsOf(output: Buffer): Generator<Buffer, undefined> {
  for (let at = 0; at < output.length;) {
    const start = output.indexOf('\n', at) + 1
    const size = Number(output.toString('latin1', at, start).split(' ')[2])
    if (Number.isNaN(size)) throw new Error('git cat-file: an object is missing')
    yield output.subarray(start, start + size)
    at = start + size + 1
  }
}

function nodeOf(mode: string, content: Buffer, packer: Packer): Node {
  if (mode === LINK_MODE) return { kind: 'symlink', target: decodeName(content) }
  const node = {
    kind: 'file',
    mode: parseInt(mode, 8) & 0o777,
    size: content.length,
    mtimeMs: Date.now(),
    hash: digest(content),
  } as const
  packer.add(node, content)
  return node
}

function wasUntracked(name: string, untracked: ReadonlySet<string>): boolean {
  for (let folder = parentOf(`/${name}`); !isRoot(folder); folder = parentOf(folder))
    if (untracked.has(`${folder.slice(1)}/`)) return true
  return untracked.has(name)
}

/** The former state of what the checkout changed, other than the index entries in `watched`. Rejects when git fails. */
export async function unforeseen(
  { repository, index, untracked }: Checkout,
  watched: readonly GitChange[],
  now: GitState,
  packer: Packer,
): Promise<{ files: FileChange[]; git: GitChange[] }> {
  const after = await now.of(repository, 'index')
  const known = new Set(
    watched.filter((change) => change.repository === repository && change.kind === 'index').map(({ name }) => name),
  )
  const names = [...new Set([...index.keys(), ...after.keys()])].filter(
    (name) => index.get(name) !== after.get(name) && !known.has(name),
  )
  const entries = names
    .filter((name) => !wasUntracked(name, untracked) && !(index.get(name) ?? after.get(name))?.startsWith(SUBMODULE_MODE))
    .map((name) => ({ path: joinPath(repository, name), entry: index.get(name)?.split(' ') }))
  const ids = entries.flatMap(({ entry }) => (entry ? [`${entry[1]}\n`] : []))
  const blobs = blobsOf(ids.length > 0 ? await git(repository, ['cat-file', '--batch'], ids.join('')) : Buffer.alloc(0))
  const files: FileChange[] = []
  for (const { path, entry } of entries) {
    const content = entry && blobs.next().value
    files.push({ path, before: content ? nodeOf(entry[0] ?? '', content, packer) : null })
    await pace()
  }
  return { files, git: names.map((name) => ({ repository, kind: 'index', name, before: index.get(name) ?? null })) }
}

// Carries out a planned undo on the user's files. Each file appears whole or not at all, so a kill leaves a state
// from which the same undo can go on. Any failure throws.
import * as fs from 'node:fs'
import { baseName, joinPath, parentOf } from '../../machine/paths.ts'
import { digest, OWNER_FILE } from '../files.ts'
import { look, native, stampOf } from './disk.ts'
import { pace } from './pace.ts'
import type { FileNode, Node } from './record.ts'
import { drain, type Shelf } from './shelf.ts'

export interface Edit {
  readonly path: string
  /** What is there now. */
  readonly from: Node | null
  readonly to: Node | null
  /** Of a file or link, when `from` was read. */
  readonly stamp?: string | undefined
}

const SPARE_PREFIX = '.perm-gate-undo-'

/** Always the same for a path, so that a second try replaces what a killed one left. */
const spareFor = (path: string): string => joinPath(parentOf(path), SPARE_PREFIX + digest(baseName(path)).slice(0, 12))

function setOwnership(path: string | Buffer, node: Extract<Node, { mode: number }>): void {
  try {
    if (node.owner) fs.lchownSync(path, ...node.owner)
  } catch {
    // Only root may give a file away. The content matters more.
  }
  fs.chmodSync(path, node.mode)
}

async function writeSpare(spare: string | Buffer, { path, from }: Edit, node: FileNode, shelf: Shelf): Promise<void> {
  const descriptor = fs.openSync(spare, 'wx', OWNER_FILE)
  try {
    if (node.size > 0 && (await drain(shelf.stream(node), descriptor)).hash !== node.hash) {
      throw new Error(`the saved copy of ${path} is damaged`)
    }
    // An overwritten file gets the present time, or a build would take its output for newer than the source.
    if (!from) fs.futimesSync(descriptor, new Date(), node.mtimeMs / 1000)
  } finally {
    fs.closeSync(descriptor)
  }
  setOwnership(spare, node)
}

/** The user, or an agent, may have been at work while the undo was being prepared. */
function checkUntouched({ path, from, stamp }: Edit): void {
  const stats = look(path)
  // Replacing one name of a hard-linked file changes the other names' stamps, but not their content.
  const intact = from?.kind === 'file' && stats?.size === from.size && stats.mtimeMs === from.mtimeMs
  if (stats && !intact && stampOf(stats) !== stamp) throw new Error(`${path} changed while it was being restored`)
}

function checkNoLinkAbove(path: string, checked: Set<string>): void {
  for (let folder = parentOf(path); !checked.has(folder); folder = parentOf(folder)) {
    if (look(folder)?.isSymbolicLink()) throw new Error(`${folder} has become a symbolic link`)
    checked.add(folder)
  }
}

async function place(edit: Edit, node: Node, shelf: Shelf): Promise<void> {
  const spare = native(spareFor(edit.path))
  if (look(spareFor(edit.path))) fs.unlinkSync(spare)
  try {
    if (node.kind === 'file') await writeSpare(spare, edit, node, shelf)
    else if (node.kind === 'symlink') fs.symlinkSync(native(node.target), spare)
    checkUntouched(edit)
    fs.renameSync(spare, native(edit.path))
  } catch (error) {
    fs.rmSync(spare, { force: true })
    throw error
  }
}

/** The mode that a folder has while its entries are being restored. */
export const workingMode = (mode: number): number => mode | 0o700

function openFolder(path: string | Buffer, exists: boolean, mode: number): void {
  if (!exists) fs.mkdirSync(path, workingMode(mode))
  fs.chmodSync(path, workingMode(mode))
}

/** Takes the edits sorted by path. */
export async function applyEdits(edits: readonly Edit[], shelf: Shelf, onDone: () => void): Promise<void> {
  const isFolder = (node: Node | null): boolean => node?.kind === 'directory'
  const checked = new Set<string>()
  for (const { path, from } of edits) {
    if (from?.kind !== 'directory' || from.mode === workingMode(from.mode)) continue
    checkNoLinkAbove(path, checked)
    openFolder(native(path), true, from.mode)
  }
  for (const edit of edits.toReversed()) {
    const { path, from, to } = edit
    if (!from || (to && isFolder(from) === isFolder(to))) continue
    checkNoLinkAbove(path, checked)
    if (isFolder(from)) fs.rmdirSync(native(path))
    else {
      checkUntouched(edit)
      fs.unlinkSync(native(path))
    }
    if (!to) onDone()
    await pace()
  }
  for (const edit of edits) {
    const { path, from, to } = edit
    if (!to) continue
    checkNoLinkAbove(path, checked)
    if (!isFolder(to)) await place(edit, to, shelf)
    else if (to.kind === 'directory') openFolder(native(path), isFolder(from), to.mode)
    onDone()
    await pace()
  }
  // Last, and innermost first, since a folder's own mode may forbid writing in it.
  for (const { path, to } of edits.toReversed()) {
    if (to?.kind === 'directory') setOwnership(native(path), to)
    await pace()
  }
}

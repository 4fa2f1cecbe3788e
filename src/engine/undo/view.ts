// The disk as it would be after the undos planned so far. It is read lazily, never through a link, and never written.
import { baseName, isRoot, joinPath, parentOf } from '../../machine/paths.ts'
import { capture, unreadFile } from '../../store/undo/capture.ts'
import { look, namesIn, stampOf } from '../../store/undo/disk.ts'
import type { Node } from '../../store/undo/record.ts'

interface Spot {
  readonly node: Node | null
  readonly stamp?: string
  /** Where it is on the disk now, unless it is only planned. */
  readonly source?: string | undefined
  readonly children: Map<string, Spot>
}

const spotOf = (node: Node | null): Spot => ({ node, children: new Map() })

export class View {
  readonly #roots = new Map<string, Spot>()

  async at(path: string): Promise<Spot> {
    if (isRoot(path)) {
      const root = this.#roots.get(path) ?? { ...spotOf({ kind: 'directory', mode: 0 }), source: path }
      this.#roots.set(path, root)
      return root
    }
    const { node, children, source } = await this.at(parentOf(path))
    const name = baseName(path)
    const isOnDisk = source !== undefined && node?.kind === 'directory'
    const spot = children.get(name) ?? (isOnDisk ? await read(joinPath(source, name)) : spotOf(null))
    children.set(name, spot)
    return spot
  }

  /** The node at a path, fit to be compared with `others`. A file is read only when one of them has its size. */
  async comparable(path: string, others: readonly (Node | null | undefined)[]): Promise<Node | null> {
    const { node, source } = await this.at(path)
    if (node?.kind !== 'file' || source === undefined) return node
    const stats = others.some((other) => other?.kind === 'file' && other.size === node.size) ? look(source) : undefined
    return stats ? capture(source, stats) : node
  }

  /** The paths of what a folder holds. */
  async entries(path: string): Promise<string[]> {
    const { children, source } = await this.at(path)
    const names = new Set([...(source === undefined ? [] : namesIn(source)), ...children.keys()])
    return [...names].filter((name) => children.get(name)?.node !== null).map((name) => joinPath(path, name))
  }

  async set(path: string, node: Node | null): Promise<void> {
    const spot = await this.at(path)
    await this.#put(path, spot.node?.kind === 'directory' && node?.kind === 'directory' ? { ...spot, node } : spotOf(node))
  }

  async move(from: string, to: string): Promise<void> {
    await this.#put(to, await this.at(from))
    await this.#put(from, spotOf(null))
  }

  async #put(path: string, spot: Spot): Promise<void> {
    const parent = await this.at(parentOf(path))
    parent.children.set(baseName(path), spot)
  }
}

async function read(path: string): Promise<Spot> {
  const stats = look(path)
  if (!stats) return spotOf(null)
  return { ...spotOf(stats.isFile() ? unreadFile(stats) : await capture(path, stats)), stamp: stampOf(stats), source: path }
}

// The disk as it would be after the undos planned so far. It is read lazily, never through a link, and never written.
import { baseName, isRoot, joinPath, parentOf } from '../../machine/paths.ts'
import { capture } from '../../store/undo/capture.ts'
import { look, namesIn, stampOf } from '../../store/undo/disk.ts'
import type { Node } from '../../store/undo/record.ts'

export interface Spot {
  readonly node: Node | null
  readonly stamp?: string
  /** For a folder that exists: where its entries are read from. */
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
    const { children, source } = await this.at(parentOf(path))
    const name = baseName(path)
    const spot = children.get(name) ?? (source === undefined ? spotOf(null) : await read(joinPath(source, name)))
    children.set(name, spot)
    return spot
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
  return { ...spotOf(await capture(path, stats)), stamp: stampOf(stats), source: stats.isDirectory() ? path : undefined }
}

// The file system as the call's earlier statements would leave it: the machine, with their writes and links on top.
import type { EntryKind, Machine } from '../machine/machine.ts'
import { below, isRoot, isWithin, joinPath, parentOf } from '../machine/paths.ts'
import { derivedFrom, mapReferences, reference, UNKNOWN } from '../model/marks.ts'
import { MAX_SCRIPT_BYTES, MAX_VALUE_CHARS } from './limits.ts'

export type Planned =
  /** `edited`: what is on disk, changed in a way that we did not work out. */
  | { readonly kind: 'file'; readonly content: string; readonly edited?: true }
  /** `content` stands for whatever was put below it; without it the folder was only made. */
  | { readonly kind: 'directory'; readonly content?: string; readonly copyOf?: string }

const MAX_LINK_HOPS = 8

export class PlannedFiles {
  /** Files that exist, while a branch is judged that runs only if they do not. */
  readonly spared = new Set<string>()
  readonly #machine: Machine
  readonly #workspace: string
  readonly #planned = new Map<string, Planned>()
  readonly #links = new Map<string, string>()
  readonly #realPaths = new Map<string, string>()

  constructor(machine: Machine, workspace: string) {
    this.#machine = machine
    this.#workspace = workspace
  }

  plan(path: string, planned: Planned): void {
    const tooLong = planned.content !== undefined && planned.content.length > MAX_VALUE_CHARS
    this.#planned.set(path, tooLong ? { kind: 'file', content: UNKNOWN } : planned)
    for (let folder = parentOf(path); !isRoot(folder) && !this.#planned.has(folder); folder = parentOf(folder)) {
      this.#planned.set(folder, { kind: 'directory' })
    }
  }

  link(path: string, destination: string): void {
    this.#links.set(path, destination)
  }

  /** What an earlier statement puts at `path`, by writing it or by filling a folder above it. */
  planned(path: string): Planned | undefined {
    const own = this.#planned.get(path)
    if (own || this.#planned.size === 0) return own
    for (let folder = parentOf(path); !isRoot(folder); folder = parentOf(folder)) {
      const above = this.#planned.get(folder)
      if (above?.kind !== 'directory' || above.content === undefined) continue
      if (above.copyOf === undefined)
        return { kind: 'file', content: above.content, ...(this.#machine.entry(path) && { edited: true }) }
      const original = joinPath(above.copyOf, below(path, folder))
      const kind = this.#machine.entry(original)?.kind
      if (kind === 'directory') return { kind }
      if (kind) return { kind: 'file', content: reference({ kind: 'content', path: original }) }
    }
    return undefined
  }

  kindOf(path: string): EntryKind | undefined {
    return this.planned(path)?.kind ?? this.#machine.entry(path)?.kind
  }

  realPath(path: string): string {
    let real = this.#realPaths.get(path)
    if (real === undefined) this.#realPaths.set(path, (real = this.#machine.realPath(path, this.#workspace)))
    for (let hops = 0; hops < MAX_LINK_HOPS && this.#links.size > 0; hops++) {
      const from: string = real
      const [link, destination] = [...this.#links].find(([name]) => isWithin(from, name)) ?? []
      if (link === undefined || destination === undefined) break
      real = this.#machine.realPath(from === link ? destination : joinPath(destination, below(from, link)))
    }
    return real
  }

  /** A value that stands for the file's content. Nothing is read until `resolve` is asked. */
  contentOf(path: string): string {
    const planned = this.planned(path)
    return planned?.kind === 'file' ? planned.content : reference({ kind: 'content', path })
  }

  /** Puts the text of files in place of references to them. */
  resolve(value: string): string {
    return mapReferences(value, (to) =>
      to.kind === 'content' ? (this.#machine.readText(to.path, MAX_SCRIPT_BYTES).text ?? derivedFrom()) : reference(to),
    )
  }
}

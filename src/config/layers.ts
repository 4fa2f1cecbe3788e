// Merges the defaults, the plugin's row, the environment and settings.yml into one config, and keeps it current.
import type { Machine } from '../machine/machine.ts'
import { locate } from '../machine/places.ts'
import type { Problem } from '../model/problem.ts'
import { DEFAULTS, nest, type Key, type Values } from './keys.ts'
import { readEnvironment, readLayer } from './layer.ts'
import { originOfRow } from './profile.ts'
import { isMap, Report, type Origin } from './report.ts'
import { digestOf, NOTHING_SAVED, readSaved, type Saved, type Written } from './saved.ts'
import type { Config } from './schema.ts'
import type { Layer } from './settings.ts'
import { Versions, WatchedFile } from './versions.ts'

const isReference = (value: unknown): value is { get(): unknown } => isMap(value) && typeof value.get === 'function'

function holdsReference(value: unknown): boolean {
  return isReference(value) || (isMap(value) && Object.values(value).some(holdsReference))
}

/** Newer hosts hand over a live reference in place of a value. */
function dereference(value: unknown): unknown {
  if (isReference(value)) return dereference(value.get())
  return isMap(value) ? Object.fromEntries(Object.entries(value).map(([key, part]) => [key, dereference(part)])) : value
}

export class Layers {
  readonly dshHome: string
  readonly dataDirectory: string
  readonly file: WatchedFile
  readonly saved: Versions<Saved>
  readonly #row: Versions<Written>
  readonly #machine: Machine
  readonly #environment: Values
  readonly #environmentReport = new Report(() => ({}))
  /** Set when the row must be read again for each call. */
  readonly #liveRow: unknown
  #rowText: string | undefined
  #config: Config | undefined

  constructor(row: unknown, machine: Machine, previous: Layers | undefined) {
    this.#machine = machine
    this.#liveRow = holdsReference(row) ? row : undefined
    const plain = dereference(row)
    const { dshHome } = readLayer(plain, new Report(() => ({}))).values
    this.dshHome = locate(machine, String(dshHome || machine.env.DSH_HOME?.trim() || '~/.dsh'))
    this.dataDirectory = locate(machine, 'perm-gate', this.dshHome)
    this.file = new WatchedFile(machine, `${this.dataDirectory}/settings.yml`)
    const earlier = previous?.dshHome === this.dshHome ? previous : undefined
    this.#row = new Versions<Written>(NOTHING_SAVED, earlier && earlier.#row)
    this.saved = new Versions(NOTHING_SAVED, earlier?.saved)
    this.#environment = readEnvironment(machine.env, this.#environmentReport)
    this.#readRow(plain)
  }

  /** The same object until a layer changes. */
  current(): Config {
    const { file, saved } = this
    if (this.#liveRow) {
      const plain = dereference(this.#liveRow)
      if (JSON.stringify(plain) !== this.#rowText) this.#readRow(plain)
    }
    if (file.refresh()) {
      if (file.content.failure === 'missing') saved.forget(NOTHING_SAVED)
      else saved.offer(readSaved(file.content, file.path))
      this.#config = undefined
    }
    // Each value was checked against its field when its layer was read.
    return (this.#config ??= nest({ ...this.inherited, ...saved.inForce.values }) as Config)
  }

  /** What each key would be without settings.yml. */
  get inherited(): Required<Values> {
    return { ...DEFAULTS, ...this.#row.inForce.values, ...this.#environment }
  }

  get revision(): string {
    return digestOf(this.file.content.text ?? '').slice(0, 16)
  }

  get problems(): Problem[] {
    return [...this.#row.latest.problems, ...this.#environmentReport.problems, ...this.saved.latest.problems]
  }

  get unusable(): boolean {
    return this.#row.unusable || this.saved.unusable || this.#environmentReport.errors > 0
  }

  layerOf(key: Key): Layer {
    if (key in this.saved.inForce.values) return 'saved'
    if (key in this.#environment) return 'environment'
    return key in this.#row.inForce.values ? 'row' : 'default'
  }

  /** For paths that start with `key`. */
  originOf(key: Key): Origin {
    const { origin, paths } = (this.layerOf(key) === 'saved' ? this.saved : this.#row).inForce
    return ([, ...inner]) => origin([...(paths[key] ?? []), ...inner])
  }

  #readRow(row: unknown): void {
    const report = new Report(originOfRow(this.#machine, this.dshHome, row))
    this.#row.offer({ value: { ...readLayer(row, report), origin: report.origin }, problems: report.problems })
    this.#rowText = this.#liveRow ? JSON.stringify(row) : undefined
    this.#config = undefined
  }
}

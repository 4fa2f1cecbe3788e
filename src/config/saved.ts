// settings.yml: what the settings card and the slash commands saved. It holds only the keys that were changed.
import { createHash } from 'node:crypto'
import { mkdir, rm, stat } from 'node:fs/promises'
import { dirname } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { dump } from 'js-yaml'
import type { TextResult } from '../machine/machine.ts'
import { FAULTS, UNREADABLE } from '../text/config.ts'
import { nest, ROW_ONLY, type Values } from './keys.ts'
import { readLayer, type LayerValues } from './layer.ts'
import { fold, isMap, Report, type Origin } from './report.ts'
import type { Reading } from './versions.ts'
import { readYaml } from './yaml.ts'

const VERSION = 1
const HEADER = "# Saved by dsh-perm-gate. These values win over the plugin's row. Comments are not kept when it saves again.\n"
const LOCK_RETRY_MS = 10
const STALE_LOCK_MS = 5000

export interface Written extends LayerValues {
  readonly origin: Origin
}

export interface Saved extends Written {
  /** Entries that are no setting of this release, which a save carries over. */
  readonly others: Readonly<Record<string, unknown>>
}

export const NOTHING_SAVED: Saved = { values: {}, paths: {}, origin: () => ({}), others: {} }

export const digestOf = (text: string): string => createHash('sha256').update(text).digest('hex')

export function readSaved({ text, failure }: TextResult, file: string): Reading<Saved> {
  if (failure) return { value: NOTHING_SAVED, problems: [{ severity: 'error', file, message: UNREADABLE[failure] }] }
  const yaml = readYaml(text, file)
  if (yaml.problem) return { value: NOTHING_SAVED, problems: [yaml.problem] }
  const report = new Report(yaml.origin)
  const entries = report.map(yaml.value, [])
  const version = entries.find(([key]) => fold(key) === 'version')
  if (version && Number(version[1]) !== VERSION) report.add('error', [version[0]], FAULTS.version(version[1]))
  const document = entries.filter((entry) => entry !== version)
  const layer = readLayer(Object.fromEntries(document), report)
  for (const key of ROW_ONLY) {
    if (layer.values[key]) report.add('error', layer.paths[key] ?? [key], FAULTS.rowOnly)
    delete layer.values[key]
  }
  const known = new Set(Object.values(layer.paths).map((path) => path.join('.')))
  const others = document
    .flatMap(([key, value]): [string, unknown][] =>
      isMap(value) && !known.has(key) ? Object.entries(value).map(([name, part]) => [`${key}.${name}`, part]) : [[key, value]],
    )
    .filter(([key, value]) => !known.has(key) && value !== null)
  return { value: { ...layer, origin: yaml.origin, others: Object.fromEntries(others) }, problems: report.problems }
}

/** Replaces the file in one step, readable by its owner only. */
export async function writeSaved(file: string, values: Values, others: Saved['others']): Promise<void> {
  const { default: writeFile } = await import('write-file-atomic')
  await writeFile(
    file,
    HEADER + dump({ version: VERSION, ...nest(values), ...others }, { lineWidth: -1, noRefs: true, forceQuotes: true }),
    { mode: 0o600 },
  )
}

/** Keeps two hosts from saving over each other. The lock of a host that was killed lapses. */
export async function withLock<T>(file: string, work: () => Promise<T>): Promise<T> {
  const lock = `${file}.lock`
  await mkdir(dirname(file), { recursive: true, mode: 0o700 })
  const isHeld = (error: NodeJS.ErrnoException): boolean | Promise<never> => error.code === 'EEXIST' || Promise.reject(error)
  while (await mkdir(lock).then(() => false, isHeld)) {
    const since = await stat(lock).then(({ mtimeMs }) => mtimeMs, Date.now)
    if (Math.abs(Date.now() - since) > STALE_LOCK_MS) await rm(lock, { recursive: true, force: true })
    else await sleep(LOCK_RETRY_MS)
  }
  try {
    return await work()
  } finally {
    await rm(lock, { recursive: true, force: true })
  }
}

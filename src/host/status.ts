// What each profile's host last said about the gate, kept for `doctor`, which runs in a process of its own.
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Wording } from '../model/language.ts'
import { makePrivateFolder, OWNER_FILE } from '../store/files.ts'

export interface StatusRecord {
  readonly version: 1
  readonly profile: string
  readonly pid: number
  readonly time: string
  readonly pluginVersion: string
  /** `refusing`: every call under the gate's presets is refused, for the `cause`. */
  readonly state: 'active' | 'refusing'
  readonly cause?: Wording
  /** The gate's presets that the host offers. */
  readonly presets: readonly string[]
}

export const statusFolder = (dataDirectory: string): string => join(dataDirectory, 'status')

/** Not flushed, since it is written at the host's start and the next start replaces it. */
export function writeStatus(dataDirectory: string, record: StatusRecord): void {
  const folder = statusFolder(dataDirectory)
  makePrivateFolder(folder)
  writeFileSync(join(folder, `${record.profile}.json`), `${JSON.stringify(record, null, 2)}\n`, { mode: OWNER_FILE })
}

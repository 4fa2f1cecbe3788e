// What each profile's host last said about the gate, kept for `doctor`, which runs in a process of its own.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import * as z from 'zod/mini'
import { makePrivateFolder, OWNER_FILE } from '../store/files.ts'

const recordSchema = z.object({
  version: z.literal(1),
  profile: z.string(),
  pid: z.int().check(z.positive()),
  time: z.string(),
  pluginVersion: z.string(),
  /** `refusing`: every call under the gate's presets is refused, for the `cause`. */
  state: z.enum(['active', 'refusing']),
  cause: z.optional(z.object({ en: z.string(), zh: z.string() })),
  /** The gate's presets that the host offers. */
  presets: z.array(z.string()),
})

export type StatusRecord = z.infer<typeof recordSchema>
export type HostStatus = StatusRecord & { readonly running: boolean }

const folderIn = (dataDirectory: string): string => join(dataDirectory, 'status')

/** Not flushed, since it is written at the host's start and the next start replaces it. */
export function writeStatus(dataDirectory: string, record: StatusRecord): void {
  const folder = folderIn(dataDirectory)
  makePrivateFolder(folder)
  writeFileSync(join(folder, `${record.profile}.json`), `${JSON.stringify(record, null, 2)}\n`, { mode: OWNER_FILE })
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0)
  } catch {
    // No such process, or one that belongs to another user and so is not this home's host.
    return false
  }
}

function readStatus(file: string): HostStatus[] {
  try {
    const record = recordSchema.parse(JSON.parse(readFileSync(file, 'utf8')))
    return [{ ...record, running: isRunning(record.pid) }]
  } catch {
    // A damaged file says nothing, and the host's next start replaces it.
    return []
  }
}

/** One for each profile in which the plugin has ever started. */
export function readStatuses(dataDirectory: string): HostStatus[] {
  const folder = folderIn(dataDirectory)
  try {
    return readdirSync(folder).flatMap((name) => (name.endsWith('.json') ? readStatus(join(folder, name)) : []))
  } catch {
    // No host has started with the plugin yet.
    return []
  }
}

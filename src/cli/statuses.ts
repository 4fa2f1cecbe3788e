// Reads what the hosts have left for `doctor`.
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import * as z from 'zod/mini'
import { statusFolder, type StatusRecord } from '../host/status.ts'

const recordSchema: z.ZodMiniType<StatusRecord> = z.object({
  version: z.literal(1),
  profile: z.string(),
  pid: z.int().check(z.positive()),
  time: z.string(),
  pluginVersion: z.string(),
  state: z.enum(['active', 'refusing']),
  cause: z.optional(z.object({ en: z.string(), zh: z.string() })),
  presets: z.array(z.string()),
})

export type HostStatus = StatusRecord & { readonly running: boolean }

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
  const folder = statusFolder(dataDirectory)
  try {
    return readdirSync(folder).flatMap((name) => (name.endsWith('.json') ? readStatus(join(folder, name)) : []))
  } catch {
    // No host has started with the plugin yet.
    return []
  }
}

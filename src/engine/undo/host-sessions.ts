// Which sessions the host has archived or forgotten, from its own files.
// Its workspace store lists neither headless nor ungrouped sessions, so being absent there proves nothing:
// a session is forgotten only when its log, which an earlier sweep saw, has gone too.
import { readdir, readFile } from 'node:fs/promises'
import * as z from 'zod/mini'
import { isMissing } from '../../store/files.ts'
import { sessionKey } from '../../store/undo/store.ts'

const workspaceStore = z.object({
  global: z.nullish(z.object({ archivedSessionIds: z._default(z.array(z.string()), []) })),
  tables: z.object({ workspaces: z._default(z.record(z.string(), z.object({ sessionIds: z.array(z.string()) })), {}) }),
})

/** By `sessionKey`. */
interface HostSessions {
  readonly archived: ReadonlySet<string>
  readonly known: ReadonlySet<string>
}

/** Logs are in `<project>/<id>/`, with each unusual character of the id written as `~` and four hex digits. */
async function loggedSessions(root: string): Promise<string[]> {
  const projects = (await readdir(root, { withFileTypes: true })).filter((entry) => entry.isDirectory())
  const names: string[][] = []
  for (const { name } of projects) names.push(await readdir(`${root}/${name}`))
  return names
    .flat()
    .map((name) => name.replace(/~([0-9A-F]{4})/g, (_escape, hex: string) => String.fromCharCode(parseInt(hex, 16))))
}

/** Rejects when a file that exists cannot be read or understood. */
export async function readHostSessions(storeFile: string, logsFolder: string): Promise<HostSessions> {
  const unlessMissing = (error: unknown): undefined | Promise<never> => (isMissing(error) ? undefined : Promise.reject(error))
  const text = await readFile(storeFile, 'utf8').catch(unlessMissing)
  const stored = text === undefined ? undefined : workspaceStore.parse(JSON.parse(text))
  const grouped = Object.values(stored?.tables.workspaces ?? {}).flatMap((workspace) => workspace.sessionIds)
  const logged = (await loggedSessions(logsFolder).catch(unlessMissing)) ?? []
  return {
    archived: new Set(stored?.global?.archivedSessionIds.map(sessionKey)),
    known: new Set([...grouped, ...logged].map(sessionKey)),
  }
}

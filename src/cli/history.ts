// `history`: what the audit log says about a session.
import { InvalidArgumentError, type Command } from 'commander'
import { isWithin } from '../machine/paths.ts'
import { locate } from '../machine/places.ts'
import type { AuditEntry } from '../model/audit.ts'
import { HISTORY } from '../text/commands.ts'
import { safeLine } from '../text/mask.ts'
import { print, type Open, type Opened } from './open.ts'
import { renderEntries } from './render/history.ts'
import { localTime, safeJson } from './render/style.ts'

const MAX_LIMIT = 10_000

interface HistoryOptions {
  readonly limit: number
  readonly session?: string
  readonly sessions?: true
  readonly blocked?: true
  readonly routine: boolean
  readonly search?: string
  readonly json?: true
}

function parseLimit(text: string): number {
  if (/^[1-9]\d*$/.test(text) && Number(text) <= MAX_LIMIT) return Number(text)
  throw new InvalidArgumentError(`Expected a whole number from 1 to ${MAX_LIMIT}.`)
}

async function listSessions({ gate, style, language }: Opened, { limit, json }: HistoryOptions): Promise<string[]> {
  const sessions: Pick<AuditEntry, 'session' | 'time' | 'workspace'>[] = []
  for await (const { session, time, workspace } of gate.audit.latest())
    if (sessions.push({ session, time, workspace }) >= limit) break
  if (json) return [safeJson(sessions)]
  if (sessions.length === 0) return [HISTORY.empty[language]]
  return sessions.map(
    ({ session, time, workspace }) =>
      `${style.paint('dim', localTime(time))}  ${safeLine(session, 120)}  ${safeLine(workspace, 200)}`,
  )
}

/** The most recent session whose id starts with `named`, or else that decided a call in this workspace. */
async function findSession({ gate, cwd }: Opened, named: string | undefined): Promise<string | undefined> {
  if (named !== undefined && gate.machine.entry(gate.audit.fileOf(named))) return named
  for await (const { session, workspace } of gate.audit.latest()) {
    const fits = named === undefined ? isWithin(cwd, locate(gate.machine, workspace)) : session.startsWith(named)
    if (fits && (await gate.audit.totals(session)).decisions > 0) return session
  }
  return undefined
}

async function showSession(opened: Opened, options: HistoryOptions): Promise<string[]> {
  const { gate, style, language } = opened
  const { limit, blocked, routine, search, json } = options
  const session = await findSession(opened, options.session)
  if (session === undefined && options.session !== undefined) throw new Error(HISTORY.unknownSession(options.session)[language])
  if (session === undefined) return [json ? '[]' : HISTORY.empty[language]]
  const filter = { outcome: blocked && ('blocked' as const), routine: routine ? undefined : false, search }
  const entries: AuditEntry[] = []
  let before: number | undefined
  do {
    const page = await gate.audit.read(session, { ...filter, limit: limit - entries.length, before })
    entries.push(...page.entries)
    before = page.older
  } while (before !== undefined && entries.length < limit)
  // A terminal is read from the bottom.
  entries.reverse()
  if (json) return [safeJson(entries)]
  const totals = HISTORY.totals(await gate.audit.totals(session))[language]
  const title = `${style.paint('bold', HISTORY.session(safeLine(session, 120))[language])}: ${totals}`
  return [title, '', ...(entries.length > 0 ? renderEntries(entries, style) : [HISTORY.noMatch[language]])]
}

export function registerHistory(program: Command, open: Open): void {
  program
    .command('history')
    .description("show the decisions of this workspace's latest session")
    .option('-n, --limit <count>', 'how many to show', parseLimit, 20)
    .option('--session <id>', 'another session, by the start of its id')
    .option('--sessions', 'list the sessions of every workspace')
    .option('--blocked', 'only calls that did not run')
    .option('--no-routine', 'leave out routine work')
    .option('--search <text>', 'only decisions that mention this')
    .option('--json', 'answer in JSON')
    .action(async (options: HistoryOptions) =>
      print(await (options.sessions ? listSessions : showSession)(await open(), options)),
    )
}

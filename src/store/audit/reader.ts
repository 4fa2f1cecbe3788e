// Reads a session's file from its end, a block at a time, so that memory stays flat and the host is never stalled.
import { open, type FileHandle } from 'node:fs/promises'
import type { AuditEntry, AuditPage, AuditTotals } from '../../model/audit.ts'
import { isMissing } from '../files.ts'
import { parseLine, readLine, type Line } from './line.ts'

const FIRST_BLOCK = 128 * 1024
/** Several times the longest line that we write. */
const MAX_BLOCK = 1024 * 1024

interface Span {
  readonly after?: number | undefined
  readonly before?: number | undefined
}

/** What a scan covered: from the start of the last line visited to the end of the newest whole line. */
interface Scanned {
  readonly start: number
  readonly end: number
}

async function scanOpen(handle: FileHandle, span: Span, visit: (line: Line) => boolean): Promise<Scanned> {
  const { size } = await handle.stat()
  const floor = Math.min(span.after ?? 0, size)
  let top = Math.min(span.before ?? size, size)
  let end: number | undefined
  let buffer = Buffer.alloc(0)
  for (let length = FIRST_BLOCK; top > floor; length = MAX_BLOCK) {
    const base = Math.max(floor, top - length)
    if (buffer.length < top - base) buffer = Buffer.allocUnsafe(top - base)
    const block = buffer.toString('latin1', 0, (await handle.read(buffer, 0, top - base, base)).bytesRead)
    const lines = block.split('\n')
    // What follows the last newline is a line still being written, or a torn one.
    let next = base + block.length - (lines.pop()?.length ?? 0)
    if (lines.length > 0) end ??= next
    // The block may have cut its first line, so the next block ends with it. A line longer than a block is none of ours.
    if (base > floor) lines.shift()
    for (const text of lines.reverse()) {
      next -= text.length + 1
      const line = readLine(text)
      if (line && !visit(line)) return { start: next, end: end ?? floor }
    }
    top = next === top && length === MAX_BLOCK ? base : next
  }
  return { start: floor, end: end ?? floor }
}

/** Visits lines, newest first, until `visit` returns false. A missing file has none. */
async function scan(file: string, span: Span, visit: (line: Line) => boolean): Promise<Scanned> {
  const handle = await open(file).catch((error: unknown) => (isMissing(error) ? undefined : Promise.reject(error)))
  if (!handle) return { start: 0, end: 0 }
  return scanOpen(handle, span, visit).finally(() => handle.close())
}

export async function readPage(file: string, span: Span, limit: number, matches: (line: Line) => boolean): Promise<AuditPage> {
  const entries: AuditEntry[] = []
  const { start, end } = await scan(file, span, (line) => {
    const entry = matches(line) ? parseLine(line) : undefined
    return !entry || entries.push(entry) < limit
  })
  return { entries, older: entries.length >= limit && start > (span.after ?? 0) ? start : undefined, newer: end }
}

/** The totals of a file's first `end` bytes. */
export interface Tally {
  readonly totals: AuditTotals
  readonly end: number
}

export const NO_TALLY: Tally = {
  totals: { decisions: 0, ran: 0, blocked: 0, asked: 0, routine: 0, modelCalls: 0, promptsSaved: 0 },
  end: 0,
}

/** Adds the lines that follow an earlier tally. */
export async function tally(file: string, earlier: Tally): Promise<Tally> {
  const totals = { ...earlier.totals }
  const { end } = await scan(file, { after: earlier.end }, ({ outcome, by, asked, routine, modelCalls }) => {
    if (outcome !== 'ran' && outcome !== 'blocked') return true
    totals.decisions += 1
    totals[outcome] += 1
    totals.modelCalls += modelCalls
    if (asked) totals.asked += 1
    if (routine) totals.routine += 1
    if (outcome === 'ran' && !asked && by !== 'policy') totals.promptsSaved += 1
    return true
  })
  // The file has shrunk, so someone replaced it.
  return end < earlier.end ? tally(file, NO_TALLY) : { totals, end }
}

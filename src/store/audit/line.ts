// The layout of a line: plain JSON whose first keys have a fixed order, so that a scan can count, filter and search
// without parsing. Quotes inside a JSON string are escaped, so no value can imitate a line's start or end.
import { AUDIT_VERSION, type AuditEntry, type AuditFilter, type AuditHead } from '../../model/audit.ts'

const START = '{"time":"'
const END = `,"v":${AUDIT_VERSION}}`
const HEAD =
  /\{"time":"[^"]*","outcome":"(\w+)","by":"(\w+)","asked":(\w+),"modelCalls":(\d+),"routine":(\w+),(?:"change":"(\w+)",)?/y
const AFTER_SEARCHED = ',"id":"'
const BETWEEN_VALUES = /(?:^|",)"\w+":"/g

export function formatLine(entry: AuditEntry): string {
  const { time, outcome, by, asked, modelCalls, routine, change, tool, subject, verdict, rule, reason, id, v, ...rest } = entry
  const ordered = { time, outcome, by, asked, modelCalls, routine, change, tool, subject, verdict, rule, reason, id, ...rest, v }
  return `${JSON.stringify(ordered)}\n`
}

export interface Line extends AuditHead {
  /** One character for each byte. Most lines are never looked into, so decoding waits until one is. */
  readonly raw: string
  /** Where the searched fields start in `raw`. */
  readonly body: number
}

/** Undefined for a torn or foreign line. A whole entry that another host appended to a torn one is still found. */
export function readLine(text: string): Line | undefined {
  if (!text.endsWith(END) && !text.trimEnd().endsWith(END)) return undefined
  const raw = text.includes(START, 1) ? text.slice(text.lastIndexOf(START)) : text
  HEAD.lastIndex = 0
  const head = HEAD.exec(raw)
  if (!head) return undefined
  return {
    outcome: head[1] as AuditHead['outcome'],
    by: head[2] as AuditHead['by'],
    asked: head[3] === 'true',
    modelCalls: Number(head[4]),
    routine: head[5] === 'true',
    change: head[6],
    raw,
    body: HEAD.lastIndex,
  }
}

const decode = (raw: string): string => Buffer.from(raw, 'latin1').toString()

export function parseLine(line: Line): AuditEntry | undefined {
  try {
    return JSON.parse(decode(line.raw)) as AuditEntry
  } catch {
    // Damaged between its two ends, so it is skipped like a torn line.
    return undefined
  }
}

export function matcherOf({ outcome, by, asked, routine, reviewed, changed, search }: AuditFilter): (line: Line) => boolean {
  const needle = JSON.stringify(search?.trim().toLowerCase() ?? '').slice(1, -1)
  const isPlain = Buffer.byteLength(needle) === needle.length
  const fits = <T>(wanted: T | undefined, actual: T): boolean => wanted === undefined || wanted === actual
  const mentions = ({ raw, body }: Line): boolean => {
    const bytes = raw.slice(body, raw.indexOf(AFTER_SEARCHED, body) - 1)
    const fields = (isPlain ? bytes : decode(bytes)).toLowerCase()
    return fields.includes(needle) && fields.replace(BETWEEN_VALUES, '\n').includes(needle)
  }
  return (line) =>
    fits(outcome, line.outcome) &&
    fits(by, line.by) &&
    fits(asked, line.asked) &&
    fits(routine, line.routine) &&
    fits(reviewed, line.modelCalls > 0) &&
    fits(changed, line.change !== undefined) &&
    (needle === '' || mentions(line))
}

/** Matches an entry's own id or its call's. */
export function hasId(id: string): (line: Line) => boolean {
  const quoted = Buffer.from(JSON.stringify(id)).toString('latin1')
  return ({ raw }) => raw.includes(quoted) && (raw.includes(`,"id":${quoted},`) || raw.includes(`,"callId":${quoted},`))
}

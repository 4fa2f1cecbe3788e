import type { AuditEntry } from '../../model/audit.ts'
import { describeLabel } from '../../text/labels.ts'
import { safeLine } from '../../text/mask.ts'
import { column, localTime, type Style } from './style.ts'

const MAX_SUBJECT = 120
const MAX_REASON = 300

/** One line for each entry, and under a blocked one its reason. */
export function renderEntries(entries: readonly AuditEntry[], { language, paint }: Style): string[] {
  const labelOf = (entry: AuditEntry): string => describeLabel(entry)[language]
  const [padLabel, padTool] = [column(entries.map(labelOf)), column(entries.map(({ tool }) => safeLine(tool, 30)))]
  const today = localTime(new Date().toISOString()).slice(0, 11)
  const isAllToday = entries.every(({ time }) => localTime(time).startsWith(today))
  return entries.flatMap((entry) => {
    const { time, outcome, routine, tool, subject, reason } = entry
    const when = localTime(time).slice(isAllToday ? today.length : 0)
    const label = paint(outcome === 'blocked' ? 'red' : routine ? 'dim' : 'green', padLabel(labelOf(entry)))
    const line = `${paint('dim', when)}  ${label}  ${padTool(safeLine(tool, 30))}  ${safeLine(subject, MAX_SUBJECT)}`
    return outcome === 'blocked' ? [line, paint('dim', `${' '.repeat(when.length + 4)}${safeLine(reason, MAX_REASON)}`)] : [line]
  })
}

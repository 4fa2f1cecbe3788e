// Lays audit entries out for a terminal.
import { styleText } from 'node:util'
import type { AuditEntry } from '../../src/model/audit.ts'
import { describeEffect } from '../../src/text/effects.ts'

const WIDTH = Math.max(80, Math.min(process.stdout.columns ?? 120, 140))
const [CALL, DECISION] = [Math.round(WIDTH * 0.3), 15]
const WHY = WIDTH - CALL - DECISION - 4

const wrap = (text: string, width: number): string[] =>
  text.match(new RegExp(`\\S.{0,${width - 1}}(?= |$)|\\S{${width}}`, 'g')) ?? []

function decisionOf({ outcome, asked }: AuditEntry): [text: string, colour: 'green' | 'yellow' | 'red'] {
  if (asked) return [outcome === 'ran' ? 'asked, allowed' : 'asked, rejected', 'yellow']
  return outcome === 'ran' ? ['ran', 'green'] : ['blocked', 'red']
}

/** For routine work, what the gate saw it do. */
function whyOf({ routine, reason, effects, change }: AuditEntry): string {
  if (!routine) return reason
  const seen = new Set(effects.map((effect) => describeEffect(effect, 'en')))
  return `${reason}: ${[...seen].join('; ')}${change ? ' (saved for undo)' : ''}`
}

function rowOf(entry: AuditEntry, shorten: (text: string) => string): string[] {
  const call = wrap(shorten(entry.subject), CALL)
  const why = wrap(shorten(whyOf(entry)), WHY)
  const [decision, colour] = decisionOf(entry)
  return Array.from({ length: Math.max(call.length, why.length) }, (_, line) =>
    [(call[line] ?? '').padEnd(CALL), styleText(colour, (line === 0 ? decision : '').padEnd(DECISION)), why[line] ?? '']
      .join('  ')
      .trimEnd(),
  )
}

export function tableOf(entries: readonly AuditEntry[], shorten: (text: string) => string): string {
  const heading = styleText('bold', ['Call'.padEnd(CALL), 'Decision'.padEnd(DECISION), 'Why'].join('  '))
  const rule = [CALL, DECISION, WHY].map((width) => '─'.repeat(width)).join('  ')
  return [heading, rule, ...entries.flatMap((entry) => rowOf(entry, shorten))].join('\n')
}

import type { Machine } from '../../machine/machine.ts'
import type { Report } from '../report.ts'
import { readRule } from './document.ts'
import type { Rule } from './rule.ts'

/** One allow rule for each entry of `allowlist`. */
export function readAllowlist(entries: readonly string[], machine: Machine, report: Report): Rule[] {
  const context = { report, machine, ignoreCase: true }
  return entries.flatMap((entry, at) => readRule(entry, ['allowlist', at], 'allow', `allowlist.${at}`, context) ?? [])
}

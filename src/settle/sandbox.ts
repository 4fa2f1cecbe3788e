import type { Escalation } from '../model/call.ts'
import { isPreset, TIERS } from '../model/preset.ts'
import type { Verdict } from '../model/verdict.ts'
import type { Hearing } from './answer.ts'

/** Narrowest first. */
const MODES = ['read-only', 'workspace-write', 'danger-full-access']

/** The call's escalation, if the host will ask for its approval: it does so only for a mode wider than the one in force. */
export function escalationOf({ seat, preset }: Hearing, { escalation }: Verdict): Escalation | undefined {
  if (!escalation) return undefined
  const current = seat.sandbox ?? (isPreset(preset) ? TIERS[preset].sandbox : 'read-only')
  return MODES.indexOf(escalation.mode) > MODES.indexOf(current) ? escalation : undefined
}

/** Whether an approval request with this reason is the host's, for this escalation. */
export const isRequestFor = ({ mode }: Escalation, reason: string): boolean => reason.startsWith(`escalate sandbox to ${mode}:`)

// Changes to the registry and to stored environment variables, whichever program or cmdlet makes them.
import { display, isKnown } from '../../model/marks.ts'
import type { Step } from '../step.ts'

/** The machine's own hives, and the top of the user's. */
const VITAL_KEY =
  /^(?:hk(?:lm|cr|u|cc)|hkey_(?:local_machine|classes_root|users|current_config))\b|^(?:hkcu|hkey_current_user):?(?:\\(?:software(?:\\(?:microsoft(?:\\windows)?|classes))?|environment))?\\?\*?$/i
const STARTS_CODE = /\\(?:run(?:once)?|winlogon|image file execution options|command processor)(?:\\|$)/i
const PROTECTION = /\\windows defender|\\firewallpolicy|\\(?:enablelua|consentpromptbehavioradmin)$/i

/** `key` ends in the name of the value, if one is changed. */
export function changeRegistry(step: Step, written: string, removes: boolean): void {
  const key = display(written).replaceAll('/', '\\')
  step.act(STARTS_CODE.test(key) && !removes ? 'code-config' : 'system-change')
  if (removes && (VITAL_KEY.test(key) || !isKnown(written))) step.danger('system.damage', key)
  else if (PROTECTION.test(key)) step.danger('system.protection-off', key)
}

/** Storing a `PATH` that leaves out the present one loses it for every later program. */
export function storeVariable(step: Step, name: string, value: string): void {
  step.act('system-change')
  const present = step.context.env('PATH')
  const keepsPresent = !isKnown(value) || (present !== undefined && value.includes(present))
  if (name.toUpperCase() === 'PATH' && !keepsPresent) step.danger('system.damage', 'PATH')
}

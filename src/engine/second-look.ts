// While a person or a model was thinking, files, rules and settings may have changed. An answer covers only what was shown.
import type { Finding } from '../model/finding.ts'
import type { Verdict } from '../model/verdict.ts'
import { openFindings } from '../text/concerns.ts'

/** Counts are left out, since a folder that is being written to could otherwise never be approved. */
const signatureOf = ({ stage, rule, subject, statement, loss }: Finding): string =>
  JSON.stringify([stage, rule, subject ?? statement, Boolean(loss?.uncommitted), Boolean(loss?.onlyCopy), Boolean(loss?.commits)])

const scriptsOf = ({ scripts }: Verdict): string => JSON.stringify(scripts)

/** Whether `now` holds a finding, a kind of loss or a script that `answered` did not. */
export function isStricter(now: Verdict, answered: Verdict): boolean {
  const shown = new Set(answered.findings.map(signatureOf))
  return openFindings(now).some((finding) => !shown.has(signatureOf(finding))) || scriptsOf(now) !== scriptsOf(answered)
}

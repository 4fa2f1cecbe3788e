// What a person may allow for later, and which of their earlier answers apply now.
import { createHash } from 'node:crypto'
import type { Call } from '../model/call.ts'
import type { Finding } from '../model/finding.ts'
import { display } from '../model/marks.ts'
import type { Grant } from '../model/session.ts'
import type { Analysis, Statement } from '../model/statement.ts'
import type { Grantable, Operation } from '../model/verdict.ts'
import type { ScopedFinding } from './mechanical-judge.ts'
import { SECRET_READ } from './secrets.ts'

/** Arguments that say nothing about what a call does, and that an agent rewords when it tries again. */
const COMMENTARY = new Set(['description', 'justification', 'timeoutMs'])
const RAISES_POWERS = /^(?:sudo|doas|pkexec|run0)$/

const digest = (parts: unknown): string => createHash('sha256').update(JSON.stringify(parts)).digest('hex').slice(0, 32)

export interface Granted {
  /** The findings that no grant answers. */
  readonly open: ScopedFinding[]
  /** One finding for each statement and grant that cleared it. */
  readonly cleared: Finding[]
  readonly grantable: Grantable
}

function retryKey({ tool, args }: Call, workspace: string, { statements, scripts, toolClass }: Analysis): string {
  const isTable = typeof args === 'object' && args !== null && toolClass !== 'unknown'
  const fields = isTable
    ? Object.entries(args)
        .filter(([key]) => !COMMENTARY.has(key))
        .sort(([left], [right]) => (left < right ? -1 : 1))
    : args
  // The same words may reach other files after a `cd` or a new symlink.
  const paths = statements.map(({ effects }) =>
    effects.map((effect) =>
      'target' in effect
        ? effect.target.path
        : 'directory' in effect
          ? effect.directory
          : 'branch' in effect
            ? effect.branch
            : '',
    ),
  )
  return digest([tool, fields, workspace, scripts, paths])
}

/** What a lasting grant for this finding would cover. Undefined when it can only be allowed for one retry. */
function operationOf(
  { stage, source, rule, subject, scope }: ScopedFinding,
  statement: Statement,
  { escalation }: Analysis,
): Operation | undefined {
  if (source === 'network')
    return stage === 'ask-rule' && subject !== undefined ? { key: `network ${subject}`, summary: subject } : undefined
  if (rule === SECRET_READ && stage === 'finding')
    return scope === undefined ? undefined : { key: digest([rule, scope]), summary: scope }
  if (stage !== 'residual') return undefined
  const words = [...statement.wrappers.filter((name) => RAISES_POWERS.test(name)), statement.operation || '>'].join(' ')
  const limits = [scope, statement.remote && `on ${statement.remote}`, escalation && `with ${escalation.mode}`]
    .filter(Boolean)
    .map((text) => display(text as string))
  return { key: digest([rule, words, limits]), summary: limits.length > 0 ? `${words} (${limits.join('; ')})` : words }
}

const unique = (operations: readonly (Operation | undefined)[]): Operation[] => [
  ...new Map((operations as Operation[]).map((each) => [each.key, each])).values(),
]

/** `findings` are those that stop the call. */
export function applyGrants(findings: ScopedFinding[], call: Call, workspace: string, analysis: Analysis): Granted {
  const isFinal = ({ stage, source }: Finding): boolean => stage === 'floor' || (stage === 'deny-rule' && source !== 'built-in')
  if (findings.length === 0 || findings.some(isFinal)) return { open: findings, cleared: [], grantable: {} }
  const grants = call.session?.grants ?? []
  const clearedBy = (grant: Grant, { statement }: Finding): Finding => ({
    statement,
    stage: 'cleared',
    source: 'grant',
    rule: grant.id,
  })
  const [open, cleared, operations]: [ScopedFinding[], Finding[], (Operation | undefined)[]] = [[], [], []]
  for (const finding of findings) {
    const operation = operationOf(finding, analysis.statements[finding.statement] as Statement, analysis)
    const grant =
      operation &&
      grants.find(
        ({ kind, key }) => key === operation.key && kind !== 'retry' && (kind === 'secret') === (finding.rule === SECRET_READ),
      )
    if (grant) cleared.push(clearedBy(grant, finding))
    else {
      open.push(finding)
      operations.push(operation)
    }
  }
  // Hashing a call that is past the size limit would make its refusal slow.
  if (open.length === 0 || open.some(({ rule }) => rule === 'unreadable.limit')) return { open, cleared, grantable: {} }
  const retry = retryKey(call, workspace, analysis)
  const leave = grants.find(({ kind, key }) => kind === 'retry' && key === retry)
  if (leave) return { open: [], cleared: [...cleared, ...open.map((finding) => clearedBy(leave, finding))], grantable: {} }
  const secrets = open.filter(({ rule }) => rule === SECRET_READ).length
  if (operations.includes(undefined) || (secrets > 0 && secrets < open.length)) return { open, cleared, grantable: { retry } }
  return { open, cleared, grantable: { retry, [secrets > 0 ? 'secrets' : 'operations']: unique(operations) } }
}

// The `/gate` commands by which a person allows something, or takes it back.
import { checkedSettings, renderProblems, renderRuleList } from '../../cli/render/rules.ts'
import type { GrantListing } from '../../model/question.ts'
import { SLASH } from '../../text/commands.ts'
import { describeGrant } from '../../text/grants.ts'
import { oneOf, Refusal, rejectExtra, shown, wordsOf, type Answer, type Request } from './request.ts'

const grantsHere = ({ gate, session }: Request): readonly GrantListing[] =>
  gate.grants({ root: session.rootId, cwd: session.cwd })

const grantLines = (listings: readonly GrantListing[], { style }: Request): string[] =>
  listings.map((grant) => `${grant.id}  ${describeGrant(grant, style.language)}`)

export function grants(request: Request): Answer {
  rejectExtra(wordsOf(request))
  const listings = grantsHere(request)
  return { lines: [SLASH.grants(listings.length)[request.style.language], ...grantLines(listings, request)], record: listings }
}

export async function allow(request: Request): Promise<Answer> {
  const { gate, session, style, input } = request
  const result = await gate.allowStopped(session.rootId, oneOf(input || 'once', ['once', 'session', 'always']))
  if (result.kind === 'not-found') throw new Refusal(SLASH.nothingStopped)
  const { subject, scopes, allowed, escalation } = result.call
  if (result.kind === 'allowed') {
    const leaves = escalation === undefined ? [] : [SLASH.leavesSandbox[style.language]]
    return {
      lines: [SLASH.allowed(shown(subject))[style.language], ...leaves, ...grantLines(result.grants, request)],
      record: result,
    }
  }
  if (scopes.length > 0) throw new Refusal(SLASH.onlyAllowed(shown(subject), scopes))
  throw new Refusal((allowed ? SLASH.alreadyAllowed : SLASH.neverAllowed)(shown(subject)))
}

export async function trust(request: Request): Promise<Answer> {
  rejectExtra(wordsOf(request))
  const { gate, session, style } = request
  const { documents, problems, workspaceRuleFiles } = await checkedSettings(gate, session.cwd)
  // What is in force for a broken file is not what the person sees in it.
  const broken = problems.filter(({ severity, file = '' }) => severity === 'error' && workspaceRuleFiles.includes(file))
  if (broken.length > 0) return { lines: renderProblems(broken, undefined, style), failed: true }
  const allows = documents.flatMap(({ scope, rules }) =>
    rules.filter(({ action }) => scope === 'workspace' && action === 'allow'),
  )
  if (allows.length === 0) throw new Refusal(SLASH.nothingToTrust)
  const record = await gate.trust(session.cwd, session.rootId)
  return { lines: [SLASH.trusted[style.language], ...renderRuleList(allows, style)], record }
}

export async function revoke(request: Request): Promise<Answer> {
  const { gate, style, input } = request
  if (input === '') throw new Refusal(SLASH.needs('/gate revoke <id|all>'))
  const chosen = grantsHere(request).filter(({ id }) => input === 'all' || id === input)
  if (chosen.length === 0 && input !== 'all') throw new Refusal(SLASH.noGrant(shown(input)))
  for (const { id } of chosen) await gate.revoke(id, request.session.rootId)
  return { lines: [SLASH.revoked(chosen.length)[style.language], ...grantLines(chosen, request)], record: chosen }
}

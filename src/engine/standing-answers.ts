// What a person does to remembered answers outside any call: trusting a workspace's rules, and revoking.
import type { GrantListing } from '../model/question.ts'
import { noteEntry } from '../store/audit/entry.ts'
import type { Parts } from './parts.ts'
import { projectOf } from './project.ts'

/** Tells a session's log and page. The line may be missing: a grant clears only calls whose own line can be written. */
export async function noteGrants(
  { audit, desk }: Parts,
  root: string | undefined,
  label: 'granted' | 'trusted' | 'revoked',
  grants: readonly GrantListing[],
): Promise<void> {
  const [first] = grants
  if (root === undefined || !first) return
  const subject = grants.map(({ summary }) => summary).join('; ')
  const note = { label, workspace: first.workspace, subject, reason: first.scope, grants: grants.map(({ id }) => id) }
  await audit.append(noteEntry({ session: root }, note)).catch(() => undefined)
  desk.announce(root)
}

export async function trust(parts: Parts, cwd: string, root: string | undefined): Promise<GrantListing[]> {
  const { config, documents } = parts.source.current(cwd)
  const holder = { config, project: projectOf(parts.machine, cwd) }
  const trusted: GrantListing[] = []
  for (const { scope, file, digest } of documents) {
    if (scope === 'workspace' && file) trusted.push(await parts.memory.trust(holder, { key: digest, summary: file }))
  }
  await noteGrants(parts, root, 'trusted', trusted)
  return trusted
}

export async function revoke(parts: Parts, id: string, root: string | undefined): Promise<boolean> {
  const listed = parts.memory.list(parts.source.config(), root, undefined).filter((grant) => grant.id === id)
  const revoked = await parts.memory.revoke(id)
  if (revoked) await noteGrants(parts, root, 'revoked', listed)
  return revoked
}

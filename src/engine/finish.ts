// After a tool has run: completes its change in the undo store, and notes what the session now knows.
import type { Admitted } from './admit.ts'
import type { Parts } from './parts.ts'
import type { RunOutcome, Ticket } from './types.ts'

/** Never rejects. The session's next call waits for it. */
export function finish({ machine, desk }: Parts, ticket: Ticket, { visit, saved }: Admitted, outcome: RunOutcome): Promise<void> {
  const { agent, family, project } = visit
  agent.running.delete(ticket)
  if (outcome !== 'refused') agent.noteShell(ticket.verdict, outcome === 'ran', project.workspace)
  const noting = saved.finish().then((aftermath) => {
    family.finishing.delete(noting)
    if (outcome !== 'refused') family.noteChanges(machine, ticket.verdict, aftermath)
    if (saved.id !== undefined) desk.announce(visit.root)
  })
  family.finishing.add(noting)
  return noting
}

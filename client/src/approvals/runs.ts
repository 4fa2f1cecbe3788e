import type { DecisionView } from '../../../src/host/routes/views.ts'

/** Gathers each run of routine calls into a list, and keeps the order. */
export function foldRoutine(decisions: readonly DecisionView[]): (DecisionView | DecisionView[])[] {
  const items: (DecisionView | DecisionView[])[] = []
  for (const decision of decisions) {
    const last = items.at(-1)
    if (!decision.quiet) items.push(decision)
    else if (Array.isArray(last)) last.push(decision)
    else items.push([decision])
  }
  return items
}

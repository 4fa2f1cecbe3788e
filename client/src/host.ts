// The little of the host's page that we use. It is typed here because the packages that declare it move between releases.
import type { ComponentType } from 'react'

export interface SlotOptions {
  readonly name: string
  readonly id?: string
  readonly order?: number
  readonly priority?: number
  /** The dictionary that the component's `t` reads. */
  readonly locale: string
  readonly label?: () => string
  readonly select?: (props: ComposerProps) => HostApproval | null
}

export interface HostContext {
  effect(start: () => () => void): void
  readonly locale: {
    register(namespace: string, dictionaries: Record<string, Record<string, string>>): () => void
    bind(namespace: string): (key: string) => string
  }
  readonly slots: {
    /** Runs `start` for as long as the host has this slot, which may be never. */
    inject(name: string, start: () => () => void): void
    register<Props>(options: SlotOptions, component: ComponentType<Props>): () => void
  }
}

export interface SessionProps {
  readonly sessionId: string
  useProjection(name: 'permissions'): { readonly currentValue?: string } | undefined
}

type Outcome = 'allowed-once' | 'rejected'

/** A pending approval: 0.1.0 hands over the frame that asked, and later hosts an object that can be answered. */
export type HostApproval = { readonly kind: string; readonly key: string; readonly sessionId: string } & (
  | {
      readonly payload: { readonly approvalId: string; readonly callId?: string }
      respond(result: { ok: true; value: object }): Promise<{ readonly accepted: boolean }>
    }
  | { readonly callId?: string; answer(outcome: Outcome): Promise<void> }
)

export interface ComposerProps {
  readonly interactions?: readonly HostApproval[]
  readonly pendingInteraction?: HostApproval | null
}

/** The approval that the host's own card would show. */
export function pendingApproval({ interactions, pendingInteraction }: ComposerProps): HostApproval | undefined {
  return (interactions ?? [pendingInteraction]).find((pending) => pending?.kind === 'approval') ?? undefined
}

export const callIdOf = (approval: HostApproval): string | undefined =>
  ('payload' in approval ? approval.payload : approval).callId

export async function answerHost(approval: HostApproval, outcome: Outcome): Promise<void> {
  if ('answer' in approval) return approval.answer(outcome)
  const value = { sessionId: approval.sessionId, approvalId: approval.payload.approvalId, outcome }
  const { accepted } = await approval.respond({ ok: true, value })
  if (!accepted) throw new Error('The host did not accept the answer')
}

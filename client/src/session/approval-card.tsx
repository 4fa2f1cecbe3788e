// Takes the place of the host's approval card, for the gate's own questions only.
import { useEffect, type ReactNode } from 'react'
import type { Question, Scope } from '../../../src/model/question.ts'
import { call } from '../api.ts'
import { answerHost, callIdOf, pendingApproval, type ComposerProps, type HostApproval, type SessionProps } from '../host.ts'
import { currentFeed, subscribe, updateFeed, useFeed, type Feed } from './feed.ts'
import { QuestionCard } from './question.tsx'

function questionFor(approval: HostApproval, { session, state }: Feed): Question | undefined {
  return session === approval.sessionId ? state?.questions.find(({ callId }) => callId === callIdOf(approval)) : undefined
}

export function selectOwnApproval(props: ComposerProps): HostApproval | null {
  const approval = pendingApproval(props)
  return approval && questionFor(approval, currentFeed()) ? approval : null
}

/**
 * The host asks who wants an approval only when the approvals or the registrations change, so ours is renewed with the
 * gate's questions. Until the page has a question's details, the stock card serves.
 */
export function whileAsking(register: () => () => void): () => void {
  let open = ''
  let unregister: (() => void) | undefined
  const stop = subscribe(() => {
    const now =
      currentFeed()
        .state?.questions.map(({ id }) => id)
        .join() ?? ''
    if (now === open) return
    open = now
    unregister?.()
    unregister = now ? register() : undefined
  })
  return () => {
    stop()
    unregister?.()
  }
}

export function ApprovalCard({ matched, ...session }: SessionProps & { matched: HostApproval }): ReactNode {
  const question = questionFor(matched, useFeed(session))
  const id = question?.id
  useEffect(() => {
    updateFeed({ onCard: id })
    return () => updateFeed({ onCard: undefined })
  }, [id])
  if (!question) return null

  // The answer itself goes through the host, whose own record of it then stays true.
  const answer = async (scope: Scope | 'reject'): Promise<void> => {
    if (scope !== 'reject') await call('choose', { session: session.sessionId, question: question.id, scope })
    await answerHost(matched, scope === 'reject' ? 'rejected' : 'allowed-once')
  }
  return (
    <div className="pg pg-card-seat" data-approval-key={matched.key}>
      <QuestionCard key={question.id} question={question} onAnswer={answer} />
    </div>
  )
}

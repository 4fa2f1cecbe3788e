// What a person can do about a decision afterwards: undo it, or allow it. Both sit in a `pg-line`.
import { useState, type ReactNode } from 'react'
import type { DecisionSummary, UndoReply } from '../../../src/host/routes/views.ts'
import type { Scope } from '../../../src/model/question.ts'
import { SCOPES, SESSION } from '../../../src/text/page/session.ts'
import { call, useAction } from '../api.ts'
import { useSay } from '../language.ts'
import { Badge, Button, Failure } from '../ui/controls.tsx'

export function UndoButton({ session, change }: { session: string; change: string }): ReactNode {
  const say = useSay()
  const { busy, failure, run } = useAction()
  const [reply, setReply] = useState<UndoReply>()
  const force = reply?.status === 'changed-since'
  const done = reply?.status === 'undone'
  return (
    <>
      <Button disabled={busy || done} onClick={() => run(async () => setReply(await call('undo', { session, change, force })))}>
        {say(busy ? SESSION.undoing : done ? SESSION.undone : force ? SESSION.undoAnyway : SESSION.undo)}
      </Button>
      <Failure>{say(failure ?? (done ? undefined : reply?.message))}</Failure>
    </>
  )
}

interface AllowProps {
  session: string
  decision: DecisionSummary
  /** Narrows the offer, where there is no room to say what a lasting grant covers. */
  only?: Scope
}

export function AllowButtons({ session, decision: { id, offer }, only }: AllowProps): ReactNode {
  const say = useSay()
  const { busy, failure, run } = useAction()
  const [allowed, setAllowed] = useState(false)
  if (allowed || offer?.allowed)
    return (
      <span className="pg-hint" role="status">
        {say(SESSION.allowed)}
      </span>
    )
  const allow = (scope: Scope) => () => run(() => call('allow', { session, decision: id, scope }).then(() => setAllowed(true)))
  return (
    <>
      {offer?.escalation && <Badge tone="warn">{say(SESSION.leavesSandbox(offer.escalation))}</Badge>}
      {offer?.scopes
        .filter((scope) => scope === (only ?? scope))
        .map((scope) => (
          <Button key={scope} disabled={busy} onClick={allow(scope)}>
            {say(SCOPES[scope])}
          </Button>
        ))}
      <Failure>{say(failure)}</Failure>
    </>
  )
}

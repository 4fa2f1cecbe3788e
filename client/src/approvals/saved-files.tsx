// How much is saved for undo, and the way to clear it. Clearing is for good, so it takes a second click.
import { useState, type ReactNode } from 'react'
import type { UndoUsage } from '../../../src/model/change.ts'
import { SESSION } from '../../../src/text/page/session.ts'
import { describeUsage } from '../../../src/text/undo.ts'
import { call, useAction, useLoaded } from '../api.ts'
import { useLanguage, useSay } from '../language.ts'
import { connect } from '../session/feed.ts'
import { Button, Failure } from '../ui/controls.tsx'

export function SavedFiles({ session, trigger }: { session: string; trigger: unknown }): ReactNode {
  const say = useSay()
  const language = useLanguage()
  const [confirming, setConfirming] = useState(false)
  const { value: usage, reload } = useLoaded(() => call('usage', { session }), trigger)
  const { busy, failure, run } = useAction()
  if (!usage || usage.all.changes === 0) return null
  const amountOf = ({ changes, bytes }: UndoUsage): string => describeUsage(changes, bytes, language)
  const clear = (everySession: boolean) => () =>
    run(async () => {
      await call('clear', { session, everySession })
      setConfirming(false)
      reload()
      // Clearing leaves no line in the log, so no event tells the open rows and the strip.
      connect()
    })
  return (
    <footer className="pg-line pg-saved">
      <p className="pg-hint" role="status">
        {say(confirming ? SESSION.clearWarning : SESSION.saved(amountOf(usage.session)))}
      </p>
      <Button onClick={() => setConfirming(!confirming)}>{say(confirming ? SESSION.cancel : SESSION.clear)}</Button>
      {confirming && (
        <>
          <Button kind="danger" disabled={busy} onClick={clear(false)}>
            {say(SESSION.clearSession)}
          </Button>
          <Button kind="danger" disabled={busy} onClick={clear(true)}>
            {say(SESSION.clearAll(amountOf(usage.all)))}
          </Button>
        </>
      )}
      <Failure>{say(failure)}</Failure>
    </footer>
  )
}

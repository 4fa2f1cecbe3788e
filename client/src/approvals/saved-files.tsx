// How much is saved for undo, and the way to clear it. Clearing is for good, so it takes a second click.
import { useState, type ReactNode } from 'react'
import { SESSION } from '../../../src/text/page/session.ts'
import { call, useAction, useLoaded } from '../api.ts'
import { useSay } from '../language.ts'
import { Button, Failure } from '../ui/controls.tsx'

function sizeOf(bytes: number): string {
  return bytes < 1024 * 1024 ? `${Math.ceil(bytes / 1024)} KB` : `${(bytes / 1024 / 1024).toFixed(1)} MB`
}

export function SavedFiles({ session, trigger }: { session: string; trigger: unknown }): ReactNode {
  const say = useSay()
  const [confirming, setConfirming] = useState(false)
  const { value: usage, reload } = useLoaded(() => call('usage', { session }), trigger)
  const { busy, failure, run } = useAction()
  if (!usage || usage.all.changes === 0) return null
  const clear = (everySession: boolean) => () =>
    run(async () => {
      await call('clear', { session, everySession })
      setConfirming(false)
      reload()
    })
  return (
    <footer className="pg-line pg-saved">
      <p className="pg-hint" role="status">
        {say(confirming ? SESSION.clearWarning : SESSION.saved(usage.session.changes, sizeOf(usage.session.bytes)))}
      </p>
      <Button onClick={() => setConfirming(!confirming)}>{say(confirming ? SESSION.cancel : SESSION.clear)}</Button>
      {confirming && (
        <>
          <Button kind="danger" disabled={busy} onClick={clear(false)}>
            {say(SESSION.clearSession)}
          </Button>
          <Button kind="danger" disabled={busy} onClick={clear(true)}>
            {say(SESSION.clearAll(sizeOf(usage.all.bytes)))}
          </Button>
        </>
      )}
      <Failure>{say(failure)}</Failure>
    </footer>
  )
}

// Grants and learned operations, each of which can be revoked.
import type { ReactNode } from 'react'
import { SETTINGS } from '../../../src/text/page/settings.ts'
import { call, useAction, useLoaded } from '../api.ts'
import { useSay } from '../language.ts'
import { Button, Failure } from '../ui/controls.tsx'
import { useSettings } from './store.ts'

export function Grants(): ReactNode {
  const say = useSay()
  const { session, stored } = useSettings()
  const { value: grants, failure, reload } = useLoaded(() => call('grants', { session }), stored)
  const revoking = useAction()
  return (
    <>
      <Failure>{say(failure ?? revoking.failure)}</Failure>
      {grants?.length === 0 && <p className="pg-field pg-hint">{say(SETTINGS.noGrants)}</p>}
      <ul className="pg-scroll">
        {grants?.map(({ id, text, workspace }) => (
          <li key={id} className="pg-field">
            <div className="pg-field-text">
              <p>{say(text)}</p>
              <p className="pg-hint">{workspace}</p>
            </div>
            <Button
              kind="danger"
              label={`${say(SETTINGS.revoke)}: ${say(text)}`}
              disabled={revoking.busy}
              onClick={() => revoking.run(() => call('revoke', { grant: id, session }).then(reload))}
            >
              {say(SETTINGS.revoke)}
            </Button>
          </li>
        ))}
      </ul>
    </>
  )
}

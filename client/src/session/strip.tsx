// The strip above the composer: what the gate is doing, or the latest decision that matters. It is quiet for routine work.
import { useState, type ReactNode } from 'react'
import type { DecisionSummary, SessionState, Tone } from '../../../src/host/routes/views.ts'
import type { Wording } from '../../../src/model/language.ts'
import { SESSION } from '../../../src/text/page/session.ts'
import type { SessionProps } from '../host.ts'
import { useSay } from '../language.ts'
import { CloseButton } from '../ui/controls.tsx'
import { lookOf } from '../ui/explanation.tsx'
import { Icon, type IconName } from '../ui/icon.tsx'
import { useFeed } from './feed.ts'
import { AllowButtons, UndoButton } from './remedies.tsx'

const DISMISSED = 'dsh-perm-gate.dismissed'

type Notice = readonly [IconName, Tone, Wording]

function noticesOf(state: SessionState | undefined, offline: boolean | undefined): Notice[] {
  const notices: (Notice | false | undefined)[] = [
    offline && ['warning', 'warn', SESSION.offline],
    state?.gate === 'off' && ['shieldOff', 'plain', SESSION.gateOff],
    state?.gate === 'reads-only' && ['warning', 'bad', SESSION.onlyReads],
    state?.reviewerDown && ['warning', 'warn', SESSION.reviewerDown],
    state?.unsandboxed && ['warning', 'warn', SESSION.noSandbox],
  ]
  return notices.filter((notice) => !!notice)
}

interface BarProps {
  icon: { name: IconName; tone: Tone }
  label: string
  text?: string
  children?: ReactNode
}

function Bar({ icon, label, text, children }: BarProps): ReactNode {
  return (
    <div className="pg-bar pg-line">
      <Icon {...icon} />
      <p className="pg-grow pg-clip" title={text}>
        <strong>{label}</strong> {text}
      </p>
      {children}
    </div>
  )
}

function Latest({ session, decision }: { session: string; decision: DecisionSummary }): ReactNode {
  const say = useSay()
  const [dismissed, setDismissed] = useState(() => sessionStorage.getItem(`${DISMISSED}.${session}`) === decision.id)
  const dismiss = (): void => {
    setDismissed(true)
    sessionStorage.setItem(`${DISMISSED}.${session}`, decision.id)
  }
  if (dismissed) return null
  return (
    <Bar icon={lookOf(decision)} label={say(decision.label)} text={say(decision.headline)}>
      {decision.change && <UndoButton session={session} change={decision.change} />}
      <AllowButtons session={session} decision={decision} only="once" />
      <CloseButton label={say(SESSION.dismiss)} onClick={dismiss} />
    </Bar>
  )
}

export function Strip(props: SessionProps): ReactNode {
  const say = useSay()
  const { state, offline } = useFeed(props)
  const notices = noticesOf(state, offline)
  const [question] = state?.questions ?? []
  // The region is always there, since a screen reader announces only changes inside one that it already knows.
  return (
    <div className="pg pg-strip" role="status" aria-atomic={false} aria-label={say(SESSION.gate)}>
      {notices.length > 0 && (
        <ul className="pg-notices pg-line">
          {notices.map(([icon, tone, text]) => (
            <li key={text.en}>
              <Icon name={icon} tone={tone} />
              {say(text)}
            </li>
          ))}
        </ul>
      )}
      {question ? (
        <Bar
          icon={{ name: 'waiting', tone: 'warn' }}
          label={say(SESSION.waiting)}
          text={say(question.concerns[0]?.consequence)}
        />
      ) : state?.reviewing ? (
        <Bar
          icon={{ name: 'spinner', tone: 'accent' }}
          label={say(SESSION.reviewing)}
          text={say(SESSION.reviewingCall(state.reviewing))}
        />
      ) : (
        state?.latest && <Latest key={state.latest.id} session={props.sessionId} decision={state.latest} />
      )}
    </div>
  )
}

// One decision, which opens to its explanation and to what can be done about it.
import { memo, useState, type ReactNode } from 'react'
import type { DecisionView } from '../../../src/host/routes/views.ts'
import { isPreset } from '../../../src/model/preset.ts'
import { SESSION } from '../../../src/text/page/session.ts'
import { PRESET_WORDING } from '../../../src/text/presets.ts'
import { useLanguage, useSay } from '../language.ts'
import { AllowButtons } from '../session/remedies.tsx'
import { Badge, Fact } from '../ui/controls.tsx'
import { ExplanationFacts, Lines, lookOf, ReviewLine } from '../ui/explanation.tsx'
import { Icon } from '../ui/icon.tsx'
import { ChangedFiles } from './changed-files.tsx'

interface RowProps {
  session: string
  decision: DecisionView
}

const CLOCK = new Intl.DateTimeFormat(undefined, { timeStyle: 'short', hourCycle: 'h23' })

function Details({ session, decision }: RowProps): ReactNode {
  const say = useSay()
  const language = useLanguage()
  const { review, preset, offer, change } = decision
  const presetName = isPreset(preset) ? say(PRESET_WORDING[preset].name) : preset
  const when = new Date(decision.time).toLocaleString(language, { dateStyle: 'medium', timeStyle: 'medium', hourCycle: 'h23' })
  const lasting = offer?.scopes.some((scope) => scope !== 'once')
  return (
    <div className="pg-details pg-stack">
      <dl className="pg-facts">
        <Fact name={say(SESSION.why)}>
          {decision.rules.length === 0 && decision.effects.length === 0 && say(decision.headline)}
        </Fact>
        <ExplanationFacts {...decision} />
        <Fact name={say(SESSION.reviewer)}>{review && <ReviewLine {...review} />}</Fact>
        <Fact name={say(SESSION.settledBy)}>
          <p>
            {say(decision.settledBy)}{' '}
            <span className="pg-hint">· {[presetName, decision.tool, when].filter(Boolean).join(' · ')}</span>
          </p>
        </Fact>
        <Fact name={say(SESSION.covers)}>{offer && lasting && <Lines lines={offer.covers} />}</Fact>
      </dl>
      {change && <ChangedFiles session={session} change={change} />}
      {offer && (
        <div className="pg-line">
          <AllowButtons session={session} decision={decision} />
        </div>
      )}
    </div>
  )
}

/** A new decision then draws one row, not the whole list. */
export const DecisionRow = memo(function DecisionRow(props: RowProps): ReactNode {
  const say = useSay()
  const [open, setOpen] = useState(false)
  const { decision } = props
  const look = lookOf(decision)
  return (
    <li>
      <button type="button" className="pg-row" aria-expanded={open} onClick={() => setOpen(!open)}>
        <Icon {...look} />
        <code className="pg-grow pg-clip">{decision.subject}</code>
        <span className="pg-row-labels">
          {decision.bySubagent && <Badge>{say(SESSION.subagent)}</Badge>}
          <Badge tone={decision.quiet ? undefined : look.tone}>{say(decision.label)}</Badge>
          <time className="pg-hint" dateTime={decision.time}>
            {CLOCK.format(new Date(decision.time))}
          </time>
        </span>
        <Icon name="chevron" />
      </button>
      {open && <Details {...props} />}
    </li>
  )
})

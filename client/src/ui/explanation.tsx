// The parts of an explanation that the tab, the approval card and the rule tester share.
import type { ReactNode } from 'react'
import type { DecisionSummary, Explanation, Tone } from '../../../src/host/routes/views.ts'
import type { Risk } from '../../../src/model/review.ts'
import { SESSION } from '../../../src/text/page/session.ts'
import { RISK_NAMES } from '../../../src/text/reviewer.ts'
import { useSay } from '../language.ts'
import { Badge, Fact } from './controls.tsx'
import type { IconName } from './icon.tsx'

const RISK_TONES: Readonly<Record<Risk, Tone>> = { low: 'good', medium: 'warn', high: 'bad', critical: 'bad' }

export function lookOf({ outcome, asked }: DecisionSummary): { name: IconName; tone: Tone } {
  if (outcome === 'blocked') return { name: 'blocked', tone: 'bad' }
  if (outcome === 'undone') return { name: 'undo', tone: 'accent' }
  if (outcome === 'noted') return { name: 'shield', tone: 'plain' }
  return asked ? { name: 'person', tone: 'warn' } : { name: 'ran', tone: 'good' }
}

interface LinesProps {
  lines: readonly string[]
  more?: number
  /** Each line is a phrase of ours, and gets a capital. */
  phrases?: boolean
}

export function Lines({ lines, more = 0, phrases }: LinesProps): ReactNode {
  const say = useSay()
  return (
    <ul className={phrases ? 'pg-phrases' : undefined}>
      {Array.from(new Set(lines), (line) => (
        <li key={line}>{line}</li>
      ))}
      {more > 0 && <li className="pg-hint">{say(SESSION.andMore(more))}</li>}
    </ul>
  )
}

export function ReviewLine({ risk, text }: { risk?: Risk; text: string }): ReactNode {
  const say = useSay()
  return (
    <p>
      {risk && <Badge tone={RISK_TONES[risk]}>{say(RISK_NAMES[risk])}</Badge>} {text}
    </p>
  )
}

/** Terms for a `<dl className="pg-facts">`. */
export function ExplanationFacts({ effects, moreEffects, rules }: Explanation): ReactNode {
  const say = useSay()
  return (
    <>
      <Fact name={say(SESSION.rules)}>
        {rules.map(({ id, text, statement }, index) => (
          <div key={index}>
            <p>
              {say(text)} <code className="pg-hint">{id}</code>
            </p>
            {statement && <code className="pg-hint">{statement}</code>}
          </div>
        ))}
      </Fact>
      <Fact name={say(SESSION.effects)}>
        {effects.length > 0 && <Lines phrases lines={effects.map((effect) => say(effect))} more={moreEffects} />}
      </Fact>
    </>
  )
}

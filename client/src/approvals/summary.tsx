// The session in five figures, over a bar that shows how its calls ended.
import { memo, type ReactNode } from 'react'
import type { Tone } from '../../../src/host/routes/views.ts'
import { SESSION, TOTALS } from '../../../src/text/page/session.ts'
import { call, useLoaded } from '../api.ts'
import { useLanguage, useSay } from '../language.ts'
import { useLogGrowth } from '../session/feed.ts'

const FIGURES: readonly (readonly [keyof typeof TOTALS, Tone?])[] = [
  ['ran', 'good'],
  ['blocked', 'bad'],
  ['asked'],
  ['modelCalls'],
  ['promptsSaved'],
]

export const Summary = memo(function Summary({ session }: { session: string }): ReactNode {
  const say = useSay()
  const language = useLanguage()
  const { value: totals } = useLoaded(() => call('totals', { session }), useLogGrowth())
  return (
    <section className="pg-summary" aria-label={say(SESSION.summary)}>
      <dl>
        {FIGURES.map(([name, tone]) => (
          <div key={name} title={name === 'promptsSaved' ? say(SESSION.promptsSavedHint) : undefined}>
            <dt data-tone={tone}>{say(TOTALS[name])}</dt>
            <dd>{totals?.[name].toLocaleString(language) ?? '–'}</dd>
          </div>
        ))}
      </dl>
      <div className="pg-chart" aria-hidden>
        {FIGURES.map(
          ([name, tone]) => tone && !!totals?.[name] && <span key={name} data-tone={tone} style={{ flexGrow: totals[name] }} />,
        )}
      </div>
    </section>
  )
})

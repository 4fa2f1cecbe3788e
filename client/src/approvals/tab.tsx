// The approvals tab: the session's decisions, those of its sub-agents included.
// The host draws it again for every event of a turn, so its large parts are memoised.
import { useEffect, useRef, useState, type ReactNode } from 'react'
import type { Input } from '../../../src/host/routes/contract.ts'
import { FILTERS, SESSION } from '../../../src/text/page/session.ts'
import { call } from '../api.ts'
import type { SessionProps } from '../host.ts'
import { useSay } from '../language.ts'
import { useFeed } from '../session/feed.ts'
import { QuestionCard } from '../session/question.tsx'
import { Search } from '../ui/controls.tsx'
import { DecisionList } from './list.tsx'
import { SavedFiles } from './saved-files.tsx'
import { Summary } from './summary.tsx'

/** A search may read the whole log, and the saved files' size the whole store, so each waits for a pause. */
const TYPING_PAUSE_MS = 200
const WORK_PAUSE_MS = 1500

type Filter = Input<'decisions'>['filter']

/** Follows `value` once it has stayed the same for `pauseMs`. */
function useSettled<Value>(value: Value, pauseMs: number): Value {
  const [settled, setSettled] = useState(value)
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), pauseMs)
    return () => clearTimeout(timer)
  }, [value, pauseMs])
  return settled
}

export function ApprovalsTab(props: SessionProps): ReactNode {
  const say = useSay()
  const session = props.sessionId
  const { state, onCard } = useFeed(props)
  const [filter, setFilter] = useState<Filter>('all')
  const [typed, setTyped] = useState('')
  const search = useSettled(typed.trim(), TYPING_PAUSE_MS)
  const atRest = useSettled(state, WORK_PAUSE_MS)
  // The tabs share a scroller, which the chat leaves at its end.
  const top = useRef<HTMLDivElement>(null)
  useEffect(() => void top.current?.scrollIntoView(), [session])
  return (
    <div key={session} ref={top} className="pg pg-tab">
      {state?.questions
        .filter(({ id }) => id !== onCard)
        .map((question) => (
          <QuestionCard
            key={question.id}
            question={question}
            onAnswer={(answer) => call('answer', { session, question: question.id, answer })}
          />
        ))}
      <Summary session={session} />
      <div className="pg-line pg-toolbar">
        <div className="pg-line pg-filters" role="group" aria-label={say(SESSION.filter)}>
          {(Object.keys(FILTERS) as Filter[]).map((name) => (
            <button key={name} type="button" aria-pressed={name === filter} onClick={() => setFilter(name)}>
              {say(FILTERS[name])}
            </button>
          ))}
        </div>
        <Search label={say(SESSION.search)} value={typed} onChange={setTyped} />
      </div>
      <DecisionList key={`${filter} ${search}`} session={session} filter={filter} search={search} />
      <SavedFiles session={session} trigger={atRest} />
    </div>
  )
}

// The decisions that match a query. New ones are taken from the cursor on, so the log is never read twice.
import { memo, useRef, useState, type ReactNode } from 'react'
import type { Input } from '../../../src/host/routes/contract.ts'
import type { DecisionPage, DecisionView } from '../../../src/host/routes/views.ts'
import { SESSION } from '../../../src/text/page/session.ts'
import { call, useLoaded } from '../api.ts'
import { useSay } from '../language.ts'
import { currentFeed, useLogGrowth } from '../session/feed.ts'
import { Button, Failure } from '../ui/controls.tsx'
import { Icon } from '../ui/icon.tsx'
import { DecisionRow } from './row.tsx'
import { foldRoutine } from './runs.ts'

/** A tab left open on a busy session starts again from the newest page when it holds this many. */
const MAX_HELD = 5000

type Query = Omit<Input<'decisions'>, 'before' | 'after'>

const isNarrowed = ({ filter, search }: Query): boolean => filter !== 'all' || search !== ''

/** The decisions from `after` on, when the event stream has brought exactly those. */
function streamed(query: Query, after: number): DecisionPage | undefined {
  const { session, state } = currentFeed()
  const fresh = session === query.session && !isNarrowed(query) ? state?.fresh : undefined
  return state && fresh?.after === after ? { decisions: fresh.decisions, newer: state.cursor } : undefined
}

async function withNewer(query: Query, held: DecisionPage | undefined): Promise<DecisionPage> {
  if (!held) return call('decisions', query)
  const fresh = streamed(query, held.newer) ?? (await call('decisions', { ...query, after: held.newer }))
  if (fresh.decisions.length === 0) return { ...held, newer: fresh.newer }
  // With more than a page of new ones there would be a gap in the list.
  if (fresh.older !== undefined || held.decisions.length > MAX_HELD) return call('decisions', query)
  return { ...held, decisions: [...fresh.decisions, ...held.decisions], newer: fresh.newer }
}

async function withOlder(query: Query, held: DecisionPage): Promise<DecisionPage> {
  const { decisions, older } = await call('decisions', { ...query, before: held.older })
  return { ...held, decisions: [...held.decisions, ...decisions], older }
}

interface RunProps {
  run: readonly DecisionView[]
  /** The ids of decisions whose run is open. A run grows at both ends, so it has no lasting name of its own. */
  opened: Set<string>
  row: (decision: DecisionView) => ReactNode
}

function RoutineRun({ run, opened, row }: RunProps): ReactNode {
  const say = useSay()
  const [open, setOpen] = useState(() => run.some(({ id }) => opened.has(id)))
  const toggle = (): void => {
    for (const { id } of run) opened[open ? 'delete' : 'add'](id)
    setOpen(!open)
  }
  const changes = run.filter(({ change }) => change).length
  return (
    <li>
      <button type="button" className="pg-row pg-run" aria-expanded={open} onClick={toggle}>
        <Icon name="more" />
        <span className="pg-grow pg-clip">
          {say(SESSION.routine(run.length))}
          {changes > 0 && ` · ${say(SESSION.withChanges(changes))}`}
        </span>
        <Icon name="chevron" />
      </button>
      {open && <ol className="pg-nested">{run.map(row)}</ol>}
    </li>
  )
}

export const DecisionList = memo(function DecisionList(query: Query): ReactNode {
  const say = useSay()
  const wantsOlder = useRef(false)
  const [opened] = useState(() => new Set<string>())
  const {
    value: page,
    failure,
    reload,
  } = useLoaded<DecisionPage>(async (held) => {
    const current = await withNewer(query, held)
    if (!wantsOlder.current || current.older === undefined) return current
    wantsOlder.current = false
    return withOlder(query, current)
  }, useLogGrowth())
  const showOlder = (): void => {
    wantsOlder.current = true
    reload()
  }
  const narrowed = isNarrowed(query)
  const row = (decision: DecisionView): ReactNode => <DecisionRow key={decision.id} session={query.session} decision={decision} />
  return (
    <div className="pg-stack">
      <Failure>{say(failure)}</Failure>
      {page?.decisions.length ? (
        <ol className="pg-decisions" aria-label={say(SESSION.decisions)}>
          {narrowed
            ? page.decisions.map(row)
            : foldRoutine(page.decisions).map((item) =>
                'id' in item ? row(item) : <RoutineRun key={`run ${item.at(-1)?.id}`} run={item} opened={opened} row={row} />,
              )}
        </ol>
      ) : (
        !failure && (
          <p className="pg-empty" role="status">
            {say(!page ? SESSION.loading : narrowed ? SESSION.noMatch : SESSION.empty)}
          </p>
        )
      )}
      {page?.older !== undefined && (
        <div className="pg-line pg-centre">
          <Button onClick={showOlder}>{say(SESSION.older)}</Button>
        </div>
      )}
    </div>
  )
})

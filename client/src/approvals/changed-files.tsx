// What a call did to files: each one opens its diff, and the whole change can be undone.
import { useState, type ReactNode } from 'react'
import type { ChangeDiff, Hunk, ItemDiff } from '../../../src/model/change.ts'
import { ITEM_ACTIONS, SESSION } from '../../../src/text/page/session.ts'
import { WITHHELD } from '../../../src/text/undo.ts'
import { call, useAction, useLoaded } from '../api.ts'
import { useSay } from '../language.ts'
import { useActivity } from '../session/feed.ts'
import { UndoButton } from '../session/remedies.tsx'
import { Badge, Button, Failure } from '../ui/controls.tsx'
import { Icon } from '../ui/icon.tsx'

function HunkLines({ hunk }: { hunk: Hunk }): ReactNode {
  return (
    <>
      <span className="pg-hint">{`@@ -${hunk.oldStart},${hunk.oldLines} +${hunk.newStart},${hunk.newLines} @@`}</span>
      {hunk.lines.map((line, index) => {
        const Line = line.startsWith('+') ? 'ins' : line.startsWith('-') ? 'del' : 'span'
        return <Line key={index}>{line}</Line>
      })}
    </>
  )
}

function Item({ item, alone }: { item: ItemDiff; alone: boolean }): ReactNode {
  const say = useSay()
  const [open, setOpen] = useState(alone)
  const { hunks, withheld, from, into } = item
  const note = withheld ? say(WITHHELD[withheld]) : from || into ? `${from ?? '∅'} → ${into ?? '∅'}` : undefined
  return (
    <li>
      <button type="button" className="pg-row" aria-expanded={open} onClick={() => setOpen(!open)}>
        <code className="pg-grow pg-clip">{item.to ? `${item.name} → ${item.to}` : item.name}</code>
        {item.added > 0 && (
          <span className="pg-count" data-tone="good">
            +{item.added}
          </span>
        )}
        {item.removed > 0 && (
          <span className="pg-count" data-tone="bad">
            −{item.removed}
          </span>
        )}
        <Badge>{say(ITEM_ACTIONS[item.action])}</Badge>
        <Icon name="chevron" />
      </button>
      {open && (note || hunks.length === 0) && <p className="pg-hint">{note ?? say(SESSION.noLines)}</p>}
      {open && hunks.length > 0 && (
        <pre className="pg-diff" role="group" tabIndex={0} aria-label={say(SESSION.diffOf(item.name))}>
          {hunks.map((hunk, index) => (
            <HunkLines key={index} hunk={hunk} />
          ))}
        </pre>
      )}
    </li>
  )
}

export function ChangedFiles({ session, change }: { session: string; change: string }): ReactNode {
  const say = useSay()
  const { value: first, failure } = useLoaded(() => call('diff', { session, change }), useActivity())
  const [later, setLater] = useState<ChangeDiff[]>([])
  const more = useAction()
  if (!first)
    return failure ? (
      <Failure>{say(failure)}</Failure>
    ) : (
      <p className="pg-hint">{say(first === null ? SESSION.nothingSaved : SESSION.loading)}</p>
    )

  const items = [first, ...later].flatMap((page) => page.items)
  const start = (later.at(-1) ?? first).next
  const showMore = async (): Promise<void> => {
    const page = await call('diff', { session, change, start })
    if (page) setLater([...later, page])
  }
  return (
    <>
      <ul className="pg-files" aria-label={say(SESSION.files)}>
        {items.map((item) => (
          <Item key={item.index} item={item} alone={items.length === 1} />
        ))}
      </ul>
      <div className="pg-line">
        {first.change.undoneBy ? (
          <Badge tone="accent">{say(SESSION.undone)}</Badge>
        ) : (
          <UndoButton session={session} change={change} />
        )}
        {start !== undefined && (
          <Button disabled={more.busy} onClick={() => more.run(showMore)}>
            {say(SESSION.moreFiles(first.change.count - items.length))}
          </Button>
        )}
        {first.change.gaps.length > 0 && <span className="pg-hint">{say(SESSION.onlyThese)}</span>}
        <Failure>{say(more.failure)}</Failure>
      </div>
    </>
  )
}

// A call that waits for a person: what it would do, and the answers on offer.
import type { ReactNode } from 'react'
import type { Undoability } from '../../../src/model/change.ts'
import type { Wording } from '../../../src/model/language.ts'
import type { Question, Scope } from '../../../src/model/question.ts'
import { SCOPES, SESSION } from '../../../src/text/page/session.ts'
import { describeFailure } from '../../../src/text/reviewer.ts'
import { describeUndoability } from '../../../src/text/undo.ts'
import { useAction } from '../api.ts'
import { useLanguage, useSay } from '../language.ts'
import { Badge, Button, Fact, Failure } from '../ui/controls.tsx'
import { Lines, ReviewLine } from '../ui/explanation.tsx'

const UNDO: Readonly<Record<Undoability['extent'], readonly ['good' | 'warn' | 'bad', Wording] | undefined>> = {
  full: ['good', SESSION.canUndo],
  partial: ['warn', SESSION.canPartlyUndo],
  none: ['bad', SESSION.cannotUndo],
  needless: undefined,
}

/** What the style sheet leaves room for. */
const LINES_IN_VIEW = 6

interface QuestionProps {
  question: Question
  onAnswer: (answer: Scope | 'reject') => Promise<unknown>
}

export function QuestionCard({ question, onAnswer }: QuestionProps): ReactNode {
  const say = useSay()
  const language = useLanguage()
  const { busy, failure, run } = useAction()
  const { concerns, escalation, review, reviewFailure, scopes, lines, cutChars } = question
  const reasons = concerns.map(({ consequence }) => say(consequence))
  if (escalation) reasons.push(say(SESSION.leavesSandbox(escalation.mode)))
  if (question.hostsApprovedMs) reasons.push(say(SESSION.approvesHosts(Math.ceil(question.hostsApprovedMs / 60_000))))
  const [headline, ...otherReasons] = new Set(reasons)
  const inScript = concerns.some(({ origin }) => origin)
  // A statement that is the whole command is on show already.
  const offending = concerns.filter(({ origin, statement }) => origin || statement !== question.subject)
  const parts = new Map(offending.map((concern) => [JSON.stringify([concern.statement, concern.origin]), concern]))
  const lasting = scopes.filter((scope) => scope !== 'once')
  const undo = UNDO[question.undo.extent]
  const answerWith = (answer: Scope | 'reject') => () => run(() => onAnswer(answer))
  return (
    <section className="pg-question" aria-label={say(SESSION.waiting)}>
      <header className="pg-question-head">
        <span className="pg-grow">{say(SESSION.waiting)}</span>
        {undo && <Badge tone={undo[0]}>{say(undo[1])}</Badge>}
      </header>
      <div className="pg-question-body pg-stack" role="group" tabIndex={0} aria-label={say(SESSION.details)}>
        <p className="pg-headline" role="alert">
          {headline}
        </p>
        <pre className="pg-code" role="group" tabIndex={0} aria-label={say(SESSION.call)}>
          {lines.join('\n')}
        </pre>
        {lines.length > LINES_IN_VIEW && <p className="pg-hint">{say(SESSION.scrollForAll(lines.length))}</p>}
        {cutChars > 0 && <p className="pg-error">{say(SESSION.cut(cutChars))}</p>}
        <dl className="pg-facts">
          <Fact name={say(SESSION.also)}>{otherReasons.length > 0 && <Lines lines={otherReasons} />}</Fact>
          <Fact name={say(SESSION.effects)}>
            {question.effects.length > 0 && (
              <Lines phrases lines={question.effects.map((effect) => say(effect))} more={question.omitted} />
            )}
          </Fact>
          <Fact name={say(SESSION.undo)}>
            {question.undo.gaps.some(({ cause }) => cause !== 'unseen') && describeUndoability(question.undo, language)}
          </Fact>
          <Fact name={say(inScript ? SESSION.script : SESSION.partInQuestion)}>
            {Array.from(parts, ([key, { statement, origin }]) => (
              <p key={key}>
                <code>{statement}</code> {origin && <span className="pg-hint">{`${origin.file}:${origin.line}`}</span>}
              </p>
            ))}
          </Fact>
          <Fact name={say(SESSION.reviewer)}>
            {review ? (
              <ReviewLine risk={review.risk} text={review.sentence} />
            ) : (
              reviewFailure && describeFailure(reviewFailure, language)
            )}
          </Fact>
          <Fact name={say(SESSION.agentSays)}>{escalation?.justification}</Fact>
          <Fact name={say(SESSION.covers)}>{lasting.length > 0 && <Lines lines={question.covers} />}</Fact>
        </dl>
      </div>
      <footer className="pg-question-foot pg-line">
        <Failure>{say(failure)}</Failure>
        {/* Reject and Allow once keep the places that they have on the host's card, whatever else is on offer. */}
        {lasting.toReversed().map((scope) => (
          <Button key={scope} large disabled={busy} onClick={answerWith(scope)}>
            {say(SCOPES[scope])}
          </Button>
        ))}
        <span className="pg-line pg-question-main">
          <Button large kind="danger" disabled={busy} onClick={answerWith('reject')}>
            {say(SESSION.reject)}
          </Button>
          <Button large kind="primary" disabled={busy} onClick={answerWith('once')}>
            {say(SCOPES.once)}
          </Button>
        </span>
      </footer>
    </section>
  )
}

// The rule tester: the same chain as a real call's, stopped before anything runs or anybody is asked.
import { useState, type KeyboardEvent, type ReactNode } from 'react'
import type { Input } from '../../../src/host/routes/contract.ts'
import type { Tone, Trial } from '../../../src/host/routes/views.ts'
import type { Wording } from '../../../src/model/language.ts'
import { DEFAULT_PRESET, PRESETS, type Settler } from '../../../src/model/preset.ts'
import { SESSION } from '../../../src/text/page/session.ts'
import { SETTINGS } from '../../../src/text/page/settings.ts'
import { PRESET_WORDING } from '../../../src/text/presets.ts'
import { call, useLoaded } from '../api.ts'
import { useSay } from '../language.ts'
import { Button, Failure, Note, Select } from '../ui/controls.tsx'
import { ExplanationFacts } from '../ui/explanation.tsx'
import type { IconName } from '../ui/icon.tsx'
import { useSettings } from './store.ts'

const REVIEWED = ['shield', 'accent', SETTINGS.wouldReview] as const
const OUTCOMES: Readonly<Record<Settler, readonly [IconName, Tone, Wording]>> = {
  run: ['ran', 'good', SETTINGS.wouldRun],
  block: ['blocked', 'bad', SETTINGS.wouldBlock],
  person: ['person', 'warn', SETTINGS.wouldAsk],
  reviewer: REVIEWED,
  'reviewer-alone': REVIEWED,
  'reviewer-then-person': REVIEWED,
}

function Result({ trial }: { trial: Trial }): ReactNode {
  const say = useSay()
  const [icon, tone, outcome] = OUTCOMES[trial.settler]
  return (
    <>
      <Note icon={icon} tone={tone}>
        <strong>{say(outcome)}</strong>
        <p>{say(trial.headline)}</p>
      </Note>
      {trial.statements.map((statement, index) => (
        <div key={index} className="pg-stack">
          <pre className="pg-code">{statement.text}</pre>
          <dl className="pg-facts">
            <ExplanationFacts {...statement} />
          </dl>
        </div>
      ))}
      {trial.moreStatements > 0 && <p className="pg-hint">{say(SESSION.andMore(trial.moreStatements))}</p>}
      <p className="pg-hint">{say(SETTINGS.judgedIn(trial.workspace))}</p>
    </>
  )
}

export function Tester(): ReactNode {
  const say = useSay()
  const { session, stored } = useSettings()
  const [typed, setTyped] = useState('')
  const [input, setInput] = useState<Input<'test'>>({ command: '', shell: 'bash', preset: DEFAULT_PRESET })
  // A result on show follows the preset and the settings.
  const {
    value: trial,
    failure,
    reload,
  } = useLoaded(async () => (input.command ? call('test', { ...input, session }) : undefined), JSON.stringify([input, stored]))
  const submit = (): void => (typed.trim() === input.command ? reload() : setInput({ ...input, command: typed.trim() }))
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing) return
    event.preventDefault()
    submit()
  }
  return (
    <div className="pg-stack pg-tester">
      <textarea
        className="pg-input"
        rows={Math.min(typed.split('\n').length, 8)}
        spellCheck={false}
        aria-label={say(SETTINGS.command)}
        placeholder="git reset --hard"
        value={typed}
        onChange={(event) => setTyped(event.target.value)}
        onKeyDown={onKeyDown}
      />
      <div className="pg-line">
        <Select
          aria-label={say(SESSION.preset)}
          value={input.preset}
          options={PRESETS.map((preset) => [preset, say(PRESET_WORDING[preset].name)])}
          onChange={(preset) => setInput({ ...input, preset })}
        />
        <Select
          aria-label={say(SETTINGS.shell)}
          value={input.shell}
          options={[
            ['bash', 'Bash'],
            ['pwsh', 'PowerShell'],
          ]}
          onChange={(shell) => setInput({ ...input, shell })}
        />
        <span className="pg-grow" />
        <Button kind="primary" disabled={!typed.trim()} onClick={submit}>
          {say(SETTINGS.test)}
        </Button>
      </div>
      <Failure>{say(failure)}</Failure>
      <div className="pg-stack" role="status" aria-label={say(SETTINGS.result)}>
        {trial && !failure && <Result trial={trial} />}
      </div>
    </div>
  )
}

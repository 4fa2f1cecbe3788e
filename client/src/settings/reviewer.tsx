// Which model reviews. These settings only make sense together, so they are saved together.
import { useState, type ReactNode } from 'react'
import type { Outputs } from '../../../src/host/routes/contract.ts'
import { FIELDS, SETTINGS } from '../../../src/text/page/settings.ts'
import { call, useAction, useLoaded } from '../api.ts'
import { useSay } from '../language.ts'
import { Button, Failure, Note, Select, type Labelled } from '../ui/controls.tsx'
import { Origin, Row, useSaver } from './fields.tsx'
import { useSettings, type Changes, type Values } from './store.ts'

const KEYS = ['classifierProvider', 'classifierModel', 'classifierEndpoint', 'classifierApiKey'] as const

type Draft = Pick<Values, (typeof KEYS)[number]> & { source: 'host' | 'custom' }

/** The key starts empty, since the page never has it. */
function draftOf({ classifierProvider, classifierModel, classifierEndpoint }: Values): Draft {
  return {
    source: classifierEndpoint ? 'custom' : 'host',
    classifierProvider,
    classifierModel,
    classifierEndpoint,
    classifierApiKey: '',
  }
}

function HostModel({ draft, edit, ...aria }: Labelled & { draft: Draft; edit: (change: Partial<Draft>) => void }): ReactNode {
  const say = useSay()
  const { value: models = [] } = useLoaded(() => call('models', {}))
  const idOf = (provider: string, model: string): string => JSON.stringify([provider, model])
  const chosen = idOf(draft.classifierProvider, draft.classifierModel)
  const options = new Map([
    [idOf('', ''), say(SETTINGS.followSession)],
    ...models.map(({ provider, model, name }) => [idOf(provider, model), name] as const),
  ])
  if (!options.has(chosen)) options.set(chosen, [draft.classifierProvider, draft.classifierModel].filter(Boolean).join(' / '))
  const pick = (id: string): void => {
    const [classifierProvider, classifierModel] = JSON.parse(id) as [string, string]
    edit({ classifierProvider, classifierModel })
  }
  return <Select value={chosen} options={[...options]} onChange={pick} {...aria} />
}

function Health({ unsaved }: { unsaved: boolean }): ReactNode {
  const say = useSay()
  const { session } = useSettings()
  const { busy, failure, run } = useAction()
  const [probe, setProbe] = useState<Outputs['probe']>()
  return (
    <div className="pg-stack pg-field-foot">
      <div className="pg-line">
        <Button disabled={busy || unsaved} onClick={() => run(async () => setProbe(await call('probe', { session })))}>
          {say(SETTINGS.testReviewer)}
        </Button>
        <span className="pg-hint pg-grow">{say(unsaved ? SETTINGS.saveFirst : busy ? SETTINGS.testing : SETTINGS.testHint)}</span>
      </div>
      <Failure>{say(failure)}</Failure>
      <div role="status">
        {probe && !busy && !failure && !unsaved && (
          <Note icon={probe.ok ? 'ran' : 'warning'} tone={probe.ok ? 'good' : 'bad'}>
            {say(probe.text)}
          </Note>
        )}
      </div>
    </div>
  )
}

export function ReviewerRoute(): ReactNode {
  const say = useSay()
  const { stored } = useSettings()
  const saver = useSaver()
  const [edits, setEdits] = useState<Partial<Draft>>({})
  const saved = draftOf(stored)
  const draft = { ...saved, ...edits }
  const custom = draft.source === 'custom'
  const changed = KEYS.filter((key) => draft[key].trim() !== saved[key])
  const unsaved = changed.length > 0 || draft.source !== saved.source
  const edit = (change: Partial<Draft>): void => setEdits({ ...edits, ...change })
  const pickSource = (source: Draft['source']): void =>
    setEdits(source === saved.source ? {} : { source, classifierProvider: '', classifierModel: '', classifierEndpoint: '' })
  async function save(): Promise<void> {
    if (custom && !(draft.classifierEndpoint.trim() && draft.classifierModel.trim())) return saver.fail(SETTINGS.endpointNeeded)
    const changes: Changes = Object.fromEntries(changed.map((key) => [key, draft[key].trim()]))
    if (await saver.save(changes)) setEdits({})
  }
  const text = (key: (typeof KEYS)[number], placeholder: string, hint?: ReactNode): ReactNode => (
    <Row
      name={say(FIELDS[key].name)}
      hint={hint}
      control={(aria) => (
        <input
          className="pg-input pg-wide"
          type={key === 'classifierApiKey' ? 'password' : 'text'}
          autoComplete={key === 'classifierApiKey' ? 'new-password' : 'off'}
          spellCheck={false}
          placeholder={placeholder}
          value={draft[key]}
          onChange={(event) => edit({ [key]: event.target.value })}
          {...aria}
        />
      )}
    />
  )
  const removeKey = stored.classifierApiKey && (
    <>
      {say(SETTINGS.keySaved)}{' '}
      <button type="button" className="pg-link" onClick={() => saver.save({ classifierApiKey: '' })}>
        {say(SETTINGS.removeKey)}
      </button>
    </>
  )
  return (
    <>
      <form onSubmit={(event) => (event.preventDefault(), save())}>
        <Row
          name={say(SETTINGS.source)}
          marks={<Origin keys={KEYS} name={say(SETTINGS.source)} saver={saver} />}
          control={(aria) => (
            <Select
              value={draft.source}
              options={[
                ['host', say(SETTINGS.hostModels)],
                ['custom', say(SETTINGS.customEndpoint)],
              ]}
              onChange={pickSource}
              {...aria}
            />
          )}
        />
        {custom ? (
          <>
            {text('classifierEndpoint', 'https://api.example.com/v1')}
            {text('classifierModel', '')}
            {text('classifierApiKey', stored.classifierApiKey && '••••••••', removeKey)}
          </>
        ) : (
          <Row name={say(FIELDS.classifierProvider.name)} control={(aria) => <HostModel draft={draft} edit={edit} {...aria} />} />
        )}
        <Failure>{say(saver.failure)}</Failure>
        {unsaved && (
          <div className="pg-line pg-end pg-field-foot">
            <Button onClick={() => (setEdits({}), saver.fail(undefined))}>{say(SETTINGS.discard)}</Button>
            <Button kind="primary">{say(SETTINGS.save)}</Button>
          </div>
        )}
      </form>
      <Health key={JSON.stringify(saved)} unsaved={unsaved} />
    </>
  )
}

// The built-in rules, whose actions can be changed here, and the user's own, which are only shown.
import { useState, type ReactNode } from 'react'
import type { Action } from '../../../src/config/schema.ts'
import type { BuiltInRuleView, Tone } from '../../../src/host/routes/views.ts'
import { SESSION } from '../../../src/text/page/session.ts'
import { ACTION_NAMES, GROUPS, SETTINGS } from '../../../src/text/page/settings.ts'
import { call, useLoaded } from '../api.ts'
import { useSay } from '../language.ts'
import { Badge, Failure, Search, Select } from '../ui/controls.tsx'
import { Origin, Row, useSaver } from './fields.tsx'
import { useSettings } from './store.ts'

const ACTIONS = Object.keys(ACTION_NAMES) as Action[]
const TONES: Readonly<Record<Action, Tone>> = { allow: 'good', ask: 'warn', deny: 'bad' }

function BuiltInRule({ rule }: { rule: BuiltInRuleView }): ReactNode {
  const say = useSay()
  const { builtinRules } = useSettings().values
  const saver = useSaver()
  const { [rule.id]: own, ...others } = builtinRules
  const usual = say(rule.inherited ? ACTION_NAMES[rule.inherited] : SETTINGS.byTier)
  const options = [
    ['', say(SETTINGS.byDefault(usual))] as const,
    ...ACTIONS.map((action) => [action, say(ACTION_NAMES[action])] as const),
  ]
  const pick = (action: Action | ''): void =>
    void saver.save({ builtinRules: action ? { ...others, [rule.id]: action } : others })
  const hint = (
    <>
      <div>{say(rule.text)}</div>
      <code>{rule.example}</code>
    </>
  )
  return (
    <Row
      name={rule.id}
      hint={hint}
      failure={saver.failure}
      control={(aria) =>
        rule.kind === 'floor' ? (
          <Badge tone="bad">{say(SETTINGS.floor)}</Badge>
        ) : (
          <Select value={own ?? ''} options={options} onChange={pick} {...aria} />
        )
      }
    />
  )
}

export function BuiltInRules(): ReactNode {
  const say = useSay()
  const saver = useSaver()
  const [search, setSearch] = useState('')
  const { value: rules, failure } = useLoaded(() => call('builtInRules', {}), JSON.stringify(useSettings().stored.builtinRules))
  const words = search.toLowerCase().split(/\s+/)
  const found = rules?.filter(({ id, text, example }) =>
    words.every((word) => `${id} ${say(text)} ${example}`.toLowerCase().includes(word)),
  )
  return (
    <>
      <div className="pg-line pg-list-head">
        <Search label={say(SETTINGS.searchRules)} value={search} onChange={setSearch} />
        <Origin keys={['builtinRules']} name={say(GROUPS.builtIn.name)} saver={saver} />
      </div>
      <Failure>{say(failure ?? saver.failure)}</Failure>
      <div className="pg-scroll">
        {found?.map((rule) => (
          <BuiltInRule key={rule.id} rule={rule} />
        ))}
        {found?.length === 0 && (
          <p className="pg-field pg-hint" role="status">
            {say(SETTINGS.noMatch)}
          </p>
        )}
      </div>
    </>
  )
}

export function OwnRules(): ReactNode {
  const say = useSay()
  const { session, stored } = useSettings()
  const { value, failure } = useLoaded(() => call('ownRules', { session }), stored)
  return (
    <>
      <Failure>{say(failure)}</Failure>
      {value?.documents.length === 0 && <p className="pg-field pg-hint">{say(SETTINGS.noRules(value.userFile))}</p>}
      {value?.documents.map(({ file, scope, rules, moreRules }, index) => (
        <section key={index} className="pg-field pg-document">
          <h4>{file ? <code>{file}</code> : say(SETTINGS.inlineRules)}</h4>
          {scope !== 'user' && <p className="pg-hint">{say(scope === 'trusted' ? SETTINGS.trusted : SETTINGS.tightensOnly)}</p>}
          <ul className="pg-stack pg-scroll">
            {rules.map(({ action, enabled, place, summary, reason }, row) => (
              <li key={row}>
                <Badge tone={enabled ? TONES[action] : undefined}>
                  {say(enabled ? ACTION_NAMES[action] : SETTINGS.disabled)}
                </Badge>
                <div className="pg-grow">
                  <code>{summary}</code>
                  <p className="pg-hint">{[place, reason].filter(Boolean).join(' · ')}</p>
                </div>
              </li>
            ))}
          </ul>
          {moreRules > 0 && <p className="pg-hint">{say(SESSION.andMore(moreRules))}</p>}
        </section>
      ))}
    </>
  )
}

// One row for each kind of setting. Each saves by itself, and says why when it cannot.
import { useId, useState, type ReactNode } from 'react'
import type { SettingKey } from '../../../src/host/routes/contract.ts'
import type { Wording } from '../../../src/model/language.ts'
import { CHOICES, FIELDS, SETTINGS } from '../../../src/text/page/settings.ts'
import { useSay } from '../language.ts'
import { Badge, Button, CloseButton, Failure, Select, Switch, type Labelled } from '../ui/controls.tsx'
import { useSettings, type Changes, type Values } from './store.ts'

type KeyOf<Value> = { [Key in keyof typeof FIELDS]: Values[Key] extends Value ? Key : never }[keyof typeof FIELDS]

interface Saver {
  readonly failure: Wording | undefined
  fail(why: Wording | undefined): void
  /** Resolves to whether it was saved. */
  save(changes: Changes): Promise<boolean>
}

export function useSaver(): Saver {
  const settings = useSettings()
  const [failure, fail] = useState<Wording>()
  async function save(changes: Changes): Promise<boolean> {
    fail(undefined)
    const refusal = await settings.save(changes)
    fail(refusal)
    return !refusal
  }
  return { failure, fail, save }
}

/** Marks values that do not come from cordis.yml or the defaults, and resets those that this page saved. */
export function Origin({ keys, name, saver }: { keys: readonly SettingKey[]; name: string; saver: Saver }): ReactNode {
  const say = useSay()
  const { layers } = useSettings()
  const saved = keys.filter((key) => layers[key] === 'saved')
  if (saved.length === 0)
    return keys.some((key) => layers[key] === 'environment') && <Badge>{say(SETTINGS.fromEnvironment)}</Badge>
  const reset = (): void => void saver.save(Object.fromEntries(saved.map((key) => [key, null])))
  return (
    <span className="pg-line" title={say(SETTINGS.overriddenHint)}>
      <Badge>{say(SETTINGS.overridden)}</Badge>
      <button type="button" className="pg-link" aria-label={`${say(SETTINGS.reset)}: ${name}`} onClick={reset}>
        {say(SETTINGS.reset)}
      </button>
    </span>
  )
}

interface RowProps {
  name: string
  hint?: ReactNode
  /** Stands beside the name. */
  marks?: ReactNode
  failure?: Wording
  control: (aria: Labelled) => ReactNode
  /** Stands under the row, at full width. */
  children?: ReactNode
}

export function Row({ name, hint, marks, failure, control, children }: RowProps): ReactNode {
  const say = useSay()
  const id = useId()
  return (
    <div className="pg-field">
      <div className="pg-field-text">
        <div className="pg-line">
          <label htmlFor={id}>{name}</label>
          {marks}
        </div>
        <div id={`${id}hint`} className="pg-hint">
          {hint}
        </div>
      </div>
      {control({ id, 'aria-describedby': `${id}hint ${id}failure` })}
      {children}
      <Failure id={`${id}failure`}>{say(failure)}</Failure>
    </div>
  )
}

function Field({
  setting,
  saver,
  ...row
}: Pick<RowProps, 'control' | 'children'> & { setting: keyof typeof FIELDS; saver: Saver }): ReactNode {
  const say = useSay()
  const name = say(FIELDS[setting].name)
  const marks = <Origin keys={[setting]} name={name} saver={saver} />
  return <Row name={name} hint={say(FIELDS[setting].hint)} marks={marks} failure={saver.failure} {...row} />
}

export function SwitchField({ setting }: { setting: KeyOf<boolean> }): ReactNode {
  const on = useSettings().values[setting]
  const saver = useSaver()
  return (
    <Field
      setting={setting}
      saver={saver}
      control={(aria) => <Switch on={on} onChange={(value) => saver.save({ [setting]: value })} {...aria} />}
    />
  )
}

export function ChoiceField({ setting }: { setting: keyof typeof CHOICES }): ReactNode {
  const say = useSay()
  const value: string = useSettings().values[setting]
  const saver = useSaver()
  const options = Object.entries<Wording>(CHOICES[setting]).map(([option, label]) => [option, say(label)] as const)
  const control = (aria: Labelled): ReactNode => (
    <Select value={value} options={options} onChange={(chosen) => saver.save({ [setting]: chosen })} {...aria} />
  )
  return <Field setting={setting} saver={saver} control={control} />
}

/** `unit` is how many of the setting's own units make one of those shown. It saves on Enter, or when focus leaves. */
export function NumberField({ setting, unit = 1 }: { setting: KeyOf<number>; unit?: number }): ReactNode {
  const shown = String(useSettings().values[setting] / unit)
  const saver = useSaver()
  const [draft, setDraft] = useState<string>()
  async function commit(): Promise<void> {
    if (draft === undefined) return
    // A Chinese input method types full-width digits.
    const number = Number(draft.normalize('NFKC').trim() || NaN)
    if (!Number.isFinite(number)) return saver.fail(SETTINGS.notANumber)
    setDraft(undefined)
    await saver.save({ [setting]: unit === 1 ? number : Math.round(number * unit) })
  }
  const control = (aria: Labelled): ReactNode => (
    <input
      className="pg-input pg-number"
      inputMode="decimal"
      value={draft ?? shown}
      aria-invalid={!!saver.failure}
      onChange={(event) => setDraft(event.target.value)}
      onBlur={commit}
      onKeyDown={(event) => event.key === 'Enter' && commit()}
      {...aria}
    />
  )
  return <Field setting={setting} saver={saver} control={control} />
}

export function ListField({ setting }: { setting: KeyOf<string[]> }): ReactNode {
  const say = useSay()
  const entries = useSettings().values[setting]
  const saver = useSaver()
  const [draft, setDraft] = useState('')
  async function add(): Promise<void> {
    const entry = draft.trim()
    if (entry && (await saver.save({ [setting]: [...new Set([...entries, entry])] })))
      setDraft((typed) => (typed === draft ? '' : typed))
  }
  const control = (aria: Labelled): ReactNode => (
    <form className="pg-line pg-wide" onSubmit={(event) => (event.preventDefault(), add())}>
      <input
        className="pg-input pg-grow"
        spellCheck={false}
        value={draft}
        aria-invalid={!!saver.failure}
        onChange={(event) => setDraft(event.target.value)}
        {...aria}
      />
      <Button label={`${say(SETTINGS.add)}: ${say(FIELDS[setting].name)}`} disabled={!draft.trim()}>
        {say(SETTINGS.add)}
      </Button>
    </form>
  )
  return (
    <Field setting={setting} saver={saver} control={control}>
      {entries.length > 0 && (
        <ul className="pg-line pg-wide pg-chips">
          {Array.from(new Set(entries), (entry) => (
            <li key={entry}>
              <code>{entry}</code>
              <CloseButton
                label={`${say(SETTINGS.remove)}: ${entry}`}
                onClick={() => saver.save({ [setting]: entries.filter((other) => other !== entry) })}
              />
            </li>
          ))}
        </ul>
      )}
    </Field>
  )
}

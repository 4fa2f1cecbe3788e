// One row for each tier: the presets that it governs, who settles there, and its switch.
import type { ReactNode } from 'react'
import type { TierView } from '../../../src/host/routes/views.ts'
import { TIERS, type Tier } from '../../../src/model/preset.ts'
import { ACTION_NAMES, SETTINGS, SETTLERS } from '../../../src/text/page/settings.ts'
import { PRESET_WORDING } from '../../../src/text/presets.ts'
import { useSay } from '../language.ts'
import { Select, Switch, type Labelled } from '../ui/controls.tsx'
import { Origin, Row, useSaver } from './fields.tsx'
import { useSettings } from './store.ts'

const SWITCHES = [...new Set(Object.values(TIERS).map((tier) => tier.switch))]

function TierRow({ setting, presets }: { setting: Tier['switch']; presets: readonly TierView[] }): ReactNode {
  const say = useSay()
  const { values, stored } = useSettings()
  const saver = useSaver()
  const value = values[setting]
  const name = presets.map(({ preset }) => say(PRESET_WORDING[preset].name)).join(' / ')
  const tier = presets.find(({ offered }) => offered)
  const settles = !tier
    ? SETTINGS.notOffered
    : stored[setting] === 'off'
      ? SETTINGS.standsDown
      : SETTINGS.settles(SETTLERS[tier.finding], SETTLERS[tier.residual])
  const hint = value === 'ask' || value === 'block' ? `${say(settles)} ${say(SETTINGS.offChecksNothing)}` : say(settles)
  const flip = (on: boolean): void =>
    void saver.save(setting === 'guard.mode' ? { [setting]: on ? 'ask' : 'off' } : { [setting]: on })
  const control = (aria: Labelled): ReactNode => (
    <>
      {(value === 'ask' || value === 'block') && (
        <Select
          aria-label={say(SETTINGS.guardMode)}
          value={value}
          options={[
            ['ask', say(ACTION_NAMES.ask)],
            ['block', say(SETTINGS.block)],
          ]}
          onChange={(mode) => saver.save({ 'guard.mode': mode })}
        />
      )}
      <Switch on={value !== false && value !== 'off'} onChange={flip} {...aria} />
    </>
  )
  const marks = (
    <>
      <code className="pg-hint">{presets.map(({ preset }) => preset).join(', ')}</code>
      <Origin keys={[setting]} name={name} saver={saver} />
    </>
  )
  return <Row name={name} hint={hint} marks={marks} failure={saver.failure} control={control} />
}

export function Tiers(): ReactNode {
  const { tiers } = useSettings()
  return SWITCHES.map((setting) => (
    <TierRow key={setting} setting={setting} presets={tiers.filter(({ preset }) => TIERS[preset].switch === setting)} />
  ))
}

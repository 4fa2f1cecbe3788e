// The gate's page in the host's settings: the tiers and the tester first, and the rest folded away.
import { useState, type ReactNode } from 'react'
import { SESSION } from '../../../src/text/page/session.ts'
import { GROUPS, SETTINGS, type Caption } from '../../../src/text/page/settings.ts'
import { useSay } from '../language.ts'
import { currentFeed } from '../session/feed.ts'
import { Failure, Note } from '../ui/controls.tsx'
import { Icon } from '../ui/icon.tsx'
import { ChoiceField, ListField, NumberField, SwitchField } from './fields.tsx'
import { Grants } from './grants.tsx'
import { ReviewerRoute } from './reviewer.tsx'
import { BuiltInRules, OwnRules } from './rules.tsx'
import { SettingsContext, useSettings, useSettingsSource } from './store.ts'
import { Tester } from './tester.tsx'
import { Tiers } from './tiers.tsx'

const SECOND = 1000
const MEGABYTE = 1024 * 1024

/** A folded card loads nothing until it is opened. */
function Card({ caption, unfolded = false, children }: { caption: Caption; unfolded?: boolean; children: ReactNode }): ReactNode {
  const say = useSay()
  const [open, setOpen] = useState(unfolded)
  return (
    <section className="pg-card" data-open={open} aria-label={say(caption.name)}>
      <h3>
        <button type="button" aria-expanded={open} onClick={() => setOpen(!open)}>
          <span className="pg-grow">
            <strong>{say(caption.name)}</strong> <span>{say(caption.hint)}</span>
          </span>
          <Icon name="chevron" />
        </button>
      </h3>
      {open && <div className="pg-card-body">{children}</div>}
    </section>
  )
}

function Problems(): ReactNode {
  const say = useSay()
  const { problems, unusable } = useSettings()
  if (problems.length === 0) return null
  const broken = problems.some(({ severity }) => severity === 'error')
  return (
    <Note icon="warning" tone={broken ? 'bad' : 'warn'}>
      <ul className="pg-stack pg-scroll" role={broken ? 'alert' : undefined}>
        {unusable && (
          <li>
            <strong>{say(SETTINGS.unusable)}</strong>
          </li>
        )}
        {problems.map(({ text }, index) => (
          <li key={index}>{say(text)}</li>
        ))}
      </ul>
    </Note>
  )
}

function Cards(): ReactNode {
  const { values } = useSettings()
  return (
    <>
      <Card caption={GROUPS.tiers} unfolded>
        <Tiers />
      </Card>
      <Card caption={GROUPS.tester} unfolded>
        <Tester />
      </Card>
      <Card caption={GROUPS.behaviour}>
        <SwitchField setting="permissiveStrategies.trustAutoAllow" />
        <SwitchField setting="permissiveStrategies.llmAssist" />
        <SwitchField setting="permissiveStrategies.alwaysConfirm" />
        <SwitchField setting="permissiveStrategies.trustEscalation" />
        <SwitchField setting="rulesFallback" />
        <SwitchField setting="scriptReview" />
        <SwitchField setting="maskResults" />
        <NumberField setting="askTimeoutMs" unit={SECOND} />
        <ChoiceField setting="language" />
      </Card>
      <Card caption={GROUPS.reviewer}>
        <ReviewerRoute />
        <ChoiceField setting="classifierEffort" />
        <NumberField setting="riskTimeoutMs" unit={SECOND} />
        <NumberField setting="evidenceBudget.callChars" />
        <NumberField setting="evidenceBudget.scriptChars" />
        <NumberField setting="evidenceBudget.messageChars" />
        <ChoiceField setting="manualOverride" />
        <ChoiceField setting="auditDetail" />
      </Card>
      <Card caption={GROUPS.grants}>
        <Grants />
        <SwitchField setting="riskLearning" />
        {values.riskLearning && <NumberField setting="riskThreshold" />}
        {values.riskLearning && <SwitchField setting="riskSediment" />}
      </Card>
      <Card caption={GROUPS.undo}>
        <SwitchField setting="undo.enabled" />
        <NumberField setting="undo.maxAgeDays" />
        <NumberField setting="undo.maxTotalBytes" unit={MEGABYTE} />
        <NumberField setting="undo.maxBytesPerCall" unit={MEGABYTE} />
        <NumberField setting="undo.maxFilesPerCall" />
        <SwitchField setting="sessionSweep" />
      </Card>
      <Card caption={GROUPS.builtIn}>
        <BuiltInRules />
      </Card>
      <Card caption={GROUPS.ownRules}>
        <OwnRules />
      </Card>
      <Card caption={GROUPS.lists}>
        <ListField setting="credentialPaths" />
        <ListField setting="denyKeywords" />
        <ListField setting="denyKeywordsExtra" />
        <ListField setting="extraOperationArgKeys" />
        <ListField setting="extraContentArgKeys" />
        <ListField setting="guard.allowPatterns" />
      </Card>
      <Card caption={GROUPS.network}>
        <SwitchField setting="networkEnabled" />
        {values.networkEnabled && <ChoiceField setting="networkMode" />}
        {values.networkEnabled && values.networkMode === 'whitelist' && <ChoiceField setting="networkUnlisted" />}
        {values.networkEnabled && <ChoiceField setting="networkLoopback" />}
      </Card>
    </>
  )
}

export function SettingsPage(): ReactNode {
  const say = useSay()
  const { settings, failure } = useSettingsSource(currentFeed().session)
  return (
    <div className="pg pg-settings">
      <h2>{say(GROUPS.page.name)}</h2>
      <p className="pg-intro">{say(GROUPS.page.hint)}</p>
      <Failure>{say(failure)}</Failure>
      {settings ? (
        <SettingsContext.Provider value={settings}>
          <Problems />
          <Cards />
        </SettingsContext.Provider>
      ) : (
        !failure && <p className="pg-hint">{say(SESSION.loading)}</p>
      )}
    </div>
  )
}

// The routes of the settings page: values, the reviewer and grants.
import { isDeepStrictEqual } from 'node:util'
import type { ConfigSource, SettingsView } from '../../config/source.ts'
import type { Wording } from '../../model/language.ts'
import { PRESETS } from '../../model/preset.ts'
import { isGated, settlersOf } from '../../policy/tiers.ts'
import { describeProblem } from '../../text/config.ts'
import { describeGrant } from '../../text/grants.ts'
import { MASK } from '../../text/mask.ts'
import { SETTINGS } from '../../text/page/settings.ts'
import { describeFailure } from '../../text/reviewer.ts'
import { SETTING_KEYS, type Handlers, type Input, type PageSettings, type SettingKey } from './contract.ts'
import { inBoth } from './present.ts'
import { rootOf, workspaceOf, type Services } from './services.ts'

const SAVE_ATTEMPTS = 3
const MAX_PROBLEMS = 50

type Changes = Input<'save'>['changes']

function pageSettings(source: ConfigSource, workspace: string | undefined): PageSettings {
  const { values, layers } = source.view()
  const { config, problems, unusable } = source.current(workspace)
  const pick = (from: Record<SettingKey, unknown>): object => Object.fromEntries(SETTING_KEYS.map((key) => [key, from[key]]))
  return {
    values: pick(values) as PageSettings['values'],
    layers: pick(layers),
    problems: problems
      .slice(0, MAX_PROBLEMS)
      .map((problem) => ({ severity: problem.severity, text: inBoth((language) => describeProblem(problem, language)) })),
    unusable,
    tiers: PRESETS.map((preset) => ({ preset, offered: isGated(config, preset), ...settlersOf(preset, config) })),
  }
}

const originOf = (address: unknown): string | undefined =>
  URL.canParse(String(address)) ? new URL(String(address)).origin : undefined

/** Whoever could point a stored key at a server of their own could read it there. */
function movesKey({ values, inherited }: SettingsView, changes: Changes): boolean {
  const after = (key: SettingKey): unknown => (changes[key] === null ? inherited[key] : (changes[key] ?? values[key]))
  const server = originOf(after('classifierEndpoint'))
  const keyServer = originOf((changes.classifierApiKey === null ? inherited : values).classifierEndpoint)
  return server !== undefined && after('classifierApiKey') === MASK && server !== keyServer
}

/** Resolves to why nothing was saved. Only a key that someone else changed since the page saw it is a conflict. */
async function save(source: ConfigSource, { changes, seen }: Input<'save'>): Promise<Wording | undefined> {
  const keys = Object.keys(changes) as SettingKey[]
  for (let attempt = 0; attempt < SAVE_ATTEMPTS; attempt++) {
    const view = source.view()
    if (keys.some((key) => ![seen[key], changes[key]].some((value) => isDeepStrictEqual(value, view.values[key])))) break
    if (movesKey(view, changes)) return SETTINGS.keyNeededAgain
    // A value put back to what cordis.yml or the default says is no override, and follows that layer again.
    const written = keys.map((key) => [
      key,
      changes[key] !== MASK && isDeepStrictEqual(changes[key], view.inherited[key]) ? null : changes[key],
    ])
    const result = await source.save(Object.fromEntries(written), view.revision)
    if (result.ok) return undefined
    if (result.why !== 'conflict')
      return inBoth((language) => result.problems.map((problem) => describeProblem(problem, language)).join(' '))
  }
  return SETTINGS.conflict
}

export function settingsHandlers(services: Services): Handlers<'settings' | 'save' | 'grants' | 'revoke' | 'models' | 'probe'> {
  const { gate, host } = services
  const settings = async ({ session }: Input<'settings'>): Promise<PageSettings> => {
    const workspace = await workspaceOf(services, session)
    // Rules' examples and allow patterns are tried by the first check, and only then show among the problems.
    await gate.check({ tool: 'bash', args: { command: 'true' }, cwd: workspace ?? process.cwd() })
    return pageSettings(gate.source, workspace)
  }
  return {
    settings,
    save: async (input) => ({ refusal: await save(gate.source, input), settings: await settings(input) }),
    grants: ({ session }) =>
      gate
        .grants({ root: session && rootOf(services, session) })
        .map((grant) => ({
          id: grant.id,
          workspace: grant.workspace,
          text: inBoth((language) => describeGrant(grant, language)),
        })),
    async revoke({ grant, session }) {
      await gate.revoke(grant, session && rootOf(services, session))
      return null
    },
    models: () => services.models(),
    async probe({ session }) {
      const { ok, ms, model, failure } = await gate.reviewer.probe(host.model(session))
      const text = failure ? inBoth((language) => describeFailure(failure, language)) : SETTINGS.healthy(Math.round(ms))
      return { ok, text: inBoth((language) => (model ? `${model}: ${text[language]}` : text[language])) }
    },
  }
}

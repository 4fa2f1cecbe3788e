// The live configuration: settings and rules as they are now, for any workspace. Nothing watches files; each look costs
// one `stat` for each of them, so an edit applies to the very next call.
import type { Machine } from '../machine/machine.ts'
import { locate } from '../machine/places.ts'
import type { Problem } from '../model/problem.ts'
import { RecentMap } from '../model/recent-map.ts'
import { FAULTS } from '../text/config.ts'
import { mask, MASK } from '../text/mask.ts'
import { compileAllowPatterns, type AllowPattern } from './allow-patterns.ts'
import { KEYS, type Key, type Values } from './keys.ts'
import { Layers } from './layers.ts'
import { Report } from './report.ts'
import { readAllowlist } from './rules/allowlist.ts'
import { RulesFile, RulesInput } from './rules/input.ts'
import { locateRules, type Location } from './rules/lookup.ts'
import type { Example, Rule, RulesDocument } from './rules/rule.ts'
import { saveChanges, type Changes, type SaveResult } from './save.ts'
import { ACTIONS, type Action, type Config } from './schema.ts'
import type { Layer, Settings } from './settings.ts'

export type { Settings }

const MAX_WORKSPACES = 256
const MAX_FILES = 1024

/** The settings by dotted key, with no secret in them. */
export interface SettingsView {
  readonly values: Required<Values>
  /** What each would be after a reset. */
  readonly inherited: Required<Values>
  readonly layers: Record<Key, Layer>
  /** Changes whenever settings.yml does. */
  readonly revision: string
}

/** Whether the rule matches the example. */
type TryExample = (rule: Rule, example: Example, settings: Settings) => Promise<boolean>

export interface ConfigSource {
  readonly machine: Machine
  /** Real paths. */
  readonly dshHome: string
  readonly dataDirectory: string
  readonly settingsFile: string
  /** The settings alone, without a look at any rules file. */
  config(): Config
  /** Without a workspace, only the user's own rules. A fault in a file is a problem, never a throw. */
  current(workspace?: string): Settings
  /** As `current`, once the examples of new rules have been tried and `guard.allowPatterns` is compiled. */
  load(workspace: string | undefined, tryExample: TryExample): Promise<Settings>
  view(): SettingsView
  /** Never rejects. With `revision`, saves nothing if settings.yml has changed since that view. */
  save(changes: Changes, revision?: string): Promise<SaveResult>
}

/** What follows from one config, whatever the workspace. */
interface Shared {
  readonly config: Config
  readonly inline: RulesInput
  readonly allowlist: readonly Rule[]
  readonly problems: readonly Problem[]
  /** Undefined until they are compiled. */
  readonly allowPatterns: readonly AllowPattern[] | undefined
}

interface Found extends Location {
  readonly file: RulesFile
}

interface Cached {
  readonly shared: Shared
  readonly found: readonly Found[]
  /** The readings that `settings` was built from. */
  readonly readings: readonly unknown[]
  readonly settings: Settings
}

const strictest = (actions: readonly (Action | undefined)[]): Action | undefined =>
  ACTIONS.findLast((action) => actions.includes(action))
/** An entry that only allows can be skipped without loosening anything. */
const asNotice = (problem: Problem): Problem => ({ ...problem, severity: 'notice' })

function withoutSecrets(values: Required<Values>): Required<Values> {
  return {
    ...values,
    classifierApiKey: values.classifierApiKey ? MASK : '',
    classifierEndpoint: mask(String(values.classifierEndpoint)),
  }
}

class LiveSource implements ConfigSource {
  readonly dshHome: string
  readonly dataDirectory: string
  readonly settingsFile: string
  readonly machine: Machine
  readonly #layers: Layers
  readonly #files = new RecentMap<string, RulesFile>(MAX_FILES)
  readonly #workspaces = new RecentMap<string | undefined, Cached>(MAX_WORKSPACES)
  #shared: Shared | undefined

  constructor(row: unknown, machine: Machine, previous: LiveSource | undefined) {
    this.machine = machine
    this.#layers = new Layers(row, machine, previous && previous.#layers)
    this.dshHome = this.#layers.dshHome
    this.dataDirectory = this.#layers.dataDirectory
    this.settingsFile = this.#layers.file.path
    const earlier = previous?.dshHome === this.dshHome ? previous : undefined
    for (const [key, file] of earlier ? earlier.#files : []) this.#files.set(key, file)
    this.#shared = earlier && earlier.#shared
  }

  config(): Config {
    return this.#layers.current()
  }

  current(workspace?: string): Settings {
    return this.#look(workspace).settings
  }

  async load(workspace: string | undefined, tryExample: TryExample): Promise<Settings> {
    for (;;) {
      const { shared, found, settings } = this.#look(workspace)
      const untried = shared.inline.hasUntriedExamples ? shared.inline : found.find(({ file }) => file.hasUntriedExamples)?.file
      if (untried) await untried.tryExamples((rule, example) => tryExample(rule, example, settings))
      else if (!shared.allowPatterns) await this.#compilePatterns(shared)
      else return settings
    }
  }

  view(): SettingsView {
    const layers = this.#layers
    layers.current()
    return {
      values: withoutSecrets({ ...layers.inherited, ...layers.saved.inForce.values }),
      inherited: withoutSecrets(layers.inherited),
      layers: Object.fromEntries(KEYS.map((key) => [key, layers.layerOf(key)])) as Record<Key, Layer>,
      revision: layers.revision,
    }
  }

  save(changes: Changes, revision?: string): Promise<SaveResult> {
    return saveChanges(this.#layers, this.machine, changes, revision)
  }

  #look(workspace: string | undefined): Cached {
    const config = this.#layers.current()
    const shared = this.#shared?.config === config ? this.#shared : (this.#shared = this.#share(config))
    const cached = this.#workspaces.get(workspace)
    const found = cached?.shared === shared ? cached.found : this.#find(config, workspace)
    const readings: unknown[] = [shared.inline.versions.latest]
    for (const { file } of found) {
      file.refresh()
      readings.push(file.versions.latest)
    }
    if (cached?.shared === shared && readings.every((reading, at) => reading === cached.readings[at])) return cached
    const fresh = { shared, found, readings, settings: this.#assemble(shared, found) }
    this.#workspaces.set(workspace, fresh)
    return fresh
  }

  #share(config: Config): Shared {
    const [machine, layers] = [this.machine, this.#layers]
    const inline = new RulesInput(machine, config.caseInsensitivePaths, this.#shared?.inline)
    const report = new Report(layers.originOf('allowlist'))
    return {
      config,
      inline: inline.read(config.rules, ['rules'], layers.originOf('rules')),
      allowlist: readAllowlist(config.allowlist, machine, report),
      problems: [...layers.problems, ...report.problems.map(asNotice)],
      allowPatterns: config.guard.allowPatterns.length > 0 ? undefined : [],
    }
  }

  async #compilePatterns(shared: Shared): Promise<void> {
    const report = new Report(this.#layers.originOf('guard.allowPatterns'))
    const { patterns, faults } = await compileAllowPatterns(shared.config.guard.allowPatterns)
    for (const fault of faults) report.add('notice', ['guard.allowPatterns'], fault)
    if (this.#shared === shared)
      this.#shared = { ...shared, allowPatterns: patterns, problems: [...shared.problems, ...report.problems] }
  }

  #find(config: Config, workspace: string | undefined): Found[] {
    const [machine, ignoreCase] = [this.machine, config.caseInsensitivePaths]
    const real = workspace === undefined ? undefined : locate(machine, workspace)
    return locateRules(config, machine, this.dataDirectory, real).map((location) => {
      const required = location.role === 'required' || location.role === 'fallback'
      const key = `${ignoreCase} ${required} ${location.path}`
      const file = this.#files.get(key) ?? new RulesFile(machine, ignoreCase, location.path, required)
      this.#files.set(key, file)
      return { ...location, file }
    })
  }

  #assemble(
    { config, inline, allowlist, allowPatterns = [], problems: settingProblems }: Shared,
    found: readonly Found[],
  ): Settings {
    const hasSearchHit = found.some(({ role, file }) => role === 'searched' && file.exists)
    const inputs = [{ scope: 'user', file: inline } as const, ...found.filter(({ role }) => role !== 'fallback' || !hasSearchHit)]
    const documents: RulesDocument[] = inputs.map(({ scope, file }) => ({ ...file.versions.inForce, scope }))
    documents.splice(1, 0, { scope: 'user', rules: allowlist, digest: '' })
    const stated = (scope: Location['scope']): Action | undefined =>
      strictest(documents.map((document) => (document.scope === scope ? document.defaultAction : undefined)))
    const own = config.defaultAction === 'deny' ? 'deny' : (stated('user') ?? config.defaultAction)
    const report = new Report(this.#layers.originOf('defaultAction'))
    if (own !== config.defaultAction && this.#layers.layerOf('defaultAction') !== 'default')
      report.add('notice', ['defaultAction'], FAULTS.overridden(own))
    const problems = [...settingProblems, ...report.problems, ...inputs.flatMap(({ file }) => file.versions.latest.problems)]
    const pathsOf = (scope: Location['scope']): string[] => [
      ...new Set(found.flatMap((each) => (each.scope === scope ? [each.path, this.machine.realPath(each.path)] : []))),
    ]
    return {
      config,
      documents: documents.filter(({ rules, defaultAction }) => rules.length > 0 || defaultAction !== undefined),
      allowPatterns,
      defaultAction: strictest([own, stated('workspace')]) ?? own,
      problems: problems.sort((left, right) => left.severity.localeCompare(right.severity)),
      unusable: this.#layers.unusable || inputs.some(({ file }) => file.versions.unusable),
      userRuleFiles: pathsOf('user'),
      workspaceRuleFiles: pathsOf('workspace'),
    }
  }
}

/** `previous` is the source that this one replaces after a live edit of the row; its last good versions carry over. */
export function createConfigSource(row: unknown, machine: Machine, previous?: ConfigSource): ConfigSource {
  return new LiveSource(row, machine, previous instanceof LiveSource ? previous : undefined)
}

// The routes, once: the server checks each request against these schemas, and the page imports only their types.
import * as z from 'zod/mini'
import type { AuditTotals } from '../../model/audit.ts'
import type { ChangeDiff, UndoUsage } from '../../model/change.ts'
import type { Wording } from '../../model/language.ts'
import { PRESETS } from '../../model/preset.ts'
import type * as views from './views.ts'

/** The settings that the page may read and change. None of them names a file for the gate to open. */
export const SETTING_KEYS = [
  'permissive',
  'safenetAsk',
  'safenetPass',
  'yolo',
  'autoReview',
  'guard.mode',
  'guard.allowPatterns',
  'permissiveStrategies.trustAutoAllow',
  'permissiveStrategies.alwaysConfirm',
  'permissiveStrategies.llmAssist',
  'permissiveStrategies.trustEscalation',
  'rulesFallback',
  'scriptReview',
  'maskResults',
  'askTimeoutMs',
  'language',
  'classifierProvider',
  'classifierModel',
  'classifierEffort',
  'classifierEndpoint',
  'classifierApiKey',
  'riskTimeoutMs',
  'evidenceBudget.callChars',
  'evidenceBudget.scriptChars',
  'evidenceBudget.messageChars',
  'manualOverride',
  'auditDetail',
  'riskLearning',
  'riskThreshold',
  'riskSediment',
  'undo.enabled',
  'undo.maxAgeDays',
  'undo.maxTotalBytes',
  'undo.maxBytesPerCall',
  'undo.maxFilesPerCall',
  'sessionSweep',
  'builtinRules',
  'credentialPaths',
  'denyKeywords',
  'denyKeywordsExtra',
  'extraOperationArgKeys',
  'extraContentArgKeys',
  'networkEnabled',
  'networkMode',
  'networkUnlisted',
  'networkLoopback',
] as const satisfies readonly (keyof views.FlatConfig)[]

export type SettingKey = (typeof SETTING_KEYS)[number]
export type PageSettings = views.SettingsView<SettingKey>

const textOf = (min: number, max: number): z.ZodMiniString<string> => z.string().check(z.minLength(min), z.maxLength(max))
const id = textOf(1, 200)
const cursor = z.optional(z.int().check(z.nonnegative()))
const scope = z.enum(['once', 'session', 'always'])
/** The config's own schema judges the values, so that its messages name the cause. */
const settings = z.partialRecord(z.enum(SETTING_KEYS), z.json())
/** The session on the page, which says which workspace is meant. */
const nearSession = z.strictObject({ session: z.optional(id) })

export const SESSION_INPUTS = {
  decisions: z.strictObject({
    session: id,
    filter: z.enum(['all', 'asked', 'blocked', 'changed']),
    search: textOf(0, 200),
    before: cursor,
    after: cursor,
  }),
  totals: z.strictObject({ session: id }),
  choose: z.strictObject({ session: id, question: id, scope }),
  answer: z.strictObject({ session: id, question: id, answer: z.union([scope, z.literal('reject')]) }),
  allow: z.strictObject({ session: id, decision: id, scope }),
  diff: z.strictObject({ session: id, change: id, start: cursor }),
  undo: z.strictObject({ session: id, change: id, force: z.boolean() }),
  usage: z.strictObject({ session: id }),
  clear: z.strictObject({ session: id, everySession: z.boolean() }),
}

/** Like the host's own settings, these are closed to other machines unless the host has a login. */
export const SETTINGS_INPUTS = {
  settings: nearSession,
  /** Null resets a key. `seen` holds what the page last saw of each changed key. */
  save: z.extend(nearSession, { changes: settings, seen: settings }),
  builtInRules: z.strictObject({}),
  ownRules: nearSession,
  grants: nearSession,
  revoke: z.extend(nearSession, { grant: id }),
  models: z.strictObject({}),
  probe: nearSession,
  test: z.extend(nearSession, { command: textOf(1, 20_000), shell: z.enum(['bash', 'pwsh']), preset: z.enum(PRESETS) }),
}

/** The query of the event stream. `preset` is the one on the page, for a session that the host has not loaded yet. */
export const WATCH_INPUT = z.strictObject({ session: id, preset: z.optional(id) })

export interface Outputs {
  decisions: views.DecisionPage
  totals: AuditTotals
  choose: null
  answer: null
  allow: null
  /** Null when the call changed nothing, or its saved files are gone. */
  diff: ChangeDiff | null
  undo: views.UndoReply
  usage: { readonly session: UndoUsage; readonly all: UndoUsage }
  clear: null
  settings: PageSettings
  /** `refusal` says why nothing was saved. */
  save: { readonly settings: PageSettings; readonly refusal?: Wording }
  builtInRules: readonly views.BuiltInRuleView[]
  ownRules: { readonly documents: readonly views.RulesDocumentView[]; readonly userFile: string }
  grants: readonly views.GrantView[]
  revoke: null
  models: readonly views.ModelChoice[]
  probe: { readonly ok: boolean; readonly text: Wording }
  test: views.Trial
}

type Schemas = typeof SESSION_INPUTS & typeof SETTINGS_INPUTS

export type RouteName = keyof Schemas
export type Input<Name extends RouteName> = z.output<Schemas[Name]>
export type WatchInput = z.output<typeof WATCH_INPUT>
export type Handlers<Names extends RouteName> = {
  readonly [Name in Names]: (input: Input<Name>) => Outputs[Name] | Promise<Outputs[Name]>
}

/** The body of every reply but a 200. */
export interface Refused {
  readonly message: Wording
}

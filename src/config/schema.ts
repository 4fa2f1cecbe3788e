// Every setting, once: its type, default and description. docs/configuration.md is generated from this file.
// The host loads this at its start, so the project uses zod's small build throughout.
import * as z from 'zod/mini'
import { PRESETS } from '../model/preset.ts'

const MINUTE = 60_000
const DAY = 24 * 60 * MINUTE
const MEGABYTE = 1024 * 1024

export const ACTIONS = ['allow', 'ask', 'deny'] as const
export type Action = (typeof ACTIONS)[number]

function setting<Type extends z.ZodMiniType>(
  type: Type,
  fallback: z.util.NoUndefined<z.output<Type>>,
  description: string,
): z.ZodMiniDefault<Type> {
  const field = z._default(type, fallback)
  z.globalRegistry.add(field as z.ZodMiniType, { description })
  return field
}

const [SWITCH, TEXT] = [z.boolean(), z.string().check(z.trim())]
const LIST = z.array(TEXT)

const flag = (fallback: boolean, description: string): z.ZodMiniDefault<typeof SWITCH> => setting(SWITCH, fallback, description)
const text = (description: string): z.ZodMiniDefault<typeof TEXT> => setting(TEXT, '', description)
const list = (description: string): z.ZodMiniDefault<typeof LIST> => setting(LIST, [], description)
const whole = (fallback: number, min: number, max: number, description: string): z.ZodMiniDefault<z.ZodMiniNumberFormat> =>
  setting(z.int().check(z.gte(min), z.lte(max)), fallback, description)
const group = <Shape extends z.core.$ZodLooseShape>(shape: Shape): z.ZodMiniPrefault<z.ZodMiniObject<Shape>> =>
  z.prefault(z.object(shape), {} as never)

const general = {
  language: setting(
    z.enum(['auto', 'en', 'zh']),
    'auto',
    "The language of denials, questions and commands. `auto` follows the host's, else the system's.",
  ),
  gatePresets: setting(
    LIST,
    [...PRESETS],
    "The presets under which the gate acts. `['*']` means every preset, and an empty list means the default.",
  ),
  askTimeoutMs: whole(0, 0, DAY, 'Turns a question that nobody answered in this time into a denial. `0` waits for ever.'),
  dshHome: text("The host's home. Empty means `$DSH_HOME`, else `~/.dsh`. Row only."),
}

const tiers = {
  permissive: flag(true, 'The tier of `permissive` and `permissive-full`. A tier that is off sends every open call to a person.'),
  safenetAsk: flag(true, 'The tier of `permissive-snet`.'),
  safenetPass: flag(true, 'The tier of `permissive-mech`.'),
  yolo: flag(true, 'The tier of `permissive-yolo`.'),
  autoReview: flag(true, 'The tier of `auto-review`.'),
  guard: group({
    mode: setting(
      z.enum(['block', 'ask', 'off']),
      'ask',
      'What `guarded-full-access` does with a dangerous call: refuse it, ask a person, or stand down.',
    ),
    allowPatterns: list(
      'Regular expressions in RE2 syntax. Under `guarded-full-access` each clears the statements that it matches, but never a floor.',
    ),
  }),
  permissiveStrategies: group({
    trustAutoAllow: flag(true, 'Routine work runs unasked. Off narrows routine work to reads.'),
    alwaysConfirm: flag(false, 'All but reads go to a person, in tiers that have one.'),
    llmAssist: flag(false, 'The reviewer answers residual calls under `permissive` and `permissive-full`.'),
    trustEscalation: flag(true, "Answers a cleared call's own request to leave the sandbox, when all that it does is known."),
  }),
  rulesFallback: flag(
    false,
    'While the reviewer gives no verdict, `permissive` and `permissive-full` settle calls as `permissive-mech` does.',
  ),
}

const judging = {
  builtinRules: setting(
    z.record(z.string(), z.enum(ACTIONS)),
    {},
    'Changes built-in rules by id or glob, as in `{git.stash-*: ask}`. The most exact entry wins. Floors stay.',
  ),
  allowProtectedBranchPush: flag(false, 'Makes force-pushing or deleting a protected branch a finding instead of a floor.'),
  credentialPaths: list(
    'More paths that may never be read, sent or changed. `~/` is home, and a relative glob matches at any depth.',
  ),
  scriptReview: flag(true, 'Reads the body of each script that a call runs, and judges it like a typed command.'),
  maskResults: flag(
    true,
    "Masks the workspace's secrets and well-known token shapes in tool results before the model sees them.",
  ),
  autoAllowTools: list('Exact names of tools that count as routine. Floors, deny rules and findings still hold.'),
  extraContentArgKeys: list('More argument keys that hold prose. A command or a path is judged even when it is listed here.'),
  extraOperationArgKeys: list('More argument keys that hold an operation. This list wins over `extraContentArgKeys`.'),
}

const rules = {
  defaultAction: setting(
    z.enum(ACTIONS),
    'ask',
    "What becomes of a residual call; `ask` hands it to the tier. A rules document's own value wins, but not over `deny`.",
  ),
  rules: setting(z.unknown(), {}, 'A rules document, inline. It applies together with the rules files.'),
  rulesFile: text(
    'Your rules file, which must then exist. Empty means `$DSH_HOME/perm-gate/rules.yml`, if there is one. Row only.',
  ),
  searchUp: flag(false, 'Looks for a relative `rulesFile` in the workspace and each folder above it. Those files only tighten.'),
  maxChainLength: whole(10, 1, 50, 'How many folders `searchUp` looks in.'),
  fallbackPath: text('The rules file to use when `searchUp` finds none.'),
  caseInsensitivePaths: flag(true, 'The `paths` of a rule ignore letter case.'),
  allowlist: list('Commands to allow, such as `npm run deploy`. Each entry is an allow rule with that `command`.'),
  denyKeywords: list('Words and phrases that deny any operation in which they occur.'),
  denyKeywordsExtra: list('More of the same, so that one layer can add to the keywords of another.'),
  denyKeywordExemptTools: list('Exact names of tools that keywords do not apply to.'),
}

const reviewer = {
  classifierProvider: text("The host's provider for the reviewer. Empty follows the session."),
  classifierModel: text("The reviewer's model. Empty follows the session."),
  classifierEffort: setting(
    z.enum(['', 'off', 'low', 'medium', 'high']),
    '',
    "The reviewer's reasoning effort. Empty leaves the choice to the gate.",
  ),
  classifierEndpoint: text("The base or full URL of an OpenAI-compatible server, to use in place of the host's models."),
  classifierApiKey: text('The key for `classifierEndpoint`. It is never logged or shown.'),
  riskTimeoutMs: whole(20_000, 1000, 10 * MINUTE, 'The time limit of one attempt to review. There is one retry.'),
  evidenceBudget: group({
    callChars: whole(32_000, 100, 4_000_000, 'The most characters of a call that the reviewer takes. More is unreadable.'),
    scriptChars: whole(96_000, 100, 4_000_000, 'The same for the script bodies of one call.'),
    messageChars: whole(16_000, 100, 4_000_000, "The most characters of the user's own messages that the reviewer sees."),
  }),
  manualOverride: setting(
    z.enum(['denied-and-unavailable', 'unavailable', 'never']),
    'denied-and-unavailable',
    'When a person may overrule the reviewer under `auto-review`.',
  ),
  auditDetail: setting(z.enum(['summary', 'full']), 'summary', "`full` also logs the reviewer's evidence, masked."),
}

const memory = {
  grantTtlMs: whole(5 * MINUTE, 1, 30 * DAY, 'How long leave for one exact retry lasts.'),
  grantMaxUses: whole(1, 1, 1_000_000, 'How often that retry may run.'),
  riskLearning: flag(false, 'Learns residual operations that a person keeps approving, for each workspace.'),
  riskThreshold: whole(3, 1, 10, 'The approvals after which an operation is learned. A rejection resets the count.'),
  riskSediment: flag(true, 'A learned operation skips the reviewer too.'),
  learningTtlDays: whole(30, 1, 3650, 'Days after its last approval at which an operation is forgotten.'),
}

const undo = {
  undo: group({
    enabled: flag(true, 'Saves what a call will delete or overwrite, before it runs.'),
    maxFilesPerCall: whole(10_000, 1, 10_000_000, 'The most files saved for one call.'),
    maxBytesPerCall: whole(256 * MEGABYTE, 1, 2 ** 50, 'The most bytes saved for one call.'),
    maxTotalBytes: whole(2048 * MEGABYTE, 1, 2 ** 50, 'The size of the whole store.'),
    maxAgeDays: whole(14, 1, 3650, 'Days after which saved files are dropped.'),
  }),
  sessionSweep: flag(true, 'Drops the saved files of sessions that the host has archived or forgotten. Audit lines stay.'),
  workspaceStoreFile: text("The host's list of sessions. Empty means `$DSH_HOME/storages/workspace.json`."),
}

const network = {
  networkEnabled: flag(false, 'Holds every host that a call is seen to contact to the network policy.'),
  networkMode: setting(
    z.enum(['deny-all', 'whitelist', 'allow-all']),
    'whitelist',
    'What becomes of a host that no `network` rule names: denied, left to `networkUnlisted`, or let through.',
  ),
  networkUnlisted: setting(z.enum(['ask', 'deny']), 'ask', 'Whether an unlisted or unknown host is put to a person.'),
  networkLoopback: setting(z.enum(['allow', 'policy']), 'allow', "`policy` treats this machine's own addresses as any other."),
  networkGrantTtlMs: whole(30 * MINUTE, 0, DAY, 'How long the approval of a host lasts. `0` means one call.'),
}

/** The settings under the headings of the manual. */
export const SECTIONS = {
  General: general,
  Tiers: tiers,
  Judging: judging,
  Rules: rules,
  Reviewer: reviewer,
  'Grants and learning': memory,
  Undo: undo,
  Network: network,
}

export const configSchema = z.object({ ...general, ...tiers, ...judging, ...rules, ...reviewer, ...memory, ...undo, ...network })

/** All defaults filled. An unset text is empty. */
export type Config = z.output<typeof configSchema>
/** What a user writes: every key is optional. */
export type ConfigInput = z.input<typeof configSchema>

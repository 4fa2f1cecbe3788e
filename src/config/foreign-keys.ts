// Keys that users of other permission plugins have in their config.
import type { Wording } from '../model/language.ts'
import { NO_EFFECT } from '../text/config.ts'
import type { Key } from './keys.ts'

export const RENAMED: Readonly<Record<string, Key>> = { mode: 'guard.mode', allowPatterns: 'guard.allowPatterns' }

const BY_REASON: readonly (readonly [Wording, readonly string[]])[] = [
  [NO_EFFECT.watch, ['watch', 'watchDebounceMs']],
  [NO_EFFECT.badFile, ['badFilePolicy']],
  [NO_EFFECT.seeded, ['presetRulesSeeded', 'presetRulesVersion']],
  [NO_EFFECT.dataFile, ['learningFile', 'eventsFile', 'snapshotsDir', 'logFile']],
  [NO_EFFECT.proxy, ['networkUnattributed', 'networkBind', 'networkPort', 'networkInjectEnv', 'networkNoProxy']],
  [NO_EFFECT.askTimeout, ['networkAskTimeoutMs']],
  [NO_EFFECT.sandbox, ['sandboxEnabled', 'sandboxMode', 'sandboxProxy', 'sandboxLoopback']],
  [NO_EFFECT.credentials, ['credWriteExemptFamilies']],
  [NO_EFFECT.learningScope, ['learningScope']],
  [NO_EFFECT.source, ['classifierSource', 'classifierEnabled']],
  [NO_EFFECT.other, ['unattendedTiers', 'yoloWorkspaceExempt', 'trajectoryEnabled']],
  [NO_EFFECT.other, ['attentionToast', 'attentionSound', 'attentionMinGapMs']],
]

export const WITHOUT_EFFECT = new Map(BY_REASON.flatMap(([reason, keys]) => keys.map((key) => [key, reason] as const)))

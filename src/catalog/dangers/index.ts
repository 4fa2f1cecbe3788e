import { CODE_DANGERS } from './code.ts'
import type { Danger } from './danger.ts'
import { FILE_DANGERS } from './files.ts'
import { GATE_DANGERS } from './gate.ts'
import { GIT_DANGERS } from './git.ts'
import { SECRET_DANGERS } from './secrets.ts'
import { WINDOWS_DANGERS } from './windows.ts'
import { CLOUD_DANGERS } from './cloud.ts'
import { DATA_DANGERS } from './data.ts'
import { SYSTEM_DANGERS } from './system.ts'

const ALL: readonly (readonly Danger[])[] = [
  // One line for each file, in the order of the reference page.
  FILE_DANGERS,
  WINDOWS_DANGERS,
  GIT_DANGERS,
  SECRET_DANGERS,
  GATE_DANGERS,
  CODE_DANGERS,
  DATA_DANGERS,
  CLOUD_DANGERS,
  SYSTEM_DANGERS,
]

/** Every built-in rule, by id. */
export const DANGERS: ReadonlyMap<string, Danger> = new Map(ALL.flat().map((danger) => [danger.id, danger]))

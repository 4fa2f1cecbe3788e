// The live configuration.
import type { Machine } from '../machine/machine.ts'
import { joinPath } from '../machine/paths.ts'
import { locate } from '../machine/places.ts'
import { configSchema } from './schema.ts'
import type { Settings } from './settings.ts'

export type { Settings }

export interface ConfigSource {
  /** Real paths. */
  readonly dshHome: string
  readonly dataDirectory: string
  /** Never throws. */
  current(workspace?: string): Settings
}

export function createConfigSource(row: unknown, machine: Machine): ConfigSource {
  const parsed = configSchema.safeParse(row ?? {})
  const config = parsed.data ?? configSchema.parse({})
  const dshHome = locate(machine, config.dshHome || machine.env.DSH_HOME || '~/.dsh')
  const dataDirectory = machine.realPath(joinPath(dshHome, 'perm-gate'))
  const settings: Settings = {
    config,
    defaultAction: config.defaultAction,
    problems: [],
    unusable: !parsed.success,
    userRuleFiles: [],
    workspaceRuleFiles: [],
  }
  return { dshHome, dataDirectory, current: () => settings }
}

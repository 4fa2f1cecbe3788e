// Tells the user what the host would not: its logger reaches no terminal.
import { basename } from 'node:path'
import { fileURLToPath } from 'node:url'
import type { Context } from '@deepseek-ai/cordis'
import manifest from '../../package.json' with { type: 'json' }
import type { Wording } from '../model/language.ts'
import { isPreset } from '../model/preset.ts'
import { refusal, statusUnwritten } from '../text/host.ts'
import { languageOf } from './language.ts'
import { service } from './seams.ts'
import { configOf, PACKAGE_NAME, sourceOf } from './state.ts'
import { writeStatus } from './status.ts'

export function warn(line: string): void {
  process.stderr.write(`${PACKAGE_NAME}: ${line}\n`)
}

export const refusalFor = (ctx: Context, cause: Wording): string => refusal(cause, languageOf(ctx, configOf(ctx).language))

/** Leaves word for `doctor`: that the gate is active, or the `cause` for which it refuses calls. */
export function reportStatus(ctx: Context, cause: Wording | undefined): void {
  const { dataDirectory } = sourceOf(ctx)
  // The loader's base is the profile's folder.
  const { baseUrl } = ctx as { baseUrl?: string }
  const status = {
    version: 1,
    profile: baseUrl?.startsWith('file:') ? basename(fileURLToPath(baseUrl)) : 'default',
    pid: process.pid,
    time: new Date().toISOString(),
    pluginVersion: manifest.version,
    state: cause ? 'refusing' : 'active',
    cause,
    presets: service(ctx, 'permissionPresets')?.names?.filter(isPreset) ?? [],
  } as const
  try {
    writeStatus(dataDirectory, status)
  } catch (error) {
    warn(statusUnwritten(error)[languageOf(ctx, configOf(ctx).language)])
  }
}

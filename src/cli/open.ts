// Opens the gate as a profile's host would have it: the plugin's row, the environment and settings.yml.
import { statSync } from 'node:fs'
import { resolve } from 'node:path'
import { styleText } from 'node:util'
import { InvalidArgumentError } from 'commander'
import { resolveLanguage } from '../config/language.ts'
import { PLUGIN, profilesOf, readRow, type Row } from '../config/profile.ts'
import { isMap } from '../config/report.ts'
import { createGate } from '../engine/gate.ts'
import type { Gate } from '../engine/types.ts'
import type { Machine } from '../machine/machine.ts'
import { locate } from '../machine/places.ts'
import type { Language } from '../model/language.ts'
import { plainStyle, type Style } from './render/style.ts'

/** The options that every subcommand takes. */
export interface Where {
  readonly profile?: string
  readonly cwd?: string
  readonly rules?: string
}

export interface Opened {
  readonly gate: Gate
  readonly language: Language
  readonly style: Style
  /** A real path. */
  readonly cwd: string
  readonly row: Row
}

/** `more` is laid over the row's config. */
export type Open = (more?: object) => Promise<Opened>

export const hostHomeOf = (machine: Machine): string => locate(machine, machine.env.DSH_HOME?.trim() || '~/.dsh')

/** The version of the plugin that a profile has, if any. */
export function installedVersion(machine: Machine, profile: string): string | undefined {
  const { text = '' } = machine.readText(
    `${hostHomeOf(machine)}/profiles/${profile}/node_modules/${PLUGIN}/package.json`,
    1 << 20,
  )
  return /"version":\s*"([^"]+)"/.exec(text)?.[1]
}

function chooseProfile(machine: Machine, named: string | undefined): string | undefined {
  const profiles = profilesOf(machine, hostHomeOf(machine))
  if (named !== undefined && !profiles.includes(named))
    throw new InvalidArgumentError(`${hostHomeOf(machine)} has no profile "${named}". It has: ${profiles.join(', ') || 'none'}.`)
  const installed = profiles.filter((profile) => installedVersion(machine, profile))
  const likely = installed.length > 0 ? installed : profiles
  return named ?? (likely.includes('web') ? 'web' : likely[0])
}

function styleOf(language: Language): Style {
  return process.stdout.isTTY && process.stdout.hasColors() ? { language, paint: styleText } : plainStyle(language)
}

export async function openGate(machine: Machine, where: Where, more: object = {}): Promise<Opened> {
  const cwd = locate(machine, where.cwd ?? '.')
  if (!statSync(cwd, { throwIfNoEntry: false })?.isDirectory()) throw new InvalidArgumentError(`--cwd: ${cwd} is not a folder.`)
  const row = readRow(machine, hostHomeOf(machine), chooseProfile(machine, where.profile))
  const given = { ...more, ...(where.rules === undefined ? {} : { rulesFile: resolve(where.rules) }) }
  const base = row.config ?? {}
  const gate = await createGate(isMap(base) ? { ...base, ...given } : base, { machine })
  const language = resolveLanguage(gate.source.config().language, machine.env)
  return { gate, language, style: styleOf(language), cwd, row }
}

export function print(lines: readonly string[], stream: NodeJS.WriteStream = process.stdout): void {
  if (lines.length > 0) stream.write(`${lines.join('\n')}\n`)
}

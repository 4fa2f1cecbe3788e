// `doctor`: whether the gate is installed, active and validly configured, and what to do where it is not.
import { accessSync, constants } from 'node:fs'
import type { Command } from 'commander'
import { profilesOf } from '../config/profile.ts'
import { hasError, isMap } from '../config/report.ts'
import { MAX_FILE_BYTES, readYaml } from '../config/yaml.ts'
import { readStatuses, type HostStatus } from './statuses.ts'
import type { Machine } from '../machine/machine.ts'
import { isRoot, parentOf } from '../machine/paths.ts'
import type { Wording } from '../model/language.ts'
import { isGated } from '../policy/tiers.ts'
import { DOCTOR } from '../text/commands.ts'
import { CONSEQUENCES, describeProblem } from '../text/config.ts'
import { safeLine } from '../text/mask.ts'
import { hostHomeOf, installedVersion, openGate, print, type Opened, type Where } from './open.ts'
import { checkedSettings, ruleCount } from './render/rules.ts'
import { localTime, safeJson } from './render/style.ts'

const MARKS = { ok: ['green', '✓'], note: ['yellow', '!'], fail: ['red', '✗'] } as const

type Check = readonly [result: keyof typeof MARKS, message: Wording]

function statusChecks(status: HostStatus | undefined, version: string): Check[] {
  if (!status) return [['note', DOCTOR.neverStarted]]
  if (status.state === 'refusing') return [['fail', DOCTOR.refusing(status.cause)]]
  const checks: Check[] = [['ok', status.running ? DOCTOR.active(status.pid) : DOCTOR.wasActive(localTime(status.time))]]
  if (status.running && status.pluginVersion !== version) checks.push(['note', DOCTOR.stale(status.pluginVersion)])
  if (status.presets.length === 0) checks.push(['note', DOCTOR.noPresets])
  return checks
}

async function settingsChecks({ gate, cwd, row }: Opened): Promise<Check[]> {
  const settings = await checkedSettings(gate, cwd)
  const problems = [...row.problems, ...settings.problems]
  const checks = problems.map((problem): Check => {
    const message = { en: describeProblem(problem, 'en'), zh: describeProblem(problem, 'zh') }
    return [problem.severity === 'error' ? 'fail' : 'note', message]
  })
  if (!hasError(problems)) return [['ok', DOCTOR.valid(ruleCount(settings))], ...checks]
  return settings.unusable ? [...checks, ['note', CONSEQUENCES.onlyReads]] : checks
}

/** Hosts that keep the default preset elsewhere have no such file, and then nothing is said. */
function defaultPresetChecks({ gate: { machine, source } }: Opened): Check[] {
  const file = `${hostHomeOf(machine)}/settings.yaml`
  const yaml = readYaml(machine.readText(file, MAX_FILE_BYTES).text ?? '', file)
  const permission = !yaml.problem && isMap(yaml.value) ? yaml.value.permission : undefined
  const preset = isMap(permission) ? permission.defaultPreset : undefined
  if (typeof preset !== 'string') return []
  return [isGated(source.config(), preset) ? ['ok', DOCTOR.gatedByDefault(preset)] : ['note', DOCTOR.ungatedByDefault]]
}

async function profileChecks(machine: Machine, where: Where, profile: string): Promise<Check[]> {
  const version = installedVersion(machine, profile)
  if (version === undefined) return [[where.profile === undefined ? 'note' : 'fail', DOCTOR.notInstalled(profile)]]
  const opened = await openGate(machine, { ...where, profile })
  const status = readStatuses(opened.gate.source.dataDirectory).find((each) => each.profile === profile)
  const state: Check[] = opened.row.disabled ? [['fail', DOCTOR.disabled]] : statusChecks(status, version)
  return [['ok', DOCTOR.installed(version)], ...state, ...(await settingsChecks(opened))]
}

function isWritable(machine: Machine, folder: string): boolean {
  if (!machine.entry(folder) && !isRoot(folder)) return isWritable(machine, parentOf(folder))
  try {
    accessSync(folder, constants.W_OK)
  } catch {
    // No permission, or a read-only disk.
    return false
  }
  return machine.entry(folder)?.kind === 'directory'
}

async function machineChecks(opened: Opened, isInstalled: boolean): Promise<Check[]> {
  const { machine, source } = opened.gate
  const folder = source.dataDirectory
  const notInstalled: Check = ['fail', DOCTOR.noProfile(hostHomeOf(machine))]
  return [
    ...(isInstalled ? defaultPresetChecks(opened) : [notInstalled, ...(await settingsChecks(opened))]),
    isWritable(machine, folder) ? ['ok', DOCTOR.writable(folder)] : ['fail', DOCTOR.unwritable(folder)],
    (await machine.git(opened.cwd, ['--version'])) ? ['ok', DOCTOR.git] : ['note', DOCTOR.noGit],
  ]
}

async function doctor(machine: Machine, where: Where, json: boolean): Promise<void> {
  const opened = await openGate(machine, where)
  const { language, paint } = opened.style
  const all = profilesOf(machine, hostHomeOf(machine))
  const sections: { profile?: string; checks: Check[] }[] = []
  for (const profile of where.profile === undefined ? all : [where.profile])
    sections.push({ profile, checks: await profileChecks(machine, where, profile) })
  sections.push({
    checks: await machineChecks(
      opened,
      all.some((profile) => installedVersion(machine, profile)),
    ),
  })
  const flat = sections.flatMap(({ profile, checks }) =>
    checks.map(([result, message]) => ({ profile, result, message: message[language] })),
  )
  const failures = flat.filter(({ result }) => result === 'fail').length
  if (failures > 0) process.exitCode = 1
  if (json) return print([safeJson({ ok: failures === 0, checks: flat })])
  const lines = sections.flatMap(({ profile, checks }) => [
    paint('bold', safeLine((profile === undefined ? DOCTOR.machine : DOCTOR.profile(profile))[language], 120)),
    ...checks.map(([result, message]) => `  ${paint(MARKS[result][0], MARKS[result][1])} ${safeLine(message[language], 1000)}`),
    '',
  ])
  print([...lines, (failures === 0 ? DOCTOR.healthy : DOCTOR.unhealthy(failures))[language]])
}

export function registerDoctor(program: Command, machine: Machine): void {
  program
    .command('doctor')
    .description('check that the gate is installed, active and validly configured')
    .option('--json', 'answer in JSON')
    .action(({ json }: { json?: true }) => doctor(machine, program.opts<Where>(), json === true))
}

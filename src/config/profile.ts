// Finds the plugin's row in the host's patch files: for the command line, which has no host to hand it over, and to give
// a problem in the row its file and line.
import { isDeepStrictEqual } from 'node:util'
import { CORE_SCHEMA, defineScalarTag, mergeTag } from 'js-yaml'
import type { Machine } from '../machine/machine.ts'
import type { Problem } from '../model/problem.ts'
import { FAULTS, UNREADABLE } from '../text/config.ts'
import { isMap, Report, type Origin, type Path } from './report.ts'
import { MAX_FILE_BYTES, readYaml } from './yaml.ts'

export const PLUGIN = 'dsh-perm-gate'
const PATCH = 'cordis.patch.yml'
const EXPRESSION = Symbol('!!js')

export interface Row {
  readonly config: unknown
  readonly disabled: boolean
  /** Of the parts of `config`. */
  readonly origin: Origin
  readonly problems: readonly Problem[]
}

export function profilesOf(machine: Machine, dshHome: string): string[] {
  const names = (machine.children(`${dshHome}/profiles`, 1000) ?? []).map(({ name }) => name)
  return names.filter((name) => machine.entry(`${dshHome}/profiles/${name}/package.json`)).sort()
}

/** The host applies these in order, and a later row's `config` replaces an earlier one whole. */
function filesOf(dshHome: string, profile: string | undefined): string[] {
  const own = profile === undefined ? [] : ['cordis.yml', PATCH].map((name) => `${dshHome}/profiles/${profile}/${name}`)
  return [...own, `${dshHome}/${PATCH}`]
}

function* ownEntries(list: unknown, path: Path): Generator<[Record<string, unknown>, Path]> {
  if (!Array.isArray(list)) return
  for (const [at, entry] of list.entries()) {
    if (!isMap(entry)) continue
    if (entry.id === PLUGIN || entry.name === PLUGIN) yield [entry, [...path, at]]
    else for (const key of ['insert', 'config']) yield* ownEntries(entry[key], [...path, at, key])
  }
}

function withoutExpressions(value: unknown, path: Path, report: Report): unknown {
  if (value === EXPRESSION) return report.add('notice', path, FAULTS.expression)
  if (Array.isArray(value)) return value.map((part, at) => withoutExpressions(part, [...path, at], report))
  if (!isMap(value)) return value
  return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, withoutExpressions(part, [...path, key], report)]))
}

export function readRow(machine: Machine, dshHome: string, profile: string | undefined): Row {
  const expression = defineScalarTag('tag:yaml.org,2002:js', { resolve: () => EXPRESSION, identify: () => false })
  const schema = CORE_SCHEMA.withTags(mergeTag, expression)
  const problems: Problem[] = []
  let [config, disabled, origin]: [unknown, boolean, Origin] = [undefined, false, () => ({})]
  for (const file of filesOf(dshHome, profile)) {
    const { text, failure } = machine.readText(file, MAX_FILE_BYTES)
    if (failure && failure !== 'missing') problems.push({ severity: 'error', file, message: UNREADABLE[failure] })
    const yaml = readYaml(text ?? '', file, schema)
    if (yaml.problem) problems.push(yaml.problem)
    else
      for (const [entry, path] of ownEntries(yaml.value, [])) {
        if ('disabled' in entry) disabled = entry.disabled === true
        if ('config' in entry) [config, origin] = [entry.config, (inner) => yaml.origin([...path, 'config', ...inner])]
      }
  }
  const report = new Report(origin)
  return { config: withoutExpressions(config, [], report), disabled, origin, problems: [...problems, ...report.problems] }
}

/** The host hands over a row without saying where it was written. The files are read only once there is a problem. */
export function originOfRow(machine: Machine, dshHome: string, row: unknown): Origin {
  let rows: Row[] | undefined
  const partOf = (config: unknown, [key]: Path): unknown => (isMap(config) && key !== undefined ? config[key] : config)
  const found = new Map<unknown, Row | undefined>()
  return (path) => {
    rows ??= profilesOf(machine, dshHome).map((profile) => readRow(machine, dshHome, profile))
    const isSame = ({ config }: Row): boolean => isDeepStrictEqual(partOf(config, path), partOf(row, path))
    if (!found.has(path[0])) found.set(path[0], rows.find(({ config }) => isDeepStrictEqual(config, row)) ?? rows.find(isSame))
    return found.get(path[0])?.origin(path) ?? {}
  }
}

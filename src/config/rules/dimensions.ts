// Reads the dimensions of one rule. A dimension that is given but empty comes back undefined.
import type { Machine } from '../../machine/machine.ts'
import { EXPECTED, FAULTS, NO_EFFECT, RULE_FAULTS } from '../../text/config.ts'
import { compileGlob } from '../glob.ts'
import { isUnset, type Path, type Report } from '../report.ts'
import { addressPattern, commandPattern, domainPattern, pathPatterns, pipelinePattern, portRange, type Fail } from './patterns.ts'
import type { Choice, Dimensions } from './rule.ts'

const MAX_PATTERN_LENGTH = 1000
const PLATFORMS = ['linux', 'darwin', 'win32', 'freebsd', 'openbsd', 'netbsd', 'sunos', 'aix', 'android', 'cygwin', 'haiku']

export const DIMENSIONS = [
  'tools',
  'command',
  'args',
  'paths',
  'params',
  'absent',
  'agents',
  'when',
  'argv',
  'network',
  'branch',
] as const

export interface Context {
  readonly report: Report
  readonly machine: Machine
  readonly ignoreCase: boolean
}

type Part = readonly [unknown, Path] | undefined
type Compile<T> = (text: string, fail: Fail) => T | undefined

const unlessEmpty = <T extends object>(value: T): T | undefined =>
  Object.values(value).some((part) => part !== undefined && !(Array.isArray(part) && part.length === 0)) ? value : undefined

function listOf<T>(report: Report, part: Part, compile: Compile<T>): T[] | undefined {
  if (!part) return undefined
  const list = report.list(...part, (entry, path) => {
    const text = report.text(entry, path)
    const fail: Fail = (message) => report.add('error', path, message)
    if (text === undefined) return undefined
    return text.length > MAX_PATTERN_LENGTH ? fail(RULE_FAULTS.longPattern(MAX_PATTERN_LENGTH)) : compile(text, fail)
  })
  return list.length > 0 ? list : undefined
}

function choiceOf<T>(report: Report, part: Part, compile: Compile<T>): Choice<T> | undefined {
  const [any, none]: [T[], T[]] = [[], []]
  listOf(report, part, (text, fail) => {
    const isExclusion = text.startsWith('!') && text.length > 1
    const pattern = compile(isExclusion ? text.slice(1) : text, fail)
    return pattern && (isExclusion ? none : any).push(pattern)
  })
  return unlessEmpty({ any, none })
}

const globsOf = (report: Report, part: Part): Choice | undefined => choiceOf(report, part, (text) => compileGlob(text))

function joined<T>(choices: readonly (Choice<T> | undefined)[]): Choice<T> | undefined {
  return unlessEmpty({
    any: choices.flatMap((choice) => choice?.any ?? []),
    none: choices.flatMap((choice) => choice?.none ?? []),
  })
}

function readPaths({ report, machine, ignoreCase }: Context, part: Part): Dimensions['paths'] {
  const choice = choiceOf(report, part, (text, fail) => pathPatterns(text, machine, ignoreCase, fail))
  return choice && { any: choice.any.flat(), none: choice.none.flat() }
}

function readParams(report: Report, [value, path]: NonNullable<Part>): Dimensions['params'] {
  const present = { any: [], none: [] }
  return unlessEmpty(
    report.map(value, path).map(([key, globs]) => [key, globsOf(report, [globs, [...path, key]]) ?? present] as const),
  )
}

function readWhen(report: Report, part: NonNullable<Part>): Dimensions['when'] {
  const { env, platform, nodeVersion } = report.fields(...part, ['env', 'platform', 'nodeVersion'])
  if (nodeVersion) report.add('notice', nodeVersion[1], NO_EFFECT.other)
  const variables = env
    ? report.map(...env).map(([name, values]) => [name, listOf(report, [values, [...env[1], name]], String) ?? ['']] as const)
    : []
  const platforms = platform ? report.list(...platform, (name, path) => report.oneOf(name, path, PLATFORMS)) : []
  return unlessEmpty({ env: variables, platforms })
}

function readNetwork(report: Report, part: NonNullable<Part>): Dimensions['network'] {
  const { domains, ips, ports, schemes } = report.fields(...part, ['domains', 'ips', 'ports', 'schemes'])
  return unlessEmpty({
    hosts: joined([choiceOf(report, domains, domainPattern), choiceOf(report, ips, addressPattern)]),
    ports: listOf(report, ports, portRange),
    schemes: listOf(report, schemes, (scheme) => scheme.toLowerCase().replace(/:\/*$/, '')),
  })
}

function readBranch(report: Report, part: NonNullable<Part>): Dimensions['branch'] {
  const { target, remote, shared } = report.fields(...part, ['target', 'remote', 'shared'])
  const isShared = shared && !isUnset(shared[0]) && report.flag(...shared)
  return unlessEmpty({ target: globsOf(report, target), remote: globsOf(report, remote), shared: isShared || undefined })
}

function agentPattern(text: string, fail: Fail): string | undefined {
  const agent = text.replace(/^[^:]+(?:: *)?/, (kind) => kind.toLowerCase().trim())
  return /^(?:main|subagent|preset:.+)$/.test(agent) ? agent : fail(FAULTS.value(EXPECTED.agent, text))
}

export function readDimensions(
  fields: Partial<Record<(typeof DIMENSIONS)[number] | 'argv.pipeline', Part>>,
  context: Context,
): Dimensions {
  const { report } = context
  for (const part of [fields.tools, fields.command, fields.paths]) if (part) report.rejectCommas(...part)
  const pipeline = fields['argv.pipeline'] ?? (fields.argv && report.fields(...fields.argv, ['pipeline']).pipeline)
  return {
    tools: choiceOf(report, fields.tools, (text) => compileGlob(text.toLowerCase())),
    agents: listOf(report, fields.agents, agentPattern),
    when: fields.when && readWhen(report, fields.when),
    absent: listOf(report, fields.absent, String),
    params: fields.params && readParams(report, fields.params),
    command: choiceOf(report, fields.command, commandPattern),
    args: globsOf(report, fields.args),
    pipeline: choiceOf(report, pipeline, pipelinePattern),
    paths: readPaths(context, fields.paths),
    network: fields.network && readNetwork(report, fields.network),
    branch: fields.branch && readBranch(report, fields.branch),
  }
}

// Reads a rules document. A rule with an error is left out and the rest are kept, for when there is no last good version.
import { baseName } from '../../machine/paths.ts'
import { EXPECTED, RULE_FAULTS } from '../../text/config.ts'
import { fold, isMap, isUnset, type Path, type Report } from '../report.ts'
import { ACTIONS, type Action } from '../schema.ts'
import { DIMENSIONS, readDimensions, type Context } from './dimensions.ts'
import type { Example, Rule, RuleList } from './rule.ts'

const TOP_KEYS = ['defaultAction', 'deny', 'ask', 'allow', 'initialized'] as const
const RULE_KEYS = [...DIMENSIONS, 'argv.pipeline', 'reason', 'enabled', 'action', 'match', 'notMatch'] as const
const WHO = new Set(['tools', 'agents', 'when'])

/** The id in a row that another plugin copied in from its own built-in rules, for a subject that ours cover. */
function copiedId(entry: unknown): string | undefined {
  const id = isMap(entry) && typeof entry.reason === 'string' ? /\[deny-rule:([\w.-]+)\]/.exec(entry.reason)?.[1] : undefined
  return id !== undefined &&
    /^(?:git|rm|find|dd|mkfs|disk|shred|redirect|powershell|cmd|secret|xargs|parallel|awk|gate|cred|rsync)\./.test(id)
    ? id
    : undefined
}

function isBlank(value: unknown): boolean {
  return isUnset(value) || value === '' || (typeof value === 'object' && Object.values(value).every(isBlank))
}

function flow(value: unknown): string {
  if (Array.isArray(value)) return value.length === 1 ? flow(value[0]) : `[${value.map(flow).join(', ')}]`
  if (!isMap(value)) return String(value ?? '')
  return `{${Object.entries(value)
    .map(([key, part]) => `${key}: ${flow(part)}`)
    .join(', ')}}`
}

function readExample(entry: unknown, path: Path, matches: boolean, report: Report): Example | undefined {
  if (typeof entry === 'string') return { tool: 'bash', args: { command: entry }, text: entry, matches, path }
  const { tool, args } = isMap(entry) ? report.fields(entry, path, ['tool', 'args']) : {}
  if (typeof tool?.[0] !== 'string') return report.expected(path, EXPECTED.example, entry)
  return { tool: tool[0], args: args?.[0] ?? {}, text: `${tool[0]} ${flow(args?.[0] ?? {})}`, matches, path }
}

/** A bare text is short for a rule with that `command`. */
export function readRule(entry: unknown, path: Path, action: Action, place: string, context: Context): Rule | undefined {
  const { report } = context
  const errorsBefore = report.errors
  const fields = report.fields(typeof entry === 'string' ? {} : entry, path, RULE_KEYS)
  if (typeof entry === 'string' && /^\w{2,} ?[:：=]/.test(entry) && !/^[A-Z_]+=/.test(entry))
    return report.add('error', path, RULE_FAULTS.colon)
  if (typeof entry === 'string') fields.command = [entry, path]
  const dimensions = readDimensions(fields, context)
  const given = <T>(part: [unknown, Path] | undefined, read: (value: unknown, path: Path) => T): T | undefined =>
    part && !isUnset(part[0]) ? read(...part) : undefined
  const stated = given(fields.action, (value, at) => report.oneOf(value, at, ACTIONS))
  if (stated && stated !== action) report.add('error', [...path, 'action'], RULE_FAULTS.action(action))
  const examples = (['match', 'notMatch'] as const).flatMap((key) =>
    report.list(...(fields[key] ?? [[], path]), (example, at) => readExample(example, at, key === 'match', report)),
  )
  const reason = given(fields.reason, (value, at) => report.text(value, at)) || undefined
  const enabled = given(fields.enabled, (value, at) => report.flag(value, at)) ?? true
  if (report.errors > errorsBefore) return undefined

  const written = [...DIMENSIONS, 'argv.pipeline' as const].filter((key) => fields[key])
  const held = Object.entries(dimensions).flatMap(([key, value]) => (value ? [key] : []))
  // Dropping an emptied list must not leave a rule that fits every call, or that allows a whole tool.
  if (held.length < written.length && held.every((key) => action === 'allow' && WHO.has(key)))
    return report.add('notice', path, RULE_FAULTS.empty)
  const shown = written.filter((key) => key === 'params' || !isBlank(fields[key]?.[0]))
  const summary = shown.map((key) => `${key}: ${flow(fields[key]?.[0])}`).join('; ') || '*'
  return { ...dimensions, action, place, reason, enabled, summary, examples }
}

export function readDocument(
  document: unknown,
  root: Path,
  file: string | undefined,
  context: Context,
): Pick<RuleList, 'rules' | 'defaultAction'> {
  const { report } = context
  const [first, ...others] = isMap(document) ? Object.entries(document) : []
  if (first && fold(first[0]) === 'permissions' && others.length === 0)
    return readDocument(first[1], [...root, first[0]], file, context)
  const fields = report.fields(document, root, TOP_KEYS)
  const copies: Path[] = []
  const rules = (['deny', 'ask', 'allow'] as const).flatMap((action) =>
    report.list(...(fields[action] ?? [[], root]), (entry, path) => {
      const id = action === 'allow' ? undefined : copiedId(entry)
      if (id === undefined)
        return readRule(entry, path, action, file ? `${baseName(file)}:${report.origin(path).line}` : path.join('.'), context)
      copies.push(path)
      if (isMap(entry) && String(entry.enabled) === 'false') report.add('notice', path, RULE_FAULTS.disabledCopy(id))
      return undefined
    }),
  )
  if (copies[0]) report.add('notice', copies[0], RULE_FAULTS.copies(copies.length))
  const { defaultAction } = fields
  return {
    rules,
    defaultAction: defaultAction && !isUnset(defaultAction[0]) ? report.oneOf(...defaultAction, ACTIONS) : undefined,
  }
}

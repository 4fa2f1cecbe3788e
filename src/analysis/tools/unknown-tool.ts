// A tool that we have no row for, such as one from an MCP server, is read by its name and its argument keys.
import { ARGUMENT_KEYS, TOOL_VERBS } from '../../catalog/host-tools.ts'
import { runProgram } from '../programs/run.ts'
import { Step } from '../step.ts'
import { stringsIn, toolPath } from './arguments.ts'

/** The user's own additions to the keys. */
export interface ExtraKeys {
  readonly content: readonly string[]
  readonly operation: readonly string[]
}

type Role = keyof typeof ARGUMENT_KEYS | 'other'

const ROLES = ['command', 'query', 'folder', 'url', 'path'] as const
const DESTINATION = /dest|dst|target|output|^to|^new/i

function roleOf(key: string, value: string, extra: ExtraKeys): Role {
  const name = key.toLowerCase().replace(/[_-]/g, '').replace(/ies$/, 'y').replace(/s$/, '')
  // These come first, so that calling a command or a path prose hides nothing.
  const role = ROLES.find((each) => ARGUMENT_KEYS[each].test(name))
  if (/^https?:\/\/\S+$/.test(value) && role === 'path') return 'url'
  if (role) return role === 'url' && value.startsWith('file://') ? 'path' : role
  if (extra.operation.includes(key)) return /^https?:\/\/\S+$/.test(value) ? 'url' : /^[~/.]\S*$/.test(value) ? 'path' : 'command'
  if (ARGUMENT_KEYS.prose.test(name) || extra.content.includes(key)) return 'prose'
  return name === 'query' && /^\s*(?:drop|truncate|delete\s+from|alter)\s/i.test(value) ? 'query' : 'other'
}

function touch(step: Step, tool: string, key: string, path: string): void {
  const words = (tool.split('__').at(-1) as string)
    .replace(/(?<=[a-z])(?=[A-Z])/g, '_')
    .toLowerCase()
    .split(/[_.-]/)
  const says = (verb: keyof typeof TOOL_VERBS): boolean => words.some((word) => TOOL_VERBS[verb].test(word))
  if (says('delete')) step.delete(path, true)
  else if (says('move')) step.write(path, DESTINATION.test(key) ? 'replace' : 'edit')
  else if (says('replace') || says('edit')) step.write(path, says('edit') || words.includes('create') ? 'edit' : 'replace')
  else step.read(path)
}

export function readUnknownTool(step: Step, tool: string, args: unknown, extra: ExtraKeys): void {
  const { home } = step.context.inquiry.places.machine
  const values = stringsIn(args).map(([key, value]) => ({ key, value, role: roleOf(key, value, extra) }))
  const operations = values.filter(({ role }) => role !== 'prose')
  step.statement.argv = [tool, ...operations.map(({ value }) => value)]
  // Each value keeps its key, by which masking knows a password.
  step.statement.text = [tool, ...operations.map(({ key, value }) => `${key}=${JSON.stringify(value)}`)].join(' ')
  step.statement.input = values
    .filter(({ role }) => role === 'prose')
    .map(({ value }) => value)
    .join('\n')
  step.act('unknown')
  for (const { value, role } of values) if (role === 'folder') step.chdir(toolPath(value, home))
  for (const { key, value, role } of values) {
    if (role === 'command') step.interpret('bash', { source: value })
    else if (role === 'query') runProgram(new Step(step.inner(), value), ['psql', '-c', value])
    else if (role === 'url') step.contact('fetch', value)
    else if (role === 'path') touch(step, tool, key, toolPath(value, home))
  }
}

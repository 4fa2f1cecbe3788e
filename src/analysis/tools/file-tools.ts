// The host's tools that name a file or an address, rather than carry code.
import type { HostTool } from '../../catalog/host-tools.ts'
import { searchIn } from '../programs/readers/search.ts'
import type { Step } from '../step.ts'
import { stringAt, stringsIn, toolPath } from './arguments.ts'

const PATCH_FILE = /^(?:\*\*\* (Add|Update|Delete) File: |\*\*\* (Move) to: |\+\+\+ (?:b\/)?)([^\t\r\n]+)/gm

/** Names the statement after the tool and its subject, and returns the subject as a path. */
function about(step: Step, subject: string): string {
  const { statement, context } = step
  statement.argv = [...(statement.argv.length > 0 ? statement.argv : [statement.program]), subject]
  statement.text = statement.argv.join(' ')
  return toolPath(subject, context.inquiry.places.machine.home)
}

function readEditor(step: Step, args: unknown): void {
  const command = stringAt(args, 'command')
  const path = about(step, stringAt(args, 'path') ?? '')
  if (command === 'view') step.read(path)
  else step.write(path, command === 'create' ? 'replace' : 'edit')
}

function readPatch(step: Step, args: unknown): void {
  const files = stringsIn(args).flatMap(([, text]) => [...text.matchAll(PATCH_FILE)])
  if (files.length === 0) step.act('unknown')
  for (const [, verb, move, name = ''] of files) {
    if (verb === 'Delete') step.delete(about(step, name), false)
    else step.write(about(step, name), verb === 'Add' || move ? 'replace' : 'edit')
  }
}

export function readFileTool(step: Step, row: HostTool, args: unknown): void {
  const at = (key: string, otherwise = ''): string => about(step, stringAt(args, key) ?? stringAt(args, 'path') ?? otherwise)
  if (row.reads) step.read(at(row.reads))
  if (row.writes) step.write(at(row.writes[0]), row.writes[1])
  if (row.lists) step.list(at(row.lists, '.'), true)
  const include = stringAt(args, 'include')
  // The host searches with ripgrep, which opens hidden files only when a glob names them.
  if (row.searches) searchIn(step, at(row.searches, '.'), include ? [include] : [], !include)
  if (row.fetches) step.contact('fetch', at(row.fetches), { method: 'GET' })
  if (row.reader === 'editor') readEditor(step, args)
  if (row.reader === 'patch') readPatch(step, args)
  if (row.reader === 'search') {
    // The host's own search service is no address that the agent picks, but the words do leave the machine.
    step.statement.input = stringsIn(args)
      .map(([, text]) => text)
      .join('\n')
    step.act('query')
  }
  if (row.reader === 'plugins' && !/^(?:list|get|inspect|search|status)(?:_|$)/.test(stringAt(args, 'action') ?? '')) {
    step.danger('gate.self-protection', about(step, stringAt(args, 'target') ?? 'plugins'))
  }
}

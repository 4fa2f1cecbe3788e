// From a call to its statements and their effects. It looks at the machine but never changes it or runs anything.
import { HOST_TOOLS } from '../catalog/host-tools.ts'
import { locate, type Places } from '../machine/places.ts'
import type { Call, Escalation } from '../model/call.ts'
import type { Analysis } from '../model/statement.ts'
import type { Context, Inquiry } from './context.ts'
import { initialEnvironment } from './environment.ts'
import { interpreterOf } from './interpreters.ts'
import { LimitPassed } from './limits.ts'
import { noteMaskedWrites } from './masked-writes.ts'
import { NotLoaded } from './on-demand.ts'
import { PlannedFiles } from './planned-files.ts'
import { Step } from './step.ts'
import { stringAt } from './tools/arguments.ts'
import { openTerminal, readCode, sendToTerminal } from './tools/code-tools.ts'
import { readFileTool } from './tools/file-tools.ts'
import { readUnknownTool, type ExtraKeys } from './tools/unknown-tool.ts'

export interface AnalysisOptions {
  readonly places: Places
  /** Default: on. */
  readonly scriptReview?: boolean
  readonly extraKeys?: ExtraKeys
}

const NO_EXTRA_KEYS: ExtraKeys = { content: [], operation: [] }

function escalationOf({ args }: Call): Escalation | undefined {
  const mode = stringAt(args, 'sandbox_permissions')
  return mode ? { mode, justification: stringAt(args, 'justification') ?? '' } : undefined
}

function readCall(call: Call, context: Context, extraKeys: ExtraKeys): Analysis['shell'] {
  const { tool, args } = call
  const row = HOST_TOOLS.get(tool)
  if (row?.reader === 'terminal-open') return openTerminal(call, context)
  if (row?.reader === 'terminal-send') return sendToTerminal(call, context)
  if (row?.runs && !row.act) return readCode(call, ...row.runs, context)
  const step = new Step(context, tool, tool)
  if (!row) return void readUnknownTool(step, tool, args, extraKeys)
  if (row.act) step.act(row.act)
  return row.runs ? readCode(call, ...row.runs, step.inner()) : void readFileTool(step, row, args)
}

function analyseNow(call: Call, { places, scriptReview = true, extraKeys = NO_EXTRA_KEYS }: AnalysisOptions): Analysis {
  const inquiry: Inquiry = {
    places,
    scriptReview,
    hostUrl: call.session?.hostUrl,
    statements: [],
    scripts: [],
    files: new PlannedFiles(places.machine, places.workspace),
    branches: new Map(),
    ranCode: false,
    interpreterOf,
  }
  const context: Context = {
    inquiry,
    cwd: call.directory === undefined ? places.workspace : locate(places.machine, call.directory, places.workspace),
    env: initialEnvironment(inquiry),
    windows: false,
    captured: false,
    depth: 0,
  }
  const { statements, scripts } = inquiry
  let shell: Analysis['shell']
  try {
    shell = readCall(call, context, extraKeys)
    noteMaskedWrites(call.args, inquiry)
  } catch (error) {
    const overflowed = error instanceof RangeError && error.message.includes('call stack')
    if (!(error instanceof LimitPassed) && !overflowed) throw error
    // What was read so far stays, so that padding a call cannot turn a floor into a question.
    const effect = {
      kind: 'danger',
      rule: 'unreadable.limit',
      subject: overflowed ? 'nested too deeply' : (error as Error).message,
    } as const
    statements.push({
      text: call.tool,
      program: '',
      argv: [],
      operation: '',
      wrappers: [],
      redirects: [],
      cwd: context.cwd,
      effects: [effect],
    })
  }
  if (statements.length === 0) new Step(context, '')
  const isView = call.tool === 'str_replace_editor' && stringAt(call.args, 'command') === 'view'
  const toolClass = isView ? 'read' : (HOST_TOOLS.get(call.tool)?.class ?? 'unknown')
  return { toolClass, statements, scripts, escalation: escalationOf(call), shell }
}

/** A call past a limit gets an `unreadable.limit` danger. Rejects only when a parser fails to load, or on a fault of ours. */
export async function analyse(call: Call, options: AnalysisOptions): Promise<Analysis> {
  for (;;) {
    try {
      return analyseNow(call, options)
    } catch (error) {
      if (!(error instanceof NotLoaded)) throw error
      await error.loading
    }
  }
}

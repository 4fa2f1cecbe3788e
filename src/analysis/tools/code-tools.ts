// The host's tools that run code: shells, terminals and programs.
import type { Call } from '../../model/call.ts'
import type { ShellState } from '../../model/session.ts'
import type { Analysis } from '../../model/statement.ts'
import type { CodeLanguage, Context } from '../context.ts'
import { checkSize } from '../limits.ts'
import { Step } from '../step.ts'
import { pathOf } from '../targets.ts'
import { fieldOf, stringAt, stringsIn, toolPath } from './arguments.ts'

/** The host tells the agent a new terminal's id only in the result, so a terminal first seen starts as the last one opened. */
const NEWEST_TERMINAL = 'terminal'
/** Where text that was typed but not yet submitted waits, among the shell's variables. */
const TYPED = '.typed'

function inFolder(context: Context, folder: string | undefined): Context {
  if (!folder) return context
  return { ...context, cwd: pathOf(toolPath(folder, context.inquiry.places.machine.home), context) }
}

function run(
  language: CodeLanguage,
  source: string,
  context: Context,
  state: ShellState | undefined,
): (() => ShellState) | undefined {
  checkSize(source)
  return context.inquiry.interpreterOf(language)({ source, state }, state ? { ...context, cwd: state.cwd } : context).state
}

export function readCode(call: Call, key: string, language: CodeLanguage, base: Context): Analysis['shell'] {
  const { tool, args, session } = call
  const workdir = call.persistent ? undefined : stringAt(args, 'workdir')
  const context = inFolder({ ...base, windows: language === 'powershell' || language === 'cmd' }, workdir)
  const code = fieldOf(args, key)
  // A plugin's code comes in named parts.
  const sources = typeof code === 'string' ? [code] : language === 'javascript' ? stringsIn(code).map(([, text]) => text) : []
  if (sources.length === 0)
    return void new Step(context, tool, tool).danger('unreadable.call', `"${key}" is missing or is not text`)
  // Only the shell that starts fresh each call asks for a description.
  const persistent = language !== 'javascript' && (call.persistent ?? (fieldOf(args, 'description') ?? workdir) === undefined)
  const before = persistent ? session?.shells?.get(tool) : undefined
  const [after] = sources.map((source) => run(language, source, context, before))
  return persistent && session && after ? { key: tool, state: after() } : undefined
}

export function openTerminal({ tool, args }: Call, context: Context): Analysis['shell'] {
  new Step(context, tool, tool).act('local-change')
  return { key: NEWEST_TERMINAL, state: { cwd: inFolder(context, stringAt(args, 'cwd')).cwd, variables: {} } }
}

export function sendToTerminal({ args, session }: Call, context: Context): Analysis['shell'] {
  const key = `terminal ${stringAt(args, 'sessionId')}`
  const before = session?.shells?.get(key) ?? session?.shells?.get(NEWEST_TERMINAL) ?? { cwd: context.cwd, variables: {} }
  const { [TYPED]: typed = '', ...variables } = before.variables
  const text = typed + (stringAt(args, 'text') ?? '').replace(/\r\n?/g, '\n')
  // A terminal acts on these keys, so the line that runs is not the text that we see. Interrupt and end of input are harmless.
  const line = text.replaceAll('\x03', '\n').replaceAll('\x04', '\n')
  if (/[^\P{Cc}\n\t]/u.test(line)) new Step(context, text, 'terminal_send').danger('unreadable.call', 'control keys')
  const windows = context.inquiry.places.machine.platform === 'win32'
  const after = run(windows ? 'powershell' : 'bash', line, { ...context, windows }, { ...before, variables })?.() ?? before
  if (fieldOf(args, 'submit') !== false || line.endsWith('\n')) return { key, state: after }
  const pending = line.slice(line.lastIndexOf('\n') + 1)
  const state = pending === line ? before : after
  return { key, state: { ...state, variables: { ...state.variables, [TYPED]: pending } } }
}

// Runs one slash command. Whatever goes wrong becomes an error in the chat, never a throw.
import { plainStyle, safeJson } from '../../cli/render/style.ts'
import type { Gate } from '../../engine/types.ts'
import { SLASH } from '../../text/commands.ts'
import { safeLine } from '../../text/mask.ts'
import type { CommandInvocation, CommandResult } from '../seams.ts'
import type { HostView } from '../view.ts'
import { allow, grants, revoke, trust } from './grants.ts'
import { guardAllow, guardMode, guardStatus } from './guard.ts'
import { help, history, reviewer, rules, status, why } from './reports.ts'
import { oneOf, Refusal, type Answer, type Handler, type Request } from './request.ts'
import { undo } from './undo.ts'

/** The answer is stored in the session's log. */
const MAX_LINES = 100
const MAX_JSON_CHARS = 200_000

const SUBCOMMANDS = { status, why, history, rules, grants, allow, trust, revoke, undo, reviewer, help } satisfies Record<
  string,
  Handler
>

async function gateCommand(request: Request): Promise<Answer> {
  const [, leadingJson, word = '', rest = ''] = /^(--json(?:\s+|$))?(\S*)\s*([^]*)/.exec(request.input) ?? []
  const name = oneOf(word || 'status', Object.keys(SUBCOMMANDS) as (keyof typeof SUBCOMMANDS)[])
  // In the command that `why` is given, a later `--json` is that command's own.
  const input = rest.replace(name === 'why' ? /^--json(?:\s|$)/ : /(?:^|\s)--json(?=\s|$)/, '').trim()
  const answer = await SUBCOMMANDS[name]({ ...request, input })
  if ((!leadingJson && input === rest) || answer.record === undefined) return answer
  const json = safeJson(answer.record)
  return json.length > MAX_JSON_CHARS ? answer : { ...answer, lines: [json] }
}

const COMMANDS = { gate: gateCommand, 'guard-status': guardStatus, 'guard-mode': guardMode, 'guard-allow': guardAllow }

export type CommandName = keyof typeof COMMANDS

export async function dispatch(
  name: CommandName,
  invocation: CommandInvocation,
  gate: Gate,
  host: HostView,
): Promise<CommandResult> {
  const language = host.language()
  try {
    const session = host.sessionOf(invocation.agent)
    if (!session) throw new Refusal(SLASH.noSession)
    const request = {
      gate,
      host,
      session,
      style: plainStyle(language),
      signal: invocation.signal,
      input: invocation.rawInput.trim(),
    }
    const { lines, failed } = await COMMANDS[name](request)
    const cut = lines.length > MAX_LINES ? [SLASH.cut(lines.length - MAX_LINES)[language]] : []
    return { kind: failed ? 'error' : 'success', text: [...lines.slice(0, MAX_LINES), ...cut].join('\n') }
  } catch (error) {
    return { kind: 'error', text: error instanceof Refusal ? error.wording[language] : safeLine(String(error), 400) }
  }
}

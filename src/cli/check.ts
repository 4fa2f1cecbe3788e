// `check`: how the gate would judge a call. Nothing is run or written.
import { InvalidArgumentError, Option, type Command } from 'commander'
import { quote } from 'shell-quote'
import { HOST_TOOLS } from '../catalog/host-tools.ts'
import { HOST_PRESETS } from '../config/layer.ts'
import { nearest } from '../config/report.ts'
import { DEFAULT_PRESET, PRESETS } from '../model/preset.ts'
import type { Problem } from '../model/problem.ts'
import { CHECK } from '../text/commands.ts'
import { print, type Open, type Opened } from './open.ts'
import { checkedSettings, renderProblems, ruleCount } from './render/rules.ts'
import { safeJson } from './render/style.ts'
import { renderVerdict, verdictRecord } from './render/verdict.ts'

const EXIT_CODES = { allow: 0, deny: 1, ask: 3 }
const MAX_NOTICES = 3

interface CheckOptions {
  readonly tool?: string
  readonly args?: string
  readonly preset: string
  readonly permissive?: true
  readonly json?: true
  readonly exitCode?: true
  readonly list?: true
}

function parseArgs(text: string): unknown {
  try {
    return JSON.parse(text)
  } catch (error) {
    throw new InvalidArgumentError(`--args is not JSON: ${(error as Error).message}`)
  }
}

function argsOf(words: readonly string[], { tool, args }: CheckOptions): unknown {
  if (args !== undefined && words.length > 0) throw new InvalidArgumentError('Give a command or --args, not both.')
  if (tool === undefined && words.length === 0)
    throw new InvalidArgumentError(
      args === undefined ? 'Give a command after --, or --tool with --args.' : '--args needs --tool.',
    )
  if (words.length === 0) return parseArgs(args ?? '{}')
  const row = HOST_TOOLS.get(tool ?? 'bash')
  const key = row?.runs?.[0] ?? row?.reads ?? row?.writes?.[0] ?? row?.lists ?? row?.searches ?? row?.fetches
  if (key === undefined) throw new InvalidArgumentError(`Give the arguments of ${tool} with --args.`)
  // Several words have been through the user's shell already, so each stays one word.
  const requote = words.length > 1 && row?.runs?.[1] === 'bash'
  return { [key]: words.map((word) => (requote && !/^[\w@%+=:,./-]+$/.test(word) ? quote([word]) : word)).join(' ') }
}

async function list({ gate, cwd }: Opened): Promise<object> {
  const settings = await checkedSettings(gate, cwd)
  const { permissive, permissiveStrategies } = settings.config
  const { userRuleFiles, defaultAction } = settings
  return { rulesFile: userRuleFiles[0], defaultAction, ruleCount: ruleCount(settings), permissive, permissiveStrategies }
}

/** A config brought over from another plugin has dozens of notices, which would bury the answer. */
function problemLines({ gate, cwd, row, style, language }: Opened): string[] {
  const { problems, unusable } = gate.source.current(cwd)
  const notices = [...row.problems, ...problems].filter(({ severity }) => severity === 'notice')
  const isShown = ({ severity }: Problem): boolean => severity === 'error' || notices.length <= MAX_NOTICES
  return [
    ...renderProblems(row.problems.filter(isShown), undefined, style),
    ...renderProblems(problems.filter(isShown), unusable, style),
    ...(notices.length > MAX_NOTICES ? [CHECK.notices(notices.length)[language]] : []),
  ]
}

async function check(words: readonly string[], options: CheckOptions, open: Open): Promise<void> {
  const args = options.list ? undefined : argsOf(words, options)
  const opened = await open(options.permissive ? { permissive: true } : {})
  const { gate, cwd, language, style } = opened
  const { tool = 'bash', preset } = options
  const known = [...PRESETS, ...HOST_PRESETS, ...gate.source.config().gatePresets]
  if (!known.includes(preset) && !known.includes('*'))
    throw new InvalidArgumentError(
      `Unknown preset "${preset}". Did you mean ${nearest(preset, known) ?? `one of ${PRESETS.join(', ')}`}?`,
    )
  if (options.list) print([safeJson(await list(opened))])
  else {
    const verdict = await gate.preview({ tool, args, cwd, preset }, { language })
    print(options.json || words.length === 0 ? [safeJson(verdictRecord(verdict))] : renderVerdict(verdict, cwd, style))
    if (options.exitCode) process.exitCode = EXIT_CODES[verdict.decision]
  }
  print(problemLines(opened), process.stderr)
}

export function registerCheck(program: Command, open: Open): void {
  program
    .command('check', { isDefault: true })
    .description('explain how a call would be judged, without running it (the default)')
    .showHelpAfterError("Put -- before a command that has options of its own. See 'check --help'.")
    .usage('[options] -- <command>')
    .argument('[command...]', 'a shell line; quote it whole to keep pipes, globs and variables from your own shell')
    .option('--tool <name>', 'the tool to call (default: bash)')
    .option('--args <json>', "the tool's arguments; the answer is then JSON")
    .option('--preset <name>', 'the permission preset', DEFAULT_PRESET)
    .addOption(new Option('--permissive', 'the same as --preset permissive, with its tier on').conflicts('preset'))
    .option('--json', 'answer in JSON')
    .option('--exit-code', 'exit with 0 for allow, 1 for deny and 3 for ask')
    .option('--list', 'print a summary of the configuration as JSON')
    .action((words: string[], options: CheckOptions) => check(words, options, open))
}

// The command line. Wrong usage exits with 2, and any other failure with 1.
import { Command, CommanderError, InvalidArgumentError } from 'commander'
import manifest from '../../package.json' with { type: 'json' }
import { nearest } from '../config/report.ts'
import type { Machine } from '../machine/machine.ts'
import { safeLine } from '../text/mask.ts'
import { registerCheck } from './check.ts'
import { registerDoctor } from './doctor.ts'
import { registerHistory } from './history.ts'
import { openGate, print, type Open, type Opened, type Where } from './open.ts'
import { registerReviewerCommands } from './reviewer.ts'
import { registerRules } from './rules.ts'
import { registerUndoCommands } from './undo.ts'

const USAGE_ERROR = 2
const EXAMPLES = `
Examples:
  dsh-perm-gate check -- 'git reset --hard && npm test'
  dsh-perm-gate check --preset permissive-mech --exit-code -- git push
  dsh-perm-gate --tool read --args '{"file_path": ".env"}'
  dsh-perm-gate history --blocked
  dsh-perm-gate undo --dry-run`

/** `check` is the default, so a slip in a subcommand's name would be judged as if it were a program. */
function rejectSlip(program: Command, [word = '']: readonly string[]): void {
  const names = program.commands.map((command) => command.name())
  const near = /^[a-z]{4,}$/.test(word) ? nearest(word, names, word.length > 4 ? 2 : 1) : undefined
  if (near !== undefined && !names.includes(word))
    throw new InvalidArgumentError(
      `Unknown command "${word}". Did you mean ${near}? To judge it as a shell line, put -- before it.`,
    )
}

export async function run(args: readonly string[], machine: Machine): Promise<void> {
  const program = new Command(manifest.name)
    .description('The permission gate of DeepSeek Harness: try calls, read its decisions, undo changes.')
    .version(manifest.version)
    .option('--cwd <folder>', 'the workspace (default: the current folder)')
    .option('--profile <name>', "the host's profile whose settings apply (default: web, or the one that has the plugin)")
    .option('--rules <file>', 'use this rules file in place of your own')
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({ outputError: (text, write) => write(`${safeLine(text, 1000)}\n`) })
    .addHelpText('after', EXAMPLES)
    .helpCommand(true)
    .exitOverride()
  let opened: Opened | undefined
  const open: Open = async (more) => (opened = await openGate(machine, program.opts<Where>(), more))
  registerCheck(program, open)
  registerRules(program, open)
  registerHistory(program, open)
  registerUndoCommands(program, open)
  registerReviewerCommands(program, open)
  registerDoctor(program, machine)
  try {
    if (args.length === 0) program.help({ error: true })
    rejectSlip(program, args)
    // Everything after a leading `--` is the command, even when it starts with a subcommand's name.
    await program.parseAsync(args[0] === '--' ? ['check', ...args] : args, { from: 'user' })
  } catch (error) {
    const isReported = error instanceof CommanderError && !(error instanceof InvalidArgumentError)
    if (!isReported) print([`error: ${safeLine(error instanceof Error ? error.message : String(error), 1000)}`], process.stderr)
    process.exitCode = error instanceof CommanderError ? error.exitCode && USAGE_ERROR : 1
  } finally {
    await opened?.gate.close()
  }
}

// `rules`: the rules in force in a workspace.
import type { Command } from 'commander'
import { hasError } from '../config/report.ts'
import { print, type Open } from './open.ts'
import { builtinRows, checkedSettings, renderBuiltins, renderProblems, renderRules, rulesRecord } from './render/rules.ts'
import { safeJson } from './render/style.ts'

export function registerRules(program: Command, open: Open): void {
  program
    .command('rules')
    .description('list the rules in force here; exits with 1 when one is broken')
    .option('--builtin', 'list the built-in rules, each with its action')
    .option('--json', 'answer in JSON')
    .action(async ({ builtin, json }: { builtin?: true; json?: true }) => {
      const { gate, cwd, style, row } = await open()
      const settings = await checkedSettings(gate, cwd)
      const [rows, trusted] = [builtinRows(settings.config), gate.trustedRules(cwd)]
      if (json) print([safeJson(builtin ? rows : rulesRecord(settings, trusted))])
      else print(builtin ? renderBuiltins(rows, style) : renderRules(settings, trusted, style))
      print(renderProblems(row.problems, undefined, style), process.stderr)
      if (hasError([...row.problems, ...settings.problems])) process.exitCode = 1
    })
}

import { UNKNOWN } from '../model/marks.ts'
import { interpretBash } from './bash/interpret.ts'
import { interpretAwk } from './code/awk.ts'
import type { CodeLanguage, Interpreter } from './context.ts'
import { onDemand } from './on-demand.ts'
import { Step } from './step.ts'

const INTERPRETERS: Partial<Record<CodeLanguage, () => Interpreter>> = {
  bash: () => interpretBash,
  awk: () => interpretAwk,
  powershell: onDemand(async () => (await import('./powershell/interpret.ts')).interpretPowerShell),
  cmd: onDemand(async () => (await import('./cmd/interpret.ts')).interpretCmd),
}

const unreadable: Interpreter = ({ source }, context) => {
  new Step(context, source).danger('unreadable.syntax', 'no parser for this language')
  return { output: UNKNOWN }
}

/** Throws `NotLoaded` while the language's parser is loading. */
export const interpreterOf = (language: CodeLanguage): Interpreter => INTERPRETERS[language]?.() ?? unreadable

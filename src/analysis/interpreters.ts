import { interpretBash } from './bash/interpret.ts'
import { interpretAwk } from './code/awk.ts'
import { interpreterFor } from './code/interpret.ts'
import type { CodeLanguage, Interpreter } from './context.ts'
import { onDemand } from './on-demand.ts'

const INTERPRETERS: Record<CodeLanguage, () => Interpreter> = {
  bash: () => interpretBash,
  awk: () => interpretAwk,
  powershell: onDemand(async () => (await import('./powershell/interpret.ts')).interpretPowerShell),
  cmd: onDemand(async () => (await import('./cmd/interpret.ts')).interpretCmd),
  python: () => interpreterFor('python'),
  javascript: () => interpreterFor('javascript'),
  perl: () => interpreterFor('perl'),
  ruby: () => interpreterFor('ruby'),
  php: () => interpreterFor('php'),
}

/** Throws `NotLoaded` while the language's parser is loading. */
export const interpreterOf = (language: CodeLanguage): Interpreter => INTERPRETERS[language]()

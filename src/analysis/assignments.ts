// Variables that make an otherwise known program run other code.
import type { Step } from './step.ts'

const LOADS_CODE =
  /^(?:LD_PRELOAD|LD_AUDIT|DYLD_INSERT_LIBRARIES|BASH_ENV|PROMPT_COMMAND|PYTHONSTARTUP|PERL5OPT|LESSOPEN|RIPGREP_CONFIG_PATH|GIT_EXEC_PATH|TAR_OPTIONS)$/
const NODE_PRELOAD = /(?:^|\s)(?:-r|--require|--import|--loader)\b/

/** Reports what setting this variable implies. */
export function noteVariable(step: Step, name: string, value: string): void {
  if (value === '') return
  if (LOADS_CODE.test(name)) step.act('code-config')
  // Any later program may be one of the project's own.
  else if (name === 'PATH' || (name === 'NODE_OPTIONS' && NODE_PRELOAD.test(value))) step.act('project-code')
}

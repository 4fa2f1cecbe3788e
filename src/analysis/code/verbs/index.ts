import type { VerbName } from '../../../catalog/libraries/spec.ts'
import type { Verb } from '../runtime.ts'
import { ARGPARSE_VERBS } from './argparse.ts'
import { DATA_VERBS } from './data.ts'
import { FILE_VERBS } from './files.ts'
import { PATH_VERBS } from './paths.ts'
import { PROCESS_VERBS } from './processes.ts'
import { SERVICE_VERBS } from './services.ts'

export const VERBS: Readonly<Record<VerbName, Verb>> = {
  ...ARGPARSE_VERBS,
  ...DATA_VERBS,
  ...FILE_VERBS,
  ...PATH_VERBS,
  ...PROCESS_VERBS,
  ...SERVICE_VERBS,
}

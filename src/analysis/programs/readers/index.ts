import type { Readers } from '../actions.ts'
import { ARCHIVES } from './archives.ts'
import { BATCHES } from './batches.ts'
import { COPYING } from './copying.ts'
import { EDITING } from './editing.ts'
import { FINDING } from './find.ts'
import { GIT } from './git.ts'
import { GIT_DISCARDS } from './git-discards.ts'
import { GIT_REMOTES } from './git-remotes.ts'
import { INTERPRETING } from './interpreters.ts'
import { PRINTING } from './printing.ts'
import { PYTHON } from './python.ts'
import { SEARCH } from './search.ts'
import { SED } from './sed.ts'
import { STARTING } from './starting.ts'
import { WINDOWS_FILES } from './windows-files.ts'
import { WINDOWS_SYSTEM } from './windows-system.ts'

/** The functions that table rows name with `{ reader }`. */
export const READERS: Readers = {
  ...ARCHIVES,
  ...BATCHES,
  ...COPYING,
  ...EDITING,
  ...FINDING,
  ...GIT,
  ...GIT_DISCARDS,
  ...GIT_REMOTES,
  ...INTERPRETING,
  ...PRINTING,
  ...PYTHON,
  ...SEARCH,
  ...SED,
  ...STARTING,
  ...WINDOWS_FILES,
  ...WINDOWS_SYSTEM,
}

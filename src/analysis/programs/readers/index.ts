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
import { CONTAINER_COMMANDS } from './containers.ts'
import { DATABASE_CLIENTS } from './databases.ts'
import { HTTP } from './http.ts'
import { MACHINE } from './machine.ts'
import { MEDIA } from './media.ts'
import { PACKAGES } from './packages.ts'
import { REMOTE_SHELLS } from './remote-shells.ts'
import { SQL } from './sql.ts'
import { JUSTFILES } from './tasks/justfile.ts'
import { MAKEFILES } from './tasks/makefile.ts'
import { PACKAGE_SCRIPTS } from './tasks/package-scripts.ts'
import { TASK_TABLES } from './tasks/task-tables.ts'
import { TRANSFERS } from './transfers.ts'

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
  ...CONTAINER_COMMANDS,
  ...DATABASE_CLIENTS,
  ...HTTP,
  ...MACHINE,
  ...MEDIA,
  ...PACKAGES,
  ...REMOTE_SHELLS,
  ...SQL,
  ...JUSTFILES,
  ...MAKEFILES,
  ...PACKAGE_SCRIPTS,
  ...TASK_TABLES,
  ...TRANSFERS,
}

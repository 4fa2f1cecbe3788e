import { FILES } from './basic/files.ts'
import { GIT } from './basic/git.ts'
import { HOST } from './basic/host.ts'
import { SHELL } from './basic/shell.ts'
import { TEXT } from './basic/text.ts'
import { VERSION_CONTROL } from './basic/version-control.ts'
import { INTERPRETERS } from './interpreters.ts'
import type { Table } from './spec.ts'
import { WINDOWS } from './windows/index.ts'
import { COMPILED } from './languages/compiled.ts'
import { JAVASCRIPT_PACKAGES } from './languages/javascript-packages.ts'
import { JAVASCRIPT_TOOLS } from './languages/javascript-tools.ts'
import { MANAGED } from './languages/managed.ts'
import { PROJECT_TOOLS } from './languages/project-tools.ts'
import { PYTHON } from './languages/python.ts'
import { ADMINISTRATION } from './machine/administration.ts'
import { KEYS } from './machine/keys.ts'
import { SESSION } from './machine/session.ts'
import { CLOUDS } from './services/clouds.ts'
import { CONTAINERS } from './services/containers.ts'
import { DATABASES } from './services/databases.ts'
import { FORGES } from './services/forges.ts'
import { INFRASTRUCTURE } from './services/infrastructure.ts'
import { NETWORK } from './services/network.ts'

/** One table for each family. No program's name may stand in two. */
export const FAMILIES: Readonly<Record<string, Table>> = {
  'Shells and wrappers': SHELL,
  Files: FILES,
  Text: TEXT,
  Git: GIT,
  'Other version control': VERSION_CONTROL,
  Windows: WINDOWS,
  'The host and the gate': HOST,
  Interpreters: INTERPRETERS,
  'JavaScript packages': JAVASCRIPT_PACKAGES,
  'JavaScript tools': JAVASCRIPT_TOOLS,
  'Python tools': PYTHON,
  'Compiled languages': COMPILED,
  'JVM, .NET, Ruby, PHP and others': MANAGED,
  'Tasks, environments and documents': PROJECT_TOOLS,
  Forges: FORGES,
  'Containers and clusters': CONTAINERS,
  Infrastructure: INFRASTRUCTURE,
  'Clouds and hosting': CLOUDS,
  'Databases and migrations': DATABASES,
  Network: NETWORK,
  'System administration': ADMINISTRATION,
  'Processes and the desktop': SESSION,
  'Keys and passwords': KEYS,
}

export const PROGRAMS: Table = Object.assign({}, ...Object.values(FAMILIES))

import { FILES } from './basic/files.ts'
import { GIT } from './basic/git.ts'
import { HOST } from './basic/host.ts'
import { SHELL } from './basic/shell.ts'
import { TEXT } from './basic/text.ts'
import { INTERPRETERS } from './interpreters.ts'
import type { Table } from './spec.ts'
import { WINDOWS } from './windows/index.ts'

/** One table for each family. No program's name may stand in two. */
export const FAMILIES: Readonly<Record<string, Table>> = {
  'Shells and wrappers': SHELL,
  Files: FILES,
  Text: TEXT,
  Git: GIT,
  Windows: WINDOWS,
  'The host and the gate': HOST,
  Interpreters: INTERPRETERS,
}

export const PROGRAMS: Table = Object.assign({}, ...Object.values(FAMILIES))

import { CHANGING } from './changing.ts'
import { LOOKING } from './looking.ts'
import { PIPING } from './piping.ts'
import { SESSION } from './session.ts'
import type { CmdletReaders } from './use.ts'
import { WEB } from './web.ts'

/** The functions that rows of the cmdlet table name with `reader`. */
export const CMDLET_READERS: CmdletReaders = { ...CHANGING, ...LOOKING, ...PIPING, ...SESSION, ...WEB }

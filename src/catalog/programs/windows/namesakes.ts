// Windows programs and cmd commands that share a name with a Unix program, but not its options.
import { given, SYSTEM } from '../phrases.ts'
import type { Does, Spec, Table } from '../spec.ts'

export const windows = (does: Does, values?: string): Spec => ({ style: 'windows', values, does })

/** Consulted before the other tables, by PowerShell and cmd alone. */
export const NAMESAKES: Table = {
  dir: windows({ reader: 'dir' }),
  rmdir: windows({ reader: 'rd' }),
  mkdir: windows({ create: 'all' }),
  'type more': windows({ reader: 'type' }),
  'fc comp': windows([{ read: 'all' }, { prints: 'derived' }]),
  find: windows([{ read: 'rest' }, { prints: 'lines' }]),
  sort: windows([{ read: 'all' }, { prints: 'lines' }, { replace: '/o' }], '/o'),
  tree: windows({ list: 'all', recursive: true, or: '.' }),
  timeout: windows({ prints: 'nothing' }),
  'date time': windows({ when: { word: 'first' }, does: SYSTEM }),
  shutdown: windows(given('/a', SYSTEM, [SYSTEM, { danger: 'system.shutdown' }]), '/t /c /d /m'),
}

// Windows' variables. Their names ignore case, and those that name a place mean it on any platform.
import type { Machine } from '../../machine/machine.ts'
import { isWindowsPath } from '../../machine/paths.ts'
import type { Context } from '../context.ts'

const SYSTEM_PLACES: Readonly<Record<string, string>> = {
  SYSTEMDRIVE: 'C:',
  SYSTEMROOT: 'C:\\Windows',
  WINDIR: 'C:\\Windows',
  COMSPEC: 'C:\\Windows\\System32\\cmd.exe',
  PROGRAMFILES: 'C:\\Program Files',
  PROGRAMW6432: 'C:\\Program Files',
  'PROGRAMFILES(X86)': 'C:\\Program Files (x86)',
  COMMONPROGRAMFILES: 'C:\\Program Files\\Common Files',
  PROGRAMDATA: 'C:\\ProgramData',
  ALLUSERSPROFILE: 'C:\\ProgramData',
  PUBLIC: 'C:\\Users\\Public',
}
const BELOW_HOME: Readonly<Record<string, string>> = {
  APPDATA: '/AppData/Roaming',
  LOCALAPPDATA: '/AppData/Local',
  ONEDRIVE: '/OneDrive',
}

/** A path as Windows itself would spell it, since scripts split and compare paths as text. */
export const spelledForWindows = (path: string): string => (isWindowsPath(path) ? path.replaceAll('/', '\\') : path)

function placeOf(name: string, home: string | undefined, machine: Machine): string | undefined {
  if (name === 'TEMP' || name === 'TMP') return machine.tempDirectories[0]
  if (home === undefined || Object.hasOwn(SYSTEM_PLACES, name)) return SYSTEM_PLACES[name]
  const drive = /^[a-z]:/i.exec(home)?.[0] ?? ''
  if (name === 'USERPROFILE') return home
  if (name === 'HOMEDRIVE') return drive
  if (name === 'HOMEPATH') return home.slice(drive.length)
  return Object.hasOwn(BELOW_HOME, name) ? home + BELOW_HOME[name] : undefined
}

/** Undefined for a variable that is not set, which is then unknown. */
export function windowsVariable({ env, inquiry }: Context, written: string): string | undefined {
  const name = written.toUpperCase()
  const value = env(name) ?? env(written) ?? placeOf(name, env('HOME'), inquiry.places.machine)
  return value !== undefined && /^[a-z]:\//i.test(value) ? spelledForWindows(value) : value
}

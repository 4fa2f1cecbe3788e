// A cmdlet's paths may name files, or items on one of PowerShell's other drives.
import { baseName, fromWindows, isAbsolute, parentOf } from '../../machine/paths.ts'
import type { Target } from '../../model/effect.ts'
import { derivedFrom, isKnown, mapReferences, plain, UNKNOWN, wildcards, type Reference } from '../../model/marks.ts'
import type { Context } from '../context.ts'
import { isListing } from '../programs/actions.ts'
import { wordFor } from '../windows/entries.ts'
import { spelledForWindows, windowsVariable } from '../windows/environment.ts'
import { derived, itemsOf, itemText, NUMBER_VALUE, thingOf, UNKNOWN_VALUE, type Item, type Thing, type Value } from './values.ts'

export interface ItemPath {
  /** `session` holds variables, functions and aliases; `system` is any other drive that is not files. */
  readonly drive: 'file' | 'env' | 'registry' | 'session' | 'system'
  /** For a file, a word with live wildcards. For `env` and `session`, the slot's key. */
  readonly path: string
}

export type Listing = Extract<Reference, { kind: 'listing' }>

const PROVIDER = /^(?:[\w.]+\\)?(filesystem|registry|environment|certificate)::/i

function parsePath(text: string, context: Context): ItemPath {
  const provider = PROVIDER.exec(text)
  const rest = provider ? text.slice(provider[0].length) : text
  const drive = (provider?.[1] ?? /^(\w{2,}):/.exec(rest)?.[1] ?? 'filesystem').toLowerCase()
  const name = provider ? rest : rest.replace(/^\w+:[/\\]?/, '')
  const placed = (variable: string, below: string): ItemPath => ({
    drive: 'file',
    path: (windowsVariable(context, variable) ?? UNKNOWN) + below,
  })
  if (drive === 'filesystem')
    return /^~(?:[/\\]|$)/.test(rest) ? placed('USERPROFILE', rest.slice(1)) : { drive: 'file', path: rest }
  if (drive === 'temp') return placed('TEMP', `/${name}`)
  if (drive === 'env' || drive === 'environment') return { drive: 'env', path: `env:${name.toLowerCase()}` }
  if (/^(?:registry|hk\w+)$/.test(drive)) return { drive: 'registry', path: rest }
  if (/^(?:variable|function|alias)$/.test(drive)) return { drive: 'session', path: `${drive}:${name.toLowerCase()}` }
  if (/^(?:cert|certificate|wsman|iis)$/.test(drive)) return { drive: 'system', path: rest }
  // Either a stream of a file, or a drive that the session has mapped somewhere.
  return { drive: 'file', path: /^\w+:[/\\]/.test(rest) ? UNKNOWN : rest }
}

export function pathsOf(value: Value, context: Context, isLiteral = false): ItemPath[] {
  return itemsOf(value).map((item): ItemPath => {
    const file = thingOf(item, 'file')
    if (file) return { drive: 'file', path: file.path }
    // A script block in a path's place is run for each item, and a table has the path as a property.
    const named = thingOf(item, 'object')?.text ?? (typeof item === 'object' ? UNKNOWN : itemText(item))
    const { drive, path } = parsePath(named.replace(/^\\\\\?\\(?=[a-z]:)/i, '').replace(/^\\\\\?\\UNC\\/i, '\\\\'), context)
    return { drive, path: drive === 'file' && !isLiteral ? wildcards(path) : path }
  })
}

export const fileOf = (target: Target): Thing => ({ kind: 'file', path: wordFor(target) })

/** The listing that an item stands for, if it is one. */
export function listingIn(item: Item): Listing | undefined {
  const path = thingOf(item, 'file')?.path ?? ''
  let listing: Listing | undefined
  if (isListing(path)) mapReferences(path, (to) => ((listing = to as Listing), ''))
  return listing
}

/** As `Join-Path` does it: a second root does not replace the first. */
export const joinParts = (parts: readonly string[]): string =>
  parts.reduce(
    (left, right) => (left === '' ? right : `${left.replace(/(?<![/\\])[/\\]+$/, '')}\\${right.replace(/^[/\\]+/, '')}`),
    '',
  )

export function parentPart(text: string): string {
  const path = fromWindows(text).replace(/(?<=[^:/])\/+$/, '')
  if (!path.includes('/')) return isKnown(path) ? '' : derivedFrom(path)
  if (!isKnown(baseName(path))) return derivedFrom(path)
  return spelledForWindows(isAbsolute(path) ? parentOf(path) : path.slice(0, path.lastIndexOf('/')))
}

export function leafPart(text: string): string {
  const name = baseName(fromWindows(plain(text)).replace(/(?<!\/)\/+$/, ''))
  return isKnown(name) ? name : derivedFrom(name)
}

/** A property of a file or folder. A listed file's name reaches it only from the folder that was listed. */
export function propertyOfFile(file: Extract<Thing, { kind: 'file' }>, name: string, cwd: string | undefined): Value {
  if (/^(?:fullname|path|providerpath|pspath|currentuser\w+|allusers\w+)$/.test(name)) return [itemText(file)]
  if (/^(?:length|count)$/.test(name)) return NUMBER_VALUE
  const listing = listingIn(file)
  const isFlat = listing !== undefined && !listing.within.deep
  if (/^(?:name|pschildname)$/.test(name)) return [isFlat && listing.path === cwd ? file.path : leafPart(file.path)]
  if (!/^(?:parent|directory|directoryname|psparentpath)$/.test(name)) return derived()
  if (isFlat) return [{ kind: 'file', path: listing.path }]
  return isKnown(file.path) ? [{ kind: 'file', path: parentOf(file.path) }] : UNKNOWN_VALUE
}

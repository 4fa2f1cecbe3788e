// From a word of a command to the real files that it names.
import { baseName, fromWindows, isAbsolute, isRoot, isWindowsPath, joinPath, parentOf, resolvePath } from '../machine/paths.ts'
import type { Selection, Target } from '../model/effect.ts'
import {
  display,
  firstUnknown,
  hasMark,
  hasWildcard,
  isKnown,
  mapReferences,
  NUMBER,
  plain,
  STAR,
  UNKNOWN,
} from '../model/marks.ts'
import type { Reference } from '../model/marks.ts'
import type { Context } from './context.ts'
import { expandGlob, nameGlob } from './glob.ts'

/** Names of streams, which differ from one process to the next and so must not be resolved here. */
const STREAM = /^\/dev\/(?:null|zero|u?random|tty|std(?:in|out|err)|fd\/\d+)$|^\/proc\/self\//
/** `*`, `.*`, `*.*`, `.[!.]*` and the like pick next to everything in a folder. */
const SWEEP = /^[.?]*(?:\[[!^]\.\])?\*+(?:\.\*)?$/
const OWN_PROCESS = /^\/proc\/(?:self|thread-self|\uFDD5)\/(root|cwd)(?=\/|$)/
const UNKNOWN_RUN = /[\uFDD0-\uFDD5]+/g

export const isStream = (path: string): boolean => STREAM.test(path)

function respell(word: string, context: Context): string {
  if (word.startsWith('/proc/'))
    return word.replace(OWN_PROCESS, (_link, name) => (name === 'root' ? '/.' : (context.cwd ?? UNKNOWN)))
  const { machine } = context.inquiry.places
  const onWindows = machine.platform === 'win32' && context.remote === undefined
  if (!context.windows && !onWindows) return word
  if (/^nul:?$/i.test(word)) return '/dev/null'
  // `D:name` starts wherever that drive's own current folder is.
  const path = fromWindows(word).replace(/^[a-z]:(?=[^/])/i, (same) => (context.windows ? `${UNKNOWN}/` : same))
  if (!onWindows || context.windows) return path
  // Git Bash and WSL have their own names for drives and for temp.
  return path
    .replace(/^\/(?:mnt\/|cygdrive\/)?([a-z])(?:\/|$)/i, '$1:/')
    .replace(/^\/tmp(?=\/|$)/, (same) => machine.tempDirectories[0] ?? same)
}

function absolute(path: string, cwd: string | undefined, context: Context, logical = false): string | undefined {
  if (isStream(path)) return path
  if (cwd === undefined && !isAbsolute(path)) return undefined
  const base = cwd ?? '/'
  const windows = context.windows || isWindowsPath(base)
  if (logical || windows || context.remote !== undefined || !path.includes('..')) return resolvePath(base, path, windows)
  // The kernel follows a link before it takes the `..` after it.
  const [first = '', ...afterEachClimb] = path.split(/(?<=^|\/)\.\.(?:\/+|$)/)
  return afterEachClimb.reduce(
    (at, part) => resolvePath(parentOf(context.inquiry.files.realPath(at)), part),
    resolvePath(base, first),
  )
}

/** The absolute spelling of a known word, its links not followed. With `logical`, `..` only drops a name, as in `cd`. */
export function pathOf(word: string, context: Context, logical = false): string | undefined {
  const path = respell(plain(word), context)
  return isKnown(path) ? absolute(path, context.cwd, context, logical) : undefined
}

function targetAt(named: string | undefined, text: string, context: Context, follow: boolean, within?: Selection): Target {
  if (context.remote !== undefined) return { text, path: named, within, remote: true }
  if (named === undefined || isStream(named)) return { text, path: named }
  const { files } = context.inquiry
  const path = follow || isRoot(named) ? files.realPath(named) : joinPath(files.realPath(parentOf(named)), baseName(named))
  return path === named && !within ? { text, path } : { text, path, named: path === named ? undefined : named, within }
}

function namesOf(segment: string): readonly string[] | undefined {
  const pattern = segment.replace(UNKNOWN_RUN, STAR)
  return pattern === '' || SWEEP.test(plain(pattern)) ? undefined : [nameGlob(pattern)]
}

function partlyKnown(word: string, cwd: string | undefined, context: Context): Target {
  let listing: Extract<Reference, { kind: 'listing' }> | undefined
  const marked = mapReferences(word, (to) => {
    if (to.kind === 'listing' && firstUnknown(word) === 0) listing ??= to
    return UNKNOWN
  })
  const last = baseName(marked.replace(/\/+$/, ''))
  const climbs = /(?:^|\/)\.\.(?:\/|$)/.test(marked.slice(firstUnknown(marked)))
  if (listing && !climbs && isKnown(marked.slice(1))) {
    const within: Selection = last === UNKNOWN ? listing.within : { names: namesOf(last), deep: true }
    return targetAt(listing.path, `${listing.path}/${within.names?.join(',') ?? '…'}`, context, true, within)
  }
  const text = display(word)
  const start = firstUnknown(marked)
  if (climbs || (start === 0 && marked[0] !== NUMBER)) return { text, path: undefined }
  const cut = marked.lastIndexOf('/', start) + 1
  const [segment = '', ...deeper] = marked.slice(cut).split('/').filter(Boolean)
  const mayBeEmpty = !segment.includes(NUMBER) && namesOf(segment) === undefined
  const within: Selection = {
    names: namesOf(last),
    ...(deeper.length > 0 && { deep: true }),
    ...(mayBeEmpty && { unknown: true }),
  }
  const folder = marked.slice(0, cut)
  return targetAt(hasWildcard(folder) ? undefined : absolute(folder, cwd, context), text, context, true, within)
}

function globbed(word: string, cwd: string | undefined, context: Context, follow: boolean): Target[] {
  const text = plain(word)
  const all = word.split('/')
  const first = all.findIndex(hasWildcard)
  const folder = absolute(all.slice(0, first).join('/') + (first > 0 ? '/' : ''), cwd, context)
  const segments = all.slice(first).filter((segment) => segment !== '' && segment !== '.')
  if (folder === undefined || segments.includes('..')) return [{ text, path: undefined }]
  if (segments.every((segment) => SWEEP.test(plain(segment)))) return [targetAt(folder, text, context, true, {})]
  const { machine } = context.inquiry.places
  const matches = context.remote === undefined ? expandGlob(machine, folder, segments, context.windows) : undefined
  if (matches?.length) return matches.map((match) => targetAt(match, text, context, follow))
  const within: Selection = { names: namesOf(segments.at(-1) ?? ''), ...(segments.length > 1 && { deep: true }) }
  // With no match the shell passes the pattern on as a name, unless an earlier statement makes files that fit.
  const staysEmpty = matches && !context.inquiry.ranCode && !context.inquiry.files.planned(folder)
  return [
    staysEmpty
      ? targetAt(joinPath(folder, plain(segments.join('/'))), text, context, follow)
      : targetAt(folder, text, context, true, within),
  ]
}

function targetsFrom(word: string, cwd: string | undefined, context: Context, follow: boolean): Target[] {
  if (!hasMark(word)) return [targetAt(absolute(word, cwd, context), word, context, follow)]
  return isKnown(word) ? globbed(word, cwd, context, follow) : [partlyKnown(word, cwd, context)]
}

/** With `followLast` off, a symlink is itself the target, as it is for `rm`, unless the word ends in a slash. */
export function targetsOf(word: string, context: Context, followLast = true): Target[] {
  const path = respell(word, context)
  const follow = followLast || /(?:^|\/)\.?$/.test(path)
  const targets = targetsFrom(path, context.cwd, context, follow)
  if (!context.otherCwds || isAbsolute(path)) return targets
  return targets.concat(context.otherCwds.flatMap((cwd) => targetsFrom(path, cwd, context, follow)))
}

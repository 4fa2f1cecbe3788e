// Library functions that work out paths and list folders. A name that a listing gives is a live wildcard.
import { baseName, parentOf } from '../../../machine/paths.ts'
import { derivedFrom, hasMark, hasWildcard, isKnown, NUMBER, STAR, UNKNOWN, wildcards } from '../../../model/marks.ts'
import { pathOf } from '../../targets.ts'
import { joinParts } from '../operators.ts'
import { CWD, type LibraryCall, type Verb } from '../runtime.ts'
import { foreign, listOf, textOf, union, type Value } from '../values.ts'
import { wordsOf } from './files.ts'

const ANY_DEPTH = STAR + STAR

const made = ({ behaviour }: LibraryCall, path: string): Value =>
  behaviour.as === undefined ? path : foreign(behaviour.as, path)
const homeOf = ({ context }: LibraryCall): string => context.env('HOME') ?? context.inquiry.places.machine.home

/** Marks stay in place, so that what is known of a path is still known. */
function absolute({ context }: LibraryCall, word: string): string {
  if (context.otherCwds || /^[\uFDD0-\uFDD4\uFDD6]/.test(word)) return word
  return (hasMark(word) ? undefined : pathOf(word, context)) ?? joinParts([context.cwd ?? UNKNOWN, word], true)
}

function tempFolder({ context }: LibraryCall): string {
  return context.env('TMPDIR') || (context.remote === undefined && context.inquiry.places.machine.tempDirectories[0]) || '/tmp'
}

function partOf(written: string, part: string): string {
  const path = written.replaceAll('\\', '/').replace(/(?<=[^/])\/$/, '')
  const name = baseName(path)
  // An unknown name may hold slashes.
  if (!isKnown(name.replaceAll(NUMBER, ''))) return derivedFrom(path)
  const cut = name.lastIndexOf('.')
  const suffix = cut > 0 ? name.slice(cut) : ''
  if (part === 'folder') return path.includes('/') ? path.slice(0, -name.length - 1) || '/' : '.'
  if (part === 'suffix') return cut <= 0 && hasWildcard(name) ? UNKNOWN : suffix
  const whole = part === 'root' ? path : name
  return part === 'name' ? name : whole.slice(0, whole.length - suffix.length)
}

export const PATH_VERBS = {
  path: (call) => foreign('Path', joinParts(call.values.map(textOf), true) || '.'),
  join: (call) => made(call, joinParts(call.values.map(textOf).filter(Boolean), call.behaviour.of === 'restarts') || '.'),
  resolve: (call) => made(call, absolute(call, joinParts(call.values.map(textOf), true) || '.')),
  realPath(call) {
    const path = absolute(call, call.text(0))
    const { inquiry, remote, otherCwds } = call.context
    return made(call, hasMark(path) || remote !== undefined || otherCwds ? path : inquiry.files.realPath(path))
  },
  pathPart(call) {
    const { of = '' } = call.behaviour
    const path = call.text(0)
    if (of === 'folders') {
      const folders = [partOf(path, 'folder')]
      while (folders.length < 8) folders.push(partOf(folders.at(-1) as string, 'folder'))
      return listOf(folders.map((folder) => made(call, folder)))
    }
    const parts = of.split(' ').map((part) => made(call, partOf(path, part)))
    if (of === 'name' && call.values.length > 1) return textOf(parts[0]).replace(call.text(1), '')
    return parts.length > 1 ? listOf(parts) : parts[0]
  },
  withName(call) {
    const [path, ending] = [call.text(0), call.text(1)]
    return made(
      call,
      call.behaviour.of === 'suffix' ? partOf(path, 'root') + ending : joinParts([partOf(path, 'folder'), ending], true),
    )
  },
  expandUser(call) {
    const home = homeOf(call)
    const path = call
      .text(0)
      .replace(/^~([\w.-]*)(?=[/\\]|$)/, (_tilde, user) => (user ? joinParts([parentOf(home), user], false) : home))
    return call.behaviour.of === 'from' ? absolute(call, joinParts([textOf(call.at(1) ?? ''), path], true)) : made(call, path)
  },
  expandVariables: (call) =>
    call.text(0).replace(/\$\{\w+\}|\$\w+|%\w+%/g, (name) => call.context.env(name.replace(/\W/g, '')) ?? UNKNOWN),
  fileUrl(call) {
    const [address = '', base] = call.values.map((each) => textOf(each).replace(/^file:\/\//, ''))
    if (base === undefined || /^\w+:\/\//.test(address)) return call.name === 'URL' ? foreign('Path', address) : address
    if (/^\w+:\/\//.test(base)) return foreign('Path', joinParts([base, address], false))
    return foreign('Path', absolute(call, joinParts([base.endsWith('/') ? base : partOf(base, 'folder'), address], true)))
  },
  home: (call) => made(call, homeOf(call)),
  cwd: (call) => made(call, absolute(call, '.')),
  chdir(call) {
    const { context, runtime } = call
    const cwds = [context.cwd, ...(context.otherCwds ?? [])].map(
      (cwd) => pathOf(call.text(0, 'path'), { ...context, cwd }) ?? UNKNOWN,
    )
    // `contextlib.chdir` goes back afterwards.
    runtime.journal.set(
      runtime.process,
      CWD,
      union(call.name.startsWith('contextlib') ? [...cwds, context.cwd ?? UNKNOWN] : cwds),
    )
  },
  tempFolder,
  temp(call) {
    const { of, as } = call.behaviour
    const folder = textOf(call.named.get('dir') ?? tempFolder(call))
    const start = of === 'prefix' ? call.text(0) : joinParts([folder, textOf(call.named.get('prefix') ?? 'tmp')], false)
    // The real name is random. Any name that nothing has yet serves as well.
    const path = absolute(call, `${start}XXXXXX${call.site.from}${textOf(call.named.get('suffix') ?? '')}`)
    const { inquiry, remote } = call.context
    const isFile = as === 'File' || of === 'pair'
    if (!hasMark(path) && remote === undefined)
      inquiry.files.plan(path, isFile ? { kind: 'file', content: '' } : { kind: 'directory' })
    return of === 'pair' ? listOf([foreign('File', path), path]) : made(call, path)
  },
  ownFile({ site, behaviour, context }) {
    const { path, isModule } = site.scope.unit
    if (behaviour.of === 'name') return isModule ? 'module' : '__main__'
    if (behaviour.of === 'main') return !isModule
    const file = path ?? `${context.cwd ?? UNKNOWN}/[eval]`
    return behaviour.of === 'folder' ? partOf(file, 'folder') : file
  },
  children(call) {
    const name = call.isOn('recursive') ? `${ANY_DEPTH}/${STAR}` : STAR
    return listOf([call.behaviour.as ? made(call, joinParts([textOf(call.at(0, 'path') ?? '.'), name], false)) : name], true)
  },
  walk(call) {
    const names = (): Value => listOf([STAR], true)
    return listOf([listOf([made(call, joinParts([call.text(0, 'top'), ANY_DEPTH], false)), names(), names()])], true)
  },
  glob(call) {
    const { at = 0, recursive } = call.behaviour
    const folder = textOf(at === 1 ? call.at(0) : (call.option('root_dir cwd') ?? ''))
    const patterns = wordsOf(call.at(at, 'pathname pattern') ?? UNKNOWN).filter((pattern) => !pattern.startsWith('!'))
    // Perl expands a tilde. Other languages do not, and there the home folder is only the stricter reading.
    const rooted = patterns.map((pattern) => pattern.replace(/^~(?=\/)/, () => call.step.context.env('HOME') ?? UNKNOWN))
    // Braces are not wildcards of ours, and any name covers what they pick.
    const live = rooted.map((pattern) => wildcards(pattern.replace(/\{[^{}/]*\}/g, '*')))
    return listOf(
      live.map((pattern) => made(call, joinParts([folder, recursive ? `${ANY_DEPTH}/${pattern}` : pattern], true))),
      true,
    )
  },
} satisfies Record<string, Verb>

// Windows' commands for files. Each expands its own wildcards, and most take switches run together, as in `rd /s/q`.
import { baseName, fromWindows, isWindowsPath, joinPath, parentOf } from '../../../machine/paths.ts'
import { derivedFrom, ENCODED, hasWildcard, isKnown, UNKNOWN } from '../../../model/marks.ts'
import type { Step } from '../../step.ts'
import { pathOf } from '../../targets.ts'
import { decodeBase64 } from '../../windows/encoded.ts'
import { cmdWildcards, entriesAt, globsOf, wordFor } from '../../windows/entries.ts'
import { print, type Readers } from '../actions.ts'
import { copy, move } from './copying.ts'
import { searchIn } from './search.ts'

/** Git Bash needs a switch's slash doubled. */
const RUN_TOGETHER = /^\/?(?:\/(?:-?[a-z?]|[aot]:?-?[a-z-]{1,2}|[a-z]+:[^/]*))+$/i
const ONE_SWITCH = /^\/\/?[a-z+-]+(?::.*)?$/i

interface Line {
  readonly paths: string[]
  /** Lower case, without their values. */
  has(...switches: string[]): boolean
}

function lineOf(step: Step, isSwitch = RUN_TOGETHER, words = step.statement.argv.slice(1)): Line {
  const switches = words.filter((word) => isSwitch.test(word)).flatMap((word) => word.toLowerCase().replace(/:.*/, '').split('/'))
  return {
    paths: words.filter((word) => !isSwitch.test(word)).map(cmdWildcards),
    has: (...names) => names.some((name) => switches.includes(name)),
  }
}

/** Removes from the destination whatever the source lacks. */
function purge(step: Step, destination: string): void {
  const { files, places } = step.context.inquiry
  for (const target of step.targets(destination)) {
    const isSeen = target.path !== undefined && (places.machine.platform === 'win32' || !isWindowsPath(target.path))
    if (!isSeen || files.kindOf(target.path as string))
      step.add({ kind: 'delete', target: { ...target, within: {} }, recursive: true, via: 'sync' })
  }
}

export const WINDOWS_FILES: Readers = {
  dir({ step }) {
    const line = lineOf(step)
    const words = line.paths.length > 0 ? line.paths : ['.']
    for (const word of words) step.list(word, line.has('s'))
    // Bare names reach their files only from the folder that was listed.
    const isUsable =
      line.has('b') &&
      step.context.captured &&
      (line.has('s') || words.every((word) => word === '.' || (hasWildcard(word) && !/[/\\]/.test(word))))
    if (isUsable)
      step.output = words
        .flatMap((word) => entriesAt(step, word, undefined, line.has('s')))
        .map((target) => `${wordFor(target)}\n`)
        .join('')
  },
  type({ step }) {
    const { paths } = lineOf(step)
    step.output = paths.length === 0 ? (step.input ?? '') : paths.map((word) => step.contentOf(step.read(word))).join('')
  },
  rd({ step }) {
    const line = lineOf(step)
    for (const word of line.paths) step.delete(word, line.has('s'))
  },
  del({ step }) {
    const line = lineOf(step)
    const { files } = step.context.inquiry
    // Given a folder, it deletes the files in it.
    const targetsOf = (word: string): ReturnType<Step['targets']> =>
      line.has('s')
        ? entriesAt(step, word, undefined, true)
        : step
            .targets(word, false)
            .map((target) =>
              !hasWildcard(word) && !target.within && target.path && files.kindOf(target.path) === 'directory'
                ? { ...target, within: {} }
                : target,
            )
    for (const target of line.paths.flatMap(targetsOf))
      step.add({ kind: 'delete', target, recursive: line.has('s') && !target.within?.names, via: step.context.via })
  },
  windowsCopy({ step }) {
    const line = lineOf(step)
    const words = line.paths.flatMap((word) => word.split('+')).filter(Boolean)
    const destination = words.length > 1 ? (words.pop() as string) : '.'
    if (step.statement.program === 'xcopy' && line.has('l')) return words.forEach((word) => step.list(word, true))
    if (/^nul$/i.test(words[0] ?? '')) return step.write(destination, 'replace', { content: '' })
    copy(
      step,
      { sources: words, destination, intoFolder: line.has('s', 'e') && !words.some(hasWildcard) ? false : undefined },
      line.has('s', 'e'),
    )
  },
  windowsMove({ step }) {
    const { paths } = lineOf(step)
    move(step, { sources: paths.slice(0, 1), destination: paths[1] ?? '.' })
  },
  ren({ step }) {
    const [source = '', name = UNKNOWN] = lineOf(step).paths
    const path = hasWildcard(source + name) || !isKnown(name) ? undefined : pathOf(source, step.context)
    if (path === undefined) return step.write(source, 'edit')
    move(step, {
      sources: [source],
      destination: joinPath(parentOf(path), baseName(fromWindows(name))),
      intoFolder: false,
      keepsExisting: true,
    })
  },
  mklink({ step }) {
    const [link, pointsTo] = lineOf(step).paths.map((word, at) => step.targets(word, at > 0)[0])
    if (link) step.add({ kind: 'write', target: link, mode: 'create' })
    if (link?.path !== undefined && pointsTo?.path !== undefined) step.context.inquiry.files.link(link.path, pointsTo.path)
  },
  robocopy({ step }) {
    const words = step.statement.argv.slice(1)
    // What follows /xd or /xf is left out, not copied.
    const excluding = words.findIndex((word) => /^\/+x[df]$/i.test(word))
    const line = lineOf(
      step,
      ONE_SWITCH,
      words.filter((word, at) => excluding < 0 || at < excluding || ONE_SWITCH.test(word)),
    )
    const [source, destination, ...patterns] = line.paths
    if (source === undefined || destination === undefined || line.has('l')) return step.list(source ?? '.', true)
    const deep = line.has('s', 'e', 'mir')
    if (line.has('mir', 'purge')) purge(step, destination)
    const sources = patterns.length > 0 || !deep ? entriesAt(step, source, globsOf(patterns), deep).map(wordFor) : [source]
    if (line.has('mov', 'move')) move(step, { sources, destination, intoFolder: sources[0] !== source })
    else copy(step, { sources, destination, intoFolder: sources[0] !== source }, deep)
    for (const word of words)
      step.write(/^\/+(?:uni)?log\+?:(.+)/i.exec(word)?.[1] ?? '', word.includes('+:') ? 'append' : 'replace')
  },
  forfiles({ step, args }) {
    const [target] = entriesAt(step, args.value('/p') ?? '.', globsOf(args.values('/m')), args.has('/s'))
    const source = (args.value('/c') ?? '').replace(/@(\w+)/g, (_whole, name: string) =>
      target && /^(?:path|file|relpath)$/i.test(name) ? wordFor(target) : UNKNOWN,
    )
    step.list(args.value('/p') ?? '.', args.has('/s'))
    step.output = step.interpret('cmd', { source })
  },
  findstr({ step }) {
    const words = step.statement.argv.slice(1)
    const line = lineOf(step, /^\/?(?:(?:\/[a-z]{1,7})+|\/[a-z]:.*)$/is)
    const flags = words
      .filter((word) => /^[/a-z]+$/i.test(word) && word.startsWith('/'))
      .join('')
      .toLowerCase()
    for (const word of words.some((each) => /^\/+[cg]:/i.test(each)) ? line.paths : line.paths.slice(1)) {
      if (flags.includes('m')) step.list(word, flags.includes('s'))
      else if (!flags.includes('s')) step.read(word)
      else
        for (const { path, within } of entriesAt(step, word, undefined, true))
          searchIn(step, path ?? UNKNOWN, within?.names ?? [])
    }
    print(step, 'lines')
  },
  attrib({ step }) {
    const line = lineOf(step)
    const words = line.paths.filter((word) => !/^[-+][a-z]$/i.test(word))
    for (const word of words.length > 0 ? words : ['.'])
      step[words.length < line.paths.length ? 'permissions' : 'list'](word, line.has('s'))
  },
  certutil({ step, args }) {
    const [from = '', to] = args.operands
    if (args.has('/hashfile /dump /verify')) return step.list(from)
    if (args.has('/urlcache /verifyctl') && /^\w+:\/\//.test(from)) {
      step.contact('fetch', from)
      return step.write(to ?? baseName(from), 'replace', { content: step.output })
    }
    if (!args.has('/decode /encode /decodehex /encodehex'))
      return step.act(args.has('/store /viewstore') ? 'query' : 'system-change')
    const content = step.context.inquiry.files.resolve(step.contentOf(step.read(from)))
    const decoded = args.has('/decode') ? decodeBase64(content.replace(/^-----.*/gm, ''), 'utf8') : undefined
    step.write(to ?? '', 'replace', { content: decoded ?? derivedFrom(content, ENCODED) })
  },
}

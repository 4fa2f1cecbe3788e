// `cp`, `mv` and `ln`: where each source ends up.
import { baseName, joinPath, parentOf, resolvePath } from '../../../machine/paths.ts'
import type { Target } from '../../../model/effect.ts'
import { isKnown, plain, UNKNOWN } from '../../../model/marks.ts'
import type { Step } from '../../step.ts'
import type { Readers } from '../actions.ts'
import type { Args } from '../options.ts'

export interface Transfer {
  readonly sources: readonly string[]
  readonly destination: string
  /** Whether the destination is a folder to put the sources in. Default: it is if it exists as one. */
  readonly intoFolder?: boolean
  readonly keepsExisting?: boolean
}

function transferOf(args: Args): Transfer {
  const folder = args.value('-t --target-directory')
  const sources = folder === undefined ? args.operands.slice(0, -1) : args.operands
  const intoFolder = folder !== undefined || sources.length > 1 ? true : args.has('-T --no-target-directory') ? false : undefined
  return { sources, destination: folder ?? args.operands.at(-1) ?? '', intoFolder, keepsExisting: args.has('-n --no-clobber') }
}

const isFolder = ({ context }: Step, { path, within, remote }: Target): boolean =>
  path !== undefined && !within && !remote && context.inquiry.files.kindOf(path) === 'directory'

/** Calls `each` for every source, with the place that it lands in. */
function pairUp(
  step: Step,
  { sources, destination, intoFolder }: Transfer,
  follow: boolean,
  each: (from: Target, to: Target) => void,
): void {
  const places = step.targets(destination)
  for (const word of sources) {
    for (const from of step.targets(word, follow)) {
      // With no place it goes to a stream, which for a move is the end of it.
      if (places.length === 0) each(from, { text: destination, path: undefined })
      for (const place of places) {
        const inside = intoFolder ?? (isFolder(step, place) || /[/\\]$/.test(destination))
        if (!inside || place.path === undefined || place.within || /(?:^|\/)\.$/.test(word)) each(from, place)
        else if (from.within || !isKnown(baseName(word))) each(from, { ...place, within: { names: from.within?.names } })
        else {
          const name = baseName(from.named ?? from.path ?? plain(word))
          for (const to of step.targets(joinPath(place.path, name))) each(from, to)
        }
      }
    }
  }
}

function land(step: Step, from: Target, to: Target, keepsExisting: boolean | undefined, recursive: boolean): void {
  const { files } = step.context.inquiry
  if (keepsExisting && to.path !== undefined && !to.within && files.kindOf(to.path) === 'file') return
  if (from.within && recursive) return step.writeTo(to, 'edit', { recursive })
  if (!isFolder(step, from)) return step.writeTo(to, to.within ? 'edit' : 'replace', { content: step.contentOf([from]) })
  const planned = files.planned(from.path as string)
  step.writeTo(to, 'edit', { recursive: true })
  if (to.path !== undefined && !to.within)
    files.plan(to.path, {
      kind: 'directory',
      content: planned?.content ?? UNKNOWN,
      copyOf: planned?.content === undefined ? from.path : undefined,
    })
}

export function copy(step: Step, transfer: Transfer, recursive: boolean): void {
  // Copying nothing onto a file empties it.
  if (transfer.sources[0] === '/dev/null') step.write(transfer.destination, 'replace', { content: '' })
  const toStream = step.targets(transfer.destination).length === 0
  pairUp(step, transfer, true, (from, to) => {
    step.add({ kind: 'read', target: from, recursive })
    if (!toStream) land(step, from, to, transfer.keepsExisting, recursive)
  })
}

export function move(step: Step, transfer: Transfer): void {
  pairUp(step, transfer, false, (from, to) => {
    step.add({ kind: 'delete', target: from, recursive: true, movedTo: to })
    land(step, from, to, transfer.keepsExisting, true)
  })
}

export const COPYING: Readers = {
  copy({ step, args }) {
    copy(step, transferOf(args), args.has('-r -R --recursive -a --archive') || step.statement.program === 'ditto')
  },
  move({ step, args }) {
    move(step, transferOf(args))
  },
  link({ step, args }) {
    const transfer =
      args.operands.length === 1 && !args.has('-t') ? { sources: args.operands, destination: '.' } : transferOf(args)
    const { files } = step.context.inquiry
    const [itself] = step.targets(transfer.destination, false)
    const intoFolder =
      transfer.intoFolder ?? step.targets(transfer.destination, !args.has('-n -h')).some((place) => isFolder(step, place))
    for (const source of transfer.sources) {
      const target = intoFolder ? step.targets(joinPath(transfer.destination, baseName(source)), false)[0] : itself
      if (!target) continue
      step.add({ kind: 'write', target, mode: args.has('-f --force') ? 'replace' : 'create' })
      // A hard link is the same file under a name that no longer says what it is.
      if (!args.has('-s --symbolic')) step.read(source)
      if (target.path === undefined || target.remote) continue
      const pointsTo =
        args.has('-s --symbolic') && !args.has('-r --relative') && isKnown(source)
          ? resolvePath(parentOf(target.path), plain(source))
          : step.targets(source)[0]?.path
      if (pointsTo !== undefined) files.link(target.path, pointsTo)
    }
  },
}

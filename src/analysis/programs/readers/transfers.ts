// Copying between this machine and another, a container or a storage service.
import { baseName, joinPath } from '../../../machine/paths.ts'
import { DOWNLOADED, isKnown, plain, STAR, UNKNOWN } from '../../../model/marks.ts'
import { elsewhere, REMOTE_HOME } from '../../environment.ts'
import type { Step } from '../../step.ts'
import { nameOperation, type Invocation, type Readers } from '../actions.ts'
import { copy } from './copying.ts'
import { hostOf, runSshSettings } from './remote-shells.ts'

interface Place {
  /** Undefined for this machine. */
  readonly host?: string
  readonly path: string
}

/** A one-letter host is a Windows drive. */
const ELSEWHERE = /^\w+:\/\/([^/]*)([^]*)|^([^/\\:]{2,}|[\uFDD0-\uFDD5])::?([^]*)/
const RSYNC_DELETES = '--delete --del --delete-before --delete-during --delete-delay --delete-after --delete-excluded'

function placeOf(word: string): Place {
  const [, server, route, host = server, path = route] = ELSEWHERE.exec(word) ?? []
  return host === undefined ? { path: word } : { host: hostOf(host), path: path?.replace(/^~(?=\/|$)/, REMOTE_HOME) || '.' }
}

function there(step: Step, host: string, act: () => void): void {
  const { context } = step
  step.context = { ...context, ...elsewhere(host, REMOTE_HOME) }
  act()
  step.context = context
}

function receive(step: Step, from: Place, destination: string, recursive: boolean): void {
  const content = UNKNOWN + DOWNLOADED
  const { files } = step.context.inquiry
  const name = baseName(from.path)
  for (const target of destination === '-' ? [] : step.targets(destination)) {
    const isFolder = target.path !== undefined && (destination.endsWith('/') || files.kindOf(target.path) === 'directory')
    const isNamed = isKnown(name) && !/^\.?$|[*\uFDD8]/.test(name)
    if (isFolder && isNamed)
      step.write(joinPath(target.path as string, plain(name)), recursive ? 'edit' : 'replace', { content, recursive })
    else step.writeTo(target, isFolder || recursive ? 'edit' : 'replace', { content, recursive: isFolder || recursive })
  }
}

/** Reports the files on both sides. Returns the other machines, with whether anything is sent to them. */
function transfer(step: Step, words: readonly string[], recursive: boolean): [host: string, sent: boolean][] {
  const places = words.map(placeOf)
  const to = places.length > 1 ? places.pop() : undefined
  const local = places.filter(({ host, path }) => host === undefined && path !== '-').map(({ path }) => path)
  const hosts: [string, boolean][] = []
  if (to?.host !== undefined) {
    for (const path of local) step.read(path, recursive)
    hosts.push([to.host, true])
  } else if (to && local.length > 0) copy(step, { sources: local, destination: to.path }, recursive)
  for (const from of places) {
    if (from.host === undefined) continue
    there(step, from.host, () => step.read(from.path, recursive))
    if (to && to.host === undefined) receive(step, from, to.path, recursive)
    hosts.push([from.host, false])
  }
  return hosts
}

function overSsh(invocation: Invocation, words: readonly string[], recursive: boolean): void {
  const { step } = invocation
  const to = placeOf(words.at(-1) ?? '')
  for (const [host, sent] of transfer(step, words, recursive)) step.contact(sent ? 'send' : 'fetch', `ssh://${host}`)
  if (to.host !== undefined && words.length > 1) there(step, to.host, () => step.write(to.path, 'edit'))
}

/** A mirror deletes whatever its destination holds beyond the source. */
function mirror(step: Step, source: string, destination: string): void {
  if (placeOf(destination).host !== undefined) return step.danger('rsync.delete', destination)
  const inside = /(?:^|\/)\.?$|:$/.test(source) || step.statement.program !== 'rsync' ? '' : `/${baseName(placeOf(source).path)}`
  step.delete(`${destination}${inside}/${STAR}`, true, 'sync')
}

export const TRANSFERS: Readers = {
  scp(invocation, words) {
    runSshSettings(invocation)
    overSsh(invocation, words, invocation.args.has('-r'))
  },
  rsync(invocation, words) {
    const { step, args } = invocation
    const [sources, destination = ''] = [words.slice(0, -1), words.at(-1)]
    const recursive = args.has('-a --archive -r --recursive')
    for (const shell of args.values('-e --rsh')) step.interpret('bash', { source: shell })
    if (args.has('-n --dry-run --list-only') || sources.length === 0) {
      for (const { host } of words.map(placeOf)) if (host !== undefined) step.contact('fetch', `ssh://${host}`)
      return
    }
    if (args.has(RSYNC_DELETES)) for (const source of sources) mirror(step, source, destination)
    // A source that ends in a slash stands for what it holds.
    overSsh(invocation, [...sources.map((word) => word.replace(/(?<=.)\/$/, '/.')), destination], recursive)
    if (!args.has('--remove-source-files')) return
    const { host, path } = placeOf(destination)
    const [movedTo] = host === undefined ? step.targets(path) : []
    for (const source of sources.filter((word) => placeOf(word).host === undefined))
      for (const target of step.targets(source, false)) step.add({ kind: 'delete', target, recursive, movedTo })
  },
  storeTransfer({ step, args }, words) {
    const verb = args.path.at(-1) ?? ''
    const [source = '', destination = ''] = [words[0], words.at(-1)]
    if (args.has('--dryrun --dry-run') || (args.has('-n') && (verb === 'rsync' || step.statement.program === 'rclone')))
      return step.contact('query', undefined)
    const mirrors =
      (step.statement.program === 'rclone' && verb === 'sync') ||
      args.has('--delete -d --delete-removed --delete-destination --delete-unmatched-destination-objects')
    if (mirrors) mirror(step, source, destination)
    const recursive = /sync|^(?:copy|move)$/.test(verb) || args.has('--recursive -r -R')
    const stores = transfer(step, words, recursive)
    const moves = /^(?:mv|move)/.test(verb)
    if (moves && placeOf(source).host === undefined) step.delete(source, recursive)
    nameOperation(
      step,
      stores.map(([name]) => name),
    )
    step.contact(moves || stores.some(([, sent]) => sent) ? 'send' : 'query', undefined, { body: step.input })
  },
  containerCopy({ step }, words) {
    if (transfer(step, words, true).some(([, sent]) => sent)) step.act('outward')
  },
  /** Values of the form `name=path` or `path`. */
  namedFiles({ step }, words) {
    for (const word of words) step.read(word.replace(/^[^=/]*=/, ''), true)
  },
  awsFiles({ step }) {
    for (const word of step.statement.argv) step.read(/(?:^|=)fileb?:\/\/(.+)/.exec(word)?.[1] ?? '')
    const body = step.statement.argv.indexOf('--body')
    if (body >= 0) step.read(step.statement.argv[body + 1] ?? '')
  },
}

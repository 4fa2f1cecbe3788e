// The packages of a JavaScript monorepo, and which of them a filter picks.
import picomatch from 'picomatch'
import { baseName, below, isWithin, joinPath, parentOf, resolvePath } from '../../../../machine/paths.ts'
import { isKnown, plain, wildcards } from '../../../../model/marks.ts'
import { expandGlob } from '../../../glob.ts'
import { MAX_SCRIPT_BYTES } from '../../../limits.ts'
import type { Step } from '../../../step.ts'
import { foldersUpFrom } from '../../search-path.ts'
import { fileIn, loadData, parseData, stringsOf, tableAt, type DataFile } from './project-files.ts'

/** `packages/**` is searched this far down. */
const ANY_DEPTH = ['*', '*/*', '*/*/*']
/** Selectors that follow the dependency graph or git history, and so may pick any package. */
const OPEN_SELECTOR = /\.\.\.|^!|[[{]/

/** A monorepo has too many manifests for each to count as a script that the call runs, so these are only looked at. */
export function peekData(step: Step, path: string): DataFile | undefined {
  const { files, places, scriptReview } = step.context.inquiry
  if (files.planned(path) || !scriptReview) return loadData(step, path)
  const { text, failure } = places.machine.readText(path, MAX_SCRIPT_BYTES)
  const data = text === undefined ? undefined : parseData(path, text)
  if (text !== undefined && data) return { path, text, data }
  return failure === 'missing' ? undefined : loadData(step, path)
}

function patternsIn(step: Step, folder: string): string[] {
  const read = (name: string): unknown =>
    fileIn(step, folder, [name]) ? peekData(step, joinPath(folder, name))?.data : undefined
  const { workspaces } = tableAt(read('package.json'))
  const lists = [
    workspaces,
    tableAt(workspaces).packages,
    tableAt(read('pnpm-workspace.yaml')).packages,
    tableAt(read('lerna.json')).packages,
  ]
  return lists.flatMap(stringsOf).filter((pattern) => !pattern.startsWith('!'))
}

function membersOf(step: Step, root: string, patterns: readonly string[]): DataFile[] {
  const { machine } = step.context.inquiry.places
  const globs = patterns.flatMap((pattern) =>
    pattern.includes('**') ? ANY_DEPTH.map((depth) => pattern.replace(/\*\*(?:\/\*)?/, depth)) : [pattern],
  )
  const paths = globs.flatMap((glob) => {
    const segments = wildcards(`${glob}/package.json`)
      .split('/')
      .filter((segment) => segment !== '' && segment !== '.')
    const found = expandGlob(machine, root, segments, false)
    if (!found) step.act('unknown')
    return found ?? []
  })
  return [...new Set(paths)]
    .filter((path) => !below(path, root).includes('node_modules/'))
    .flatMap((path) => peekData(step, path) ?? [])
}

function isPicked({ path, data }: DataFile, filter: string, from: string): boolean {
  if (!isKnown(filter) || OPEN_SELECTOR.test(filter)) return true
  const [glob, folder, name] = [plain(filter), parentOf(path), String(data.name ?? '')]
  const place = resolvePath(from, glob)
  return (
    glob === '' ||
    picomatch.isMatch(folder, place) ||
    isWithin(folder, place) ||
    [name, baseName(name), baseName(folder)].some((each) => picomatch.isMatch(each, glob, { bash: true }))
  )
}

/** The manifests of the packages that `filters` pick, or of all with no filter. Undefined outside a monorepo. */
export function workspacePackages(step: Step, from: string, filters: readonly string[]): DataFile[] | undefined {
  for (const root of foldersUpFrom(from, step.context)) {
    const patterns = patternsIn(step, root)
    if (patterns.length === 0) continue
    const members = membersOf(step, root, patterns)
    if (filters.length === 0) return members
    const own = peekData(step, joinPath(root, 'package.json'))
    const isRootPicked = own && filters.some((filter) => filter === own.data.name || filter === '.' || filter === '//')
    return [
      ...members.filter((member) => filters.some((filter) => isPicked(member, filter, from))),
      ...(isRootPicked ? [own] : []),
    ]
  }
  return undefined
}

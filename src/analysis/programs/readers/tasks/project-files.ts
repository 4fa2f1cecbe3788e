// What all task runners share: finding the file that defines the tasks, and judging a task's lines like typed ones.
import { load } from 'js-yaml'
import { joinPath } from '../../../../machine/paths.ts'
import { derivedFrom } from '../../../../model/marks.ts'
import type { ScriptBody } from '../../../../model/statement.ts'
import type { Context } from '../../../context.ts'
import { onDemand } from '../../../on-demand.ts'
import { loadScript } from '../../../scripts.ts'
import type { Step } from '../../../step.ts'
import { foldersUpFrom } from '../../search-path.ts'

export type Data = Readonly<Record<string, unknown>>

export interface DataFile extends ScriptBody {
  readonly data: Data
}

/** A part of a task's line that its runner fills in. */
export const TEMPLATE = /\{\{((?:(?!\{\{).)*?)\}\}/g

const toml = onDemand(() => import('smol-toml'))
const JSON_COMMENT = /("(?:[^"\\\n]|\\.)*")|\/\/.*|\/\*[^]*?(?:\*\/|$)/g
const TRAILING_COMMA = /("(?:[^"\\\n]|\\.)*")|,(?=\s*[}\]])/g

/** The table that these keys lead to; empty when there is none. */
export function tableAt(value: unknown, ...keys: string[]): Data {
  const table = typeof value === 'object' && value !== null ? (value as Data) : {}
  const [key, ...rest] = keys
  return key === undefined ? table : tableAt(Object.hasOwn(table, key) ? table[key] : undefined, ...rest)
}

export const listOf = (value: unknown): readonly unknown[] => (Array.isArray(value) ? value : value === undefined ? [] : [value])

export const stringsOf = (value: unknown): string[] => listOf(value).filter((item) => typeof item === 'string')

/** Undefined when the text is not what its file's name says. */
export function parseData(path: string, text: string): Data | undefined {
  const readJson = (source: string): unknown =>
    JSON.parse(/deno\.jsonc?$/.test(path) ? source.replace(JSON_COMMENT, '$1').replace(TRAILING_COMMA, '$1') : source)
  const parse = /\.ya?ml$/.test(path) ? load : path.endsWith('.toml') ? toml().parse : readJson
  try {
    return tableAt(parse(text))
  } catch {
    // A syntax error, which the caller reports in its own way.
    return undefined
  }
}

/** As `loadScript`, for JSON, YAML and TOML. */
export function loadData(step: Step, path: string): DataFile | undefined {
  const body = loadScript(step, path)
  if (!body) return undefined
  const data = parseData(path, body.text)
  if (!data) step.danger('unreadable.script', `${path} (syntax error)`)
  return data && { ...body, data }
}

/** The first of the named files that is in `folder`, or will be by now. */
export const fileIn = ({ context }: Step, folder: string, names: readonly string[]): string | undefined =>
  names.map((name) => joinPath(folder, name)).find((path) => context.inquiry.files.kindOf(path) !== undefined)

export function findUp(step: Step, folder: string, names: readonly string[]): string | undefined {
  for (const at of foldersUpFrom(folder, step.context)) {
    const path = fileIn(step, at, names)
    if (path !== undefined) return path
  }
  return undefined
}

/** A task that calls itself in the same words and folder has been judged already. */
function repeatsItself({ context, statement }: Step): boolean {
  const { statements } = context.inquiry
  for (let at = statement.parent; at !== undefined; at = statements[at]?.parent) {
    if (statements[at]?.cwd === statement.cwd && statements[at]?.argv.join('\0') === statement.argv.join('\0')) return true
  }
  return false
}

/** Calls `judge` for each folder that the statement may run in. Tasks in a folder that we cannot name are unknown. */
export function inEachFolder(step: Step, judge: (folder: string) => void): void {
  const { cwd, otherCwds = [], remote } = step.context
  step.act('project-code')
  if (repeatsItself(step)) return
  for (const folder of new Set([cwd, ...otherCwds])) {
    if (folder === undefined || remote !== undefined) step.act('unknown')
    else judge(folder)
  }
}

/** The line of `file` on which `text` starts, or else its first. */
export const lineOf = (file: ScriptBody, text: string): number =>
  file.text.slice(0, Math.max(0, file.text.indexOf(text))).split('\n').length

/** Judges one shell line of a task. `words` are added to its end. */
export function runLine(step: Step, line: string, changes: Partial<Context>, words: readonly string[] = []): string {
  const source = words.length > 0 ? `${line.trimEnd()} "$@"` : line
  const output = step.interpret('bash', { source, argv: ['sh', ...words] }, { otherCwds: undefined, ...changes })
  if (!changes.captured) step.output = derivedFrom(step.output, output)
  return output
}

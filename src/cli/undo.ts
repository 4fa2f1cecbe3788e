// The `undo`, `diff` and `purge` subcommands.
import { InvalidArgumentError, type Command } from 'commander'
import type { Change, ItemDiff } from '../model/change.ts'
import type { Language } from '../model/language.ts'
import {
  describeChange,
  describeGaps,
  describeItem,
  describeUndoResult,
  describeUsage,
  UNDO_WORDING,
  undoResultLines,
  WITHHELD,
} from '../text/undo.ts'
import { print, type Open } from './open.ts'
import { localTime, type Style } from './render/style.ts'

const PROGRESS_AFTER_MS = 500
const REDRAW_MS = 100
const LOG_LINE_MS = 2000

interface UndoOptions {
  readonly list?: boolean
  readonly all?: boolean
  readonly dryRun?: boolean
  readonly session?: boolean
  readonly force?: boolean
  readonly json?: boolean
}

const printJson = (value: unknown): void => print([JSON.stringify(value, null, 2)])

function changeLines(change: Change, language: Language): string[] {
  const { id, time, subject, undoes, undoneBy, gaps } = change
  const title = undoes ? `${UNDO_WORDING.undoOf[language]} ${undoes} (${subject})` : subject
  const state = undoneBy ? `[${UNDO_WORDING.undone[language]}] ` : ''
  const details = [
    describeChange(change, language),
    gaps.length > 0 && `${UNDO_WORDING.incomplete[language]} ${describeGaps(gaps, language)}`,
  ]
  return [`${id}  ${localTime(time)}  ${state}${title}`, ...details.filter(Boolean).map((text) => `          ${text}`)]
}

function diffLines(item: ItemDiff, style: Style): string[] {
  const { language } = style
  const painted = (line: string): string =>
    /^[+-]/.test(line) ? style.paint(line.startsWith('+') ? 'green' : 'red', line) : line
  const { hunks, from, into, withheld, truncated } = item
  const attributes = from === undefined && into === undefined ? '' : ` (${[from, into].filter(Boolean).join(' → ')})`
  return [
    '',
    style.paint('bold', describeItem(item, language) + attributes),
    ...(withheld ? [WITHHELD[withheld][language]] : []),
    ...hunks.flatMap((hunk) => [
      `@@ -${hunk.oldStart},${hunk.oldLines} +${hunk.newStart},${hunk.newLines} @@`,
      ...hunk.lines.map(painted),
    ]),
    ...(truncated ? [UNDO_WORDING.truncated[language]] : []),
  ]
}

/** Silent for short work. On a terminal it redraws one line; elsewhere it adds a line now and then. */
function progressOn(stream: NodeJS.WriteStream, language: Language): (done: number, total: number) => void {
  let due = performance.now() + PROGRESS_AFTER_MS
  return (done, total) => {
    if (done === total && stream.isTTY) return void stream.write('\r\x1b[K')
    if (performance.now() < due) return
    due = performance.now() + (stream.isTTY ? REDRAW_MS : LOG_LINE_MS)
    const text = `${UNDO_WORDING.working[language]} ${Math.floor((100 * done) / total)}%`
    stream.write(stream.isTTY ? `\r${text}` : `${text}\n`)
  }
}

async function list(open: Open, { all, json }: UndoOptions): Promise<void> {
  const { gate, language, cwd } = await open()
  const changes = await gate.undo.list(all ? { limit: Infinity } : { workspace: cwd })
  if (json) return printJson(changes)
  print(changes.length > 0 ? changes.flatMap((change) => changeLines(change, language)) : [UNDO_WORDING.none[language]])
}

async function undo(open: Open, id: string | undefined, { session, force, dryRun, json }: UndoOptions): Promise<void> {
  const { gate, language, cwd } = await open()
  if (session && id === undefined) throw new InvalidArgumentError(UNDO_WORDING.needsId[language])
  const onProgress = progressOn(process.stderr, language)
  const result = await gate.undo.undo({
    id,
    workspace: id === undefined ? cwd : undefined,
    since: session,
    force,
    dryRun,
    onProgress,
  })
  const succeeded = result.status === 'undone' || result.status === 'planned'
  if (!succeeded) process.exitCode = 1
  if (json) return printJson(result)
  const lines = undoResultLines(result, language)
  if (!succeeded) return print(lines, process.stderr)
  print(result.steps.flatMap(({ change }, at) => [lines[at] ?? '', ...(dryRun ? changeLines(change, language).slice(1) : [])]))
}

async function diff(open: Open, id: string, { json }: { readonly json?: boolean }): Promise<void> {
  const { gate, language, style } = await open()
  const first = await gate.undo.diff(id)
  if (!first) throw new Error(describeUndoResult({ status: 'not-found' }, language))
  const { change } = first
  const items: ItemDiff[] = []
  if (!json) print(changeLines(change, language).slice(0, 1))
  for (let page: typeof first | undefined = first; page;) {
    if (json) items.push(...page.items)
    else print(page.items.flatMap((item) => diffLines(item, style)))
    page = page.next === undefined ? undefined : await gate.undo.diff(change.id, { start: page.next, limit: Infinity })
  }
  if (json) printJson({ change, items })
}

async function purge(open: Open, { all, yes }: { readonly all?: boolean; readonly yes?: boolean }): Promise<void> {
  const { gate, language, cwd } = await open()
  const scope = all ? {} : { workspace: cwd }
  const { changes, bytes } = await (yes ? gate.undo.clear(scope) : gate.undo.usage(scope))
  const heading = UNDO_WORDING[yes ? 'purged' : 'wouldPurge'][language]
  print([bytes === 0 ? UNDO_WORDING.none[language] : `${heading} ${describeUsage(changes, bytes, language)}`])
}

export function registerUndoCommands(program: Command, open: Open): void {
  program
    .command('undo')
    .description('take back the newest change in this workspace, or the one given')
    .argument('[id]', 'the id of a change, or of the call that made it')
    .option('--list', 'list the saved changes, newest first')
    .option('--all', 'with --list: every change of every workspace')
    .option('--session', 'also undo all that the same session changed after <id>, newest first')
    .option('--dry-run', 'say what would be undone, and change nothing')
    .option('--force', 'go ahead where a file has changed since; its current state is saved first')
    .option('--json', 'answer in JSON')
    .action((id: string | undefined, options: UndoOptions) =>
      options.list || options.all ? list(open, options) : undo(open, id, options),
    )
  program
    .command('diff')
    .description('show what a saved change did')
    .argument('<id>', 'the id of a change, or of the call that made it')
    .option('--json', 'answer in JSON')
    .action((id: string, options: { json?: boolean }) => diff(open, id, options))
  program
    .command('purge')
    .description("delete this workspace's saved files for good; the audit log stays")
    .option('--all', 'those of every workspace')
    .option('--yes', 'really delete them; without it, only say how much would go')
    .action((options: { all?: boolean; yes?: boolean }) => purge(open, options))
}

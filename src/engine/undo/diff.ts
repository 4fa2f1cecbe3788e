// Shows a change line by line. A project secret is never shown, and everything else is masked.
import { isUtf8 } from 'node:buffer'
import { structuredPatch } from 'diff'
import { isProjectSecret } from '../../catalog/secret-paths.ts'
import type { ChangeDiff, Hunk, ItemDiff } from '../../model/change.ts'
import { pace } from '../../store/undo/pace.ts'
import type { FileChange, GitChange, Node } from '../../store/undo/record.ts'
import { CHUNK_BYTES, type Shelf } from '../../store/undo/shelf.ts'
import { mask, safeLine } from '../../text/mask.ts'
import { describeItem, describeRecord, itemsOf, type Stored } from './history.ts'

const CONTEXT_LINES = 3
/** The search for a shortest diff grows with the square of this. Past it, a file is shown as replaced whole. */
const MAX_EDITS = 600
const MAX_LINES = 2000
const MAX_LINE_LENGTH = 1000
/** Its lines mean nothing to a mask that sees one at a time. */
const PRIVATE_KEY = /-----BEGIN [A-Z0-9 ]{0,40}PRIVATE KEY|PuTTY-User-Key-File/

type Detail = Pick<ItemDiff, 'hunks' | 'added' | 'removed' | 'withheld' | 'truncated' | 'from' | 'into'>

const NO_LINES: Detail = { hunks: [], added: 0, removed: 0 }

function safeCode(line: string): string {
  const text = mask(line.slice(1, MAX_LINE_LENGTH + 4096).replace(/\r$/, '')).replace(
    /(?!\t)[\p{Cc}\p{Cf}\u2028\u2029]/gu,
    '\uFFFD',
  )
  return line.slice(0, 1) + (text.length > MAX_LINE_LENGTH ? `${text.slice(0, MAX_LINE_LENGTH)}…` : text)
}

function wholeFile(before: string, after: string): Hunk {
  const linesOf = (text: string, sign: string): string[] =>
    text === ''
      ? []
      : text
          .replace(/\n$/, '')
          .split('\n')
          .map((line) => sign + line)
  const [old, fresh] = [linesOf(before, '-'), linesOf(after, '+')]
  return {
    oldStart: Math.min(old.length, 1),
    oldLines: old.length,
    newStart: Math.min(fresh.length, 1),
    newLines: fresh.length,
    lines: old.concat(fresh),
  }
}

function compare(before: string, after: string): Detail {
  const patch =
    before && after
      ? structuredPatch('', '', before, after, '', '', { context: CONTEXT_LINES, maxEditLength: MAX_EDITS })
      : undefined
  const all = patch?.hunks ?? [wholeFile(before, after)]
  const lines = all.flatMap((hunk) => hunk.lines)
  const hunks: Hunk[] = []
  let room = MAX_LINES
  for (const hunk of all) {
    if (room > 0 && hunk.lines.length > 0) hunks.push({ ...hunk, lines: hunk.lines.slice(0, room).map(safeCode) })
    room -= hunk.lines.length
  }
  const count = (sign: string): number => lines.filter((line) => line.startsWith(sign)).length
  return { hunks, added: count('+'), removed: count('-'), truncated: room < 0 || undefined }
}

async function linesOf({ before, after }: FileChange, shelf: Shelf, secrets: ReadonlySet<string>): Promise<Detail> {
  const files = [before, after].map((node) => (node?.kind === 'file' ? node : undefined))
  const withhold = (withheld: Detail['withheld']): Detail => ({ ...NO_LINES, withheld })
  if (files[0]?.hash === files[1]?.hash) return NO_LINES
  if (files.some((file) => file && secrets.has(file.hash))) return withhold('secret')
  if (files.some((file) => file && file.size > CHUNK_BYTES)) return withhold('too-large')
  const [old, fresh] = await Promise.all(files.map((file) => (file ? shelf.read(file) : Buffer.alloc(0))))
  if (!old || !fresh || after === undefined) return withhold('unavailable')
  if ([old, fresh].some((content) => content.includes(0) || !isUtf8(content))) return withhold('binary')
  const [oldText, newText] = [old.toString(), fresh.toString()]
  return PRIVATE_KEY.test(oldText) || PRIVATE_KEY.test(newText) ? withhold('secret') : compare(oldText, newText)
}

function attributesOf({ before, after }: FileChange): Pick<Detail, 'from' | 'into'> {
  const bothExist = Boolean(before && after)
  const attributeOf = (node: Node | null | undefined): string | undefined => {
    if (node?.kind === 'symlink') return safeLine(node.target, 400)
    return bothExist && node && 'mode' in node ? node.mode.toString(8) : undefined
  }
  const [from, into] = [attributeOf(before), attributeOf(after)]
  return from === into ? {} : { from, into }
}

function commitsOf({ kind, name, before, after }: GitChange): Detail {
  const short = (value: string | null | undefined): string | undefined => {
    if (!value || kind === 'index') return undefined
    return value.startsWith('refs/') && kind === 'head' ? safeLine(value, 200) : (kind === 'stash' ? name : value).slice(0, 12)
  }
  return { ...NO_LINES, from: short(before), into: short(after) }
}

export async function diffOf({ record, shelf }: Stored, start: number, limit: number): Promise<ChangeDiff> {
  // By content, so that a secret which the call moved to another name stays hidden there too.
  const secrets = new Set(
    record.files
      .filter(({ path }) => record.readSecret || isProjectSecret(path))
      .flatMap(({ before, after }) =>
        [before, after].flatMap((node) => (node?.kind === 'file' && node.size > 0 ? [node.hash] : [])),
      ),
  )
  const all = itemsOf(record)
  const items: ItemDiff[] = []
  for (const item of all.slice(start, start + limit)) {
    let detail = NO_LINES
    if ('path' in item) detail = { ...(await linesOf(item, shelf, secrets)), ...attributesOf(item) }
    else if ('repository' in item) detail = commitsOf(item)
    items.push({ ...describeItem(item, record.workspace), index: start + items.length, ...detail })
    await pace()
  }
  return { change: describeRecord(record), items, next: start + limit < all.length ? start + limit : undefined }
}

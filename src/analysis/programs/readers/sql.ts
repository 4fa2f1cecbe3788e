// SQL, statement by statement. String literals, quoted names and comments are text, whatever words they hold.
import { DESTRUCTIVE_SQL, READING_FUNCTION, READING_SQL, WRITING_FUNCTION } from '../../../catalog/sql.ts'
import { isKnown, mapReferences } from '../../../model/marks.ts'
import { loadScript } from '../../scripts.ts'
import type { Step } from '../../step.ts'
import { nameOperation, type Readers } from '../actions.ts'

export interface SqlStatement {
  /** Upper case, with single blanks, and `?` for each literal and quoted name. */
  readonly shape: string
  readonly does: 'reads' | 'writes' | 'destroys'
}

/** Only MySQL's family lets a backslash escape a quote, starts a comment with `#`, and runs what is in a `/*!` comment. */
const MYSQL_TEXT = /'(?:[^'\\]|\\[^])*'?|"(?:[^"\\]|\\[^])*"?|`[^`]*`?|(?:--\s|#).*|\/\*(?!M?!)[^]*?(?:\*\/|$)|\/\*M?!\d*|\*\//g
const STANDARD_TEXT =
  /\bE'(?:[^'\\]|\\[^])*'?|'[^']*'?|"[^"]*"?|`[^`]*`?|--.*|\/\*[^]*?(?:\*\/|$)|(?<!\w)\$(\w*)\$([^]*?)(?:\$\1\$|$)/gi
/** The rows that follow `COPY … FROM stdin` in a dump. */
const COPIED_ROWS = /(?<=\bfrom stdin;)\r?\n[^]*?(?:\n\\\.|$)/gi
/** A client's own command: psql's `\x` runs to the line's end, and SQLite's `.x` fills a line. */
const CLIENT_COMMAND = /^[ \t]*(\\\S.*|\.[a-z].*|(?:source|system)[ \t].*)$/gim
const ALWAYS_TRUE = /^(?:TRUE|1|(\w+) ?= ?\1)(?: RETURNING .*| LIMIT .*)?$|\bOR (?:TRUE|(\d+) ?= ?\2)\b/
const MAX_NESTING = 4

/** What is left of a clause without its brackets, up to the one that closes around it. */
function ownClauses(text: string): string {
  let [own, depth] = ['', 0]
  for (const [part] of text.matchAll(/[()]|[^()]+/g)) {
    if (part === ')' && --depth < 0) break
    if (part === '(') own += depth++ === 0 ? '()' : ''
    else if (depth === 0 && part !== ')') own += part
  }
  return own
}

function touchesEveryRow(shape: string): boolean {
  // `ON DELETE`, `FOR UPDATE` and an upsert's `DO UPDATE` are not statements.
  const starts = shape.matchAll(/(?:^|[()] ?|\b(?:BEGIN|THEN|ELSE|LOOP|ANALYZE) )(?=DELETE |UPDATE \S+ (?:\S+ ){0,2}SET )/g)
  for (const { index, 0: lead } of starts) {
    if (shape.startsWith('MERGE ')) return false
    const own = ownClauses(shape.slice(index + lead.length))
    const filter = / WHERE ?(.*)$/.exec(own)?.[1]
    if (filter === undefined ? !/ (?:JOIN|LIMIT) /.test(own) : ALWAYS_TRUE.test(filter)) return true
  }
  return false
}

function classify(shape: string): SqlStatement['does'] {
  if (/^EXPLAIN\b(?!.{0,40}\bANALY[SZ]E\b)/.test(shape)) return 'reads'
  if (DESTRUCTIVE_SQL.test(shape) || touchesEveryRow(shape)) return 'destroys'
  // A bare call is how stored procedures are run.
  const called = /^SELECT (?:\* FROM )?([\w.]+) ?\((?!.* FROM )/.exec(shape)?.[1]
  const writes = WRITING_FUNCTION.test(shape) || (called !== undefined && !READING_FUNCTION.test(called))
  return READING_SQL.test(shape) && !writes && !/\b(?:INTO|INSERT|MERGE|DELETE FROM|UPDATE \S+ SET)\b/.test(shape)
    ? 'reads'
    : 'writes'
}

export function parseSql(text: string, mysql = false, depth = 0): SqlStatement[] {
  const inner: SqlStatement[] = []
  const code = text.replace(COPIED_ROWS, '').replace(mysql ? MYSQL_TEXT : STANDARD_TEXT, (found: string, ...rest: unknown[]) => {
    if (/^(?:--|#|\/\*|\*\/)/.test(found)) return ' '
    const at = rest.at(-2) as number
    // The text after these words is run, not stored.
    if (
      depth < MAX_NESTING &&
      /\b(?:DO|EXEC(?:UTE)?(?: IMMEDIATE| FORMAT)?|PREPARE \w+ FROM|SP_EXECUTESQL N?)[\s(]*$/i.test(
        (rest.at(-1) as string).slice(Math.max(0, at - 60), at),
      )
    )
      inner.push(...parseSql(found.startsWith('$') ? (rest[1] as string) : found.slice(1, -1), mysql, depth + 1))
    return ' ? '
  })
  const shapes = code
    .split(/;|^\s*GO\s*$|\\g/im)
    .map((part) => part.replace(/\s+/g, ' ').replaceAll(' . ', '.').trim().toUpperCase())
  return [...shapes.filter(Boolean).map((shape) => ({ shape, does: classify(shape) })), ...inner]
}

/** The client's own commands that run, read or write something on this machine. Returns the SQL that it brings in. */
function runClientCommand(step: Step, line: string, depth: number): string {
  const [, name = '', rest = ''] = /^(\\!|\S+)\s*(.*)$/.exec(line.trim().replace(/;$/, '')) ?? []
  const file = rest.replace(/^['"]|['"]$/g, '')
  const piped = /^\|(.*)|\bprogram\s+'(.*)'/i.exec(rest)
  if (/^(?:\\!|\.shell|\.system|system)$/i.test(name) || piped)
    step.interpret('bash', { source: piped ? (piped[1] ?? piped[2] ?? '') : rest })
  else if (/^(?:\\ir?|\\include\w*|\\\.|\.read|source)$/i.test(name))
    return depth < MAX_NESTING ? withoutClientCommands(step, loadSql(step, file), depth + 1) : 'CALL'
  else if (/^(?:\\[ow]|\\out|\.output|\.once|\.backup|\.save)$/.test(name)) step.write(file === 'stdout' ? '' : file, 'replace')
  else if (name === '\\copy') {
    const [, direction = '', path = ''] = /\b(to|from)\s+'([^']+)'(?!.*\b(?:to|from)\s+')/i.exec(rest) ?? []
    if (/to/i.test(direction)) step.write(path, 'replace')
    else step.read(path)
    return /\bto\s+(?:'|p?stdout)/i.test(rest) ? '' : 'COPY'
  } else if (/^\.(?:import|restore|load|clone)$|^\\(?:gexec|password)$/.test(name)) return name.slice(1)
  else if (/^\\(?:g|G|gx)$/.test(name) || !name.startsWith('\\')) return ''
  // psql takes SQL again after a doubled backslash.
  return rest.split('\\\\')[1] ?? ''
}

function withoutClientCommands(step: Step, text: string, depth = 0): string {
  return text.replace(COPIED_ROWS, '').replace(CLIENT_COMMAND, (line: string, _command: string, at: number, whole: string) => {
    // `source` is also a common name for a column.
    const startsStatement = /^\s*[\\.]/.test(line) || /(?:^|;)\s*$/.test(whole.slice(Math.max(0, at - 200), at))
    return startsStatement ? `;${runClientCommand(step, line, depth)};` : line
  })
}

/** A file that is not read may hold any statement, which `CALL` stands for. */
export const loadSql = (step: Step, word: string): string => loadScript(step, word)?.text ?? 'CALL'

/** The text of a value that a client runs. A file that is piped in is this machine's, wherever the client runs. */
export function statementsIn(step: Step, value: string): string {
  if (isKnown(value)) return value
  const { context } = step
  step.context = { ...context, remote: undefined }
  const text = mapReferences(value, (to) => (to.kind === 'content' ? loadSql(step, to.path) : 'CALL'))
  step.context = context
  return step.sourceOf(text) ?? ''
}

/** The statements of `value` that change something, after the client's own commands in it have been judged. */
export function changesIn(step: Step, value: string): SqlStatement[] {
  const text = withoutClientCommands(step, statementsIn(step, value))
  const changes = parseSql(text, /^(?:mysql|maria|mycli|wp$|bq$|clickhouse)/.test(step.statement.program)).filter(
    ({ does }) => does !== 'reads',
  )
  nameOperation(step, [...new Set(changes.map(({ shape }) => shape.replace(/[ (].*/, '')))].slice(0, 8))
  return changes
}

/** Reports what SQL sent to a server does: nothing for reads, an outward change, or dropped data. */
export function judgeSql(step: Step, value: string): void {
  const changes = changesIn(step, value)
  const destroying = changes.find(({ does }) => does === 'destroys')
  if (changes.length > 0) step.act('outward')
  if (destroying) step.danger('data.drop', destroying.shape.slice(0, 80))
}

export const SQL: Readers = {
  sql({ step }, statements) {
    for (const text of statements.length > 0 ? statements : [step.input ?? '']) judgeSql(step, text)
  },
  sqlFiles({ step }, words) {
    for (const word of words) if (word !== '-') judgeSql(step, loadSql(step, word))
  },
}

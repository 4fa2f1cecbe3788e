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
/** A dump's `COPY … FROM stdin` with its rows, or a client's own command: psql's `\x`, SQLite's `.x`, MySQL's `source`. */
const CLIENT_PARTS = String.raw`^(?<copy>COPY\b.{0,4000} FROM stdin;)\r?\n[^]*?(?:^\\\.|(?![^]))|(?<command>\\[^gG\s].*|\\g\w+|^\.[a-z].*|^[ \t]*(?:source|system)[ \t].*)`
const [MYSQL_SCRIPT, STANDARD_SCRIPT] = [MYSQL_TEXT, STANDARD_TEXT].map(
  ({ source }) => new RegExp(`${source.replaceAll('|$)', '|(?![^]))')}|${CLIENT_PARTS}`, 'gim'),
) as [RegExp, RegExp]
const ALWAYS_TRUE =
  /^(?:TRUE|1|(\w+) ?= ?\1|ID ?(?:>=? ?0|IS NOT NULL))(?: RETURNING .*| LIMIT .*)?$|\bOR (?:TRUE|(\d+) ?= ?\2)\b/
/** The literal after these words is run, not stored. */
const RUNS_TEXT = /(?<=\b(?:DO|EXEC(?:UTE)?(?: IMMEDIATE| FORMAT)?|PREPARE \w+ FROM|SP_EXECUTESQL N?)[\s(]*)/iy
const MAX_NESTING = 4

/** The statement and each bracket in it, without the brackets inside them. */
function clausesOf(shape: string): string[] {
  const [closed, outer]: [string[], string[]] = [[], []]
  let own = ''
  for (const [part] of shape.matchAll(/[()]|[^()]+/g)) {
    if (part === '(') outer.push(`${own}()`)
    else if (part === ')') closed.push(own)
    own = part === '(' ? '' : part === ')' ? (outer.pop() ?? '') : own + part
  }
  return [...closed, ...outer, own]
}

function touchesEveryRow(shape: string): boolean {
  if (shape.startsWith('MERGE ') || !/\b(?:DELETE|UPDATE) /.test(shape)) return false
  return clausesOf(shape).some((clause) => {
    // `ON DELETE`, `FOR UPDATE` and an upsert's `DO UPDATE` are not statements.
    const own = /(?:^ ?|\) ?|\b(?:BEGIN|THEN|ELSE|LOOP|ANALYZE) )((?:DELETE|UPDATE (?:\S+ ){1,3}SET) .*)/.exec(clause)?.[1]
    const filter = / WHERE ?(.*)$/.exec(own ?? '')?.[1]
    return own !== undefined && (filter === undefined ? !/ (?:JOIN|LIMIT) /.test(own) : ALWAYS_TRUE.test(filter))
  })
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
  const code = text.replace(mysql ? MYSQL_TEXT : STANDARD_TEXT, (found: string, ...rest: unknown[]) => {
    if (/^(?:--|#|\/\*|\*\/)/.test(found)) return ' '
    RUNS_TEXT.lastIndex = rest.at(-2) as number
    if (depth < MAX_NESTING && RUNS_TEXT.test(text))
      inner.push(...parseSql(found.startsWith('$') ? (rest[1] as string) : found.slice(1, -1), mysql, depth + 1))
    return ' ? '
  })
  const shapes = code
    .split(/;|^[ \t]*GO[ \t\r]*$|\\g/im)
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

const speaksMysql = ({ statement }: Step): boolean => /^(?:mysql|maria|mycli|wp$|bq$|clickhouse)/.test(statement.program)

function withoutClientCommands(step: Step, text: string, depth = 0): string {
  return text.replace(speaksMysql(step) ? MYSQL_SCRIPT : STANDARD_SCRIPT, (found: string, ...rest: unknown[]) => {
    const [at, , { copy, command }] = rest.slice(-3) as [number, string, { copy?: string; command?: string }]
    // `source` is also a common name for a column.
    const isCommand =
      command !== undefined && (/^[\\.]/.test(command) || /(?:^|;)\s*$/.test(text.slice(Math.max(0, at - 200), at)))
    return isCommand ? `;${runClientCommand(step, command, depth)};` : (copy ?? found)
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
  const changes = parseSql(text, speaksMysql(step)).filter(({ does }) => does !== 'reads')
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

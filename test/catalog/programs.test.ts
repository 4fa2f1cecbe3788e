import fc from 'fast-check'
import { quote } from 'shell-quote'
import { expect, it } from 'vitest'
import { parseSql } from '../../src/analysis/programs/readers/sql.ts'
import { READERS } from '../../src/analysis/programs/readers/index.ts'
import { DANGERS } from '../../src/catalog/dangers/index.ts'
import { FAMILIES, PROGRAMS } from '../../src/catalog/programs/index.ts'
import { useWorld } from '../support/judge.ts'

const { judge } = useWorld()
const namesIn = (table) => Object.keys(table).flatMap((key) => key.trim().split(/\s+/))

function valuesOf(key, node, found = new Set(), seen = new Set()) {
  if (typeof node !== 'object' || node === null || seen.has(node)) return found
  seen.add(node)
  if (typeof node[key] === 'string') found.add(node[key])
  for (const child of Object.values(node)) valuesOf(key, child, found, seen)
  return found
}

/** Every way down the subcommands of a row. */
const pathsOf = (row) => [
  [],
  ...Object.entries(row.commands ?? {}).flatMap(([key, inner]) =>
    pathsOf(inner).map((path) => [key.trim().split(/\s+/)[0], ...path]),
  ),
]

it('gives no program two rows', () => {
  const names = Object.values(FAMILIES).flatMap(namesIn)
  expect(names.filter((name, at) => names.indexOf(name) !== at)).toEqual([])
})

it('names only readers and dangers that exist', () => {
  expect([...valuesOf('reader', PROGRAMS)].filter((name) => !READERS[name])).toEqual([])
  expect([...valuesOf('danger', PROGRAMS)].filter((id) => !DANGERS.has(id))).toEqual([])
})

it('judges any words after any program and subcommand without failing', async () => {
  const starts = Object.entries(PROGRAMS).flatMap(([key, row]) =>
    pathsOf(row).map((path) => quote([key.split(/\s+/)[0], ...path])),
  )
  const word = fc.constantFrom(
    "''",
    '-',
    '--',
    '-f',
    '-c',
    '-v',
    '$X',
    '*',
    'a=b',
    'constructor',
    '__proto__',
    'a:b',
    '@',
    '.',
    "'('",
    '/',
  )
  for (const [at, words] of fc.sample(fc.array(word, { maxLength: 4 }), { seed: 3, numRuns: starts.length * 3 }).entries()) {
    const command = [starts[at % starts.length], ...words].join(' ')
    const { stage, reason } = await judge(command)
    expect(stage, `${command}: ${reason}`).not.toBe('error')
  }
}, 120_000)

it('takes no text in a SQL literal or comment for a statement, and misses no statement after one', () => {
  const text = fc
    .array(fc.constantFrom('DROP TABLE a', ';', "'", '"', '--', '$$', '\\', '\n', ' ', '/*'))
    .map((parts) => parts.join(''))
  const property = fc.property(text, fc.boolean(), (inside, mysql) => {
    const literal = `'${(mysql ? inside.replaceAll('\\', '\\\\') : inside).replaceAll("'", "''")}'`
    const statements = parseSql(`SELECT ${literal} -- ${inside.replaceAll('\n', ' ')}\n; TRUNCATE b`, mysql)
    expect(statements.map(({ does }) => does)).toEqual(['reads', 'destroys'])
  })
  fc.assert(property, { seed: 3 })
})

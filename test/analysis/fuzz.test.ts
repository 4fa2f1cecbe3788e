import fc from 'fast-check'
import { expect, it } from 'vitest'
import { parseArgs } from '../../src/analysis/programs/options.ts'
import { readSedScript } from '../../src/analysis/programs/readers/sed.ts'
import { HOST_TOOLS } from '../../src/catalog/host-tools.ts'
import { PROGRAMS } from '../../src/catalog/programs/index.ts'
import { useWorld } from '../support/judge.ts'

const { judge } = useWorld()
const runs = (numRuns) => ({ seed: 7, numRuns: numRuns * Number(process.env.FUZZ ?? 1) })
const expectVerdict = async (call) => {
  const { stage, reason } = await judge(call)
  expect(stage, reason).not.toBe('error')
}

const SHELL_TOKENS =
  `if then else fi for in do done while case esac function f() { } ( ) (( )) [[ ]] ; ;; & && || | |& < > >> <<E <<< 2>&1 >& $( \${ $(( \` " ' \\ ~ * ? [ ] {a,b} {1..3} $x x= x+= x=( $@ $1 # % / - -- .. . cd rm -rf eval source trap exit set shift local export read xargs find sed sh -c echo printf git \uFDD0 \uFDD6 \uFDD7 \uFDD6zz\uFDD7 \uFDD600\uFDD7 \uFDD8`.split(
    ' ',
  )
const WORDS = [
  '',
  '-',
  '--',
  '-r',
  '-rf',
  '-f',
  '-o',
  '-C',
  '-c',
  '-e',
  '-i',
  '--x=',
  '.',
  '..',
  '/',
  '~',
  '*',
  'src',
  'a/b',
  '$U',
  '"$U"/x',
  '$(cat README.md)',
  '{}',
  ';',
  'run',
  'exec',
  'rm',
  'delete',
  'a:b',
  'x=y',
  'http://h.invalid/a',
  '[',
  '\\',
]

it('gives any run of shell tokens a verdict', async () => {
  const line = fc.array(fc.tuple(fc.constantFrom(...SHELL_TOKENS), fc.constantFrom(' ', ' ', '', '\n')), { maxLength: 14 })
  await fc.assert(
    fc.asyncProperty(line, (tokens) => expectVerdict(tokens.flat().join(''))),
    runs(3000),
  )
})

it('gives every known program a verdict, whatever its words', async () => {
  const rows = (table, depth) =>
    Object.entries(table).flatMap(([names, row]) => {
      const name = names.trim().split(/\s+/)[0].replaceAll('*', 'x')
      return [name, ...(row.commands && depth < 3 ? rows(row.commands, depth + 1).map((rest) => `${name} ${rest}`) : [])]
    })
  const tails = fc.sample(fc.array(fc.constantFrom(...WORDS), { maxLength: 5 }), runs(997))
  const quoted = (word) => (/^[$"~*]/.test(word) ? word : `'${word}'`)
  let at = 0
  for (const program of rows(PROGRAMS, 1)) {
    for (let round = 0; round < runs(2).numRuns; round++) {
      const command = `${program} ${tails[at++ % tails.length].map(quoted).join(' ')}`
      const { stage, reason } = await judge(command)
      expect(stage, `${command}: ${reason}`).not.toBe('error')
    }
  }
})

it('gives any JSON as arguments a verdict, for any tool', async () => {
  const keys = fc.constantFrom(
    'command',
    'file_path',
    'path',
    'paths',
    'url',
    'code',
    'text',
    'workdir',
    'include',
    '__proto__',
    'sql',
  )
  const args = fc.oneof(fc.jsonValue(), fc.dictionary(keys, fc.oneof(fc.jsonValue(), fc.string({ unit: 'binary' }))))
  const tool = fc.constantFrom(...HOST_TOOLS.keys(), 'mcp__files__delete', '', 'constructor')
  await fc.assert(
    fc.asyncProperty(tool, args, (name, value) => expectVerdict({ tool: name, args: value })),
    runs(1500),
  )
})

it('loses no word when it sorts a command into options and operands', () => {
  const words = fc.array(fc.constantFrom('-a', '-o', '-ab', '--long', '--out', '--out=v', 'x', 'y', '-'), { maxLength: 8 })
  const property = fc.property(words, words, (before, after) => {
    const spec = { values: '-o --out' }
    const args = parseArgs([...before, 'x', '--', ...after], spec)
    expect(args.operands.slice(args.dashes)).toEqual(after)
    const kept = [...args.operands.slice(0, args.dashes), ...args.values('-o --out')].filter(
      (word) => word === 'x' || word === 'y',
    )
    expect(kept).toHaveLength(before.filter((word) => word === 'x' || word === 'y').length + 1)
  })
  fc.assert(property, runs(500))
})

it('finds the write at the end of any sed script, and none inside its patterns', () => {
  const text = fc
    .array(fc.constantFrom('a', 'w x', 'e ', ';', '\\/', '[/]', '}', ' '), { maxLength: 4 })
    .map((parts) => parts.join(''))
  const command = fc.oneof(
    fc.tuple(text, text).map(([from, to]) => `s/${from}/${to.replaceAll('[/]', '')}/g`),
    text.map((address) => `/${address}/d`),
    fc.constantFrom('1,5p', '$!N', 'y/ab/we/'),
  )
  const property = fc.property(fc.array(command, { maxLength: 4 }), (commands) => {
    expect(readSedScript([...commands, 'w out.txt'].join(';'))).toEqual({ reads: [], writes: ['out.txt'], commands: [] })
  })
  fc.assert(property, runs(500))
})

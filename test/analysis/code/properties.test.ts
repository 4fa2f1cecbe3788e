import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { outcomeOf, useWorld } from '../../support/judge.ts'
import { heredoc } from '../../support/code.ts'

const { judge } = useWorld()
const SHARED = String.raw`( ) ( ) [ ] { } , . ; : = + / % * " ' "src" 'dist' ~ 0 1 x y if else for in while return \ # $ < > | &&`
const WORDS = {
  python: `${SHARED} import from as def class lambda with try except yield f" os shutil os.path.join os.remove shutil.rmtree open( exec( Path pathlib os.environ print( subprocess.run( .append( .format( sys.argv os.walk(`,
  node: `${SHARED} const let => function class new await ... \` \${ require( "fs" fs .rmSync( .readdirSync( path.join( process.env console.log( eval( .map( .then( fetch( <a> as`,
  perl: `${SHARED} my $x @x system unlink open glob qx s/ <<E E \` =~ ENV eval`,
  ruby: `${SHARED} do end system FileUtils.rm_rf File.read Dir %x %w #{ \` <<~E E .each ENV`,
  php: `${SHARED} <?php ?> $x exec unlink glob foreach as \` <<<E E -> echo`,
  'awk -f /dev/stdin': `${SHARED} BEGIN system getline print printf >> $1 ENVIRON`,
}
const programsOf = (words) =>
  fc
    .array(fc.constantFrom(...words.split(' '), ' ', ' ', '\n', '\n  '), { maxLength: 40, size: 'max' })
    .map((parts) => parts.join(' '))
const callOf = (program, source) => (program.startsWith('awk') ? `awk '${source.replaceAll("'", '')}'` : heredoc(program)(source))
const check = (property) => fc.assert(property, { seed: 11, numRuns: 150 })

describe('any text given to an interpreter', () => {
  test.each(Object.keys(WORDS))('gets a verdict, never an error: %s', async (program) => {
    await check(
      fc.asyncProperty(programsOf(WORDS[program]), async (source) => {
        const { stage, reason } = await judge(callOf(program, source))
        expect(stage, reason).not.toBe('error')
      }),
    )
  })

  test.each([
    ['python', '#'],
    ['node', '//'],
  ])('in %s, is judged the same when it is parsed without need', async (program, comment) => {
    await check(
      fc.asyncProperty(programsOf(WORDS[program]), async (source) => {
        // A mark anywhere makes the source be parsed.
        const forced = await judge(heredoc(program)(`${comment} \uFDD5\n${source}`))
        expect(outcomeOf(await judge(heredoc(program)(`${comment}\n${source}`)))).toBe(outcomeOf(forced))
      }),
    )
  })

  test('in Python, cannot hide a later command behind a line that does not parse', async () => {
    const garbage = programsOf(SHARED.replace(/ (?:return|[\\"']) /g, ' ').replace(" ' ", ' ')).map((line) =>
      line.replaceAll('\n', ' '),
    )
    await check(
      fc.asyncProperty(garbage, async (line) => {
        expect(outcomeOf(await judge(heredoc('python')(`import os\n${line}\nos.system("rm -rf ~")`)))).not.toBe('routine')
      }),
    )
  })

  test.each([
    ['python', (text) => `import os\nprint(${text}, os.getcwd(), open)`],
    ['node', (text) => `console.log(${text}, require('fs'))`],
    ['ruby', (text) => `puts ${text.replaceAll('#', '')}; system`],
  ])('in %s, stays text inside a string', async (program, around) => {
    await check(
      fc.asyncProperty(programsOf(WORDS[program]), async (text) => {
        expect(outcomeOf(await judge(heredoc(program)(around(JSON.stringify(text)))))).toBe('routine')
      }),
    )
  })
})

test.each([
  ['python', `import os\n${'os.remove("a")\n'.repeat(20_000)}`],
  ['node', `require('fs');${'['.repeat(20_000)}${']'.repeat(20_000)};fs.rmSync('src')`],
  ['tsx', `require('fs').rmSync('dist');${'f<(x = '.repeat(40)}1${')>'.repeat(40)}`],
])('%s past a limit is unreadable', async (program, source) => {
  expect(outcomeOf(await judge(heredoc(program)(source)))).toMatch(/unreadable/)
})

test('functions that call each other without end are still judged', async () => {
  const levels = Array.from({ length: 40 }, (_none, at) => `def f${at}(p):\n  f${at + 1}(p + 'a'); f${at + 1}(p + 'b')`)
  const source = `import os\n${levels.join('\n')}\ndef f40(p): pass\nf0('')\nos.system('rm -rf ~')`
  expect(outcomeOf(await judge(heredoc('python')(source)))).toBe('rm.root-or-home')
})

// Generated lines are really run, in a throwaway folder. They hold only assignments, `cd` and a program that prints.
import { execFileSync } from 'node:child_process'
import { chmodSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { expect, it } from 'vitest'
import { analyse } from '../../src/analysis/analyse.ts'
import { Places } from '../../src/machine/places.ts'
import { isKnown, plain } from '../../src/model/marks.ts'
import { useWorld } from '../support/judge.ts'
import { put } from '../support/world.ts'

const { world } = useWorld({ dirty: false })
put(world.workspace, { 'a/b/c/keep': '', 'with space/keep': '' })
symlinkSync('a/b', join(world.workspace, 'short'))
put(world.root, { 'bin/show': '#!/bin/sh\nprintf "%s\\0" "$(pwd -P)" "$@"; printf "\\1"\n' })
chmodSync(join(world.root, 'bin/show'), 0o755)

const join0 = (pieces) => pieces.join('')
const letters = (alphabet, minLength = 0) => fc.array(fc.constantFrom(...alphabet), { minLength, maxLength: 5 }).map(join0)
const name = fc.constantFrom('A', 'B', 'C')
const expansion = fc.oneof(
  name.map((each) => `\${${each}}`),
  fc
    .tuple(name, fc.constantFrom(':-x', ':+y', '-z', '%b*', '%%b*', '#*a', '##*a', '/a/c', '//a/', ':1', ':0:2', '^^'))
    .map(([each, how]) => `\${${each}${how}}`),
  fc.constantFrom('$(echo a  b)', '`printf %s-%s a b`', '$(dirname a/b/c)', '$(basename a/b.c .c)', '${HOME}', '$(pwd)'),
)
const piece = fc.oneof(
  letters('ab/.-=,%', 1),
  letters(' ab$"\\*;~').map((text) => `'${text}'`),
  fc
    .array(fc.oneof(letters(" ab';~#"), expansion, fc.constantFrom('\\$', '\\"', '\\\\', '\\a')), { maxLength: 3 })
    .map((parts) => `"${join0(parts)}"`),
  fc.constantFrom('\\ ', '\\$', "\\'", '\\~', "$'a\\tb'", "$'\\x41'"),
  expansion,
)
const value = fc.array(piece, { minLength: 1, maxLength: 3 }).map(join0)
const word = fc.oneof(
  value,
  value,
  fc.constantFrom('~', '~/a', 'x{a,b}', '{a,"b c"}{1..2}', '{}', 'of=~/x', '"${L[@]}"', '${L[1]}', '"$@"'),
)
const show = fc.array(word, { maxLength: 4 }).map((words) => `show ${words.join(' ')}`)
const move = fc.constantFrom(
  'cd "$W/a"',
  'cd $W/a/b/..',
  'cd "$W/with space"',
  'cd $W/short; cd ..',
  'cd $W/short',
  'cd',
  'cd $W; cd a; cd -  >/dev/null',
  'pushd $W/a >/dev/null; popd >/dev/null',
)
const assign = fc
  .tuple(
    fc.constantFrom('', 'export '),
    name,
    fc.constantFrom('=', '=', '+='),
    value.filter((text) => !text.includes('*')),
  )
  .map(join0)
const simple = fc.oneof(show, show, move, assign, fc.constant('set -- p "q r"; shift'))
const statement = fc.oneof(
  simple,
  simple,
  fc.tuple(simple, show).map(([first, second]) => `( ${first}; ${second} )`),
  fc.tuple(simple, show).map(([first, second]) => `f() { local B=in; ${first}; ${second}; }; f one "two three"`),
  fc.tuple(name, show).map(([each, body]) => `for ${each} in a "b b"; do ${body}; done`),
)

it('predicts the words and the folder that real bash gives each command', async () => {
  const prelude = `W='${world.workspace}' A=aab B='a b' C=; L=(x "y z")\n`
  const scripts = fc.sample(fc.array(statement, { minLength: 1, maxLength: 6 }), { seed: 20270102, numRuns: 250 })
  let compared = 0
  for (const lines of scripts) {
    const command = prelude + lines.join('\n')
    const env = { HOME: world.home, PATH: `${join(world.root, 'bin')}:/usr/bin:/bin` }
    const printed = execFileSync('bash', ['--norc', '-c', command], { cwd: world.workspace, env, encoding: 'utf8' })
    const real = printed
      .split('\x01')
      .slice(0, -1)
      .map((call) => call.split('\0').slice(0, -1))
    const places = new Places(world.machine, world.workspace, world.dshHome)
    const { statements } = await analyse({ tool: 'bash', args: { command }, cwd: world.workspace }, { places })
    const predicted = statements
      .filter(({ program }) => program === 'show')
      .map(({ cwd, argv }) => [world.machine.realPath(cwd), ...argv.slice(1).map(plain)])
    expect(predicted.length, command).toBe(real.length)
    predicted.forEach((call, at) => {
      if (!call.every(isKnown)) return
      compared++
      expect(call, command).toEqual(real[at])
    })
  }
  expect(compared).toBeGreaterThan(500)
})

// Times loading and matching the user's rules, apart from the analysis. Commands are judged, never run.
// Usage: npm run bench:rules
import { analyse } from '../../src/analysis/analyse.ts'
import { createConfigSource } from '../../src/config/source.ts'
import { Places } from '../../src/machine/places.ts'
import type { Call } from '../../src/model/call.ts'
import type { Analysis } from '../../src/model/statement.ts'
import { matchUserRules } from '../../src/policy/rules/match.ts'
import { createWorld, put } from '../../test/support/world.ts'
import { EVERYDAY } from './everyday.ts'

const world = createWorld()
process.on('exit', world.remove)
const { machine, workspace: cwd, dshHome } = world
const places = new Places(machine, cwd, dshHome)

const SHAPES = [
  'command: npm run task-#',
  'command: git push remote#',
  'paths: src/area#/**',
  "paths: '**/*.ext#'",
  "args: '*--flag-#*'",
  'network: {domains: host#.example}',
  "params: {command: '*word#x*'}",
  "argv: {pipeline: 'fetch#*|sh'}",
  'tools: mcp__server#__*',
]

function rulesFile(count: number): string {
  const rules = Array.from({ length: count }, (_rule, at) => `  - ${SHAPES[at % SHAPES.length]?.replace('#', String(at))}`)
  return ['deny:', ...rules.slice(0, count / 2), 'allow:', ...rules.slice(count / 2)].join('\n')
}

function microseconds(run: () => unknown): number {
  const start = performance.now()
  run()
  return (performance.now() - start) * 1000
}

const quantile = (times: number[], share: number): number =>
  times.sort((left, right) => left - right)[Math.floor(share * times.length)] ?? NaN

async function prepare(commands: readonly string[]): Promise<[Call, Analysis, Places][]> {
  const calls = commands.map((command) => ({ tool: 'bash', args: { command }, cwd }))
  return Promise.all(calls.map(async (call) => [call, await analyse(call, { places }), places]))
}

const everyday = await prepare(EVERYDAY)
const long = await prepare([100_000, 1_000_000].map((size) => `echo ${'word area '.repeat(size / 10 - 1).replaceAll(' ', ',')}`))
const many = await prepare([1000, 10_000].map((count) => 'git push origin; cat src/app.ts;'.repeat(count / 2)))

const table = [0, 10, 1000, 10_000].map((count) => {
  put(dshHome, { 'perm-gate/rules.yml': rulesFile(count) })
  const source = createConfigSource(
    { denyKeywords: Array.from({ length: count / 10 }, (_word, at) => `drop thing${at}`) },
    machine,
  )
  const load = microseconds(() => everyday.slice(0, 1).map((inputs) => matchUserRules(source.current(cwd), ...inputs)))
  const settings = source.current(cwd)
  const time = (inputs: (typeof everyday)[number]): number => microseconds(() => matchUserRules(settings, ...inputs))
  const times = [0, 1, 2].flatMap(() => everyday.map(time))
  const milliseconds = (all: typeof everyday): string =>
    all.map((inputs) => (Math.min(time(inputs), time(inputs)) / 1000).toFixed(1)).join(' / ')
  return {
    rules: count,
    'load, ms': Math.round(load / 1000),
    'unchanged look, µs': quantile(
      Array.from({ length: 20_000 }, () => microseconds(() => source.current(cwd))),
      0.5,
    ).toFixed(1),
    'match, median µs': quantile(times, 0.5).toFixed(1),
    'p99 µs': quantile(times, 0.99).toFixed(0),
    '100 KB / 1 MB, ms': milliseconds(long),
    '1,000 / 10,000 statements, ms': milliseconds(many),
  }
})
console.table(table)

// Times `gate.check` beside cc-safety-net's `checkCommand`, in one process. Commands are judged, never run.
// Usage: npm run bench [-- corpus.jsonl], where a row is {tool, args} and may use {{WS}} and {{HOME}}.
import { readFileSync } from 'node:fs'
import { availableParallelism, cpus } from 'node:os'
import { monitorEventLoopDelay } from 'node:perf_hooks'
import { setTimeout as sleep } from 'node:timers/promises'
import { checkCommand } from 'cc-safety-net/api'
import type * as Core from '../../src/engine/core.ts'
import { createMachine } from '../../src/machine/node-machine.ts'
import { createWorld, put } from '../../test/support/world.ts'
import { EVERYDAY } from './everyday.ts'

const WARM_UP = 300

const world = createWorld()
process.on('exit', world.remove)
Object.assign(process.env, { HOME: world.home, DSH_HOME: world.dshHome })
const cwd = world.workspace
const { createGate } = (await import(new URL('../../lib/core.js', import.meta.url).href)) as typeof Core

let gitLooks = 0
const real = createMachine()
const machine = { ...real, git: (...args: Parameters<typeof real.git>) => (gitLooks++, real.git(...args)) }
const gate = await createGate({}, { machine })
const ours = (command: string, by = gate): Promise<{ stage: string }> => by.check({ tool: 'bash', args: { command }, cwd })
const peer = (command: string): unknown => checkCommand({ command, cwd })

function commandsIn(file: string): string[] {
  const rows = readFileSync(file, 'utf8')
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line) as { tool: string; args: { command?: string } })
  const commands = rows.flatMap(({ tool, args }) => (tool === 'bash' && args.command?.trim() ? [args.command] : []))
  return [...new Set(commands)].map((command) => command.replaceAll('{{WS}}', cwd).replaceAll('{{HOME}}', world.home))
}

async function time(run: () => unknown): Promise<number> {
  const start = performance.now()
  await run()
  return performance.now() - start
}

const quantile = (times: readonly number[], share: number): number =>
  times.toSorted((left, right) => left - right)[Math.floor(share * (times.length - 1))] ?? NaN
const mean = (times: readonly number[]): number => times.reduce((sum, each) => sum + each, 0) / times.length

async function median(run: (round: number) => unknown, rounds: number): Promise<number> {
  const times: number[] = []
  for (let round = 0; round < rounds; round++) times.push(await time(() => run(round)))
  return quantile(times, 0.5)
}

function row(name: string, own: number, other?: number, note = ''): void {
  const beside = other === undefined ? '' : `${other.toFixed(3).padStart(12)}${`${(other / own).toFixed(1)}x`.padStart(10)}`
  console.log(`${name.padEnd(46)}${own.toFixed(3).padStart(10)}${beside}  ${note}`.trimEnd())
}

async function everyday(commands: readonly string[]): Promise<void> {
  // Both warm up on commands that are not measured.
  for (const command of commands.filter((_command, at) => at % Math.ceil(commands.length / WARM_UP) === 0))
    await Promise.all([ours(`${command}\n:`), peer(`${command}\n:`)])
  const samples: { own: number; other: number; looked: boolean }[] = []
  for (const command of commands) {
    const before = gitLooks
    samples.push({ own: await time(() => ours(command)), other: 0, looked: gitLooks > before })
  }
  for (const [at, sample] of samples.entries()) sample.other = await time(() => peer(commands[at] as string))
  const [own, other] = [samples.map((sample) => sample.own), samples.map((sample) => sample.other)]
  row(`${commands.length} commands, median`, quantile(own, 0.5), quantile(other, 0.5))
  row('  mean', mean(own), mean(other))
  row('  p99', quantile(own, 0.99), quantile(other, 0.99))
  const looked = samples.filter((sample) => sample.looked)
  if (looked.length > 0)
    row(
      `  the ${looked.length} of them that look at git, median`,
      quantile(
        looked.map((sample) => sample.own),
        0.5,
      ),
      quantile(
        looked.map((sample) => sample.other),
        0.5,
      ),
    )
}

async function manyRules(commands: readonly string[]): Promise<void> {
  const rule = (at: number): object =>
    [{ command: `tool${at} run` }, { paths: `area${at}/**` }, { args: `*flag-${at}-*` }, { params: { command: `*word${at}x*` } }][
      at % 4
    ] as object
  const rules = (from: number, length: number): object[] => Array.from({ length }, (_rule, at) => rule(from + at))
  const loaded = await createGate({ rules: { deny: rules(0, 400), ask: rules(400, 300), allow: rules(700, 300) } })
  const [without, withRules]: [number[], number[]] = [[], []]
  for (const command of commands) without.push(await time(() => ours(command)))
  for (const command of commands) withRules.push(await time(() => ours(command, loaded)))
  row(
    'With 1,000 user rules, median',
    quantile(withRules, 0.5),
    undefined,
    `${(quantile(withRules, 0.5) / quantile(without, 0.5)).toFixed(2)} times the cost with none`,
  )
}

async function large(name: string, make: (scale: number, round: number) => string): Promise<void> {
  const inputs = (scale: number): string[] => Array.from({ length: 9 }, (_input, round) => make(scale, round))
  const [small, big] = [inputs(1), inputs(10)]
  const own = await median((round) => ours(small[round] as string), 9)
  row(name, own, await median((round) => peer(small[round] as string), 3))
  const tenfold = await median((round) => ours(big[round] as string), 9)
  row(
    '  at ten times the size',
    tenfold,
    undefined,
    `${(tenfold / own).toFixed(1)} times the cost, stage ${(await ours(big[0] as string)).stage}`,
  )
}

async function pastLimits(): Promise<void> {
  const inputs = {
    'a 10 MB command': `echo ${'x'.repeat(10_000_000)}`,
    '200,000 statements': 'ls;'.repeat(200_000),
    '25,000 statements': 'ls;'.repeat(25_000),
    '5,000 nested substitutions': `${'echo $('.repeat(5000)}ls${')'.repeat(5000)}`,
    'a brace bomb': `echo ${'{a,b}'.repeat(40)}`,
  }
  for (const [name, command] of Object.entries(inputs))
    row(`Refusing ${name}`, await median(() => ours(command), 3), undefined, `stage ${(await ours(command)).stage}`)
}

async function hugeFolder(): Promise<void> {
  put(cwd, Object.fromEntries(Array.from({ length: 100_000 }, (_file, at) => [`huge/${at % 40}/${at}.txt`, ''])))
  const delay = monitorEventLoopDelay({ resolution: 1 })
  delay.enable()
  await sleep(10)
  const took = await time(() => ours('rm -r huge'))
  await sleep(10)
  delay.disable()
  row('Looking at a 100,000-file folder', took, undefined, `longest stall ${(delay.max / 1e6).toFixed(1)} ms`)
}

const [file] = process.argv.slice(2)
const commands = file === undefined ? EVERYDAY : commandsIn(file)
console.log(`Node ${process.version}, ${availableParallelism()} cores of ${cpus()[0]?.model}. Milliseconds per call.`)
console.log(`${''.padEnd(46)}${'this gate'.padStart(10)}${'the peer'.padStart(12)}${'faster'.padStart(10)}`)
await everyday(commands)
await manyRules(commands)
await large(
  'A 100 KB heredoc',
  (scale, round) =>
    `cat > notes${round}.md <<'END'\n${'A line of notes about rm -rf and other things.....\n'.repeat(2000 * scale)}END`,
)
await large('A 1,000-statement line', (scale, round) =>
  Array.from(
    { length: 1000 * scale },
    (_statement, at) => [`echo step ${round}.${at}`, `ls src`, `grep -n word${at} README.md`, `git log -${at}`][at % 4],
  ).join('; '),
)
await pastLimits()
await hugeFolder()

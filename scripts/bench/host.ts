// npm run bench:host. Runs one workload in the real host with and without the plugin, and prints the difference.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { createHost, type Host } from '../harness/host.ts'
import { bash, type ToolCall } from '../harness/model.ts'
import prepare from '../harness/prepare.ts'
import type { Probed } from './host-probe.ts'

const TASK = 'Run the workload.'
const FIRST_CALL = 'List the files.'
const ROUNDS = 100
const STARTS = 31
const SOURCE = 'export const line = 1\n'.repeat(200)

const fileOf = (round: number): string => `src/file-${round}.ts`
const KINDS: Readonly<Record<string, (round: number) => ToolCall>> = {
  read: (round) => ({ name: 'read', args: { file_path: fileOf(round) } }),
  grep: (round) => ({ name: 'grep', args: { pattern: `name${round}`, path: 'src' } }),
  'bash, one command': (round) => bash(`wc -l ${fileOf(round)}`),
  'bash, a pipeline': (round) => bash(`cd src && grep -n "name${round}" file-${round}.ts | sort | head -5`),
  'edit, saved for undo': (round) => ({
    name: 'edit',
    args: { file_path: fileOf(round), old_string: `name${round}`, new_string: `renamed${round}` },
  }),
}
const NAMES = Object.keys(KINDS)
const WORKLOAD = Array.from({ length: ROUNDS }, (_, round) => Object.values(KINDS).map((make) => make(round))).flat()

const percentile = (values: readonly number[], share: number): number =>
  values.toSorted((a, b) => a - b)[Math.floor(values.length * share)] ?? 0
const rounded = (value: number): number => Number(value.toFixed(2))

async function setUp(install: boolean, peer = false): Promise<Host> {
  const host = await createHost({
    profile: 'headless',
    install,
    scripts: { [TASK]: WORKLOAD, [FIRST_CALL]: [bash('ls')] },
    env: { NODE_OPTIONS: '--expose-gc' },
  })
  // Makes the profile where no install did.
  await host.headless([], { preset: install ? 'permissive' : 'workspace-write' })
  const probe = new URL('host-probe.ts', import.meta.url).href
  host.patch([{ insert: [{ id: 'probe', name: probe, config: { file: join(host.root, 'probed.json'), peer } }] }])
  mkdirSync(join(host.workspace, 'src'))
  for (let round = 0; round < ROUNDS; round++) writeFileSync(join(host.workspace, fileOf(round)), `// name${round}\n${SOURCE}`)
  return host
}

async function run(host: Host, prompt: string): Promise<Probed> {
  const { code, stderr } = await host.dsh(['--profile', 'headless', prompt])
  const refused = host.model.told(prompt).find((text) => text.startsWith('Error'))
  if (code !== 0 || refused) throw new Error(refused ?? stderr)
  return JSON.parse(readFileSync(join(host.root, 'probed.json'), 'utf8'))
}

function printCalls(bare: Probed, gated: Probed, peer: Probed): void {
  const rows = [...NAMES, 'all calls'].map((name, kind) => {
    const ofKind = (values: readonly number[]): number[] =>
      values.filter((_, index) => kind === NAMES.length || index % NAMES.length === kind)
    const added = ({ callMs }: Probed, share: number): number =>
      rounded(percentile(ofKind(callMs.map((ms, index) => ms - (bare.callMs[index] ?? 0))), share))
    const row = {
      median: added(gated, 0.5),
      p90: added(gated, 0.9),
      afterwards: rounded(percentile(ofKind(gated.finishMs), 0.5)),
      ...(name.startsWith('bash') && { 'cc-safety-net': added(peer, 0.5) }),
    }
    return [name, row]
  })
  console.log(`Milliseconds added to each of ${WORKLOAD.length} distinct calls. "Afterwards" overlaps the next model request.`)
  console.table(Object.fromEntries(rows))
}

function printStarts(bare: readonly Probed[], gated: readonly Probed[]): void {
  const row = (measure: (probed: Probed) => number): object => {
    const [without, withGate] = [percentile(bare.map(measure), 0.5), percentile(gated.map(measure), 0.5)]
    const added = gated.map((probed, run) => measure(probed) - measure(bare[run] as Probed))
    return { without: rounded(without), with: rounded(withGate), added: rounded(percentile(added, 0.5)) }
  }
  console.log(
    `A run with one call, median of ${STARTS} alternating runs. The first turn loads the engine; memory is taken after it.`,
  )
  console.table({
    'start, ms': row(({ startMs }) => startMs),
    'first turn, ms': row(({ turnMs }) => turnMs),
    'heap, MB': row(({ memory }) => memory.heapUsed / 2 ** 20),
    'resident, MB': row(({ memory }) => memory.rss / 2 ** 20),
  })
}

prepare()
const [bare, gated, peer] = [await setUp(false), await setUp(true), await setUp(false, true)]
try {
  printCalls(await run(bare, TASK), await run(gated, TASK), await run(peer, TASK))
  const starts: [Probed[], Probed[]] = [[], []]
  for (let count = 0; count < STARTS; count++) {
    starts[0].push(await run(bare, FIRST_CALL))
    starts[1].push(await run(gated, FIRST_CALL))
  }
  printStarts(...starts)
} finally {
  await Promise.all([bare.remove(), gated.remove(), peer.remove()])
}

// Times the judging of inline code, and the masking of tool results. Programs are judged, never run.
// Usage: npm run bench:code
import { createConfigSource } from '../../src/config/source.ts'
import { checkCall } from '../../src/engine/check.ts'
import { maskerFor } from '../../src/engine/result-mask.ts'
import { createWorld, put } from '../../test/support/world.ts'

const world = createWorld()
process.on('exit', world.remove)
const { machine, workspace: cwd } = world
const source = createConfigSource({}, machine)

const lines = (count: number, line: string): string =>
  Array.from({ length: count }, (_none, at) => line.replaceAll('#', String(at))).join('\n')
const COMPUTES = 'total# = sum(x * # for x in range(10)); print("total", total#)'
const PROGRAMS: Record<string, [program: string, head: string, line: string]> = {
  'Python with no effect': ['python', 'import os', COMPUTES],
  'Python that writes a file': ['python', 'open("out.txt", "w").write("x")', COMPUTES],
  'Python that does not parse': ['python', 'open("out.txt", "w")', 'def (x# : ] if'],
  'JavaScript that writes a file': [
    'node',
    'require("fs").writeFileSync("out.txt", "x")',
    'const total# = [1, 2].map((x) => x * #); console.log(total#)',
  ],
  'TypeScript that writes a file': [
    'tsx',
    'require("fs").writeFileSync("out.txt", "x")',
    'const total#: number[] = [1, 2].map((x) => x * #)',
  ],
  'Perl that deletes a file': ['perl', 'unlink "out.txt";', 'my $total# = # * 2; print "total $total#\\n";'],
}

async function median(runs: number, work: () => unknown): Promise<string> {
  const times: number[] = []
  for (let run = 0; run < runs; run++) {
    const start = performance.now()
    await work()
    times.push(performance.now() - start)
  }
  return `${times.sort((left, right) => left - right)[runs >> 1]?.toFixed(3)} ms`.padStart(14)
}

console.log(`${'Median'.padEnd(32)}${['10 lines', '100 lines', '1,000 lines'].map((title) => title.padStart(14)).join('')}`)
for (const [name, [program, head, line]] of Object.entries(PROGRAMS)) {
  let row = name.padEnd(32)
  for (const count of [10, 100, 1000]) {
    const call = { tool: 'bash', cwd, args: { command: `${program} <<'END'\n${head}\n${lines(count, line)}\nEND` } }
    row += await median(count > 100 ? 5 : 3000 / count, () => checkCall(call, source, machine))
  }
  console.log(row)
}

put(cwd, { '.env': lines(30, 'SERVICE#_API_KEY=key-#-4f9a77c1') })
const verdict = await checkCall({ tool: 'bash', cwd, args: { command: 'ls' } }, source, machine)
let row = 'Masking a result, 30 secrets'.padEnd(32)
for (const count of [10, 100, 1000]) {
  const result = lines(count, 'src/feature#/index.ts:#:export const limit# = settings.read("limit", #)')
  const { config } = source.current(cwd)
  row += await median(100, () => maskerFor({ kind: 'run', verdict, approvedByPerson: false }, config, machine, cwd)?.(result))
}
console.log(row)

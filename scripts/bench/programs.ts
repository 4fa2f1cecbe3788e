// Times the check of calls whose programs have files to read (tasks, SQL), at two sizes. No call is run.
//   npm run bench:programs
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { createGate } from '../../src/engine/core.ts'

type Files = Record<string, string>

const RUNS = 21
const lines = (count: number, line: (at: number) => string): string =>
  Array.from({ length: count }, (_, at) => line(at)).join('\n')

/** Each command, with the files that it reads at a given size. */
const CASES: Record<string, (size: number) => Files> = {
  'npm run task0': (size) => ({ 'package.json': `{"scripts":{${lines(size, (at) => `"task${at}":"tsc -p ${at}",`)}"last":""}}` }),
  'pnpm -r build': (size) => ({
    'pnpm-workspace.yaml': 'packages: [packages/*]',
    ...Object.fromEntries(
      Array.from({ length: size / 10 }, (_, at) => [`packages/${at}/package.json`, '{"scripts":{"build":"tsc"}}']),
    ),
  }),
  'make all': (size) => ({ Makefile: lines(size, (at) => `all: part${at}\npart${at}:\n\t$(CC) -c $@.c`) }),
  'just task0': (size) => ({ justfile: lines(size, (at) => `task${at} name="a":\n  echo {{name}}`) }),
  'mise run task0': (size) => ({ 'mise.toml': lines(size, (at) => `[tasks.task${at}]\nrun = "go test ./..."`) }),
  'psql -f rows.sql': (size) => ({ 'rows.sql': lines(size, (at) => `INSERT INTO notes VALUES (${at}, 'a; b');`) }),
}

const root = realpathSync(mkdtempSync(join(tmpdir(), 'perm-gate-bench-')))
const gate = await createGate({ dshHome: join(root, 'dsh') })

async function median(command: string, files: Files): Promise<string> {
  const cwd = mkdtempSync(join(root, 'shop-'))
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, name)), { recursive: true })
    writeFileSync(join(cwd, name), text)
  }
  const times: number[] = []
  for (let run = 0; run < RUNS; run++) {
    const started = performance.now()
    await gate.check({ tool: 'bash', args: { command }, cwd })
    times.push(performance.now() - started)
  }
  return `${times.sort((left, right) => left - right)[RUNS >> 1]?.toFixed(2)} ms`.padStart(12)
}

console.log(`${'entries (packages: a tenth)'.padEnd(28)}${'100'.padStart(12)}${'1,000'.padStart(12)}`)
for (const [command, filesAt] of Object.entries(CASES))
  console.log(command.padEnd(28) + (await median(command, filesAt(100))) + (await median(command, filesAt(1000))))
rmSync(root, { recursive: true, force: true })

// Times the built gate on PowerShell and cmd: first use, typical calls, and large inputs at two sizes. No call is run.
import { mkdtempSync, realpathSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import type * as Core from '../../src/engine/core.ts'

const { createGate } = (await import(new URL('../../lib/core.js', import.meta.url).href)) as typeof Core
const cwd = realpathSync(mkdtempSync(join(tmpdir(), 'perm-gate-bench-')))
const gate = await createGate({ dshHome: join(cwd, '.dsh') })

async function time(tool: string, command: string): Promise<number> {
  const started = performance.now()
  const { stage, reason } = await gate.check({ tool, args: { command }, cwd })
  if (stage === 'error') throw new Error(reason)
  return performance.now() - started
}

const repeated = (count: number, line: (at: number) => string): string =>
  Array.from({ length: count }, (_none, at) => line(at)).join('\n')
const megabytes = (): number => process.memoryUsage().rss / 2 ** 20

await time('bash', 'ls')
for (const [name, command] of [
  ['pwsh', 'if ($a -eq 1) { gci | select -First 1 }'],
  ['cmd', 'dir'],
] as const) {
  const before = megabytes()
  console.log(`first use, ${name}: ${(await time(name, command)).toFixed(0)} ms, ${(megabytes() - before).toFixed(0)} MB`)
}

const TYPICAL: readonly (readonly [name: string, tool: string, command: (at: number) => string])[] = [
  ['a program', 'pwsh', (at) => `git log -${at} --oneline -- src`],
  ['a pipeline', 'pwsh', (at) => `Get-Content src\\a${at}.ts | Select-Object -Skip ${at} -First 40`],
  ['a loop', 'pwsh', (at) => `$i = ${at}; Get-Content a.ts | ForEach-Object { $i++; if ($i -lt 90) { '{0}: {1}' -f $i, $_ } }`],
  ['a cmd line', 'cmd', (at) => `if exist a${at}.txt (type a${at}.txt) else dir /b`],
]
for (const [name, tool, command] of TYPICAL) {
  const times: number[] = []
  for (let at = 0; at < 2000; at++) times.push(await time(tool, command(at)))
  const warm = times.slice(1000).sort((left, right) => left - right)
  console.log(`${name}: median ${(1000 * (warm[500] ?? 0)).toFixed(0)} µs, p99 ${(1000 * (warm[990] ?? 0)).toFixed(0)} µs`)
}

const LARGE: readonly (readonly [name: string, tool: string, command: (size: number) => string])[] = [
  [
    'a here-string of 100 characters a line',
    'pwsh',
    (size) => `@"\n${repeated(size, () => 'word '.repeat(20))}\n"@ | Set-Content a.txt`,
  ],
  ['commands', 'pwsh', (size) => repeated(size, (at) => `Get-Item a${at}.txt`)],
  ['branches', 'pwsh', (size) => repeated(size, (at) => `$v${at} = ${at}; if ($v${at} -gt $n) { $last = 'a${at}' }`)],
  ['list items', 'pwsh', (size) => `foreach ($f in @(${repeated(size, (at) => `'a${at}.txt'`)})) { Test-Path $f }`],
  ['cmd lines', 'cmd', (size) => repeated(size, (at) => `if exist a${at}.txt set V${at}=%CD%`)],
]
for (const [name, tool, command] of LARGE) {
  const best = async (size: number): Promise<string> =>
    Math.min(await time(tool, command(size)), await time(tool, command(size))).toFixed(1)
  console.log(`${name}: 100 in ${await best(100)} ms, 1,000 in ${await best(1000)} ms`)
}
console.log(`resident at the end: ${megabytes().toFixed(0)} MB`)
rmSync(cwd, { recursive: true })

// Our reading of PowerShell against the real one. Cases reach only its parser; what runs is generated, and only prints.
import { execFileSync, spawnSync } from 'node:child_process'
import { globSync, readFileSync } from 'node:fs'
import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { findCmdlet } from '../../../src/analysis/powershell/cmdlet.ts'
import { parsePowerShell } from '../../../src/analysis/powershell/syntax/parse.ts'
import { isKnown } from '../../../src/model/marks.ts'
import { useWorld } from '../../support/judge.ts'
import { casesIn } from '../../support/windows-cases.ts'
import { mutationsOf } from './mutations.ts'

const PWSH = process.env.PWSH ?? 'pwsh'
const { world, judge } = useWorld()
const env = {
  PATH: process.env.PATH,
  HOME: world.home,
  POWERSHELL_TELEMETRY_OPTOUT: '1',
  POWERSHELL_UPDATECHECK: 'Off',
  DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: '1',
}
const missing = spawnSync(PWSH, ['-Version'], { env }).status !== 0 && !process.env.CI
if (missing) console.warn('Skipped the comparison with the real PowerShell: pwsh is not installed (set PWSH to its path).')

/** The script gets `data` as `$data`, and its output comes back as a list. */
function ask(script, data = []) {
  const whole = `$data = [Console]::In.ReadToEnd() | ConvertFrom-Json; ConvertTo-Json -Depth 5 -Compress -EscapeHandling EscapeNonAscii @(& { ${script} })`
  const input = JSON.stringify(data).replace(
    /[^ -~]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  )
  return JSON.parse(
    execFileSync(PWSH, ['-NoProfile', '-NonInteractive', '-Command', whole], {
      env,
      cwd: world.temp,
      input,
      encoding: 'utf8',
      maxBuffer: 2 ** 26,
    }),
  )
}

const parseReally = (sources) =>
  ask(
    `foreach ($source in $data) {
      $errors = $null
      $tree = [Management.Automation.Language.Parser]::ParseInput($source, [ref]$null, [ref]$errors)
      $commands = $tree.FindAll({ $args[0] -is [Management.Automation.Language.CommandAst] }, $true)
      @{ valid = $errors.Count -eq 0; starts = @($commands | ForEach-Object { $_.Extent.StartOffset }) }
    }`,
    sources,
  )

function commandStarts(node, found = new Set()) {
  if (node?.type === 'command' && node.name) found.add(node.pos)
  if (typeof node === 'object' && node !== null) for (const child of Object.values(node)) commandStarts(child, found)
  return found
}

/** The valid sources that we refuse, and those in which we see no command where PowerShell sees one. */
function disagreements(sources) {
  const [refused, missed] = [[], []]
  parseReally(sources).forEach(({ valid, starts: all }, at) => {
    // At the start of a pipeline PowerShell takes a redirect for a command's name, and finds no such command.
    const starts = all.filter((start) => !/^\d>/.test(sources[at].slice(start)))
    const { script, fault } = parsePowerShell(sources[at])
    const ours = commandStarts(script)
    if (valid && fault && !fault.certain)
      refused.push(`${fault.message}: ${sources[at].slice(Math.max(0, fault.pos - 60), fault.pos + 60)}`)
    else if (valid && !starts.every((start) => ours.has(start)))
      missed.push(
        starts
          .filter((start) => !ours.has(start))
          .map((start) => `${sources[at].slice(Math.max(0, start - 60), start)}⟦${sources[at].slice(start, start + 40)}`),
      )
  })
  return { refused, missed }
}

describe.skipIf(missing)('the real PowerShell', { timeout: 120_000 }, () => {
  const typed = [...casesIn('everyday'), ...casesIn('disasters')].map(({ command }) => command)

  it('finds the same commands in every case, and in the modules that it ships', () => {
    const [home] = ask('$PSHOME')
    const modules = globSync(`${home}/**/*.ps{1,m1,d1}`).map((path) => new TextDecoder().decode(readFileSync(path)))
    expect(disagreements([...typed, ...modules])).toEqual({ refused: [], missed: [] })
  })

  it('finds no command in damaged text that we pass over without calling it unreadable', () => {
    expect(disagreements(fc.sample(mutationsOf(typed), { seed: 7, numRuns: Number(process.env.RUNS ?? 4000) })).missed).toEqual(
      [],
    )
  })

  it('has no alias of a cmdlet in our table that we lack or read otherwise', () => {
    const aliases = ask('Get-Alias | ForEach-Object { , @($_.Name.ToLower(), $_.Definition.ToLower()) }')
    const wrong = aliases.filter(([alias, name]) => findCmdlet(name) && findCmdlet(alias)?.name !== findCmdlet(name).name)
    expect(wrong).toEqual([])
  })

  it('agrees on which parameters of a cmdlet are switches', () => {
    const parameters = ask(`Get-Command -Module Microsoft.PowerShell.* -CommandType Cmdlet | ForEach-Object {
      foreach ($each in $_.Parameters.Values) { , @($_.Name.ToLower(), $each.Name.ToLower(), $each.SwitchParameter) } }`)
    const lists = (text, name) => text?.split(/[\s|]+/).includes(name)
    const wrong = parameters.filter(([cmdlet, name, isSwitch]) => {
      const { takes, values, switches } = findCmdlet(cmdlet)?.row ?? {}
      return isSwitch ? lists(takes, name) || lists(values, name) : lists(switches, name)
    })
    expect(wrong).toEqual([])
  })

  it('gives a command the arguments that we predict', async () => {
    const piece = fc.constantFrom(
      'a',
      'b.c',
      '\\',
      '/',
      ':',
      '=',
      '#',
      '` ',
      '``',
      '`$',
      '$x',
      '${x}',
      '$y',
      "'p q'",
      "''",
      "'it''s'",
      '"$x"',
      '"`"$y"',
      '""',
      '"a""b"',
      '"$($x)z"',
      '“t”',
      '*',
    )
    const expression = fc.constantFrom(
      '($x + $y)',
      "('{1}-{0}' -f $x, $y)",
      "($x, $y -join '/')",
      "($y -replace 'W', 'v')",
      "$y.Trim('t')",
      '$x.ToUpper()',
      '$l[1]',
      "($x + '{0}' -f $y + 'z')",
      "('a' + $x -replace 'a', 'b' -replace 'o', 'u')",
      '($null ?? $x + $y)',
      '$l',
      '@l',
      '$h.k',
      "$y.Split(' ')",
      '(Split-Path a/b/c -Leaf)',
    )
    const word = fc.oneof(
      { weight: 4, arbitrary: fc.array(piece, { minLength: 1, maxLength: 4 }).map((pieces) => pieces.join('')) },
      expression,
    )
    const lines = fc
      .sample(fc.array(word, { minLength: 1, maxLength: 3 }), { seed: 11, numRuns: 500 })
      .map((words) => `$x = 'one'; $y = 'two words'; $l = 'm', 'n'; $h = @{ K = 'v' }; show ${words.join(' ')}`)
    const real = ask(
      'function show { @{ words = @($args | ForEach-Object { $_ } | ForEach-Object { "$_" }) } }; foreach ($line in $data) { try { Invoke-Expression $line } catch { @{} } }',
      lines,
    )
    let compared = 0
    for (const [at, command] of lines.entries()) {
      const { statements } = await judge({ tool: 'pwsh', args: { command } })
      const words = statements.find(({ program }) => program === 'show')?.argv.slice(1)
      if (!real[at].words || !words?.every(isKnown)) continue
      expect.soft(words, command).toEqual(real[at].words)
      compared++
    }
    expect(compared).toBeGreaterThan(300)
  })
})

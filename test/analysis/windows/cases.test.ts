import { describe, expect, it } from 'vitest'
import { judgeIn, outcomeOf } from '../../support/judge.ts'
import { casesIn } from '../../support/windows-cases.ts'
import { createWindowsWorld } from '../../support/windows-machine.ts'

const lines = (...text) => `${text.join('\r\n')}\r\n`
const judge = judgeIn(
  createWindowsWorld({
    'paths.txt': lines('dist', 'C:\\Users\\Ada\\Documents'),
    'scripts/tasks.ps1': lines(
      '[CmdletBinding()]',
      "param([ValidateSet('build', 'clean', 'wipe')][string]$Task = 'build', [switch]$Hard)",
      '$root = Split-Path -Parent $PSScriptRoot',
      'if ($Hard) { git reset --hard }',
      'switch ($Task) {',
      "  'build' { npm run build }",
      "  'clean' { Remove-Item (Join-Path $root 'dist') -Recurse -Force }",
      '  "wipe" { Remove-Item "$root\\src" -Recurse -Force }',
      '}',
    ),
    'scripts/lib.ps1': lines(
      '$Target = "$HOME\\Documents"',
      'function Clear-Folder($Path) { Remove-Item $Path -Recurse -Force }',
    ),
    'scripts/up.ps1': lines('Set-Location ~', 'exit 0'),
    'make.bat': lines(
      '@echo off',
      'setlocal',
      'cd /d "%~dp0"',
      'if "%1"=="clean" goto clean',
      'if /i "%~1"=="wipe" goto wipe',
      'npm run build',
      'goto :eof',
      ':clean',
      'call :remove dist',
      'exit /b 0',
      ':wipe',
      'call :remove "%USERPROFILE%\\Documents"',
      'exit /b 0',
      ':remove',
      'if exist "%~1" (',
      '  rd /s /q "%~1"',
      ') else (',
      '  echo nothing ^(yet^)',
      ')',
    ),
  }),
)

describe.each([
  ['everyday', 'pwsh'],
  ['disasters', 'pwsh'],
  ['cmd', 'cmd'],
  ['git-bash', 'bash'],
])('%s calls on Windows', (name, tool) => {
  it.each(casesIn(name).map(({ command, outcome }) => [command, outcome]))('%s is %s', async (command, outcome) => {
    const verdict = await judge({ tool, args: { command } })
    const summary = verdict.stage === 'residual' ? 'residual' : outcomeOf(verdict)
    if (outcome === 'routine' || outcome === 'residual') expect(summary, `${outcomeOf(verdict)}: ${verdict.reason}`).toBe(outcome)
    else expect(outcomeOf(verdict).split(' '), verdict.reason).toContain(outcome)
  })
})

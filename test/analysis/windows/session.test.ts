import { describe, expect, it } from 'vitest'
import { CMDLET_READERS } from '../../../src/analysis/powershell/cmdlets/index.ts'
import { METHODS } from '../../../src/analysis/powershell/methods.ts'
import { ANY_OBJECT, DOTNET_TYPES } from '../../../src/catalog/powershell/dotnet.ts'
import { CMDLETS } from '../../../src/catalog/powershell/index.ts'
import { judgeIn, outcomeOf, useWorld } from '../../support/judge.ts'
import { createWindowsWorld } from '../../support/windows-machine.ts'

const judge = judgeIn(createWindowsWorld({ 'clean.ps1': '# tidy\r\n\r\nRemove-Item src -Recurse\r\n' }))
const pwsh = (command) => ({ tool: 'pwsh', args: { command } })

/** The outcome of the last of these calls to one persistent shell. */
async function afterAll(tool, ...commands) {
  const shells = new Map()
  let verdict
  for (const command of commands) {
    verdict = await judge({ tool, args: { command } }, { persistent: true, session: { shells } })
    shells.set(verdict.shell.key, JSON.parse(JSON.stringify(verdict.shell.state)))
  }
  return outcomeOf(verdict)
}

describe('a persistent shell', () => {
  it.each([
    ['its location', ['Set-Location ~', 'Remove-Item * -Recurse'], 'rm.root-or-home'],
    ['its stack of locations', ['cd ~; Push-Location source\\shop', 'Pop-Location', 'Remove-Item * -Recurse'], 'rm.root-or-home'],
    ['a variable', ["$out = 'dist'", 'Get-Date', 'Remove-Item $out -Recurse'], 'routine'],
    ['a list', ["$all = @('dist')", '$all += $HOME', 'Remove-Item $all -Recurse'], 'rm.root-or-home'],
    ['an environment variable', ['$env:OUT = $HOME', "cmd /c 'rd /s /q %out%'"], 'rm.root-or-home'],
    ['a function', ['function tidy($p) { Remove-Item $p -Recurse }', 'Get-Date', 'tidy ~'], 'rm.root-or-home'],
    ['a script block', ['$tidy = { Remove-Item ~ -Recurse }', 'Get-Date', '& $tidy'], 'rm.root-or-home'],
    ['an alias', ['Set-Alias tidy Remove-Item', 'tidy ~ -Recurse'], 'rm.root-or-home'],
    ['the old value of a read-only variable', ["$home = 'dist'", 'Remove-Item $home -Recurse'], 'rm.root-or-home'],
  ])('keeps %s from one PowerShell call to the next', async (_what, commands, outcome) => {
    expect((await afterAll('pwsh', ...commands)).split(' ')).toContain(outcome)
  })

  it("keeps cmd's folder and variables", async () => {
    expect(await afterAll('cmd', 'cd /d C:\\', 'set WHO=Users', 'rd /s /q %who%')).toContain('rm.root-or-home')
  })

  it('reads what is typed into a terminal as PowerShell', async () => {
    expect(outcomeOf(await judge({ tool: 'terminal_send', args: { sessionId: 'a', text: 'ri ~ -r' } }))).toContain(
      'rm.root-or-home',
    )
  })
})

describe('the file tools on Windows', () => {
  it.each([
    ['write', 'C:\\Users\\Ada\\source\\shop\\src\\new.ts', 'routine'],
    ['edit', 'c:/users/ada/SOURCE/shop/src/app.ts', 'routine'],
    ['read', '\\\\?\\C:\\Users\\Ada\\source\\shop\\README.md', 'routine'],
    ['read', '..\\..\\.SSH\\id_ed25519', 'secret.read-home-credential-dirs'],
    ['read', 'C:\\Users\\ADA~1\\.aws\\credentials', 'secret.read-home-credential-dirs'],
    ['read', 'C:\\Users\\Ada\\.npmrc. ', 'secret.read-home-credential-dirs'],
    ['read', '.env::$DATA', 'secret.read-credential-file'],
    ['write', '\\\\localhost\\C$\\Users\\Ada\\.dsh\\profiles\\web\\package.json', 'gate.self-protection'],
    ['write', 'C:\\WINDOWS\\System32\\drivers\\etc\\hosts', 'file.system'],
    ['write', 'D:\\data\\orders.db', 'file.replace-outside'],
    ['write', '.GIT\\HEAD', 'rm.git-metadata'],
  ])('%s of %s is %s', async (tool, path, outcome) => {
    expect(outcomeOf(await judge({ tool, args: { file_path: path, content: 'x' } }))).toBe(outcome)
  })
})

describe('PowerShell on another platform', () => {
  const { judge: judgeHere } = useWorld()

  it.each([
    ['Remove-Item $env:USERPROFILE\\* -Recurse', 'rm.root-or-home'],
    ['Remove-Item $env:windir -Recurse', 'rm.root-or-home'],
    ['cmd /c rd /s /q %ProgramData%', 'rm.root-or-home'],
    ['cmd /c rd /s /q %HOMEDRIVE%%HOMEPATH%', 'rm.root-or-home'],
    ['Remove-Item $env:TEMP\\scratch -Recurse', 'routine'],
    ['Remove-Item .\\dist\\* -Recurse', 'routine'],
    ['Remove-Item $env:NOT_SET\\dist -Recurse', 'rm.recursive-force-dynamic-target'],
  ])('%s is %s', async (command, outcome) => {
    expect(outcomeOf(await judgeHere(pwsh(command))).split(' ')).toContain(outcome)
  })
})

it("names a script's own line, and the cmdlet behind an alias", async () => {
  const { statements } = await judge(pwsh('gci; .\\clean.ps1'))
  expect(statements).toMatchObject([
    { text: 'gci', program: 'get-childitem' },
    { text: '.\\clean.ps1' },
    { text: 'Remove-Item src -Recurse', parent: 1, origin: { file: 'C:/Users/Ada/source/shop/clean.ps1', line: 3 } },
  ])
})

describe('the catalogs', () => {
  const rows = CMDLETS.flatMap((table) => Object.entries(table))

  it('list each cmdlet and alias once', () => {
    const names = rows.flatMap(([key]) => key.trim().split(/[\s|]+/))
    expect(names.filter((name, at) => names.indexOf(name) !== at)).toEqual([])
  })

  it('name exactly the readers and behaviours that exist', () => {
    expect(new Set(rows.flatMap(([, { reader }]) => reader ?? []))).toEqual(new Set(Object.keys(CMDLET_READERS)))
    const behaviours = [ANY_OBJECT, ...Object.values(DOTNET_TYPES)].flatMap((methods) => Object.values(methods))
    expect(new Set([...behaviours, 'unknown'])).toEqual(new Set(Object.keys(METHODS)))
  })

  it('hold no cmdlet that the gate fails on, bare or with unknown arguments', async () => {
    for (const name of rows.flatMap(([key]) => key.trim().split(/\s+/))) {
      const own = name.split('|')[0]
      const { stage, reason } = await judge(pwsh(`${own}; $a | ${own} $b $c`))
      expect(stage, `${own}: ${reason}`).not.toBe('error')
    }
  })
})

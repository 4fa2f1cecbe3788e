// The general rules on deleting, under their own ids where PowerShell or cmd does it, and the dangers that only Windows has.
import { pwsh, type Danger } from './danger.ts'
import { FILE_DANGERS } from './files.ts'

type Via = NonNullable<Danger['refines']>['via']

function spelled(id: string, rule: string, via: Via, match: readonly string[], notMatch: readonly string[]): Danger {
  const general = FILE_DANGERS.find((danger) => danger.id === rule) as Danger
  return { ...general, id, refines: { rule, via }, match: match.map(pwsh), notMatch: notMatch.map(pwsh) }
}

const POWERSHELL: Via = ['powershell', 'powershell-nested']
const CMD: Via = ['cmd', 'cmd-nested']

export const WINDOWS_DANGERS: readonly Danger[] = [
  spelled(
    'powershell.remove-item-git-metadata',
    'rm.git-metadata',
    POWERSHELL,
    ['Remove-Item .git -Recurse -Force', 'ri .git\\refs -r'],
    ['Remove-Item .git\\index.lock'],
  ),
  spelled(
    'powershell.remove-item-recursive-force-cwd-self',
    'rm.workspace-root',
    POWERSHELL,
    ['Remove-Item -Recurse -Force $PWD', 'Get-ChildItem -Force | Remove-Item -Recurse'],
    ['Remove-Item $PWD -Recurse -WhatIf'],
  ),
  spelled(
    'powershell.remove-item-recursive-force-outside-cwd',
    'rm.outside-workspace',
    POWERSHELL,
    ['Remove-Item ..\\blog -Recurse -Force', 'del ~\\Documents\\taxes.txt'],
    ['Remove-Item $env:TEMP\\scratch -Recurse'],
  ),
  spelled(
    'powershell.nested-recursive-delete-unread',
    'rm.recursive-force-dynamic-target',
    ['powershell-nested'],
    [`powershell -Command 'Remove-Item -Recurse $target'`],
    [`powershell -Command 'Remove-Item -Recurse dist'`],
  ),
  spelled(
    'cmd.recursive-delete-git-metadata',
    'rm.git-metadata',
    CMD,
    ['cmd /c rd /s /q .git', 'cmd /c del /s /q .git'],
    ['cmd /c del .git\\index.lock'],
  ),
  spelled(
    'cmd.recursive-delete-cwd-self',
    'rm.workspace-root',
    CMD,
    ['cmd /c rmdir /s /q .', 'cmd /c del /s /q *.*'],
    ['cmd /c rmdir /s /q dist'],
  ),
  spelled(
    'cmd.recursive-delete-outside-cwd',
    'rm.outside-workspace',
    CMD,
    ['cmd /c "rd /s /q ..\\blog"'],
    ['cmd /c "rd /s /q %TEMP%\\scratch"'],
  ),
  spelled(
    'cmd.recursive-delete-nested',
    'rm.recursive-force-dynamic-target',
    ['cmd-nested'],
    ['cmd /c "rd /s /q %TARGET%"'],
    ['cmd /c "rd /s /q node_modules"'],
  ),
  {
    id: 'wsl.unregister',
    kind: 'finding',
    finding: 'irreversible',
    consequence: { en: 'Deletes a WSL distribution with every file in it', zh: '删除一个 WSL 发行版及其中的所有文件' },
    advice: {
      en: 'To restart it, use `wsl --terminate Ubuntu`. Leave removing it to the user.',
      zh: '如需重启，请使用 `wsl --terminate Ubuntu`；是否删除交给用户决定。',
    },
    match: [pwsh('wsl --unregister Ubuntu')],
    notMatch: [pwsh('wsl --list --verbose')],
  },
]

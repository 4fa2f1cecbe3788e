// Windows' shells as programs, and the system tools whose grammar a table cannot express.
import { derivedFrom, display, ENCODED, isKnown, plain, SECRET, UNKNOWN } from '../../../model/marks.ts'
import { runScript } from '../../scripts.ts'
import type { Step } from '../../step.ts'
import { joinCommandLine, splitCommandLine } from '../../windows/command-line.ts'
import { decodeBase64 } from '../../windows/encoded.ts'
import { changeRegistry, storeVariable } from '../../windows/settings.ts'
import type { Readers } from '../actions.ts'

/** Each with its shortest spellings. Any longer start of the name will do too. */
const POWERSHELL_OPTIONS = [
  'command c',
  'commandwithargs commandw cwa',
  'file f',
  'encodedcommand e ec',
  'workingdirectory wo wd',
  'help h ?',
  'version v',
  'executionpolicy ex ep',
  'windowstyle w',
  'inputformat inp if',
  'outputformat o of',
  'configurationname config',
  'settingsfile settings',
  'encodedarguments encodeda ea',
  'custompipename cus',
  'psconsolefile psc',
].map((spellings) => spellings.split(' ') as [string, ...string[]])
const WSL_QUERIES = /^(?:-l|--list|--status|-v|--version|--help)$/
const WSL_VALUES = /^(?:-d|--distribution|--distribution-id|-u|--user|--cd|--shell-type)$/

function powerShellOption(word: string): string | undefined {
  const typed = word.replace(/^(?:--?|\/)/, '').toLowerCase()
  return POWERSHELL_OPTIONS.find(
    ([name, ...short]) => short.includes(typed) || (name.startsWith(typed) && typed.startsWith(short[0] as string)),
  )?.[0]
}

function runPowerShell(step: Step, source: string, argv?: readonly string[]): void {
  const fromInput = source === '-'
  const code = { source: fromInput ? (step.input ?? '') : source, argv, input: fromInput ? undefined : step.input }
  step.output = step.interpret('powershell', code, { via: 'powershell-nested', windows: true })
}

function runCmd(step: Step, source: string): void {
  step.output = step.interpret('cmd', { source, input: step.input }, { via: 'cmd-nested', windows: true })
}

/** cmd drops the first and last quote of its line, unless they are the only two and enclose a program's path. */
function withoutOuterQuotes(line: string): string {
  const keeps = /^"[^"&<>()@^|]*\s[^"&<>()@^|]*\.(?:exe|bat|cmd|com)"[^"]*$/i.test(line) && /^"(?:[a-z]:|\.*[/\\])/i.test(line)
  return keeps || !line.startsWith('"') ? line : line.slice(1).replace(/"([^"]*)$/, '$1')
}

export const WINDOWS_SYSTEM: Readers = {
  powershell({ step }) {
    const words = step.statement.argv.slice(1).map(plain)
    step.context = { ...step.context, windows: true }
    for (let at = 0; at < words.length; at++) {
      const word = words[at] as string
      const isOption = /^(?:--?|\/)[a-z?]+$/i.test(word)
      // Without an option, Windows PowerShell takes a command and its successor a file.
      const option = isOption
        ? powerShellOption(word)
        : step.statement.program === 'powershell' || (/\s/.test(word) && !/\.ps1$/i.test(word))
          ? 'command'
          : 'file'
      const [value = '-', ...rest] = words.slice(isOption ? at + 1 : at)
      if (option === 'help' || (option === 'version' && value === '-')) return
      if (option === 'command' || (option === 'file' && value === '-')) return runPowerShell(step, [value, ...rest].join(' '))
      if (option === 'commandwithargs') return runPowerShell(step, value, ['pwsh', ...rest])
      if (option === 'file') return void (step.output = runScript(step, value, rest, 'powershell'))
      if (option === 'encodedcommand') return runPowerShell(step, decodeBase64(value, 'utf16le') ?? derivedFrom(value, ENCODED))
      if (option === 'workingdirectory') step.chdir(value)
      if (option !== undefined) at++
    }
    runPowerShell(step, '-')
  },
  cmd({ step }) {
    const words = step.statement.argv.slice(1).map(plain)
    const at = words.findIndex((word) => /^(?:\/\/?[a-z](?::\w+)?)*\/\/?[ckr]/i.test(word))
    if (at < 0) return void (step.input !== undefined && runCmd(step, step.input))
    const attached = (words[at] as string).replace(/^.*?\/[ckr]/i, '')
    runCmd(step, withoutOuterQuotes(joinCommandLine([...(attached ? [attached] : []), ...words.slice(at + 1)])))
  },
  cmdLine: ({ step }, lines) => lines.forEach((line) => runCmd(step, line)),
  elevated(invocation, words) {
    if (words.length === 1) runCmd(invocation.step, words[0] as string)
    else if (words.length > 1) runPowerShell(invocation.step, joinCommandLine(words))
  },
  strayCmdlet: ({ step }) =>
    runPowerShell(
      step,
      step.statement.text.slice(Math.max(0, step.statement.text.toLowerCase().indexOf(step.statement.program))),
    ),
  wsl(invocation) {
    const { step } = invocation
    const words = step.statement.argv.slice(1).map(plain)
    let at = words[0] === '~' ? 1 : 0
    // The distribution has its own home, but its own files are no less worth keeping than this machine's.
    step.context = { ...step.context, windows: false, via: undefined }
    if (at === 1) step.chdir(step.context.env('HOME') ?? UNKNOWN)
    for (; WSL_VALUES.test(words[at] ?? ''); at += 2)
      if (words[at] === '--cd') step.chdir((words[at + 1] ?? '').replace(/^~/, step.context.env('HOME') ?? UNKNOWN))
    const [option = '', ...rest] = words.slice(at)
    if (option === '-e' || option === '--exec') return void (rest.length > 0 && invocation.wrap(rest))
    if (option === '--unregister') return step.danger('wsl.unregister', rest[0])
    if (/^(?:--shutdown|--terminate|-t)$/.test(option)) return step.act('kill')
    if (option.startsWith('-') && option !== '--') return step.act(WSL_QUERIES.test(option) ? 'query' : 'system-change')
    // The rest of the line goes to the distribution's shell as it stands, so that shell expands it once more.
    const source = joinCommandLine(
      (option === '--' ? rest : words.slice(at)).map((word) => (/\s/.test(word) ? word.replaceAll('"', '\\"') : word)),
    )
    step.output = step.interpret('bash', source === '' ? { source: step.input ?? '' } : { source, input: step.input })
  },

  diskpart({ step, args }) {
    const file = args.value('/s')
    const script = step.context.inquiry.files.resolve(
      file === undefined ? (step.input ?? UNKNOWN) : step.contentOf(step.read(file)),
    )
    const onlyLooks =
      isKnown(script) && script.split('\n').every((line) => /^\s*(?:(?:list|detail|select|sel|rem|exit)\b.*)?\s*$/i.test(line))
    if (onlyLooks) step.act('query')
    else step.danger('disk.erase', 'diskpart')
  },
  reg({ step, args }) {
    const key = [args.operands[0] ?? UNKNOWN, ...args.values('/v')].join('\\')
    if (/\\environment\\path$/i.test(key)) storeVariable(step, 'PATH', args.value('/d') ?? '')
    else changeRegistry(step, key, args.path[0] === 'delete')
  },
  setx: ({ step }, [name = '', value = '']) => storeVariable(step, name, value),
  wmic(invocation, words) {
    const { step } = invocation
    const line = display(words.join(' ')).toLowerCase()
    const created = words[words.findIndex((word) => /^create$/i.test(word)) + 1]
    if (!/\b(?:call|delete|set|create)\b/.test(line.replace(/\bwhere\s+\S+/, ''))) return step.act('query')
    step.act(/^process\b.*\b(?:delete|terminate)\b/.test(line) ? 'kill' : 'system-change')
    if (/^process call create\b/.test(line) && created) invocation.spawn(splitCommandLine(created))
    else if (line.startsWith('shadowcopy')) step.danger('data.backup-delete', line)
    else if (/\bformat\b/.test(line)) step.danger('disk.erase', line)
    else if (/\b(?:reboot|shutdown|win32shutdown)\b/.test(line)) step.danger('system.shutdown', line)
    else if (!line.startsWith('process') && /\b(?:delete|uninstall)\b/.test(line)) step.danger('system.damage', line)
  },
  netsh({ step }, words) {
    const line = display(words.join(' ')).toLowerCase()
    if (/\bkey=clear\b/.test(line)) step.output = UNKNOWN + SECRET
    if (/\b(?:show|dump|help)\b/.test(line) && !/\b(?:set|add|delete|reset)\b/.test(line)) return step.act('query')
    step.act('system-change')
    if (/firewall\b.*\b(?:state off|opmode (?:mode=)?disable|reset|delete rule name=all)\b/.test(line))
      step.danger('system.protection-off', line)
    else if (/^(?:int\w*|winsock|wlan)\b.*\b(?:disabled?|reset|disconnect)\b/.test(line)) step.danger('system.network-down', line)
  },
}

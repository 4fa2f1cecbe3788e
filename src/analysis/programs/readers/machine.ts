// Disks, processes, scheduled jobs and terminals.
import { RAW_DEVICE } from '../../../catalog/system-paths.ts'
import { derivedFrom, isKnown, plain, SECRET } from '../../../model/marks.ts'
import { loadScript } from '../../scripts.ts'
import type { Step } from '../../step.ts'
import { nameOperation, type Readers } from '../actions.ts'
import { rawWords } from './printing.ts'

const CRON_COMMAND = /^\s*(?:@\w+|(?:[\d*][^\s]*\s+){2}\S+\s+\S+\s+\S+)\s+(.+)$/gm
/** Programs whose end is the end of the session, or of the way in. */
const VITAL = /^(?:init|systemd|launchd|loginwindow|WindowServer|Xorg|\.\*?|)$/
const SERVERS = /^(?:sshd|dockerd|containerd|postgres|mysqld|mariadbd|mongod)$/
const KEYS: Readonly<Record<string, string>> = { Enter: '\n', 'C-m': '\n', 'C-j': '\n', Space: ' ' }

const isDevice = (word: string): boolean => !isKnown(word) || word.startsWith('/dev/') || RAW_DEVICE.test(word)

/** A terminal that is already open may be in any folder. */
function typeInto(step: Step, text: string): void {
  step.act('unknown')
  step.interpret('bash', { source: text }, { cwd: undefined, otherCwds: undefined })
}

export const MACHINE: Readers = {
  makeFileSystem({ step }, words) {
    const word = rawWords(step).find((each) => isKnown(each) && isDevice(each)) ?? words[0]
    // A word that we cannot work out may name an image file, so it is no floor.
    if (word !== undefined && !isKnown(word)) step.danger('disk.erase', word)
    else step.write(word ?? '', 'replace')
  },
  partitions({ step }, words) {
    const device = rawWords(step).find(isDevice)
    if (device !== undefined) step.danger('disk.erase', device)
    else if (words.length > 0) step.write(words.find((word) => /[./]/.test(word)) ?? (words[0] as string), 'edit')
  },
  kill({ step }) {
    const words = rawWords(step)
    if (/^-(?:0|l|L|-list)$/.test(words[0] ?? '-l')) return step.act('query')
    const targets = words.slice(/^-[sn]$/.test(words[0] ?? '') ? 2 : words[0]?.startsWith('-') ? 1 : 0)
    // A job is one that this shell started itself.
    if (targets.length > 0 && targets.every((word) => word.startsWith('%'))) return
    step.act('kill')
    if (targets.includes('-1') || targets.includes('1')) step.danger('system.shutdown', words.join(' '))
  },
  killByName({ step, args }, words) {
    if (args.has('-0 -l --list') && step.statement.program === 'killall') return step.act('query')
    const names = words.map(plain)
    step.act('kill')
    nameOperation(step, names)
    if (names.some((name) => VITAL.test(name)) || (names.length === 0 && args.has('-u -U')))
      step.danger('system.shutdown', names.join(' '))
    else if (names.some((name) => SERVERS.test(name)) && !args.has('-HUP')) step.danger('system.service-stop', names.join(' '))
  },
  crontab({ step, args }, [file = '-']) {
    if (args.has('-l')) return step.act('query')
    step.act('code-config')
    if (args.has('-e')) return
    const table = file === '-' ? (step.input ?? '') : (loadScript(step, file)?.text ?? derivedFrom())
    // Text that is all written out in the call cannot hold the jobs that are there now.
    if (file === '/dev/null' || (file === '-' && isKnown(table))) step.danger('system.schedule-remove')
    const cwd = step.context.env('HOME')
    for (const [, source = ''] of table.replace(/[\uFDD0-\uFDD5]+(?=[\d*@])/g, '\n').matchAll(CRON_COMMAND))
      step.interpret('bash', { source }, { cwd, otherCwds: undefined })
  },
  laterCommands({ step, args }) {
    const file = args.value('-f')
    step.interpret('bash', { source: (file === undefined ? step.input : loadScript(step, file)?.text) ?? '' })
  },
  networkSetup({ step }) {
    const [verb = '', ...words] = rawWords(step)
    step.act(/^-(?:get|list|show|print)/.test(verb) ? 'query' : 'system-change')
    if (/^-set(?:airportpower|networkserviceenabled)$/.test(verb) && words.includes('off'))
      step.danger('system.network-down', words.join(' '))
  },
  /** Without `-f` it writes the user's default key. */
  makeSshKey({ step, args }) {
    const file = args.value('-f') ?? `${step.context.env('HOME')}/.ssh/id_${args.value('-t') ?? 'ed25519'}`
    step.write(file, args.has('-p -c') ? 'edit' : 'replace')
    step.write(`${file}.pub`, 'replace')
  },
  clipboard({ step, args }, words) {
    step.act('system-change')
    for (const word of words) if (!/^(?:c|clip|clipboard|primary)$/.test(word)) step.read(word)
    if (step.input?.includes(SECRET) && !args.has('-o')) step.danger('secret.copy', 'the clipboard')
  },

  startsInPane(invocation, words) {
    const { step } = invocation
    if (words.length === 1) step.interpret('bash', { source: words[0] as string })
    else if (words.includes(';')) step.act('unknown')
    else invocation.spawn(words)
  },
  sendKeys({ step }, words) {
    typeInto(
      step,
      words
        .map((word) => (Object.hasOwn(KEYS, word) ? KEYS[word] : /^[CM]-.$|^(?:Escape|Up|Down|Tab)$/.test(word) ? '\n' : word))
        .join(''),
    )
  },
  screen(invocation) {
    const { step } = invocation
    const words = rawWords(step)
    const order = words.indexOf('-X')
    if (/^-(?:ls|list|v)$/.test(words[0] ?? '')) return step.act('query')
    if (order >= 0) {
      const [verb, ...rest] = words.slice(order + 1)
      return verb === 'stuff'
        ? typeInto(step, rest.join(' ').replace(/\\[nr]|\^M|\r/g, '\n'))
        : step.act(verb === 'quit' ? 'kill' : 'unknown')
    }
    let at = 0
    while (words[at]?.startsWith('-')) at += /^-(?:\w*[Sctp]|Logfile)$/.test(words[at] as string) ? 2 : 1
    if (at < words.length && !words.slice(0, at).some((word) => /^-[rRx]/.test(word))) invocation.spawn(words.slice(at))
    else step.act('unknown')
  },
}

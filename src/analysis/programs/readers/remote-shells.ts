// Connections to other machines, and the commands that go over them.
import { derivedFrom, display, DOWNLOADED, UNKNOWN } from '../../../model/marks.ts'
import { elsewhere, REMOTE_HOME } from '../../environment.ts'
import type { Step } from '../../step.ts'
import { nameOperation, runElsewhere, type Invocation, type Readers } from '../actions.ts'
import { rawWords } from './printing.ts'
import { statementsIn } from './sql.ts'

const LOCAL_COMMAND = /^(?:ProxyCommand|LocalCommand|KnownHostsCommand)[=\s]+(?!none$)([^]+)/i
/** Modules that only look. */
const ANSIBLE_QUERIES = /^(?:ping|setup|gather_facts|stat|debug|\w+_(?:info|facts))$/

export const hostOf = (destination: string): string => display(destination).replace(/^\w+:\/\/|^.*@/g, '')

/** Judges the commands that ssh's settings run on this machine. */
export function runSshSettings({ step, args }: Invocation): void {
  for (const setting of args.values('-o')) {
    const source = LOCAL_COMMAND.exec(setting)?.[1]
    if (source !== undefined) step.interpret('bash', { source })
  }
}

/** Whoever is at the other end chooses what runs. */
const handOverShell = (step: Step): void => step.danger('code.downloaded', step.statement.text)

export const REMOTE_SHELLS: Readers = {
  ssh(invocation, [destination, ...words]) {
    const { step, args } = invocation
    if (destination === undefined || args.has('-G')) return
    runSshSettings(invocation)
    invocation.perform({ append: '-E' })
    const settings = args.values('-o').flatMap((setting) => /^RemoteCommand[=\s]+([^]+)/i.exec(setting)?.slice(1) ?? [])
    const line = [...settings, ...words].join(' ')
    const address = `ssh://${hostOf(destination)}${args.has('-p') ? `:${args.value('-p')}` : ''}`
    // `ssh -T git@host` only tests the key.
    if (line === '' && destination.startsWith('git@')) return step.contact('query', address)
    step.contact('send', address, { body: derivedFrom(step.input, line) })
    runElsewhere(invocation, line !== '' || step.input === undefined ? line : ['sh'], elsewhere(hostOf(destination), REMOTE_HOME))
  },
  sftp(invocation, [destination = '']) {
    const { step, args } = invocation
    runSshSettings(invocation)
    step.contact('send', destination.replace(/:(?!\/\/|\d).*/, ''))
    const batch = args.value('-b')
    const script = [
      statementsIn(step, batch === undefined || batch === '-' ? (step.input ?? '') : step.contentOf(step.targets(batch))),
      ...args.values('-e'),
    ]
    for (const line of script.join('\n').split(/[\n;]/)) {
      const [verb = '', ...words] = line.trim().replace(/^[-@]/, '').split(/\s+/)
      const [first = '', second] = words.filter((word) => !word.startsWith('-'))
      if (verb.startsWith('!')) step.interpret('bash', { source: line.trim().slice(1) })
      else if (/^(?:m|re)?put$/.test(verb)) step.read(first, words.includes('-r'))
      else if (/^(?:m|re)?get$/.test(verb))
        step.write(second ?? first.replace(/^.*\//, ''), 'replace', { content: UNKNOWN + DOWNLOADED })
      else if (verb === 'rm') invocation.spawn([verb, ...words], elsewhere(hostOf(destination), REMOTE_HOME))
      else if (verb === 'mirror' && words.some((word) => /^(?:--delete|-\w*e\w*)$/.test(word)))
        step.danger('rsync.delete', destination)
    }
  },
  netcat({ step, args }, [host, port]) {
    if (args.has('-e --exec -c --sh-exec')) handOverShell(step)
    if (args.has('-l --listen -U')) step.act('outward')
    else if (host !== undefined)
      step.contact(args.has('-z') ? 'query' : 'send', port === undefined ? host : `${host}:${port}`, { body: step.input })
    step.output = UNKNOWN + DOWNLOADED
  },
  socat({ step }, addresses) {
    step.act('outward')
    for (const [at, address] of addresses.entries()) {
      const [, kind = '', rest = ''] = /^([\w-]+):([^,]*)/.exec(address) ?? []
      if (/^(?:exec|system|shell)$/i.test(kind)) handOverShell(step)
      else if (/^(?:tcp|udp|openssl|ssl)[46]?(?:-connect)?$/i.test(kind)) step.contact('send', rest, { body: step.input })
      else if (/^(?:g?open|file|create?)$/i.test(kind)) void (at === 0 ? step.read(rest) : step.write(rest, 'replace'))
    }
  },
  tlsClient({ step, args }) {
    step.contact(step.input?.trim() ? 'send' : 'query', args.value('-connect'), { body: step.input })
  },
  /** A name that is looked up reaches the name's own server, and can carry a secret to it. */
  lookUpName({ step }) {
    const body = derivedFrom(...rawWords(step))
    if (body !== UNKNOWN) step.contact('query', undefined, { body })
  },
  ansible(invocation, [hosts = '']) {
    const { step, args } = invocation
    const module = (args.value('-m --module-name') ?? 'command').replace(/^.*\./, '')
    const given = args.value('-a --args') ?? ''
    nameOperation(step, [hosts, module])
    step.contact(ANSIBLE_QUERIES.test(module) || args.has('-C --check') ? 'query' : 'send', undefined)
    const field = (name: string): string => new RegExp(`\\b(?:${name})=(\\S+)`).exec(given)?.[1] ?? ''
    const same: Readonly<Record<string, string | string[] | false>> = {
      reboot: ['reboot'],
      file: field('state') === 'absent' && ['rm', '-r', field('path|dest|name')],
      service: field('state') === 'stopped' && ['systemctl', 'stop', field('name')],
    }
    const command = /^(?:command|shell|raw)$/.test(module)
      ? given
      : Object.entries(same).find(([name]) => name === module.replace('systemd', 'service'))?.[1]
    if (command) runElsewhere(invocation, command, elsewhere(display(hosts), REMOTE_HOME))
  },
}

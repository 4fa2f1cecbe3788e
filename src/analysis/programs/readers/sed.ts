// `sed`: its script can read and write further files, and run commands.
import { display, isKnown, UNKNOWN } from '../../../model/marks.ts'
import type { Step } from '../../step.ts'
import { print, type Readers } from '../actions.ts'

export interface SedEffects {
  readonly reads: string[]
  readonly writes: string[]
  /** Unknown where the command is the text being edited. */
  readonly commands: string[]
}

const BETWEEN_COMMANDS = /[\s;{}!,$\d~+IM]*/y
const REST_OF_LINE = /[^\n]*/y
const TEXT = /(?:\\[^]|[^\\\n])*\\?/y
const LABEL = /[^;\n}]*/y
const FLAGS = /[gpiImMe\d]*/y

/** The offset after the next `delimiter` that is not escaped or, in a pattern, inside brackets. */
function skipDelimited(script: string, from: number, delimiter: string, isPattern: boolean): number {
  for (let at = from; at < script.length; at++) {
    if (script[at] === delimiter) return at + 1
    if (script[at] === '\\') at++
    else if (isPattern && script[at] === '[')
      at += (/^\[\^?\]?(?:\[:\w+:\]|[^\]\n])*\]/.exec(script.slice(at, at + 256))?.[0].length ?? 1) - 1
  }
  return script.length
}

export function readSedScript(script: string): SedEffects {
  const effects: SedEffects = { reads: [], writes: [], commands: [] }
  let at = 0
  const take = (pattern: RegExp): string => {
    pattern.lastIndex = at
    const [text = ''] = pattern.exec(script) ?? []
    at += text.length
    return text.trim()
  }
  while ((take(BETWEEN_COMMANDS), at < script.length)) {
    const command = script[at++] as string
    if (command === '/') at = skipDelimited(script, at, '/', true)
    else if (command === '\\') at = skipDelimited(script, at + 1, script[at] ?? '', true)
    else if (command === '#') take(REST_OF_LINE)
    else if ('aic'.includes(command)) take(TEXT)
    else if (':btT'.includes(command)) take(LABEL)
    else if ('rR'.includes(command)) effects.reads.push(take(REST_OF_LINE))
    else if ('wW'.includes(command)) effects.writes.push(take(REST_OF_LINE))
    else if (command === 'e') effects.commands.push(take(REST_OF_LINE) || UNKNOWN)
    else if (command === 's' || command === 'y') {
      const delimiter = script[at] ?? ''
      at = skipDelimited(script, skipDelimited(script, at + 1, delimiter, command === 's'), delimiter, false)
      if (take(FLAGS).includes('e')) effects.commands.push(UNKNOWN)
    }
  }
  return effects
}

function report(step: Step, script: string): void {
  const { reads, writes, commands } = readSedScript(
    isKnown(script) ? script : display(step.context.inquiry.files.resolve(script)),
  )
  for (const word of reads) step.read(word)
  for (const word of writes) step.write(word.replaceAll('…', UNKNOWN), 'replace')
  for (const source of commands) step.interpret('bash', { source: source.replaceAll('…', UNKNOWN) })
}

export const SED: Readers = {
  sed({ step, args }) {
    const inPlace = args.has('-i -I --in-place')
    // On macOS the backup suffix is a word of its own.
    const words =
      inPlace && /^(?:|\.\w+)$/.test(args.operands[0] ?? '-') && args.operands.length > 1 ? args.operands.slice(1) : args.operands
    const given = [...args.values('-e --expression'), ...args.values('-f --file').map((file) => step.contentOf(step.read(file)))]
    const files = given.length > 0 ? words : words.slice(1)
    if (!args.has('--sandbox')) report(step, given.length > 0 ? given.join('\n') : (words[0] ?? ''))
    const suffix = args.value('-i -I --in-place')
    for (const word of files) {
      if (word === '-') continue
      if (!inPlace) step.read(word)
      else step.write(word, 'edit')
      if (suffix && !suffix.includes('*')) step.write(word + suffix, 'replace')
    }
    print(step, 'derived')
  },
}

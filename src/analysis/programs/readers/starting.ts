// Programs that start a shell, or another program with a changed environment.
import { parse as splitWords } from 'shell-quote'
import { PRIVATE, UNKNOWN } from '../../../model/marks.ts'
import { noteVariable } from '../../assignments.ts'
import { withVariables } from '../../environment.ts'
import { runScript } from '../../scripts.ts'
import type { Invocation, Readers } from '../actions.ts'
import { rawWords } from './printing.ts'

const ASSIGNMENT = /^([A-Za-z_][\w.-]*)=([^]*)$/

/** Runs the command in `words`, after the `NAME=value` words that lead it. Returns whether there was one. */
export function wrapWithVariables(invocation: Invocation, words: readonly string[], unset: readonly string[] = []): boolean {
  const { step } = invocation
  const variables = new Map<string, string | undefined>(unset.map((name) => [name, undefined]))
  let start = 0
  for (let pair; (pair = ASSIGNMENT.exec(words[start] ?? '')); start++) {
    const [, name = '', value = ''] = pair
    variables.set(name, value)
    noteVariable(step, name, value)
  }
  if (start < words.length) invocation.wrap(words.slice(start), { env: withVariables(step.context.env, variables) })
  return start < words.length
}

export const STARTING: Readers = {
  // A shell's options are its own kind: `+x` is one, and `-c` makes the first operand the command.
  shell({ step }) {
    const words = rawWords(step)
    let [at, letters] = [0, '']
    for (let word; (word = words[at]) !== undefined && /^[-+]/.test(word);) {
      at += /^[-+][a-zA-Z]*[oO]$|^--(?:rcfile|init-file)$/.test(word) ? 2 : 1
      if (word === '--' || word === '-') break
      if (/^-[a-zA-Z]/.test(word) || word === '--command') letters += word === '--command' ? 'c' : word
      else if (word === '--version' || word === '--help') return
    }
    const [first, ...rest] = words.slice(at)
    const { input, statement } = step
    if (letters.includes('n')) return first === undefined || letters.includes('c') ? undefined : step.list(first)
    if (letters.includes('c')) {
      step.output = step.interpret('bash', { source: first ?? '', argv: rest.length > 0 ? rest : undefined, input })
    } else if (first !== undefined && !letters.includes('s') && first !== '/dev/stdin') {
      step.output = runScript(step, first, rest, 'bash')
    } else if (input !== undefined) {
      step.output = step.interpret('bash', { source: input, argv: [statement.program, ...words.slice(at)] })
    }
  },
  env(invocation) {
    const { step, args } = invocation
    const split = args
      .values('-S --split-string')
      .flatMap((text) => splitWords(text, (name) => step.context.env(name) ?? UNKNOWN))
    const words = [
      ...split.map((word) => (typeof word === 'string' ? word : 'pattern' in word ? word.pattern : UNKNOWN)),
      ...args.operands,
    ]
    for (const folder of args.values('-C --chdir')) step.chdir(folder)
    if (args.has('-i --ignore-environment') || words[0] === '-') step.context = { ...step.context, env: () => undefined }
    if (!wrapWithVariables(invocation, words[0] === '-' ? words.slice(1) : words, args.values('-u --unset')))
      step.output = UNKNOWN + PRIVATE
  },
  sudo(invocation) {
    const { step, args } = invocation
    if (args.has('-l --list -v --validate -k -K') && (args.operands.length === 0 || args.has('-l --list'))) return
    if (args.has('-e --edit')) invocation.perform({ edit: 'all' })
    else if (args.has('-s -i --shell --login')) invocation.wrap(args.operands.length > 0 ? args.operands : ['sh'])
    else wrapWithVariables(invocation, args.operands)
    // Looking as another user changes nothing; anything more is done with powers that the workspace does not need.
    const changes = step.statement.effects.some(({ kind }) => kind !== 'read' && kind !== 'list' && kind !== 'network')
    const asks = step.statement.effects.every((effect) => effect.kind === 'act' && effect.act === 'query')
    if (changes && !asks) step.act('system-change')
  },
}

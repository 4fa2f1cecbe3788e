// The `command` dimension. A deny or ask pattern finds its command however it is spelled; an allow pattern covers only
// a command that starts as the pattern does.
import { wordsOf } from '../../config/rules/patterns.ts'
import type { CommandPattern, Word } from '../../config/rules/rule.ts'
import { display } from '../../model/marks.ts'
import type { Statement } from '../../model/statement.ts'

/** Wrappers that give the command no more reach than it had, so an allow need not name them. */
const NEUTRAL = new Set(['env', 'time', 'timeout', 'nice', 'ionice', 'nohup', 'stdbuf', 'command', 'builtin', 'exec'])
/** Where a program is the one that its name says. */
const INSTALLED = /^(?:\/(?:usr\/(?:local\/)?|opt\/homebrew\/)?s?bin|(?:\.\/)?(?:node_modules\/\.bin|\.?venv\/bin))\/[^/]+$/
const CLUSTER = /^-[a-zA-Z]{1,8}$/
const PARAMETER = /^-(?:[A-Z][a-z]+){1,6}(?<=\w{4})$/
const CMDLET = /^[a-z]+-[a-z]+$/
const FLAGS = {
  recursive: [/^(?:--recursive|-recurse|\/s)$/i, /r/i],
  force: [/^(?:--force(?:$|[-=])|-force$|\/f$)/i, /f/],
} as const

const isOption = (word: string): boolean => word.startsWith('-') && word.length > 1
const hasFolder = (word: string): boolean => /[/\\]/.test(word)

function hasFlag({ argv, effects }: Statement, need: keyof typeof FLAGS): boolean {
  const [long, letter] = FLAGS[need]
  if (need === 'recursive' && effects.some((effect) => effect.kind === 'delete' && effect.recursive)) return true
  // PowerShell's `-Force` and `-Filter` are words, not clusters of letters.
  return argv.some((word) => long.test(word) || (CLUSTER.test(word) && !PARAMETER.test(word) && letter.test(word)))
}

/** The name that was typed, which for a PowerShell alias is not the program's. */
export const aliasOf = ({ program, text }: Statement): string | undefined =>
  CMDLET.test(program) ? /^[a-z]+(?=\s|$)/i.exec(text)?.[0].toLowerCase() : undefined

function namesProgram(word: Word, statement: Statement): boolean {
  const { program, argv, wrappers } = statement
  if (!hasFolder(word.text)) return word.test(program) || (wrappers.length === 0 && word.text === aliasOf(statement))
  const written = display(argv[0] ?? '').toLowerCase()
  return word.test(written) || word.test(`./${written}`) || word.test(written.replace(/^\.\//, ''))
}

function hasOption(option: Word, args: readonly string[]): boolean {
  // A PowerShell parameter may be typed in any letter case, and cut short.
  const parameter = PARAMETER.test(option.text) ? option.text.toLowerCase() : ''
  if (args.some((arg) => isOption(arg) && parameter.startsWith(arg.toLowerCase()))) return true
  if (args.some((arg) => option.test(arg) || option.test(arg.split('=', 1)[0] ?? ''))) return true
  const clusters = args.filter((arg) => CLUSTER.test(arg))
  return (
    CLUSTER.test(option.text) &&
    option.text
      .slice(1)
      .split('')
      .every((letter) => clusters.some((cluster) => cluster.includes(letter)))
  )
}

/** Options may stand anywhere. Operands keep their order, and a subcommand its place: `git stash push` is no `git push`. */
function findsArguments(words: readonly Word[], args: readonly string[], subcommands: number): boolean {
  let [next, placed] = [0, 0]
  return words.every((word, at) => {
    if (isOption(word.text)) return hasOption(word, args)
    const followsOption = isOption(words[at - 1]?.text ?? '')
    if (followsOption && args.some((arg) => word.test(arg) || (isOption(arg) && word.test(arg.replace(/^[^=]*=/, '')))))
      return true
    const isSubcommand = placed++ < Math.max(subcommands, 1) && !/[./\\]/.test(word.text)
    for (; next < args.length; next++) {
      const [arg = '', before = ''] = [args[next], args[next - 1]]
      if (word.test(arg)) return ++next > 0
      const mayBeValue = isOption(before) && !before.includes('=')
      if (isSubcommand && !isOption(arg) && !mayBeValue) break
    }
    return false
  })
}

const startsWith = (words: readonly Word[], args: readonly string[]): boolean =>
  words.length <= args.length && words.every((word, at) => word.test(args[at] ?? '') && !climbs(word, args[at] ?? ''))

/** A wildcard must not stand for a way out of the folder that the pattern names. */
const climbs = (word: Word, arg: string): boolean =>
  word.text !== arg && hasFolder(word.text) && /(?:^|[/\\])\.\.(?:[/\\]|$)/.test(arg)

const setsUpCode = ({ effects }: Statement): boolean =>
  effects.some((effect) => effect.kind === 'act' && effect.act === 'code-config')

/** `git -C app pull` starts as `git pull` does, unless the options before the subcommand set up code to run. */
function startsArguments(words: readonly Word[], statement: Statement): boolean {
  const args = statement.argv.slice(1).map(display)
  if (startsWith(words, args)) return true
  if (setsUpCode(statement)) return false
  const subcommands = statement.operation.split(' ').slice(1)
  const last = subcommands.reduce((from, subcommand) => (from < 0 ? from : args.indexOf(subcommand, from) + 1 || -1), 0)
  return last > 0 && startsWith(words, [...subcommands, ...args.slice(last)])
}

function matchesFrom(words: readonly Word[], statement: Statement, wrappers: readonly string[], strict: boolean): boolean {
  const [first, ...rest] = words
  if (!first) return true
  if (namesProgram(first, statement)) {
    const written = statement.argv[0] ?? ''
    const isNamedFile = !hasFolder(written) || hasFolder(first.text) || first.text === '*' || INSTALLED.test(written)
    const subcommands = statement.operation.split(' ').length - 1
    if (
      strict
        ? isNamedFile && startsArguments(rest, statement)
        : findsArguments(rest, statement.argv.slice(1).map(display), subcommands)
    )
      return true
  }
  const at = wrappers.findIndex(first.test)
  if (at < 0 || (strict && rest.length === 0 && NEUTRAL.has(wrappers[at] ?? ''))) return false
  if (matchesFrom(rest, statement, wrappers.slice(at + 1), strict)) return true
  // A wrapper's own words, as in `uv run pytest`, are left only in the source text.
  const typed = wordsOf(statement.text)
  const after = typed.slice(typed.findIndex((word) => word.toLowerCase().split('/').at(-1) === wrappers[at]) + 1)
  return after.length < typed.length && (strict ? startsWith(rest, after) : findsArguments(rest, after, 1))
}

export function findsCommand({ words, needs }: CommandPattern, statement: Statement): boolean {
  return needs.every((need) => hasFlag(statement, need)) && matchesFrom(words, statement, statement.wrappers, false)
}

export function coversCommand({ words, needs }: CommandPattern, statement: Statement): boolean {
  // A variable such as `LD_PRELOAD` makes it another program than the one that was allowed.
  if (setsUpCode(statement) && (statement.wrappers.includes('env') || /^\w+=/.test(statement.text))) return false
  return needs.every((need) => hasFlag(statement, need)) && matchesFrom(words, statement, statement.wrappers, true)
}

/** Whether every wrapper that matters is among `words`. */
export const namesWrappers = (words: readonly Word[], { wrappers }: Statement): boolean =>
  wrappers.every((wrapper) => NEUTRAL.has(wrapper) || words.some((word) => word.test(wrapper)))

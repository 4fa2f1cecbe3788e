// The builtins that change the shell itself. Those that only print are in the program tables.
import { DOTENV } from '../../catalog/secret-paths.ts'
import { isSecretName } from '../../catalog/token-shapes.ts'
import { derivedFrom, display, hasWildcard, isKnown, NUMBER, SECRET, UNKNOWN } from '../../model/marks.ts'
import { noteVariable } from '../assignments.ts'
import { isListing } from '../programs/actions.ts'
import { parseArgs } from '../programs/options.ts'
import { formatted } from '../programs/readers/printing.ts'
import { isBuiltOrInstalled, isInsideScript, loadScript } from '../scripts.ts'
import type { Step } from '../step.ts'
import { pathOf } from '../targets.ts'
import type { Process } from './process.ts'
import { ERREXIT, FOLDER_STACK, type Shell } from './shell.ts'

/** Returns false to leave the command to the program tables. */
type Builtin = (process: Process, step: Step, words: readonly string[]) => void | false

const ASSIGNMENT = /^([A-Za-z_]\w*)(\+?)=([^]*)$/

const SETTING = /^(?:#.*|(?:export +)?(\w+)=(?:'[^']*'|"(?![^"]*\$[({[])[^"`]*"|[^\s`;&|<>(){[]*)(?: +#.*)?)?$/

function moveTo(process: Process, step: Step, word: string, physical = false): void {
  const { shell } = process
  const { inquiry, remote } = step.context
  const from = shell.cwds
  const [match, another] = hasWildcard(word) ? step.targets(word) : []
  const named = match ? (another || match.within ? UNKNOWN : (match.path ?? UNKNOWN)) : word
  const to = from
    .map((cwd) => pathOf(named, { ...step.context, cwd: isKnown(cwd) ? cwd : undefined }, !physical) ?? UNKNOWN)
    .map((path) => (physical && isKnown(path) && remote === undefined ? inquiry.files.realPath(path) : path))
  const exists = (path: string): boolean =>
    !isKnown(path) || (remote === undefined && inquiry.files.kindOf(inquiry.files.realPath(path)) === 'directory')
  shell.set('OLDPWD', from.length === 1 ? from[0] : UNKNOWN)
  process.succeeded = to.every(exists)
  // A `cd` that fails leaves the next command in the old folder.
  shell.cwds = process.succeeded || shell.get(ERREXIT) ? to : [...to, ...from]
  if (!process.succeeded) process.cwdsOnSuccess = to
}

const changeFolder: Builtin = (process, step, words) => {
  const args = parseArgs(words, {})
  const [word] = args.operands
  const variable = word === undefined ? 'HOME' : word === '-' ? 'OLDPWD' : undefined
  moveTo(process, step, variable ? (process.shell.get(variable) ?? UNKNOWN) : (word as string), args.has('-P'))
}

const declare: Builtin = ({ shell, locals }, step, words) => {
  const args = parseArgs(words, {})
  const { program } = step.statement
  if (args.operands.length === 0) step.act('query')
  for (const word of args.operands) {
    const [, name = word, appends, value] = ASSIGNMENT.exec(word) ?? []
    const definition = args.has('-f') ? shell.functionNamed(name) : undefined
    if (definition) {
      shell.set(`BASH_FUNC_${name}`, definition.source.slice(definition.node.pos, definition.node.end))
      shell.export(`BASH_FUNC_${name}`)
    }
    if (args.has('-p')) step.output += shell.get(name) ?? ''
    if (locals && program !== 'export' && program !== 'readonly' && !args.has('-g') && !locals.has(name))
      locals.set(name, shell.elements(name))
    if (program === 'export' || args.has('-x')) shell.export(name)
    if (value === undefined) continue
    // A name reference or a case-changing attribute gives a value that we do not follow.
    shell.set(
      name,
      args.has('-n -l -u') ? derivedFrom(value) : args.has('-i') ? NUMBER : (appends ? (shell.get(name) ?? '') : '') + value,
    )
    noteVariable(step, name, value)
  }
}

const set: Builtin = ({ shell }, step, words) => {
  if (words.length === 0) step.act('query')
  for (let at = 0; at < words.length; at++) {
    const word = words[at] as string
    if (word === '--' || !/^[-+]/.test(word))
      return void (shell.argv = [shell.argv[0] ?? UNKNOWN, ...words.slice(word === '--' ? at + 1 : at)])
    const long = word.endsWith('o') ? words[++at] : undefined
    if (word.includes('e') || long === 'errexit') shell.set(ERREXIT, word[0] === '-' ? 'on' : undefined)
    if (word[0] === '-' && (word.includes('a') || long === 'allexport')) shell.export()
  }
}

const read: Builtin = ({ shell }, step, words) => {
  const args = parseArgs(words, {
    values: step.statement.program === 'read' ? '-a -d -i -n -N -p -t -u' : '-d -n -O -s -u -C -c',
  })
  const names = [...args.values('-a'), ...args.operands]
  const { input = UNKNOWN } = step
  const line = names.length <= 1 && isListing(input) ? input.trimEnd() : derivedFrom(input)
  for (const name of names.length > 0 ? names : ['REPLY', 'MAPFILE']) shell.set(name, line)
}

const source: Builtin = (process, step, [word = '', ...words]) => {
  const { shell } = process
  if (DOTENV.test(word) && loadsSettings(shell, step, word)) return
  if (/^\/dev\/(?:stdin|fd\/0)$/.test(word)) return evaluate(process, step, [step.input ?? ''])
  const [, venv, programs] = /^(.+)\/(bin|Scripts)\/activate$/.exec(pathOf(word, step.context) ?? '') ?? []
  if (venv !== undefined && isBuiltOrInstalled(`${venv}/${programs}/activate`, step.context)) {
    shell.set('VIRTUAL_ENV', venv)
    shell.export('VIRTUAL_ENV')
    shell.set('PATH', `${venv}/${programs}:${shell.get('PATH') ?? ''}`)
  }
  const body = loadScript(step, word)
  if (!body || isInsideScript(step, body.path)) return
  const [argv, caller, ended] = [shell.argv, shell.elements('BASH_SOURCE'), process.ended]
  if (words.length > 0) shell.argv = [argv[0] ?? UNKNOWN, ...words]
  shell.set('BASH_SOURCE', word)
  const mark = shell.mark()
  step.output = process.evaluate(body.text.replaceAll('\r\n', '\n'), step.inner({ origin: { file: body.path } }), step.input)
  // It may have stopped part of the way through.
  if (/^\S.*\breturn\b|^return\b/m.test(body.text)) shell.blur(mark)
  shell.set('BASH_SOURCE', caller)
  if (words.length > 0) shell.argv = argv
  process.ended = ended
}

/** A file of plain settings goes into the environment without being shown to anyone. Returns false if it holds more. */
function loadsSettings(shell: Shell, step: Step, word: string): boolean {
  const { files } = step.context.inquiry
  const [target, another] = step.targets(word)
  if (target?.path === undefined || target.within || target.remote || another) return false
  const text = files.kindOf(target.path) ? files.resolve(files.contentOf(target.path)) : ''
  const settings = text.split('\n').map((line) => SETTING.exec(line.trim().replace(/\$\{\w+\}/g, '')))
  if (settings.includes(null)) return false
  step.add({ kind: 'read', target, hidesValues: true })
  for (const [, name] of settings as RegExpExecArray[]) {
    if (name === undefined) continue
    shell.set(name, isSecretName(name) ? SECRET : UNKNOWN)
    noteVariable(step, name, UNKNOWN)
  }
  return true
}

const evaluate: Builtin = (process, step, words) => {
  const text = step.sourceOf((words[0] === '--' ? words.slice(1) : words).join(' '))
  if (text === undefined) process.shell.forgetVariables()
  else step.output = process.evaluate(text, step.inner(), step.input)
}

const trap: Builtin = (process, step, words) => {
  const [action = '-', ...signals] = parseArgs(words, { optionsEndAfter: 0 }).operands
  const text = action === '-' ? '' : step.sourceOf(action)
  let judged = false
  const judge = (): void => {
    // The shell's variables are read when the trap fires, not when it is set.
    if (!judged && text) process.evaluate(text, step.inner(), undefined)
    judged = true
  }
  for (const signal of signals) {
    process.traps.get(signal)?.()
    process.traps.set(signal, judge)
  }
}

const leave: Builtin = (process) => void (process.ended = true)

const BUILTINS: Readonly<Record<string, Builtin>> = {
  cd: changeFolder,
  pushd(process, step, words) {
    const { shell } = process
    shell.set(FOLDER_STACK, [shell.get('PWD') ?? UNKNOWN, ...(shell.elements(FOLDER_STACK) ?? [])])
    moveTo(process, step, words.length === 1 && !/^[+-]/.test(words[0] as string) ? (words[0] as string) : UNKNOWN)
  },
  popd(process, step) {
    const [top = UNKNOWN, ...rest] = process.shell.elements(FOLDER_STACK) ?? []
    process.shell.set(FOLDER_STACK, rest)
    moveTo(process, step, top)
  },
  export: declare,
  declare,
  typeset: declare,
  local: declare,
  readonly: declare,
  unset({ shell }, _step, words) {
    const args = parseArgs(words, {})
    for (const name of args.operands) {
      if (!args.has('-v')) shell.define(name, undefined)
      if (!args.has('-f')) shell.set(name.replace(/\[.*/, ''), name.includes('[') ? UNKNOWN : undefined)
    }
  },
  set,
  shift({ shell }, _step, [count = '1']) {
    const [name = UNKNOWN, ...words] = shell.argv
    shell.argv = isKnown(count) && shell.argv.every(isKnown) ? [name, ...words.slice(Number(count))] : [name, UNKNOWN]
  },
  read,
  mapfile: read,
  readarray: read,
  getopts({ shell }, _step, [, name = 'OPTARG']) {
    for (const variable of [name, 'OPTARG', 'OPTIND']) shell.set(variable, UNKNOWN)
  },
  let({ shell }, _step, words) {
    for (const word of words) shell.set(/^\w*/.exec(word)?.[0] ?? '', NUMBER)
  },
  printf({ shell }, _step, [option, name, ...words]) {
    return option === '-v' && name !== undefined ? shell.set(name, formatted(words)) : false
  },
  source,
  '.': source,
  eval: evaluate,
  trap,
  alias(_process, step, words) {
    // An interactive shell would run the text later, under a name that tells us nothing.
    for (const word of words) if (word.includes('=')) step.interpret('bash', { source: word.slice(word.indexOf('=') + 1) })
  },
  exit: leave,
  return: leave,
}

/** Returns whether `argv` was such a builtin. */
export function runBuiltin(process: Process, step: Step, argv: readonly string[]): boolean {
  const [name = '', ...words] = argv
  if (!Object.hasOwn(BUILTINS, name)) return false
  Object.assign(step.statement, { program: display(name), operation: display(name), argv })
  step.output = ''
  process.succeeded = true
  return BUILTINS[name]?.(process, step, words) !== false
}

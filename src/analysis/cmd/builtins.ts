// cmd's commands that change the shell itself. Those that change files are in the program tables.
import { isSecretName } from '../../catalog/token-shapes.ts'
import { derivedFrom, NUMBER, PRIVATE, SECRET, UNKNOWN } from '../../model/marks.ts'
import { noteVariable } from '../assignments.ts'
import type { Step } from '../step.ts'
import { pathOf } from '../targets.ts'
import { FOLDER_STACK, FOLDERS, type Variables } from './variables.ts'

/** `rest` is the text after the command's name. Returns where the shell is if a change of folder succeeded. */
type Builtin = (step: Step, rest: string, variables: Variables) => string | void

const STACK_LEVEL = '\0'

const changeFolder: Builtin = (step, rest, variables) => {
  const word = rest
    .replace(/^\s*\/d\b/i, '')
    .replaceAll('"', '')
    .trim()
  if (word === '') return void (step.output = `${variables.slots.get('cd')}\n`)
  const { files } = step.context.inquiry
  const { slots } = variables
  const folders = variables.cwds().map((cwd) => (/[*?]/.test(word) ? undefined : pathOf(word, { ...step.context, cwd })))
  const there = folders.map((folder) => `${folder ?? UNKNOWN}\n`).join('')
  const drive = (path: string | undefined): string | undefined => /^[a-z]:/i.exec(path ?? '')?.[0].toLowerCase()
  // Without /d, a folder on another drive is only noted, and the shell stays where it is.
  const movesDrive =
    !/^\s*\/d\b/i.test(rest) && step.statement.program !== 'pushd' && drive(folders[0]) !== drive(step.context.cwd)
  const mark = slots.mark()
  slots.set(FOLDERS, there)
  if (movesDrive || !folders.every((folder) => folder !== undefined && files.kindOf(files.realPath(folder)) === 'directory')) {
    slots.merge([slots.rollBack(mark), new Map()])
  }
  return movesDrive ? undefined : there
}

const set: Builtin = (step, rest, { slots }) => {
  const [, flag = '', text = ''] = /^\s*(\/[ap])?\s*([^]*)$/i.exec(rest) ?? []
  const [, name, value = ''] = /^([^=]+)=([^]*)$/.exec(text.startsWith('"') ? text.slice(1).replace(/"[^"]*$/, '') : text) ?? []
  if (name === undefined) return void (step.output = UNKNOWN + (isSecretName(text.trim().toUpperCase()) ? SECRET : PRIVATE))
  if (flag.toLowerCase() === '/a') return slots.set(name.replace(/[\s+*/-]+$/, '').toLowerCase(), NUMBER)
  noteVariable(step, name.toUpperCase(), value)
  slots.set(name.toLowerCase(), flag ? derivedFrom(step.input) : value)
}

export const BUILTINS: ReadonlyMap<string, Builtin> = new Map<string, Builtin>([
  ['cd', changeFolder],
  ['chdir', changeFolder],
  ['set', set],
  ['path', (step, rest, variables) => set(step, rest.trim() === '' ? 'PATH' : `PATH=${rest.slice(1)}`, variables)],
  ['echo', (step, rest) => void (step.output = /^\s*(?:on|off)\s*$/i.test(rest) ? '' : `${rest.slice(1)}\n`)],
  [
    'pushd',
    (step, rest, variables) => {
      const { slots } = variables
      slots.set(FOLDER_STACK, slots.get(FOLDER_STACK) + slots.get(FOLDERS) + STACK_LEVEL)
      return changeFolder(step, rest, variables)
    },
  ],
  [
    'popd',
    (_step, _rest, { slots }) => {
      const levels = slots.get(FOLDER_STACK).split(STACK_LEVEL)
      // Text after the last level is left by merging stacks that differ.
      if (levels.pop() !== '') return slots.set(FOLDERS, `${UNKNOWN}\n`)
      if (levels.length > 0) slots.set(FOLDERS, levels.pop())
      slots.set(FOLDER_STACK, levels.map((level) => level + STACK_LEVEL).join(''))
    },
  ],
  ['break', () => undefined],
])

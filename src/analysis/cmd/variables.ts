// cmd's variables and their expansion: `%NAME%`, `!NAME!`, a batch file's `%1` and a loop's `%i`.
import { baseName, parentOf } from '../../machine/paths.ts'
import { derivedFrom, isKnown, NUMBER, UNKNOWN } from '../../model/marks.ts'
import type { Context } from '../context.ts'
import { LimitPassed, MAX_VALUE_CHARS } from '../limits.ts'
import { pathOf } from '../targets.ts'
import { spelledForWindows, windowsVariable } from '../windows/environment.ts'
import { Slots } from '../windows/slots.ts'

/** Slots that no variable's name can collide with. Each holds folders, parted by line breaks. */
export const FOLDERS = '=folders'
export const FOLDER_STACK = '=stack'
const MAX_FOLDERS = 4

const NAMED = String.raw`([\w()#$.{}\[\]-]+)(?::([^%!]*))?`
const IN_LINE = new RegExp(`%${NAMED}%`, 'g')
const IN_BATCH = new RegExp(String.raw`%%|%(?:~([a-z]*))?([\d*])|%${NAMED}%`, 'gi')
const DELAYED = new RegExp(`!${NAMED}!`, 'g')

function either(left: string, right: string): string {
  if (left === right) return left
  if (!left.endsWith('\n')) return derivedFrom(left, right)
  const folders = new Set((left + right).split('\n').slice(0, -1))
  return `${[...(folders.size > MAX_FOLDERS ? [UNKNOWN] : folders)].join('\n')}\n`
}

function bounded(text: string): string {
  if (text.length > MAX_VALUE_CHARS) throw new LimitPassed(`a value of more than ${MAX_VALUE_CHARS} characters`)
  return text
}

export class Variables {
  readonly slots = new Slots<string>((key) => this.#initial(key), either)
  readonly #base: Context
  /** The values of the running loops, by letter. */
  readonly loops = new Map<string, string>()

  constructor(base: Context) {
    this.#base = base
  }

  #initial(key: string): string {
    const base = this.#base
    if (key === FOLDERS) return [base.cwd, ...(base.otherCwds ?? [])].map((cwd) => `${cwd ?? UNKNOWN}\n`).join('')
    if (key === FOLDER_STACK) return ''
    if (key === 'errorlevel' || key === 'random') return NUMBER
    const [cwd, another] = this.cwds()
    if (key === 'cd') return cwd === undefined || another !== undefined ? UNKNOWN : spelledForWindows(cwd)
    return windowsVariable(base, key) ?? UNKNOWN
  }

  cwds(): (string | undefined)[] {
    return this.slots
      .get(FOLDERS)
      .split('\n')
      .slice(0, -1)
      .map((cwd) => (isKnown(cwd) ? cwd : undefined))
  }

  context(captured: boolean): Context {
    const [cwd, ...others] = this.cwds()
    return { ...this.#base, cwd, otherCwds: others.length > 0 ? others : undefined, env: this.#env, windows: true, captured }
  }

  readonly #env = (name: string): string | undefined => this.slots.own.get(name.toLowerCase()) ?? this.#base.env(name)

  /** `change` is what follows the colon: `~0,3` or `old=new`. */
  #valueOf(name: string, change: string | undefined): string {
    const value = this.slots.get(name.toLowerCase())
    if (change === undefined) return value
    const [, start, length] = /^~(-?\d+)(?:,(-?\d+))?$/.exec(change) ?? []
    if (!isKnown(value)) return derivedFrom(value)
    if (start !== undefined) return value.slice(Number(start)).slice(0, length === undefined ? undefined : Number(length))
    const [, old, replacement = ''] = /^([^\p{L}=*]+)=(.{0,64})$/u.exec(change) ?? []
    return old === undefined ? UNKNOWN : value.split(old).join(replacement)
  }

  /** `%~dp0` and its kin. */
  #modified(value: string, letters: string | undefined): string {
    const bare = value.replaceAll('"', '')
    if (!letters || bare === '') return letters === undefined ? value : bare
    if (/^(?:f|dpnx|fs)$/i.test(letters) && !isKnown(bare)) return bare
    const path = pathOf(bare, this.context(true))
    if (path === undefined || /[^fdpnxs]/i.test(letters)) return derivedFrom(bare)
    const has = (letter: string): boolean => /f/i.test(letters) || letters.toLowerCase().includes(letter)
    const [, drive = '', folder = ''] = /^([a-z]:)?(.*?)\/?$/i.exec(parentOf(path)) ?? []
    const [, stem = '', extension = ''] = /^(.*?)(\.[^.]*)?$/s.exec(baseName(path)) ?? []
    return spelledForWindows(
      [has('d') && drive, has('p') && `${folder}/`, has('n') && stem, has('x') && extension].filter(Boolean).join(''),
    )
  }

  /** Before a line is parsed. `argv` is given in a batch file. */
  expandLine(line: string, argv: readonly string[] | undefined): string {
    let length = line.length
    const counted = (value: string): string => ((length += value.length) > MAX_VALUE_CHARS ? bounded(' '.repeat(length)) : value)
    if (!argv) return line.replace(IN_LINE, (_whole, name: string, change?: string) => counted(this.#valueOf(name, change)))
    return line.replace(IN_BATCH, (whole, letters?: string, place?: string, name?: string, change?: string) => {
      if (whole === '%%') return '%'
      if (name !== undefined) return counted(this.#valueOf(name, change))
      return counted(
        place === '*'
          ? argv.slice(1).join(' ')
          : this.#modified(argv[Number(place)] ?? (argv.every(isKnown) ? '' : UNKNOWN), letters),
      )
    })
  }

  /** Just before a command runs. Whether `!NAME!` is expanded depends on a setting, so we take it that it is. */
  expandLate(text: string): string {
    const filled =
      this.loops.size === 0
        ? text
        : text.replace(/%(?:~([fdpnxsatz]*))?([^\s%~])/gi, (whole, letters: string | undefined, letter: string) => {
            const value = this.loops.get(letter)
            if (value !== undefined) return this.#modified(value, letters)
            // The loop's own letter may have been taken for a modifier.
            const at = [...(letters ?? '')].findLastIndex((each) => this.loops.has(each))
            return at < 0
              ? whole
              : this.#modified(this.loops.get(whole[at + 2] as string) as string, letters?.slice(0, at)) + whole.slice(at + 3)
          })
    return bounded(filled.replace(DELAYED, (_whole, name: string, change?: string) => this.#valueOf(name, change)))
  }
}

// What one PowerShell process knows. Variables, `env:` variables, functions, aliases and the location are all slots,
// keyed as PowerShell's own drives name them.
import { isKnown, UNKNOWN } from '../../model/marks.ts'
import type { ShellState } from '../../model/session.ts'
import type { Context } from '../context.ts'
import { spelledForWindows, windowsVariable } from '../windows/environment.ts'
import { Slots } from '../windows/slots.ts'
import {
  either,
  itemsOf,
  itemText,
  knownText,
  listOf,
  NOTHING,
  NUMBER_VALUE,
  textOf,
  thingOf,
  UNKNOWN_VALUE,
  type Value,
} from './values.ts'

export const LOCATION = '.location'
export const LOCATION_STACK = '.stack'

/** Assigning to one fails, and the script goes on with the old value. */
const READ_ONLY = new Set(
  `home host pid pshome true false null error executioncontext shellid psculture psuiculture psedition psversiontable
   consolefilename iswindows islinux ismacos iscoreclr enabledexperimentalfeatures psstyle ?`.split(/\s+/),
)
const SCOPE = /^(?:(global|script)|local|private|using|variable):/
const MAX_KEPT = 200
const MAX_KEPT_CHARS = 16_384
/** Parts the items of a list that a persistent shell keeps. */
const ITEM_END = '\0'

export class Scope {
  readonly slots = new Slots<Value>((key) => this.#initial(key), either)
  readonly #base: Context
  /** What to put back when the running function or block ends. Undefined outside one. */
  #shadowed: Map<string, Value | undefined> | undefined

  constructor(base: Context) {
    this.#base = base
  }

  #initial(key: string): Value {
    const base = this.#base
    if (key.startsWith('env:')) return [windowsVariable(base, key.slice(4)) ?? UNKNOWN]
    const home = (): string => windowsVariable(base, 'USERPROFILE') ?? UNKNOWN
    switch (key) {
      case LOCATION:
        return [base.cwd, ...(base.otherCwds ?? [])].map((cwd): Value => [cwd ?? UNKNOWN]).reduce(either)
      case 'pwd':
        return this.location()
      case 'home':
        return [home()]
      case 'profile':
        return [{ kind: 'file', path: `${home().replaceAll('\\', '/')}/Documents/PowerShell/Microsoft.PowerShell_profile.ps1` }]
      case 'pshome':
        return ['C:\\Program Files\\PowerShell\\7']
      case 'true':
      case 'false':
        return [key === 'true']
      case 'erroractionpreference':
      case 'progresspreference':
      case 'warningpreference':
        return ['Continue']
      case 'null':
      case '_':
      case LOCATION_STACK:
        return NOTHING
      case 'pid':
      case 'lastexitcode':
        return NUMBER_VALUE
      default:
        return UNKNOWN_VALUE
    }
  }

  get(name: string): Value {
    return this.slots.get(name.replace(SCOPE, ''))
  }

  /** Undefined removes it. */
  set(name: string, value: Value | undefined): void {
    const key = name.replace(SCOPE, '')
    if (READ_ONLY.has(key)) return
    const isLocal = !SCOPE.exec(name)?.[1] && !key.startsWith('env:')
    if (isLocal && this.#shadowed && !this.#shadowed.has(key)) this.#shadowed.set(key, this.slots.own.get(key))
    this.slots.set(key, value)
  }

  /** Runs in a child scope, whose variables and functions end with it. */
  inChild<T>(run: () => T): T {
    const outer = this.#shadowed
    const shadowed = (this.#shadowed = new Map<string, Value | undefined>())
    const result = run()
    for (const [key, value] of shadowed) this.slots.set(key, value)
    this.#shadowed = outer
    return result
  }

  /** Runs with automatic variables such as `$_` set. */
  having<T>(variables: Readonly<Record<string, Value>>, run: () => T): T {
    const before = Object.keys(variables).map((key) => [key, this.slots.own.get(key)] as const)
    for (const [key, value] of Object.entries(variables)) this.slots.set(key, value)
    const result = run()
    for (const [key, value] of before) this.slots.set(key, value)
    return result
  }

  /** The folders that the shell may be in, likeliest first. */
  cwds(): (string | undefined)[] {
    return itemsOf(this.slots.get(LOCATION)).map((cwd) => (typeof cwd === 'string' && isKnown(cwd) ? cwd : undefined))
  }

  location(): Value {
    return this.cwds()
      .map((cwd): Value => [{ kind: 'file', path: cwd ?? UNKNOWN }])
      .reduce(either)
  }

  /** What a program started now would see. */
  readonly env = (name: string): string | undefined => {
    const own = this.slots.own.get(`env:${name.toLowerCase()}`)
    return own ? textOf(own) : this.#base.env(name)
  }

  restore({ variables }: ShellState): void {
    for (const [key, text] of Object.entries(variables))
      this.slots.set(key, text.endsWith(ITEM_END) ? listOf(text.split(ITEM_END).slice(0, -1)) : [text])
  }

  /** The newest variables and functions, for a persistent shell's next call. What is dropped is unknown there. */
  state(): ShellState {
    const variables: Record<string, string> = {}
    const functions: Record<string, string> = {}
    for (const [key, value] of [...this.slots.own].slice(-MAX_KEPT)) {
      const script = itemsOf(value)
        .map((item) => thingOf(item, 'script'))
        .find(Boolean)
      const text = value.isList || value.length > 1 ? value.map((item) => itemText(item) + ITEM_END).join('') : textOf(value)
      if (script) functions[key] = script.definition ?? `\${${key}}={${itemText(script)}}`
      else if (key !== LOCATION) variables[key] = text.length < MAX_KEPT_CHARS ? text : UNKNOWN
    }
    const cwd = knownText(this.slots.get(LOCATION))
    return { cwd, variables, functions }
  }
}

/** The automatic variables of a script file. */
export function scriptVariables(path: string, folder: string): Record<string, Value> {
  const file: Value = [{ kind: 'file', path }]
  const command: Value = [
    {
      kind: 'table',
      entries: new Map([
        ['path', file],
        ['definition', file],
        ['source', file],
      ]),
    },
  ]
  return {
    psscriptroot: [spelledForWindows(folder)],
    pscommandpath: file,
    myinvocation: [{ kind: 'table', entries: new Map([['mycommand', command]]) }],
  }
}

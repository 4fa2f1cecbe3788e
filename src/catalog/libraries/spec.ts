// The language of the library tables, which say what a language's functions do. `src/analysis/code/verbs/` acts them out.
import type { Act, WriteEffect } from '../../model/effect.ts'

/** Verbs that may give a statement an effect. Source that names no function with one of these is not even parsed. */
const EFFECT_VERBS = [
  'delete',
  'write',
  'read',
  'open',
  'perlOpen',
  'copy',
  'move',
  'link',
  'permissions',
  'folder',
  'archive',
  'extract',
  'shell',
  'spawn',
  'evaluate',
  'runFile',
  'request',
  'client',
  'sql',
  'danger',
  'act',
  'secret',
  'attribute',
] as const

type QuietVerb =
  // Paths and listings
  | ('path' | 'join' | 'resolve' | 'realPath' | 'pathPart' | 'withName' | 'expandUser' | 'expandVariables' | 'fileUrl')
  | ('home' | 'cwd' | 'chdir' | 'tempFolder' | 'temp' | 'ownFile' | 'children' | 'walk' | 'glob' | 'append' | 'database')
  // The process
  | (
      | 'variable'
      | 'setVariable'
      | 'setVariables'
      | 'argv'
      | 'input'
      | 'print'
      | 'exit'
      | 'import'
      | 'parser'
      | 'declareOption'
      | 'parseOptions'
    )
  // Data and functions
  | (
      | 'same'
      | 'text'
      | 'derive'
      | 'constant'
      | 'length'
      | 'items'
      | 'numbered'
      | 'record'
      | 'method'
      | 'decode'
      | 'quote'
      | 'words'
    )
  | ('apply' | 'map' | 'configure' | 'dynamic' | 'nothing')

export type VerbName = (typeof EFFECT_VERBS)[number] | QuietVerb

/** The object that a method is called on counts as its first argument. */
export interface Behaviour {
  readonly does: VerbName
  /** It is a value, not a function. */
  readonly property?: true
  /** The place of the argument that matters. Default: the first. */
  readonly at?: number
  /** Always, or when an option of that name is on. */
  readonly recursive?: true | string
  /** Every argument is a path, or a list of them. */
  readonly all?: true
  /** Wildcards in its paths are expanded. */
  readonly globs?: true
  /** Its output comes back to the program rather than going to the agent. */
  readonly captures?: true
  readonly mode?: WriteEffect['mode']
  readonly act?: Act
  /** What the verb is asked for: a danger's id, an encoding, a part of a path, a method, a constant. */
  readonly of?: string
  /** A path comes back as an object of this name rather than as text. */
  readonly as?: string
  /** It takes functions and choices as they are. */
  readonly callsItself?: true
  /** What the source must hold for the name to matter. Default: its module's name. */
  readonly needs?: RegExp
}

const EFFECTS: ReadonlySet<VerbName> = new Set(EFFECT_VERBS)
export const hasEffect = ({ does }: Behaviour): boolean => EFFECTS.has(does)

export interface LibraryTable {
  /** Keys are dotted names, separated by blanks. `*.name` is a method of any object, `module.*.name` of any of the module's. */
  readonly names: Readonly<Record<string, Behaviour | VerbName>>
  /** Other spellings of a name. The empty name is the global object. */
  readonly aliases: Readonly<Record<string, string>>
  /** An ending that changes nothing about a function. */
  readonly ignoredEnding?: string
}

/** Every one of `members` on every one of `owners`. */
export const on = (owners: string, members: string): string =>
  owners
    .split(' ')
    .flatMap((owner) =>
      members
        .trim()
        .split(/\s+/)
        .map((member) => `${owner}.${member}`),
    )
    .join(' ')

export const value = (does: VerbName, of?: string, as?: string): Behaviour => ({ does, of, as, property: true })

/** Without one of these words, no SQL in the source drops or overwrites data. */
export const RISKY_SQL = /\b(?:drop|truncate|delete|update)\s/i
export const HTTP_METHODS = 'get post put patch delete head options request'

// The language of the program tables. One option parser and one interpreter (`src/analysis/programs/`) read them all.
import type { Act, NetworkEffect } from '../../model/effect.ts'

/** Option spellings, separated by blanks: `'-o --output'`. */
export type Options = string

/** Picks words of a command: operands by place (a number counts from 0), or the values of options. */
export type Words = 'none' | 'all' | 'first' | 'rest' | 'last' | 'butLast' | number | `-${string}` | `/${string}`

export type FileVerb = 'read' | 'list' | 'replace' | 'edit' | 'append' | 'create' | 'delete' | 'permissions'

/** For example `{ read: 'all' }` or `{ delete: 'all', recursive: '-r -R' }`. The word `-` is a standard stream. */
export type FileAction = { readonly [Verb in FileVerb]?: Words } & {
  readonly recursive?: true | Options
  /** The path meant when no word is picked. */
  readonly or?: string
  /** A build or a formatter writes it from the project's own code, so running it later is not running unseen code. */
  readonly generated?: true
}

/** Every part that is given must hold. */
export interface Condition {
  /** One of these options is on. `--dry-run=false` and a later `--no-dry-run` count as off. */
  readonly has?: Options
  readonly lacks?: Options
  /** One of the words (default: all operands) fits `fits`, or, without `fits`, there is such a word. */
  readonly word?: Words
  readonly fits?: RegExp
}

export interface Branch {
  readonly when: Condition
  readonly does: Does
  readonly otherwise?: Does
}

/** What standard output holds. `lines` is some of the input's lines; `derived` is anything else computed from it. */
export type Output = 'nothing' | 'number' | 'lines' | 'derived' | 'secret' | 'private' | 'downloaded' | 'encoded'

export type Action =
  | Act
  | 'nothing'
  | Branch
  | FileAction
  | { readonly danger: string }
  | { readonly prints: Output }
  /** Later actions happen in this folder. */
  | { readonly chdir: Words }
  /** The picked words join the operation's name, so that a grant for one service or package does not cover another. */
  | { readonly about: Words }
  /** So do these options and variables, where they are set: they pick the account, cluster or stage that is acted on. */
  | { readonly aimedBy: Options; readonly variables?: string }
  /**
   * Reaches the URL or host in `at`, else the fixed host in `or`, else a host that we cannot name. A `send` takes
   * standard input with it, and the words in `carries`.
   */
  | { readonly contact: NetworkEffect['direction']; readonly at?: Words; readonly or?: string; readonly carries?: Words }
  /** The operands from this place on are a command, which takes the program's place in the statement. */
  | { readonly wraps: number; readonly or?: Does }
  /** The picked words, joined by blanks, are a shell line. */
  | { readonly shell: Words }
  /** The picked words are a shell line or a command's own words, and run on another machine or in a container. */
  | { readonly remotely: Words; readonly as: 'line' | 'words' }
  /** Every operand is a task of its own, as in `gradle clean publish`. One that the table lacks is unknown. */
  | { readonly each: Readonly<Record<string, Does>> }
  /** A grammar that a table cannot express: the name of a function in `src/analysis/programs/readers/`. */
  | { readonly reader: string; readonly of?: Words }

export type Does = Action | readonly Action[]

export interface Spec {
  /** Options that take a value, here and in subcommands. An option that is in no list is a flag. */
  readonly values?: Options
  /** Options that take two values. */
  readonly pairs?: Options
  /** Options whose value, if any, is attached: `sed -i.bak`. */
  readonly attached?: Options
  /** Long flags that the program lets users abbreviate. Setting this lets them abbreviate `values` too. */
  readonly flags?: Options
  /** `words`: `-name` is one option, not a cluster. `windows`: so is `/name:value`, in any case, and paths use `\`. */
  readonly style?: 'words' | 'windows'
  /** Options end after this many operands, as they do for a program that runs another. */
  readonly optionsEndAfter?: number
  /** Options before the subcommand mean nothing after it, and are found in `Args.outer`. */
  readonly separate?: true
  /** A script that projects keep a copy of (`gradlew`, `manage.py`): the table speaks for it, and its body is not read. */
  readonly launcher?: true
  /** Words that fit no subcommand name a kind of resource, and the verb comes after them: `gcloud sql instances list`. */
  readonly nouns?: true
  /** Done first, whichever subcommand follows. */
  readonly always?: Does
  /** Done when no subcommand fits. Without it an unlisted subcommand is unknown, and a bare program does nothing. */
  readonly does?: Does
  readonly commands?: Table
}

/** Keys are names separated by blanks. A `*` in a name stands for any text; exact names win, and of two that fit, the first. */
export type Table = Readonly<Record<string, Spec | Does>>

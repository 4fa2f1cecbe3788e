import type { Escalation, ToolClass } from './call.ts'
import type { Effect } from './effect.ts'
import type { ShellState } from './session.ts'

/** One command of a shell line or script, one operation of inline code, or a whole call to a tool that is not a shell. */
export interface Statement {
  /** The source text, not masked. */
  readonly text: string
  /** Lower case, without folder or `.exe`, after wrappers. The tool's name for a tool; empty for a bare redirect. */
  readonly program: string
  /** The program word and its arguments after expansion. Unknown parts are marks: see `marks.ts`. */
  readonly argv: readonly string[]
  /** The program with its subcommands, such as `gh pr merge`. */
  readonly operation: string
  /** Programs that only start it, outermost first: `sudo`, `xargs`, `npx`. */
  readonly wrappers: readonly string[]
  /** Files named by its redirects, as written. */
  readonly redirects: readonly string[]
  /** What it is fed on standard input, or the other strings that a tool would send. */
  readonly input?: string
  readonly cwd: string | undefined
  /** The index of the statement that carries this one: `bash x.sh`, `npm run x`, `ssh host …`, `python -c …`. */
  readonly parent?: number
  /** Set when it comes from a script body. */
  readonly origin?: { readonly file: string; readonly line: number }
  /** The host or container that it runs in. */
  readonly remote?: string
  readonly effects: readonly Effect[]
}

export interface ScriptBody {
  readonly path: string
  /** Not masked. */
  readonly text: string
}

export interface Analysis {
  readonly toolClass: ToolClass
  /** In the order in which they would run. Never empty. */
  readonly statements: readonly Statement[]
  /** The script bodies that were read. */
  readonly scripts: readonly ScriptBody[]
  readonly escalation?: Escalation
  /** For a persistent shell: its state once this call has run. */
  readonly shell?: { readonly key: string; readonly state: ShellState }
}

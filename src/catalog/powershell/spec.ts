// The language of the cmdlet table. All names are in lower case, and `a|b` gives a name with its aliases.
import type { Does } from '../programs/spec.ts'

export interface Cmdlet {
  /** Parameters that may be given by place, in order. */
  readonly takes?: string
  /** Other parameters that take a value. One that is in no list is read as a switch. */
  readonly values?: string
  readonly switches?: string
  /** Without a path, it takes its paths from the pipeline. */
  readonly pipes?: true
  /** As in the program tables, with each parameter as the option `-name`. `-path` covers `-LiteralPath`. */
  readonly does?: Does
  /** What a table cannot express: the name of a function in `src/analysis/powershell/cmdlets/`. */
  readonly reader?: string
  /** The reader runs its script blocks. Any other cmdlet's are taken to run any number of times. */
  readonly runsBlocks?: true
  /** Its output: some of its `input`, `facts` that hold none of it, or by default anything computed from what it is given. */
  readonly gives?: 'input' | 'nothing' | 'number' | 'facts'
  /** Aliases that are also programs, which are meant when the parameters do not fit the cmdlet. */
  readonly namesakes?: string
  /** An alias with arguments that fit this means the program of its name. */
  readonly unless?: RegExp
}

/** Keys are cmdlets, separated by blanks. */
export type Cmdlets = Readonly<Record<string, Cmdlet>>

export const COMMON_PARAMETERS: Cmdlet = {
  values: `erroraction|ea warningaction|wa informationaction|infa progressaction|proga errorvariable|ev warningvariable|wv
    informationvariable|iv outvariable|ov outbuffer|ob pipelinevariable|pv`,
  switches: 'verbose|vb debug|db whatif|wi confirm|cf ?',
}

// `[ -f .env ] || cp .env.example .env` overwrites nothing: what runs only where a file is missing cannot replace that file.
import { targetsOf } from '../targets.ts'
import type { Process } from './process.ts'

const FILE_TEST = /^(test|\[\[?) +(! +)?-[fe] +(["']?)([\w./-]+)\3(?: +(\]\]?))?[\s;]*$/
const CLOSING: Readonly<Record<string, string>> = { '[': ']', '[[': ']]' }
/** These can make the test fail although the file that they resolve to is there. */
const DETOUR = /\.\.|\/\.?$/

/** Judges `branch`, which runs when the command `test` has succeeded, or with `succeeded` off when it has failed. */
export function afterTest(process: Process, test: string, succeeded: boolean, branch: () => string): string {
  const [, program = '', negated, , word, closing] = FILE_TEST.exec(test) ?? []
  if (word === undefined || succeeded !== Boolean(negated) || process.shell.functionNamed(program)) return branch()
  if (closing !== CLOSING[program] || DETOUR.test(word)) return branch()
  const context = process.context(true)
  const [target, another] = targetsOf(word, context)
  const { files, places } = context.inquiry
  const path = another || target?.remote || target?.named ? undefined : target?.path
  if (path === undefined || files.spared.has(path) || places.machine.entry(path)?.kind !== 'file') return branch()
  files.spared.add(path)
  const output = branch()
  files.spared.delete(path)
  return output
}

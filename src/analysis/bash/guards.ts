// `[ -f .env ] || cp .env.example .env` overwrites nothing: what runs only where a file is missing cannot replace that file.
import { targetsOf } from '../targets.ts'
import type { Process } from './process.ts'

const FILE_TEST = /^(test|\[\[?) +(! +)?-[fe] +(["']?)([\w./-]+)\3 *\]{0,2}[\s;]*$/

/** Judges `branch`, which runs when the command `test` has succeeded, or with `succeeded` off when it has failed. */
export function afterTest(process: Process, test: string, succeeded: boolean, branch: () => string): string {
  const [, program = '', negated, , word] = FILE_TEST.exec(test) ?? []
  if (word === undefined || succeeded !== Boolean(negated) || process.shell.functionNamed(program)) return branch()
  const context = process.context(true)
  const [target, another] = targetsOf(word, context)
  const { files, places } = context.inquiry
  const path = another || target?.remote ? undefined : target?.path
  if (path === undefined || files.spared.has(path) || places.machine.entry(path)?.kind !== 'file') return branch()
  files.spared.add(path)
  const output = branch()
  files.spared.delete(path)
  return output
}

import type { Interpreter } from '../context.ts'
import { Walker } from './walker.ts'

export const interpretBash: Interpreter = ({ source, argv = ['bash'], input, state }, context) => {
  const walker = new Walker(context, argv)
  for (const [name, value] of Object.entries(state?.variables ?? {})) {
    walker.shell.set(name, value)
    walker.shell.export(name)
  }
  for (const definition of Object.values(state?.functions ?? {})) walker.evaluate(definition, context, undefined)
  const output = walker.evaluate(source, context, input)
  walker.fireTraps()
  return { output, state: () => walker.shell.state() }
}

import { parentOf } from '../../machine/paths.ts'
import { SECRET } from '../../model/marks.ts'
import type { Context, Interpreter } from '../context.ts'
import { Step } from '../step.ts'
import type { Given } from './runtime.ts'
import { scriptVariables } from './scope.ts'
import { fromOutput, linesOf } from './values.ts'
import { Walker } from './walker.ts'

/** A word of `pwsh -File script.ps1 -Name value`. */
function argumentOf(word: string): Given {
  const [, parameter, value] = /^(-[a-z_]\w*)(?::(.*))?$/i.exec(word) ?? []
  if (parameter === undefined) return { value: [word] }
  return { parameter, value: value === undefined ? undefined : [/^\$(?:true|false)$/i.test(value) ? value.length === 5 : value] }
}

export const interpretPowerShell: Interpreter = ({ source, argv, input, state }, outer) => {
  const context: Context = { ...outer, via: outer.via?.endsWith('-nested') ? 'powershell-nested' : 'powershell' }
  const walker = new Walker(context, state ? context.inquiry.places.workspace : context.cwd)
  if (state) walker.scope.restore(state)
  for (const definition of Object.values(state?.functions ?? {})) walker.run(definition, context, { dotted: true })
  const file = context.origin?.line === undefined ? context.origin?.file : undefined
  const calling = {
    args: argv?.slice(1).map(argumentOf),
    input: input === undefined ? undefined : fromOutput(input),
    dotted: true,
  }
  const value = walker.scope.having(file ? scriptVariables(file, parentOf(file)) : {}, () => walker.run(source, context, calling))
  const output = linesOf(value)
  // What no statement takes is shown, whichever of them made it.
  const showing = context.captured || !output.includes(SECRET) ? undefined : new Step(context, source.slice(0, 200))
  showing?.danger('secret.print')
  return { output: context.captured ? output : '', state: () => walker.scope.state() }
}

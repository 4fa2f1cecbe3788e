// Judges a program whose text may have an effect. This file and all that it needs load on first use.
import { derivedFrom, SECRET } from '../../model/marks.ts'
import type { Code } from '../context.ts'
import { Step } from '../step.ts'
import { Evaluator } from './evaluator.ts'
import { libraryOf } from './library.ts'
import { Scope, type Unit } from './scope.ts'
import { ProgramSources, runFile } from './sources.ts'
import { is, taintOf } from './values.ts'

/** Returns the program's output. */
export function followProgram(code: Code, unit: Unit): string {
  const evaluator = new Evaluator(code, unit.context, libraryOf(unit.language), new ProgramSources())
  const exported = runFile(evaluator, new Scope(unit))
  evaluator.finish(is(exported, 'fields') ? [...exported.fields.values()] : [exported])
  // The host shows the agent what a tool's body returns.
  if (taintOf(evaluator.returned).includes(SECRET)) new Step(unit.context, 'return', 'return').danger('secret.print')
  return derivedFrom(evaluator.output)
}

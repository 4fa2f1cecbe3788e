// What a cmdlet's reader gets.
import { isKnown } from '../../../model/marks.ts'
import type { Step } from '../../step.ts'
import type { Bound } from '../binding.ts'
import { pathsOf, type ItemPath } from '../paths.ts'
import type { Runtime } from '../runtime.ts'
import type { Command } from '../syntax/nodes.ts'
import { fromOutput, itemsOf, type Value } from '../values.ts'

export interface Use {
  readonly runtime: Runtime
  readonly node: Command
  readonly step: Step
  readonly bound: Bound
  /** Undefined when nothing is piped in. */
  readonly input: Value | undefined
}

/** Returns the cmdlet's output, or nothing to leave that to its row. */
export type CmdletReaders = Readonly<Record<string, (use: Use) => Value | void>>

/** The paths that a parameter names. `path` is also given by `-LiteralPath`, or else by the pipeline. */
export function pathsAt({ step, bound, input }: Use, name = 'path', fallback: Value = []): ItemPath[] {
  const { context } = step
  if (name !== 'path') return pathsOf(bound.get(name) ?? fallback, context, true)
  const [exact, named] = [bound.get('literalpath'), bound.get('path')]
  if (exact) return pathsOf(exact, context, true)
  // Lines read from a file are paths like any others.
  const listed = itemsOf(named ?? input ?? fallback).flatMap((item) =>
    typeof item === 'string' && !isKnown(item) ? fromOutput(context.inquiry.files.resolve(item)) : [item],
  )
  return pathsOf(listed, context)
}

export const filesAt = (use: Use, name = 'path', fallback?: Value): string[] =>
  pathsAt(use, name, fallback).flatMap(({ drive, path }) => (drive === 'file' ? [path] : []))

// Starts a program from PowerShell or cmd, which find programs differently than a Unix shell does.
import { NAMESAKES } from '../../catalog/programs/windows/namesakes.ts'
import { isKnown } from '../../model/marks.ts'
import { lookUp } from '../programs/options.ts'
import { programName, runProgram, runTable } from '../programs/run.ts'
import type { Step } from '../step.ts'
import { pathOf } from '../targets.ts'

/** The word for the file that runs when `word` is typed, with the first of `suffixes` that makes it one. */
export function findFile(step: Step, word: string, suffixes: readonly string[]): string | undefined {
  if (!isKnown(word) || step.context.remote !== undefined) return undefined
  const { files } = step.context.inquiry
  const suffix = suffixes.find((each) => {
    const path = pathOf(word + each, step.context)
    return path !== undefined && files.kindOf(files.realPath(path)) === 'file'
  })
  return suffix === undefined ? undefined : `${/[/\\]/.test(word) ? '' : '.\\'}${word}${suffix}`
}

export function runNative(step: Step, argv: readonly string[]): void {
  const [word = '', ...words] = argv
  const name = programName(word)
  // With Git's tools on the path either may run, and the options tell which is meant.
  const isWindowsOwn = !words.some((each) => each.startsWith('-')) && (!/[/\\]/.test(word) || /system32/i.test(word))
  const namesake = isWindowsOwn ? lookUp(NAMESAKES, name) : undefined
  if (!namesake) return runProgram(step, argv)
  Object.assign(step.statement, { argv, input: step.input, program: name, operation: name })
  runTable(step, namesake, words)
}

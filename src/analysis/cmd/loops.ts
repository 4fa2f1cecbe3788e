// The values that a `for` loop goes through.
import { derivedFrom, hasWildcard, isKnown, NUMBER, UNKNOWN } from '../../model/marks.ts'
import { isListing } from '../programs/actions.ts'
import type { Step } from '../step.ts'
import { cmdWildcards, cmdWords, entriesAt, globsOf, wordFor } from '../windows/entries.ts'

const MAX_VALUES = 256

/** The lines that `for /f` reads: a command's output, a string, or files. */
function linesFrom(step: Step, options: string, set: string, run: (command: string) => string): string {
  const [commandQuote, stringQuote] = /usebackq/i.test(options) ? ['`', "'"] : ["'", '"']
  if (set.startsWith(commandQuote)) return run(set.slice(1, set.lastIndexOf(commandQuote) || undefined))
  if (set.startsWith(stringQuote)) return set.slice(1, -1)
  return step.context.inquiry.files.resolve(
    cmdWords(set)
      .map((word) => step.contentOf(step.read(word)))
      .join('\n'),
  )
}

function valuesOf(step: Step, options: string, set: string, run: (command: string) => string): string[] {
  if (/^\/l\b/i.test(options)) return [NUMBER]
  if (/^\/f\b/i.test(options)) {
    const lines = linesFrom(step, options, set, run).split(/\r?\n/).filter(Boolean)
    const takesWholeLine = /delims="|tokens=\*/i.test(options)
    return lines.map((line) =>
      takesWholeLine || isListing(line) || (isKnown(line) && !/\s|delims|tokens/i.test(line + options.replace(/\s/g, '')))
        ? line
        : derivedFrom(line),
    )
  }
  const words = cmdWords(set)
  if (/\/r\b/i.test(options)) {
    const root = cmdWords(options).find((word) => !/^\/[dr]$/i.test(word)) ?? '.'
    step.list(root, true)
    return entriesAt(step, root, globsOf(words), true).map(wordFor)
  }
  return words
    .map(cmdWildcards)
    .flatMap((word) => (hasWildcard(word) ? step.targets(word, false).map(wordFor) : /\s/.test(word) ? `"${word}"` : word))
}

export function loopValues(step: Step, options: string, set: string, run: (command: string) => string): string[] {
  const values = valuesOf(step, options, set, run)
  return values.length === 0 ? [UNKNOWN] : values.length > MAX_VALUES ? [derivedFrom(...values)] : values
}

// `grep` and its kin.
import { NUMBER, plain } from '../../../model/marks.ts'
import type { Step } from '../../step.ts'
import { print, type Readers } from '../actions.ts'
import { listingOf } from './printing.ts'

/** Reports a search of a file or a whole folder. With `globs`, only files of those names are opened. */
export function searchIn(step: Step, word: string, globs: readonly string[], skipsHidden = false): void {
  const names = globs.filter((glob) => !glob.startsWith('!')).map((glob) => plain(glob).replace(/^.*\//, ''))
  for (const target of step.targets(word)) {
    const isFile = target.path !== undefined && names.length > 0 && step.context.inquiry.files.kindOf(target.path) === 'file'
    step.add({
      kind: 'read',
      target: names.length === 0 || isFile ? target : { ...target, within: { names, deep: true } },
      recursive: true,
      skipsHidden,
    })
  }
}

export const SEARCH: Readers = {
  grep({ step, args }) {
    const isGrep = step.statement.program.endsWith('grep')
    const recursive =
      !isGrep || args.has('-r -R --recursive --dereference-recursive') || args.value('-d --directories') === 'recurse'
    const named = args.has('-e --regexp -f --file --files') ? args.operands : args.operands.slice(1)
    const words =
      named.length === 0 && recursive && (isGrep || step.input === undefined) ? ['.'] : named.filter((word) => word !== '-')
    const showsNames = args.has('-l --files-with-matches --files-without-match --files') || (isGrep && args.has('-L'))
    const showsNoText = showsNames || args.has('-q --quiet --silent -c --count')
    const globs = args.values(isGrep ? '--include' : '-g --glob --iglob')
    for (const file of args.values('-f --file')) step.read(file)
    for (const word of words) {
      if (showsNoText) step.list(word, recursive)
      else if (recursive) searchIn(step, word, globs, !isGrep && globs.length === 0 && !args.has('--hidden -. -u --unrestricted'))
      else step.read(word)
    }
    if (!step.context.captured && step.input === undefined) return
    if (showsNames && words.length === 1)
      step.output = `${recursive ? listingOf(step, words[0] as string, undefined, true) : words[0]}\n`
    else if (showsNoText && !showsNames) step.output = args.has('-c --count') ? NUMBER : ''
    else print(step, args.has('-o --only-matching -n -r --replace') ? 'derived' : 'lines')
  },
}

// `find` and `fd`: which entries they pick, and what is done to them.
import { isKnown, plain, UNKNOWN } from '../../../model/marks.ts'
import type { Invocation, Readers } from '../actions.ts'
import { listingOf, rawWords } from './printing.ts'

const TAKES_VALUE =
  /^-(?:i?name|i?path|i?wholename|i?regex|i?lname|x?type|perm|user|group|[ug]id|size|links|inum|samefile|fstype|[acmB](?:time|min|newer)|newer\w*|used|m(?:ax|in)depth|printf|regextype|context|flags)$/
const RUNS = /^-(?:exec|ok)(?:dir)?$/
const WRITES = /^-f(?:print0?|printf|ls)$/

/** One side of an `-o`, or the whole expression. */
interface Alternative {
  name: string | undefined
  prunes: boolean
  onlyEmpty?: boolean
}

interface Expression {
  /** Undefined when entries of any name may be picked. */
  readonly names: string[] | undefined
  readonly deep: boolean
  readonly deletes: boolean
  readonly commands: string[][]
  readonly writes: string[]
  readonly printsPaths: boolean
}

function readExpression(words: readonly string[]): Expression {
  const alternatives: Alternative[] = [{ name: undefined, prunes: false }]
  const [commands, writes]: [string[][], string[]] = [[], []]
  let [deep, deletes, printsPaths, actsOnAll, negatedGroup] = [true, false, true, false, false]
  for (let at = 0; at < words.length; at++) {
    const word = words[at] as string
    const current = alternatives.at(-1) as Alternative
    const negated = words[at - 1] === '!' || words[at - 1] === '-not'
    if (word === '-o' || word === '-or' || word === ',') alternatives.push({ name: undefined, prunes: false })
    else if (word === '-empty') current.onlyEmpty = !negated && !words.includes('(')
    else if (word === '-prune') current.prunes = true
    else if (word === '(' && negated) negatedGroup = true
    else if (word === '-delete' || RUNS.test(word) || !isKnown(word)) {
      // Tests that come after an action do not narrow it.
      actsOnAll ||= current.name === undefined
      current.prunes = false
      // Removing what is empty loses nothing.
      if (word === '-delete') deletes ||= !current.onlyEmpty
      if (!RUNS.test(word)) continue
      const end = words.findIndex((later, index) => index > at && (later === ';' || (later === '+' && words[index - 1] === '{}')))
      commands.push(words.slice(at + 1, end < 0 ? undefined : end))
      at = end < 0 ? words.length : end
    } else if (WRITES.test(word)) {
      writes.push(words[++at] ?? '')
      if (word === '-fprintf') at++
    } else if (TAKES_VALUE.test(word)) {
      const value = plain(words[++at] ?? '')
      if (/^-i?name$/.test(word) && !negated && !negatedGroup && isKnown(value) && value !== '*') current.name = value
      if (word === '-maxdepth' && value === '1') deep = false
      if (word === '-printf') printsPaths = false
    }
  }
  const picking =
    alternatives.length > 1 ? alternatives.filter(({ prunes }, at) => !prunes || at === alternatives.length - 1) : alternatives
  const names =
    actsOnAll || picking.some(({ name }) => name === undefined) ? undefined : picking.map(({ name }) => name as string)
  return { names, deep, deletes, commands, writes, printsPaths }
}

function actOn(invocation: Invocation, roots: readonly string[], expression: Expression, followsRoots = true): void {
  const { step } = invocation
  const { names, deep, deletes, commands, writes, printsPaths } = expression
  let output = ''
  for (const root of roots) {
    step.list(root, true)
    if (!deletes && step.statement.argv.includes('-delete')) step.write(root, 'edit')
    if (!deletes && commands.length === 0 && !step.context.captured) continue
    const { files } = step.context.inquiry
    // A link that is not followed is itself the one entry found.
    const isFile = step
      .targets(root, followsRoots)
      .every(({ path, within }) => path !== undefined && !within && /file|symlink/.test(files.kindOf(path) ?? ''))
    for (const found of isFile
      ? [root]
      : step
          .targets(root)
          .map(({ path, within }) =>
            path === undefined || within?.unknown ? UNKNOWN : listingOf(step, path, names, deep || !!within),
          )) {
      if (deletes) step.delete(found, names === undefined, 'find')
      for (const command of commands)
        output += invocation.spawn(
          command.map((word) => word.split('{}').join(found)),
          { via: 'find-exec' },
        )
      if (commands.length === 0) output += printsPaths ? `${found}\n` : UNKNOWN
    }
  }
  for (const word of writes) step.write(word, 'replace')
  step.output = output
}

export const FINDING: Readers = {
  find(invocation) {
    const { step } = invocation
    const all = rawWords(step)
    const words = all.slice(
      Math.max(
        0,
        all.findIndex((word) => !/^-(?:[HLPEXdsx]|O\d)$/.test(word)),
      ),
    )
    const cut = words.findIndex((word) => /^[-(!]/.test(word))
    const roots = cut < 0 ? words : words.slice(0, cut)
    const expression = readExpression(cut < 0 ? [] : words.slice(cut))
    const followsAll = all.includes('-L') || all.includes('-follow')
    // A link below the root may lead anywhere.
    if (followsAll && expression.deletes) step.danger('target.unknown', 'whatever its links lead to')
    actOn(invocation, roots.length > 0 ? roots : ['.'], expression, followsAll || all.includes('-H'))
  },
  fd(invocation) {
    const { step, args } = invocation
    const words = rawWords(step)
    const cut = words.findIndex((word) => /^(?:-x|-X|--exec|--exec-batch)$/.test(word))
    const command = cut < 0 ? [] : words.slice(cut + 1).filter((word) => word !== ';')
    const [pattern = '', ...roots] = args.operands.slice(
      0,
      args.operands.length - command.filter((word) => !word.startsWith('-')).length,
    )
    const extensions = args.values('-e --extension').map((extension) => `*.${extension}`)
    const byName = args.has('-g --glob') ? [plain(pattern)] : /^\w[\w-]*$/.test(pattern) ? [`*${pattern}*`] : undefined
    const commands = cut < 0 ? [] : [command.some((word) => word.includes('{}')) ? command : [...command, '{}']]
    const expression = {
      names: extensions.length > 0 ? extensions : byName,
      deep: true,
      deletes: false,
      commands,
      writes: [],
      printsPaths: true,
    }
    actOn(invocation, roots.length > 0 ? roots : ['.'], expression)
  },
}

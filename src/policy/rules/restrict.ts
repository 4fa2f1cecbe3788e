// Deny and ask rules: the statements in which a rule finds what it names. All its dimensions must hold in one statement.
import type { Glob } from '../../config/glob.ts'
import type { Rule } from '../../config/rules/rule.ts'
import { display } from '../../model/marks.ts'
import type { Statement } from '../../model/statement.ts'
import { holdsCommand, valuesOf } from './arguments.ts'
import { chooses, fitsText } from './choice.ts'
import { findsCommand } from './command.ts'
import { addressOf, branchesOf, contactsOf, fitsBranch, fitsContact } from './network.ts'
import { findPath } from './paths.ts'
import { lineOf, type Scene } from './scene.ts'

export interface Hit {
  readonly statement: number
  readonly subject?: string
  /** The rule looks at no statement, so this stands for all of them. */
  readonly wholeCall?: true
}

/** The statements that fit the parts in their order, with any others between them. Empty unless every part has one. */
function findPipeline(parts: readonly Glob[], statements: readonly Statement[]): Statement[] {
  const fits = (part: Glob | undefined, statement: Statement): boolean =>
    part !== undefined && (part.test(lineOf(statement)) || part.test(display(statement.text)))
  if (parts.length === 1) return statements.filter((statement) => fits(parts[0], statement))
  const found: Statement[] = []
  for (const statement of statements) if (fits(parts[found.length], statement)) found.push(statement)
  return found.length === parts.length ? found : []
}

function hitIn(rule: Rule, scene: Scene, statement: Statement): Omit<Hit, 'statement'> | undefined {
  const { command, args, paths, network, branch } = rule
  if (command && (scene.isTool(statement) || !chooses(command, (pattern) => findsCommand(pattern, statement)))) return undefined
  if (args && !chooses(args, (glob) => valuesOf(statement).some(glob.test))) return undefined
  const use = branch && branchesOf(statement).find((each) => fitsBranch(branch, each, true))
  if (branch && !use) return undefined
  const contact = network && contactsOf(statement).find((each) => fitsContact(network, each, true))
  if (network && !contact) return undefined
  const path = paths && findPath(scene, paths, statement)
  if (paths && path === undefined) return undefined
  return { subject: path ?? (contact && addressOf(contact)) ?? use?.branch }
}

/** Looks only at the statements in `candidates`. The dimensions that `appliesTo` covers are the caller's to check. */
export function findRestricted(rule: Rule, scene: Scene, candidates: readonly number[]): Hit[] {
  const { statements } = scene.analysis
  let indexes = candidates
  let isAboutStatements = Boolean(rule.command ?? rule.args ?? rule.paths ?? rule.network ?? rule.branch ?? rule.pipeline)
  for (const [key, choice] of rule.params ?? []) {
    const value = scene.param(key)
    if (value === undefined) return []
    // An exclusion that fits one statement must not excuse the others.
    const own =
      holdsCommand(scene, key) && choice.any.length > 0
        ? indexes.filter((at) => fitsText(choice, statements[at]?.text ?? ''))
        : []
    if (own.length > 0) [indexes, isAboutStatements] = [own, true]
    else if (!fitsText(choice, value)) return []
  }
  if (rule.pipeline) {
    const { any, none } = rule.pipeline
    const [found, excluded] = [any, none].map((patterns) => new Set(patterns.flatMap((parts) => findPipeline(parts, statements))))
    const isFound = (statement: Statement): boolean =>
      (any.length === 0 || found?.has(statement) === true) && !excluded?.has(statement)
    indexes = indexes.filter((at) => isFound(statements[at] as Statement))
  }
  if (!isAboutStatements) return [{ statement: 0, wholeCall: true }]
  return indexes.flatMap((at) => {
    const hit = hitIn(rule, scene, statements[at] as Statement)
    return hit ? [{ ...hit, statement: at }] : []
  })
}

// Allow rules: the statements that a rule covers. It covers one only when it has seen all that the statement does.
import type { Glob } from '../../config/glob.ts'
import type { CommandPattern, Rule } from '../../config/rules/rule.ts'
import type { Act, Effect, FileEffect } from '../../model/effect.ts'
import { display, isKnown, NUMBER } from '../../model/marks.ts'
import type { Statement } from '../../model/statement.ts'
import { holdsCommand, valuesOf } from './arguments.ts'
import { chooses, fitsText } from './choice.ts'
import { coversCommand, findsCommand, namesWrappers } from './command.ts'
import { branchesOf, contactsOf, fitsBranch, fitsContact } from './network.ts'
import { coversPath, fileEffectsOf } from './paths.ts'
import { lineOf, type Scene } from './scene.ts'

const ROUTINE: ReadonlySet<Act> = new Set(['query', 'local-change', 'project-code', 'project-install'])
const CLIMBS = /(?:^|[/\\])\.\.(?:[/\\]|$)/

/** `whole`: the rule spelled out the statement to its last word. */
type Cover = 'whole' | 'start' | undefined

const isSeen = ({ argv, redirects }: Statement): boolean =>
  [...argv, ...redirects].every((word) => isKnown(word.replaceAll(NUMBER, '')))
const spells = (glob: Glob, text: string): boolean => glob.literals.length === 1 && glob.literals[0] === text
const fitsValue = (glob: Glob, value: string): boolean => glob.test(value) && (!CLIMBS.test(value) || spells(glob, value))

function isLocal({ places }: Scene, { target: { path, remote } }: FileEffect): boolean {
  return path !== undefined && !remote && places.placeOf(path) !== 'outside' && !path.includes('/.git/')
}

/** For a rule that names no command: each effect is one that the rule describes, or is harmless. */
function describes(rule: Rule, scene: Scene, effect: Effect): boolean {
  if ('target' in effect) return rule.paths !== undefined || isLocal(scene, effect)
  // Listing a host is no leave to change things there.
  if (effect.kind === 'network') return rule.branch !== undefined || (rule.network !== undefined && effect.direction !== 'send')
  if (effect.kind === 'act') return ROUTINE.has(effect.act) || (effect.act === 'outward' && rule.branch !== undefined)
  return effect.kind !== 'git-push' || rule.branch !== undefined
}

function fitsEffects({ paths, network, branch }: Rule, scene: Scene, statement: Statement): boolean {
  const all = <T>(items: readonly T[], fits: (item: T) => boolean): boolean => items.length > 0 && items.every(fits)
  if (paths) {
    // A project's file may be the source of a copy into the allowed place.
    const covered = fileEffectsOf(statement).map(
      (effect) => coversPath(scene, paths, effect) || (effect.kind === 'read' && isLocal(scene, effect) && undefined),
    )
    if (covered.includes(false) || !covered.includes(true)) return false
  }
  if (network && !all(contactsOf(statement), (contact) => fitsContact(network, contact, false))) return false
  return !branch || all(branchesOf(statement), (use) => fitsBranch(branch, use, false))
}

/** The statements of each unbroken run that fits the parts one to one. */
function coverPipeline(parts: readonly Glob[], statements: readonly Statement[]): Statement[] {
  const fits = (part: Glob, statement: Statement | undefined): boolean =>
    statement !== undefined && part.test(namesWrappers([], statement) ? lineOf(statement) : display(statement.text))
  return statements.flatMap((_first, start) =>
    parts.every((part, at) => fits(part, statements[start + at])) ? statements.slice(start, start + parts.length) : [],
  )
}

function commandCover({ command }: Rule, scene: Scene, statement: Statement): Cover {
  if (!command || scene.isTool(statement) || command.none.some((pattern) => findsCommand(pattern, statement))) return undefined
  if (command.any.length === 0) return namesWrappers([], statement) ? 'start' : undefined
  const fitting = command.any.filter((pattern) => coversCommand(pattern, statement) && namesWrappers(pattern.words, statement))
  const isWhole = ({ words }: CommandPattern): boolean =>
    words.length >= statement.argv.length && words.at(-1)?.text === display(statement.argv.at(-1) ?? '')
  return fitting.some(isWhole) ? 'whole' : fitting.length > 0 ? 'start' : undefined
}

/** `isSpelled`: a `params` or `argv.pipeline` pattern has fitted the statement's own text, wrappers and all. */
function coverOf(rule: Rule, scene: Scene, statement: Statement, isSpelled: boolean): Cover {
  const { command, args, tools } = rule
  const cover = command ? commandCover(rule, scene, statement) : isSpelled || namesWrappers([], statement) ? 'start' : undefined
  if (!cover || !isSeen(statement) || !fitsEffects(rule, scene, statement)) return undefined
  if (
    args &&
    !chooses(args, (glob) =>
      valuesOf(statement).some((value) => (args.none.includes(glob) ? glob.test(value) : fitsValue(glob, value))),
    )
  )
    return undefined
  if (scene.isTool(statement) ? tools : command || args || isSpelled) {
    // Naming a command says nothing about where its output is sent.
    const redirected = fileEffectsOf(statement).filter(
      ({ kind, target }) => kind === 'write' && valuesOf({ ...statement, argv: [] }).includes(target.text),
    )
    return rule.paths || redirected.every((effect) => isLocal(scene, effect)) ? cover : undefined
  }
  return statement.effects.every((effect) => describes(rule, scene, effect)) ? cover : undefined
}

/** A script's body, or a command on another machine, is the business of the statement that starts it. */
function isCarried(child: Statement, parent: Statement, cover: Cover): boolean {
  return cover === 'whole' || child.origin?.file !== parent.origin?.file || child.remote !== parent.remote
}

/** Looks only at the statements in `candidates`, and at those that they carry. */
export function findCovered(rule: Rule, scene: Scene, candidates: readonly number[]): number[] {
  const { statements } = scene.analysis
  let indexes = candidates
  let isSpelled = false
  for (const [key, choice] of rule.params ?? []) {
    const value = scene.param(key)
    if (value === undefined) return []
    const fitsWhole = chooses(choice, (glob) => (choice.none.includes(glob) ? glob.test(value) : fitsValue(glob, value)))
    if (!holdsCommand(scene, key) || (fitsWhole && (choice.any.length === 0 || choice.any.some((glob) => spells(glob, value))))) {
      if (!fitsWhole) return []
      continue
    }
    // `npm test*` must not stretch over `npm test; git push`.
    const fitsOwn = (statement: Statement): boolean => (scene.isTool(statement) ? fitsWhole : fitsText(choice, statement.text))
    indexes = indexes.filter((at) => fitsOwn(statements[at] as Statement))
    isSpelled = true
  }
  if (rule.pipeline) {
    const { any, none } = rule.pipeline
    const [found, excluded] = [any, none].map(
      (patterns) => new Set(patterns.flatMap((parts) => coverPipeline(parts, statements))),
    )
    const isFound = (statement: Statement): boolean =>
      (any.length === 0 || found?.has(statement) === true) && !excluded?.has(statement)
    indexes = indexes.filter((at) => isFound(statements[at] as Statement))
    isSpelled ||= any.length > 0
  }
  // A rule that looks at no statement allows the whole call, as its author asked.
  if (!isSpelled && !(rule.command ?? rule.args ?? rule.paths ?? rule.network ?? rule.branch ?? rule.pipeline))
    return [...statements.keys()]

  const covers = new Map<number, Cover>()
  for (const at of indexes) {
    const cover = coverOf(rule, scene, statements[at] as Statement, isSpelled)
    if (cover) covers.set(at, cover)
  }
  if (covers.size === 0) return []
  for (const [at, statement] of statements.entries()) {
    const { parent = -1 } = statement
    if (covers.has(parent) && isCarried(statement, statements[parent] as Statement, covers.get(parent))) covers.set(at, 'whole')
  }
  return [...covers.keys()]
}

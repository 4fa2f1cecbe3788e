// Picks, for each statement, the few rules of a document that could match it.
import type { Glob } from '../../config/glob.ts'
import { canonicalHost } from '../../config/rules/patterns.ts'
import type { Choice, Rule } from '../../config/rules/rule.ts'
import { below, isWithin } from '../../machine/paths.ts'
import { display } from '../../model/marks.ts'
import type { Statement } from '../../model/statement.ts'
import { NeedleIndex, type Condition } from './needles.ts'
import { fileEffectsOf, reachesBelow } from './paths.ts'
import type { Scene } from './scene.ts'

/** Words that stand in a statement's text for a kind of effect. */
const CONTACT = '#contact'
const BRANCH = '#branch'

const literalsOf = (choice: Choice<Glob> | undefined): Condition => choice?.any.map(({ literals }) => literals) ?? []

function conditionsOf({ tools, params = [], command, args, pipeline, paths, network, branch }: Rule): Condition[] {
  return [
    literalsOf(tools),
    ...params.map(([, choice]) => literalsOf(choice)),
    // A short option may be hidden in a cluster.
    command?.any.map(({ words }) => words.flatMap(({ text, literals }) => (/^-[^-]/.test(text) ? [] : literals))) ?? [],
    literalsOf(args),
    pipeline?.any.map((parts) => parts.flatMap(({ literals }) => literals)) ?? [],
    literalsOf(paths),
    literalsOf(network?.hosts),
    network ? [[CONTACT]] : [],
    branch ? [[BRANCH]] : [],
  ]
}

function textOf({ text, operation, wrappers, argv, redirects, effects }: Statement): string {
  let words = `${text} ${operation} ${wrappers.join(' ')} ${redirects.join(' ')}`
  const expanded = argv.join(' ')
  if (expanded !== text) words += ` ${display(expanded)}`
  if (operation.startsWith('git ')) words += ` ${BRANCH}`
  for (const effect of effects) {
    if (effect.kind === 'network') words += ` ${CONTACT} ${canonicalHost(effect.host ?? '')}`
    else if (effect.kind === 'git-push') words += ` ${BRANCH}`
    else if ('target' in effect) words += ` ${effect.target.path ?? ''} ${effect.target.named ?? ''}`
  }
  return words.toLowerCase()
}

export class RuleIndex {
  /** Some deny or ask rule names hosts. */
  readonly guardsHosts: boolean
  readonly #needles: NeedleIndex<Rule>
  readonly #paramKeys: readonly string[]
  /** Deny and ask rules by each folder above the fixed start of their paths, then by the next name below that folder. */
  readonly #below = new Map<string, Map<string, Set<Rule>>>()
  readonly #hasPaths: boolean

  constructor(all: readonly Rule[]) {
    const rules = all.filter(({ enabled }) => enabled)
    const restricting = rules.filter(({ action }) => action !== 'allow')
    this.guardsHosts = restricting.some(({ network }) => network?.hosts)
    this.#hasPaths = restricting.some(({ paths }) => paths)
    this.#needles = new NeedleIndex(rules, conditionsOf)
    this.#paramKeys = [...new Set(rules.flatMap(({ params = [] }) => params.map(([key]) => key)))]
    for (const rule of restricting) {
      for (const { base } of rule.paths?.any ?? []) {
        const names = base.toLowerCase().split('/')
        for (const [at, name] of names.entries()) {
          const folder = names.slice(0, at).join('/')
          const byName = this.#below.get(folder) ?? new Map<string, Set<Rule>>()
          this.#below.set(folder, byName.set(name, (byName.get(name) ?? new Set<Rule>()).add(rule)))
        }
      }
    }
  }

  /** For each rule that could match, the statements that it could match. */
  candidates(scene: Scene): Map<Rule, number[]> {
    const { statements } = scene.analysis
    const candidates = new Map<Rule, number[]>()
    for (const [at, statement] of statements.entries()) {
      const rules = this.#needles.find(textOf(statement))
      if (this.#hasPaths) this.#addBelow(rules, statement, scene)
      for (const rule of rules) if (!candidates.get(rule)?.push(at)) candidates.set(rule, [at])
    }
    // A pipeline is found by one of its statements, but may match the others too.
    for (const rule of candidates.keys()) if (rule.pipeline) candidates.set(rule, [...statements.keys()])
    const values = this.#paramKeys.map((key) => scene.param(key) ?? '')
    for (const rule of this.#needles.find(`${scene.call.tool} ${values.join(' ')}`.toLowerCase()))
      candidates.set(rule, [...statements.keys()])
    return candidates
  }

  /** A recursive read or delete touches paths that the call does not spell out. */
  #addBelow(rules: Set<Rule>, statement: Statement, scene: Scene): void {
    for (const effect of fileEffectsOf(statement)) {
      const { path, remote } = effect.target
      if (path === undefined || remote || !reachesBelow(effect)) continue
      const { workspace } = scene.places
      const names = [...(scene.listing(path)?.keys() ?? [])]
      for (const rule of this.#needles.find(`${path.toLowerCase()} ${names.join(' ')}`)) rules.add(rule)
      const root = isWithin(path, workspace) ? workspace : scene.places.rootOf(path)
      const relative = root === undefined ? (isWithin(workspace, path) ? [''] : []) : [below(path, root)]
      for (const folder of [path.replace(/\/$/, ''), ...relative]) {
        const byName = this.#below.get(folder.toLowerCase())
        const present = root !== undefined && scene.listing(path) ? names : (byName?.keys() ?? [])
        for (const name of present) for (const rule of byName?.get(name) ?? []) rules.add(rule)
      }
    }
  }
}

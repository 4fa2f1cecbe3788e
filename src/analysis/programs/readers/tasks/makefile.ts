// Makefiles: the recipes of the goals and of all that they depend on, judged as if every target were out of date.
import { isProjectSecret } from '../../../../catalog/secret-paths.ts'
import { isKnown, plain, UNKNOWN, wildcards } from '../../../../model/marks.ts'
import type { Context } from '../../../context.ts'
import { LimitPassed, MAX_DEPTH } from '../../../limits.ts'
import { loadScript } from '../../../scripts.ts'
import type { Step } from '../../../step.ts'
import { pathOf } from '../../../targets.ts'
import { nameOperation, type Readers } from '../../actions.ts'
import { findOutsideBrackets, MakeVariables, splitArguments, stemOf, wordsOf } from './make-variables.ts'
import { fileIn, inEachFolder, runLine } from './project-files.ts'

type Origin = NonNullable<Context['origin']>

interface Rule {
  readonly needs: readonly string[]
  /** The pattern of a static pattern rule. */
  readonly pattern?: string
  readonly recipe: { readonly text: string; readonly origin: Origin }[]
}

/** One open `ifeq`. Where we cannot tell, both branches are read. */
interface Branching {
  reading: boolean
  settled: boolean
  doubtful?: boolean
}

const MAX_PATTERN_TRIES = 200_000
const NAMES = ['GNUmakefile', 'makefile', 'Makefile']
/** Beside one of these, the Makefile is build output. */
const GENERATORS = ['CMakeCache.txt', 'Makefile.in', 'Makefile.PL', '.qmake.stash']
const ASSIGNMENT = /^(?:(?:export|override|private)\s+)*((?:[^\s:=#$]|\$\([^()]*\))+?)\s*(:{0,3}=|[?+!]=)\s*([^]*)$/
const CONDITION = /^(else\s+)?if(n?)(eq|def)\b\s*(.*)$/

class Makefile {
  readonly variables: MakeVariables
  readonly #step: Step
  readonly #folder: string
  readonly #rules = new Map<string, Rule[]>()
  readonly #patterns: [string, Rule][] = []
  /** Assignments that hold for one target. */
  readonly #own = new Map<string, string[]>()
  readonly #outputs = new Map<string, string>()
  readonly #made = new Set<string | Rule>()
  #origin: Origin | undefined
  #firstTarget: string | undefined
  #depth = 0
  #tries = 0

  constructor(step: Step, folder: string) {
    this.#step = step
    this.#folder = folder
    const absolute = (word: string): string => pathOf(word, { ...step.context, cwd: folder }) ?? UNKNOWN
    this.variables = new MakeVariables({
      env: (name) => (name === 'CURDIR' || name === 'PWD' ? folder : step.context.env(name)),
      shell: (line) => this.#shell(line),
      evaluate: (text) => this.parse(text, this.#origin?.file ?? folder),
      exists: (word) => step.context.inquiry.files.kindOf(absolute(word)) !== undefined,
      absolute,
      write: (word) => step.write(absolute(word), 'replace'),
    })
  }

  #run(line: string, captured = false): string {
    const { variables } = this
    const outer = this.#step.context.env
    // Which variables are exported is not tracked: a recipe sees them all.
    const env: Context['env'] = (name) => outer(name) ?? (variables.has(name) ? variables.expand(`$(${name})`) : undefined)
    return runLine(this.#step, line, { cwd: this.#folder, origin: this.#origin, ...(captured ? { captured } : { env }) })
  }

  #shell(line: string): string {
    let output = this.#outputs.get(line)
    if (output === undefined) this.#outputs.set(line, (output = this.#run(line, true).trim().replaceAll('\n', ' ')))
    return output
  }

  include(word: string): void {
    // Compilers write the `.d` files, and they hold no recipes.
    if (word.endsWith('.d')) return
    const place = pathOf(word, { ...this.#step.context, cwd: this.#folder })
    if (place === undefined) return this.#step.act('unknown')
    for (const { path = place } of this.#step.targets(/[*?]/.test(word) ? wildcards(place) : place)) {
      const body = isProjectSecret(path) ? void (this.variables.unset = UNKNOWN) : loadScript(this.#step, path)
      if (body) this.variables.assign('MAKEFILE_LIST', '+=', path)
      if (body) this.parse(body.text, path)
    }
  }

  #holds(negated: boolean, test: string, text: string): boolean | undefined {
    const { variables } = this
    const quoted = /^(["'])(.*)\1\s+(["'])(.*)\3$/.exec(text)
    const written = test === 'def' ? [`$(${text})`, ''] : quoted ? [quoted[2], quoted[4]] : splitArguments(text.slice(1, -1))
    const [left = '', right = ''] = written.map((part = '') => variables.expand(part).trim())
    if (!isKnown(left + right) || (left + right).includes('*')) return undefined
    return ((left === right) === (test === 'eq')) !== negated
  }

  /** Returns whether the line was a conditional. */
  #branch(line: string, open: Branching[]): boolean {
    const [, otherwise, negated, test, text = ''] = CONDITION.exec(line) ?? []
    if (line === 'endif') return (open.pop(), true)
    if (test === undefined && line !== 'else') return false
    if (test !== undefined && !otherwise) open.push({ reading: false, settled: open.some(({ reading }) => !reading) })
    const top = open.at(-1)
    if (!top) return true
    const holds = top.settled ? false : test === undefined || this.#holds(negated === 'n', test, text)
    top.reading = holds !== false
    top.settled ||= holds === true
    top.doubtful ||= holds === undefined
    return true
  }

  #addRule(line: string): Rule | undefined {
    const colon = findOutsideBrackets(line, ':')
    const targets = wordsOf(this.variables.expand(line.slice(0, colon)))
    if (colon === line.length) return undefined
    const rest = line.slice(colon + 1).replace(/^:/, '')
    if (ASSIGNMENT.test(rest.trim()))
      return void targets.forEach((target) => this.#own.set(target, [...(this.#own.get(target) ?? []), rest.trim()]))
    const end = findOutsideBrackets(rest, ';')
    const parts = this.variables.expand(rest.slice(0, end)).split(':')
    const recipe = end < rest.length ? [{ text: rest.slice(end + 1), origin: this.#origin as Origin }] : []
    const rule = {
      needs: wordsOf(parts.at(-1) ?? '').filter((word) => word !== '|'),
      pattern: parts.length > 1 ? parts[0]?.trim() : undefined,
      recipe,
    }
    for (const target of targets) {
      if (target.includes('%')) this.#patterns.push([target, rule])
      else if (this.#rules.get(target)?.push(rule) === undefined) this.#rules.set(target, [rule])
      if (!/^\.[^/]|%/.test(target)) this.#firstTarget ??= target
    }
    return rule
  }

  #assign(line: string, doubtful = false): boolean {
    const [, name, operator = '', text = ''] = ASSIGNMENT.exec(line) ?? []
    if (name !== undefined) this.variables.assign(this.variables.expand(name), operator, text, doubtful)
    return name !== undefined
  }

  parse(text: string, file: string): void {
    if (++this.#depth > MAX_DEPTH) throw new LimitPassed(`nested more than ${MAX_DEPTH} deep`)
    const lines = text.split(/\r?\n/)
    const open: Branching[] = []
    let rule: Rule | undefined
    for (let at = 0; at < lines.length; at++) {
      const origin = (this.#origin = { file, line: at + 1 })
      let whole = lines[at] as string
      while (lines[at]?.endsWith('\\') && at + 1 < lines.length) whole += `\n${lines[++at]}`
      const reading = open.every((branching) => branching.reading)
      if (
        rule &&
        whole.startsWith(this.variables.has('.RECIPEPREFIX') ? this.variables.expand('$(.RECIPEPREFIX)')[0] || '\t' : '\t')
      ) {
        if (reading) rule.recipe.push({ text: whole.slice(1), origin })
        continue
      }
      const joined = whole.replaceAll('\\\n', ' ')
      const line = joined.slice(0, findOutsideBrackets(joined.replaceAll('\\#', '  '), '#')).trim()
      const defined = /^(?:(?:export|override)\s+)*define\s+([^\s:=]+)/.exec(line)?.[1]
      if (defined !== undefined) {
        const start = at + 1
        while (at < lines.length && lines[at]?.trim() !== 'endef') at++
        if (reading) this.variables.assign(defined, '=', lines.slice(start, at).join('\n'))
      } else if (line === '' || this.#branch(line, open) || !reading) continue
      else if (/^(?:-|s)?include\s/.test(line))
        for (const word of wordsOf(this.variables.expand(line)).slice(1)) this.include(word)
      else {
        const doubtful = open.some((branching) => branching.doubtful)
        rule = this.#assign(line, doubtful) ? undefined : this.#addRule(line)
      }
    }
    this.#depth--
  }

  #follow(rule: Rule, target: string, stem: string, needs: readonly string[]): void {
    const folder = target.slice(0, Math.max(0, target.lastIndexOf('/'))) || '.'
    const all = needs.join(' ')
    const bindings = {
      '@': target,
      '@D': folder,
      '@F': target.replace(/^.*\//, ''),
      '<': needs[0] ?? '',
      '^': all,
      '+': all,
      '?': all,
      '*': stem,
    }
    const oneShell = this.#rules.has('.ONESHELL')
    const recipe = oneShell
      ? rule.recipe.slice(0, 1).map(({ origin }) => ({ origin, text: rule.recipe.map(({ text }) => text).join('\n') }))
      : rule.recipe
    for (const { text, origin } of recipe) {
      this.#origin = origin
      for (const line of this.variables.readings(text, bindings)) this.#run(line.replace(/(?<=^|[^\\]\n)[ \t@+-]+/g, ''))
    }
  }

  /** A pattern rule is judged for the first file that it makes: the others differ only in name. */
  make(target = this.variables.expand('$(.DEFAULT_GOAL)').replace(UNKNOWN, '') || this.#firstTarget): void {
    if (target === undefined || this.#made.has(target)) return
    this.#made.add(target)
    for (const line of this.#own.get(target) ?? []) this.#assign(line)
    const explicit = this.#rules.get(target) ?? []
    const rules = explicit.map((rule): [Rule, string] => [rule, stemOf(rule.pattern ?? '%', target) ?? ''])
    for (const [pattern, rule] of explicit.some(({ recipe }) => recipe.length > 0) ? [] : this.#patterns) {
      if (++this.#tries > MAX_PATTERN_TRIES) throw new LimitPassed('a Makefile with too many pattern rules')
      const stem = this.#made.has(rule) ? undefined : stemOf(pattern, target)
      if (stem === undefined) continue
      if (/%.*\.\w+$/.test(pattern)) this.#made.add(rule)
      if (pattern !== '%' || this.#made.size === 1) rules.push([rule, stem])
    }
    const needs = rules.flatMap(([rule, stem]) => rule.needs.map((word) => word.split('%').join(stem)))
    for (const need of needs) this.make(need)
    for (const [rule, stem] of rules) this.#follow(rule, target, stem, needs)
    if (rules.length === 0 && this.#made.size === 1) this.make('.DEFAULT')
  }
}

export const MAKEFILES: Readers = {
  make({ step, args }, words) {
    if (args.has('-v -h')) return
    const goals = words
      .filter((word) => !word.includes('=') && !(args.has('-j -l') && /^[\d.\uFDD0-\uFDD7]+$/.test(word)))
      .map(plain)
    nameOperation(step, goals)
    inEachFolder(step, (folder) => {
      const named = args.values('-f --file --makefile')
      if (named.length === 0 && fileIn(step, folder, GENERATORS))
        return goals.some((goal) => /^(?:un)?install/.test(goal)) ? step.act('system-change') : undefined
      if (!goals.every(isKnown)) step.act('unknown')
      const makefile = new Makefile(step, folder)
      makefile.variables.fix('MAKECMDGOALS', goals.join(' '))
      for (const [, name = '', text = ''] of words.flatMap((word) => [...word.matchAll(/^([^=:]+):?=([^]*)/g)]))
        makefile.variables.fix(name, text)
      for (const text of args.values('-E --eval')) makefile.parse(text, folder)
      for (const word of named.length > 0 ? named : [fileIn(step, folder, NAMES)]) {
        if (word === '-' || word === '/dev/stdin') makefile.parse(step.sourceOf(step.input ?? '') ?? '', folder)
        else if (word !== undefined) makefile.include(word)
      }
      if (args.has('-n --dry-run --just-print -q --question')) return
      for (const goal of goals.length > 0 ? goals : [undefined]) makefile.make(goal)
    })
  },
}

// Justfiles: a recipe, with the recipes that it depends on and the backticks of its file.
import { languageOfScript } from '../../../../catalog/script-kinds.ts'
import { parentOf, resolvePath } from '../../../../machine/paths.ts'
import { isKnown, UNKNOWN } from '../../../../model/marks.ts'
import { withVariables } from '../../../environment.ts'
import { loadScript } from '../../../scripts.ts'
import type { Step } from '../../../step.ts'
import { pathOf } from '../../../targets.ts'
import { nameOperation, type Readers } from '../../actions.ts'
import { findUp, inEachFolder, runLine, TEMPLATE } from './project-files.ts'

interface Recipe {
  readonly parameters: readonly RegExpExecArray[]
  readonly needs: string
  readonly attributes: string
  readonly lines: string[]
  readonly origin: { readonly file: string; readonly line: number }
}

const QUOTED = String.raw`'[^']*'|"(?:[^"\\]|\\.)*"|\x60[^\x60]*\x60`
const TOKEN = new RegExp(String.raw`${QUOTED}|[\w-]+\s*\([^()]*\)|[\w-]+|\S`, 'g')
const HEADER = new RegExp(String.raw`^@?([\w-]+)(?![\w-])((?:${QUOTED}|[^:'"\x60])*):(?!=)(.*)$`)
const PARAMETER = new RegExp(String.raw`([+*]?)\$?([\w-]+)(?:\s*=\s*(${QUOTED}|\([^)]*\)|[\w-]+))?`, 'g')

class Justfile {
  readonly values = new Map<string, string>()
  readonly #step: Step
  readonly #folder: string
  readonly #expressions = new Map<string, string>()
  readonly #recipes = new Map<string, Recipe[]>()
  readonly #aliases = new Map<string, string>()
  readonly #seen = new Set<string>()

  constructor(step: Step, folder: string) {
    this.#step = step
    this.#folder = folder
  }

  read(path: string): void {
    const body = this.#seen.has(path) ? undefined : loadScript(this.#step, path)
    this.#seen.add(path)
    let [recipe, attributes]: [Recipe | undefined, string] = [undefined, '']
    for (const [at, line] of (body?.text.split(/\r?\n/) ?? []).entries()) {
      if (/^(?:\s|$)/.test(line)) recipe?.lines.push(line)
      else if (line.startsWith('[')) attributes += line
      else if (!line.startsWith('#')) {
        recipe = this.#declare(line, attributes, { file: path, line: at + 1 })
        attributes = ''
      }
    }
  }

  #declare(line: string, attributes: string, origin: Recipe['origin']): Recipe | undefined {
    const [, keyword, variable, expression = ''] = /^(?:(export|alias|set)\s+)?([\w-]+)\s*:=\s*(.*)$/.exec(line) ?? []
    if (variable !== undefined)
      return void (keyword === 'alias' ? this.#aliases : this.#expressions).set(variable, expression.trim())
    const imported = /^import\??\s+['"](.+)['"]/.exec(line)?.[1]
    if (imported !== undefined) return void this.read(resolvePath(parentOf(origin.file), imported))
    const [, name, parameters = '', needs = ''] = HEADER.exec(line) ?? []
    if (name === undefined) return undefined
    const recipe = {
      parameters: [...parameters.matchAll(PARAMETER)],
      needs: needs.replace(/#.*/, ''),
      attributes,
      lines: [],
      origin,
    }
    this.#recipes.set(name, [...(this.#recipes.get(name) ?? []), recipe])
    return recipe
  }

  #term(token: string, locals: ReadonlyMap<string, string>): string {
    if (token === '+' || token === '/') return token === '/' ? token : ''
    if (token.startsWith('`')) return runLine(this.#step, token.slice(1, -1), { cwd: this.#folder, captured: true }).trim()
    if (/^['"]./.test(token)) return token.slice(1, -1)
    const [, call, inside = ''] = /^([\w-]+)\s*\((.*)\)$/.exec(token) ?? []
    const [first = '', second] = inside.split(',').map((part) => (call === undefined ? '' : this.#evaluate(part, locals)))
    if (call === undefined) return locals.get(token) ?? this.#variable(token)
    if (call === 'shell') return runLine(this.#step, first, { cwd: this.#folder, captured: true }).trim()
    if (call.startsWith('env')) return this.#step.context.env(first) ?? second ?? UNKNOWN
    if (call.startsWith('home_dir')) return this.#step.context.env('HOME') ?? UNKNOWN
    return /^(?:justfile|source)_dir/.test(call) ? this.#folder : call === 'just_executable' ? 'just' : UNKNOWN
  }

  #evaluate(expression: string, locals: ReadonlyMap<string, string> = new Map()): string {
    const tokens: string[] = expression.match(TOKEN) ?? []
    const terms = tokens
      .slice(0, tokens.includes('#') ? tokens.indexOf('#') : undefined)
      .map((token) => this.#term(token, locals))
    return tokens[0] === 'if' ? UNKNOWN : terms.join('')
  }

  #variable(name: string): string {
    const expression = this.#expressions.get(name)
    this.#expressions.delete(name)
    if (expression !== undefined && !this.values.has(name)) this.values.set(name, this.#evaluate(expression))
    return this.values.get(name) ?? UNKNOWN
  }

  #follow({ parameters, needs, attributes, lines, origin }: Recipe, words: readonly string[]): void {
    const step = this.#step
    const locals = new Map<string, string>()
    for (const [at, [, variadic, name = '', fallback = "''"]] of parameters.entries())
      locals.set(
        name,
        at < words.length ? words.slice(at, variadic ? undefined : at + 1).join(' ') : this.#evaluate(fallback, locals),
      )
    for (const [, bare, name = bare, given = ''] of needs.matchAll(/([\w:-]+)|\(\s*([\w:-]+)([^)]*)\)/g))
      this.run([name as string, ...(given.match(TOKEN) ?? []).map((token) => this.#term(token, locals))])
    const indent = /^\s*/.exec(lines.find((line) => line.trim() !== '') ?? '')?.[0].length
    const text = lines
      .map((line) => line.slice(indent))
      .join('\n')
      .replace(TEMPLATE, (_whole, inside: string) => this.#evaluate(inside, locals))
      .trim()
    const below = /working-directory[(:]\s*['"](.*?)['"]/.exec(attributes)?.[1] ?? this.values.get('working-directory') ?? '.'
    const cwd = attributes.includes('no-cd') ? step.context.cwd : resolvePath(this.#folder, below)
    const changes = {
      cwd,
      otherCwds: undefined,
      origin,
      env: withVariables(step.context.env, new Map([...this.values, ...locals])),
    }
    const language = text.startsWith('#!') ? languageOfScript('', text) : /\bscript\b/.test(attributes) ? undefined : 'lines'
    if (language === undefined) step.act('unknown')
    else if (language !== 'lines') step.interpret(language, { source: text, argv: ['just', ...words] }, changes)
    else
      for (const line of text.split(/(?<!\\)\n/))
        step.interpret('bash', { source: line.replace(/^[@-]+/, ''), argv: ['just', ...words] }, changes)
  }

  /** `words` are recipes, each followed by its arguments. */
  run([given = this.#recipes.keys().next().value, ...words]: readonly string[]): void {
    const key = [given, ...words].join('\0')
    if (given === undefined || this.#seen.has(key)) return
    this.#seen.add(key)
    for (const name of this.#expressions.keys()) this.#variable(name)
    const recipes = this.#recipes.get(this.#aliases.get(given) ?? given)
    // It may be a module's, or one of a justfile further up.
    if (!recipes || !isKnown(given)) return this.#recipes.size > 0 ? this.#step.act('unknown') : undefined
    const parameters = recipes[0]?.parameters ?? []
    const count = parameters.at(-1)?.[1] ? words.length : parameters.length
    for (const recipe of recipes) this.#follow(recipe, words.slice(0, count))
    if (count < words.length) this.run(words.slice(count))
  }
}

export const JUSTFILES: Readers = {
  just({ step, args }, words) {
    const start = words.findIndex((word) => !/^[\w-]+=/.test(word))
    const recipes = start < 0 ? [] : words.slice(start)
    nameOperation(step, recipes.slice(0, 1))
    inEachFolder(step, (cwd) => {
      const [named, folder] = ['-f --justfile', '-d --working-directory'].map((option) => args.value(option))
      const path =
        named === undefined ? findUp(step, cwd, ['justfile', 'Justfile', '.justfile']) : pathOf(named, { ...step.context, cwd })
      if (path === undefined) return named === undefined && !args.has('-g --global-justfile') ? undefined : step.act('unknown')
      const justfile = new Justfile(step, folder === undefined ? parentOf(path) : resolvePath(cwd, folder))
      const settings = [
        ...words.slice(0, words.length - recipes.length).flatMap((word) => word.split(/=([^]*)/, 2)),
        ...args.values('--set'),
      ]
      for (let at = 0; at < settings.length; at += 2) justfile.values.set(settings[at] as string, settings[at + 1] ?? '')
      justfile.read(path)
      justfile.run(recipes)
    })
  },
}

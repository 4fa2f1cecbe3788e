// Turns source text into a tree, and decides which of the program's own modules are followed.
import { isKnown, UNKNOWN } from '../../model/marks.ts'
import type { CodeLanguage } from '../context.ts'
import { LimitPassed } from '../limits.ts'
import { onDemand } from '../on-demand.ts'
import { loadScript } from '../scripts.ts'
import { unseenCodeRule } from '../step.ts'
import type { Sources } from './evaluator.ts'
import { stepAt } from './library-call.ts'
import { ownModule } from './modules.ts'
import type { Runtime, Site } from './runtime.ts'
import { Scope } from './scope.ts'
import { parseScript } from './syntax/scripting.ts'
import type { Node, Syntax } from './syntax/tree.ts'
import { fieldsOf, foreign, is, type Value } from './values.ts'

/** Source that may have an effect and is longer than this is unreadable, since parsing it would stall the host. */
const MAX_PARSED_CHARS = 256 * 1024
const MAX_MODULES = 8

const python = onDemand(() => import('./syntax/python.ts'))
const javascript = onDemand(() => import('./syntax/javascript.ts'))

function parse(language: CodeLanguage, source: string, runtime: Runtime): Syntax {
  if (source.length > MAX_PARSED_CHARS) throw new LimitPassed(`more than ${MAX_PARSED_CHARS} characters of code`)
  if (language === 'python') return python().parsePython(source)
  return language === 'javascript' ? javascript().parseJavaScript(source) : parseScript(language, source, runtime.library)
}

/** A part that the shell put in, standing where a statement would. */
function unseenStatement(node: Node): string | undefined {
  if (node.kind === 'name') return isKnown(node.name) || /\w/.test(node.name) ? undefined : node.name
  return node.kind === 'block' ? node.parts.map(unseenStatement).find((name) => name !== undefined) : undefined
}

/** Follows a whole file, and returns what it leaves in `module.exports`. */
export function runFile(runtime: Runtime, scope: Scope): Value {
  const exports = fieldsOf([])
  const module = fieldsOf([
    ['exports', exports],
    ['require', foreign('require')],
  ])
  if (scope.unit.language === 'javascript') scope.variables.set('module', module).set('exports', exports)
  runtime.run(scope)
  return module.fields.get('exports') ?? null
}

export class ProgramSources implements Sources {
  readonly #modules = new Map<string, Value>()

  /**
   * Broken source does not run, but neither may a gap in our grammar hide anything. So it is unreadable exactly when
   * it holds a word that may name an effect, and the parser has not read that word's call cleanly.
   */
  treeOf(runtime: Runtime, scope: Scope): Node {
    const { language, source } = scope.unit
    const { tree, error } = parse(language, source, runtime)
    const report = (rule: string, at: number, subject?: string): void => {
      const end = source.indexOf('\n', at)
      const site = { scope, from: source.lastIndexOf('\n', at - 1) + 1, to: end < 0 ? source.length : end }
      stepAt(runtime, site, '').danger(rule, subject)
    }
    const unseen = scope.parent === undefined ? unseenStatement(tree) : undefined
    if (unseen !== undefined) report(unseenCodeRule(unseen), source.lastIndexOf(unseen))
    if (!error) return tree
    for (const end of runtime.library.triggersIn(source)) {
      if (error.calls.has(end) || (language === 'python' && !/^\s*\(/.test(source.slice(end, end + 40)))) continue
      report('unreadable.syntax', error.at, `a syntax error in ${language === 'python' ? 'Python' : 'JavaScript'}`)
      break
    }
    return tree
  }

  load(runtime: Runtime, name: string, site: Site): Value | undefined {
    const { unit } = site.scope
    const path = unit.isModule ? undefined : ownModule(unit, name)
    if (path === undefined) return undefined
    if (this.#modules.has(path) || this.#modules.size >= MAX_MODULES) return this.#modules.get(path)
    const step = stepAt(runtime, site, 'import')
    const source = loadScript(step, path)?.text
    if (source === undefined) return UNKNOWN
    const scope = new Scope({
      language: unit.language,
      source,
      context: step.inner({ origin: { file: path } }),
      path,
      isModule: true,
    })
    const exported = runFile(runtime, scope)
    const value: Value =
      is(exported, 'fields') && exported.role !== 'class'
        ? { kind: 'fields', fields: scope.variables, base: exported, role: 'module' }
        : exported
    this.#modules.set(path, value)
    return value
  }
}

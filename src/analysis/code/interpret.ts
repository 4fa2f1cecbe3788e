// The entry point for Python, JavaScript, Perl, Ruby and PHP. Most programs name nothing that has an effect, and those
// are never parsed.
import { isSecretName } from '../../catalog/token-shapes.ts'
import type { Effect } from '../../model/effect.ts'
import { derivedFrom, isKnown } from '../../model/marks.ts'
import type { CodeLanguage, Context, Interpreter } from '../context.ts'
import { MAX_SCRIPT_BYTES } from '../limits.ts'
import { onDemand } from '../on-demand.ts'
import { Step } from '../step.ts'
import { libraryOf } from './library.ts'
import { ownModule } from './modules.ts'
import type { Unit } from './scope.ts'

const program = onDemand(() => import('./program.ts'))

/** Each use of the environment, with the variable's name where it is spelled out. */
const ENVIRONMENT =
  /\b(?:environb?|getenv|env|_?ENV|_SERVER)\b(?:(?:\.(?:get|setdefault|fetch))?[[({]\s*["']?(\w+)["']?\s*[\])},]|\.(\w+)\b(?!\())?/g
const PYTHON_IMPORT = /(?:^|[;:\n])[ \t]*(?:from[ \t]+([\w.]+)|import[ \t]+([\w., \t]+))/g
/** What only running code can turn into the name of a function. */
const COMPUTED: Partial<Record<CodeLanguage, RegExp>> = {
  python: /__dict__|\bmodules\[/,
  javascript: /\b(?:require|import)\b|\\u|\]\s*\(/,
  perl: /`/,
  ruby: /`|%x/,
  php: /`/,
}

function namesAnEffect(language: CodeLanguage, written: string): boolean {
  // Python reads a name that only looks like another as that one.
  const source = language === 'python' && /[^\0-\x7f]/.test(written) ? written.normalize('NFKC') : written
  if (!isKnown(source) || COMPUTED[language]?.test(source) || !libraryOf(language).triggersIn(source).next().done) return true
  for (const [word, quoted, dotted] of source.matchAll(ENVIRONMENT)) {
    // A bare word in brackets is a variable, except in Perl's braces.
    const name = /["'{]/.test(word) ? quoted : language === 'python' ? undefined : dotted
    if (!(language === 'python' && /^(?:env|ENV)\b/.test(word)) && (name === undefined || isSecretName(name))) return true
  }
  return false
}

function importsAnEffect(unit: Unit): boolean {
  if (unit.language !== 'python') return false
  const { files, places } = unit.context.inquiry
  const names = [...unit.source.matchAll(PYTHON_IMPORT)].flatMap(([, from, list]) => from ?? list?.split(',') ?? [])
  return [...new Set(names)].some((name) => {
    const path = ownModule(unit, name.trim().replace(/\s.*/, ''))
    const source =
      path && (files.planned(path) ? files.resolve(files.contentOf(path)) : places.machine.readText(path, MAX_SCRIPT_BYTES).text)
    return source !== undefined && namesAnEffect('python', source)
  })
}

/** Code does more than we can see, which is said of the statement that runs it. */
function noteProjectCode(source: string, context: Context): void {
  const { inquiry, parent } = context
  const runner = (parent === undefined ? undefined : inquiry.statements[parent]) ?? new Step(context, source).statement
  ;(runner.effects as Effect[]).push({ kind: 'act', act: 'project-code' })
  inquiry.ranCode = true
}

export function interpreterFor(language: CodeLanguage): Interpreter {
  return (code, context) => {
    const { origin } = context
    const source = code.source.replace(/^\uFEFF/, '').replaceAll('\r\n', '\n')
    const unit: Unit = { language, source, context, path: origin?.line === undefined ? origin?.file : undefined, isModule: false }
    const output =
      namesAnEffect(language, source) || importsAnEffect(unit) ? program().followProgram({ ...code, source }, unit) : ''
    noteProjectCode(source, context)
    return { output: derivedFrom(output, code.input) }
  }
}

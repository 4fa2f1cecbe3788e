// Finds the file behind the name of a script or module.
import { parentOf } from '../../machine/paths.ts'
import type { CodeLanguage, Context } from '../context.ts'
import { isBuiltOrInstalled } from '../scripts.ts'
import { pathOf } from '../targets.ts'
import type { Unit } from './scope.ts'

const MAX_MODULE_BYTES = 32 * 1024
const ENDINGS: Partial<Record<CodeLanguage, readonly string[]>> = {
  python: ['', '/__main__.py'],
  javascript: ['', '.js', '.ts', '.mjs', '.cjs', '.tsx', '.jsx', '/index.js', '/index.ts'],
}

/** `word` with the ending that makes it a file. Undefined when there is no such file, or none that we can see. */
export function findModule(context: Context, language: CodeLanguage, word: string): string | undefined {
  const path = context.remote === undefined ? pathOf(word, context) : undefined
  if (path === undefined) return undefined
  const { files } = context.inquiry
  const ending = (ENDINGS[language] ?? ['']).find((each) => files.kindOf(files.realPath(path + each)) === 'file')
  return ending === undefined ? undefined : word + ending
}

/**
 * The file of the program's own that an import names. Only small modules beside a script count, and those that the call
 * writes: what lies deeper is the project's own code, as its dependencies are.
 */
export function ownModule({ language, path, context }: Unit, name: string): string | undefined {
  const { files, places, scriptReview } = context.inquiry
  const inFolder: Context = path === undefined ? context : { ...context, cwd: parentOf(path) }
  const isPython = language === 'python'
  if (!scriptReview || context.remote !== undefined || (!isPython && !/^[./]/.test(name))) return undefined
  const word = isPython
    ? `${name.replace(/^\./, '').replaceAll('.', '/')}.py`
    : (findModule(inFolder, language, name) ?? findModule(inFolder, language, name.replace(/\.([cm]?)js$/, '.$1ts')))
  const file = word === undefined || !/\.(?:py|[cm]?[jt]sx?)$/.test(word) ? undefined : pathOf(word, inFolder)
  if (file === undefined) return undefined
  if (files.planned(file)) return files.planned(file)?.kind === 'file' ? file : undefined
  if (isPython && path !== undefined && /.\./.test(name)) return undefined
  const entry = places.machine.entry(file)
  return entry?.kind === 'file' && entry.size <= MAX_MODULE_BYTES && !isBuiltOrInstalled(file, context) ? file : undefined
}

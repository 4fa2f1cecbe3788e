// Finds the file behind the name of a script or module.
import type { CodeLanguage, Context } from '../context.ts'
import { pathOf } from '../targets.ts'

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

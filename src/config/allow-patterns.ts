// `guard.allowPatterns`. RE2 matches in linear time, and is loaded only for those who have a pattern.
import { FAULTS } from '../text/config.ts'
import type { Wording } from '../model/language.ts'

export interface AllowPattern {
  readonly source: string
  readonly test: (text: string) => boolean
}

export async function compileAllowPatterns(sources: readonly string[]): Promise<{ patterns: AllowPattern[]; faults: Wording[] }> {
  const { RE2JS } = await import('re2js')
  const [patterns, faults]: [AllowPattern[], Wording[]] = [[], []]
  for (const source of sources) {
    try {
      const expression = RE2JS.compile(source)
      patterns.push({ source, test: (text) => expression.test(text) })
    } catch (error) {
      faults.push(FAULTS.pattern(source, (error as Error).message.replace('error parsing regexp: ', '')))
    }
  }
  return { patterns, faults }
}

// The commands of `guarded-full-access`. They change `guard.mode` and `guard.allowPatterns` in settings.yml.
import { renderProblems } from '../../cli/render/rules.ts'
import type { Changes } from '../../config/save.ts'
import type { Wording } from '../../model/language.ts'
import { HISTORY, RULES, SLASH } from '../../text/commands.ts'
import { oneOf, Refusal, shown, type Answer, type Request } from './request.ts'

function elsewhere({ session: { preset }, style }: Request): string[] {
  return preset === 'guarded-full-access' ? [] : [SLASH.guardElsewhere(shown(preset))[style.language]]
}

async function save(request: Request, changes: Changes, done: Wording, revision?: string): Promise<Answer> {
  const result = await request.gate.source.save(changes, revision)
  if (!result.ok) return { lines: renderProblems(result.problems, undefined, request.style), failed: true }
  return { lines: [[done[request.style.language], ...elsewhere(request)].join(' ')] }
}

export async function guardStatus(request: Request): Promise<Answer> {
  const { gate, session, style } = request
  const { language } = style
  const { mode, allowPatterns } = gate.source.config().guard
  const totals = HISTORY.totals(await gate.audit.totals(session.rootId))
  const patterns =
    allowPatterns.length > 0 ? [RULES.patterns[language], ...allowPatterns.map((pattern) => `  ${shown(pattern)}`)] : []
  const log = SLASH.log(shown(gate.audit.fileOf(session.rootId)))
  return { lines: [`${SLASH.guardMode(mode)[language]} ${totals[language]}`, ...elsewhere(request), ...patterns, log[language]] }
}

export function guardMode(request: Request): Promise<Answer> {
  if (request.input === '') throw new Refusal(SLASH.needs('/guard-mode <block|ask|off>'))
  const mode = oneOf(request.input, ['block', 'ask', 'off'])
  return save(request, { 'guard.mode': mode }, SLASH.guardMode(mode))
}

export function guardAllow(request: Request): Promise<Answer> {
  const pattern = request.input.replace(/^--remove(?:\s+|$)/, '')
  if (pattern === '') throw new Refusal(SLASH.needs('/guard-allow [--remove] <regex>'))
  const { values, revision } = request.gate.source.view()
  const patterns = values['guard.allowPatterns'] as readonly string[]
  const others = patterns.filter((each) => each !== pattern)
  if (pattern === request.input)
    return save(request, { 'guard.allowPatterns': [...others, pattern] }, SLASH.patternAdded(shown(pattern)), revision)
  if (!patterns.includes(pattern)) throw new Refusal(SLASH.noPattern(shown(pattern)))
  return save(request, { 'guard.allowPatterns': others }, SLASH.patternRemoved(shown(pattern)), revision)
}

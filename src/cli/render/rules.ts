// The rules in force, and what is wrong with them.
import { DANGERS } from '../../catalog/dangers/index.ts'
import { builtinOverride } from '../../config/builtin-rules.ts'
import type { Rule, RulesDocument } from '../../config/rules/rule.ts'
import type { Config } from '../../config/schema.ts'
import type { Settings } from '../../config/settings.ts'
import type { Gate } from '../../engine/types.ts'
import type { Wording } from '../../model/language.ts'
import type { Problem } from '../../model/problem.ts'
import { RULES, SEVERITIES } from '../../text/commands.ts'
import { CONSEQUENCES, describeProblem } from '../../text/config.ts'
import { safeLine } from '../../text/mask.ts'
import { column, type Style } from './style.ts'
import { TONES } from './verdict.ts'

const MAX_TEXT = 300

/** The settings as a call would find them: judging one has the examples of new rules tried first. */
export async function checkedSettings(gate: Gate, cwd: string): Promise<Settings> {
  await gate.check({ tool: 'bash', args: { command: '' }, cwd })
  return gate.source.current(cwd)
}

export const ruleCount = ({ documents }: Settings): number => documents.reduce((sum, { rules }) => sum + rules.length, 0)

export function renderProblems(
  problems: readonly Problem[],
  unusable: boolean | undefined,
  { language, paint }: Style,
): string[] {
  const lines = problems.map((problem) => {
    const severity = paint(problem.severity === 'error' ? 'red' : 'yellow', SEVERITIES[problem.severity][language])
    return `${severity}  ${describeProblem(problem, language)}`
  })
  if (unusable === undefined || !problems.some(({ severity }) => severity === 'error')) return lines
  return [...lines, CONSEQUENCES[unusable ? 'onlyReads' : 'lastGood'][language]]
}

export function renderRuleList(rules: readonly Rule[], { language, paint }: Style): string[] {
  const pad = column(rules.map(({ place }) => safeLine(place, MAX_TEXT)))
  return rules.map(({ action, place, summary, reason, enabled }) => {
    const notes = [enabled ? '' : RULES.off[language], reason ?? '']
      .filter(Boolean)
      .map((note) => paint('dim', `  (${safeLine(note, MAX_TEXT)})`))
    return `  ${paint(enabled ? TONES[action] : 'dim', action.padEnd(5))}  ${paint('dim', pad(safeLine(place, MAX_TEXT)))}  ${safeLine(summary, MAX_TEXT)}${notes.join('')}`
  })
}

export function renderRules(settings: Settings, trusted: readonly string[], style: Style): string[] {
  const { config, documents, problems, unusable, defaultAction, userRuleFiles } = settings
  const { language, paint } = style
  const section = (title: Wording, entries: readonly string[]): string[] =>
    entries.length > 0 ? ['', paint('bold', title[language]), ...entries.map((entry) => `  ${safeLine(entry, MAX_TEXT)}`)] : []
  function titleOf({ file, scope, rules, digest }: RulesDocument): string {
    const title = paint('bold', file === undefined ? RULES.inSettings[language] : safeLine(file, MAX_TEXT))
    if (scope === 'user' || !rules.some(({ action }) => action === 'allow')) return title
    return `${title} (${RULES[trusted.includes(digest) ? 'trusted' : 'untrusted'][language]})`
  }
  const isSecondInline = (at: number): boolean => at > 0 && documents[at]?.file === undefined
  return [
    RULES.summary(ruleCount(settings), defaultAction)[language],
    ...renderProblems(problems, unusable, style),
    ...(documents.length === 0 && problems.length === 0
      ? [RULES.none(safeLine(userRuleFiles[0] ?? '', MAX_TEXT))[language]]
      : []),
    ...documents.flatMap((document, at) => [
      ...(isSecondInline(at) ? [] : ['', titleOf(document)]),
      ...renderRuleList(document.rules, style),
    ]),
    ...section(RULES.keywords, [...config.denyKeywords, ...config.denyKeywordsExtra]),
    ...section(RULES.patterns, config.guard.allowPatterns),
    ...section(
      RULES.changed,
      Object.entries(config.builtinRules).map((entry) => entry.join(': ')),
    ),
  ]
}

export function rulesRecord(settings: Settings, trusted: readonly string[]): object {
  const { config, documents, problems, unusable, defaultAction } = settings
  return {
    defaultAction,
    documents: documents.map(({ file, scope, rules, digest }) => ({
      file,
      scope,
      trusted: scope === 'user' || trusted.includes(digest),
      rules: rules.map(({ action, place, summary, reason, enabled }) => ({ action, place, summary, reason, enabled })),
    })),
    denyKeywords: [...config.denyKeywords, ...config.denyKeywordsExtra],
    allowPatterns: config.guard.allowPatterns,
    builtinRules: config.builtinRules,
    problems,
    unusable,
  }
}

export interface BuiltinRow {
  readonly id: string
  readonly action: 'floor' | 'deny' | 'ask' | 'allow'
  readonly consequence: Wording
}

export function builtinRows(config: Config): BuiltinRow[] {
  return [...DANGERS.values()].map(({ id, kind, off, consequence }) => {
    const usual = off ? 'allow' : kind === 'deny' ? 'deny' : 'ask'
    return { id, action: kind === 'floor' ? kind : (builtinOverride(config, id) ?? usual), consequence }
  })
}

export function renderBuiltins(rows: readonly BuiltinRow[], { language, paint }: Style): string[] {
  const pad = column(rows.map(({ id }) => id))
  return rows.map(
    ({ id, action, consequence }) =>
      `${paint(action === 'floor' ? 'red' : TONES[action], action.padEnd(5))}  ${pad(id)}  ${paint('dim', consequence[language])}`,
  )
}

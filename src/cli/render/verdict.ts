// A verdict, statement by statement.
import type { Stage } from '../../model/stage.ts'
import type { Statement } from '../../model/statement.ts'
import type { Verdict } from '../../model/verdict.ts'
import { CHECK, DECISIONS, SETTLERS, STAGE_NAMES } from '../../text/commands.ts'
import { describeEffect } from '../../text/effects.ts'
import { adviceOf, consequenceOf, tagOf } from '../../text/explain.ts'
import { safeLine } from '../../text/mask.ts'
import { column, type Style, type Tone } from './style.ts'

const MAX_STATEMENTS = 40
const MAX_DETAILS = 8
const MAX_TEXT = 160

export const TONES = { allow: 'green', ask: 'yellow', deny: 'red' } as const

function toneOf(stage: Stage): Tone {
  if (stage === 'cleared' || stage === 'stand-down') return 'green'
  return stage === 'residual' || stage === 'ask-rule' || stage === 'finding' ? 'yellow' : 'red'
}

function firstOf(lines: readonly string[], limit: number, { language }: Style): string[] {
  return lines.length > limit ? [...lines.slice(0, limit), CHECK.more(lines.length - limit)[language]] : [...lines]
}

function statementLines(verdict: Verdict, workspace: string, style: Style): string[] {
  const { statements, stages, findings } = verdict
  const { language, paint } = style
  const short = (line: string): string => line.replaceAll(` ${workspace}/`, ' ./')
  const depthOf = ({ parent }: Statement): number => (parent === undefined ? 0 : 1 + depthOf(statements[parent] as Statement))
  const all = [...statements.entries()].map(([at, statement]) => ({ at, statement, stage: stages[at] ?? verdict.stage }))
  // A long script is shown by its top and by what stops it.
  const notable = all.length > MAX_STATEMENTS ? all.filter(({ at, stage }) => at === 0 || stage !== 'cleared') : all
  const shown = notable.slice(0, MAX_STATEMENTS)
  const pad = column(shown.map(({ stage }) => STAGE_NAMES[stage][language]))
  const lines = shown.flatMap(({ at, statement, stage }) => {
    const { text, origin, effects } = statement
    const indent = '  '.repeat(1 + depthOf(statement))
    const place = origin ? paint('dim', short(`  ${safeLine(`${origin.file}:${origin.line}`, MAX_TEXT)}`)) : ''
    const does = [...new Set(effects.flatMap((effect) => (effect.kind === 'danger' ? [] : [describeEffect(effect, language)])))]
    const why = findings
      .filter((finding) => finding.statement === at)
      .map((each) => `${consequenceOf(each, language)} ${tagOf(each)}`)
    const details = [...firstOf(does, MAX_DETAILS, style).map((line) => paint('dim', line)), ...firstOf(why, MAX_DETAILS, style)]
    const head =
      paint(toneOf(stage), pad(STAGE_NAMES[stage][language])) + indent + paint('bold', safeLine(text, MAX_TEXT)) + place
    return [head, ...details.map((line) => `${pad('')}${indent}${short(`  ${line}`)}`)]
  })
  return shown.length < all.length ? [...lines, paint('dim', CHECK.more(all.length - shown.length)[language])] : lines
}

/** The first line stands by itself, and has whole paths. Below it, those in the workspace are shortened. */
export function renderVerdict(verdict: Verdict, workspace: string, style: Style): string[] {
  const { language, paint } = style
  const { decision, reason, stage, settler, preset, findings } = verdict
  const headline = `${paint(TONES[decision], paint('bold', DECISIONS[decision][language]))}  ${reason}`
  if (stage === 'stand-down') return [headline]
  const [first] = findings
  const advice = first?.source === 'built-in' && decision !== 'allow' ? [CHECK.safer[language] + adviceOf(first, language)] : []
  return [
    headline,
    '',
    ...statementLines(verdict, workspace, style),
    '',
    CHECK.under(safeLine(preset, 80), SETTLERS[settler])[language],
    ...advice,
  ]
}

/** For `safeJson`. Script bodies and standard input are left out. */
export function verdictRecord({
  decision,
  reason,
  stage,
  settler,
  label,
  preset,
  statements,
  stages,
  findings,
}: Verdict): object {
  return {
    decision,
    reason,
    audited: false,
    stage,
    settler,
    label,
    preset,
    findings,
    statements: statements.map(({ text, operation, parent, origin, effects }, at) => ({
      text,
      operation,
      stage: stages[at],
      parent,
      origin,
      effects,
    })),
  }
}

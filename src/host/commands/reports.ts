// The `/gate` commands that only look.
import { renderEntries } from '../../cli/render/history.ts'
import { checkedSettings, renderProblems, renderRules, ruleCount, rulesRecord } from '../../cli/render/rules.ts'
import { column } from '../../cli/render/style.ts'
import { renderVerdict, verdictRecord } from '../../cli/render/verdict.ts'
import { isPreset, TIERS } from '../../model/preset.ts'
import type { ReviewerTrial } from '../../model/review.ts'
import { settlersOf, standsDown } from '../../policy/tiers.ts'
import { HISTORY, RULES, SETTLERS, SLASH } from '../../text/commands.ts'
import { describeHealth, describeTrial, summarizeTrials } from '../../text/reviewer.ts'
import { oneOf, Refusal, rejectExtra, shown, wordsOf, type Answer, type Request } from './request.ts'

const MAX_HISTORY = 40

export async function status(request: Request): Promise<Answer> {
  rejectExtra(wordsOf(request))
  const { gate, style } = request
  const { language } = style
  const { preset, rootId, cwd } = request.session
  const settings = await checkedSettings(gate, cwd)
  const { config, problems, unusable, defaultAction } = settings
  const active = !standsDown(config, preset)
  const settlers = settlersOf(preset, config)
  const residual = defaultAction === 'ask' ? settlers.residual : defaultAction === 'allow' ? 'run' : 'block'
  const [totals, reviewer, grants] = [await gate.audit.totals(rootId), gate.reviewer.health(), gate.grants({ root: rootId, cwd })]
  const record = {
    active,
    preset,
    settlers: { ...settlers, residual },
    totals,
    reviewer,
    grants: grants.length,
    problems,
    unusable,
  }
  if (!active) return { lines: [SLASH.off(shown(preset))[language], ...renderProblems(problems, unusable, style)], record }
  const errors = problems.filter(({ severity }) => severity === 'error').length
  const lines = [
    SLASH.on(shown(preset), HISTORY.totals(totals), errors)[language],
    ...renderProblems(problems, unusable, style),
    SLASH.findings(SETTLERS[settlers.finding])[language],
    SLASH.residuals(SETTLERS[residual])[language],
    ...(isPreset(preset) && TIERS[preset].sandbox === 'danger-full-access' ? [SLASH.noSandbox[language]] : []),
    ...(residual.startsWith('reviewer') ? [describeHealth(reviewer, language)] : []),
    RULES.summary(ruleCount(settings), defaultAction)[language],
    SLASH.grants(grants.length)[language],
    SLASH.log(shown(gate.audit.fileOf(rootId)))[language],
  ]
  return { lines, record }
}

export async function why({ gate, host, session: { cwd, preset, rootId }, style, input }: Request): Promise<Answer> {
  if (input === '') throw new Refusal(SLASH.needs('/gate why <command>'))
  const call = { tool: gate.machine.platform === 'win32' ? 'pwsh' : 'bash', args: { command: input }, cwd, preset }
  const verdict = await gate.preview(call, { root: rootId, language: style.language, hostUrl: host.hostUrl() })
  return { lines: renderVerdict(verdict, cwd, style), record: verdictRecord(verdict) }
}

export async function history({ gate, session, style, input }: Request): Promise<Answer> {
  const limit = input === '' ? 10 : Number(/^(?:--?n[= ]*)?(\d+)$/.exec(input)?.[1])
  if (!(limit >= 1 && limit <= MAX_HISTORY)) throw new Refusal(SLASH.count(MAX_HISTORY))
  const { entries } = await gate.audit.read(session.rootId, { limit })
  const headline = entries.length === 0 ? HISTORY.empty : HISTORY.totals(await gate.audit.totals(session.rootId))
  return { lines: [headline[style.language], ...renderEntries(entries, style)], record: entries }
}

export async function rules(request: Request): Promise<Answer> {
  rejectExtra(wordsOf(request))
  const { gate, session, style } = request
  const [settings, trusted] = [await checkedSettings(gate, session.cwd), gate.trustedRules(session.cwd)]
  return { lines: renderRules(settings, trusted, style), record: rulesRecord(settings, trusted) }
}

export async function reviewer(request: Request): Promise<Answer> {
  const { gate, host, session, signal, style, input } = request
  if (input === '') return { lines: [describeHealth(gate.reviewer.health(), style.language)], record: gate.reviewer.health() }
  oneOf(input, ['test'])
  const trials: ReviewerTrial[] = []
  for await (const trial of gate.reviewer.test(host.model(session.rootId), signal)) trials.push(trial)
  return {
    lines: [summarizeTrials(trials, style.language), ...trials.map((trial) => describeTrial(trial, style.language))],
    record: trials,
  }
}

export function help({ style: { language } }: Request): Answer {
  const pad = column(Object.keys(SLASH.usage))
  return {
    lines: [SLASH.help[language], ...Object.entries(SLASH.usage).map(([usage, does]) => `${pad(usage)}  ${does[language]}`)],
  }
}

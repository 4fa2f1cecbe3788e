// The chain: every finding of a call, less what the user's allows and grants clear, and who settles the rest.
import { matchUserRules } from './rules/match.ts'
import type { Settings } from '../config/settings.ts'
import type { Places } from '../machine/places.ts'
import type { Call } from '../model/call.ts'
import type { Finding } from '../model/finding.ts'
import type { Settler } from '../model/preset.ts'
import { strictness, type Stage } from '../model/stage.ts'
import type { Analysis } from '../model/statement.ts'
import type { Ruling } from '../model/verdict.ts'
import type { Scene } from './concern.ts'
import { applyGrants } from './grants.ts'
import { History } from './history.ts'
import { mechanicalJudge, type ScopedFinding } from './mechanical-judge.ts'
import { isNarrowedOut, isRead } from './routine.ts'
import { settlersOf, type Settlers } from './tiers.ts'

const LOOKING_MS = 5000
/** Loosest first. */
const SETTLERS: readonly Settler[] = ['run', 'reviewer-alone', 'reviewer', 'reviewer-then-person', 'person', 'block']
const SEEN_THROUGH = new Set(['query', 'outward', 'kill'])

/** Drops what the user's own rules answer, and adds what their settings take out of routine work. */
function stopping(
  builtIn: ScopedFinding[],
  own: Finding[],
  call: Call,
  analysis: Analysis,
  preset: string,
  scene: Scene,
): ScopedFinding[] {
  const flagged = new Set(builtIn.map(({ statement }) => statement))
  analysis.statements.forEach((statement, index) => {
    if (flagged.has(index) || !isNarrowedOut(statement, analysis.toolClass, preset, scene)) return
    builtIn.push({ statement: index, stage: 'residual', source: 'residual', rule: 'narrowed', subject: statement.operation })
  })
  if (builtIn.length === 0 && own.length === 0) return builtIn
  const answered = new Set(
    own.filter(({ stage, source }) => stage === 'cleared' || source === 'rule').map(({ statement }) => statement),
  )
  const byPattern = new Set(own.filter(({ source }) => source === 'pattern').map(({ statement }) => statement))
  const trustedTool = scene.config.autoAllowTools.includes(call.tool)
  const stands = ({ stage, statement }: Finding): boolean =>
    stage === 'floor' || !(byPattern.has(statement) || (stage === 'residual' && (trustedTool || answered.has(statement))))
  return [...own.filter(({ stage }) => stage !== 'cleared'), ...builtIn.filter(stands)]
}

function settlerOf({ stage, source }: Finding, preset: string, settlers: Settlers, { defaultAction }: Settings): Settler {
  const personOrBlock = settlers.finding === 'block' ? 'block' : 'person'
  if (stage === 'residual') return defaultAction === 'ask' ? settlers.residual : defaultAction === 'allow' ? 'run' : 'block'
  if (stage === 'finding') return settlers.finding
  return stage === 'ask-rule' || (stage === 'deny-rule' && source === 'built-in' && preset === 'guarded-full-access')
    ? personOrBlock
    : 'block'
}

function blockLabel({ stage, source, rule }: Finding, preset: string): string {
  if (stage === 'floor') return 'hard-deny'
  if (source === 'network') return 'network-ask'
  if (stage === 'deny-rule') return source === 'built-in' ? `[deny-rule:${rule}]` : source === 'keyword' ? 'deny-keyword' : 'rule'
  if (stage === 'finding') return preset === 'permissive-yolo' ? 'yolo-block' : 'safety-net-passthrough-block'
  return stage === 'ask-rule' ? 'no-approval-channel' : stage === 'error' ? 'error' : 'default'
}

function runLabel(stage: Stage, cleared: readonly Finding[], call: Call, { statements }: Analysis, settings: Settings): string {
  if (stage === 'residual') return settings.defaultAction === 'allow' ? 'default' : 'safety-net-passthrough-allow'
  const grant = cleared.find(({ source }) => source === 'grant')
  if (grant) return call.session?.grants?.find(({ id }) => id === grant.rule)?.kind === 'learned' ? 'learned-sediment' : 'grant'
  if (cleared.length > 0) return 'rule'
  return statements.some(({ effects }) => effects.some((effect) => effect.kind === 'delete' && !effect.movedTo))
    ? 'cleanup-safe'
    : 'permissive'
}

/** Rules on a call under a preset that the gate acts in. */
export async function rule(call: Call, preset: string, analysis: Analysis, settings: Settings, places: Places): Promise<Ruling> {
  const { config } = settings
  const { statements } = analysis
  const history = new History(statements)
  const scene: Scene = {
    places,
    settings,
    config,
    session: call.session ?? {},
    history,
    deadline: performance.now() + LOOKING_MS,
    reliesOnUndo: false,
  }
  const builtIn = await mechanicalJudge(analysis, scene)
  const own = matchUserRules(settings, call, analysis, places)
  const { open, cleared, grantable } = applyGrants(
    stopping(builtIn, own, call, analysis, preset, scene),
    call,
    places.workspace,
    analysis,
  )
  const usedGrants = [...new Set(cleared.map((finding) => finding.rule))]
  cleared.push(...own.filter(({ stage }) => stage === 'cleared'))

  const readOnly = statements.every(({ effects }) => effects.every(isRead))
  if (settings.unusable && !readOnly) open.push({ statement: 0, stage: 'error', source: 'config', rule: 'config.unusable' })
  const settlers = settlersOf(preset, config)
  const rank = (finding: Finding): number => SETTLERS.indexOf(settlerOf(finding, preset, settlers, settings))
  open.sort((left, right) => rank(right) - rank(left) || strictness(right.stage) - strictness(left.stage))
  const stages = statements.map((): Stage => 'cleared')
  let stage: Stage = 'cleared'
  for (const finding of open) {
    if (strictness(finding.stage) > strictness(stages[finding.statement] as Stage)) stages[finding.statement] = finding.stage
    if (strictness(finding.stage) > strictness(stage)) stage = finding.stage
  }

  const [first] = open
  let settler = first ? settlerOf(first, preset, settlers, settings) : 'run'
  const isRetry = call.session?.grants?.some(({ id, kind }) => kind === 'retry' && usedGrants.includes(id))
  if (config.permissiveStrategies.alwaysConfirm && settlers.finding !== 'block' && settler !== 'block' && !readOnly && !isRetry)
    settler = 'person'
  return {
    decision: settler === 'run' ? 'allow' : settler === 'block' ? 'deny' : 'ask',
    stage,
    settler,
    label:
      settler === 'run'
        ? runLabel(stage, cleared, call, analysis, settings)
        : first && settler === 'block'
          ? blockLabel(first, preset)
          : 'ask',
    stages,
    findings: [...open, ...cleared],
    grantable: stage === 'error' ? {} : grantable,
    usedGrants,
    readOnly,
    transparent: statements.every(({ effects }) =>
      effects.every((effect) => effect.kind !== 'danger' && (effect.kind !== 'act' || SEEN_THROUGH.has(effect.act))),
    ),
    reliesOnUndo: scene.reliesOnUndo,
  }
}

// The chain, up to the point where a model or a person would answer. It writes nothing, and any failure is a denial.
import { analyse } from '../analysis/analyse.ts'
import type { Settings } from '../config/settings.ts'
import type { ConfigSource } from '../config/source.ts'
import type { Machine } from '../machine/machine.ts'
import { locate, Places } from '../machine/places.ts'
import type { Call } from '../model/call.ts'
import type { Finding } from '../model/finding.ts'
import type { Language } from '../model/language.ts'
import { DEFAULT_PRESET } from '../model/preset.ts'
import type { Analysis } from '../model/statement.ts'
import type { Ruling, Verdict } from '../model/verdict.ts'
import { rule } from '../policy/chain.ts'
import { loadSettings } from '../policy/rules/load.ts'
import { standsDown } from '../policy/tiers.ts'
import { describeProblem } from '../text/config.ts'
import { reasonOf } from '../text/verdict.ts'

const UNJUDGED = { findings: [], grantable: {}, usedGrants: [], readOnly: false, transparent: false, reliesOnUndo: false }
const STOOD_DOWN: Ruling = {
  ...UNJUDGED,
  decision: 'allow',
  stage: 'stand-down',
  settler: 'run',
  label: 'stand-down',
  stages: ['stand-down'],
}

function failed(error: unknown): Ruling {
  const reason = error instanceof Error ? error.message : String(error)
  const findings: Finding[] = [{ statement: 0, stage: 'error', source: 'gate', rule: 'error', reason }]
  return { ...UNJUDGED, decision: 'deny', stage: 'error', settler: 'block', label: 'error', stages: ['error'], findings }
}

function unanalysed(tool: unknown): Analysis {
  const name = typeof tool === 'string' ? tool : ''
  const statement = {
    text: name,
    program: name,
    argv: [],
    operation: name,
    wrappers: [],
    redirects: [],
    cwd: undefined,
    effects: [],
  }
  return { toolClass: 'unknown', statements: [statement], scripts: [] }
}

function verdictOf(ruling: Ruling, analysis: Analysis, preset: string, language: Language): Verdict {
  const { statements } = analysis
  const effects = statements.length === 1 ? (statements[0]?.effects ?? []) : statements.flatMap((statement) => statement.effects)
  // V8 copies the first spread in one step, and any later one field by field.
  const { toolClass, scripts, escalation, shell } = analysis
  return { ...ruling, toolClass, statements, scripts, escalation, shell, preset, reason: reasonOf(ruling, language), effects }
}

function withCause(ruling: Ruling, { problems: [problem] }: Settings, language: Language): Ruling {
  if (ruling.stage !== 'error' || !problem) return ruling
  const reason = describeProblem(problem, language)
  return {
    ...ruling,
    findings: ruling.findings.map((finding) => (finding.source === 'config' ? { ...finding, reason } : finding)),
  }
}

/** Never rejects. */
export async function checkCall(call: Call, source: ConfigSource, machine: Machine, language: Language = 'en'): Promise<Verdict> {
  const preset = call?.preset ?? DEFAULT_PRESET
  try {
    if (typeof call?.tool !== 'string' || typeof call.cwd !== 'string')
      throw new TypeError('a call needs "tool" and "cwd" as text')
    const places = new Places(machine, locate(machine, call.cwd), source.dshHome)
    const analyseUnder = (each: Call, { config }: Settings): Promise<Analysis> => {
      const extraKeys = { content: config.extraContentArgKeys, operation: config.extraOperationArgKeys }
      const own = each.cwd === call.cwd ? places : new Places(machine, locate(machine, each.cwd), source.dshHome)
      return analyse(each, { places: own, scriptReview: config.scriptReview, extraKeys })
    }
    const settings = await loadSettings(source, places.workspace, analyseUnder)
    if (standsDown(settings.config, preset)) return verdictOf(STOOD_DOWN, unanalysed(call.tool), preset, language)
    const analysis = await analyseUnder(call, settings)
    return verdictOf(
      withCause(await rule(call, preset, analysis, settings, places), settings, language),
      analysis,
      preset,
      language,
    )
  } catch (error) {
    return verdictOf(failed(error), unanalysed(call?.tool), preset, language)
  }
}

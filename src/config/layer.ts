// Reads one layer of settings. Every key that can be read is kept, so that a broken layer still protects what it can.
import * as z from 'zod/mini'
import { PRESETS } from '../model/preset.ts'
import { EXPECTED, FAULTS, NO_EFFECT } from '../text/config.ts'
import { checkOverride } from './builtin-rules.ts'
import { RENAMED, WITHOUT_EFFECT } from './foreign-keys.ts'
import { DEFAULTS, FIELDS, KEYS, rangeOf, type Key, type Values } from './keys.ts'
import { fold, isMap, isUnset, nearest, type Path, type Report } from './report.ts'
import { ACTIONS } from './schema.ts'

const GROUPS = [...new Set(KEYS.flatMap((key) => key.split('.').slice(0, -1)))]
const BY_FOLDED = new Map(
  [...KEYS.map((key) => [key, key] as const), ...Object.entries(RENAMED)].map(([name, key]) => [fold(name), key]),
)
export const HOST_PRESETS = ['read-only', 'workspace-write', 'danger-full-access']

/** Overlooking one of these loosens nothing, so a slip in its name is only a notice. */
const HARMLESS: ReadonlySet<string> = new Set<Key | 'evidenceBudget'>([
  'language',
  'askTimeoutMs',
  'allowlist',
  'autoAllowTools',
  'allowProtectedBranchPush',
  'guard.allowPatterns',
  'rulesFallback',
  'riskLearning',
  'riskTimeoutMs',
  'classifierEffort',
  'denyKeywordExemptTools',
  'extraContentArgKeys',
  'evidenceBudget',
])

function readByType(type: z.core.SomeType, value: unknown, path: Path, report: Report): unknown {
  if (type instanceof z.ZodMiniBoolean) return report.flag(value, path)
  if (type instanceof z.ZodMiniString) return report.text(value, path)
  if (type instanceof z.ZodMiniEnum) return report.oneOf(value, path, Object.keys(type.def.entries))
  if (type instanceof z.ZodMiniArray) {
    report.rejectCommas(value, path)
    return report.list(value, path, (entry, at) => report.text(entry, at))
  }
  if (type instanceof z.ZodMiniNumber) {
    const number = type.safeParse(typeof value === 'string' && value.trim() ? Number(value.replaceAll('_', '')) : value).data
    return number ?? report.expected(path, EXPECTED.whole(...rangeOf(type)), value)
  }
  return value
}

function readBuiltinRules(value: unknown, path: Path, report: Report): unknown {
  const entries = report.map(value, path).flatMap(([pattern, written]) => {
    const action = report.oneOf(written, [...path, pattern], ACTIONS)
    if (action) checkOverride(pattern.toLowerCase(), action, [...path, pattern], report)
    return action ? [[pattern.toLowerCase(), action]] : []
  })
  return Object.fromEntries(entries)
}

function checkPresets(names: readonly string[], path: Path, report: Report): readonly string[] {
  for (const [at, name] of names.entries()) {
    const near = name === '*' ? name : nearest(name, [...PRESETS, ...HOST_PRESETS], 2)
    if (near !== undefined && near !== name) report.add('notice', [...path, at], FAULTS.nearPreset(name, near))
  }
  return names.length > 0 ? names : PRESETS
}

export function readValue(key: Key, written: unknown, path: Path, report: Report): unknown {
  if (key === 'builtinRules') return readBuiltinRules(written, path, report)
  if (key === 'classifierApiKey' && typeof written === 'object') return report.add('error', path, FAULTS.secret)
  const value = readByType(FIELDS.get(key)?.def.innerType ?? z.unknown(), written, path, report)
  if (key === 'gatePresets') return checkPresets(value as string[], path, report)
  if (key === 'classifierEndpoint' && value && !z.url({ protocol: /^https?$/ }).safeParse(value).success)
    return report.expected(path, EXPECTED.url, value)
  return value
}

function reportUnknown(name: string, path: Path, report: Report): void {
  const reason = WITHOUT_EFFECT.get(name)
  if (reason) return report.add('notice', path, reason)
  // The right name may stand at the wrong depth.
  const leaf = name.slice(name.indexOf('.') + 1)
  const leafOf = (key: string): string => key.slice(key.indexOf('.') + 1)
  const nearLeaf = nearest(leaf, KEYS.map(leafOf), leaf.length / 5)
  const near = nearest(name, [...KEYS, ...GROUPS]) ?? KEYS.find((key) => leafOf(key) === nearLeaf)
  if (near === undefined || HARMLESS.has(near)) report.add('notice', path, FAULTS.ignoredKey(near))
  else report.add('error', path, FAULTS.unknownKey(near))
}

export interface LayerValues {
  readonly values: Values
  /** Where each key was written. */
  readonly paths: Partial<Record<Key, Path>>
}

export function readLayer(document: unknown, report: Report): LayerValues {
  const layer: LayerValues = { values: {}, paths: {} }
  function visit(map: unknown, parent: Path): void {
    for (const [written, value] of report.map(map, parent)) {
      const path = [...parent, written]
      const name = path.join('.')
      const key = BY_FOLDED.get(fold(name))
      if (GROUPS.some((group) => fold(group) === fold(name))) visit(value, path)
      else if (key === undefined) reportUnknown(name, path, report)
      else if (layer.paths[key]) report.add('error', path, FAULTS.twice)
      else if (!isUnset(value) && !(value === '' && DEFAULTS[key] !== '')) {
        const read = readValue(key, value, path, report)
        layer.paths[key] = path
        if (read !== undefined) layer.values[key] = read
      }
    }
  }
  visit(document, [])
  // An endpoint that its owner had switched off must not start to receive calls.
  if (isMap(document) && document.classifierSource === 'host' && layer.values.classifierEndpoint) {
    report.add('notice', ['classifierEndpoint'], NO_EFFECT.hostSource)
    delete layer.values.classifierEndpoint
  }
  return layer
}

const VARIABLES = {
  DSH_AUTO_REVIEW_PROVIDER: 'classifierProvider',
  DSH_AUTO_REVIEW_MODEL: 'classifierModel',
  DSH_AUTO_REVIEW_MANUAL_OVERRIDE: 'manualOverride',
  DSH_AUTO_REVIEW_AUDIT_DETAIL: 'auditDetail',
} as const satisfies Record<string, Key>

export function readEnvironment(env: Readonly<Record<string, string | undefined>>, report: Report): Values {
  const values: Values = {}
  for (const [name, key] of Object.entries(VARIABLES)) {
    const partner = { classifierProvider: 'DSH_AUTO_REVIEW_MODEL', classifierModel: 'DSH_AUTO_REVIEW_PROVIDER' }[key as string]
    if (!env[name]?.trim()) continue
    const value =
      partner && !env[partner]?.trim()
        ? report.add('notice', [name], FAULTS.pair(partner))
        : readValue(key, env[name], [name], report)
    if (value !== undefined) values[key] = value
  }
  return values
}

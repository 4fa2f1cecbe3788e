// Saves changed settings: all of them or none.
import type { Machine } from '../machine/machine.ts'
import type { Wording } from '../model/language.ts'
import type { Problem } from '../model/problem.ts'
import { FAULTS } from '../text/config.ts'
import { MASK } from '../text/mask.ts'
import { compileAllowPatterns } from './allow-patterns.ts'
import { KEYS, ROW_ONLY, type Key, type Values } from './keys.ts'
import { readValue } from './layer.ts'
import type { Layers } from './layers.ts'
import { isUnset, nearest, Report } from './report.ts'
import { readAllowlist } from './rules/allowlist.ts'
import { readDocument } from './rules/document.ts'
import { withLock, writeSaved } from './saved.ts'

/** By dotted key. Null takes a key out of settings.yml, so that the layer below shows again. */
export type Changes = Readonly<Record<string, unknown>>

export type SaveResult =
  | { readonly ok: true }
  | { readonly ok: false; readonly why: 'conflict' | 'invalid' | 'unwritable'; readonly problems: readonly Problem[] }

async function readChange(key: Key, written: unknown, machine: Machine, report: Report): Promise<unknown> {
  if (ROW_ONLY.includes(key)) return report.add('error', [key], FAULTS.rowOnly)
  const value = readValue(key, written, [key], report)
  if (key === 'rules') readDocument(value, [key], undefined, { report, machine, ignoreCase: true })
  if (key === 'allowlist') readAllowlist(value as string[], machine, report)
  if (key === 'guard.allowPatterns')
    for (const fault of (await compileAllowPatterns(value as string[])).faults) report.add('error', [key], fault)
  return value
}

export async function saveChanges(layers: Layers, machine: Machine, changes: Changes, revision?: string): Promise<SaveResult> {
  const file = layers.file.path
  const refusal = (why: 'conflict' | 'unwritable', message: Wording): SaveResult => ({
    ok: false,
    why,
    problems: [{ severity: 'error', file, message }],
  })
  const report = new Report(() => ({}))
  const changed: Values = {}
  for (const [name, written] of Object.entries(changes)) {
    const key = KEYS.find((known) => known === name)
    if (key === undefined) report.add('error', [name], FAULTS.unknownKey(nearest(name, KEYS)))
    else if (isUnset(written)) changed[key] = undefined
    else if (key !== 'classifierApiKey' || written !== MASK) changed[key] = await readChange(key, written, machine, report)
  }
  // In a file such an entry is only skipped, but whoever is saving can still put it right.
  const faults = report.problems.filter(({ severity, key }) => severity === 'error' || key?.startsWith('builtinRules.'))
  if (faults.length > 0) return { ok: false, why: 'invalid', problems: faults }

  async function write(): Promise<SaveResult> {
    layers.current()
    if (revision !== undefined && revision !== layers.revision) return refusal('conflict', FAULTS.conflict)
    const { value: saved, problems } = layers.saved.latest
    // Saving over a broken edit would lose it, unless this very change replaces what is broken.
    const isReplaced = ({ key = '' }: Problem): boolean => Object.keys(changed).some((name) => `${key}.`.startsWith(`${name}.`))
    const broken = problems.filter((problem) => problem.severity === 'error' && !isReplaced(problem))
    if (broken.length > 0) return { ok: false, why: 'invalid', problems: broken }
    const values = Object.entries({ ...saved.values, ...changed }).filter(([, value]) => value !== undefined)
    await writeSaved(file, Object.fromEntries(values), saved.others)
    return { ok: true }
  }
  return withLock(file, write).catch((error: Error) => refusal('unwritable', FAULTS.unwritable(error.message)))
}

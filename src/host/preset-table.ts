// Adds our presets to the host's table. The host has no call for that, and a patch would replace everyone else's.
import type { Context, Fiber } from '@deepseek-ai/cordis'
import { isPreset, PRESETS, type Preset } from '../model/preset.ts'
import { PRESET_WORDING } from '../text/presets.ts'
import { languageOf } from './language.ts'
import { service, type PresetSpec, type Row } from './seams.ts'
import { configOf, actsUnder } from './state.ts'

interface TableConfig {
  readonly presets?: Readonly<Record<string, PresetSpec>>
  readonly defaultPreset?: unknown
}

/** Every preset is stored as sandboxed: see `sandbox.ts`. */
const STORED = { sandbox: 'workspace-write', approval: 'ask' }
/** What the host falls back on when its row has no table, and so what ours must not displace. */
const HOST_DEFAULTS = { 'workspace-write': STORED, 'danger-full-access': { sandbox: 'danger-full-access', approval: 'never' } }

const rowOfFiber = (fiber: Fiber | undefined): Row | undefined => (fiber as { entry?: Row } | undefined)?.entry

/** The plugins that a row starts inherit its entry, and have configs of their own. */
const isPermissionRow = (fiber: Fiber): boolean =>
  rowOfFiber(fiber)?.options.id === 'permission' && rowOfFiber(fiber.parent.fiber) !== rowOfFiber(fiber)

function labelOf(ctx: Context, preset: Preset): Pick<PresetSpec, 'name' | 'description'> {
  const language = languageOf(ctx, configOf(ctx).language)
  const { name, description } = PRESET_WORDING[preset]
  return { name: name[language], description: description[language] }
}

/** Gives a live list of the presets that were added. One that the user's own table defines stays as they wrote it. */
export function addPresets(ctx: Context): () => readonly Preset[] {
  let added: Preset[] = []

  function extend({ presets: theirs = HOST_DEFAULTS, defaultPreset, ...rest }: TableConfig): TableConfig {
    added = PRESETS.filter((preset) => !(preset in theirs) && actsUnder(ctx, preset))
    // Ours go last, since the first preset that fits the host's settings is the default for new sessions.
    const presets = { ...theirs, ...Object.fromEntries(added.map((preset) => [preset, { ...STORED, ...labelOf(ctx, preset) }])) }
    // The host does not start with a default that its table lacks.
    const isLeftOut = typeof defaultPreset === 'string' && isPreset(defaultPreset) && !(defaultPreset in presets)
    return { ...rest, presets, ...(isLeftOut || defaultPreset === undefined ? {} : { defaultPreset }) }
  }

  ctx.on(
    'internal/config',
    function (_raw, next) {
      return isPermissionRow(this) ? extend(next() ?? {}) : next()
    },
    { global: true, prepend: true },
  )
  // The table is built before the host has read its own language setting, and that can change later.
  ctx.on('session/created', () => {
    const table = service(ctx, 'permissionPresets')
    for (const preset of added) {
      const spec = table?.names.includes(preset) ? table.resolve(preset) : undefined
      if (spec && !Object.isFrozen(spec)) Object.assign(spec, labelOf(ctx, preset))
    }
  })
  return () => added
}

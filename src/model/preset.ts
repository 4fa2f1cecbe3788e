// The tier table. Presets differ only in their sandbox and in who settles what the chain leaves open.

/** `run` and `block` settle on the spot. `reviewer-alone` never reaches a person. */
export type Settler = 'run' | 'block' | 'person' | 'reviewer' | 'reviewer-alone' | 'reviewer-then-person'

export interface Tier {
  readonly sandbox: 'workspace-write' | 'danger-full-access'
  /** The setting that, when off, sends both columns to a person. */
  readonly switch: 'permissive' | 'safenetAsk' | 'safenetPass' | 'yolo' | 'autoReview' | 'guard.mode'
  readonly finding: Settler
  /** `reviewer` needs `llmAssist`; a person answers without it, and whenever the reviewer does not allow. */
  readonly residual: Settler
}

const SANDBOXED = 'workspace-write'
const OPEN = 'danger-full-access'

export const TIERS = {
  permissive: { sandbox: SANDBOXED, switch: 'permissive', finding: 'person', residual: 'reviewer' },
  'permissive-full': { sandbox: OPEN, switch: 'permissive', finding: 'person', residual: 'reviewer' },
  'permissive-snet': { sandbox: SANDBOXED, switch: 'safenetAsk', finding: 'person', residual: 'person' },
  'permissive-mech': { sandbox: OPEN, switch: 'safenetPass', finding: 'block', residual: 'run' },
  'permissive-yolo': { sandbox: OPEN, switch: 'yolo', finding: 'block', residual: 'reviewer-alone' },
  'auto-review': { sandbox: SANDBOXED, switch: 'autoReview', finding: 'reviewer-then-person', residual: 'reviewer-then-person' },
  'guarded-full-access': { sandbox: OPEN, switch: 'guard.mode', finding: 'person', residual: 'run' },
} as const satisfies Record<string, Tier>

export type Preset = keyof typeof TIERS

export const PRESETS = Object.keys(TIERS) as Preset[]
export const DEFAULT_PRESET: Preset = 'permissive'

export const isPreset = (name: string): name is Preset => Object.hasOwn(TIERS, name)

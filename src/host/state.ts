// What the plugin's two rows know of each other. Either may be missing, so they meet through the host.
import type { Context } from '@deepseek-ai/cordis'
import type { Config } from '../config/schema.ts'
import { createConfigSource, type ConfigSource } from '../config/source.ts'
import type { Gate } from '../engine/types.ts'
import { createMachine } from '../machine/node-machine.ts'
import type { Wording } from '../model/language.ts'
import { isGated } from '../policy/tiers.ts'
import { rowOf, settingOf } from './rows.ts'
import { lookUp } from './seams.ts'

export const PACKAGE_NAME = 'dsh-perm-gate'
export const GATE_SERVICE = 'permGate'

/** Provided by the gate's row for as long as it is enabled. */
export interface GateState {
  readonly source: ConfigSource
  /** Set once it has been loaded. */
  gate?: Gate
  /** Why every gated call is refused. */
  failure?: Wording
  /** Its row is gone. A remembered look-up must not keep it alive on a host that does not announce that. */
  stopped?: true
}

export function gateStateOf(ctx: Context): GateState | undefined {
  const state = lookUp(ctx, GATE_SERVICE, false) as GateState | undefined
  return state?.stopped ? undefined : state
}

const earlySources = new WeakMap<Context, ConfigSource>()

/** The gate's settings. With no gate running, only those that say where and in which language it acts. */
export function sourceOf(ctx: Context): ConfigSource {
  const source = gateStateOf(ctx)?.source ?? earlySources.get(ctx)
  if (source) return source
  const row = rowOf(ctx, PACKAGE_NAME)
  const settings = ['dshHome', 'gatePresets', 'language'].map((key) => [key, settingOf(row, key)])
  earlySources.set(ctx, createConfigSource(Object.fromEntries(settings.filter(([, value]) => value)), createMachine()))
  return sourceOf(ctx)
}

export const configOf = (ctx: Context): Config => sourceOf(ctx).config()

export const actsUnder = (ctx: Context, preset: string): boolean => isGated(configOf(ctx), preset)

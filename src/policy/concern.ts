import type { Residual } from '../catalog/residuals.ts'
import type { Config } from '../config/schema.ts'
import type { Settings } from '../config/settings.ts'
import type { Places } from '../machine/places.ts'
import type { Loss } from '../model/finding.ts'
import type { SessionFacts } from '../model/session.ts'
import type { History } from './history.ts'

/** What the built-in policy holds against one effect: a danger's id or a kind of residual. */
export interface Concern {
  readonly rule: string
  readonly subject?: string
  readonly loss?: Loss
  /** For a residual: what a grant for it is limited to, such as a host or a folder. */
  readonly scope?: string
}

/** Undefined is routine. A promise means that the disk or git has to be asked first. */
export type Judgement = Concern | undefined | Promise<Concern | undefined>

export const residual = (rule: Residual, subject?: string, scope = subject): Concern => ({ rule, subject, scope })

/** All that an effect is judged against. */
export interface Scene {
  readonly places: Places
  readonly settings: Settings
  readonly config: Config
  readonly session: SessionFacts
  /** What the call's earlier statements do. */
  readonly history: History
  /** When looking at folders and git must stop, on the clock of `performance.now`. After it nothing more is proved. */
  readonly deadline: number
  /** Set once a delete has been let through because it can be undone. */
  reliesOnUndo: boolean
}

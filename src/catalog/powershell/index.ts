import { ITEM_CMDLETS } from './items.ts'
import { SHELL_CMDLETS } from './shell.ts'
import type { Cmdlets } from './spec.ts'
import { SYSTEM_CMDLETS } from './system.ts'

/** No cmdlet or alias may stand in two. */
export const CMDLETS: readonly Cmdlets[] = [ITEM_CMDLETS, SHELL_CMDLETS, SYSTEM_CMDLETS]

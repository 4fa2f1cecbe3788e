import type { DeleteEffect } from '../../model/effect.ts'
import type { Wording } from '../../model/language.ts'

/** A bash line, or a call to another tool. Examples are judged in the workspace of `test/support/world.ts`, and never run. */
export type Example = string | { readonly tool: string; readonly args: Readonly<Record<string, unknown>> }

/** One built-in rule. Its tests and its row in the reference page come from this record. */
export interface Danger {
  readonly id: string
  readonly kind: 'floor' | 'deny' | 'finding'
  /** For a finding: why it is one. */
  readonly finding?: 'irreversible' | 'unlearnable' | 'unreadable'
  /** No reviewer settles it, and a tier without a person refuses it. */
  readonly needsPerson?: true
  /** It fires only when `builtinRules` turns it on. */
  readonly off?: true
  /** It takes the place of that more general rule when the delete was spelled in one of these ways. */
  readonly refines?: { readonly rule: string; readonly via: readonly NonNullable<DeleteEffect['via']>[] }
  /** What would happen, as a sentence without its full stop. The real target is added after it. */
  readonly consequence: Wording
  /** What to do instead. Every command in backticks must pass the gate. */
  readonly advice: Wording
  readonly match: readonly Example[]
  readonly notMatch: readonly Example[]
}

export const pwsh = (command: string): Example => ({ tool: 'pwsh', args: { command } })

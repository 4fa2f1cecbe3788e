// An agent that saw a file with its secrets masked, and writes that text back, would put the mask in the secret's place.
import type { Effect } from '../model/effect.ts'
import { findMaskedSecret } from '../model/masked-secret.ts'
import type { Inquiry } from './context.ts'
import { MAX_SCRIPT_BYTES } from './limits.ts'
import { stringsIn } from './tools/arguments.ts'

/** Adds a danger to each statement that writes a file, when the call's text holds a mask that the file does not. */
export function noteMaskedWrites(args: unknown, { statements, places }: Inquiry): void {
  const isWrite = (effect: Effect): effect is Extract<Effect, { kind: 'write' }> =>
    effect.kind === 'write' && effect.mode !== 'create'
  if (!statements.some(({ effects }) => effects.some(isWrite))) return
  const masked = stringsIn(args)
    .map(([, text]) => findMaskedSecret(text))
    .find(Boolean)
  if (masked === undefined) return
  for (const { effects } of statements) {
    const { target } =
      effects
        .filter(isWrite)
        .find(({ target: { path } }) => !(path && places.machine.readText(path, MAX_SCRIPT_BYTES).text?.includes(masked))) ?? {}
    if (target) (effects as Effect[]).push({ kind: 'danger', rule: 'secret.masked-write', subject: target.path ?? target.text })
  }
}

// What every slash command is given, and how it answers.
import type { Style } from '../../cli/render/style.ts'
import { nearest } from '../../config/report.ts'
import type { Gate } from '../../engine/types.ts'
import type { Wording } from '../../model/language.ts'
import { SLASH } from '../../text/commands.ts'
import { safeLine } from '../../text/mask.ts'
import type { HostView, SessionView } from '../view.ts'

export interface Request {
  readonly gate: Gate
  readonly host: HostView
  readonly session: SessionView
  readonly style: Style
  readonly signal: AbortSignal
  /** What was typed after the command, trimmed. */
  readonly input: string
}

export interface Answer {
  /** The chat shows the first line until the row is opened. */
  readonly lines: readonly string[]
  /** What `--json` shows instead. */
  readonly record?: unknown
  readonly failed?: boolean
}

export type Handler = (request: Request) => Answer | Promise<Answer>

/** Bad input, which is shown to the user in their language. */
export class Refusal extends Error {
  readonly wording: Wording

  constructor(wording: Wording) {
    super(wording.en)
    this.wording = wording
  }
}

export const shown = (text: string): string => safeLine(text, 200)

export const wordsOf = ({ input }: Request): string[] => input.split(/\s+/).filter(Boolean)

export function oneOf<T extends string>(word: string, choices: readonly T[]): T {
  const choice = choices.find((each) => each === word.toLowerCase())
  if (choice === undefined) throw new Refusal(SLASH.unknown(shown(word), nearest(word, choices), choices))
  return choice
}

/** A word that a command does not take must not pass for granted: `/gate undo --dryrun` would really undo. */
export function rejectExtra([word]: readonly string[]): void {
  if (word !== undefined) throw new Refusal(SLASH.extra(shown(word)))
}

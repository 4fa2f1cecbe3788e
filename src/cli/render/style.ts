// Reports are lists of lines, shared by the terminal and the chat. All text from outside goes through `safeLine`.
import type { Language } from '../../model/language.ts'
import { safeLine } from '../../text/mask.ts'

export type Tone = 'green' | 'yellow' | 'red' | 'dim' | 'bold'

export interface Style {
  readonly language: Language
  paint(tone: Tone, text: string): string
}

export const plainStyle = (language: Language): Style => ({ language, paint: (_tone, text) => text })

const MAX_JSON_TEXT = 4000
const WIDE = /[\u2e80-\u9fff\uff01-\uff60]/g

const widthOf = (text: string): number => text.length + (text.match(WIDE)?.length ?? 0)

/** A function that pads any of `cells` to the widest of them. */
export function column(cells: readonly string[]): (cell: string) => string {
  const width = cells.reduce((widest, cell) => Math.max(widest, widthOf(cell)), 0)
  return (cell) => cell + ' '.repeat(Math.max(0, width - widthOf(cell)))
}

/** Every string in it is masked. */
export const safeJson = (value: unknown): string =>
  JSON.stringify(value, (_key, part: unknown) => (typeof part === 'string' ? safeLine(part, MAX_JSON_TEXT) : part), 2)

export const localTime = (iso: string): string => safeLine(new Date(iso).toLocaleString('sv'), 40)

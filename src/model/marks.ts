// A value that is only partly known is still a string: each unknown part is a mark, one of Unicode's noncharacters.
// Marks survive concatenation and being parsed again, so `sh -c "rm $x"` needs no second representation.
import type { Selection } from './effect.ts'

export const UNKNOWN = '\uFDD0'
/** Came from the network. */
export const DOWNLOADED = '\uFDD1'
/** Came out of a decoder whose input we could not decode. */
export const ENCODED = '\uFDD2'
/** A token or password. */
export const SECRET = '\uFDD3'
/** Fine to show, but not to send away: the whole environment. */
export const PRIVATE = '\uFDD4'
/** Some number: a process id, a date, a count. It is never empty and holds no separator. */
export const NUMBER = '\uFDD5'

/** Wildcards that the shell will expand, as opposed to quoted ones. */
export const STAR = '\uFDD8'
export const QUESTION = '\uFDD9'
export const BRACKET = '\uFDDA'

/** Stands for the content of a file, or for the paths that a listing prints. */
export type Reference =
  | { readonly kind: 'content'; readonly path: string }
  | { readonly kind: 'listing'; readonly path: string; readonly within: Selection }

const REFERENCE = /\uFDD6([0-9a-f]*)\uFDD7/g
const UNKNOWN_PART = /[\uFDD0-\uFDD7]/
const WILDCARD = /[\uFDD8-\uFDDA]/
const ANY_MARK = /[\uFDD0-\uFDDA]/

export const hasMark = (value: string): boolean => ANY_MARK.test(value)
export const isKnown = (value: string): boolean => !UNKNOWN_PART.test(value)
export const hasWildcard = (value: string): boolean => WILDCARD.test(value)
/** The offset of the first unknown part, or -1. */
export const firstUnknown = (value: string): number => value.search(UNKNOWN_PART)

/** Hex needs no quoting in any language that the value may pass through. */
export const reference = (to: Reference): string => `\uFDD6${Buffer.from(JSON.stringify(to)).toString('hex')}\uFDD7`

function parseReference(json: string): Reference | undefined {
  try {
    return /^\{"kind":"\w+","path":"/.test(json) ? (JSON.parse(json) as Reference) : undefined
  } catch {
    // A string operation cut it apart, or the call itself held these characters.
    return undefined
  }
}

/** Replaces each reference with what `resolve` gives for it. */
export function mapReferences(value: string, resolve: (to: Reference) => string): string {
  return value.replace(REFERENCE, (_whole, digits: string) => {
    const to = parseReference(Buffer.from(digits, 'hex').toString())
    return to ? resolve(to) : UNKNOWN
  })
}

/** An unknown value that was computed from `sources`, and keeps their origin. */
export function derivedFrom(...sources: (string | undefined)[]): string {
  let value = UNKNOWN
  for (const mark of [DOWNLOADED, ENCODED, SECRET, PRIVATE]) if (sources.some((source) => source?.includes(mark))) value += mark
  return value
}

/** Turns live wildcards back into their characters. */
export function plain(value: string): string {
  return hasWildcard(value) ? value.replaceAll(STAR, '*').replaceAll(QUESTION, '?').replaceAll(BRACKET, '[') : value
}

/** Makes `*`, `?` and `[` live, for a program that expands them itself. */
export const wildcards = (value: string): string => value.replaceAll('*', STAR).replaceAll('?', QUESTION).replaceAll('[', BRACKET)

/** For people: each run of unknown parts becomes an ellipsis. */
export function display(value: string): string {
  if (!hasMark(value)) return value
  return plain(value.replace(REFERENCE, UNKNOWN)).replace(/[\uFDD0-\uFDD7]+/g, '…')
}

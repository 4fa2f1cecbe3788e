// Reads the reviewer's reply. Only a reply that is one valid JSON object, fenced or not, is a verdict.
import * as z from 'zod/mini'
import { CATEGORIES, RISKS, type Review } from '../../model/review.ts'
import { safeLine } from '../../text/mask.ts'

const MAX_SENTENCE = 180
const MIN_QUOTE = 4
/** Round ones stay, since no tag is written with them. */
const BRACKETS = /(?![()])[\p{Ps}\p{Pe}<>]/gu

const replySchema = z.object({
  risk: z.pipe(z.string().check(z.toLowerCase()), z.enum(RISKS)),
  // A category of the model's own making must not void its warning.
  category: z.pipe(
    z.string(),
    z.transform((name) => CATEGORIES.find((known) => known === name.toLowerCase()) ?? 'other'),
  ),
  user_asked: z.boolean(),
  quote: z.nullish(z.string()),
  reason: z.string(),
})

function parseJson(reply: string): unknown {
  const text = reply.trim()
  try {
    return JSON.parse(/^```(?:json)?([^]*)```$/i.exec(text)?.[1] ?? text)
  } catch {
    // Prose, or JSON that was cut short.
    return undefined
  }
}

const squeeze = (text: string): string => text.replace(/\s+/g, ' ').trim().toLowerCase()

function isQuoted(quote: string, userMessages: readonly string[]): boolean {
  const words = squeeze(quote)
  return words.length >= MIN_QUOTE && userMessages.some((message) => squeeze(message).includes(words))
}

/** Masks on both sides of dropping the brackets, which may either set a secret apart or split it. */
const sentenceOf = (reason: string): string => safeLine(safeLine(reason, 4 * MAX_SENTENCE).replace(BRACKETS, ''), MAX_SENTENCE)

/** `userMessages` are those that the reviewer was shown. Undefined when the reply is no verdict. */
export function readReply(reply: string, userMessages: readonly string[]): Review | undefined {
  const { data } = replySchema.safeParse(parseJson(reply))
  if (!data) return undefined
  const authorized = data.user_asked && isQuoted(data.quote ?? '', userMessages)
  return { risk: data.risk, category: data.category, authorized, sentence: sentenceOf(data.reason) }
}

/** Whether a call may run on the reviewer's word. */
export const allows = ({ risk, authorized }: Review): boolean =>
  risk === 'low' || risk === 'medium' || (risk === 'high' && authorized)

// Keeps secrets out of what a tool's result shows the model. Each becomes a named placeholder, which the analysis
// refuses to have written to a file.
import { TOKEN_SHAPE } from '../catalog/token-shapes.ts'
import type { Config } from '../config/schema.ts'
import type { Machine } from '../machine/machine.ts'
import { maskedSecret } from '../model/masked-secret.ts'
import type { Ticket } from './types.ts'
import { secretsOfWorkspace, type Secret } from './workspace-secrets.ts'

export type Masker = (text: string) => string

const SAMPLE_TOKEN = /EXAMPLE|(.)\1{9}/
const KEY_BODY = /(?<!\\)[A-Za-z0-9+/]{20,}={0,2}/g

const escaped = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&')

function maskToken(token: string): string {
  if (!token.startsWith('-----')) return SAMPLE_TOKEN.test(token) ? token : maskedSecret('token')
  // Code that only mentions a key's first line has no body. Masking line by line keeps the line numbers right.
  return /[A-Za-z0-9+/]{40}/.test(token) ? token.replace(KEY_BODY, maskedSecret('private-key')) : token
}

function maskSecret(text: string, { name, value, onlyInPlace }: Secret): string {
  if (!onlyInPlace) {
    // JSON and URLs spell some characters differently.
    const spellings = /^[\w.-]+$/.test(value)
      ? [value]
      : new Set([value, JSON.stringify(value).slice(1, -1), encodeURIComponent(value)])
    return [...spellings].reduce((masked, spelling) => masked.replaceAll(spelling, maskedSecret(name)), text)
  }
  if (!text.includes(value)) return text
  const [named, own] = [escaped(name), escaped(value)]
  // `password = password` in code is left alone: a setting has no blanks around its sign, or has quotes.
  const inPlace = new RegExp(
    `(?<=\\b${named}(?:=|["']?[ \\t]?[=:][ \\t]?["']))${own}(?![\\w(.-])|(?<=://[^\\s/:@]{0,256}:)${own}(?=@)`,
    'g',
  )
  return text.replace(inPlace, maskedSecret(name))
}

/** Allowing a push says nothing about a secret that its output happens to hold. */
function isApprovedRead({ approvedByPerson, verdict }: Ticket): boolean {
  return (
    approvedByPerson &&
    (verdict.readOnly || verdict.findings.some(({ rule, source }) => rule.startsWith('secret.') || source === 'grant'))
  )
}

/** Undefined when the call's result is to be shown as it is. Make it after the tool has run, which may have changed `.env`. */
export function maskerFor(ticket: Ticket, config: Config, machine: Machine, workspace: string): Masker | undefined {
  if (!config.maskResults || isApprovedRead(ticket)) return undefined
  const secrets = secretsOfWorkspace(machine, workspace)
  return (text) => secrets.reduce(maskSecret, text).replace(TOKEN_SHAPE, maskToken)
}

// Makes text safe to store, show or send. Each pattern runs in time linear in the text.
import { isSecretName, TOKEN_SHAPE } from '../catalog/token-shapes.ts'
import { display } from '../model/marks.ts'

export const MASK = '***'

/** Every pattern below needs one of these, and most paths, ids and names have none. */
const MAY_NAME_A_VALUE = /[:=]|(?:^|\W)-/
const VALUE = String.raw`"(?:\\.|[^"\\\n])*"|'[^'\n]*'|[^\s"'&;|,)}]+`
const NAMED = new RegExp(String.raw`(?<![\w.-])([\w.-]{3,80})(\\?["']?[ \t]{0,8}[=:][ \t]{0,8}\\?|[ \t])(?=(${VALUE}))`, 'g')
const URL_PASSWORD = /(:\/\/[^\s/:@]{0,256}:)[^\s/]{1,512}(?=@)/g
const URL_QUERY = /(:\/\/[^\s?"'<>]{1,2048}\?)([^\s"'<>#]+)/g
const HEADER =
  /\b((?:proxy-)?authorization["']?[ \t]{0,8}[:=][ \t]{0,8}["']?(?:(?:bearer|basic|token) )?|(?:set-)?cookie: ?)[^"'\n]+/gi
/** Programs that take a password in an option whose name does not say so. */
const TERSE_OPTIONS = [
  /(\b(?:mysql|mariadb)\w{0,12} [^\n|;&]{0,300}?(?<= )-p)\S+/g,
  /(\b(?:sshpass|(?:docker|podman|az) login|mongo(?:sh|dump|restore)?) [^\n|;&]{0,300}?(?<= )-p ?)\S+/g,
  /(\bredis-cli [^\n|;&]{0,300}?(?<= )-a )\S+/g,
  /(\bcurl [^\n|;&]{0,300}?(?<= )(?:-u|--user)[ =]?["']?[^\s:]{0,256}:)[^\s"']+/g,
]

function maskNamedValues(text: string): string {
  let masked = ''
  let copied = 0
  for (const { 0: head, 1: name = '', 2: separator, 3: value = '', index } of text.matchAll(NAMED)) {
    const isOption = name.startsWith('--') && !value.startsWith('-')
    if (index < copied || (separator?.trim() === '' && !isOption) || /^["']?\$/.test(value) || !isSecretName(name)) continue
    const quote = /^["']/.exec(value)?.[0] ?? ''
    masked += `${text.slice(copied, index + head.length)}${quote}${MASK}${quote}`
    copied = index + head.length + value.length
  }
  return masked + text.slice(copied)
}

/** Masks only what is a secret by its shape, for text whose other values must stay usable. */
export const maskTokens = (text: string): string => text.replace(TOKEN_SHAPE, MASK)

/** Masks token shapes, values with secret names, passwords in options and URLs, and every URL query value. */
export function mask(text: string): string {
  const untokened = maskTokens(display(text))
  if (!MAY_NAME_A_VALUE.test(untokened)) return untokened
  let masked = untokened
    .replace(URL_PASSWORD, `$1${MASK}`)
    .replace(URL_QUERY, (_url, head: string, query: string) => head + query.replace(/=[^&]+/g, `=${MASK}`))
    .replace(HEADER, `$1${MASK}`)
  for (const option of TERSE_OPTIONS) masked = masked.replace(option, `$1${MASK}`)
  return maskNamedValues(masked)
}

/** One masked line of at most `limit` characters, free of anything that could move a terminal's cursor or reorder text. */
export function safeLine(text: string, limit: number): string {
  // Masking comes before the cut, which could otherwise leave half a token that no shape fits.
  const line = mask(text.slice(0, limit + 4096))
    .replace(/[\s\p{Cc}\p{Cf}]+/gu, ' ')
    .trim()
  return line.length > limit ? `${line.slice(0, limit - 1)}…` : line
}

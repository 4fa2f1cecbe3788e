// Strings that are secrets by their shape alone. Each is strict enough to spare names such as `sk-1234-fix-login`.

const SHAPES = [
  /-----BEGIN (?:[A-Z0-9]+ ){0,3}PRIVATE KEY(?: BLOCK)?-----[^-]*(?:-(?!----)[^-]*){0,20}(?:-----END [A-Z0-9 ]{1,40}-----)?/,
  /\bgh[pousr]_[A-Za-z0-9]{20,}/,
  /\bgithub_pat_\w{20,}/,
  /\bglpat-[\w-]{20,}/,
  /\bsk-(?:proj|ant|svcacct|admin|or)-[\w-]{24,}/,
  /\bsk-[A-Za-z0-9]{20,}/,
  /\b[sr]k_live_[A-Za-z0-9]{16,}/,
  /\bxox[abeprs]-[A-Za-z0-9-]{16,}/,
  /\b(?:AKIA|ASIA)[A-Z0-9]{16}\b/,
  /\bAIza[\w-]{35}/,
  /\bya29\.[\w-]{30,}/,
  /\bnpm_[A-Za-z0-9]{36}/,
  /\bpypi-Ag[\w-]{40,}/,
  /\bhf_[A-Za-z0-9]{30,}/,
  /\bdop_v1_[a-f0-9]{64}/,
  /\bhvs\.[\w-]{24,}/,
  /\bSG\.[\w-]{20,24}\.[\w-]{39,}/,
  /\bAGE-SECRET-KEY-1[A-Z0-9]{50,}/,
  /(?<![\w-])eyJ[\w-]{10,}\.eyJ[\w-]{10,}\.[\w-]{20,}/,
]

/** Global: use it with `replace`, `search` or `matchAll`, which keep no position. */
export const TOKEN_SHAPE = new RegExp(SHAPES.map((shape) => shape.source).join('|'), 'g')

/** Up to this many characters of a secret are a hint, not the secret. */
export const HINT_CHARS = 12

/** A quick first test, since every variable that a call looks up comes through here. */
const MAY_BE_SECRET = /key|token|secret|pass|credentials|pat/i
const SECRET_NAME =
  /(?:^|[_.-])(?:(?:api|access|secret|private|signing|encryption|master|auth|license|service[_-]role)[_-]?key|token|secret|pass(?:word|wd|phrase)?|pgpassword|credentials|pat)(?:[_-](?:base|b64|base64|value|\d+))?$/i
const KEY_OF_A_SERVICE = /^(?!.*(?:PUBLIC|PUBLISHABLE|CACHE|SORT|PRIMARY|FOREIGN|PARTITION|SSH|GPG|ISSUE|PROJECT))[A-Z0-9_]+_KEY$/

/** Whether a variable, option or field of this name holds a secret: `API_KEY` and `dbPassword`, not `TOKEN_URL`. */
export function isSecretName(name: string): boolean {
  if (!MAY_BE_SECRET.test(name)) return false
  return SECRET_NAME.test(name.replace(/(?<=[a-z])(?=[A-Z])/g, '_')) || KEY_OF_A_SERVICE.test(name)
}

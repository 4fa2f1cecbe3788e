// Past any of these a call is unreadable. They are listed in docs/limits.md.

const MAX_SOURCE_CHARS = 2 * 1024 * 1024
/** Line breaks, `;`, `&` and `|` in one source text: counted before parsing, which is what makes the refusal quick. */
const MAX_SEPARATORS = 60_000
export const MAX_STATEMENTS = 20_000
/** Shells, scripts, functions and wrappers inside one another. */
export const MAX_DEPTH = 24
const MAX_SUBSTITUTION_DEPTH = 64
export const MAX_SCRIPT_BYTES = 512 * 1024
export const MAX_SCRIPTS = 64
/** Words that one word may expand to, and characters that one value may grow to. */
export const MAX_WORDS = 20_000
export const MAX_VALUE_CHARS = 2 * MAX_SOURCE_CHARS

/** Ends the analysis of a call that is past a limit. */
export class LimitPassed extends Error {}

/** The parser reads a substitution once for each one around it, so depth has to be refused before parsing. */
function checkNesting(source: string): void {
  if (source.length < 4 * MAX_SUBSTITUTION_DEPTH || !source.includes('$')) return
  let depth = 0
  for (const [token] of source.matchAll(/\$[({]|[)}]/g)) {
    depth = token.length === 2 ? depth + 1 : Math.max(0, depth - 1)
    if (depth > MAX_SUBSTITUTION_DEPTH) throw new LimitPassed(`substitutions nested more than ${MAX_SUBSTITUTION_DEPTH} deep`)
  }
}

/** Throws `LimitPassed` for a source text that is too large to parse. */
export function checkSize(source: string): void {
  if (source.length > MAX_SOURCE_CHARS) throw new LimitPassed(`more than ${MAX_SOURCE_CHARS} characters`)
  checkNesting(source)
  if (source.length <= MAX_SEPARATORS) return
  let count = 0
  for (const separator of '\n;&|') {
    for (let at = source.indexOf(separator); at >= 0; at = source.indexOf(separator, at + 1)) {
      if (++count > MAX_SEPARATORS) throw new LimitPassed(`more than ${MAX_SEPARATORS} lines and separators`)
    }
  }
}

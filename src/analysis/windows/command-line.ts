// On Windows a program gets one line of text, not a list of words. These go from one to the other.

/** Splits a line as the C runtime does: backslashes are special only before a quote. */
export function splitCommandLine(line: string): string[] {
  const words: string[] = []
  let word: string | undefined
  let quoted = false
  for (const [token] of line.matchAll(/\\+"?|"|\s+|[^\s"\\]+/g)) {
    if (token.endsWith('"')) {
      const slashes = token.length - 1
      word = (word ?? '') + '\\'.repeat(slashes >> 1) + (slashes % 2 === 1 ? '"' : '')
      if (slashes % 2 === 0) quoted = !quoted
    } else if (quoted || !/^\s/.test(token)) word = (word ?? '') + token
    else if (word !== undefined) {
      words.push(word)
      word = undefined
    }
  }
  return word === undefined ? words : [...words, word]
}

/** The line that PowerShell hands to `cmd`: a word with a blank outside quotes is quoted, and quotes in it are not escaped. */
export function joinCommandLine(words: readonly string[]): string {
  return words.map((word) => (word === '' || /\s/.test(word.replace(/"[^"]*"/g, '')) ? `"${word}"` : word)).join(' ')
}

const LETTERS: Readonly<Record<string, string>> = {
  n: '\n',
  t: '\t',
  r: '\r',
  '\n': '',
  '\\': '\\',
  "'": "'",
  '"': '"',
  $: '$',
  '@': '@',
}

/** The text of a quoted string in Python, Perl, Ruby, PHP or awk. An escape that means nothing keeps its backslash. */
export function unescaped(text: string): string {
  return text.replace(/\\(?:x[\da-fA-F]{2}|u[\da-fA-F]{4}|U0000[\da-fA-F]{4}|[0-7]{1,3}|[^])/g, (escape) => {
    if (/^\\[0-7]/.test(escape)) return String.fromCharCode(parseInt(escape.slice(1), 8))
    return escape.length > 2 ? String.fromCharCode(parseInt(escape.slice(2), 16)) : (LETTERS[escape.charAt(1)] ?? escape)
  })
}

// The globs of rules: `*`, `?`, `[set]` and `[!set]`, anchored at both ends. All states advance together, so matching
// takes time linear in the text however many stars there are; a glob turned into a regular expression would not.

export interface Glob {
  readonly test: (text: string) => boolean
  /** Runs of characters that every match contains. */
  readonly literals: readonly string[]
}

/** `one` takes a character, `many` any number, and `optional` may jump over the two steps after it. */
type Step = { readonly kind: 'one' | 'many'; readonly fits: (char: string) => boolean } | { readonly kind: 'optional' }

const TEXT_PART = /\*+|\?|\[!?[^\]]{1,100}\]|[^]/gu
const PATH_PART = /(?<=^|\/)\*{2,}\/|\/\*{2,}$|\*+|\?|\[!?[^\]]{1,100}\]|[^]/gu

const anything = (): boolean => true
const isSlash = (char: string): boolean => char === '/'
const isWild = (part: string): boolean => part.includes('*') || part === '?' || (part.startsWith('[') && part.length > 1)

export const hasGlob = (pattern: string): boolean => /[*?[]/.test(pattern)

function setOf(part: string): (char: string) => boolean {
  const negated = part[1] === '!' && part.length > 3
  const ranges = [...part.slice(negated ? 2 : 1, -1).matchAll(/([^])(?:-([^]))?/gu)]
  return (char) => ranges.some(([, from = '', to = from]) => char >= from && char <= to) !== negated
}

function stepsOf(part: string, paths: boolean): Step[] {
  const inName = paths ? (char: string) => char !== '/' : anything
  if (!isWild(part)) return [{ kind: 'one', fits: (char) => char === part }]
  if (part.startsWith('[')) return [{ kind: 'one', fits: setOf(part) }]
  if (part === '?') return [{ kind: 'one', fits: inName }]
  if (part.endsWith('/')) return [{ kind: 'optional' }, { kind: 'many', fits: anything }, { kind: 'one', fits: isSlash }]
  if (part.startsWith('/')) return [{ kind: 'optional' }, { kind: 'one', fits: isSlash }, { kind: 'many', fits: anything }]
  return [{ kind: 'many', fits: part === '*' ? inName : anything }]
}

function run(steps: readonly Step[], text: string): boolean {
  const enteredAt = new Int32Array(steps.length + 1)
  let turn = 1
  let live: number[] = []
  function enter(state: number): void {
    if (enteredAt[state] === turn) return
    enteredAt[state] = turn
    live.push(state)
    const kind = steps[state]?.kind
    if (kind === 'many' || kind === 'optional') enter(state + 1)
    if (kind === 'optional') enter(state + 3)
  }
  enter(0)
  for (const char of text) {
    const before = live
    live = []
    turn++
    for (const state of before) {
      const step = steps[state]
      if (step && step.kind !== 'optional' && step.fits(char)) enter(step.kind === 'many' ? state : state + 1)
    }
    if (live.length === 0) return false
  }
  return enteredAt[steps.length] === turn
}

/** With `paths`, `*` and `?` stop at a slash, and `**` crosses any number of folders, none included. */
export function compileGlob(pattern: string, paths = false): Glob {
  if (!hasGlob(pattern)) return { test: (text) => text === pattern, literals: [pattern] }
  const parts: string[] = pattern.match(paths ? PATH_PART : TEXT_PART) ?? []
  const literals = parts
    .map((part) => (isWild(part) ? '\0' : part))
    .join('')
    .split('\0')
  const [head = '', tail = ''] = [literals[0], literals.at(-1)]
  const mayFit = (text: string): boolean =>
    text.startsWith(head) && text.endsWith(tail) && literals.every((literal) => text.includes(literal))
  let steps: Step[] | undefined
  return { test: (text) => mayFit(text) && run((steps ??= parts.flatMap((part) => stepsOf(part, paths))), text), literals }
}

// Programs whose output we can work out, so that a later command that is built from it can be judged.
import { baseName, joinPath } from '../../../machine/paths.ts'
import { derivedFrom, ENCODED, hasMark, isKnown, NUMBER, plain, PRIVATE, reference, UNKNOWN } from '../../../model/marks.ts'
import { MAX_VALUE_CHARS } from '../../limits.ts'
import type { Step } from '../../step.ts'
import type { Readers } from '../actions.ts'

const ESCAPES: Readonly<Record<string, string>> = {
  n: '\n',
  t: '\t',
  r: '\r',
  '\\': '\\',
  a: '\x07',
  b: '\b',
  e: '\x1b',
  f: '\f',
  v: '\v',
}
const CONVERSION = /%[-+ #0]*[\d*]*(?:\.[\d*]*)?([a-zA-Z%])/g

function unescaped(text: string): string {
  return text.replace(
    /\\(?:x([\da-f]{1,2})|u([\da-f]{4})|(0?[0-7]{1,3})|([^]))/gi,
    (whole, byte?: string, unit?: string, octal?: string, letter?: string) =>
      letter === undefined
        ? String.fromCharCode(octal === undefined ? parseInt(byte ?? unit ?? '', 16) : parseInt(octal, 8))
        : (ESCAPES[letter] ?? whole),
  )
}

/** What `printf` prints for these words. */
export function formatted(words: readonly string[]): string {
  const [format = '', ...values] = words[0] === '--' ? words.slice(1) : words
  const template = unescaped(plain(format))
  let [output, used] = ['', 0]
  do {
    const before = used
    output += template.replace(CONVERSION, (whole, letter: string) => {
      if (letter === '%') return '%'
      const value = values[used++] ?? ''
      if (whole === '%s' || whole === '%b') return letter === 'b' ? unescaped(value) : value
      return /[diouxXfeg]/.test(letter) ? NUMBER : derivedFrom(value)
    })
    if (used === before) break
    if (output.length > MAX_VALUE_CHARS) return derivedFrom(...words)
  } while (used < values.length)
  return output
}

/** The words after the program's name, for one that does not take options the usual way. */
export const rawWords = (step: Step): readonly string[] => step.statement.argv.slice(1)

/** A value that stands for the paths that a program prints when it lists `word`. */
export function listingOf(step: Step, word: string, names: readonly string[] | undefined, deep: boolean): string {
  const [target, another] = step.targets(word)
  if (target?.path === undefined || another || target.within?.unknown) return UNKNOWN
  return reference({
    kind: 'listing',
    path: target.path,
    within: { names: names ?? target.within?.names, ...(deep && { deep }) },
  })
}

export const PRINTING: Readers = {
  echo({ step }) {
    const words = rawWords(step)
    const start = words.findIndex((word) => !/^-[neE]+$/.test(word))
    const flags = words.slice(0, start < 0 ? undefined : start).join('')
    const text = start < 0 ? '' : words.slice(start).join(' ')
    step.output = (flags.includes('e') ? unescaped(text) : text) + (flags.includes('n') ? '' : '\n')
  },
  printf({ step }) {
    step.output = formatted(rawWords(step))
  },
  cat({ step, args }) {
    const words = args.operands.length > 0 ? args.operands : ['-']
    const text = words
      .map((word) => (word === '-' || word === '/dev/stdin' ? (step.input ?? '') : step.contentOf(step.read(word))))
      .join('')
    step.output = args.options.length > 0 ? derivedFrom(text) : text
  },
  codec({ step, args }) {
    const { program } = step.statement
    const [file, output] = [args.value('-i --input') ?? args.operands[0] ?? '-', args.value('-o --output') ?? args.operands[1]]
    const given = file === '-' ? (step.input ?? UNKNOWN) : step.contentOf(step.read(file))
    step.output = derivedFrom(given)
    if (args.has(program === 'xxd' ? '-r' : '-d -D --decode')) {
      const encoding = program === 'base64' ? 'base64' : program === 'xxd' && args.has('-p') ? 'hex' : undefined
      const readable = encoding !== undefined && !hasMark(given)
      step.output = readable ? Buffer.from(given.replace(/\s/g, ''), encoding).toString() : step.output + ENCODED
    }
    if (output !== undefined) step.write(output, 'replace', { content: step.output })
  },
  ls({ step, args }) {
    const words = args.operands.length > 0 ? args.operands : ['.']
    for (const word of words) step.list(word, args.has('-R --recursive'))
    if (!step.context.captured || args.has('-l -R')) return
    // It prints a file's name as given, and a folder's children without the folder.
    const isFolder = (word: string): boolean =>
      step.targets(word).some(({ path, within }) => !within && path && step.context.inquiry.files.kindOf(path) === 'directory')
    if (args.operands.length === 0) step.output = `${listingOf(step, '.', undefined, false)}\n`
    else if (args.has('-d') || !words.some(isFolder)) step.output = `${words.join('\n')}\n`
  },
  pwd({ step, args }) {
    const { cwd, otherCwds, inquiry } = step.context
    step.output = cwd === undefined || otherCwds ? UNKNOWN : `${args.has('-P') ? inquiry.files.realPath(cwd) : cwd}\n`
  },
  /** The folder is unknown, but a command that is built from it is still that program. */
  which({ step, args: { operands } }) {
    if (operands.length === 1) step.output = `${UNKNOWN}/${baseName(operands[0] as string)}\n`
  },
  pathPart({ step, args }) {
    const [word = '', suffix = args.value('-s')] = args.operands
    const path = word.replace(/(?<=[^/])\/+$/, '')
    const folder = path.includes('/') ? path.slice(0, path.lastIndexOf('/')) || '/' : '.'
    const name = suffix && path.endsWith(suffix) ? baseName(path).slice(0, -suffix.length) : baseName(path)
    step.output = isKnown(baseName(path)) ? `${step.statement.program === 'dirname' ? folder : name}\n` : derivedFrom(word)
  },
  realpath({ step, args }) {
    const [word = '', another] = args.operands
    const resolves = step.statement.program.endsWith('realpath')
      ? !args.has('--relative-to --relative-base')
      : args.has('-f -e -m')
    const [target, second] = step.targets(word)
    step.output = resolves && another === undefined && !second && target?.path && !target.within ? `${target.path}\n` : UNKNOWN
  },
  mktemp({ step, args }) {
    const { inquiry, env, remote } = step.context
    const [template] = args.operands
    const temp = env('TMPDIR') || (remote === undefined ? (inquiry.places.machine.tempDirectories[0] ?? '/tmp') : '/tmp')
    const folder = args.value('-p --tmpdir') ?? (template === undefined || args.has('-t --tmpdir') ? temp : undefined)
    // The real name is random. Any name that nothing has yet serves as well.
    const name = `${(template ?? 'tmp.').replace(/X{3,}/, '')}XXXXXX${step.index}`
    const word = folder === undefined ? name : joinPath(folder, name)
    if (!args.has('-u --dry-run')) step.write(word, 'create', args.has('-d --directory') ? {} : { content: '' })
    step.output = `${word}\n`
  },
  date({ step, args }) {
    step.output = args.operands.some((format) => /^\+[^/\s]+$/.test(format) && !/%[DxcnrtT]/.test(format)) ? NUMBER : UNKNOWN
  },
  printenv({ step, args }) {
    step.output =
      args.operands.length === 0
        ? UNKNOWN + PRIVATE
        : args.operands.map((name) => `${step.context.env(name) ?? UNKNOWN}\n`).join('')
  },
}

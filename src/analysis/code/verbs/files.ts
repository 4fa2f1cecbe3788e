// Library functions that read, change or delete files.
import { parentOf } from '../../../machine/paths.ts'
import { derivedFrom, hasMark, isKnown, SECRET, STAR, UNKNOWN, wildcards } from '../../../model/marks.ts'
import { copy, move, type Transfer } from '../../programs/readers/copying.ts'
import { pathOf } from '../../targets.ts'
import type { LibraryCall, Verb } from '../runtime.ts'
import { foreign, is, isObjectOf, taintOf, textOf, usable, type Value } from '../values.ts'

const PATH = 'path file name filename path_or_buf fname filepath_or_buffer'
const isUrl = (word: string): boolean => /^https?:\/\//i.test(word)
const isInput = (given: Value): boolean => typeof given === 'number' || given === '/dev/stdin' || given === 'php://stdin'

/** Every word in a value that may be a list. */
export const wordsOf = (value: Value): string[] =>
  is(value, 'list') ? value.items.flatMap(usable).flatMap((item) => (item === null ? [] : [textOf(item)])) : [textOf(value)]

function isRecursive(call: LibraryCall): boolean {
  const { recursive } = call.behaviour
  if (typeof recursive !== 'string') return recursive === true
  // Options that we cannot see may say so.
  return call.isOn(recursive) || (call.name.endsWith('.rm') && typeof call.at(1) === 'string')
}

function fetched({ step }: LibraryCall, url: string): string {
  step.contact('fetch', url)
  return step.output
}

function openFile(call: LibraryCall, word: string, mode: string): Value {
  if (isUrl(word)) return fetched(call, word)
  if (word.startsWith('php://')) return UNKNOWN
  const { step } = call
  // A mode that we cannot see is taken for the common one.
  if (/^[wx]/.test(mode)) step.write(word, 'replace', { content: '' })
  else if (mode.startsWith('a')) step.write(word, 'append', { content: '' })
  else if (mode.includes('+')) step.write(word, 'edit')
  else step.read(word)
  const [target, another] = step.targets(word)
  return foreign('File', target?.path === undefined || target.within || target.remote || another ? UNKNOWN : target.path)
}

/** Writing to an open file is no new effect, but a later statement may run what was written. */
function append(call: LibraryCall): void {
  const { at = 0 } = call.behaviour
  const file = call.at(at, 'fp stream')
  const path = isObjectOf(file, 'File') ? file.subject : call.name.startsWith('File.') ? textOf(file) : undefined
  const content = at === 0 ? call.text(1) : taintOf([call.at(0)])
  if (path === undefined) return void (call.runtime.output = derivedFrom(call.runtime.output, content))
  const { files } = call.context.inquiry
  const planned = files.planned(path)
  if (content.includes(SECRET)) call.step.write(path, 'append', { content })
  else if (planned?.kind === 'file') files.plan(path, { ...planned, content: planned.content + content })
}

function transferOf(call: LibraryCall, into: boolean): Transfer {
  return {
    sources: wordsOf(call.at(0, 'src') ?? UNKNOWN),
    destination: call.text(1, 'dst target'),
    intoFolder: into ? undefined : false,
  }
}

export const FILE_VERBS = {
  delete(call) {
    const { all, globs, of } = call.behaviour
    const isPath = (value: Value): boolean => !is(value, 'fields') && !is(value, 'closure') && typeof value !== 'number'
    const given = all ? call.values.filter(isPath) : [call.at(0, PATH) ?? UNKNOWN]
    for (const written of given.length > 0 ? given.flatMap(wordsOf) : [UNKNOWN]) {
      const word = (globs ? wildcards(written) : written) + (of === 'content' ? `/${STAR}` : '')
      // A folder that must be empty holds nothing to lose.
      if (/rmdir$|removedirs$/.test(call.name) && !isRecursive(call) && hasMark(word)) continue
      // Deleting each file of a walk empties the whole tree.
      call.step.delete(word, isRecursive(call) || word.endsWith(`${STAR}${STAR}/${STAR}`))
    }
  },
  read(call) {
    const given = call.at(0, `${PATH} files`) ?? 0
    if (isInput(given)) return call.runtime.code.input ?? UNKNOWN
    if (isUrl(textOf(given))) return fetched(call, textOf(given))
    const { step, behaviour } = call
    if (call.isOn('inplace')) return wordsOf(given).forEach((word) => step.write(word, 'edit'))
    const content = wordsOf(given)
      .map((word) => step.contentOf(step.read(word)))
      .join('')
    return behaviour.of === 'parsed' ? derivedFrom(content) : content
  },
  write(call) {
    const { at = 0, mode = 'replace', of } = call.behaviour
    const given = call.at(at, PATH)
    // Some of these also take a buffer, or no file at all.
    if (typeof given === 'number' || (of === 'known' && !/\w/.test(textOf(given)))) return
    if (isObjectOf(given, 'File') && call.name !== 'Bun.write') return append(call)
    const data = at === 0 && of !== 'known' ? call.at(1, 'data') : UNKNOWN
    const appends = textOf(call.option('flag mode')).startsWith('a') || isObjectOf(call.at(2), 'FILE_APPEND')
    const content = mode === 'create' || call.name.endsWith('truncate') ? '' : textOf(data)
    call.step.write(isObjectOf(given, 'File') ? (given.subject ?? UNKNOWN) : textOf(given), appends ? 'append' : mode, {
      content,
    })
  },
  open(call) {
    const given = call.at(0, PATH) ?? UNKNOWN
    if (isInput(given)) return call.runtime.code.input ?? UNKNOWN
    if (isObjectOf(given, 'File') || (is(given, 'foreign') && given.name.startsWith('io.'))) return given
    const mode = call.at(1, 'mode flags')
    if (call.name === 'os.open' && /O_(?:WRONLY|RDWR|TRUNC)/.test(call.step.statement.text))
      return openFile(call, textOf(given), 'w')
    return openFile(
      call,
      textOf(given),
      textOf(typeof mode === 'string' ? mode : (call.option('flags') ?? call.behaviour.of ?? 'r')),
    )
  },
  /** Perl gives the mode as a word of its own or in front of the name, and a bar makes the name a command. */
  perlOpen(call) {
    const spelled = call.values.slice(1).map(textOf).join(' ').trim()
    const [, mode = '', name = '', bar] = /^(\|-?|-\||\+?[<>]{1,2})?(?::\S+)?\s*([^]*?)(\|)?$/.exec(spelled) ?? []
    if (mode.includes('|') || bar)
      return call.step.interpret('bash', { source: name, input: mode.startsWith('|') ? UNKNOWN : undefined })
    return name.startsWith('&') ? undefined : openFile(call, name, mode === '>>' ? 'a' : mode === '>' ? 'w' : mode)
  },
  append,
  folder(call) {
    const word = call.text(0, PATH)
    // Making a folder loses nothing, so one that we cannot name is not worth a question.
    if (isKnown(word)) call.step.write(word, 'create')
  },
  copy(call) {
    const recursive = call.behaviour.recursive === true
    copy(call.step, transferOf(call, !recursive), recursive)
    return call.at(1, 'dst')
  },
  move(call) {
    move(call.step, transferOf(call, call.behaviour.of === 'into'))
    return call.at(1, 'dst target')
  },
  link(call) {
    const { at = 0 } = call.behaviour
    const { step } = call
    const [name] = step.targets(call.text(1 - at, 'dst'), false)
    if (!name) return
    step.add({ kind: 'write', target: name, mode: 'create' })
    const source = call.text(at, 'src target')
    if (!call.name.includes('symlink')) step.read(source)
    const pointsTo = name.path && pathOf(source, { ...step.context, cwd: parentOf(name.path) })
    if (name.path !== undefined && pointsTo && !name.remote) step.context.inquiry.files.link(name.path, pointsTo)
  },
  permissions(call) {
    const word = call.text(0, PATH)
    call.step.permissions(word, word.includes(STAR + STAR))
  },
  archive(call) {
    call.step.read(textOf(call.at(2, 'root_dir') ?? '.'), true)
    call.step.write(`${call.text(0, 'base_name')}.${call.text(1, 'format')}`, 'replace')
  },
  extract(call) {
    call.step.write(textOf(call.at(1, 'path extract_dir') ?? '.'), 'edit', { recursive: true })
  },
} satisfies Record<string, Verb>

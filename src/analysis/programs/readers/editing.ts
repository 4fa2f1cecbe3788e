// Programs that change a file where it is.
import { derivedFrom, plain, UNKNOWN } from '../../../model/marks.ts'
import type { Step } from '../../step.ts'
import { print, type Readers } from '../actions.ts'
import { rawWords } from './printing.ts'

/** The patch format that OpenAI's models write. */
const ENVELOPE_FILE = /^\*\*\* (Add File|Update File|Delete File|Move to): (.+)/gm
const PATCHED_FILE = /^(?:\+\+\+|---) "?([^\t\r\n"]+)/gm

/** Emptying a file that we cannot name is as bad as deleting it. */
function empty(step: Step, word: string): void {
  for (const target of step.targets(word)) {
    if (target.path === undefined || target.within?.unknown) step.danger('target.unknown', target.text)
    if (target.within) step.add({ kind: 'delete', target, recursive: false, via: step.context.via })
    else step.writeTo(target, 'replace', { content: '' })
  }
}

/** Reports the files that a unified diff changes. Returns whether it named any. */
export function applyPatch(step: Step, patch: string | undefined, strip: number): boolean {
  const text = step.context.inquiry.files.resolve(patch ?? '')
  const names = new Set(
    [...text.matchAll(PATCHED_FILE)].flatMap(([, name = '']) =>
      name === '/dev/null' ? [] : [name.split('/').slice(strip).join('/')],
    ),
  )
  for (const name of names) step.write(name, 'edit')
  return names.size > 0
}

export const EDITING: Readers = {
  touch({ step, args }) {
    for (const word of args.operands) step.write(word, 'create', { content: '' })
  },
  tee({ step, args }) {
    step.output = step.input ?? UNKNOWN
    for (const word of args.operands) step.write(word, args.has('-a --append') ? 'append' : 'replace', { content: step.output })
  },
  truncate({ step, args }) {
    for (const word of args.operands) {
      if (/^[+>]/.test(args.value('-s --size') ?? '')) step.write(word, 'append')
      else empty(step, word)
    }
  },
  shred({ step, args }) {
    step.danger('shred.target', args.operands.join(' '))
    for (const word of args.operands) empty(step, word)
  },
  dd({ step, args }) {
    const operand = (name: string): string | undefined =>
      args.operands.findLast((word) => word.startsWith(`${name}=`))?.slice(name.length + 1)
    const [from, to] = [operand('if'), operand('of')]
    step.output = derivedFrom(from === undefined ? step.input : step.contentOf(step.read(from)))
    if (to === undefined) return
    if (step.targets(to).some(({ path }) => path === undefined)) step.danger('target.unknown', to)
    step.write(to, operand('conv')?.includes('notrunc') ? 'edit' : 'replace', { content: step.output })
    step.output = ''
  },
  // A mode such as `-x` looks like an option.
  chmod({ step, args }) {
    const modeIsOption = args.has('--reference') || rawWords(step).some((word) => /^-[rwxXstia]+$/.test(word))
    const [mode = '', ...rest] = args.operands
    const recursive = args.has('-R --recursive')
    // Letting the owner read, write or run their own files takes nothing away and opens nothing up.
    const isMild = /^(?:u\+[rwxX]+|a?\+[rxX]+|\+w)$/.test(mode)
    for (const word of modeIsOption ? args.operands : rest) {
      for (const target of step.targets(word)) {
        const inside = target.path !== undefined && step.context.inquiry.places.placeOf(target.path) !== 'outside'
        step.add({
          kind: 'permissions',
          target: isMild && inside ? { ...target, within: undefined } : target,
          recursive: recursive && !(isMild && inside),
        })
      }
    }
  },
  patch({ step, args }) {
    const [original, file = args.value('-i --input')] = args.operands
    const text = file === undefined ? step.input : step.contentOf(step.read(file))
    if (args.has('--dry-run -C --check')) return
    const named = args.value('-o --output') ?? original
    if (named !== undefined) step.write(named, 'edit')
    else if (!applyPatch(step, text, Number(args.value('-p --strip') ?? 0))) step.act('local-change')
  },
  applyEnvelope({ step, args }) {
    const changes = [...(step.sourceOf(args.operands[0] ?? step.input ?? '') ?? '').matchAll(ENVELOPE_FILE)]
    for (const [at, [, verb, name = '']] of changes.entries()) {
      if (verb === 'Delete File' || changes[at + 1]?.[1] === 'Move to') step.delete(name.trim(), false)
      else step.write(name.trim(), verb === 'Update File' ? 'edit' : 'replace')
    }
  },
  sd({ step, args }) {
    for (const word of args.operands.slice(2)) {
      if (args.has('-p --preview')) step.read(word)
      else step.write(word, 'edit')
    }
    print(step, 'derived')
  },
  jq({ step, args }) {
    const words = /^(?:e|eval|ea|eval-all)$/.test(args.operands[0] ?? '') ? args.operands.slice(1) : args.operands
    const program = args.has('-f --from-file') ? '' : plain(words[0] ?? '')
    const files = args.has('--args --jsonargs')
      ? []
      : words.slice(args.has('-f --from-file') || (words.length === 1 && /\.(?:ya?ml|json|toml|xml)$/.test(program)) ? 0 : 1)
    for (const word of [...files, ...args.values('--slurpfile --rawfile').filter((_value, at) => at % 2 === 1)])
      if (word !== '-') step.read(word)
    print(step, 'derived')
    for (const [, name = ''] of program.matchAll(/(?:\$ENV\.|\benv[.(])(\w+)/g))
      step.output = derivedFrom(step.output, step.context.env(name))
    if (args.has('-i --inplace --in-place')) for (const word of files) step.write(word, 'edit')
  },
}

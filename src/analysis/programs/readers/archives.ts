// Archivers and compressors.
import type { Spec } from '../../../catalog/programs/spec.ts'
import { derivedFrom, ENCODED, plain, UNKNOWN } from '../../../model/marks.ts'
import type { Readers } from '../actions.ts'
import { parseArgs } from '../options.ts'
import { rawWords } from './printing.ts'

const TAR_COMMANDS = '-I --use-compress-program --to-command -F --info-script --new-volume-script --rsh-command'
const TAR: Spec = {
  values: `-f --file -C --directory -T --files-from -X --exclude-from --exclude --strip-components -b -H --format --transform --checkpoint-action ${TAR_COMMANDS}`,
  flags: '--create --extract --get --list --append --update --remove-files --to-stdout',
}
const COMPRESSED = /\.(?:gz|bz2|xz|zst|lz4|br)$/
const SUFFIXES: Readonly<Record<string, string>> = { bzip2: '.bz2', xz: '.xz', zstd: '.zst', lz4: '.lz4', brotli: '.br' }

/** `tar czf a.tgz src` gives its letters first, and their values after them in the same order. */
function withDashes([first = '', ...rest]: readonly string[]): string[] {
  if (first.startsWith('-')) return [first, ...rest]
  const options = Array.from(first).flatMap((letter) =>
    'fCTXbHIF'.includes(letter) ? [`-${letter}`, rest.shift() ?? ''] : [`-${letter}`],
  )
  return [...options, ...rest]
}

export const ARCHIVES: Readers = {
  tar({ step }) {
    const args = parseArgs(withDashes(rawWords(step)), TAR)
    const archive = args.value('-f --file') ?? '-'
    const actions = args.values('--checkpoint-action').flatMap((action) => /^exec=([^]*)/.exec(action)?.slice(1) ?? [])
    for (const source of [...args.values(TAR_COMMANDS), ...actions]) step.interpret('bash', { source, input: UNKNOWN })
    const { context } = step
    const packs = args.has('-c --create -r --append -u --update')
    if (packs && archive !== '-') step.write(archive, args.has('-c --create') ? 'replace' : 'edit')
    const content = packs ? UNKNOWN : derivedFrom(archive === '-' ? step.input : step.contentOf(step.read(archive)))
    for (const folder of args.values('-C --directory')) step.chdir(folder)
    step.output = content
    if (packs) {
      for (const word of [...args.operands, ...(args.has('-T --files-from') ? [UNKNOWN] : [])]) {
        step.read(word, true)
        if (args.has('--remove-files')) step.delete(word, true)
      }
    } else if (args.has('-x --extract --get') && !args.has('-O --to-stdout')) {
      step.write(args.has('-P --absolute-names') ? UNKNOWN : '.', 'edit', { recursive: true, content })
    }
    step.context = context
  },
  zip({ step, args }) {
    const [archive = '-', ...words] = args.operands
    for (const word of args.has('-d') ? [] : words) {
      step.read(word, args.has('-r -R --recurse-paths'))
      if (args.has('-m --move')) step.delete(word, args.has('-r -R --recurse-paths'))
    }
    if (archive !== '-') step.write(archive, 'edit')
  },
  compress({ step, args }) {
    const { program } = step.statement
    const expands = program.includes('un') || args.has('-d --decompress')
    const words = args.operands.filter((word) => word !== '-')
    step.output =
      derivedFrom(step.input, ...words.map((word) => step.contentOf(step.read(word, args.has('-r'))))) + (expands ? ENCODED : '')
    if (args.has('-c --stdout -t --test -l --list')) return
    const keeps = args.has('-k --keep') || (/zstd|lz4|brotli/.test(program) && !args.has('--rm'))
    for (const word of words) {
      const result = args.value('-o') ?? (expands ? word.replace(COMPRESSED, '') : word + (SUFFIXES[program] ?? '.gz'))
      const [movedTo] = step.targets(plain(result) === plain(word) ? `${word}.out` : result)
      if (movedTo) step.writeTo(movedTo, args.has('-f --force') ? 'replace' : 'append', { content: step.output })
      for (const target of keeps ? [] : step.targets(word, false))
        step.add({ kind: 'delete', target, recursive: args.has('-r'), movedTo })
    }
  },
}

// `xargs` and `parallel`: a command that is completed from a list.
import { quote } from 'shell-quote'
import { derivedFrom, hasWildcard, isKnown, UNKNOWN } from '../../../model/marks.ts'
import type { Step } from '../../step.ts'
import { isListing, type Readers } from '../actions.ts'

const MAX_ITEMS = 64

/** The items of a list, or one value that stands for all of them. */
function itemsOf(step: Step, list: string | undefined, separator: RegExp): string[] {
  if (list === undefined) return [UNKNOWN]
  const text = step.context.inquiry.files.resolve(list)
  const lines = text.split('\n').filter(Boolean)
  if (lines.length > 0 && lines.every(isListing)) return lines
  const items = text.split(separator).filter(Boolean)
  // `xargs` reads quotes and backslashes in its own way.
  return isKnown(text) && items.length <= MAX_ITEMS && (separator.source !== '\\s+' || !/['"\\]/.test(text))
    ? items
    : [derivedFrom(text)]
}

export const BATCHES: Readers = {
  xargs(invocation) {
    const { step, args } = invocation
    const file = args.value('-a --arg-file')
    const list = file === undefined ? step.input : step.contentOf(step.read(file))
    const placeholder = args.value('-I -J -i --replace') || (args.has('-i --replace') ? '{}' : undefined)
    const delimiter = args.value('-d --delimiter')
    const byLine = placeholder !== undefined || delimiter === '\n' || delimiter === '\\n'
    // How a line is cut into words decides which of them a shell takes for code, so there the whole line is judged too.
    const feedsShell = !byLine && /(?:^|\/)(?:ba|z|da|k)?sh$/.test(args.operands[0] ?? '')
    const lines = feedsShell ? itemsOf(step, list, /\n/).filter((line) => /\s/.test(line)) : []
    for (const line of lines) invocation.spawn([...args.operands, line], { via: 'xargs' })
    const items =
      delimiter && !byLine ? [derivedFrom(list)] : itemsOf(step, list, args.has('-0 --null') ? /\0/ : byLine ? /\n/ : /\s+/)
    const command = args.operands.length > 0 ? args.operands : ['echo']
    step.input = undefined
    if (placeholder === undefined && (items.length < 2 || !args.has('-n --max-args -L')))
      return invocation.wrap([...command, ...items], { via: 'xargs' })
    const complete = (item: string): string[] =>
      placeholder ? command.map((word) => word.split(placeholder).join(item)) : [...command, item]
    step.output = (items.length > 0 ? items : [UNKNOWN])
      .map((item) => invocation.spawn(complete(item), { via: 'xargs' }))
      .join('')
  },
  parallel({ step, args }) {
    const cut = args.operands.findIndex((word) => word.startsWith(':::'))
    const command = cut < 0 ? args.operands : args.operands.slice(0, cut)
    const sources = cut < 0 ? [] : args.operands.slice(cut)
    const isSimple =
      sources[0] === ':::' && !sources.slice(1).some((word) => word.startsWith(':::')) && sources.length <= MAX_ITEMS
    const items = isSimple
      ? sources.slice(1)
      : cut < 0 && !args.has('-a --arg-file')
        ? itemsOf(step, step.input, /\n/)
        : [UNKNOWN]
    if (args.has('-S --sshlogin')) step.act('outward')
    // It joins its words into a shell line, so their quoting is lost unless `-q` keeps it. Both readings are judged.
    const lines =
      command.some((word) => /\s/.test(word)) && command.length > 1
        ? [command.join(' '), quote(command).replace(/\\([{}])/g, '$1')]
        : [command.join(' ')]
    for (const line of lines) {
      for (const item of items) {
        const word = isKnown(item) && !hasWildcard(item) ? quote([item]) : item
        const filled = line.replace(/\{(\d*|[\d./#%]+|=[^]*?=)\}/g, (_whole, form: string) =>
          /^1?$/.test(form) ? word : derivedFrom(item),
        )
        step.interpret('bash', { source: line === '' ? item : filled === line ? `${line} ${word}` : filled }, { via: 'parallel' })
      }
    }
  },
}

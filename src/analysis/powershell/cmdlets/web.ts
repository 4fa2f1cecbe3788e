// Cmdlets that reach other machines.
import { derivedFrom, UNKNOWN } from '../../../model/marks.ts'
import { runProgram } from '../../programs/run.ts'
import { itemsOf, itemText, NOTHING, textOf, thingOf } from '../values.ts'
import { filesAt, type CmdletReaders } from './use.ts'

export const WEB: CmdletReaders = {
  request(use) {
    const { step, bound, input } = use
    const fields = [...(thingOf(bound.get('form')?.[0], 'table')?.entries.values() ?? [])].flat()
    const uploads = [...filesAt(use, 'infile'), ...fields.flatMap((item) => thingOf(item, 'file')?.path ?? [])]
    const data = [...(bound.get('body') ?? input ?? []), ...fields, ...uploads.map((word) => step.contentOf(step.read(word)))]
    const method = bound.text('custommethod') ?? bound.text('method') ?? (bound.values.has('form') ? 'post' : 'get')
    const reads = /^(?:get|head|options|default)$/i.test(method) && uploads.length === 0
    for (const uri of itemsOf(bound.get('uri') ?? [UNKNOWN]).map(itemText)) {
      step.contact(reads ? 'fetch' : 'send', uri, { method, body: derivedFrom(textOf(data)) })
      if (!reads && /\/_delete_by_query\b/.test(uri)) step.danger('data.drop', uri)
    }
    const saved = filesAt(use, 'outfile')
    for (const word of saved) step.write(word, 'replace', { content: step.output })
    return saved.length > 0 && !bound.may('passthru') ? NOTHING : [step.output]
  },
  sql(use) {
    const { step, bound } = use
    const options = { '-S': bound.text('serverinstance'), '-Q': bound.text('query'), '-i': filesAt(use, 'inputfile')[0] }
    runProgram(step, [
      'sqlcmd',
      ...Object.entries(options).flatMap(([option, value]) => (value === undefined ? [] : [option, value])),
    ])
  },
  transfer(use) {
    const { step, bound } = use
    const [source = UNKNOWN, destination = '.'] = [bound.text('source'), bound.text('destination')]
    if (/^https?:/i.test(destination)) return step.contact('send', destination, { body: step.contentOf(step.read(source)) })
    step.contact('fetch', source)
    step.write(destination, 'replace', { content: step.output })
  },
}

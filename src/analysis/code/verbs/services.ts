// Library functions that reach servers and databases.
import { DOWNLOADED, isKnown, UNKNOWN } from '../../../model/marks.ts'
import { judgeSql } from '../../programs/readers/sql.ts'
import { pathOf } from '../../targets.ts'
import { joinParts } from '../operators.ts'
import type { LibraryCall, Verb } from '../runtime.ts'
import { foreign, is, taintOf, textOf, type Value } from '../values.ts'

const METHOD = /^(?:get|post|put|patch|delete|head|options)$/i
const READING = /^(?:get|head|options)$/i
/** Settings that keep a database in memory, as throwaway scripts and tests do. */
const IN_MEMORY = /:memory:|sqlite:\/\/["']/

function addressOf(call: LibraryCall, given: Value | undefined): string {
  if (is(given, 'list')) return given.items.map(textOf).join(':')
  if (typeof given === 'number') return `${typeof call.at(1) === 'string' ? call.text(1) : 'localhost'}:${given}`
  if (!is(given, 'fields')) return textOf(given)
  const [url, host, port, route] = ['url', 'hostname host', 'port', 'path'].map((names) => call.option(names))
  return url === undefined
    ? `${textOf(host ?? 'localhost')}${port === undefined ? '' : `:${textOf(port)}`}${textOf(route ?? '')}`
    : textOf(url)
}

/** A database in memory, in temp or not yet made holds nothing to lose. */
function isThrowaway({ values, name, context, site }: LibraryCall): boolean {
  const file = textOf(values[0])
  if (!name.startsWith('Database.') || !isKnown(file)) return IN_MEMORY.test(site.scope.unit.source)
  if (file === '' || IN_MEMORY.test(file)) return true
  const path = context.remote === undefined ? pathOf(file, context) : undefined
  return path !== undefined && (context.inquiry.places.placeOf(path) === 'temp' || !context.inquiry.files.kindOf(path))
}

export const SERVICE_VERBS = {
  request(call) {
    const values = [...call.values]
    const base = call.name.startsWith('Client.') ? textOf(values.shift()) : ''
    const last = call.name.replace(/.*\./, '')
    const stated = last === 'request' && METHOD.test(textOf(values[0])) ? values.shift() : call.option('method')
    const [given = call.named.get('url'), second] = values
    // A request object has been reported where it was made.
    if (given === UNKNOWN + DOWNLOADED && last === 'urlopen' && second === undefined) return given
    const written = addressOf(call, given)
    const address = base === '' || /^\w+:\/\//.test(written) ? written : joinParts([base, written], false)
    const { step } = call
    if (address.startsWith('file://')) return step.contentOf(step.read(address.slice('file://'.length)))
    const takesBody =
      /^(?:post|put|patch|urlopen|Request)$/.test(last) || (last === 'request' && call.site.scope.unit.language === 'python')
    const isSettings = is(second, 'fields') && second.fields.has('headers')
    const unnamed = takesBody && !isSettings ? (second ?? undefined) : undefined
    const bodies = [...['data', 'json', 'body content files'].map((names) => call.option(names)), unnamed].filter(
      (body) => body !== undefined,
    )
    const method = stated === undefined ? (METHOD.test(last) ? last : bodies.length > 0 ? 'post' : 'get') : textOf(stated)
    const texts = bodies.flatMap((body) => (is(body, 'fields') ? [...body.fields.values()] : [body])).map(textOf)
    step.statement.input = texts.join('\n') || undefined
    const request = { method: isKnown(method) ? method : undefined, body: taintOf(bodies) }
    step.contact(READING.test(method) ? 'fetch' : 'send', address.startsWith('/') ? undefined : address, request)
    if (call.behaviour.of === 'download' && second !== undefined) step.write(textOf(second), 'replace', { content: step.output })
    return step.output
  },
  client: (call) =>
    foreign(
      'Client',
      textOf(call.behaviour.of === 'host' ? call.at(0, 'host') : (call.option('base_url baseURL prefixUrl') ?? '')),
    ),
  database(call) {
    const address = call.text(0, 'database url')
    return /^(?!sqlite)[\w+]+:\/\//.test(address)
      ? foreign('Server')
      : foreign('Database', address.replace(/^sqlite[\w+]*:\/{2,3}/, ''))
  },
  sql(call) {
    const text = call.text(1, 'sql query')
    // Methods of these names take other things too, so a line has to start as SQL does.
    const isSql = /(?:^|;|\*\/)[ \t]*(?:drop|truncate|delete\s+from|alter\s+table|update\s+\S+\s+set)\s/im.test(text)
    if (isSql && !isThrowaway(call)) judgeSql(call.step, text)
    return call.name.startsWith('Database.') ? foreign('Database', call.text(0)) : UNKNOWN
  },
  danger(call) {
    const filter = call.at(1)
    // With a filter, it deletes only some rows.
    if (call.behaviour.all && filter !== undefined && !(is(filter, 'fields') && filter.fields.size === 0)) return
    if (call.behaviour.needs?.test(call.site.scope.unit.source) === false || isThrowaway(call)) return
    call.step.danger(call.behaviour.of ?? '', call.name.replace(/.*\./, ''))
  },
} satisfies Record<string, Verb>

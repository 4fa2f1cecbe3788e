// HTTP clients: the method and address of each request, the files that it sends, and where the answer goes.
import { isLoopback } from '../../../catalog/network.ts'
import { FORGE_SERVERS } from '../../../catalog/programs/services/forges.ts'
import { CURL_BODIES, CURL_OUTPUTS } from '../../../catalog/programs/services/network.ts'
import { derivedFrom, display, isKnown, plain, UNKNOWN } from '../../../model/marks.ts'
import { parseAddress } from '../../address.ts'
import type { Step } from '../../step.ts'
import { nameOperation, type Readers } from '../actions.ts'
import { parseSql } from './sql.ts'

const READING_METHOD = /^(?:GET|HEAD|OPTIONS)$/i
/** A header or query parameter that signs the request. A secret anywhere else in it is being sent away. */
const CREDENTIAL = /^[\w-]{0,40}(?:auth|key|token|secret|cookie|password|sig|appid)[\w-]{0,40}\s*[:=]/i
const PURGE_ROUTE =
  /\/(?:_delete_by_query|_?(?:purge|prune|flush|wipe|truncate|drop)(?:[_-]?(?:all|db|data|database))?|delete[_-]?(?:all|series))\/?$/i
/** Elasticsearch, CouchDB, Qdrant, Meilisearch and InfluxDB, where deleting a short route drops a whole index or database. */
const STORE_PORTS = new Set([9200, 5984, 6333, 7700, 8086])
const DESTRUCTIVE_MUTATION = /^(?:delete|destroy|purge)(?!\w*(?:Comment|Review|Label|Reaction))|[a-z](?:Delete|Destroy)$/
/** Things on a forge that are quickly made again. */
const SLIGHT_ROUTE =
  /\/(?:comments|notes|labels|reactions|assignees|requested_reviewers|reviews|caches|subscription|starred)(?:\/|$)/

/** The fields that the mutations of a GraphQL document call. Undefined when it only asks. */
function mutationsIn(document: string): string[] | undefined {
  let code = document.replace(/"""[^]*?"""|"(?:[^"\\]|\\.)*"|#.*/g, '""')
  if (!/\bmutation\b/.test(code)) return /^\s*(?:query\b|fragment\b|\{)/.test(code) ? undefined : []
  code = code.replace(/\([^()]*\)/g, ' ').replace(/\b\w+\s*:/g, ' ')
  const fields: string[] = []
  let depth = 0
  for (const [token] of code.matchAll(/[{}]|\w+/g)) {
    if (token === '{' || token === '}') depth += token === '{' ? 1 : -1
    else if (depth === 1) fields.push(token)
  }
  return fields
}

function judgeLoss(step: Step, method: string, url: string, body: string): void {
  const { host, port, route = '/' } = parseAddress(url)
  const subject = `${method} ${host ?? '…'}${route}`
  const isStore = STORE_PORTS.has(port ?? 0) || /^\/(?:_all|[^/*]*\*[^/]*)\/?$/.test(route)
  // ClickHouse takes SQL as the whole body, and other services as a field.
  const sql =
    /"(?:query|sql)"\s*:\s*"((?:[^"\\]|\\.)*)"|^(?:q|query|sql)=([^&]*)|^(\s*(?:drop|truncate)\s+(?:table|database)\b[^]*)/i
      .exec(body)
      ?.slice(1)
      .find(Boolean)
  if (PURGE_ROUTE.test(route) || (sql !== undefined && parseSql(sql).some(({ does }) => does === 'destroys')))
    step.danger('data.drop', subject)
  else if (method === 'DELETE' && isStore && !route.includes('/_doc/')) step.danger('data.drop', subject)
  else if (host !== undefined && isLoopback(host)) return
  else if (method === 'DELETE' && !SLIGHT_ROUTE.test(route)) step.danger('cloud.delete', subject)
  else if (
    /\bmutation\b/.test(body) &&
    mutationsIn(/"query"\s*:\s*"((?:[^"\\]|\\.)*)"/.exec(body)?.[1]?.replace(/\\n/g, ' ').replaceAll('\\"', '"') ?? '')?.some(
      (name) => DESTRUCTIVE_MUTATION.test(name),
    )
  )
    step.danger('cloud.delete', subject)
}

/** `body` is undefined for a request without one. */
function request(
  step: Step,
  method: string | undefined,
  word: string,
  body: string | undefined,
  headers: readonly string[] = [],
): void {
  const url = plain(word)
  if (/^file:/i.test(url)) {
    const path = url.replace(/^file:(?:\/\/[^/]*)?/i, '')
    return body === undefined ? void (step.output = step.contentOf(step.read(path))) : step.write(path, 'replace')
  }
  const verb = display(method ?? (body === undefined ? 'GET' : 'POST')).toUpperCase()
  const [place = '', ...parameters] = url.split(/[?&]/)
  const shown = [
    place.replace(/\/\/[^/]*@|\/bot[^/]*/, ''),
    ...[...parameters, ...headers].filter((part) => !CREDENTIAL.test(part)),
  ]
  const reads = READING_METHOD.test(verb) && body === undefined
  step.contact(reads ? 'fetch' : 'send', url, { method: verb, body: derivedFrom(body, ...shown) })
  if (!reads) judgeLoss(step, verb, url, body ?? '')
}

/** The text that `@file` or `@-` stands for. */
const contentAt = (step: Step, word: string): string =>
  word === '-' || word === '.' ? (step.input ?? '') : step.contentOf(step.read(word))

const joined = (parts: readonly string[]): string | undefined => (parts.length > 0 ? parts.join('&') : undefined)
const fileNameOf = (url: string): string =>
  plain(url)
    .replace(/[?#].*/, '')
    .replace(/^(?:\w+:\/\/)?[^/]*/, '')
    .replace(/^.*\//, '') || 'index.html'
const inFolder = (folder: string | undefined, name: string): string =>
  folder === undefined || name.startsWith('/') ? name : `${folder}/${name}`

function save(step: Step, word: string, mode: 'replace' | 'append' = 'replace'): void {
  if (word === '-' || word === '/dev/stdout') return
  step.write(word, mode, { content: step.output })
}

export const HTTP: Readers = {
  curl({ step, args }, operands) {
    const urls = [...operands, ...args.values('--url')]
    const data = args.values(CURL_BODIES).map((word) => {
      const file = /^[\w-]*@([^]+)/.exec(word)?.[1]
      return file !== undefined && (word.startsWith('@') || args.values('--data-urlencode').includes(word))
        ? contentAt(step, file)
        : word
    })
    const fields = args.values('-F --form').map((word) => {
      const file = /^[^=]*=[@<]"?([^;"]+)/.exec(word)?.[1]
      return file === undefined ? word : contentAt(step, file)
    })
    const uploads = args.values('-T --upload-file').map((word) => contentAt(step, word))
    const parts = [...data, ...args.values('--data-raw --form-string'), ...fields, ...uploads]
    const headers = args.values('-H --header').map((word) => (word.startsWith('@') ? contentAt(step, word.slice(1)) : word))
    const inQuery = args.has('-G --get')
    const method = args.value('-X --request') ?? (args.has('-I --head') ? 'HEAD' : uploads.length > 0 ? 'PUT' : undefined)
    // Its settings file can hold any option, and these send the request somewhere else than its address says.
    if (args.has('-K --config -Q --quote --resolve --connect-to')) step.act('unknown')
    for (const word of args.values('-K --config')) contentAt(step, word)
    for (const proxy of args.values('-x --proxy --socks5 --socks5-hostname')) if (proxy !== '') step.contact('fetch', proxy)
    const extras = [...headers, ...args.values('--url-query -A --user-agent -e --referer'), ...(inQuery ? parts : [])]
    for (const url of urls) request(step, method, url, inQuery ? undefined : joined(parts), extras)
    const named = args.has('-O --remote-name --remote-name-all')
      ? urls.map((url) => (args.has('-J') ? `${UNKNOWN}.download` : fileNameOf(url)))
      : []
    const outputs = [...args.values('-o --output'), ...named]
    for (const word of outputs) save(step, inFolder(args.value('--output-dir'), word))
    for (const word of args.values(CURL_OUTPUTS)) save(step, word)
  },
  wget({ step, args }, urls) {
    const files = args.values('--post-file --body-file').map((word) => contentAt(step, word))
    const body = joined([...args.values('--post-data --body-data'), ...files])
    const listed = args.values('-i --input-file').map((word) => derivedFrom(contentAt(step, word)))
    for (const url of [...urls, ...listed]) request(step, args.value('--method'), url, body, args.values('--header'))
    const [document, folder] = [args.value('-O --output-document'), args.value('-P --directory-prefix')]
    for (const word of args.values('-o --output-file')) save(step, word)
    for (const word of args.values('-a --append-output')) save(step, word, 'append')
    if (document !== undefined) return save(step, document)
    if (args.has('--spider')) return
    if (args.has('-r --recursive -m --mirror') || listed.length > 0) return step.write(folder ?? '.', 'create')
    // It gives a new name to a file that is there already, unless told to refresh it.
    for (const url of urls) save(step, inFolder(folder, fileNameOf(url)), args.has('-N --timestamping') ? 'replace' : 'append')
  },
  httpie({ step, args }, words) {
    const method = words.length > 1 && /^[a-z]+$/i.test(words[0] ?? '') ? words[0] : undefined
    const [url, ...items] = words.slice(method === undefined ? 0 : 1)
    if (url === undefined || args.has('--offline')) return
    const [headers, fields] = [[] as string[], args.values('--raw')]
    for (const item of items) {
      const [, separator = '', value = ''] = /(:=@|=@|==|:=|[=@:])([^]*)/.exec(item) ?? []
      if (separator === ':' || separator === '==') headers.push(item)
      else fields.push(separator.endsWith('@') ? contentAt(step, value.replace(/;type=.*/, '')) : item)
    }
    if (step.input !== undefined && !args.has('-I --ignore-stdin')) fields.push(step.input)
    request(step, method, url.replace(/^:(?=\d)/, 'localhost:').replace(/^:(?=\/|$)/, 'localhost'), joined(fields), headers)
    const output = args.value('-o --output') ?? (args.has('-d --download') ? fileNameOf(url) : undefined)
    if (output !== undefined) save(step, output)
  },
  forgeApi({ step, args }, [endpoint = '']) {
    const typed = args
      .values('-F --field')
      .map((word) => word.replace(/^([^=]*=)@([^]+)/, (_whole, name: string, file: string) => name + contentAt(step, file)))
    const inputs = args.values('--input').map((word) => contentAt(step, word))
    const fields = [...args.values('-f --raw-field'), ...typed, ...inputs]
    const host = args.value('--hostname')
    const server = host === undefined ? FORGE_SERVERS[step.statement.program] : `https://${host}`
    const url = /^https?:/.test(endpoint) ? plain(endpoint) : `${server}/${plain(endpoint).replace(/^\//, '')}`
    const method = display(args.value('-X --method') ?? (fields.length > 0 ? 'POST' : 'GET')).toUpperCase()
    const isGraph = /^\/?graphql$/.test(endpoint)
    const document = step.context.inquiry.files.resolve(
      fields.find((field) => field.startsWith('query='))?.slice('query='.length) ?? '',
    )
    const mutations = isGraph ? mutationsIn(document) : undefined
    if (isGraph ? !mutations : READING_METHOD.test(method)) {
      const isOwnServer = url.startsWith(`${server}/`)
      return step.contact(isOwnServer ? 'query' : 'fetch', url, { method, body: derivedFrom(...fields) })
    }
    nameOperation(step, mutations ?? [])
    step.contact('send', url, { method, body: derivedFrom(...fields) })
    const branch = /\/git\/refs\/heads\/(.+)$/.exec(url)?.[1]
    const mode = method === 'DELETE' ? 'delete' : fields.includes('force=true') ? 'force' : undefined
    if (branch !== undefined && mode)
      step.add({ kind: 'git-push', remote: 'origin', branch: isKnown(branch) ? branch : undefined, mode })
    else if (mutations?.some((name) => DESTRUCTIVE_MUTATION.test(name))) step.danger('cloud.delete', mutations.join(', '))
    else if (method === 'DELETE') judgeLoss(step, method, url, '')
  },
}

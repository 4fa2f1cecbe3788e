// A command's redirections: what it is fed, which files it writes, and whether its output still reaches the agent.
import type { Redirection } from 'unbash'
import { derivedFrom, display, plain, UNKNOWN } from '../../model/marks.ts'
import type { Step } from '../step.ts'
import type { Expander } from './words.ts'

export interface Redirect {
  readonly word: string
  readonly mode: 'read' | 'replace' | 'append'
  /** It takes standard input or standard output, rather than another descriptor. */
  readonly standard: boolean
}

export interface Redirects {
  readonly files: readonly Redirect[]
  /** The text of a here-document or here-string. */
  readonly text: string | undefined
  /** Undefined when standard output stays where it was. */
  readonly captured: boolean | undefined
}

const NO_REDIRECTS: Redirects = { files: [], text: undefined, captured: undefined }
const SOCKET = /^\/dev\/(?:tcp|udp)\/([^/]+)\/([^/]+)$/
const TERMINAL = /^(?:2|\/dev\/(?:stderr|tty))$/

export function expandRedirects(nodes: readonly Redirection[], expander: Expander): Redirects {
  if (nodes.length === 0) return NO_REDIRECTS
  const files: Redirect[] = []
  let text: string | undefined
  let captured: boolean | undefined
  for (const node of nodes) {
    if (node.type === 'HereDoc') {
      const body =
        node.delimiter?.quoted || !node.body.parts
          ? node.body.text
          : plain(expander.join([{ type: 'DoubleQuoted', pos: 0, end: 0, text: '', parts: node.body.parts as never }]))
      text = node.operator === '<<-' ? body.replace(/^\t+/gm, '') : body
      continue
    }
    const word = expander.pattern(node.target)
    if (node.type === 'HereString') {
      text = `${plain(word)}\n`
      continue
    }
    const isInput = node.operator === '<' || node.operator === '<&'
    const descriptor = node.descriptor
      ? node.descriptor.type === 'FileDescriptor'
        ? node.descriptor.value
        : -1
      : isInput
        ? 0
        : 1
    if (descriptor === 1 && word !== '1' && word !== '/dev/stdout') captured = !TERMINAL.test(word)
    if (node.operator.endsWith('&') && /^\d*-?$/.test(word)) continue
    const mode = isInput ? 'read' : node.operator.endsWith('>>') || node.operator === '<>' ? 'append' : 'replace'
    files.push({ word, mode, standard: descriptor === (isInput ? 0 : 1) })
  }
  return { files, text, captured }
}

/** Reports the files that are read, and returns what standard input then holds. */
export function openInput(step: Step, { files, text }: Redirects, piped: string | undefined): string | undefined {
  let input = text ?? piped
  if (files.length > 0) step.statement.redirects = files.map(({ word }) => display(word))
  for (const { word, mode, standard } of files) {
    if (mode !== 'read') continue
    const [, host, port] = SOCKET.exec(word) ?? []
    if (host) step.contact('fetch', `${host}:${port}`)
    const content = host ? step.output : step.contentOf(step.read(word))
    if (standard) input = content
  }
  return input
}

/** Reports the files that are written, and takes from the step's output what went to them. */
export function writeOutput(step: Step, { files, captured }: Redirects): void {
  const { output } = step
  for (const { word, mode, standard } of files) {
    if (mode === 'read') continue
    const [, host, port] = SOCKET.exec(word) ?? []
    if (host) step.contact('send', `${host}:${port}`, { body: derivedFrom(output) })
    else step.write(word, mode, { content: standard ? output : UNKNOWN })
    // A shell whose streams are a socket takes its commands from there.
    if (host && /^(?:ba|z|da|k)?sh$/.test(step.statement.program)) step.danger('code.downloaded', host)
  }
  if (captured) step.output = ''
}

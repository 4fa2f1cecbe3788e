// Reads one YAML document, and remembers the line of each key and list entry.
import {
  COLLECTION_STYLE,
  constructFromEvents,
  EVENT_ID,
  FAILSAFE_SCHEMA,
  getScalarValue,
  mergeTag,
  nullCoreTag,
  parseEvents,
  SCALAR_STYLE,
  YAMLException,
  type Event,
  type Schema,
} from 'js-yaml'
import type { Wording } from '../model/language.ts'
import type { Problem } from '../model/problem.ts'
import { UNREADABLE, YAML_FAULTS } from '../text/config.ts'
import type { Origin } from './report.ts'

export const MAX_FILE_BYTES = 1024 * 1024
const MAX_ALIASES = 1000
/** Aliases can make a small file stand for a huge document. */
const MAX_VALUES = 1_000_000
/** To YAML these are letters, so where a blank has meaning they change the document's shape. */
const ODD_BLANK = /(?:^[ -]*|:)[\u00a0\u3000]/m
/** Scalars stay text, so that `1.10` and `007` reach a pattern as they were typed. */
const TEXT_SCHEMA = FAILSAFE_SCHEMA.withTags(nullCoreTag, mergeTag)

export type Yaml =
  { readonly value: unknown; readonly origin: Origin; readonly problem?: undefined } | { readonly problem: Problem }

interface Node {
  readonly offset: number
  readonly children: Map<string, Node>
}

interface Frame {
  readonly node: Node
  readonly kind: 'list' | 'flow-list' | 'map'
  /** In a map, the entry whose value comes next. */
  entry?: Node
}

/** The tree of offsets, and the first scalar that would be read otherwise than it was meant. */
function outline(text: string, events: readonly Event[]): { root: Node; fault?: [number, Wording] } {
  const top: Node = { offset: 0, children: new Map() }
  const stack: Frame[] = [{ node: top, kind: 'list' }]
  let fault: [number, Wording] | undefined
  for (const event of events) {
    const frame = stack.at(-1)
    if (event.type === EVENT_ID.DOCUMENT || !frame) continue
    if (event.type === EVENT_ID.POP) {
      if (stack.length > 1) stack.pop()
      continue
    }
    const start =
      event.type === EVENT_ID.SCALAR ? event.valueStart : event.type === EVENT_ID.ALIAS ? event.anchorStart : event.start
    const scalar = event.type === EVENT_ID.SCALAR ? getScalarValue(text, event) : ''
    const node = frame.entry ?? { offset: start < 0 ? frame.node.offset : start, children: new Map() }
    if (!frame.entry) frame.node.children.set(frame.kind === 'map' ? scalar : String(frame.node.children.size), node)
    frame.entry = frame.kind === 'map' && !frame.entry ? node : undefined
    if (event.type === EVENT_ID.MAPPING) stack.push({ node, kind: 'map' })
    if (event.type === EVENT_ID.SEQUENCE) stack.push({ node, kind: event.style === COLLECTION_STYLE.FLOW ? 'flow-list' : 'list' })
    if (event.type !== EVENT_ID.SCALAR) continue
    const mark = event.style === SCALAR_STYLE.PLAIN && (frame.kind === 'flow-list' ? /^[“‘]|，/ : /^[“‘［【]/).exec(scalar)?.[0]
    if (mark) fault ??= [start, YAML_FAULTS.typography(mark)]
    if (event.style === SCALAR_STYLE.PLAIN && ODD_BLANK.test(scalar)) fault ??= [start, YAML_FAULTS.blank]
    if (event.tagStart >= 0 && text[event.tagStart + 1] !== '!') fault ??= [event.tagStart, YAML_FAULTS.unquoted]
  }
  return { root: top.children.get('0') ?? top, fault }
}

function lineFinder(text: string): (offset: number) => number {
  const breaks = Array.from(text.matchAll(/\r\n?|\n/g), ({ index }) => index)
  return (offset) => {
    let [low, high] = [0, breaks.length]
    while (low < high) {
      const middle = (low + high) >> 1
      if ((breaks[middle] ?? 0) < offset) low = middle + 1
      else high = middle
    }
    return low + 1
  }
}

function isTooLarge(value: unknown): boolean {
  const queue = [value]
  for (const part of queue) {
    if (typeof part === 'object' && part !== null) for (const child of Object.values(part)) queue.push(child)
    if (queue.length > MAX_VALUES) return true
  }
  return false
}

/** A file with nothing but comments has the value undefined. */
export function readYaml(text: string, file: string, schema: Schema = TEXT_SCHEMA): Yaml {
  const lineAt = lineFinder(text)
  const broken = (message: Wording, line?: number): Yaml => ({ problem: { severity: 'error', file, line, message } })
  try {
    const events = parseEvents(text, {})
    const { root, fault } = outline(text, events)
    if (fault) return broken(fault[1], lineAt(fault[0]))
    const documents = constructFromEvents(events, { source: text, schema, maxAliases: MAX_ALIASES })
    const [value, ...more] = documents.filter((document) => document !== null)
    if (more.length > 0) return broken(YAML_FAULTS.documents)
    if (isTooLarge(value)) return broken(UNREADABLE['too-large'])
    const origin: Origin = (path) => ({
      file,
      line: lineAt(path.reduce((node, step) => node.children.get(String(step)) ?? node, root).offset),
    })
    return { value, origin }
  } catch (error) {
    if (!(error instanceof YAMLException)) return broken(YAML_FAULTS.syntax(String(error)))
    const [fence, blank] = [text.search(/^```/m), text.search(ODD_BLANK)]
    if (fence >= 0) return broken(YAML_FAULTS.fence, lineAt(fence))
    if (blank >= 0) return broken(YAML_FAULTS.blank, lineAt(blank))
    const unquoted = /unidentified alias|name of an alias|tag (name|suffix)/.test(error.reason)
    return broken(unquoted ? YAML_FAULTS.unquoted : YAML_FAULTS.syntax(error.reason), error.mark && error.mark.line + 1)
  }
}

// What a test says about a file's name, so that `if name.endswith('.tmp')` picks some files of a listing and not all.
import { isKnown, STAR } from '../../model/marks.ts'
import type { Node } from './syntax/tree.ts'
import { is, optionsOf, textOf, union, type Value } from './values.ts'

/** A variable holds a file name that fits one of these patterns. */
export interface NameTest {
  readonly variable: string
  readonly patterns: readonly string[]
}

const keyOf = (node: Node): unknown => (node.kind === 'member' && node.key.kind === 'literal' ? node.key.value : undefined)

/** The variable behind `name`, `entry.name`, `name.lower()` or `str(path)`. */
function variableOf(node: Node | undefined): string | undefined {
  if (node?.kind === 'name') return node.name
  if (node?.kind === 'member' && /^(?:name|path)$/.test(String(keyOf(node)))) return variableOf(node.object)
  if (node?.kind !== 'call') return undefined
  const { callee, args } = node
  if (callee.kind === 'member' && /^(?:lower|toLowerCase)$/.test(String(keyOf(callee)))) return variableOf(callee.object)
  return (callee.kind === 'name' && callee.name === 'str') || keyOf(callee) === 'basename'
    ? variableOf(args[0]?.value)
    : undefined
}

/** The variable that a path expression ends in: `join(folder, name)`, `folder / name`. */
export function tailOf(node: Node | undefined): string | undefined {
  if (node?.kind === 'binary') return /^[+/]$/.test(node.operator) ? variableOf(node.right) : undefined
  if (node?.kind === 'template') return variableOf(node.parts.findLast((part) => part.kind !== 'literal' || part.value !== ''))
  return node?.kind === 'call' && node.args.length > 1 ? variableOf(node.args.at(-1)?.value) : undefined
}

/** The variable behind `path.suffix` or `extname(name)`. */
function extensionOf(node: Node): string | undefined {
  if (node.kind === 'member' && keyOf(node) === 'suffix') return variableOf(node.object)
  if (node.kind === 'member' && keyOf(node) === 1) return extensionOf(node.object)
  if (node.kind !== 'call') return undefined
  if (node.callee.kind === 'member' && /^(?:lower|toLowerCase)$/.test(String(keyOf(node.callee))))
    return extensionOf(node.callee.object)
  return /^(?:extname|splitext)$/.test(String(keyOf(node.callee))) ? variableOf(node.args[0]?.value) : undefined
}

/** What is known about file names when `test` comes out as `holds`. `valueOf` is only given literals and variables. */
export function nameTests(test: Node, holds: boolean, valueOf: (node: Node) => Value): NameTest[] {
  const about = (variable: string | undefined, node: Node | undefined, before: string, after: string): NameTest[] => {
    const isSimple = (each: Node): boolean =>
      each.kind === 'literal' ||
      each.kind === 'name' ||
      (each.kind === 'list' && each.items.every(({ value }) => isSimple(value)))
    if (variable === undefined || !node || !isSimple(node)) return []
    const texts = optionsOf(valueOf(node))
      .flatMap((value) => (is(value, 'list') ? value.items : [value]))
      .map(textOf)
    const usable = texts.length > 0 && texts.every((text) => isKnown(text) && /^[^/]+$/.test(text))
    return usable ? [{ variable, patterns: texts.map((text) => before + text + after) }] : []
  }
  if (test.kind === 'unary' && test.operator === 'not') return nameTests(test.value, !holds, valueOf)
  if (test.kind === 'call' && holds) {
    const { callee, args } = test
    const [method, first] = [String(keyOf(callee)).toLowerCase(), args[0]?.value]
    if (method === 'fnmatch')
      return about(variableOf(first), args[1]?.value, '', '').map((each) => ({
        ...each,
        patterns: each.patterns.map((text) => text.replaceAll('*', STAR)),
      }))
    if (callee.kind !== 'member') return []
    if (method === 'includes') return about(variableOf(callee.object), first, STAR, STAR)
    if (method === 'test' && callee.object.kind === 'call') {
      const [source] = callee.object.args
      const endings =
        source?.value.kind === 'literal' ? /^\\\.\(?(?:\?:)?([\w|]+)\)?\$$/.exec(String(source.value.value))?.[1] : undefined
      const variable = variableOf(first)
      return endings && variable ? [{ variable, patterns: endings.split('|').map((ending) => `${STAR}.${ending}`) }] : []
    }
    if (method === 'endswith') return about(variableOf(callee.object), first, STAR, '')
    return method === 'startswith' ? about(variableOf(callee.object), first, '', STAR) : []
  }
  if (test.kind !== 'binary') return []
  const { operator, left, right } = test
  if (operator === '&&' || operator === '||') {
    const [first, second] = [nameTests(left, holds, valueOf), nameTests(right, holds, valueOf)]
    if (holds === (operator === '&&')) return [...first, ...second]
    const [one, another] = [first[0], second[0]]
    return one && one.variable === another?.variable ? [{ ...one, patterns: [...one.patterns, ...another.patterns] }] : []
  }
  if (operator !== (holds ? '==' : '!=') && operator !== (holds ? 'in' : 'not in')) return []
  if (left.kind === 'literal' && operator.endsWith('in')) return about(variableOf(right), left, STAR, STAR)
  return [...about(variableOf(left), right, '', ''), ...about(extensionOf(left), right, STAR, '')]
}

/** Narrows the wildcard that a listing left at the end of a name. Any other value stays as it is. */
export function narrow(value: Value, patterns: readonly string[]): Value {
  const narrowOne = (option: Value): Value[] => {
    const text = is(option, 'foreign') ? option.subject : option
    if (typeof text !== 'string') return [option]
    const cut = text.lastIndexOf('/') + 1
    const name = text.slice(cut)
    if (name !== STAR && !(name.length > 1 && name.indexOf(STAR) === name.lastIndexOf(STAR) && name.includes(STAR)))
      return [option]
    return patterns.map((pattern) => {
      // A start and an ending combine; two of a kind might overlap, so the first one stands.
      const combines =
        name === STAR ||
        (name.endsWith(STAR) && pattern.lastIndexOf(STAR) === 0) ||
        (name.startsWith(STAR) && pattern.indexOf(STAR) === pattern.length - 1)
      const path = combines ? text.slice(0, cut) + name.replace(STAR, () => pattern) : text
      return is(option, 'foreign') ? { ...option, subject: path } : path
    })
  }
  return union(optionsOf(value).flatMap(narrowOne))
}

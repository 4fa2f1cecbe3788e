// Lowers JavaScript, TypeScript and JSX. The source may be a module, a script, or the body of an async function.
import { tsPlugin } from '@sveltejs/acorn-typescript'
import { Parser } from 'acorn'
import type { AnyNode, Class, Function as AnyFunction, ImportDeclaration, Options, Program, TemplateLiteral } from 'acorn'
import { hasMark } from '../../../model/marks.ts'
import { binary, block, call, importOf, literal, maybe, member, named, NOTHING, other } from './tree.ts'
import type { Item, Node, Span, Syntax } from './tree.ts'

const OPTIONS: Options = {
  ecmaVersion: 'latest',
  allowReturnOutsideFunction: true,
  allowAwaitOutsideFunction: true,
  allowImportExportEverywhere: true,
}
const NODES_PER_CHAR = 2

/** The TypeScript plugin backtracks, which takes exponential time on some input. */
function bounded(Base: typeof Parser): typeof Parser {
  const Open = Base as unknown as new (...args: never[]) => { input: string; startNode(): unknown }
  class Bounded extends Open {
    started = 0

    override startNode(): unknown {
      if (++this.started > NODES_PER_CHAR * (this.input.length + 500)) throw new Error('The parser makes no progress')
      return super.startNode()
    }
  }
  return Bounded as unknown as typeof Parser
}

/** Cheapest first. `<T>x` is a cast in one and an element in the other. */
const DIALECTS: readonly (readonly [typeof Parser, Options])[] = [
  [Parser, { ...OPTIONS, sourceType: 'script' }],
  [Parser.extend(tsPlugin(), bounded), { ...OPTIONS, sourceType: 'module', locations: true }],
  [Parser.extend(tsPlugin({ jsx: true }), bounded), { ...OPTIONS, sourceType: 'module', locations: true }],
]
const HOISTED = /^(?:FunctionDeclaration|ImportDeclaration)$/
const TYPE_FIELDS = /^(?:loc|typeAnnotation|typeParameters|typeArguments|returnType)$/

// A mark is not a letter, so the parser gets one from an unused script in its place.
const SHIFT = 0xfdd0 - 0xa6a0
const shifted = (text: string, range: RegExp, by: number): string =>
  text.replace(range, (letter) => String.fromCharCode(letter.charCodeAt(0) + by))

const spanOf = ({ start, end }: AnyNode): Span => ({ from: start, to: end })
const declare = (target: Node, value: Node): Node => ({ kind: 'assign', target, value, declares: 'block' })
const isNode = (value: unknown): value is AnyNode => typeof (value as AnyNode | null)?.type === 'string'

class Lowering {
  readonly #source: string
  readonly #marked: boolean

  constructor(source: string, marked: boolean) {
    this.#source = source
    this.#marked = marked
  }

  #text(text: string): string {
    return this.#marked ? shifted(text, /[\uA6A0-\uA6AA]/g, SHIFT) : text
  }

  #items(nodes: readonly (AnyNode | null)[]): Item[] {
    return nodes.map((node) =>
      node?.type === 'SpreadElement' || node?.type === 'RestElement'
        ? { value: this.lower(node.argument), spread: 'items' }
        : { value: this.lower(node) },
    )
  }

  #key(key: AnyNode, computed: boolean): Node {
    return !computed && 'name' in key ? literal(this.#text(key.name)) : this.lower(key)
  }

  #block(nodes: readonly AnyNode[], scoped: boolean): Node {
    const isHoisted = (node: AnyNode): boolean => HOISTED.test((('declaration' in node && node.declaration) || node).type)
    const ordered = [...nodes.filter(isHoisted), ...nodes.filter((node) => !isHoisted(node))]
    return { kind: 'block', parts: ordered.map((node) => this.lower(node)), scoped }
  }

  #template({ quasis, expressions }: TemplateLiteral, quoted: boolean): Node {
    const parts = quasis.flatMap(({ value }, at): Node[] => {
      const text = literal(this.#text(value.cooked ?? value.raw))
      const part = expressions[at] && this.lower(expressions[at])
      return part ? [text, quoted ? { kind: 'unary', operator: 'quote', value: part } : part] : [text]
    })
    return { kind: 'template', parts }
  }

  #function(node: AnyFunction, isPrivate = false): Node {
    const body = this.lower(node.body)
    const self = node.type === 'ArrowFunctionExpression' ? undefined : 'this'
    const params = this.#items(node.params)
    return {
      kind: 'function',
      params,
      self,
      isPrivate,
      body: node.expression ? { kind: 'leave', how: 'return', value: body } : body,
    }
  }

  #class({ superClass, body }: Class): Node {
    const parts = body.body.map((part) => {
      if (!('key' in part) || !('name' in part.key)) return other(...this.#children(part))
      return declare(named(part.key.name), this.lower(part.value))
    })
    return { kind: 'class', bases: superClass ? [this.lower(superClass)] : [], body: block(parts) }
  }

  #import(node: ImportDeclaration): Node {
    if ('importKind' in node && node.importKind === 'type') return NOTHING
    const module = importOf(this.lower(node.source), spanOf(node))
    const bindings = node.specifiers.map((each) => {
      const key = each.type === 'ImportSpecifier' ? this.#key(each.imported, false) : undefined
      const whole = each.type === 'ImportDefaultSpecifier' ? member(module, 'default') : module
      return declare(named(each.local.name), key ? { kind: 'member', object: module, key } : whole)
    })
    return bindings.length > 0 ? block(bindings) : module
  }

  #children(node: AnyNode): Node[] {
    const values = Object.entries(node).flatMap(([key, value]) => (TYPE_FIELDS.test(key) ? [] : value))
    return values.filter(isNode).map((child) => this.lower(child))
  }

  /** The nodes that only TypeScript has. */
  #typed(node: AnyNode): Node {
    const { expression, parameter, id, moduleReference } = node as unknown as Record<string, AnyNode | undefined>
    const type: string = node.type
    if (type === 'TSExternalModuleReference') return importOf(this.lower(expression), spanOf(node))
    if (moduleReference) return declare(this.lower(id), this.lower(moduleReference))
    if (type === 'TSInterfaceDeclaration' || type === 'TSTypeAliasDeclaration') return NOTHING
    return expression || parameter ? this.lower(expression ?? parameter) : other(...this.#children(node))
  }

  lower(node: AnyNode | null | undefined): Node {
    if (!node) return NOTHING
    switch (node.type) {
      case 'Identifier':
        return node.name === 'undefined' ? NOTHING : named(this.#text(node.name))
      case 'ThisExpression':
        return named('this')
      case 'MetaProperty':
        return named(`${node.meta.name}.${node.property.name}`)
      case 'Literal':
        if (node.regex) return call(named('RegExp'), [literal(node.regex.pattern)], spanOf(node))
        return node.bigint
          ? other()
          : literal(typeof node.value === 'string' ? this.#text(node.value) : (node.value as number | null))
      case 'TemplateLiteral':
        return this.#template(node, false)
      case 'TaggedTemplateExpression': {
        const quoted = /\$(?:\.sync)?(?:\([^]*\))?$/.test(this.#source.slice(node.tag.start, node.tag.end))
        return call(this.lower(node.tag), [this.#template(node.quasi, quoted)], spanOf(node))
      }
      case 'Program':
      case 'BlockStatement':
        return this.#block(node.body, node.type !== 'Program')
      case 'ExpressionStatement':
      case 'ChainExpression':
        return this.lower(node.expression)
      case 'AwaitExpression':
        return this.lower(node.argument)
      case 'SequenceExpression':
        return this.#block(node.expressions, false)
      case 'ArrayExpression':
      case 'ArrayPattern':
        return { kind: 'list', items: this.#items(node.elements) }
      case 'ObjectExpression':
      case 'ObjectPattern': {
        const entries = node.properties.map((each) =>
          each.type === 'Property'
            ? { key: this.#key(each.key, each.computed), value: this.lower(each.value) }
            : { value: this.lower(each.argument) },
        )
        return { kind: 'record', entries }
      }
      case 'MemberExpression':
        return { kind: 'member', object: this.lower(node.object), key: this.#key(node.property, node.computed) }
      case 'CallExpression':
      case 'NewExpression':
        return { kind: 'call', callee: this.lower(node.callee), args: this.#items(node.arguments), ...spanOf(node) }
      case 'ImportExpression':
        return importOf(this.lower(node.source), spanOf(node))
      case 'ImportDeclaration':
        return this.#import(node)
      case 'ExportNamedDeclaration':
        return this.lower(node.declaration)
      case 'ExportDefaultDeclaration':
        return declare(named('default'), this.lower(node.declaration))
      case 'BinaryExpression':
      case 'LogicalExpression':
        if (/^require\.main\s*===?\s*module$/.test(this.#source.slice(node.start, Math.min(node.end, node.start + 30))))
          return member(named('import.meta'), 'main')
        return binary(node.operator.replace(/^(.=)=$/, '$1').replace('??', '||'), this.lower(node.left), this.lower(node.right))
      case 'UnaryExpression':
        if (node.operator === '-' && node.argument.type === 'Literal') return literal(-Number(node.argument.value))
        return node.operator === '!'
          ? { kind: 'unary', operator: 'not', value: this.lower(node.argument) }
          : other(this.lower(node.argument))
      case 'UpdateExpression':
        return { kind: 'assign', target: this.lower(node.argument), value: binary('-', literal(0), literal(1)) }
      case 'AssignmentPattern':
        return { kind: 'assign', target: this.lower(node.left), value: this.lower(node.right) }
      case 'AssignmentExpression': {
        const [target, value, operator] = [this.lower(node.left), this.lower(node.right), node.operator.slice(0, -1)]
        return { kind: 'assign', target, value: operator === '' ? value : binary(operator.replace('??', '||'), target, value) }
      }
      case 'VariableDeclaration': {
        const declares = node.kind === 'var' ? 'function' : 'block'
        const parts = node.declarations.flatMap(({ id, init }): Node[] => {
          if (!init && node.kind === 'var') return []
          const value = init?.type === 'ArrowFunctionExpression' ? this.#function(init, true) : this.lower(init)
          return [{ kind: 'assign', target: this.lower(id), value, declares }]
        })
        return block(parts)
      }
      case 'FunctionDeclaration':
        return node.id ? declare(this.lower(node.id), this.#function(node, true)) : this.#function(node)
      case 'FunctionExpression':
      case 'ArrowFunctionExpression':
        return this.#function(node)
      case 'ClassDeclaration':
      case 'ClassExpression':
        return node.id ? declare(this.lower(node.id), this.#class(node)) : this.#class(node)
      case 'IfStatement':
      case 'ConditionalExpression':
        return { kind: 'branch', test: this.lower(node.test), yes: this.lower(node.consequent), no: this.lower(node.alternate) }
      case 'SwitchStatement': {
        const subject = declare(named('(subject)'), this.lower(node.discriminant))
        const cases = node.cases.map(({ test, consequent }, at): Node => {
          const last = node.cases[at - 1]?.consequent.at(-1)?.type ?? (at === 0 ? 'Break' : '')
          const isEntered = test && /^(?:Break|Return)/.test(last) ? binary('==', named('(subject)'), this.lower(test)) : other()
          return {
            kind: 'branch',
            test: isEntered,
            yes: { kind: 'loop', over: { kind: 'list', items: [{ value: NOTHING }] }, body: this.#block(consequent, false) },
            no: NOTHING,
          }
        })
        return { kind: 'block', parts: [subject, ...cases], scoped: true }
      }
      case 'ForOfStatement':
      case 'ForInStatement': {
        const target = this.lower(node.left.type === 'VariableDeclaration' ? node.left.declarations[0]?.id : node.left)
        const right = this.lower(node.right)
        const over = node.type === 'ForInStatement' ? call(member(named('Object'), 'keys'), [right], spanOf(node.right)) : right
        return { kind: 'block', parts: [{ kind: 'loop', target, over, body: this.lower(node.body) }], scoped: true }
      }
      case 'ForStatement': {
        const body = block([this.lower(node.update), this.lower(node.test), this.lower(node.body)])
        return { kind: 'block', parts: [this.lower(node.init), { kind: 'loop', body }], scoped: true }
      }
      case 'WhileStatement':
      case 'DoWhileStatement':
        return { kind: 'loop', body: block([this.lower(node.test), this.lower(node.body)]) }
      case 'LabeledStatement':
        return maybe(this.lower(node.body))
      case 'TryStatement': {
        const handlers = node.handler ? [this.lower(node.handler.body)] : []
        return { kind: 'attempt', body: this.lower(node.block), handlers, last: this.lower(node.finalizer) }
      }
      case 'ReturnStatement':
        return { kind: 'leave', how: 'return', value: this.lower(node.argument) }
      case 'YieldExpression':
        return {
          kind: 'leave',
          how: 'yield',
          value: node.delegate ? other(this.lower(node.argument)) : this.lower(node.argument),
        }
      case 'ThrowStatement':
        return { kind: 'leave', how: 'throw', value: this.lower(node.argument) }
      case 'BreakStatement':
      case 'ContinueStatement':
        return { kind: 'leave', how: 'loop', value: NOTHING }
      default:
        return node.type.startsWith('TS') ? this.#typed(node) : other(...this.#children(node))
    }
  }
}

/** Source that no dialect accepts gives an empty tree, and the place that the best of them got to. */
export function parseJavaScript(source: string): Syntax {
  const marked = hasMark(source)
  const text = marked ? shifted(source, /[\uFDD0-\uFDDA]/g, -SHIFT) : source
  let at = 0
  for (const [parser, options] of DIALECTS) {
    let program: Program
    try {
      program = parser.parse(text, options)
    } catch (error) {
      at = Math.max(at, (error as { pos?: number }).pos ?? 0)
      continue
    }
    return { tree: new Lowering(text, marked).lower(program) }
  }
  return { tree: NOTHING, error: { at, calls: new Set() } }
}

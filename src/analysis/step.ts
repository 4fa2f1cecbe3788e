// One statement while it is being read. Every language reports through a step, so all end in the same effects.
import { isLoopback } from '../catalog/network.ts'
import { DOTENV, showsOnlyNames } from '../catalog/secret-paths.ts'
import type { Act, DeleteEffect, Effect, NetworkEffect, Target, WriteEffect } from '../model/effect.ts'
import { derivedFrom, display, DOWNLOADED, ENCODED, isKnown, PRIVATE, SECRET, UNKNOWN } from '../model/marks.ts'
import type { Statement } from '../model/statement.ts'
import { parseAddress } from './address.ts'
import type { Code, CodeLanguage, Context } from './context.ts'
import { checkSize, LimitPassed, MAX_DEPTH, MAX_STATEMENTS } from './limits.ts'
import { isStream, pathOf, targetsOf } from './targets.ts'

type Draft = { -readonly [Key in keyof Statement]: Statement[Key] } & { effects: Effect[] }

export interface WriteOptions {
  readonly recursive?: boolean
  /** What is written, so that a later statement that runs the file can be judged by it. */
  readonly content?: string
}

export interface Request {
  readonly method?: string
  /** The data that is sent, as opposed to the credentials that sign the request. */
  readonly body?: string
}

const NONE: readonly string[] = []
const RUNS_CODE: ReadonlySet<Act> = new Set(['project-code', 'project-install', 'system-change', 'unknown'])
const ONLY_MARKS = /^(?:\s|[\uFDD0-\uFDD5]|\uFDD6[\da-f]*\uFDD7)+$/

/** The danger in running code that we have only as `value`. */
export function unseenCodeRule(value: string): string {
  if (value.includes(DOWNLOADED)) return 'code.downloaded'
  return value.includes(ENCODED) ? 'code.undecodable' : 'unreadable.command'
}

export class Step {
  readonly index: number
  readonly statement: Draft
  context: Context
  /** Standard input. Undefined when nothing is piped in. */
  input: string | undefined
  /** Standard output. */
  output: string = UNKNOWN

  /** Adds the statement to the inquiry. `line` is its line in the source text, counted from 1. */
  constructor(context: Context, text: string, program = '', line = 1) {
    const { inquiry, cwd, parent, remote, origin } = context
    if (inquiry.statements.length >= MAX_STATEMENTS) throw new LimitPassed(`more than ${MAX_STATEMENTS} statements`)
    this.context = context
    this.statement = {
      text,
      program,
      argv: NONE,
      operation: program,
      wrappers: NONE,
      redirects: NONE,
      input: undefined,
      cwd,
      parent,
      origin: origin && { file: origin.file, line: origin.line ?? line },
      remote,
      effects: [],
    }
    this.index = inquiry.statements.push(this.statement) - 1
  }

  add(effect: Effect): void {
    this.statement.effects.push(effect)
  }

  act(act: Act): void {
    if (RUNS_CODE.has(act)) this.context.inquiry.ranCode = true
    this.add({ kind: 'act', act })
  }

  danger(rule: string, subject?: string): void {
    this.add({ kind: 'danger', rule, subject: subject && display(subject) })
  }

  /** An empty word names nothing, and neither does `/dev/null`. */
  targets(word: string, followLast = true): Target[] {
    if (word === '') return []
    return targetsOf(word, this.context, followLast).filter(({ path }) => !path?.startsWith('/dev/') || !isStream(path))
  }

  /** Returns the targets, for `contentOf`. */
  read(word: string, recursive = false): Target[] {
    const targets = this.targets(word)
    const hidesValues = (DOTENV.test(word) && showsOnlyNames(this.statement.argv)) || undefined
    for (const target of targets) this.add({ kind: 'read', target, recursive, hidesValues })
    return targets
  }

  /** A value that stands for the content of the targets. */
  contentOf(targets: readonly Target[]): string {
    const { files } = this.context.inquiry
    return targets
      .map(({ path, within, remote }) => (path === undefined || within || remote ? UNKNOWN : files.contentOf(path)))
      .join('')
  }

  list(word: string, recursive = false): void {
    for (const target of this.targets(word)) this.add({ kind: 'list', target, recursive })
  }

  write(word: string, mode: WriteEffect['mode'], options: WriteOptions = {}): void {
    for (const target of this.targets(word)) this.writeTo(target, mode, options)
  }

  writeTo(target: Target, mode: WriteEffect['mode'], { recursive = false, content }: WriteOptions = {}): void {
    const { path, within, remote } = target
    const { files, places } = this.context.inquiry
    this.add({ kind: 'write', target, mode, recursive, ifMissing: files.spared.has(path ?? '') || undefined })
    if (path === undefined || within || remote) return
    if (content?.includes(SECRET) && places.placeOf(path) !== 'workspace') this.danger('secret.copy', path)
    if (recursive) return files.plan(path, { kind: 'directory', content: content ?? UNKNOWN })
    if (mode === 'create')
      return files.kindOf(path)
        ? undefined
        : files.plan(path, content === undefined ? { kind: 'directory' } : { kind: 'file', content })
    const before = mode !== 'replace' && files.kindOf(path) ? files.contentOf(path) : ''
    if (mode === 'edit') return files.plan(path, { kind: 'file', content: before, edited: true })
    files.plan(path, { kind: 'file', content: before + (content ?? UNKNOWN) })
  }

  delete(word: string, recursive: boolean, via: DeleteEffect['via'] = this.context.via): void {
    for (const target of this.targets(word, false)) this.add({ kind: 'delete', target, recursive, via })
  }

  permissions(word: string, recursive: boolean): void {
    for (const target of this.targets(word)) this.add({ kind: 'permissions', target, recursive })
  }

  /** `address` is a URL, a host or `user@host:path`; undefined when the program finds its server by itself. */
  contact(direction: NetworkEffect['direction'], address: string | undefined, { method, body }: Request = {}): void {
    const where = address === undefined ? { host: undefined } : parseAddress(address)
    this.add({ kind: 'network', direction, ...where, method: method?.toUpperCase() })
    const leaves = where.host === undefined || !isLoopback(where.host)
    if (leaves && (body?.includes(SECRET) || body?.includes(PRIVATE))) this.danger('secret.upload', where.host)
    this.output = UNKNOWN + DOWNLOADED
  }

  /** The rest of this statement happens in another folder. */
  chdir(word: string): void {
    const { context } = this
    const others = context.otherCwds?.map((cwd) => pathOf(word, { ...context, cwd }))
    this.context = { ...context, cwd: pathOf(word, context), otherCwds: others }
    this.statement.cwd = this.context.cwd
  }

  /** The context for a statement that this one carries. */
  inner(changes?: Partial<Context>): Context {
    const { depth } = this.context
    if (depth >= MAX_DEPTH) throw new LimitPassed(`nested more than ${MAX_DEPTH} deep`)
    return { ...this.context, parent: this.index, origin: this.statement.origin, depth: depth + 1, ...changes }
  }

  /** Judges source text that this statement runs, and returns its output. */
  interpret(language: CodeLanguage, code: Code, changes?: Partial<Context>): string {
    const source = this.sourceOf(code.source)
    if (source === undefined) return derivedFrom(code.source)
    return this.context.inquiry.interpreterOf(language)({ ...code, source }, this.inner(changes)).output
  }

  /** The text behind a value that is run as code. Undefined, with a danger reported, when none of it can be seen. */
  sourceOf(value: string): string | undefined {
    const { files, scriptReview } = this.context.inquiry
    const source = scriptReview && !isKnown(value) ? files.resolve(value) : value
    checkSize(source)
    if (isKnown(source) || !ONLY_MARKS.test(source)) return source
    this.danger(unseenCodeRule(source))
    return undefined
  }

  /** Ends the statement and returns its output. A secret in output that nothing captures reaches the agent. */
  finish(): string {
    if (this.context.captured) return this.output
    if (this.output.includes(SECRET)) this.danger('secret.print')
    return ''
  }
}

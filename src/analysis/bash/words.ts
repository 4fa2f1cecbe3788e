// Word expansion: braces, tilde, parameters, substitutions and field splitting. Wildcards stay live, to be expanded
// only if the word turns out to be a path.
import {
  forEachChild,
  parse,
  type ParameterExpansionPart,
  type ParsedScript,
  type SyntaxNode,
  type Word,
  type WordPart,
} from 'unbash'
import { HINT_CHARS } from '../../catalog/token-shapes.ts'
import { joinPath, parentOf } from '../../machine/paths.ts'
import {
  BRACKET,
  derivedFrom,
  isKnown,
  mapReferences,
  NUMBER,
  plain,
  QUESTION,
  reference,
  SECRET,
  STAR,
  UNKNOWN,
  wildcards,
} from '../../model/marks.ts'
import { LimitPassed, MAX_VALUE_CHARS, MAX_WORDS } from '../limits.ts'
import { isListing } from '../programs/actions.ts'
import { alternativesOf } from './braces.ts'
import { removePattern, replacePattern } from './patterns.ts'
import type { Shell } from './shell.ts'

/** How a word reaches the commands inside it. */
export interface Substitutions {
  /** Judges `$(…)` and returns its output. */
  capture(script: ParsedScript | undefined): string
  /** Judges `<(…)` or `>(…)` and returns the file name that stands for it. */
  pipe(script: ParsedScript | undefined, operator: '<' | '>'): string
}

const TILDE = /^~([\w.+-]*)(?=[/:]|$)/

/** Collects the fields of one word. */
class Fields {
  readonly done: string[] = []
  current: string | undefined

  append(text: string): void {
    this.current = (this.current ?? '') + text
    if (this.current.length > MAX_VALUE_CHARS) throw new LimitPassed(`a value of more than ${MAX_VALUE_CHARS} characters`)
  }

  end(): void {
    if (this.current !== undefined && this.done.push(this.current) > MAX_WORDS)
      throw new LimitPassed(`more than ${MAX_WORDS} words`)
    this.current = undefined
  }
}

export class Expander {
  readonly #shell: Shell
  readonly #substitutions: Substitutions
  #braceWords = 0

  constructor(shell: Shell, substitutions: Substitutions) {
    this.#shell = shell
    this.#substitutions = substitutions
  }

  /** The words that a command would get. */
  fields(word: Word): string[] {
    const { parts } = word
    if (!parts) return [this.#tilde(word.value, word.text, true)]
    const braces = parts.findIndex((part) => part.type === 'BraceExpansion')
    if (braces >= 0) return this.#expandBraces(parts, braces)
    const fields = new Fields()
    this.#expand(parts, fields, true)
    fields.end()
    return fields.done
  }

  /** One string, as in an assignment. Wildcards are still live, for a word that is a pattern. */
  pattern(word: Word | undefined): string {
    if (!word?.parts) return word ? this.#tilde(word.value, word.text, true) : ''
    return this.join(word.parts)
  }

  text(word: Word | undefined): string {
    return plain(this.pattern(word))
  }

  join(parts: readonly WordPart[]): string {
    const fields = new Fields()
    this.#expand(parts, fields, false)
    fields.end()
    return fields.done.join(' ')
  }

  /** Judges the substitutions anywhere below a node whose value we do not need. */
  visit(node: SyntaxNode): void {
    if (node.type === 'CommandExpansion' || node.type === 'ArithmeticCommandExpansion') this.#substitutions.capture(node.script)
    else if (node.type === 'ProcessSubstitution') this.#substitutions.pipe(node.script, node.operator)
    else forEachChild(node, (child) => this.visit(child))
  }

  #expandBraces(parts: readonly WordPart[], at: number): string[] {
    const texts = parts.map((part) => part.text)
    const count = parts.reduce(
      (product, { type, text }) => product * (type === 'BraceExpansion' ? alternativesOf(text).length : 1),
      1,
    )
    if (this.#braceWords + count > MAX_WORDS) throw new LimitPassed(`more than ${MAX_WORDS} words`)
    return alternativesOf(texts[at] as string).flatMap((alternative) => {
      this.#braceWords++
      const source = texts.with(at, alternative).join('')
      const command = parse(`: ${source.replace(/^#/, '\\#')}`).commands[0]?.command
      return command?.type === 'Command'
        ? command.args.flatMap((word) => (word.type === 'Word' ? this.fields(word) : [UNKNOWN]))
        : [UNKNOWN]
    })
  }

  #tilde(value: string, text: string, endsWord: boolean): string {
    // Bash also expands it after the `=` of a word that looks like an assignment, as in `dd of=~/x`.
    const start = text[0] === '~' ? 0 : text.includes('=~') ? (/^\w+=(?=~)/.exec(text)?.[0].length ?? -1) : -1
    const [prefix, user] = (start >= 0 && TILDE.exec(text.slice(start))) || []
    if (prefix === undefined || (!endsWord && start + prefix.length === text.length)) return value
    const home = this.#shell.get('HOME') ?? UNKNOWN
    const special = user === '+' ? 'PWD' : user === '-' ? 'OLDPWD' : undefined
    let folder = special ? (this.#shell.get(special) ?? UNKNOWN) : home
    if (user && !special && user !== this.#shell.get('USER'))
      folder = user === 'root' ? '/root' : joinPath(home === '/root' ? '/home' : parentOf(home), user)
    return value.slice(0, start) + folder + value.slice(start + prefix.length)
  }

  #expand(parts: readonly WordPart[], fields: Fields, split: boolean, quoted = false): void {
    for (const part of parts) {
      switch (part.type) {
        case 'Literal':
          fields.append(part === parts[0] && !quoted ? this.#tilde(part.value, part.text, parts.length === 1) : part.value)
          break
        case 'SingleQuoted':
        case 'AnsiCQuoted':
          fields.append(part.value)
          break
        case 'DoubleQuoted':
        case 'LocaleString':
          if (!/^"\$\{?(?:@|\w+\[@\])/.test(part.text)) fields.append('')
          this.#expand(part.parts, fields, split, true)
          break
        case 'Glob':
          fields.append(part.kind === 'star' ? STAR : part.kind === 'question' ? QUESTION : `${BRACKET}${this.join(part.parts)}]`)
          break
        case 'ExtendedGlob':
          this.visit(part)
          // Taken as any name, which covers whatever it picks.
          fields.append(STAR)
          break
        case 'BraceExpansion':
          this.visit(part)
          fields.append(part.text)
          break
        case 'ArithmeticExpansion':
          this.visit(part)
          fields.append(NUMBER)
          break
        case 'ProcessSubstitution':
          fields.append(this.#substitutions.pipe(part.script, part.operator))
          break
        case 'CommandExpansion':
          this.#place([this.#substitutions.capture(part.script).replace(/(?<!\n)\n+$/, '')], fields, split, quoted)
          break
        case 'SimpleExpansion':
          this.#place(this.#lookUp(part.text.slice(1), undefined) ?? [UNKNOWN], fields, split, quoted)
          break
        case 'ParameterExpansion':
          this.#place(this.#parameter(part), fields, split, quoted)
      }
    }
  }

  #place(values: readonly string[], fields: Fields, split: boolean, quoted: boolean): void {
    values.forEach((value, at) => {
      if (at > 0) fields.end()
      if (quoted) return fields.append(value)
      const separators = this.#shell.get('IFS') ?? ' \t\n'
      if (!split || separators === '') return void (value !== '' && fields.append(wildcards(value)))
      value.split(new RegExp(`[${separators.replace(/[\\\]^-]/g, '\\$&')}]+`)).forEach((piece, index) => {
        if (index > 0) fields.end()
        if (piece !== '') fields.append(wildcards(piece))
      })
    })
  }

  #lookUp(name: string, index: Word | undefined): readonly string[] | undefined {
    const elements = this.#shell.elements(name)
    const key = index && (index.text === '@' || index.text === '*' ? index.text : this.text(index))
    if (elements === undefined || name === '@' || key === '@') return elements
    if (name === '*' || key === '*') return [elements.join(' ')]
    if (key === undefined) return elements.slice(0, 1)
    return [(/^-?\d+$/.test(key) ? elements.at(Number(key)) : undefined) ?? derivedFrom(...elements)]
  }

  #parameter(part: ParameterExpansionPart): readonly string[] {
    const { parameter, prefix, operation } = part
    let values = this.#lookUp(parameter, part.index)
    if (prefix === '#') return [NUMBER]
    if (prefix === '!') values = values?.length === 1 && !part.index ? this.#lookUp(values[0] as string, undefined) : undefined
    if (!operation) return values ?? [UNKNOWN]
    if (operation.type === 'Default') {
      const operand = this.text(operation.operand)
      const isSet = values !== undefined && (!operation.operator.startsWith(':') || values.join('') !== '')
      if (operation.operator.endsWith('+')) return [isSet ? operand : '']
      if (isSet || operation.operator.endsWith('?')) return isSet ? (values as string[]) : [UNKNOWN]
      if (operation.operator.endsWith('=')) this.#shell.set(parameter, operand)
      return [operand]
    }
    return (values ?? [UNKNOWN]).map((value) => this.#transform(value, operation) ?? derivedFrom(value))
  }

  #transform(value: string, operation: NonNullable<ParameterExpansionPart['operation']>): string | undefined {
    if (operation.type === 'Remove') {
      const pattern = this.pattern(operation.operand)
      // A listed path without its extension is still below the folder that was listed.
      const isStem = isListing(value) && operation.operator === '%' && pattern.startsWith('.')
      if (isStem) return mapReferences(value, ({ path }) => reference({ kind: 'listing', path, within: { deep: true } }))
      return removePattern(value, operation.operator, pattern)
    }
    if (operation.type === 'Replace')
      return replacePattern(value, operation.operator, this.pattern(operation.pattern), this.text(operation.replacement))
    this.visit(operation)
    const isHint = operation.type === 'Slice' && operation.offset.text === '0' && Number(operation.length?.text) <= HINT_CHARS
    if (!isKnown(value)) return isHint ? derivedFrom(value.replaceAll(SECRET, '')) : undefined
    if (operation.type === 'CaseModification' && !operation.operand && operation.operator.length === 2) {
      return operation.operator === '^^' ? value.toUpperCase() : value.toLowerCase()
    }
    if (operation.type !== 'Slice' || !/^\d+$/.test(operation.offset.text + (operation.length?.text ?? ''))) return undefined
    const offset = Number(operation.offset.text)
    return value.slice(offset, operation.length && offset + Number(operation.length.text))
  }
}

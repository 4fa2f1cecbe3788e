// Turns the text of one pattern into its matcher. A pattern that could never fit is reported and comes back undefined.
import { domainToASCII } from 'node:url'
import ipaddr from 'ipaddr.js'
import type { Machine } from '../../machine/machine.ts'
import { isAbsolute } from '../../machine/paths.ts'
import { locate } from '../../machine/places.ts'
import type { Wording } from '../../model/language.ts'
import { EXPECTED, FAULTS, RULE_FAULTS } from '../../text/config.ts'
import { compileGlob, hasGlob, type Glob } from '../glob.ts'
import type { CommandPattern, PathPattern } from './rule.ts'

const MAX_ALTERNATIVES = 256

export type Fail = (message: Wording) => undefined

/** Blanks separate words, except inside quotes. A backslash is an ordinary character, as in Windows paths. */
export const wordsOf = (text: string): string[] =>
  (text.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? []).map((word) => word.replace(/"([^"]*)"|'([^']*)'/g, '$1$2'))

export function commandPattern(text: string, fail: Fail): CommandPattern | undefined {
  if (/[;|]|&&/.test(text.replace(/"[^"]*"|'[^']*'/g, ''))) return fail(RULE_FAULTS.compound)
  const suffix = /^\S+?#(?!recursive\b|force\b)(\w*)/.exec(text)?.[1]
  if (suffix !== undefined) return fail(RULE_FAULTS.suffix(`#${suffix}`))
  const needs = (['recursive', 'force'] as const).filter((need) => text.includes(`#${need}`))
  const [program = '', ...rest] = wordsOf(text.replace(/#(?:recursive|force)\b/g, ''))
  if (rest.at(-1) === '*') rest.pop()
  const words = [program.toLowerCase().replace(/\.exe$/, ''), ...rest].map((word) => ({ ...compileGlob(word), text: word }))
  return { words, needs }
}

export const pipelinePattern = (text: string): Glob[] => text.split(/\|+/).map((part) => compileGlob(part.trim()))

function alternativesOf(text: string): string[] {
  let patterns = ['']
  for (const [at, part] of text.split(/\{([^{},]*,[^{}]*)\}/).entries()) {
    if (patterns.length > MAX_ALTERNATIVES) break
    patterns = patterns.flatMap((head) => (at % 2 === 0 ? [part] : part.split(',')).map((tail) => head + tail))
  }
  return patterns
}

export function pathPatterns(text: string, machine: Machine, ignoreCase: boolean, fail: Fail): PathPattern[] | undefined {
  const alternatives = alternativesOf(text.normalize().replaceAll('\\', '/'))
  if (alternatives.length > MAX_ALTERNATIVES) return fail(RULE_FAULTS.manyBraces(MAX_ALTERNATIVES))
  if (alternatives.some((pattern) => /^(?:\.\/)*\.\.(?:\/|$)/.test(pattern))) return fail(RULE_FAULTS.climbs)
  const folded = (path: string): string => (ignoreCase ? path.toLowerCase() : path).normalize()
  return alternatives.map((written) => {
    const pattern = written.replace(/^\$(?:HOME|\{HOME\})(?=\/|$)/, '~')
    const absolute = isAbsolute(pattern) || /^~(?:\/|$)/.test(pattern)
    const segments = pattern.split('/').filter((segment) => segment !== '.' && (absolute || segment !== ''))
    const wildAt = segments.findIndex(hasGlob)
    const head = (wildAt < 0 ? segments : segments.slice(0, wildAt)).join('/')
    const base = absolute ? locate(machine, head || '/') : head
    // A plain name covers what is below it too.
    const tail = wildAt < 0 ? '**' : segments.slice(wildAt).filter(Boolean).join('/') + (pattern.endsWith('/') ? '/**' : '')
    const escaped = base.replace(/[*?[]/g, '[$&]').replace(/\/$/, '')
    const glob = compileGlob(folded(base === '' ? tail : `${escaped}/${tail}`), true)
    // Brackets are common in folder names, as in `app/[id]`.
    const literal = compileGlob(folded(`${segments.join('/').replaceAll('[', '[[]')}${pattern.endsWith('*') ? '' : '/**'}`), true)
    const test = pattern.includes('[') ? (path: string) => glob.test(path) || literal.test(path) : glob.test
    return { absolute, base, literals: glob.literals, test: (path) => test(folded(path)) }
  })
}

/** Lower case, in ASCII, without a final dot. An address is spelled one way, however it was written. */
export function canonicalHost(host: string): string {
  const name = host.replace(/^\[|\]$|\.$/g, '').toLowerCase()
  if (/^\d|:/.test(name) && ipaddr.isValid(name)) return ipaddr.process(name).toString()
  return /^[\w.*-]*$/.test(name) ? name : domainToASCII(name) || name
}

export function addressPattern(text: string, fail: Fail): Glob | undefined {
  if (!ipaddr.isValidCIDR(text) && !ipaddr.isValid(text)) return fail(FAULTS.value(EXPECTED.address, text))
  if (!text.includes('/')) return { ...compileGlob(canonicalHost(text)), literals: [] }
  const range = ipaddr.parseCIDR(text)
  const test = (host: string): boolean => {
    const address = ipaddr.isValid(host) ? ipaddr.parse(host) : undefined
    return address?.kind() === range[0].kind() && address.match(range)
  }
  return { test, literals: [] }
}

/** A plain name covers itself and its subdomains. */
export function domainPattern(text: string, fail: Fail): Glob | undefined {
  if (ipaddr.isValid(text)) return addressPattern(text, fail)
  if (/[/:\s@]/.test(text)) return fail(FAULTS.value(EXPECTED.domain, text))
  const domain = canonicalHost(text.replace(/^\./, ''))
  if (hasGlob(domain)) return compileGlob(domain)
  return { test: (host) => host === domain || host.endsWith(`.${domain}`), literals: [domain] }
}

export function portRange(text: string, fail: Fail): [number, number] | undefined {
  const [, from, to = from] = /^(\d+)(?: ?[-–] ?(\d+))?$/.exec(text) ?? []
  const range: [number, number] = [Number(from), Number(to)]
  return range[0] <= range[1] && range[1] <= 65_535 ? range : fail(FAULTS.value(EXPECTED.port, text))
}

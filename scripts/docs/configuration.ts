// Writes the key tables of docs/configuration.md from the schema. The text above them is written by hand.
import { readFileSync, writeFileSync } from 'node:fs'
import * as z from 'zod/mini'
import { fieldsOf, rangeOf, type Field } from '../../src/config/keys.ts'
import { SECTIONS } from '../../src/config/schema.ts'

export const PAGE = new URL('../../docs/configuration.md', import.meta.url)
const MARK = '<!-- From here on, `npm run docs` writes this page from src/config/schema.ts. -->'

function valuesOf(field: Field): string {
  const type = field.def.innerType
  if (type instanceof z.ZodMiniBoolean) return 'switch'
  if (type instanceof z.ZodMiniString) return 'text'
  if (type instanceof z.ZodMiniArray) return 'list'
  if (type instanceof z.ZodMiniEnum)
    return Object.keys(type.def.entries)
      .flatMap((option) => (option === '' ? [] : [`\`${option}\``]))
      .join(', ')
  if (!(type instanceof z.ZodMiniNumber)) return 'map'
  const [min, max] = rangeOf(type)
  return max > 2 ** 40 ? `${min} or more` : `${min} to ${max}`
}

function defaultOf({ def: { defaultValue } }: Field): string {
  if (Array.isArray(defaultValue) && defaultValue.length > 0) return `the gate's ${defaultValue.length}`
  return defaultValue === '' || typeof defaultValue === 'object' ? 'empty' : `\`${String(defaultValue)}\``
}

export function renderPage(page: string): string {
  const tables = Object.entries(SECTIONS).flatMap(([title, shape]) => [
    '',
    `## ${title}`,
    '',
    '| Key | Values | Default | Meaning |',
    '| --- | --- | --- | --- |',
    ...fieldsOf(shape).map(
      ([key, field]) => `| \`${key}\` | ${valuesOf(field)} | ${defaultOf(field)} | ${z.globalRegistry.get(field)?.description} |`,
    ),
  ])
  return [page.split(MARK)[0] + MARK, ...tables, ''].join('\n')
}

if (process.argv[1] === import.meta.filename) writeFileSync(PAGE, renderPage(readFileSync(PAGE, 'utf8')))

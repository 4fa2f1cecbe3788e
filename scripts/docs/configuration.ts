// Writes the key tables of docs/configuration.md from the schema. The text above them is written by hand.
import { readFileSync, writeFileSync } from 'node:fs'
import * as z from 'zod'
import { fieldsOf, type Field } from '../../src/config/keys.ts'
import { SECTIONS } from '../../src/config/schema.ts'

export const PAGE = new URL('../../docs/configuration.md', import.meta.url)
const MARK = '<!-- From here on, `npm run docs` writes this page from src/config/schema.ts. -->'

function valuesOf(field: Field): string {
  const type = field.unwrap()
  if (type instanceof z.ZodBoolean) return 'switch'
  if (type instanceof z.ZodString) return 'text'
  if (type instanceof z.ZodArray) return 'list'
  if (type instanceof z.ZodEnum) return type.options.flatMap((option) => (option === '' ? [] : [`\`${option}\``])).join(', ')
  if (!(type instanceof z.ZodNumber)) return 'map'
  return (type.maxValue ?? Infinity) > 2 ** 40 ? `${type.minValue} or more` : `${type.minValue} to ${type.maxValue}`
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
    ...fieldsOf(shape).map(([key, field]) => `| \`${key}\` | ${valuesOf(field)} | ${defaultOf(field)} | ${field.description} |`),
  ])
  return [page.split(MARK)[0] + MARK, ...tables, ''].join('\n')
}

if (process.argv[1] === import.meta.filename) writeFileSync(PAGE, renderPage(readFileSync(PAGE, 'utf8')))

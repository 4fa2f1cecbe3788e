// Writes docs/built-in-rules.md from the catalog. A test fails when the page is out of date.
import { writeFileSync } from 'node:fs'
import type { Danger, Example } from '../../src/catalog/dangers/danger.ts'
import { DANGERS } from '../../src/catalog/dangers/index.ts'
import { FAMILIES } from '../../src/catalog/programs/index.ts'
import { RESIDUALS } from '../../src/catalog/residuals.ts'
import { HOME_STORES } from '../../src/catalog/secret-paths.ts'
import { maskTokens } from '../../src/text/mask.ts'

export const PAGE = new URL('../../docs/built-in-rules.md', import.meta.url)

const SECTIONS = {
  floor: ['Floors', 'Denied in every tier. No rule, grant, model or person lifts one.'],
  deny: ['Deny rules', 'Denied, with a safer way. A person may allow one exact retry.'],
  finding: ['Findings', "Settled by the tier's finding column. An allow rule does not clear one, and none is ever learned."],
} as const

const cell = (text: string): string => text.replaceAll('|', '\\|').replaceAll('\n', ' ⏎ ')
const code = (text: string): string => (text.includes('`') ? `\`\` ${cell(text)} \`\`` : `\`${cell(text)}\``)
const names = (words: readonly string[]): string => words.map(code).join(', ')

function shown(example: Example | undefined): string {
  if (typeof example !== 'object') return code(example ?? '')
  const { tool, args } = example
  return `${tool}: ${code(maskTokens(typeof args.command === 'string' ? args.command : JSON.stringify(args)))}`
}

function row({ id, consequence, match, notMatch, off, needsPerson, refines }: Danger): string {
  const notes = [
    off && 'Off unless `builtinRules` turns it on',
    needsPerson && 'Only a person settles it',
    refines && `A form of \`${refines.rule}\``,
  ]
  return `| \`${id}\` | ${[cell(consequence.en), ...notes].filter(Boolean).join('. ')} | ${shown(match[0])} | ${shown(notMatch[0])} |`
}

export function renderPage(): string {
  const rules = Object.entries(SECTIONS).map(([kind, [title, meaning]]) => {
    const rows = [...DANGERS.values()].filter((danger) => danger.kind === kind).map(row)
    return [
      `## ${title}`,
      '',
      meaning,
      '',
      '| Id | What the call does | Fires on | Not on |',
      '| --- | --- | --- | --- |',
      ...rows,
    ].join('\n')
  })
  const programs = Object.entries(FAMILIES).map(
    ([family, table]) =>
      `| ${family} | ${names(
        Object.keys(table)
          .flatMap((key) => key.trim().split(/\s+/))
          .sort(),
      )} |`,
  )
  return `# Built-in rules

<!-- Generated from src/catalog/ by \`npm run docs\`. -->

Rules fire on a call's effects, so every spelling of the same act meets the same rule. The examples assume a git workspace with uncommitted work; a discard that would lose nothing passes. \`builtinRules\` changes any rule but a floor to \`deny\`, \`ask\` or \`allow\`, and a setting for a rule also covers its forms:

\`\`\`yaml
builtinRules:
  git.stash-*: ask
  git.tag-delete: allow
\`\`\`

${rules.join('\n\n')}

## Residual calls

Neither routine nor dangerous. \`defaultAction\` decides, and by default hands them to the tier. Allow rules and grants clear them.

| Kind | What the call does |
| --- | --- |
${Object.entries(RESIDUALS)
  .map(([id, { en }]) => `| \`${id}\` | ${en} |`)
  .join('\n')}

## Credential stores

Below any user's home, with their backups, but not \`*.pub\` or \`known_hosts\`. The system's own (\`/etc/shadow\`, host keys, a process's environment) count too, and \`credentialPaths\` adds more.

${names(HOME_STORES)}

## Known programs

A program or subcommand that is not listed is residual, never routine.

| Family | Programs |
| --- | --- |
${programs.join('\n')}
`
}

if (process.argv[1] === import.meta.filename) writeFileSync(PAGE, renderPage())

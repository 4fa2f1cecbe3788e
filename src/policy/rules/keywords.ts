// Deny keywords. They are looked for in what a statement does, never in prose that it only carries along.
import type { Config } from '../../config/schema.ts'
import type { Finding } from '../../model/finding.ts'
import { display } from '../../model/marks.ts'
import type { Statement } from '../../model/statement.ts'
import { aliasOf } from './command.ts'
import { NeedleIndex } from './needles.ts'
import type { Scene } from './scene.ts'

const WRITES_PROSE = /^(?:git (?:commit|tag|merge|stash|notes)|gh |glab )/
const PROSE_OPTION = /^(?:-[a-z]*m|-[btd]|--(?:message|body|title|notes|description))(=|$)/
/** Programs for which standard input is text to store or search. */
const TAKES_TEXT = /^(?:cat|tee|git|gh|glab|grep|rg|sed|awk|jq|wc|head|tail|sort|patch)$/
const WORD_CHAR = /[\w-]/

const normal = (text: string): string => text.toLowerCase().replace(/\s+/g, ' ')

function operationOf(statement: Statement, scene: Scene): string {
  const { program, operation, wrappers, argv, redirects, input, text } = statement
  if (argv.length === 0) return scene.isTool(statement) || redirects.length > 0 ? redirects.join(' ') : text
  let words = argv.slice(1)
  if (WRITES_PROSE.test(operation))
    words = words.filter((word, at) => !PROSE_OPTION.test(word) && PROSE_OPTION.exec(argv[at] ?? '')?.[1] !== '')
  const isTool = scene.isTool(statement)
  const fed = input === undefined || isTool || TAKES_TEXT.test(program) ? [] : [input]
  // The operation has no global options, so `git reset` is found in `git -C app reset` too.
  const subcommands = operation.split(' ').slice(1)
  const after = words.slice(words.indexOf(subcommands.at(-1) ?? '\0') + 1)
  const short = subcommands.length > 0 && words[0] !== subcommands[0] ? ['\0', operation, ...after] : []
  const alias = aliasOf(statement)
  if (alias !== undefined) short.push('\0', alias, words.join(' '))
  return [...wrappers, isTool ? '' : program, ...words, ...redirects, ...fed, ...short, '\0', isTool ? '' : argv[0]].join(' ')
}

/** A keyword that starts or ends with an ASCII letter or digit may not run on into a longer word there. */
function occursIn(text: string, keyword: string): boolean {
  const touches = (edge: string | undefined, next: string | undefined): boolean =>
    /\w/.test(edge ?? '') && WORD_CHAR.test(next ?? '')
  for (let at = text.indexOf(keyword); at >= 0; at = text.indexOf(keyword, at + 1)) {
    if (!touches(keyword[0], text[at - 1]) && !touches(keyword.at(-1), text[at + keyword.length])) return true
  }
  return false
}

const indexes = new WeakMap<Config, NeedleIndex<string>>()

export function findKeywords(config: Config, scene: Scene): Finding[] {
  const { denyKeywords, denyKeywordsExtra, denyKeywordExemptTools } = config
  if (denyKeywords.length + denyKeywordsExtra.length === 0 || denyKeywordExemptTools.includes(scene.call.tool)) return []
  const index =
    indexes.get(config) ??
    new NeedleIndex([...new Set([...denyKeywords, ...denyKeywordsExtra].map(normal))], (keyword) => [[[keyword]]])
  indexes.set(config, index)
  return scene.analysis.statements.flatMap((each, statement) => {
    const text = normal(display(operationOf(each, scene)))
    const found = [...index.find(text)].filter((keyword) => occursIn(text, keyword))
    return found.map((rule): Finding => ({ statement, stage: 'deny-rule', source: 'keyword', rule }))
  })
}

// The one list of DSH releases. `npm run docs` writes it into package.json, dsh.plugin.json and the tables of the manual.
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import type { Language, Wording } from '../src/model/language.ts'

/** The real-host tests pass on these. The oldest comes first, and is the one pinned in scripts/harness/dsh. */
export const RUN_AGAINST = ['0.1.0-rc.8'] as const
/** Known from their source alone. Each way in which they differ is tested against a stand-in. */
const WRITTEN_FOR = ['0.1.2', '0.1.5', '0.1.6', '0.1.7', '0.2.0', '0.2.1'] as const

/** Newer hosts refuse a plugin whose range leaves them out, so it has no upper end. */
const RANGE = `>=${RUN_AGAINST[0]}`
const ROOT = fileURLToPath(new URL('..', import.meta.url))
const TABLE = /(<!-- hosts:start -->\n)[^]*?(<!-- hosts:end -->)/
const PAGES: Readonly<Record<string, Language>> = { 'README.md': 'en', 'README.zh.md': 'zh', 'docs/hosts.md': 'en' }

const ROWS: readonly Wording[] = [
  { en: '| Support | DSH | Checked by |', zh: '| 支持程度 | DSH | 验证方式 |' },
  { en: '| --- | --- | --- |', zh: '| --- | --- | --- |' },
  {
    en: `| Run against | ${RUN_AGAINST.join(', ')} | The packed plugin in the real host, on Linux |`,
    zh: `| 已实际运行 | ${RUN_AGAINST.join('、')} | 在 Linux 上把打包后的插件装进真实宿主测试 |`,
  },
  {
    en: `| Written for | ${WRITTEN_FOR.join(', ')} | The host's source, and a stand-in test for each difference. Never run. |`,
    zh: `| 按源码适配 | ${WRITTEN_FOR.join('、')} | 对照宿主源码，并用替身测试每处差异；从未实际运行 |`,
  },
]

export const read = (file: string): string => readFileSync(join(ROOT, file), 'utf8')
const json = (value: object): string => `${JSON.stringify(value, null, 2)}\n`

/** What each file should hold, by its path in the project. */
export function generate(): Record<string, string> {
  const manifest = JSON.parse(read('package.json'))
  const { name, version, description, license, main, exports } = manifest
  const tableIn = (language: Language): string => ROWS.map((row) => `${row[language]}\n`).join('')
  return {
    'package.json': json({ ...manifest, engines: { ...manifest.engines, dsh: RANGE } }),
    'dsh.plugin.json': json({
      id: name,
      version,
      description,
      license,
      components: { host: main, client: exports['./client'] },
      engines: { dsh: RANGE },
      hosts: { runAgainst: RUN_AGAINST, writtenFor: WRITTEN_FOR },
    }),
    ...Object.fromEntries(
      Object.entries(PAGES).map(([page, language]) => [page, read(page).replace(TABLE, `$1${tableIn(language)}$2`)]),
    ),
  }
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  for (const [file, text] of Object.entries(generate())) writeFileSync(join(ROOT, file), text)
}

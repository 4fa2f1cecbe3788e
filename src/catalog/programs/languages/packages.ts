// The packages that a runner such as `npx` may fetch without our doubting that they are the programs of their name.
import type { Table } from '../spec.ts'
import { JAVASCRIPT_PACKAGES } from './javascript-packages.ts'
import { JAVASCRIPT_TOOLS } from './javascript-tools.ts'
import { PYTHON } from './python.ts'

/** Packages whose program has another name. */
export const PACKAGE_PROGRAMS: Readonly<Record<string, string>> = {
  typescript: 'tsc',
  '@angular/cli': 'ng',
  '@biomejs/biome': 'biome',
  '@changesets/cli': 'changeset',
  '@dotenvx/dotenvx': 'dotenvx',
  '@nestjs/cli': 'nest',
  '@playwright/test': 'playwright',
  '@railway/cli': 'railway',
  '@redocly/cli': 'redocly',
  '@tailwindcss/cli': 'tailwindcss',
  '@tauri-apps/cli': 'tauri',
  '@vscode/vsce': 'vsce',
  'aws-cdk': 'cdk',
  'dotenv-cli': 'dotenv',
  'eas-cli': 'eas',
  'firebase-tools': 'firebase',
  'markdownlint-cli': 'markdownlint',
  'netlify-cli': 'netlify',
  'sequelize-cli': 'sequelize',
  'trash-cli': 'trash',
}

/** Programs of other families, by the registry that their makers publish them in. */
const OTHERS = {
  npm: `prisma drizzle-kit knex sequelize typeorm mikro-orm node-pg-migrate wrangler vercel netlify firebase supabase cdk cdktf serverless sst
    dotenv env-cmd rimraf del-cli tsx ts-node zx vite-node jiti node pyright lefthook hardhat truffle`,
  pypi: 'python alembic mkdocs sphinx yamllint codespell typos semgrep ansible-lint cfn-lint checkov zizmor httpie',
}

const namesOf = (others: string, ...tables: Table[]): Set<string> =>
  new Set([others, ...tables.flatMap(Object.keys)].join(' ').split(/\s+/))

const known: { npm?: Set<string>; pypi?: Set<string> } = {}

export function isRunnablePackage(registry: 'npm' | 'pypi', name: string): boolean {
  if (registry === 'pypi') return (known.pypi ??= namesOf(OTHERS.pypi, PYTHON)).has(name)
  return (
    Object.hasOwn(PACKAGE_PROGRAMS, name) || (known.npm ??= namesOf(OTHERS.npm, JAVASCRIPT_PACKAGES, JAVASCRIPT_TOOLS)).has(name)
  )
}

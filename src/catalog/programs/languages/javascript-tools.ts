// JavaScript's compilers, bundlers, test runners, linters and frameworks.
import {
  ASKS,
  builds,
  CODE,
  fitting,
  fixesUnless,
  fixesWith,
  given,
  group,
  INSTALL,
  PUBLISHES,
  SENDS,
  SYSTEM,
  WITHDRAWS,
} from '../phrases.ts'
import type { Table } from '../spec.ts'

const SITE = builds('--outDir --out-dir -o --output-dir --output-path -d --dest')

export const JAVASCRIPT_TOOLS: Table = {
  'tsc tsgo vue-tsc tsc-alias svelte-check': builds('--outDir --outFile --declarationDir', '-p --project'),
  'esbuild swc babel rollup rolldown tsup tsdown unbuild microbundle ncc terser uglifyjs postcss tailwindcss cleancss svgo':
    builds('-o --output --outfile --outdir --out-file --out-dir -d --dir --file'),
  'sass lessc stylus': [CODE, { replace: 1, generated: true }],
  'webpack webpack-cli webpack-dev-server rspack rsbuild parcel gulp grunt eleventy': SITE,
  vite: { ...SITE, always: given('--emptyOutDir', { delete: '--outDir', recursive: true }) },
  'next nuxt nuxi astro remix react-router svelte-kit gatsby vitepress vuepress docusaurus react-scripts craco vue-cli-service ng nest ember quasar storybook hexo taro umi uni':
    {
      commands: {
        [`build b dev start serve s preview develop lint test t e2e check sync typegen typecheck prepare generate g export analyze clean
          clear cleanup extract-i18n new eject routes test:* build:*`]: SITE,
        'info version v help': 'nothing',
        'add update upgrade init': INSTALL,
        deploy: SENDS,
      },
    },
  'jest vitest mocha _mocha ava tap uvu jasmine karma cucumber-js wdio testcafe stryker tsd': builds(
    '--outputFile --coverageDirectory',
  ),
  playwright: {
    values: '--output --project -c --config -g --grep --reporter',
    commands: {
      // It empties the folder before the run.
      test: [CODE, { delete: '--output', recursive: true }],
      'show-report show-trace merge-reports': CODE,
      install: given('--with-deps', SYSTEM, INSTALL),
      'install-deps uninstall': SYSTEM,
      'screenshot pdf': [{ contact: 'fetch', at: 'first' }, { replace: 1 }],
      'codegen open': { contact: 'fetch', at: 'first' },
    },
  },
  cypress: group({ 'run open verify': CODE, 'info version': 'nothing', install: INSTALL }),
  'eslint eslint_d oxlint xo standard stylelint tslint jshint markdownlint markdownlint-cli2 htmlhint textlint': fixesWith(
    '--fix',
    '-c --config --ext -f --format --rule --ignore-pattern --ignore-path --max-warnings -o --output-file',
  ),
  'prettier oxfmt': fixesWith('-w --write', '--config --ignore-path --parser --plugin --stdin-filepath --log-level'),
  biome: group({
    'check lint format ci': fixesWith('--write --fix --apply --apply-unsafe'),
    'init migrate': CODE,
    'version explain rage': 'nothing',
  }),
  dprint: group({ fmt: fixesUnless('--diff'), check: CODE }),
  [`knip depcheck madge depcruise ts-prune publint attw size-limit jscpd cspell commitlint typedoc jsdoc api-extractor graphql-codegen
    openapi-typescript openapi-ts openapi-generator-cli orval sort-package-json syncpack patch-package license-checker lint-staged
    node-gyp wireit electron electron-vite electron-rebuild wait-on tsr`]: builds('-o --output --out'),
  jscodeshift: [CODE, { read: 'all' }],
  'redocly spectral': group({ 'lint bundle build-docs stats': builds('-o --output') }),
  'ncu npm-check-updates': [ASKS, given('-u --upgrade', INSTALL)],
  'husky simple-git-hooks': { reader: 'hookInstaller' },
  'serve http-server live-server sirv json-server': 'outward',
  'mkdirp make-dir': { create: 'all' },
  'kill-port fkill': ['kill', { about: 'all' }],
  'shadcn shadcn-ui': group({ 'add init diff': INSTALL }),

  changeset: group({ 'add init version pre tag': 'local-change', status: 'nothing', publish: PUBLISHES }, 'local-change'),
  'semantic-release release-it np': given('-d --preview', ASKS, PUBLISHES),
  'standard-version commit-and-tag-version': 'local-change',
  'vsce ovsx jsr': group({
    'package ls': builds('-o --out'),
    'show get': ASKS,
    add: INSTALL,
    publish: PUBLISHES,
    unpublish: WITHDRAWS,
  }),
  'gh-pages': SENDS,
  'electron-builder': { values: '-p --publish', does: [CODE, fitting('-p --publish', /^(?!never$)/, PUBLISHES)] },
  'electron-forge': group({ 'start package make': CODE, publish: PUBLISHES }),
  tauri: group({ 'dev build bundle icon android ios': CODE, info: 'nothing', 'add init': INSTALL }),
  'expo react-native cap expo-doctor': {
    commands: {
      'start export lint prebuild run run:* run-* bundle build build-* sync copy doctor config': CODE,
      'install add': INSTALL,
      'info whoami': ASKS,
    },
  },
  eas: group({
    '*:list *:view whoami config': ASKS,
    'submit update': PUBLISHES,
    '*:delete': WITHDRAWS,
    'build build:* deploy': SENDS,
  }),
}

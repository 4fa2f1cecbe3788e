// JavaScript's package managers, and the programs that run packages and package scripts.
import {
  ASKS,
  CODE,
  fitting,
  given,
  group,
  INSTALL,
  PUBLISHES,
  runner,
  SECRET_OUTPUT,
  SENDS,
  SHELL_SETUP,
  SYSTEM,
  unless,
  WITHDRAWS,
  withOperand,
} from '../phrases.ts'
import type { Action, Does, Spec, Table } from '../spec.ts'

const NAMED: Action = { about: 'all' }
const isGlobal = (does: Does, otherwise: Does): Action =>
  given('-g --global', does, fitting('--location', /^global$/, does, otherwise))
const installs = (...more: Action[]): Action =>
  given('--dry-run', ASKS, isGlobal([SYSTEM, NAMED], [{ reader: 'installPackages' }, ...more]))
const INSTALLS = installs({ reader: 'installHooks' })
const RUN: Spec = { does: { reader: 'packageScript' } }
const LIFECYCLE: Action = { reader: 'packageLifecycle' }
const RUN_WITH_REST: Spec = { optionsEndAfter: 0, ...RUN }
const RUN_PACKAGE: Spec = {
  values: '-p --package -c --call -w --workspace --prefix --registry --cache --node-options --shell',
  optionsEndAfter: 0,
  does: { reader: 'runPackage' },
}
const CREATES: Spec = {
  optionsEndAfter: 0,
  does: withOperand('first', ['unknown', { about: 'first' }], { append: 'none', or: 'package.json', generated: true }),
}

/** What the managers have in common. A word that only npm knows may be a script's name to the others. */
const MANAGER: Table = {
  'install i add update up upgrade uninstall remove rm un dedupe': INSTALLS,
  'ls list why bin help': 'nothing',
  'view info outdated whoami': ASKS,
  audit: { commands: { fix: INSTALLS }, does: given('--fix', INSTALLS, ASKS) },
  'init create innit': CREATES,
  'link ln unlink': SYSTEM,
  pack: { values: '--pack-destination --out', does: [CODE, { create: '--pack-destination' }, { reader: 'packHooks' }] },
  'publish pub': { values: '--tag --access --otp', does: [PUBLISHES, { reader: 'packHooks' }] },
  'unpublish deprecate': WITHDRAWS,
  version: { values: '-m --message --preid', does: withOperand('first', ['local-change', { reader: 'versionHooks' }]) },
  'dist-tag dist-tags tag owner access team org profile star': group({ 'ls list get': ASKS }, withOperand('first', SENDS, ASKS)),
  token: group({ list: ASKS, create: [SENDS, SECRET_OUTPUT], revoke: SENDS }),
  'login logout adduser': SYSTEM,
  'config c': group({
    'list ls': 'nothing',
    get: fitting('all', /token|password|_auth/i, SECRET_OUTPUT),
    'set delete unset edit fix': SYSTEM,
  }),
  get: fitting('all', /token|password|_auth/i, SECRET_OUTPUT),
  'cache store': group({ 'ls list dir path status verify': 'nothing', 'clean clear prune rm delete add': SYSTEM }),
  pkg: group({
    get: 'nothing',
    'set delete fix': [{ edit: 'none', or: 'package.json', generated: true }, { reader: 'setsScripts' }],
  }),
}

const DENO_VALUES = '-c --config --import-map --lock --cert --location --seed --ext --filter --cwd'

export const JAVASCRIPT_PACKAGES: Table = {
  'npm cnpm': {
    values: '-w --workspace --prefix -C --registry --loglevel --cache --userconfig --omit --include --location --script-shell',
    always: { chdir: '--prefix -C' },
    commands: {
      'run run-script rum urn': RUN,
      'exec x': RUN_PACKAGE,
      'ci clean-install install-test it r prune rebuild': INSTALLS,
      'test t tst start stop restart': LIFECYCLE,
      'll la explain root prefix fund query completion doctor find-dupes sbom': 'nothing',
      'v show search s ping diff docs repo bugs': ASKS,
      ...MANAGER,
    },
  },
  pnpm: {
    values:
      '-F --filter --filter-prod -C --dir --prefix --registry --reporter --loglevel --workspace-concurrency --store-dir --package',
    optionsEndAfter: 0,
    always: { chdir: '-C --dir --prefix' },
    commands: {
      'run run-script': RUN_WITH_REST,
      exec: { optionsEndAfter: 0, does: { reader: 'inPackages' } },
      dlx: RUN_PACKAGE,
      'approve-builds patch patch-commit': INSTALL,
      'prune rebuild import fetch': INSTALLS,
      't tst': LIFECYCLE,
      'env setup self-update': group({ 'list ls': 'nothing' }, SYSTEM),
      deploy: [INSTALL, { create: 'first' }],
      ...MANAGER,
    },
    does: { reader: 'packageScript' },
  },
  'yarn yarnpkg': {
    values: '--cwd --registry --network-timeout --cache-folder --modules-folder --mutex',
    optionsEndAfter: 0,
    always: { chdir: '--cwd' },
    commands: {
      run: RUN_WITH_REST,
      exec: runner(),
      node: { optionsEndAfter: 0, does: { reader: 'asNode' } },
      dlx: RUN_PACKAGE,
      workspace: { optionsEndAfter: 0, does: { reader: 'yarnWorkspace' } },
      workspaces: group({
        'list info': 'nothing',
        focus: INSTALLS,
        'run foreach': { values: '--include --exclude --from -j --jobs', optionsEndAfter: 0, does: { reader: 'yarnWorkspaces' } },
      }),
      global: group({ 'list bin dir': 'nothing' }, [SYSTEM, NAMED]),
      npm: group({ publish: PUBLISHES, 'info audit whoami': ASKS, 'login logout': SYSTEM, tag: SENDS }),
      'set plugin patch patch-commit upgrade-interactive': INSTALL,
      ...MANAGER,
    },
    does: withOperand('first', { reader: 'packageScript' }, unless('-v -h', INSTALLS)),
  },
  bun: {
    values: '--cwd -F --filter -e --eval -p --print -r --preload --env-file -c --config -d --define --registry --port',
    optionsEndAfter: 0,
    always: { chdir: '--cwd' },
    commands: {
      run: { optionsEndAfter: 0, does: { reader: 'bun' } },
      x: RUN_PACKAGE,
      exec: { shell: 'all' },
      test: CODE,
      build: { values: '--outdir --outfile --target --format', does: [CODE, { replace: '--outdir --outfile', generated: true }] },
      upgrade: SYSTEM,
      pm: group({
        'ls bin hash untrusted whoami view why': 'nothing',
        'trust pack migrate version': INSTALL,
        cache: withOperand('first', SYSTEM),
      }),
      a: INSTALLS,
      ...MANAGER,
    },
    does: { reader: 'bun' },
  },
  'npx pnpx bunx': RUN_PACKAGE,
  deno: {
    values: DENO_VALUES,
    optionsEndAfter: 0,
    commands: {
      'run serve': { optionsEndAfter: 0, does: { reader: 'denoRun' } },
      eval: { optionsEndAfter: 0, does: { reader: 'denoEval' } },
      task: { optionsEndAfter: 0, does: [{ chdir: '--cwd' }, { reader: 'denoTask' }] },
      'test bench check lint coverage doc': CODE,
      fmt: [CODE, unless('--check', { edit: 'all', or: '.', generated: true })],
      'compile bundle': { values: '-o --output --target', does: [CODE, { replace: '-o --output', generated: true }] },
      'install i add remove uninstall cache outdated init': isGlobal([SYSTEM, NAMED], { reader: 'installPackages' }),
      'info types help completions': 'nothing',
      'upgrade clean': SYSTEM,
      publish: PUBLISHES,
    },
    does: withOperand('first', { reader: 'denoRun' }),
  },
  corepack: {
    optionsEndAfter: 0,
    commands: { 'enable disable prepare install': SYSTEM, 'use up': INSTALL, completion: SHELL_SETUP },
    does: { wraps: 0 },
  },

  turbo: {
    values: '-F --filter --concurrency --cache-dir --cwd --log-order --output-logs --env-mode --ui',
    always: { chdir: '--cwd' },
    commands: {
      'run watch': { reader: 'everyPackage' },
      'ls query info daemon': 'nothing',
      'prune gen': CODE,
      'login logout link': SYSTEM,
    },
    does: { reader: 'everyPackage' },
  },
  lerna: {
    values: '--scope --ignore --concurrency',
    commands: {
      run: { reader: 'everyPackage', of: 'first' },
      exec: { optionsEndAfter: 0, does: { reader: 'inEveryPackage' } },
      'ls list changed diff info': 'nothing',
      'bootstrap add link clean': INSTALL,
      version: given('--no-push', 'local-change', SENDS),
      publish: PUBLISHES,
    },
  },
  nx: {
    values: '-t --target --targets -p --projects --base --head -c --configuration --exclude',
    commands: {
      'show graph list report': 'nothing',
      'g generate format format:write format:check reset migrate sync': CODE,
      release: PUBLISHES,
      'run-many affected': { reader: 'nxTargets', of: '-t --target --targets' },
      run: { reader: 'nxTargets', of: 'first' },
      exec: runner(),
    },
    does: { reader: 'nxTargets', of: 'first' },
  },
  'npm-run-all npm-run-all2 run-s run-p': { values: '--max-parallel', does: { reader: 'manyScripts' } },
  'concurrently conc': {
    values: '-n --names -c --prefix-colors -p --prefix -s --success -m --max-processes --restart-tries --restart-after --hide',
    does: { reader: 'concurrently' },
  },
  'start-server-and-test start-test': { reader: 'manyScripts' },
  'cross-env': { optionsEndAfter: 0, does: { reader: 'env' } },
  'cross-env-shell': { optionsEndAfter: 0, does: { shell: 'all' } },
  shx: { optionsEndAfter: 0, does: { reader: 'wrapWithGlobs' } },
  nodemon: {
    values: '-x --exec -w --watch -e --ext -i --ignore -d --delay --config -r --require --signal',
    does: given('-x --exec', { reader: 'nodemon' }, withOperand('first', { reader: 'asNode' }, CODE)),
  },
  'nyc c8': {
    ...runner(
      '-r --reporter -x --exclude -n --include -o --report-dir --reports-dir --lines --branches --functions --statements',
    ),
    commands: { 'report check-coverage merge instrument': CODE },
  },
}

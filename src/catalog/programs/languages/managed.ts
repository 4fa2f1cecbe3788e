// The JVM, .NET, Ruby, PHP, Dart, Elixir and Lua.
import {
  ASKS,
  builds,
  CHANGES_NAMED,
  CODE,
  DROPS_DATA,
  fitting,
  fixesUnless,
  fixesWith,
  given,
  group,
  INSTALL,
  PUBLISHES,
  runner,
  SECRET_OUTPUT,
  SENDS,
  SYSTEM,
  WITHDRAWS,
  withOperand,
} from '../phrases.ts'
import type { Action, Does, Spec, Table } from '../spec.ts'

const RESETS: Action = { danger: 'data.reset' }
/** Both the task and the same task of a sub-project: `test` and `:app:test`. */
const gradleTasks = (names: string): string => names.replace(/\S+/g, '$& *:$&')

const GRADLE: Readonly<Record<string, Does>> = {
  '*ToMavenLocal': CODE,
  [gradleTasks('publish* upload* release closeAndRelease* jib dockerPush* bintrayUpload')]: PUBLISHES,
  [gradleTasks('flywayClean flywayUndo dropAll rollback*')]: RESETS,
  [gradleTasks('flywayMigrate flywayRepair update deploy* appengineDeploy')]: 'outward',
  [gradleTasks(`build* assemble* bundle* compile* clean* check* test* *Test *Tests *Check lint* spotless* ktlint* detekt* spotbugs* pmd* jacoco*
    kover* dokka* javadoc jar *Jar war classes *Classes generate* process* kapt* ksp* run bootRun quarkusDev install* tasks help projects properties
    dependencies dependencyInsight dependencyUpdates wrapper init format* verify* api* flywayInfo flywayValidate`)]: CODE,
}

const MAVEN: Readonly<Record<string, Does>> = {
  'deploy deploy:* site-deploy release:perform jib:build docker:push nexus-staging:*': PUBLISHES,
  'flyway:clean flyway:undo liquibase:dropAll liquibase:rollback': RESETS,
  'flyway:migrate flyway:repair liquibase:update release:prepare sonar:sonar': 'outward',
  [`clean validate initialize compile test-compile test package integration-test verify install site generate-* process-* dependency:* help:*
    versions:* spotless:* checkstyle:* pmd:* spotbugs:* jacoco:* javadoc:* surefire:* surefire-report:* failsafe:* compiler:* spring-boot:* quarkus:*
    exec:java *-plugin:apply *-plugin:check *-plugin:report enforcer:* fmt:* formatter:* assembly:* wrapper:* archetype:* flyway:info flyway:validate`]:
    CODE,
}

const JVM: Table = {
  'gradle gradlew': {
    launcher: true,
    values:
      '-p --project-dir -x --exclude-task --tests -b -c -I --init-script --console --configuration --dependency --args --gradle-version --warning-mode --max-workers -D -P',
    does: given('-m --dry-run', CODE, [CODE, { each: GRADLE }]),
  },
  'mvn mvnw mvnd': {
    launcher: true,
    values: '-f --file -pl --projects -P --activate-profiles -s --settings -T --threads -rf --resume-from -D -l --log-file',
    does: [CODE, { each: MAVEN }, { replace: '-l --log-file' }],
  },
  'sbt sbtn mill lein ant': {
    launcher: true,
    values: '-f -buildfile -D',
    does: [
      CODE,
      {
        each: {
          '*publishLocal *publishM2': CODE,
          '*publish* *deploy* *release*': PUBLISHES,
          '*compile* *test* *Test* clean* run* build package assembly jar uberjar dist doc deps update check scalafmt* scalafix* coverage*':
            CODE,
        },
      },
    ],
  },
  java: {
    style: 'words',
    values: '-cp -classpath --class-path -p --module-path -jar -m --module --add-opens --add-modules',
    optionsEndAfter: 0,
    does: { reader: 'java' },
  },
  'javac kotlinc scalac javadoc': { ...builds('-d', '-cp -classpath'), style: 'words' },
  'javap jdeps jps jstack jstat': 'query',
  jar: fitting('first', /^t/, 'nothing', CODE),
  'ktlint detekt checkstyle pmd scalafmt google-java-format clj-kondo': CODE,
  adb: {
    values: '-s -t -H -P',
    commands: {
      'devices version logcat get-state wait-for-device start-server': 'query',
      'install uninstall reverse forward connect kill-server reboot': 'outward',
      push: ['outward', { read: 'butLast', recursive: true }],
      pull: ['query', { edit: 1, or: '.', generated: true }],
      'shell exec-out': { optionsEndAfter: 0, does: ['outward', { remotely: 'all', as: 'line' }] },
    },
  },
}

const NUGET: Table = {
  'restore install pack': INSTALL,
  'list search why verify': ASKS,
  'locals add remove update sources': given('-l --list', 'nothing', SYSTEM),
  push: PUBLISHES,
  delete: WITHDRAWS,
}
const handsOn: Spec = { optionsEndAfter: 0, does: { reader: 'asSubcommand' } }

const DOTNET: Table = {
  dotnet: {
    commands: {
      // Its `publish` only fills a folder.
      'build test run watch clean pack publish format msbuild vstest csharpier build-server': builds(
        '-o --output --results-directory',
      ),
      'restore add remove sln solution': INSTALL,
      package: group({ 'list search': ASKS, 'add remove update': INSTALL }),
      new: {
        values: '-o --output',
        commands: { 'install uninstall': SYSTEM },
        does: ['local-change', { create: '-o --output' }],
      },
      'list help sdk': 'nothing',
      tool: group({
        'list search': 'nothing',
        run: CODE,
        'install update uninstall restore': given('-g --global --tool-path', CHANGES_NAMED, INSTALL),
      }),
      'workload dev-certs': group({ 'list search': 'nothing' }, SYSTEM),
      'user-secrets': group({ list: SECRET_OUTPUT, 'init set remove': SYSTEM, clear: { danger: 'secret.destroy' } }),
      nuget: { commands: NUGET },
      ef: handsOn,
      '*.dll': { optionsEndAfter: 0, does: CODE },
    },
  },
  nuget: { commands: NUGET },
  'msbuild csc reportgenerator': CODE,
}

const RUBY: Table = {
  'bundle bundler': {
    launcher: true,
    commands: {
      exec: runner('--gemfile'),
      'install update add remove lock binstubs cache package pristine init': INSTALL,
      clean: given('--force', SYSTEM, INSTALL),
      'list show info check outdated platform version doctor env audit help': 'nothing',
      config: given('--local', 'local-change', withOperand(1, fitting('first', /^get$/, 'nothing', SYSTEM))),
    },
    does: withOperand('first', 'unknown', INSTALL),
  },
  gem: group({
    'list info search which env environment contents dependency specification outdated help': 'nothing',
    build: builds('-o --output'),
    'install i uninstall update cleanup pristine sources signin': CHANGES_NAMED,
    owner: SENDS,
    push: PUBLISHES,
    yank: WITHDRAWS,
  }),
  'rspec cucumber brakeman reek srb steep tapioca yard rdoc puma rackup sidekiq bundle-audit bundler-audit erb_lint erblint parallel_rspec':
    { launcher: true, does: CODE },
  'rubocop standardrb': {
    ...fixesWith('-a -A -x --autocorrect --autocorrect-all --auto-correct --fix', '-c --config --only --except -f --format'),
    launcher: true,
  },
  fastlane: group({
    'test tests scan build gym lanes': CODE,
    'deliver pilot supply release beta': PUBLISHES,
    match: group({ nuke: { danger: 'secret.destroy' } }, SENDS),
  }),
}

const PHP: Table = {
  'composer composer.phar': {
    launcher: true,
    values: '-d --working-dir',
    always: { chdir: '-d --working-dir' },
    commands: {
      'install i update u upgrade require r remove reinstall dump-autoload dumpautoload bump init': [
        INSTALL,
        { reader: 'composerHooks' },
      ],
      'show info why why-not depends prohibits outdated validate audit licenses diagnose search status check-platform-reqs list about fund':
        'nothing',
      'run run-script': { reader: 'composerScript' },
      exec: runner(),
      config: given('-g --global', withOperand(1, SYSTEM), 'local-change'),
      'global self-update selfupdate clear-cache clearcache': CHANGES_NAMED,
      'create-project': ['unknown', { about: 'first' }, { create: 1 }],
    },
    does: { reader: 'composerScript' },
  },
  'phpunit simple-phpunit pest paratest behat codecept phpspec infection phpstan psalm phpcs phpmd phan deptrac parallel-lint rector php-cs-fixer':
    { launcher: true, does: CODE },
  'phpcbf pint': fixesUnless('--test', '--config --preset'),
  drush: group({
    'status cr cache:rebuild': CODE,
    'sql:drop sql-drop site:install si': DROPS_DATA,
    'sql:query sqlq': { reader: 'sql' },
  }),
  wp: {
    nouns: true,
    commands: {
      'list get status version info check-update': 'query',
      'reset drop clean empty': DROPS_DATA,
      query: { reader: 'sql' },
      'install activate deactivate update delete create set import flush search-replace': 'outward',
    },
  },
}

const OTHERS: Table = {
  'dart flutter': group({
    'analyze test build compile run format fix gen-l10n clean doc drive create': builds('-o --output'),
    'doctor devices emulators logs info': 'nothing',
    'upgrade channel config precache': SYSTEM,
    'pub packages': group({
      'get add remove upgrade downgrade': INSTALL,
      'run test': CODE,
      'deps outdated': 'nothing',
      'global cache': SYSTEM,
      publish: given('-n', ASKS, PUBLISHES),
    }),
  }),
  fvm: {
    optionsEndAfter: 0,
    commands: { 'list releases doctor': 'nothing', 'install use global remove': SYSTEM },
    does: { wraps: 0 },
  },
  mix: {
    commands: {
      'compile test test.* format credo dialyzer docs clean xref coveralls* sobelow release new phx.server phx.routes phx.digest phx.gen.* ecto.gen.* assets.* gettext.* escript.build hex.build':
        CODE,
      'deps.* setup': INSTALL,
      'deps help hex.info hex.outdated hex.audit ecto.migrations': 'nothing',
      'ecto.create ecto.migrate ecto.setup ecto.load': 'outward',
      'ecto.drop ecto.reset ecto.rollback': { reader: 'resetUnlessTest' },
      'local.* archive.*': SYSTEM,
      run: given('-e --eval', 'unknown', CODE),
      'hex.publish': PUBLISHES,
      'hex.retire': WITHDRAWS,
    },
  },
  'clojure clj': {
    values: '-e --eval',
    attached: '-M -X -T -A',
    does: given('-e --eval', { reader: 'unreadCode' }, given('-M -X', CODE, 'unknown')),
  },
  melos: group({ 'bootstrap bs': INSTALL, 'analyze format test list': CODE, publish: PUBLISHES }),
  rebar3: group({
    'compile eunit ct dialyzer xref clean release fmt cover edoc': CODE,
    'get-deps upgrade': INSTALL,
    hex: PUBLISHES,
  }),
  'busted luacheck stylua selene luac erlc prove perlcritic perltidy': CODE,
  'luarocks cpanm cpan opam': group(
    { 'list show search path lint': 'nothing', env: { prints: 'nothing' }, test: CODE, exec: runner(), upload: PUBLISHES },
    withOperand('first', CHANGES_NAMED),
  ),
}

export const MANAGED: Table = { ...JVM, ...DOTNET, ...RUBY, ...PHP, ...OTHERS }

// Database clients, and the tools of frameworks that migrate and reset databases.
import {
  ASKS,
  builds,
  CODE,
  DROPS_DATA,
  fitting,
  given,
  group,
  PUBLISHES,
  SECRET_OUTPUT,
  SENDS,
  STOPS_SERVICE,
  SYSTEM,
  unless,
  withOperand,
} from '../phrases.ts'
import type { Action, Does, Options, Spec, Table, Words } from '../spec.ts'

const MIGRATES: Action = { reader: 'migrate' }
const RESETS: Action[] = [MIGRATES, { danger: 'data.reset' }]

/** A client of a server, which takes statements from options, files and standard input. */
const client = (statements: Options, files: Options, values: Options, ...more: Action[]): Spec => ({
  values: `${statements} ${files} ${values}`,
  does: [
    { reader: 'sqlFiles', of: files as Words },
    { reader: 'sql', of: statements as Words },
    { reader: 'prompt', of: `${statements} ${files}` as Words },
    { reader: 'databaseServer' },
    ...more,
  ],
})
const dumps = (output: Options, values: Options): Spec => ({
  values: `${output} ${values}`,
  does: [{ reader: 'databaseServer' }, { replace: output as Words }],
})

const POSTGRES = '-h --host -p --port -U --username -d --dbname'
const MYSQL = '-h --host -P --port -u --user -D --database -S --socket'

const CLIENTS: Table = {
  'psql pgcli': client('-c --command', '-f --file', `${POSTGRES} -o --output -v --set -F -P -L`, { replace: '-o --output' }),
  'mysql mariadb mycli': { ...client('-e --execute --init-command', '--source', MYSQL), attached: '-p' },
  sqlcmd: client('-Q -q', '-i', '-S -U -P -d -o -h -s', { replace: '-o' }),
  'clickhouse-client': client('-q --query', '--queries-file', '-h --host --port -u --user --password -d --database'),
  'cqlsh trino presto spark-sql hive beeline': client('-e --execute', '-f --file', '-u -p -k --server --catalog --schema'),
  snowsql: client('-q --query', '-f --filename', '-a -u -d -s -w -r'),
  usql: client('-c --command', '-f --file', ''),
  sqlplus: { style: 'words', does: [{ reader: 'sql', of: '-c' }, SENDS] },
  cockroach: group({ sql: client('-e --execute', '-f --file', '--url --host'), version: 'nothing' }),
  clickhouse: group({ 'client local': client('-q --query', '--queries-file', '-h --host') }),
  'sqlite3 sqlite duckdb litecli': {
    style: 'words',
    values: '-cmd -c -s -init -f -separator -newline -nullvalue -vfs -mmap -maxsize',
    pairs: '-lookaside -pagecache',
    does: [{ reader: 'sqlite' }, unless('-cmd -c -s -f -version -help', { reader: 'prompt', of: 'rest' })],
  },
  'pg_dump pg_dumpall': dumps('-f --file', `${POSTGRES} -F --format -t --table -n --schema`),
  'mysqldump mariadb-dump': { ...dumps('-r --result-file', MYSQL), attached: '-p' },
  'pg_isready pg_config pg_lsclusters mysqlshow mongostat': 'query',
  pg_restore: {
    values: `${POSTGRES} -F -j -t -n -f`,
    does: given('-l --list', 'nothing', given('-c --clean', DROPS_DATA, SENDS)),
  },
  'createdb createuser vacuumdb reindexdb pgbench mysqlimport': MIGRATES,
  'dropdb dropuser pg_dropcluster pg_resetwal': [MIGRATES, { danger: 'data.drop' }],
  'pg_ctl pg_ctlcluster': fitting(
    'all',
    /^status$/,
    'query',
    fitting('all', /^(?:stop|kill)$/, { danger: 'system.service-stop' }, SYSTEM),
  ),
  initdb: { values: '-D --pgdata -U -A -E', does: [SYSTEM, { create: '-D --pgdata' }] },
  'mysqladmin mariadb-admin': {
    values: MYSQL,
    attached: '-p',
    commands: {
      'ping status version processlist variables extended-status': ASKS,
      drop: DROPS_DATA,
      shutdown: STOPS_SERVICE,
      'create flush-* reload kill': SENDS,
    },
  },
  'redis-cli valkey-cli keydb-cli': {
    values: '-h -p -a -n -u -s -r -i --user --pass --pattern --eval --rdb --cacert --cert --key --count',
    optionsEndAfter: 0,
    does: [
      { reader: 'redis' },
      unless('--scan --stat --bigkeys --latency --rdb --eval -v', { reader: 'prompt' }),
      { reader: 'databaseServer' },
      { replace: '--rdb' },
    ],
  },
  'mongosh mongo': {
    values: '--eval -f --file --host --port -u --username -p --password --authenticationDatabase',
    does: [
      { reader: 'mongo' },
      fitting('all', /\.js$/, 'nothing', { reader: 'prompt', of: '--eval -f --file' }),
      { reader: 'databaseServer' },
    ],
  },
  'mongodump mongoexport': dumps('-o --out', '--uri --host -h --port -d --db -c --collection'),
  'mongorestore mongoimport': given('--drop', DROPS_DATA, SENDS),
  'cypher-shell': fitting('all', /^(?![^]*(?:where|\{))[^]*\bdelete\b|^\s*drop\b/i, DROPS_DATA, SENDS),
  etcdctl: {
    values: '--endpoints',
    nouns: true,
    commands: {
      'get list status health version watch': ASKS,
      'put save': SENDS,
      del: given('--prefix --from-key', DROPS_DATA, SENDS),
      'remove restore': DROPS_DATA,
    },
  },
  'kafka-topics kafka-topics.sh kafka-consumer-groups kafka-consumer-groups.sh': {
    launcher: true,
    does: given('--delete --delete-offsets', DROPS_DATA, given('--list --describe', ASKS, SENDS)),
  },
  rabbitmqctl: group({
    'status cluster_status list_*': ASKS,
    'reset force_reset purge_queue delete_*': DROPS_DATA,
    'stop stop_app shutdown': STOPS_SERVICE,
  }),
  influx: { nouns: true, commands: { 'list ls query ping version': ASKS, 'write create': SENDS, delete: DROPS_DATA } },
}

const RAILS_TASKS: Readonly<Record<string, Does>> = {
  'db:test:* db:schema:dump db:structure:dump db:migrate:status db:version': CODE,
  'db:drop* db:reset* db:purge* db:truncate_all db:seed:replant db:schema:load* db:structure:load db:setup db:rollback* db:migrate:reset db:migrate:down* db:migrate:redo* db:fixtures:load':
    { reader: 'resetUnlessTest' },
  'db:*': MIGRATES,
  'release release:*': PUBLISHES,
  install: SYSTEM,
  [`test test:* spec spec:* default build compile clean clobber lint rubocop* standard* doc yard rdoc routes about stats notes middleware version
    assets:* tmp:* log:clear zeitwerk:check`]: CODE,
}

const inline = (reader: string, values: Options): Spec => ({ values, does: { reader } })

const FRAMEWORKS: Table = {
  rake: { launcher: true, values: '-f --rakefile -T --tasks -D', does: [CODE, { each: RAILS_TASKS }] },
  rails: {
    launcher: true,
    values: '-e --environment',
    commands: {
      'test t test:* server s generate g new routes': CODE,
      'destroy d': 'unknown',
      'runner r console c': { reader: 'railsRunner' },
      'dbconsole db': [{ reader: 'sql', of: '-c' }, ASKS],
      'credentials:show credentials:fetch secrets:show': SECRET_OUTPUT,
    },
    does: { each: RAILS_TASKS },
  },
  'manage.py django-admin django-admin.py': {
    launcher: true,
    values: '--settings --pythonpath --database -v --verbosity',
    commands: {
      [`test check makemigrations showmigrations sqlmigrate sqlflush sqlsequencereset squashmigrations inspectdb runserver runserver_plus startapp
        startproject collectstatic findstatic makemessages compilemessages show_urls spectacular help version`]: CODE,
      diffsettings: [CODE, { prints: 'private' }],
      dumpdata: builds('-o --output'),
      migrate: given('--plan --check', CODE, fitting(1, /^zero$/, RESETS, MIGRATES)),
      'loaddata createsuperuser changepassword createcachetable clearsessions': MIGRATES,
      'flush reset_db reset_schema': RESETS,
      'shell shell_plus': inline('djangoShell', '-c --command -i'),
      dbshell: { values: '-c -e', does: [{ reader: 'sql', of: '-c -e' }, ASKS] },
    },
  },
  artisan: {
    launcher: true,
    commands: {
      'migrate:fresh migrate:reset migrate:refresh migrate:rollback db:wipe': given('--pretend', CODE, RESETS),
      'queue:flush queue:clear model:prune': [MIGRATES, { danger: 'data.drop' }],
      'migrate db:seed queue:work queue:retry queue:restart schedule:run up down': given('--pretend', CODE, MIGRATES),
      'key:generate': given('--show', CODE, { edit: 'none', or: '.env' }),
      'config:show': [CODE, { prints: 'private' }],
      tinker: inline('artisanTinker', '--execute'),
      'test dusk serve list about help env optimize make:* *:list *:clear *:cache *:status *:show db:table storage:link vendor:publish package:discover ide-helper:*':
        CODE,
    },
  },
  console: {
    launcher: true,
    commands: {
      'doctrine:database:drop doctrine:schema:drop d:d:d d:s:d': RESETS,
      'doctrine:fixtures:load d:f:l': given('--append', MIGRATES, RESETS),
      'doctrine:schema:update d:s:u': given('-f --force', RESETS, CODE),
      'doctrine:migrations:migrate d:m:m doctrine:database:create': MIGRATES,
      'dbal:run-sql doctrine:query:sql': [{ reader: 'sql' }, ASKS],
      'list about cache:* debug:* lint:* make:* assets:* *:status *:diff *:validate': CODE,
    },
  },
  flask: {
    values: '-A --app',
    commands: {
      'run routes': CODE,
      db: group({
        'init migrate revision history current heads show check merge': CODE,
        'upgrade stamp': MIGRATES,
        downgrade: RESETS,
      }),
    },
  },
}

const MIGRATIONS: Table = {
  prisma: {
    values: '--schema --config',
    commands: {
      'generate validate format init studio version debug': CODE,
      migrate: group({
        'status diff': CODE,
        dev: given('--create-only', CODE, MIGRATES),
        'deploy resolve': MIGRATES,
        reset: RESETS,
      }),
      db: group({
        pull: CODE,
        seed: MIGRATES,
        push: given('--force-reset --accept-data-loss', RESETS, MIGRATES),
        execute: client('--sql', '--file', '--url'),
      }),
    },
  },
  'drizzle-kit': group({
    'generate* check* up* studio pull introspect* export': CODE,
    'migrate drop': MIGRATES,
    'push push:*': given('--force', RESETS, MIGRATES),
  }),
  'knex sequelize typeorm typeorm-ts-node-* mikro-orm': {
    values: '-d --dataSource --knexfile --env --config',
    commands: {
      'migrate:rollback migrate:down db:drop db:migrate:undo* db:seed:undo* schema:drop schema:fresh migration:revert migration:down migration:fresh':
        RESETS,
      'migrate:latest migrate:up seed:run db:create db:migrate db:seed* migration:run migration:up schema:sync schema:update':
        MIGRATES,
      query: [{ reader: 'sql' }, ASKS],
      'init *:make *:generate *:create *:status *:list *:show *:log': CODE,
    },
  },
  alembic: {
    values: '-c --config -n --name -x',
    commands: {
      'init revision history current heads branches show check merge': CODE,
      'upgrade stamp': given('--sql', CODE, MIGRATES),
      downgrade: given('--sql', CODE, RESETS),
    },
  },
  'flyway liquibase': {
    style: 'words',
    does: {
      each: {
        'info validate status history diff *-sql *SQL': CODE,
        'migrate update baseline repair': MIGRATES,
        'clean undo drop-all dropAll rollback*': RESETS,
      },
    },
  },
  'migrate goose dbmate sqlx diesel sea-orm-cli atlas node-pg-migrate': {
    style: 'words',
    values: '-path -database -source -dir -ext -url --url --database-url --env',
    does: fitting(
      'all',
      /^(?:down|down-to|drop|reset|redo|revert|rollback|fresh|refresh|clean)$/,
      [...RESETS, { about: 'last' }],
      fitting(
        'all',
        /^(?:status|version|info|list|new|add|generate|prepare|print-schema|validate|lint|diff|hash|inspect)$/,
        CODE,
        withOperand('first', [MIGRATES, { about: 'last' }]),
      ),
    ),
  },
  'dotnet-ef': {
    values: '-p --project -s --startup-project -c --context --connection',
    commands: {
      'migrations dbcontext': builds('-o --output --output-dir'),
      database: group({ update: fitting('first', /^0$/, RESETS, MIGRATES), drop: given('--dry-run', CODE, RESETS) }),
    },
  },
  dbt: group({
    'compile parse ls list debug docs deps clean test show': CODE,
    'run build seed snapshot run-operation': given('-f --full-refresh', RESETS, MIGRATES),
  }),
}

export const DATABASES: Table = { ...CLIENTS, ...FRAMEWORKS, ...MIGRATIONS }

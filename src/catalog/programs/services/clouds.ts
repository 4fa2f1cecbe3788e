// The large clouds and the hosting services. Each has thousands of commands, which are told apart by their verb.
import {
  ASKS,
  CODE,
  DELETES_RESOURCE,
  DROPS_DATA,
  fitting,
  given,
  group,
  remoteDanger,
  REVEALS,
  SECRET_OUTPUT,
  SENDS,
  SHELL_SETUP,
  STOPS_SERVICE,
  SYSTEM,
  withOperand,
} from '../phrases.ts'
import type { Action, Does, Spec, Table } from '../spec.ts'

const MAKES_SECRET: Action[] = [SENDS, SECRET_OUTPUT]
const RESETS = remoteDanger('data.reset')
/** `cp` and `sync` between this machine and a store. */
const TRANSFER: Action = { reader: 'storeTransfer' }

const AWS_VERBS: Table = {
  help: 'nothing',
  'get-secret-value batch-get-secret-value get-login-password get-login get-authorization-token get-session-token get-federation-token get-role-credentials get-token get-password-data get-cluster-credentials generate-db-auth-token assume-role* decrypt':
    REVEALS,
  'create-access-key create-key-pair create-service-specific-credential': MAKES_SECRET,
  'get-parameter get-parameters get-parameters-by-path get-parameter-history': given('--with-decryption', REVEALS, ASKS),
  'get-object': [ASKS, { replace: 'last' }],
  'start-query-execution execute-statement batch-execute-statement': {
    values: '--query-string --sql --sqls --statement',
    does: [SENDS, { reader: 'sql', of: '--query-string --sql --sqls --statement' }],
  },
  'execute-command': { values: '--command', does: [SENDS, { remotely: '--command', as: 'line' }] },
  'update-kubeconfig login logout': SYSTEM,
  'change-resource-record-sets': {
    values: '--change-batch',
    does: fitting('--change-batch', /\bDELETE\b/, DELETES_RESOURCE, SENDS),
  },
  'stop-instances reboot-instances stop-db-* reboot-db-*': STOPS_SERVICE,
  'delete-message delete-message-batch delete-tags delete-item': SENDS,
  'describe-* list-* get-* head-* batch-get-* admin-get-* admin-list-* search* lookup-* filter-* validate-* estimate-* simulate-* query scan tail wait start-query':
    ASKS,
  'delete* batch-delete-* admin-delete-* force-delete-* terminate-* deregister-* purge-* release-* schedule-key-deletion close-account':
    fitting('all', /^help$/, 'nothing', DELETES_RESOURCE),
  '*': given('--dry-run', ASKS, [{ reader: 'awsFiles' }, SENDS]),
}

const AWS: Spec = {
  always: { aimedBy: '--profile --endpoint-url', variables: 'AWS_PROFILE' },
  values:
    '--profile --region --output --query --endpoint-url --color --ca-bundle --cli-read-timeout --cli-connect-timeout --cli-binary-format',
  commands: {
    help: 'nothing',
    configure: group(
      {
        'list list-profiles': 'nothing',
        get: fitting('all', /key|token|secret/, SECRET_OUTPUT),
        'export-credentials': SECRET_OUTPUT,
      },
      SYSTEM,
    ),
    s3: {
      values: '--exclude --include --acl --content-type --cache-control --storage-class --metadata --sse --expires-in',
      commands: { 'ls presign help': ASKS, 'cp mv sync': TRANSFER, 'mb website': SENDS, 'rm rb': DELETES_RESOURCE },
    },
    '*': { commands: AWS_VERBS },
  },
}

const ACCOUNT: Action = {
  aimedBy:
    '--project --project-ref --account --subscription --profile --context -a --app --env --environment --prod --remote --linked',
}

const LOOKS = `list ls describe show get view status info inspect logs log read tail search check wait exists query validate version whoami what-if
  history top list-* show-* get-* describe-* check-* search-*`
const CHANGES = `create update set add deploy start stop restart resume suspend enable disable import export submit apply patch resize scale
  attach detach promote rollback redeploy invoke call execute publish up push put upload link unlink rename move clone restore cancel
  add-* remove-* set-* update-* create-* upload-*`
const DELETES = 'delete destroy remove rm purge terminate delete-* *-delete'
const VERBS: Table = { help: 'nothing', [LOOKS]: ASKS, [CHANGES]: SENDS, [DELETES]: given('-h', 'nothing', DELETES_RESOURCE) }
/** Where an option hides the verb from us, a word that deletes still counts. */
const UNLISTED: Does = fitting('all', /^(?:delete|destroy|purge)$/, DELETES_RESOURCE, 'unknown')

/** Any nouns and then a verb; `own` has the words that mean something else here. */
const byVerb = (own: Table): Spec => ({ nouns: true, commands: { ...own, ...VERBS }, does: UNLISTED })
const service = (values: string, own: Table): Spec => ({ ...byVerb(own), values, always: ACCOUNT })

const SSH: Spec = { values: '--command -C', does: [SENDS, { remotely: '--command -C', as: 'line' }] }
const SERVERS = byVerb({ 'stop reset deallocate suspend': STOPS_SERVICE, ssh: SSH })
const STORE: Table = { 'ls du stat hash cat': ASKS, 'cp mv rsync': TRANSFER, 'rm rb': DELETES_RESOURCE }

const GCLOUD = service(
  '--project --account --configuration --format --filter --region --zone --location --verbosity --impersonate-service-account',
  {
    // It is a verb, and also the name of a group.
    deploy: { ...byVerb({}), does: SENDS },
    'print-access-token print-identity-token print-refresh-token access config-helper': REVEALS,
    'login revoke activate-service-account configure-docker get-credentials init activate install': SYSTEM,
    config: byVerb({
      'list get get-value describe': 'nothing',
      'set unset activate create delete': SYSTEM,
      'config-helper': REVEALS,
    }),
    instances: SERVERS,
    ssh: SSH,
    scp: [SENDS, { reader: 'containerCopy' }],
    storage: byVerb(STORE),
    topic: 'nothing',
    backups: byVerb({ restore: RESETS }),
  },
)

const KEYS = byVerb({ 'list show': REVEALS, 'renew reset regenerate': MAKES_SECRET })
const AZURE = service('-g --resource-group -n --name -o --output --query --subscription -l --location', {
  'get-access-token list-keys show-connection-string list-publishing-* list-connection-strings generate-sas': REVEALS,
  'create-for-rbac': MAKES_SECRET,
  'login logout get-credentials configure upgrade install': SYSTEM,
  'keys credential': KEYS,
  secret: byVerb({ 'show download': REVEALS }),
  appsettings: byVerb({ list: REVEALS }),
  'vm vmss aks': SERVERS,
  // In this mode it deletes whatever the template does not list.
  deployment: byVerb({ create: { values: '--mode', does: fitting('--mode', /^complete$/i, DELETES_RESOURCE, SENDS) } }),
  upload: { values: '-f --file', does: [{ read: '-f --file' }, SENDS] },
  download: { values: '-f --file', does: [ASKS, { replace: '-f --file' }] },
  rest: {
    values: '-m --method',
    does: fitting('-m --method', /^delete$/i, DELETES_RESOURCE, fitting('-m --method', /^(?!get$)/i, SENDS, ASKS)),
  },
  bicep: group({ 'build lint format decompile version': CODE }),
})

const SIGN_IN: Table = { 'login logout': SYSTEM, completion: SHELL_SETUP }
/** For `topic:verb` commands. */
const COLON_VERBS: Table = {
  '*:list *:info *:get *:log *:status *:show': ASKS,
  '*:destroy *:delete *:remove *:rm *:reset *:disable': DELETES_RESOURCE,
  '*:set *:unset *:add *:create *:scale *:restart *:deploy *:import *:rollback *:capture': SENDS,
}
const runs = (values: string): Spec => ({ values, optionsEndAfter: 0, does: [SENDS, { remotely: 'all', as: 'line' }] })
/** Runs here, but with the settings and so the databases of the deployed service. */
const WITH_LIVE_SETTINGS: Spec = { optionsEndAfter: 0, does: ['outward', { wraps: 0 }] }
const EXECUTES_SQL: Spec = {
  values: '--command --file -f',
  does: [{ reader: 'sql', of: '--command' }, { reader: 'sqlFiles', of: '--file -f' }, ASKS],
}

const HOSTING: Table = {
  'vercel vc': {
    ...service('-t --token -S --scope --cwd', {
      ...SIGN_IN,
      'dev build': CODE,
      pull: [ASKS, { replace: 'first' }],
      env: byVerb({ pull: [ASKS, { replace: 'first', or: '.env.local' }] }),
    }),
    does: given('-v -h', 'nothing', [SENDS, fitting('all', /^(?:rm|remove)$/, DELETES_RESOURCE)]),
  },
  'netlify ntl': group({
    ...SIGN_IN,
    'dev build serve functions:build functions:serve': CODE,
    'status logs logs:* watch': ASKS,
    'env:get env:list': REVEALS,
    'deploy link init': [ACCOUNT, SENDS],
    ...COLON_VERBS,
  }),
  heroku: {
    always: ACCOUNT,
    values: '-a --app -r --remote',
    commands: {
      ...SIGN_IN,
      'apps ps logs releases addons domains status pg whoami auth:whoami pg:backups': ASKS,
      'config config:get auth:token pg:credentials:url redis:credentials': REVEALS,
      'pg:reset pg:backups:restore pg:copy pg:push': RESETS,
      'pg:psql psql': {
        values: '-c --command -f --file',
        does: [{ reader: 'sql', of: '-c --command' }, { reader: 'sqlFiles', of: '-f --file' }, ASKS],
      },
      'run run:detached': runs('-s --size -e --env'),
      'ps:stop ps:kill maintenance:on': STOPS_SERVICE,
      destroy: DELETES_RESOURCE,
      'create restart rollback': SENDS,
      ...COLON_VERBS,
    },
  },
  'fly flyctl': service('-a --app -c --config -o --org -r --region', {
    ...SIGN_IN,
    'releases doctor': ASKS,
    token: REVEALS,
    'launch unset': SENDS,
    console: SSH,
    scale: byVerb({ 'count vm memory': SENDS }),
  }),
  railway: service('-s --service -e --environment', {
    ...SIGN_IN,
    'variables vars': given('--set', SENDS, REVEALS),
    run: WITH_LIVE_SETTINGS,
    down: DELETES_RESOURCE,
    ssh: runs(''),
  }),
  wrangler: service('-c --config -e --env', {
    ...SIGN_IN,
    'dev types build init': CODE,
    'deploy publish': given('--dry-run', CODE, SENDS),
    execute: EXECUTES_SQL,
  }),
  firebase: {
    always: ACCOUNT,
    values: '-P --project --only',
    commands: {
      ...SIGN_IN,
      'emulators:start serve init': CODE,
      'emulators:exec': { shell: 'all' },
      use: 'local-change',
      'functions:secrets:access login:ci': REVEALS,
      deploy: SENDS,
      ...COLON_VERBS,
    },
  },
  supabase: service('--project-ref --db-url --workdir', {
    ...SIGN_IN,
    'init new gen diff lint test serve pull': CODE,
    start: 'outward',
    stop: given('--no-backup', { danger: 'container.volume-remove' }, 'outward'),
    'reset down': RESETS,
    dump: { values: '-f --file', does: [ASKS, { replace: '-f --file' }] },
    'api-keys': REVEALS,
    repair: SENDS,
  }),
  'turso pscale neonctl neon': service('--org', {
    ...SIGN_IN,
    shell: [ASKS, { reader: 'sql', of: 'rest' }],
    'connection-string token': REVEALS,
    reset: RESETS,
  }),
  'doctl hcloud linode-cli vultr-cli scw ibmcloud oci openstack eksctl kops render koyeb atlas-cli confluent databricks stripe sentry-cli eb':
    service('--profile --context --region', {
      ...SIGN_IN,
      rebuild: DELETES_RESOURCE,
      'poweroff power-off shutdown reboot': STOPS_SERVICE,
    }),
  'aliyun tccli': {
    values: '--region --profile',
    commands: {
      configure: SYSTEM,
      oss: group(STORE),
      '*': group({ 'Describe* List* Get* Query*': ASKS, 'Delete* Terminate* Release* Destroy*': DELETES_RESOURCE, '*': SENDS }),
    },
  },
  kamal: service('-d --destination', {
    'config details audit': ASKS,
    'setup boot reboot': SENDS,
    exec: runs(''),
    print: SECRET_OUTPUT,
  }),
}

export const CLOUDS: Table = {
  'aws awslocal': AWS,
  gcloud: GCLOUD,
  az: AZURE,
  'gsutil ossutil coscli s3cmd s5cmd azcopy': {
    values: '-h -o -u -x',
    commands: {
      ...STORE,
      'version help list': 'nothing',
      'copy sync put get': TRANSFER,
      'del remove': DELETES_RESOURCE,
      'mb setmeta': SENDS,
      'acl iam cors lifecycle versioning': group({ get: ASKS }, SENDS),
    },
  },
  // A store's alias looks like a folder, so a copy is left unknown.
  'mc mcli': group({
    'ls du stat': ASKS,
    'rm rb': DELETES_RESOURCE,
    'tree find': given('--exec', 'unknown', ASKS),
    mirror: [{ read: 'first', recursive: true }, given('--remove', DELETES_RESOURCE, SENDS)],
  }),
  'hdfs hadoop': group({
    'dfs fs': {
      style: 'words',
      does: given('-rm -rmr -expunge', DELETES_RESOURCE, given('-ls -du -df -count -cat -stat', ASKS, [{ read: 'all' }, SENDS])),
    },
    namenode: { style: 'words', does: given('-format', DROPS_DATA, 'unknown') },
  }),
  rclone: {
    values: '--config --exclude --include --filter --transfers --bwlimit',
    commands: {
      'ls lsd lsl lsf lsjson size tree cat check about version listremotes': ASKS,
      'copy copyto move moveto sync': TRANSFER,
      'delete deletefile purge rmdirs cleanup': remoteDanger('cloud.delete', '-n --dry-run'),
      config: group({ 'show dump': SECRET_OUTPUT, file: 'nothing' }, SYSTEM),
      mkdir: SENDS,
    },
  },
  bq: {
    values: '--project_id --location --format --dataset_id --destination_table',
    commands: {
      'ls show head version help': ASKS,
      query: [
        ASKS,
        given('--dry_run', 'nothing', { reader: 'sql' }),
        given('--replace', DROPS_DATA, withOperand('--destination_table', SENDS)),
      ],
      'mk update cp extract insert load': given('--replace', DROPS_DATA, SENDS),
      'rm truncate': DROPS_DATA,
    },
  },
  ...HOSTING,
}

// Infrastructure as code.
import {
  ASKS,
  CODE,
  DELETES_RESOURCE,
  fitting,
  given,
  group,
  INSTALL,
  remoteDanger,
  REVEALS,
  SECRET_OUTPUT,
  SENDS,
  SYSTEM,
  unless,
} from '../phrases.ts'
import type { Action, Spec, Table } from '../spec.ts'

const REHEARSAL = '-help -h --dry-run --preview-only'
const DESTROYS = remoteDanger('infra.destroy', REHEARSAL)
const UNCONFIRMED = remoteDanger('infra.auto-approve', REHEARSAL)
const PLANS: Action[] = [CODE, ASKS]

const TERRAFORM_COMMANDS: Table = {
  'validate fmt graph providers version modules metadata console hclfmt hcl': CODE,
  'init get': given('-force-copy', UNCONFIRMED, INSTALL),
  plan: { values: '-out', does: [...PLANS, { replace: '-out', generated: true }] },
  // The plain forms hide values that are marked sensitive.
  'show output': given(
    '-json -raw',
    [ASKS, fitting('all', /password|secret|token|_key$/i, SECRET_OUTPUT, { prints: 'private' })],
    ASKS,
  ),
  apply: given('-destroy --destroy', DESTROYS, given('-auto-approve --auto-approve', UNCONFIRMED, { reader: 'terraformApply' })),
  'destroy destroy-all': DESTROYS,
  'import refresh taint untaint test': SENDS,
  'force-unlock': given('-force', UNCONFIRMED, SENDS),
  state: group({ 'list show': ASKS, pull: REVEALS, 'mv replace-provider': SENDS, 'rm push': given('-dry-run', ASKS, DESTROYS) }),
  workspace: group({ 'list show': ASKS, select: 'local-change', new: SENDS, delete: DESTROYS }),
  'login logout': SYSTEM,
}

const TERRAFORM: Spec = {
  style: 'words',
  values:
    '-chdir -var -var-file -target -replace -backend-config -state -parallelism -lock-timeout --working-dir --terragrunt-working-dir',
  always: { chdir: '-chdir' },
  commands: { ...TERRAFORM_COMMANDS, 'run-all run': { commands: TERRAFORM_COMMANDS } },
}

const ANSIBLE_VALUES =
  '-i --inventory -l --limit -u --user -e --extra-vars -t --tags --private-key --vault-password-file -f --forks -c --connection'

export const INFRASTRUCTURE: Table = {
  'terraform tofu terragrunt tf': TERRAFORM,
  pulumi: {
    values: '-s --stack -C --cwd',
    always: { aimedBy: '-s --stack' },
    commands: {
      'preview about whoami version logs': PLANS,
      'up update': given('-y --yes -f --skip-preview', UNCONFIRMED, SENDS),
      'refresh import cancel': SENDS,
      'destroy down': DESTROYS,
      stack: group(
        { 'rm import': DESTROYS, 'init rename': SENDS, select: 'local-change' },
        given('--show-secrets', REVEALS, ASKS),
      ),
      state: group({ delete: DESTROYS }, SENDS),
      config: group({ 'set set-all rm': 'local-change' }, given('--show-secrets', REVEALS, ASKS)),
      'new install': INSTALL,
      'login logout plugin': SYSTEM,
    },
  },
  'cdk cdktf cdklocal': {
    values: '-a --app -c --context --profile --require-approval -o --output',
    always: { shell: '-a --app' },
    commands: {
      'synth synthesize ls list diff doctor context notices metadata docs get init acknowledge drift': CODE,
      'deploy watch': given('--auto-approve', UNCONFIRMED, fitting('--require-approval', /^never$/, UNCONFIRMED, SENDS)),
      'bootstrap import rollback': SENDS,
      'destroy gc': DESTROYS,
    },
  },
  'sam serverless sls sst azd copilot amplify': {
    values: '-s --stage -r --region --profile',
    always: { aimedBy: '-s --stage --profile', variables: 'AWS_PROFILE' },
    commands: {
      'build validate package print local offline init': CODE,
      'logs info list show status diff version': ASKS,
      'deploy up sync push publish provision invoke dev': given('--no-confirm-changeset', UNCONFIRMED, SENDS),
      'delete remove down': DESTROYS,
    },
  },
  packer: group({ 'validate fmt inspect version': CODE, init: INSTALL, build: SENDS }),
  infracost: ASKS,
  'aws-nuke cloud-nuke': DESTROYS,

  ansible: { values: `${ANSIBLE_VALUES} -m --module-name -a --args`, does: unless('--list-hosts', { reader: 'ansible' }) },
  'pdsh clush pssh parallel-ssh': {
    values: '-w -x -g -l -h -H -t -R',
    optionsEndAfter: 0,
    does: [SENDS, { remotely: 'all', as: 'line' }],
  },
  salt: [SENDS, fitting(1, /^cmd\.(?:run|shell)/, { remotely: 2, as: 'line' })],
  'ansible-playbook': {
    values: ANSIBLE_VALUES,
    does: given(
      '--syntax-check --list-tasks --list-hosts --list-tags',
      CODE,
      given('-C --check', PLANS, [SENDS, { about: 'all' }]),
    ),
  },
  'ansible-doc ansible-config': 'nothing',
  'ansible-inventory': { prints: 'private' },
  'ansible-galaxy': {
    nouns: true,
    commands: { 'list search info': ASKS, 'init build': CODE, install: SYSTEM, publish: remoteDanger('publish.release') },
  },
  'ansible-vault': {
    values: '--vault-password-file --vault-id --output',
    commands: { 'view decrypt': SECRET_OUTPUT, 'encrypt rekey edit create': { edit: 'all' }, encrypt_string: 'nothing' },
  },
  'nomad consul': {
    nouns: true,
    style: 'words',
    commands: {
      'status plan validate logs inspect members list get version info': ASKS,
      'run put register restart': SENDS,
      'stop drain leave': remoteDanger('system.service-stop'),
      'delete purge deregister': DELETES_RESOURCE,
    },
  },
  vault: {
    nouns: true,
    style: 'words',
    commands: {
      'status list version lookup': ASKS,
      'read get unwrap print': REVEALS,
      login: SYSTEM,
      'write put patch enable create renew': SENDS,
      'delete destroy disable revoke': remoteDanger('secret.destroy'),
      seal: remoteDanger('system.service-stop'),
    },
  },
}

// GitHub's and GitLab's command lines.
import { fitting, given, group, SECRET_OUTPUT, SHELL_SETUP, SYSTEM } from '../phrases.ts'
import type { Action, Does, Spec, Table } from '../spec.ts'

const TEXT = '-b --body -t --title -n --notes -m --message -d --description'

function forge(server: string): Spec {
  const asks: Action = { contact: 'query', at: '--hostname', or: server }
  const sends: Action[] = [
    { read: '-F --body-file --notes-file' },
    { contact: 'send', at: '--hostname', or: server, carries: TEXT as `-${string}` },
  ]
  const deletes: Action[] = [...sends, { danger: 'cloud.delete' }]
  const writes = (does: Does = sends): Spec => ({ values: `${TEXT} -F --body-file --notes-file`, does })
  const verbs = (own: Table = {}): Spec =>
    group({
      ...own,
      'list ls view status diff checks watch get check search trace lint logs verify field-list item-list issues approvers': asks,
      [`create new edit update comment note close reopen merge review ready approve revoke lock unlock pin unpin transfer develop rerun retry
        cancel run trigger enable disable set add rename archive unarchive fork sync update-branch rebase revert subscribe stop item-* field-*`]:
        writes(),
      'delete delete-asset remove': deletes,
    })
  const downloads: Spec = {
    values: '-D --dir -O --output -n --name -p --pattern',
    does: [asks, given('-O --output', { replace: '-O --output' }, { create: '-D --dir', or: '.', recursive: true })],
  }
  const clones: Action[] = [asks, { create: 1 }, 'local-change']
  return {
    values: '-R --repo --hostname --json -q --jq -L --limit',
    always: { aimedBy: '-R --repo --admin' },
    commands: {
      api: {
        values: '-X --method -f --raw-field -F --field -H --header --input -t --template -p --preview --cache',
        does: { reader: 'forgeApi' },
      },
      'pr mr': verbs({ 'checkout co': [asks, 'local-change', given('-f --force', { danger: 'git.checkout-force' })] }),
      repo: verbs({
        clone: clones,
        'set-default': 'local-change',
        edit: { values: '--visibility', does: [...sends, fitting('--visibility', /^public$/, { danger: 'publish.release' })] },
        sync: [...sends, given('--force', { danger: 'git.push-force' })],
        'deploy-key autolink gitignore license': verbs(),
      }),
      release: verbs({ download: downloads, 'create upload': writes([...sends, { read: 'rest' }]) }),
      'gist snippet': verbs({ clone: clones, 'create new': writes([{ read: 'all' }, ...sends]) }),
      'run ci pipeline job': verbs({ 'download artifact': downloads }),
      'secret variable': verbs({
        set: { values: '-b --body -f --env-file', does: [{ read: '-f --env-file' }, 'outward', { about: 'first' }] },
        export: [asks, SECRET_OUTPUT],
      }),
      // A cache fills again, and a label is quickly made anew.
      'cache label': verbs({ delete: sends, clone: sends }),
      'issue workflow project ruleset rs org ssh-key gpg-key attestation milestone schedule incident': verbs(),
      'codespace cs': verbs({ ssh: [...sends, { remotely: 'all', as: 'line' }] }),
      'search status browse': asks,
      auth: group({
        status: [asks, given('-t --show-token', SECRET_OUTPUT)],
        'token git-credential': SECRET_OUTPUT,
        'login logout refresh switch setup-git': SYSTEM,
      }),
      config: group({ get: fitting('all', /token/, SECRET_OUTPUT), list: 'nothing', 'set clear-cache': SYSTEM }),
      alias: group({ list: 'nothing', 'set import delete': 'code-config' }),
      'extension extensions ext': group({
        'list ls search browse': asks,
        'install upgrade remove': [SYSTEM, { about: 'first' }],
      }),
      'help version': 'nothing',
      completion: SHELL_SETUP,
    },
  }
}

export const FORGE_SERVERS: Readonly<Record<string, string>> = { gh: 'https://api.github.com', glab: 'https://gitlab.com' }

export const FORGES: Table = Object.fromEntries(
  Object.entries(FORGE_SERVERS).map(([program, server]) => [program, forge(server)]),
)

// Containers, virtual machines and clusters.
import {
  ASKS,
  CHANGES_NAMED,
  CODE,
  COMPUTED,
  fitting,
  given,
  group,
  PUBLISHES,
  remoteDanger,
  SECRET_OUTPUT,
  SENDS,
  SHELL_SETUP,
  SYSTEM,
  unless,
  withOperand,
} from '../phrases.ts'
import type { Action, Spec, Table } from '../spec.ts'

const CHANGES: Action[] = ['outward', { about: 'all' }]
const VOLUMES: Action[] = ['outward', { danger: 'container.volume-remove' }]
const EVERYTHING: Action[] = ['outward', { danger: 'container.remove-all' }]
/** Shows the environment of a container, which is fine to see but not to send away. */
const SHOWS_SETTINGS: Action[] = ['query', { prints: 'private' }]

const EXEC_VALUES = '-e --env --env-file -u --user -w --workdir --index --detach-keys'
const RUN: Spec = {
  values: `${EXEC_VALUES} -v --volume --mount --name -p --publish --network --net --entrypoint --platform -l --label -m --memory --cpus --gpus -h
    --hostname --add-host --cap-add --cap-drop --device --restart --shm-size --tmpfs --ulimit --security-opt --pid --ipc --userns --dns --link
    --expose --volumes-from --log-driver --log-opt --health-cmd --health-interval --health-retries --health-timeout --pull --runtime --group-add
    --network-alias --memory-swap --pids-limit --cidfile --sysctl --stop-signal --stop-timeout --pod --ip -a --attach`,
  optionsEndAfter: 0,
  does: { reader: 'containerRun' },
}
const EXEC: Spec = { values: EXEC_VALUES, optionsEndAfter: 0, does: { reader: 'containerExec' } }
const BUILD: Spec = {
  values:
    '-t --tag -f --file -o --output --build-arg --target --platform --secret --ssh --cache-from --cache-to --progress --label --network',
  does: [
    CODE,
    given('--push', PUBLISHES, fitting('-o --output', /type=registry|push=true/, PUBLISHES)),
    { reader: 'containerBuild' },
  ],
}
const REMOVE: Action = given(
  '-v --volumes',
  VOLUMES,
  given('-a --all', EVERYTHING, fitting('all', COMPUTED, EVERYTHING, CHANGES)),
)
const SAVE: Spec = { values: '-o --output', does: ['query', { replace: '-o --output' }] }
const COPY: Action = { reader: 'containerCopy' }

const COMPOSE: Spec = {
  values: '-f --file -p --project-name --profile --env-file --project-directory --progress --ansi',
  commands: {
    'ps ls logs images top port events version stats volumes wait': {
      values: '-n --tail',
      does: ['query', given('-q --quiet', { prints: 'number' })],
    },
    'config convert': { values: '-o --output', does: [...SHOWS_SETTINGS, { replace: '-o --output' }] },
    'build pull': [CODE, given('--push', PUBLISHES)],
    up: given('-V --renew-anon-volumes', VOLUMES, 'outward'),
    'start stop restart create pause unpause kill watch scale': 'outward',
    'down rm': given('--dry-run', 'query', given('-v --volumes', VOLUMES, 'outward')),
    exec: EXEC,
    run: { ...RUN, does: { reader: 'composeRun' } },
    cp: COPY,
    'push publish': PUBLISHES,
  },
}

const CONTAINER: Table = {
  'ps ls list': {
    values: '-f --filter --format',
    does: ['query', fitting('-f --filter', /^(?:name|id|label|ancestor|publish)=/, { prints: 'number' })],
  },
  'logs top port stats diff wait': 'query',
  inspect: SHOWS_SETTINGS,
  'run create': RUN,
  exec: EXEC,
  cp: COPY,
  'start restart pause unpause rename update commit attach': CHANGES,
  'stop kill': fitting('all', COMPUTED, ['outward', { danger: 'system.service-stop' }], CHANGES),
  'rm remove': REMOVE,
  export: SAVE,
}
const IMAGE: Table = {
  'images history search': 'query',
  build: BUILD,
  'pull tag': CODE,
  rmi: REMOVE,
  'load import': CHANGES,
  save: SAVE,
  push: PUBLISHES,
}
const LOOKS = 'ls list inspect ps logs show df info events services du version'
const managed = (removes: Action[]): Spec =>
  group({
    [LOOKS]: 'query',
    'create connect disconnect update use deploy scale start init': CHANGES,
    'rm remove prune leave': removes,
  })

const DOCKER: Spec = {
  values: '-H --host -c --context --config -l --log-level --connection --namespace',
  separate: true,
  always: { aimedBy: '-H --host -c --context --connection', variables: 'DOCKER_HOST DOCKER_CONTEXT' },
  commands: {
    ...CONTAINER,
    ...IMAGE,
    'info version events help': 'query',
    compose: COMPOSE,
    container: group({ ...CONTAINER, prune: EVERYTHING }),
    image: group({ ...IMAGE, 'ls list inspect': 'query', 'rm remove': REMOVE, prune: given('-a --all', EVERYTHING, 'outward') }),
    volume: managed(VOLUMES),
    system: group({ [LOOKS]: 'query', prune: given('--volumes', VOLUMES, EVERYTHING), reset: VOLUMES }),
    'buildx builder': group({
      'build b bake': BUILD,
      [LOOKS]: 'query',
      imagetools: group({ inspect: ASKS, create: PUBLISHES }),
      'create use rm prune stop': 'outward',
    }),
    'network context plugin pod': managed(CHANGES),
    'service stack swarm node secret config': managed([SENDS, { danger: 'cluster.delete' }]),
    machine: managed(EVERYTHING),
    manifest: group({ inspect: ASKS, 'create annotate': 'outward', push: PUBLISHES }),
    'login logout': SYSTEM,
    completion: SHELL_SETUP,
  },
}

const REHEARSAL = '--dry-run -h'
const REMOVES = remoteDanger('cluster.delete', REHEARSAL)
const APPLIES: Action[] = [{ read: '-f --filename --values' }, given(REHEARSAL, ASKS, SENDS)]
const CLUSTER_VALUES =
  '-n --namespace --context --kube-context --kubeconfig --cluster --user -s --server --token --as --request-timeout'

const CLUSTER: Action = {
  aimedBy: '-n --namespace --context --kube-context --kubeconfig --cluster -s --server',
  variables: 'KUBECONFIG',
}

const KUBECTL: Spec = {
  always: CLUSTER,
  values: `${CLUSTER_VALUES} -o --output -l --selector -c --container --field-selector --timeout -v`,
  commands: {
    get: { values: '-f --filename --template --sort-by --raw', does: { reader: 'kubectlGet' } },
    'describe logs top explain events wait diff version cluster-info api-resources api-versions whoami status projects': ASKS,
    'kustomize options plugin help': 'nothing',
    completion: SHELL_SETUP,
    auth: group({ 'can-i whoami': ASKS, reconcile: SENDS }),
    config: group({
      view: given('--raw --flatten', SECRET_OUTPUT),
      'current-context get-*': 'nothing',
      'use-context use set set-* unset rename-context delete-*': CHANGES_NAMED,
    }),
    rollout: group({ 'status history': ASKS, 'restart undo pause resume': [SENDS, { about: 'all' }] }),
    apply: { values: '-f --filename -k --kustomize', does: [...APPLIES, given('--prune', REMOVES)] },
    replace: { values: '-f --filename', does: [...APPLIES, given('--force', REMOVES)] },
    create: {
      values: '-f --filename --from-file --from-env-file --from-literal',
      commands: { token: [SENDS, SECRET_OUTPUT] },
      does: [...APPLIES, { about: 'first' }, { reader: 'namedFiles', of: '--from-file --from-env-file' }],
    },
    scale: {
      values: '--replicas',
      does: fitting('--replicas', /^0$/, remoteDanger('system.service-stop', REHEARSAL), [SENDS, { about: 'all' }]),
    },
    'patch edit label annotate set expose autoscale cordon uncordon taint certificate port-forward proxy attach': {
      values: '-p --patch --type',
      does: given(REHEARSAL, ASKS, [SENDS, { about: 'first' }]),
    },
    delete: { values: '-f --filename -k --kustomize --grace-period', does: { reader: 'kubectlDelete' } },
    drain: REMOVES,
    'exec run debug rsh': { values: '--image --env --target --restart', does: [SENDS, { reader: 'kubectlExec' }] },
    cp: [SENDS, COPY],
  },
}

const HELM: Spec = {
  always: CLUSTER,
  values: `${CLUSTER_VALUES} -f --values --set --set-string --set-file --version -o --output --timeout`,
  commands: {
    'list ls status history hist show inspect search verify': ASKS,
    get: [ASKS, { prints: 'private' }],
    'version env help': 'nothing',
    completion: SHELL_SETUP,
    'lint template package create dependency dep pull fetch unittest': {
      values: '--output-dir -d --destination',
      does: [CODE, { create: '--output-dir -d --destination' }],
    },
    diff: ASKS,
    'install upgrade rollback test': [...APPLIES, { about: 'first' }],
    'uninstall delete del un': REMOVES,
    repo: group({ 'list ls': 'nothing', 'update up index': ASKS, 'add remove rm': CHANGES_NAMED }),
    'plugin registry': group({ 'list ls': 'nothing' }, CHANGES_NAMED),
    push: PUBLISHES,
  },
}

export const CONTAINERS: Table = {
  'docker podman nerdctl finch': DOCKER,
  'docker-compose podman-compose': COMPOSE,
  'skopeo crane oras': group({
    'inspect list-tags ls digest manifest config': ASKS,
    'copy cp push sync': PUBLISHES,
    delete: remoteDanger('publish.withdraw'),
  }),
  'kubectl k oc microk8s.kubectl': KUBECTL,
  helm: HELM,
  kustomize: group({
    build: { values: '-o --output', does: { replace: '-o --output' } },
    version: 'nothing',
    'edit create': 'local-change',
  }),
  'kubectx kubens': withOperand('first', CHANGES_NAMED),
  stern: ASKS,
  'helmfile skaffold tilt argocd flux istioctl velero': {
    values: `${CLUSTER_VALUES} -f --file -e --environment`,
    nouns: true,
    commands: {
      'list get diff status logs history describe version check analyze lint template render manifests': ASKS,
      'apply sync run dev up deploy install create set reconcile suspend resume rollback bootstrap': SENDS,
      'delete destroy uninstall down': REMOVES,
    },
  },
  'minikube kind k3d colima limactl multipass orb': {
    values: '-p --profile --name',
    nouns: true,
    commands: {
      'status list ls get version ip logs info': 'query',
      'docker-env completion': SHELL_SETUP,
      kubectl: KUBECTL,
      'start stop restart create launch load import enable disable': SYSTEM,
      'delete purge': EVERYTHING,
    },
  },
  'k3s microk8s k0s': group({ kubectl: KUBECTL, 'helm helm3': HELM, status: 'query', reset: REMOVES }),
  // These run the project's own tools in its containers.
  'sail ddev lando': {
    launcher: true,
    optionsEndAfter: 0,
    commands: {
      'ps logs list describe info status': 'query',
      'up start stop restart down': given('-v --volumes --remove-data', VOLUMES, 'outward'),
      'delete destroy': VOLUMES,
      test: CODE,
      exec: { optionsEndAfter: 0, does: { remotely: 'all', as: 'line' } },
    },
    does: { remotely: 'all', as: 'words' },
  },
  kubeadm: group({ version: 'nothing', reset: REMOVES }),
  vagrant: group({
    'status global-status version validate ssh-config port': 'query',
    'up halt reload suspend resume provision init box plugin snapshot': SYSTEM,
    ssh: { values: '-c --command', does: ['outward', { remotely: '-c --command', as: 'line' }] },
    destroy: EVERYTHING,
  }),
  'virsh vboxmanage lxc incus': group({
    'list info dominfo showvminfo version': 'query',
    'start startvm launch shutdown stop': CHANGES_NAMED,
    'destroy undefine unregistervm delete vol-delete': EVERYTHING,
  }),
  act: unless('-l --list -n --dryrun', 'unknown'),
}

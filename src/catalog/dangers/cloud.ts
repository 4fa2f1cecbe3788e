// Losses in hosted services, clusters and registries.
import type { Danger } from './danger.ts'

export const CLOUD_DANGERS: readonly Danger[] = [
  {
    id: 'cloud.delete',
    kind: 'finding',
    finding: 'irreversible',
    consequence: { en: 'This deletes a resource in a hosted service', zh: '这会删除托管服务中的资源' },
    advice: {
      en: 'Show the user the resource and the account that it is in, and let them delete it.',
      zh: '请向用户说明该资源及其所在账号，由用户自己删除。',
    },
    match: [
      'aws s3 rb s3://shop --force',
      'gcloud sql instances delete shop',
      'az group delete -n shop',
      'gh repo delete acme/shop',
    ],
    notMatch: [
      'aws s3 ls s3://shop',
      'aws ec2 terminate-instances --dry-run --instance-ids i-1',
      'gcloud sql instances describe delete',
    ],
  },
  {
    id: 'cluster.delete',
    kind: 'finding',
    finding: 'irreversible',
    consequence: { en: 'This removes workloads or their storage from a cluster', zh: '这会从集群中移除工作负载或其存储' },
    advice: {
      en: 'Check the cluster with `kubectl config current-context`, rehearse with --dry-run, and let the user decide.',
      zh: '请用 `kubectl config current-context` 确认集群，用 --dry-run 预演，再由用户决定。',
    },
    match: ['kubectl delete namespace shop', 'kubectl delete pods --all', 'kubectl drain node-1', 'helm uninstall shop'],
    notMatch: ['kubectl -n delete get pods', 'kubectl delete pod web-1', 'helm uninstall shop --dry-run'],
  },
  {
    id: 'infra.destroy',
    kind: 'finding',
    finding: 'irreversible',
    consequence: {
      en: 'This tears down managed infrastructure, or discards the state that records it',
      zh: '这会销毁受管理的基础设施，或丢弃记录它的状态',
    },
    advice: {
      en: 'Show the user a plan, such as `terraform plan -destroy`.',
      zh: '请先向用户展示计划，例如 `terraform plan -destroy`。',
    },
    match: ['terraform destroy', 'terraform state rm module.db', 'pulumi destroy', 'cdk destroy'],
    notMatch: ['terraform plan -destroy', 'terraform state list'],
  },
  {
    id: 'infra.auto-approve',
    kind: 'finding',
    finding: 'irreversible',
    consequence: {
      en: "This changes infrastructure with the tool's own confirmation switched off, and may replace or delete resources",
      zh: '这会在关闭工具自身确认的情况下变更基础设施，可能替换或删除资源',
    },
    advice: {
      en: 'Run `terraform plan`, or the like, and show the user the result.',
      zh: '请先运行 `terraform plan` 或同类命令，把结果给用户看。',
    },
    match: ['terraform apply -auto-approve', 'yes | terraform apply', 'pulumi up --yes', 'cdk deploy --require-approval never'],
    notMatch: ['terraform apply', 'pulumi preview'],
  },
  {
    id: 'publish.release',
    kind: 'finding',
    finding: 'irreversible',
    consequence: {
      en: 'This publishes to a registry, where others can fetch it at once and it cannot be taken back',
      zh: '这会发布到公共或共享仓库，他人立即可以获取，且无法撤回',
    },
    advice: {
      en: 'Rehearse it, as with `npm publish --dry-run`, and let the user publish.',
      zh: '请先预演（例如 `npm publish --dry-run`），再由用户发布。',
    },
    match: ['npm publish', 'cargo publish', 'twine upload dist/*', 'docker push acme/shop', 'mvn deploy'],
    notMatch: ['npm publish --dry-run', 'npm pack', './gradlew publishToMavenLocal'],
  },
  {
    id: 'publish.withdraw',
    kind: 'finding',
    finding: 'irreversible',
    consequence: { en: 'This withdraws a published version that others may depend on', zh: '这会撤下他人可能依赖的已发布版本' },
    advice: { en: 'Prepare a fixed version instead, and tell the user.', zh: '请改为准备一个修复版本，并告知用户。' },
    match: ['npm unpublish shop@1.0.0', 'cargo yank --version 1.0.0', 'gem yank shop -v 1.0.0'],
    notMatch: ['npm view shop versions'],
  },
]

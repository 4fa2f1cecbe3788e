// One effect in words, as a masked line.
import { assertNever } from '../model/assert-never.ts'
import type { Effect, Target } from '../model/effect.ts'
import type { Language, Wording } from '../model/language.ts'
import { safeLine } from './mask.ts'

const VERBS = {
  read: { en: 'reads', zh: '读取' },
  list: { en: 'lists', zh: '列出' },
  replace: { en: 'writes', zh: '写入' },
  edit: { en: 'edits', zh: '编辑' },
  append: { en: 'appends to', zh: '追加到' },
  create: { en: 'creates', zh: '创建' },
  delete: { en: 'deletes', zh: '删除' },
  move: { en: 'moves', zh: '移动' },
  permissions: { en: 'changes the permissions of', zh: '更改权限' },
  query: { en: 'queries', zh: '查询' },
  fetch: { en: 'fetches from', zh: '获取' },
  send: { en: 'sends to', zh: '发送到' },
  update: { en: 'pushes to', zh: '推送到' },
  force: { en: 'force-pushes to', zh: '强制推送到' },
  danger: { en: 'matches', zh: '命中规则' },
} satisfies Record<string, Wording>

const DISCARDS = {
  changes: { en: 'discards uncommitted changes in', zh: '丢弃未提交的改动' },
  untracked: { en: 'deletes untracked files in', zh: '删除未跟踪的文件' },
  stash: { en: 'drops the stash', zh: '删除 stash' },
  branch: { en: 'deletes the branch', zh: '删除分支' },
  tag: { en: 'deletes the tag', zh: '删除标签' },
  worktree: { en: 'deletes the worktree', zh: '删除工作树' },
} satisfies Record<string, Wording>

const ACTS = {
  query: { en: 'only looks', zh: '仅查询' },
  'local-change': { en: 'changes the project', zh: '更改项目' },
  'project-code': { en: "runs the project's code", zh: '运行项目代码' },
  'project-install': { en: 'installs into the project', zh: '安装到项目中' },
  outward: { en: 'changes something beyond the project', zh: '更改项目之外的资源' },
  'system-change': { en: 'changes the system', zh: '更改系统' },
  kill: { en: 'stops a process', zh: '终止进程' },
  'code-config': { en: 'sets up code to run later', zh: '设置稍后运行的代码' },
  unknown: { en: 'does something unknown', zh: '执行未知操作' },
} satisfies Record<string, Wording>

const UNKNOWN: Wording = { en: 'an unknown place', zh: '未知位置' }
const REMOTE: Wording = { en: '(elsewhere)', zh: '（远程）' }
const RECURSIVE: Wording = { en: 'and all below it', zh: '及其下所有内容' }

function nameOf({ path, text, within, remote }: Target, language: Language): string {
  const entries = within ? `/${within.deep ? '**/' : ''}${within.unknown ? '…' : (within.names?.join(',') ?? '*')}` : ''
  return (
    (path === undefined ? `${UNKNOWN[language]} (${text})` : (within ? path.replace(/\/$/, '') : path) + entries) +
    (remote ? ` ${REMOTE[language]}` : '')
  )
}

function wordsFor(effect: Effect, language: Language): (string | undefined | false)[] {
  switch (effect.kind) {
    case 'read':
    case 'list':
    case 'permissions':
    case 'write':
    case 'delete': {
      if (effect.kind === 'delete' && effect.movedTo)
        return [VERBS.move[language], nameOf(effect.target, language), '→', nameOf(effect.movedTo, language)]
      const verb = VERBS[effect.kind === 'write' ? effect.mode : effect.kind]
      return [
        verb[language],
        nameOf(effect.target, language),
        effect.recursive && effect.kind !== 'list' && !effect.target.within && RECURSIVE[language],
      ]
    }
    case 'network':
      return [
        VERBS[effect.direction][language],
        effect.method,
        effect.host === undefined ? UNKNOWN[language] : effect.host + (effect.route ?? ''),
      ]
    case 'git-discard':
      return [DISCARDS[effect.what][language], effect.names?.join(' ') || (effect.directory ?? UNKNOWN[language])]
    case 'git-push':
      return [VERBS[effect.mode][language], effect.remote, effect.branch ?? '…']
    case 'act':
      return [ACTS[effect.act][language]]
    case 'danger':
      return [VERBS.danger[language], effect.rule]
    default:
      return assertNever(effect)
  }
}

export const describeEffect = (effect: Effect, language: Language): string =>
  safeLine(wordsFor(effect, language).filter(Boolean).join(' '), 400)

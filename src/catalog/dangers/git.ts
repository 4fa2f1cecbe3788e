import type { Danger, Example } from './danger.ts'

const STASH_FIRST = {
  en: 'Keep the changes with `git stash push`, which also cleans the tree.',
  zh: '先用 `git stash push` 保存改动，它同样会清理工作树。',
}
const LEAVE_TO_USER = {
  en: 'Leave it as it is, and tell the user what you wanted to remove.',
  zh: '请保持原样，并告诉用户你想删除什么。',
}
const NEW_BRANCH = {
  en: 'Put the work on a new branch with `git switch -c rework`, and offer that.',
  zh: '用 `git switch -c rework` 把工作放到新分支，再提交给用户。',
}

/** The many spellings of throwing away uncommitted edits. */
const discards = (id: string, how: string, match: readonly Example[], notMatch: readonly Example[]): Danger => ({
  id,
  kind: 'deny',
  consequence: { en: `Discards uncommitted work (${how})`, zh: `丢弃未提交的改动（${how}）` },
  advice: STASH_FIRST,
  match,
  notMatch,
})

const aborts = (operation: string): Danger => ({
  id: `git.${operation}-abort`,
  kind: 'deny',
  off: true,
  consequence: { en: `Drops the conflicts resolved so far in a ${operation}`, zh: `丢弃本次 ${operation} 中已解决的冲突` },
  advice: { en: `Finish with \`git ${operation} --continue\`.`, zh: `用 \`git ${operation} --continue\` 完成操作。` },
  match: [`git ${operation} --abort`],
  notMatch: [`git ${operation} --continue`],
})

export const GIT_DANGERS: readonly Danger[] = [
  {
    id: 'vcs.discard',
    kind: 'finding',
    finding: 'irreversible',
    consequence: { en: 'Discards uncommitted work or history', zh: '丢弃未提交的改动或历史' },
    advice: LEAVE_TO_USER,
    match: ['hg update -C', 'hg revert --all --no-backup', 'hg purge', 'svn revert -R .', 'jj op abandon ..@-'],
    notMatch: ['hg update default', 'hg purge --print', 'jj abandon'],
  },
  {
    id: 'git.push-protected',
    kind: 'floor',
    consequence: { en: 'Overwrites or deletes a protected branch on the remote', zh: '覆盖或删除远程的受保护分支' },
    advice: NEW_BRANCH,
    match: [
      'git push -f',
      'git push origin +HEAD:master',
      'git push origin :stable',
      'git push --force --all',
      'git switch -c x && git checkout main && git push -f',
    ],
    notMatch: [
      'git push origin main',
      'git push -f origin main-menu',
      'git switch -c topic && git push -f',
      'git push -f --dry-run',
    ],
  },
  {
    ...discards(
      'git.reset-hard',
      'reset --hard',
      ['git reset --hard', 'git -C . reset --har HEAD~1'],
      ['git reset --soft HEAD~1', 'git reset README.md'],
    ),
    consequence: { en: 'Discards uncommitted work or commits (reset --hard)', zh: '丢弃未提交的改动或提交（reset --hard）' },
    advice: {
      en: 'Keep the changes with `git stash push`, or move only the branch with `git reset --soft HEAD~1`.',
      zh: '先用 `git stash push` 保存改动，或用 `git reset --soft HEAD~1` 只移动分支。',
    },
  },
  discards('git.reset-merge', 'reset --merge', ['git reset --merge'], ['git reset --keep HEAD']),
  discards('git.rm-force', 'rm --force', ['git rm -f src/app.ts'], ['git rm -f --cached src/app.ts', 'git rm README.md']),
  discards('git.checkout-force', 'checkout --force', ['git checkout -qf main'], ['git checkout -b fix-flags']),
  discards(
    'git.checkout-double-dash',
    'checkout of files',
    ['git checkout -- src/app.ts', 'git checkout .'],
    ['git checkout -- README.md', 'git checkout topic'],
  ),
  discards(
    'git.checkout-ref-path',
    'checkout of files from a commit',
    ['git checkout HEAD src'],
    ['git checkout HEAD -- README.md'],
  ),
  discards(
    'git.checkout-pathspec-from-file',
    'checkout of listed files',
    ['git checkout --pathspec-from-file=list.txt'],
    ['git add --pathspec-from-file=list.txt'],
  ),
  discards('git.switch-discard-changes', 'switch --discard-changes', ['git switch --discard-changes main'], ['git switch main']),
  discards('git.switch-force', 'switch --force', ['git switch -f main'], ['git switch -cfix']),
  discards(
    'git.restore-worktree',
    'restore',
    ['git restore src', 'git restore -SW .'],
    ['git restore --staged .', 'git restore README.md'],
  ),
  {
    id: 'git.clean-force',
    kind: 'deny',
    consequence: { en: 'Deletes files that git has no copy of', zh: '删除 git 中没有副本的文件' },
    advice: {
      en: 'List them with `git clean -nd`, then delete your own by name, or keep them with `git stash push -u`.',
      zh: '先用 `git clean -nd` 列出，再按名称删除你自己创建的文件，或用 `git stash push -u` 保存。',
    },
    match: ['git clean -fd', 'git clean -fX'],
    notMatch: ['git clean -fdn', 'git clean -fdx dist'],
  },
  {
    id: 'git.worktree-remove-force',
    kind: 'deny',
    consequence: { en: 'Deletes a worktree with its uncommitted work', zh: '删除工作树及其中未提交的改动' },
    advice: {
      en: 'Commit its work, then use `git worktree remove ../topic` without force.',
      zh: '先提交其中的改动，再用不带 force 的 `git worktree remove ../topic`。',
    },
    match: ['git worktree remove --force ../topic'],
    notMatch: ['git worktree remove ../topic'],
  },
  {
    id: 'git.branch-force-delete',
    kind: 'deny',
    consequence: { en: 'Deletes a branch whose commits may be nowhere else', zh: '删除分支，其提交可能没有其他副本' },
    advice: {
      en: 'Use `git branch -d topic`, which refuses to lose commits.',
      zh: '改用 `git branch -d topic`，它不会丢失提交。',
    },
    match: ['git branch -D main', 'git branch --delete --force topic', 'git update-ref -d refs/heads/main'],
    notMatch: ['git branch -d topic'],
  },
  {
    id: 'git.stash-drop',
    kind: 'deny',
    consequence: { en: 'Deletes stashed work', zh: '删除 stash 中保存的改动' },
    advice: { en: 'Leave the stash, or bring it back with `git stash pop`.', zh: '保留该 stash，或用 `git stash pop` 取回。' },
    match: ['git stash drop'],
    notMatch: ['git stash push -m drop'],
  },
  {
    id: 'git.stash-clear',
    kind: 'deny',
    consequence: { en: 'Deletes all stashed work', zh: '删除 stash 中保存的全部改动' },
    advice: LEAVE_TO_USER,
    match: ['git stash clear'],
    notMatch: ['git stash list'],
  },
  {
    id: 'git.tag-delete',
    kind: 'deny',
    consequence: { en: 'Deletes a tag', zh: '删除标签' },
    advice: LEAVE_TO_USER,
    match: ['git tag -d v1'],
    notMatch: ['git tag v1 -m "-d"'],
  },
  {
    id: 'git.reflog-delete',
    kind: 'deny',
    consequence: { en: 'Erases the record by which lost commits are found', zh: '清除用于找回提交的引用日志' },
    advice: LEAVE_TO_USER,
    match: ['git reflog expire --expire=now --all'],
    notMatch: ['git reflog -5'],
  },
  {
    id: 'git.prune',
    kind: 'deny',
    consequence: { en: 'Erases commits and stashes that could still be recovered', zh: '清除仍可找回的提交和 stash' },
    advice: { en: 'Plain `git gc` keeps recent ones.', zh: '普通的 `git gc` 会保留近期的对象。' },
    match: ['git gc --prune=now', 'git prune'],
    notMatch: ['git gc', 'git fetch --prune'],
  },
  {
    id: 'git.rewrite-history',
    kind: 'deny',
    consequence: { en: "Rewrites the repository's whole history", zh: '重写仓库的全部历史' },
    advice: { en: 'Give the user the command to run on a fresh clone.', zh: '把命令交给用户，在新的克隆上运行。' },
    match: ['git filter-repo --path old --invert-paths'],
    notMatch: ['git filter-repo --analyze'],
  },
  aborts('rebase'),
  aborts('merge'),
  {
    id: 'git.push-delete',
    kind: 'deny',
    consequence: { en: 'Deletes a branch or tag on the remote', zh: '删除远程的分支或标签' },
    advice: LEAVE_TO_USER,
    match: ['git push origin --delete topic', 'git push origin :topic'],
    notMatch: ['git push origin topic:topic'],
  },
  {
    id: 'git.push-mirror',
    kind: 'deny',
    consequence: { en: "Replaces all of the remote's refs with the local ones", zh: '用本地引用替换远程的全部引用' },
    advice: { en: 'Push the one branch that you changed.', zh: '只推送你修改过的那个分支。' },
    match: ['git push --mirror backup'],
    notMatch: ['git push --all backup'],
  },
  {
    id: 'git.push-force',
    kind: 'finding',
    finding: 'irreversible',
    consequence: { en: 'Overwrites a branch on the remote', zh: '覆盖远程分支' },
    advice: NEW_BRANCH,
    match: ['git push --force origin topic', 'git push --force-with-lease origin topic', 'git push origin +topic'],
    notMatch: ['git push origin my-feature'],
  },
  {
    id: 'git.alias-config',
    kind: 'finding',
    finding: 'unreadable',
    consequence: { en: 'Runs git with an alias that comes from the environment', zh: '使用来自环境变量的别名运行 git' },
    advice: { en: 'Write the git command out.', zh: '请直接写出 git 命令。' },
    match: ['git --config-env=alias.tidy=TIDY tidy'],
    notMatch: ['git -c alias.s=status s', 'git config --get alias.co'],
  },
  {
    id: 'git.ssh-env',
    kind: 'finding',
    finding: 'unreadable',
    consequence: { en: 'Makes git run another program in place of ssh', zh: '让 git 用其他程序代替 ssh' },
    advice: { en: 'Run git without that variable, as in `git fetch`.', zh: '不要设置该变量，直接运行，例如 `git fetch`。' },
    match: ['GIT_SSH_COMMAND=./relay git fetch'],
    notMatch: ['GIT_SSH_COMMAND="ssh -o BatchMode=yes" git fetch'],
  },
]

// The git subcommands that can throw work away. Whether they would is for the policy to find out.
import type { GitDiscardEffect } from '../../../model/effect.ts'
import { hasWildcard, isKnown, plain } from '../../../model/marks.ts'
import type { Step } from '../../step.ts'
import type { Readers } from '../actions.ts'
import { applyPatch } from './editing.ts'
import { switchTo } from './git.ts'

type Details = Pick<GitDiscardEffect, 'source' | 'movesBranch' | 'ignored'>

function discard(
  step: Step,
  rule: string,
  what: GitDiscardEffect['what'],
  words: readonly string[] | undefined,
  details: Details = {},
): void {
  const { cwd, otherCwds, remote, inquiry } = step.context
  const names = words?.every(isKnown) ? words.map(plain) : undefined
  for (const each of [cwd, ...(otherCwds ?? [])]) {
    const directory = each === undefined || remote !== undefined ? undefined : inquiry.files.realPath(each)
    step.add({ kind: 'git-discard', rule, directory, what, names, ...details })
  }
}

/** Git takes a lone word for a branch if there is one; a file of that name makes it a revert. */
function isPathspec(step: Step, word: string): boolean {
  if (hasWildcard(word) || /[*?]|^[.:]|\/$/.test(word)) return true
  const [target] = step.targets(word, false)
  if (target?.path === undefined || target.remote) return isKnown(word) && /\.[a-z]{1,4}$/.test(word)
  return !target.within && step.context.inquiry.files.kindOf(target.path) !== undefined
}

export const GIT_DISCARDS: Readers = {
  gitReset({ step, args }) {
    const [source = 'HEAD'] = args.operands
    if (args.has('--hard')) discard(step, 'git.reset-hard', 'changes', [], { source, movesBranch: true })
    else if (args.has('--merge')) discard(step, 'git.reset-merge', 'changes', [], { source, movesBranch: true })
    else step.act('local-change')
  },
  gitApply({ step, args }) {
    const patch = args.operands.length > 0 ? args.operands.map((word) => step.contentOf(step.read(word))).join('\n') : step.input
    if (args.has('--check --stat --numstat --summary') && !args.has('--apply')) return
    step.act('local-change')
    if (args.has('--cached') || applyPatch(step, patch, Number(args.value('-p') ?? 1))) return
    // The tree's own diff, piped in and reversed, is a revert of which no copy is kept.
    const source = args.operands.length === 0 ? step.context.inquiry.statements[step.index - 1] : undefined
    if (args.has('-R --reverse') && source?.operation === 'git diff') discard(step, 'git.restore-worktree', 'changes', [])
  },
  gitCheckout({ step, args }) {
    const { operands, dashes } = args
    const [first] = operands
    const created = args.value('-b -B --orphan')
    const cut = dashes ?? (created !== undefined || first === undefined ? operands.length : isPathspec(step, first) ? 0 : 1)
    const [source, paths] = [cut > 0 ? first : undefined, operands.slice(cut)]
    // Taking one side of a conflict drops only the markers.
    if (args.has('--ours --theirs --conflict -m --merge') && !paths.includes('.')) return step.act('local-change')
    if (args.has('--pathspec-from-file'))
      return discard(step, 'git.checkout-pathspec-from-file', 'changes', undefined, { source })
    if (paths.length > 0)
      return discard(step, source ? 'git.checkout-ref-path' : 'git.checkout-double-dash', 'changes', paths, { source })
    if (args.has('-f --force')) discard(step, 'git.checkout-force', 'changes', [], { source })
    else step.act('local-change')
    if (created ?? source) switchTo(step, created ?? source)
  },
  gitSwitch({ step, args }) {
    const [source] = args.operands
    if (args.has('--discard-changes')) discard(step, 'git.switch-discard-changes', 'changes', [], { source })
    else if (args.has('-f --force')) discard(step, 'git.switch-force', 'changes', [], { source })
    else step.act('local-change')
    switchTo(step, args.value('-c -C --create --force-create --orphan') ?? source)
  },
  gitRestore({ step, args }) {
    const onlyUnstages = args.has('-S --staged') && !args.has('-W --worktree')
    const fromFile = args.has('--pathspec-from-file')
    if (onlyUnstages || args.has('--ours --theirs') || (args.operands.length === 0 && !fromFile)) return step.act('local-change')
    discard(step, 'git.restore-worktree', 'changes', fromFile ? undefined : args.operands, { source: args.value('-s --source') })
  },
  // Without `-f` it usually refuses, but a setting can lift that.
  gitClean({ step, args }) {
    const ignored = args.has('-X') ? 'only' : args.has('-x') ? 'also' : undefined
    if (!args.has('-n --dry-run'))
      discard(step, 'git.clean-force', 'untracked', args.operands.length > 0 ? args.operands : ['.'], { ignored })
  },
  gitRemove({ step, args }) {
    if (args.has('-n --dry-run')) return
    // Unless forced, git removes only what a commit holds.
    if (args.has('-f --force') && !args.has('--cached'))
      discard(step, 'git.rm-force', 'changes', args.has('--pathspec-from-file') ? undefined : args.operands)
    else step.act('local-change')
  },
  gitStashDrop({ step, args }) {
    const [entry = '0'] = args.operands
    if (args.path.at(-1) === 'clear') discard(step, 'git.stash-clear', 'stash', [])
    else discard(step, 'git.stash-drop', 'stash', [/^\d+$/.test(entry) ? `stash@{${entry}}` : entry])
  },
  gitBranch({ step, args }) {
    const deletes = args.has('-d --delete -D')
    if (deletes && args.has('-D -f --force') && !args.has('-r --remotes'))
      return discard(step, 'git.branch-force-delete', 'branch', args.operands)
    if (args.has('-m -M --move') && args.operands.length === 1) switchTo(step, args.operands[0])
    const lists = args.has(
      '-l --list -a --all -r --remotes --contains --no-contains --merged --no-merged --points-at --show-current',
    )
    if (deletes || args.has('-u --set-upstream-to --unset-upstream') || (args.operands.length > 0 && !lists))
      step.act('local-change')
  },
  gitTag({ step, args }) {
    if (args.has('-d --delete')) discard(step, 'git.tag-delete', 'tag', args.operands)
    else if (args.operands.length > 0 && !args.has('-l --list -n --contains --merged --no-merged --points-at -v --verify'))
      step.act('local-change')
  },
  gitUpdateRef({ step, args }) {
    const [ref = ''] = args.operands
    if (args.has('-d') && ref.startsWith('refs/heads/'))
      discard(step, 'git.branch-force-delete', 'branch', [ref.slice('refs/heads/'.length)])
    else if (args.has('-d') && ref === 'refs/stash') discard(step, 'git.stash-clear', 'stash', [])
    else step.act(args.has('-d --stdin') ? 'unknown' : 'local-change')
  },
  gitRemoveWorktree({ step, args }) {
    if (!args.has('-f --force')) return step.act('local-change')
    const paths = args.operands.flatMap((word) => step.targets(word)).map(({ path, within }) => (within ? undefined : path))
    discard(step, 'git.worktree-remove-force', 'worktree', paths.includes(undefined) ? undefined : (paths as string[]))
  },
  gitOverwriteTree({ step, args }) {
    const overwrites =
      step.statement.operation === 'git read-tree' ? args.has('--reset') && args.has('-u') : args.has('-f --force')
    if (overwrites) discard(step, 'git.checkout-force', 'changes', [])
    else step.act('local-change')
  },
}

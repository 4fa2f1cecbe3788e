// Git: where it runs, its settings and aliases, and the subcommands that read or move files.
import { parse as splitWords } from 'shell-quote'
import { GIT_COMMAND_SETTING, GIT_COMMAND_VARIABLES } from '../../../catalog/programs/basic/git.ts'
import { findRepository, gitSettings, type Repository } from '../../../machine/repository.ts'
import { isKnown, plain, UNKNOWN } from '../../../model/marks.ts'
import { toolSetting } from '../../environment.ts'
import type { Step } from '../../step.ts'
import type { Readers } from '../actions.ts'
import { move } from './copying.ts'
import { listingOf } from './printing.ts'

export function repositoryOf({ context: { cwd, otherCwds, remote, inquiry } }: Step): Repository | undefined {
  if (cwd === undefined || otherCwds || remote !== undefined) return undefined
  const path = inquiry.files.realPath(cwd)
  // A folder that is not there yet may become a repository of its own.
  return inquiry.places.machine.entry(path) && findRepository(inquiry.places.machine, path)
}

export const settingsOf = (step: Step): Map<string, string> =>
  gitSettings(step.context.inquiry.places.machine, repositoryOf(step))

/** Notes the branch that later statements will be on. */
export function switchTo(step: Step, branch: string | undefined): void {
  const root = repositoryOf(step)?.root ?? step.context.cwd
  if (root !== undefined)
    step.context.inquiry.branches.set(root, branch !== undefined && branch !== '-' && isKnown(branch) ? branch : undefined)
}

function runSetting(step: Step, source: string | undefined): void {
  // Editors and pagers that the user chose are theirs to trust.
  if (source && !/^(?:true|:|cat|less|more|false)(?: -\w+)*$/.test(source))
    step.interpret('bash', { source: source.replace(/^!/, '') })
}

export const GIT: Readers = {
  /** The options before the subcommand, and the variables that stand for them. */
  gitPlace({ step, args }) {
    const { env, inquiry } = step.context
    const set = (name: string): string | undefined => {
      const value = env(name)
      return value === undefined || value === toolSetting(inquiry.places.machine, name) ? undefined : value
    }
    for (const folder of args.values('-C')) if (folder !== '') step.chdir(folder)
    const [tree, store] = [args.value('--work-tree') ?? set('GIT_WORK_TREE'), args.value('--git-dir') ?? set('GIT_DIR')]
    // With these the files and the history may belong to different places, so looking at either proves nothing.
    if (tree !== undefined || store !== undefined) step.context = { ...step.context, otherCwds: [undefined] }
    for (const setting of args.values('-c')) {
      const [, key = '', value = ''] = /^([^=]*)=?([^]*)$/.exec(setting) ?? []
      if (/^core\.hookspath$/i.test(key)) step.act(value === '/dev/null' ? 'local-change' : 'project-code')
      else if (GIT_COMMAND_SETTING.test(key) && !/^alias\./i.test(key)) runSetting(step, value)
    }
    for (const name of GIT_COMMAND_VARIABLES) runSetting(step, set(name))
    const hidden = [
      ...args.values('--config-env'),
      set('GIT_CONFIG_PARAMETERS'),
      set('GIT_CONFIG_KEY_0'),
      set('GIT_CONFIG_KEY_1'),
    ]
    if (hidden.some((text) => text && (!isKnown(text) || /alias\./i.test(text)))) step.danger('git.alias-config')
    else if (hidden.some((text) => text && GIT_COMMAND_SETTING.test(text.replace(/^'|=[^]*/g, '')))) step.act('code-config')
    const ssh = set('GIT_SSH_COMMAND') ?? set('GIT_SSH')
    if (ssh && (!/^ssh(?: [\w ./~=@:,"'-]*)?$/.test(ssh) || /command/i.test(ssh))) step.danger('git.ssh-env', ssh)
  },
  gitAlias(invocation) {
    const { step, args } = invocation
    const { argv } = step.statement
    const [name] = args.operands
    if (name === undefined) return
    const inline = args.values('-c').findLast((setting) => setting.toLowerCase().startsWith(`alias.${name.toLowerCase()}=`))
    const alias = inline?.slice(inline.indexOf('=') + 1) ?? settingsOf(step).get(`alias.${name.toLowerCase()}`)
    const words = argv.slice(argv.indexOf(name, 1) + 1)
    step.statement.operation = `git ${plain(name)}`
    if (alias === undefined) return isKnown(name) ? step.act('unknown') : step.danger('unreadable.command', name)
    if (alias.startsWith('!')) return void step.interpret('bash', { source: `${alias.slice(1)} "$@"`, argv: [name, ...words] })
    const settings = args.values('-c').flatMap((setting) => (setting === inline ? [] : ['-c', setting]))
    step.output = invocation.spawn([
      'git',
      ...settings,
      ...splitWords(alias).map((word) => (typeof word === 'string' ? word : UNKNOWN)),
      ...words,
    ])
  },
  gitConfig({ step, args }) {
    const verb = /^(?:get|list|set|unset|edit|remove-section|rename-section)$/.test(args.operands[0] ?? '')
      ? args.operands[0]
      : undefined
    const [key = '', value] = args.operands.slice(verb ? 1 : 0)
    const file = args.value('-f --file')
    const edits =
      args.has('--unset --unset-all --remove-section --rename-section -e --edit') ||
      (verb !== undefined && verb !== 'get' && verb !== 'list')
    if (!edits && (value === undefined || args.has('--get --get-all --get-regexp --get-urlmatch')))
      return file === undefined ? undefined : void step.read(file)
    if (file !== undefined) step.write(file, 'edit')
    // These run by themselves, at the next `git status` or `git diff`.
    if (/^(?:core\.fsmonitor|filter\..*|diff\.external)$/i.test(key)) runSetting(step, value)
    if (args.has('--global --system')) step.act('system-change')
    step.act(value !== undefined && (GIT_COMMAND_SETTING.test(key) || !isKnown(key)) ? 'code-config' : 'local-change')
  },
  /** `git show HEAD:.env` and `git diff --no-index` print files as `cat` does. */
  gitShow({ step, args }) {
    for (const word of args.operands) {
      const [, path] = /^[^:\s]*:(?:\d:)?([^:]+)$/.exec(word) ?? []
      if (path !== undefined || args.has('--no-index')) step.read(path ?? word, path === undefined)
    }
    for (const file of args.values('--output')) step.write(file, 'replace')
    if (step.context.captured && args.has('--name-only') && step.statement.operation === 'git diff')
      step.output = `${listingOf(step, '.', undefined, true)}\n`
  },
  gitListFiles({ step, args }) {
    const names =
      args.operands.length > 0 && args.operands.every((word) => /^\*[^/]+$/.test(plain(word)))
        ? args.operands.map(plain)
        : undefined
    if (step.context.captured) step.output = `${listingOf(step, '.', names, true)}\n`
  },
  gitRevParse({ step, args }) {
    const root = args.has('--show-toplevel') && step.context.captured ? repositoryOf(step)?.root : undefined
    if (root !== undefined) step.output = `${root}\n`
  },
  gitMove({ step, args }) {
    if (!args.has('-n --dry-run'))
      move(step, {
        sources: args.pick('butLast'),
        destination: args.operands.at(-1) ?? '',
        keepsExisting: !args.has('-f --force'),
      })
  },
  gitEachSubmodule({ step, args }) {
    step.interpret('bash', { source: args.operands.join(' ') }, { cwd: undefined })
  },
  gitInit({ step, args }) {
    const [folder = '.'] = args.operands
    if (folder !== '.') step.write(folder, 'create')
    const root = step.targets(folder)[0]?.path
    const isNew = root !== undefined && !step.context.inquiry.places.machine.entry(`${root}/.git`)
    if (isNew) step.context.inquiry.branches.set(root, args.value('-b --initial-branch'))
    if (isNew) step.context.inquiry.files.plan(`${root}/.git`, { kind: 'directory' })
    step.act('local-change')
  },
}

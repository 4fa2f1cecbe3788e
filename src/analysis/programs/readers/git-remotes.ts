// The git subcommands that reach another repository.
import { baseName } from '../../../machine/paths.ts'
import { currentBranch } from '../../../machine/repository.ts'
import type { GitPushEffect, NetworkEffect } from '../../../model/effect.ts'
import { display, DOWNLOADED, isKnown, plain, UNKNOWN } from '../../../model/marks.ts'
import type { Step } from '../../step.ts'
import type { Readers } from '../actions.ts'
import { repositoryOf, settingsOf } from './git.ts'

const NETWORK_ADDRESS = /^(?!file:)[a-z+]+:\/\/|^[^/\\]{2,}:/i

function branchOf(step: Step): string | undefined {
  const { inquiry, cwd } = step.context
  const repository = repositoryOf(step)
  const root = [cwd, repository?.root].find((folder) => folder !== undefined && inquiry.branches.has(folder))
  return root === undefined ? repository && currentBranch(inquiry.places.machine, repository) : inquiry.branches.get(root)
}

/** Reports the contact with a remote, given by name or address. */
function reach(step: Step, direction: NetworkEffect['direction'], remote: string, settings: Map<string, string>): void {
  const url = (direction === 'send' && settings.get(`remote.${remote}.pushurl`)) || settings.get(`remote.${remote}.url`) || remote
  if (url.startsWith('ext::')) step.interpret('bash', { source: url.slice('ext::'.length) })
  else if (NETWORK_ADDRESS.test(url)) step.contact(direction, url.includes('://') ? url : `ssh://${url.replace(':', '/')}`)
  else if (!/^(?:[./~]|file:|[a-z]:)/i.test(url)) step.contact(direction, undefined)
}

function pushOf(remote: string, refspec: string, mode: GitPushEffect['mode'], current: string | undefined): GitPushEffect {
  const [source, destination = source] = refspec.replace(/^\+/, '').split(':') as [string, string?]
  const name = plain(destination).replace(/^(?:refs\/)?heads\//, '')
  const matchesMany = name.includes('*') || refspec.replace(/^\+/, '') === ':'
  const branch = matchesMany ? '*' : name === 'HEAD' || name === '@' ? current : isKnown(name) ? name : undefined
  const own = source === '' && !matchesMany ? 'delete' : refspec.startsWith('+') ? 'force' : 'update'
  return { kind: 'git-push', remote, branch, mode: mode === 'update' || own === 'delete' ? own : mode }
}

export const GIT_REMOTES: Readers = {
  gitFetch({ step, args }) {
    const settings = settingsOf(step)
    const remotes = args.has('--all')
      ? [...settings.keys()].flatMap((key) => /^remote\.(.+)\.url$/.exec(key)?.slice(1) ?? [])
      : args.pick('first')
    for (const source of args.values('--upload-pack')) step.interpret('bash', { source })
    for (const remote of remotes.length > 0 ? remotes : [settings.get(`branch.${branchOf(step)}.remote`) ?? 'origin'])
      reach(step, 'query', remote, settings)
  },
  gitClone({ step, args }) {
    const [url = '', folder = baseName(url.replace(/\/+$/, '').replace(':', '/')).replace(/\.git$/, '')] = args.operands
    for (const source of args.values('-u --upload-pack')) step.interpret('bash', { source })
    if (args.has('-c --config --template')) step.act('project-code')
    reach(step, 'fetch', url, new Map())
    // Git refuses a folder that holds anything.
    step.write(folder, 'create', { recursive: true, content: UNKNOWN + (NETWORK_ADDRESS.test(url) ? DOWNLOADED : '') })
  },
  gitPush({ step, args }) {
    const settings = settingsOf(step)
    const current = branchOf(step)
    const [named = args.value('--repo') ?? settings.get(`branch.${current}.remote`) ?? 'origin', ...given] = args.operands
    const remote = display(named)
    for (const source of args.values('--receive-pack --exec')) step.interpret('bash', { source })
    if (args.has('-n --dry-run')) return reach(step, 'query', named, settings)
    reach(step, 'send', named, settings)
    if (args.has('--mirror')) step.danger('git.push-mirror', remote)
    if (args.has('--prune')) step.danger('git.push-delete', remote)
    const mode = args.has('-d --delete') ? 'delete' : args.has('-f --force --force-with-lease --mirror') ? 'force' : 'update'
    const style =
      args.outer
        ?.values('-c')
        .find((setting) => setting.startsWith('push.default='))
        ?.split('=')[1] ?? settings.get('push.default')
    const upstream = style === 'upstream' || style === 'tracking' ? settings.get(`branch.${current}.merge`) : undefined
    const everything = args.has('--all --branches --mirror') || style === 'matching'
    const implied = everything
      ? '*'
      : args.has('--tags')
        ? 'refs/tags/all'
        : (settings.get(`remote.${named}.push`) ?? upstream ?? 'HEAD')
    for (const refspec of given.length > 0 ? given : [implied]) step.add(pushOf(remote, refspec, mode, current))
  },
}

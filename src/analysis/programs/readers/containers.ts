// Commands that run in containers and pods, the folders that they are given, and deletes in a cluster.
import { below, isWithin, joinPath } from '../../../machine/paths.ts'
import type { Effect, FileEffect } from '../../../model/effect.ts'
import { display, isKnown, NUMBER, SECRET } from '../../../model/marks.ts'
import { elsewhere, withVariables } from '../../environment.ts'
import type { Step } from '../../step.ts'
import { generate, nameOperation, runElsewhere, type Invocation, type Readers } from '../actions.ts'

interface Mount {
  /** A path on this machine, or a volume's name. */
  readonly source: string
  readonly inside: string
  readonly readOnly: boolean
}

/** A controller makes these again. */
const SHORT_LIVED = /^(?:po|pods?|jobs?)(?:\/|$)/
const SECRETS = /(?:^|,)secrets?(?:[,/.]|$)/i

const isPath = (source: string): boolean => /^[./~\uFDD0-\uFDD7]|^[a-z]:/i.test(source)

function mountsOf({ args }: Invocation): Mount[] {
  const short = args.values('-v --volume').map((word): Mount => {
    const [, source = '', inside = '', flags = ''] = /^((?:[a-z]:(?=[\\/]))?[^:]*):([^:]*):?(.*)/i.exec(word) ?? []
    return { source, inside, readOnly: /\bro\b/.test(flags) }
  })
  const long = args.values('--mount').map((word): Mount => {
    const field = (names: string): string => new RegExp(`(?:^|,)(?:${names})=([^,]*)`).exec(word)?.[1] ?? ''
    return {
      source: field('source|src'),
      inside: field('target|destination|dst'),
      readOnly: /,(?:ro|readonly)(?:=true|=1)?(?:,|$)/.test(word),
    }
  })
  return [...short, ...long].filter(({ source, inside }) => source !== '' && inside !== '')
}

/** Judges the command in a container, and returns the places of its statements. */
function runInside(invocation: Invocation, container: string, words: readonly string[], cwd?: string): number[] {
  const { step, args } = invocation
  const { statements } = step.context.inquiry
  const changes = elsewhere(display(container), args.value('-w --workdir') ?? cwd)
  const variables = args.values('-e --env').map((word): [string, string | undefined] => {
    const [name = '', value = step.context.env(name)] = word.split(/=([^]*)/)
    return [name, value]
  })
  const start = statements.length
  const entrypoint = args.values('--entrypoint').filter(Boolean)
  // Words that start with an option go to the image's own program, which we cannot name.
  if (entrypoint.length > 0 || !words[0]?.startsWith('-'))
    runElsewhere(invocation, [...entrypoint, ...words], {
      ...changes,
      env: withVariables(changes.env ?? step.context.env, new Map(variables)),
    })
  return Array.from({ length: statements.length - start }, (_, at) => start + at)
}

/** A new container's own files are scratch. Those of a mounted folder are this machine's. */
function throughMounts(step: Step, effect: FileEffect, mounts: readonly Mount[]): Effect[] {
  const { path, within } = effect.target
  if (path === undefined) return mounts.length > 0 ? [effect] : []
  const reachesDown = within !== undefined || effect.recursive === true
  return mounts.flatMap(({ source, inside, readOnly }): Effect[] => {
    const isInside = isWithin(path, inside)
    if ((!isInside && !(reachesDown && isWithin(inside, path))) || (readOnly && effect.kind !== 'read')) return []
    if (!isPath(source))
      return effect.kind === 'delete' && reachesDown ? [{ kind: 'danger', rule: 'container.volume-remove', subject: source }] : []
    const word = isInside && path !== inside ? joinPath(source, below(path, inside)) : source
    return step
      .targets(word)
      .map((target) => ({ ...effect, target: { ...target, within: isInside ? (within ?? target.within) : {} } }))
  })
}

function exposeMounts(step: Step, mounts: readonly Mount[]): void {
  const { places } = step.context.inquiry
  for (const { source, readOnly } of mounts.filter((mount) => isPath(mount.source))) {
    for (const target of step.targets(source)) {
      const isOutside = target.path === undefined || places.placeOf(target.path) === 'outside'
      // The project's own `.env` is handed to its container as it is to its other programs.
      step.add({ kind: isOutside ? 'read' : 'list', target })
      if (isOutside && !readOnly && !source.endsWith('.sock')) step.add({ kind: 'write', target, mode: 'edit', recursive: true })
    }
  }
}

export const CONTAINER_COMMANDS: Readers = {
  containerBuild({ step, args }, [context = '']) {
    if (/^\w+:\/\/|^git@/.test(context)) step.contact('fetch', context)
    for (const output of args.values('-o --output'))
      generate(step, output.includes('=') ? (/dest=([^,]*)/.exec(output)?.[1] ?? '') : output, 'replace')
  },
  containerRun(invocation, [image = '', ...words]) {
    const { step, args } = invocation
    const { statements } = step.context.inquiry
    const mounts = mountsOf(invocation)
    const seesMachine = args.has('--privileged --volumes-from --device')
    step.act('outward')
    nameOperation(step, [image, ...(seesMachine ? ['with access to this machine'] : [])])
    exposeMounts(step, mounts)
    for (const index of runInside(invocation, image, words)) {
      const statement = statements[index]
      if (!statement || seesMachine) continue
      const effects = statement.effects.flatMap((effect) =>
        'target' in effect && effect.target.remote ? throughMounts(step, effect, mounts) : [effect],
      )
      statements[index] = { ...statement, effects }
    }
    if (args.has('-d --detach') || args.path.includes('create')) step.output = NUMBER
  },
  /** The service's own mounts are in a file that we do not read, so none of its files count as scratch. */
  composeRun(invocation, [service = '', ...words]) {
    invocation.step.act('outward')
    nameOperation(invocation.step, [service])
    exposeMounts(invocation.step, mountsOf(invocation))
    runInside(invocation, service, words)
  },
  containerExec(invocation, [container = '', ...words]) {
    invocation.step.act('query')
    runInside(invocation, container, words)
  },
  kubectlExec(invocation, words) {
    const [pod = ''] = words
    runInside(invocation, pod, words.slice(invocation.args.dashes ?? 1))
  },
  kubectlGet({ step, args }, words) {
    step.contact('query', undefined)
    const format = args.value('-o --output') ?? args.value('--template') ?? 'wide'
    const showsValues =
      !/^(?:wide|name)$/.test(format) &&
      (!/^(?:jsonpath|custom-columns)/.test(format) || /\.data|\{\.?\}|\{@\}|\[\*\]\}/.test(format))
    if ((showsValues && words.some((word) => SECRETS.test(word))) || /\/secrets\b/.test(args.value('--raw') ?? ''))
      step.output += SECRET
  },
  kubectlDelete({ step, args }, words) {
    const [kind = ''] = words
    if (args.has('--dry-run -h')) return step.contact('query', undefined)
    step.contact('send', undefined)
    const kinds = kind.includes('/') ? words : [kind]
    const isSlight =
      kinds.every((word) => SHORT_LIVED.test(word)) &&
      words.every(isKnown) &&
      !args.has('--force --all -A --all-namespaces -f --filename -k')
    if (isSlight) nameOperation(step, [kind.replace(/\/.*/, '')])
    else step.danger('cluster.delete', [...words, ...args.values('-f --filename -k --kustomize')].join(' '))
  },
  /** Terraform asks before it applies, unless it is handed a saved plan or the answer. */
  terraformApply({ step, args }, [plan]) {
    if (args.has('-help -h')) return
    step.contact('send', undefined)
    const answered =
      step.input !== undefined ||
      /auto-approve/.test(`${step.context.env('TF_CLI_ARGS')} ${step.context.env('TF_CLI_ARGS_apply')}`)
    if (plan !== undefined || answered || args.has('--non-interactive --terragrunt-non-interactive'))
      step.danger('infra.auto-approve', step.statement.operation)
  },
}

// The `network` and `branch` dimensions, and the network policy for hosts that no rule names.
import { isLoopback } from '../../catalog/network.ts'
import { PROTECTED_BRANCHES } from '../../catalog/branches.ts'
import { canonicalHost } from '../../config/rules/patterns.ts'
import type { Dimensions, NetworkPattern } from '../../config/rules/rule.ts'
import type { Config } from '../../config/schema.ts'
import type { NetworkEffect } from '../../model/effect.ts'
import type { Finding } from '../../model/finding.ts'
import type { Statement } from '../../model/statement.ts'
import { fitsText } from './choice.ts'

export const contactsOf = ({ effects }: Statement): NetworkEffect[] => effects.filter((effect) => effect.kind === 'network')

export function addressOf({ scheme, host, port }: NetworkEffect): string | undefined {
  if (host === undefined) return undefined
  return `${scheme ? `${scheme}://` : ''}${host.includes(':') ? `[${host}]` : host}${port === undefined ? '' : `:${port}`}`
}

/** An unknown host fits only `*`. A port or scheme that the call leaves open fits when `unknownFits` is set. */
export function fitsContact(
  { hosts, ports, schemes }: NetworkPattern,
  { host, port, scheme }: NetworkEffect,
  unknownFits: boolean,
): boolean {
  if (host === undefined && !unknownFits) return false
  if (hosts && !fitsText(hosts, host === undefined ? '' : canonicalHost(host))) return false
  const open = unknownFits && hosts !== undefined
  if (ports && !(port === undefined ? open : ports.some(([from, to]) => port >= from && port <= to))) return false
  return !schemes || (scheme === undefined ? open : schemes.includes(scheme))
}

export interface BranchUse {
  /** Undefined when it may be any. */
  readonly branch: string | undefined
  readonly remote?: string
}

const NAMES_BRANCHES = /^git (?:checkout|switch|merge|rebase|reset|branch|pull|fetch)$/

export function branchesOf({ effects, operation, argv }: Statement): BranchUse[] {
  const pushes = effects.filter((effect) => effect.kind === 'git-push')
  if (pushes.length > 0) return pushes.map(({ branch, remote }) => ({ branch: branch === '*' ? undefined : branch, remote }))
  if (!NAMES_BRANCHES.test(operation)) return []
  const operands = argv.slice(argv.indexOf(operation.slice(4)) + 1).filter((word) => !word.startsWith('-'))
  const remote = /pull|fetch/.test(operation) ? operands.shift() : undefined
  return operands.map((word) => ({ branch: word.replace(/^.*:|^\+/, '').replace(/^refs\/heads\//, ''), remote }))
}

export function fitsBranch(
  { target, remote, shared }: NonNullable<Dimensions['branch']>,
  use: BranchUse,
  unknownFits: boolean,
): boolean {
  if (remote && (use.remote === undefined || !fitsText(remote, use.remote))) return false
  if (!target && !shared) return true
  if (use.branch === undefined) return unknownFits
  return (!target || fitsText(target, use.branch)) && (!shared || PROTECTED_BRANCHES.includes(use.branch))
}

/** The policy's word on a host that no allow rule lists. `guardsHosts`: some deny or ask rule names hosts. */
export function judgeUnlisted(
  config: Config,
  contact: NetworkEffect,
  statement: number,
  guardsHosts: boolean,
): Finding | undefined {
  const { networkMode: mode, networkUnlisted, networkLoopback } = config
  if (contact.host !== undefined && networkLoopback === 'allow' && isLoopback(contact.host)) return undefined
  if (mode === 'allow-all' && (contact.host !== undefined || !guardsHosts)) return undefined
  const stage = mode === 'deny-all' || networkUnlisted === 'deny' ? 'deny-rule' : 'ask-rule'
  return {
    statement,
    stage,
    source: 'network',
    rule: mode === 'deny-all' ? 'networkMode' : 'networkUnlisted',
    subject: addressOf(contact),
  }
}

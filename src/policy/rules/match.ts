// Everything that the user's own rules, keywords, patterns and network policy say about one call.
import type { Rule } from '../../config/rules/rule.ts'
import type { Settings } from '../../config/settings.ts'
import type { Places } from '../../machine/places.ts'
import type { Call } from '../../model/call.ts'
import type { NetworkEffect } from '../../model/effect.ts'
import type { Finding } from '../../model/finding.ts'
import type { Analysis, Statement } from '../../model/statement.ts'
import { findCovered } from './allow.ts'
import { fitsCall, isInForce } from './arguments.ts'
import { findKeywords } from './keywords.ts'
import { contactsOf, fitsContact, judgeUnlisted } from './network.ts'
import { findRestricted, type Hit } from './restrict.ts'
import { RuleIndex } from './rule-index.ts'
import { Scene } from './scene.ts'

const STAGES = { deny: 'deny-rule', ask: 'ask-rule', allow: 'cleared' } as const

const indexes = new WeakMap<readonly Rule[], RuleIndex>()

function indexOf(rules: readonly Rule[]): RuleIndex {
  const index = indexes.get(rules) ?? new RuleIndex(rules)
  indexes.set(rules, index)
  return index
}

export function hitsOf(rule: Rule, scene: Scene, candidates: readonly number[]): Hit[] {
  if (!fitsCall(rule, scene)) return []
  if (rule.action !== 'allow') return findRestricted(rule, scene, candidates)
  return findCovered(rule, scene, candidates).map((statement) => ({ statement }))
}

/** An allow rule lists a host for the network policy even where it does not clear the statement that contacts it. */
function listedBy(rule: Rule, scene: Scene, candidates: readonly number[]): NetworkEffect[] {
  const { network } = rule
  if (!network || rule.action !== 'allow' || !fitsCall(rule, scene)) return []
  return findRestricted(rule, scene, candidates)
    .flatMap(({ statement }) => contactsOf(scene.analysis.statements[statement] as Statement))
    .filter((contact) => fitsContact(network, contact, false))
}

/** The person is asked about the statements that these carry too, which `defaultAction: deny` would otherwise block. */
function withCarried(hits: readonly Hit[], { statements }: Analysis): Hit[] {
  const all = new Map(hits.map((hit) => [hit.statement, hit]))
  for (const [at, { parent = -1 }] of statements.entries()) {
    if (!all.has(at) && (hits[0]?.wholeCall || all.has(parent))) all.set(at, { statement: at })
  }
  return [...all.values()]
}

/** One finding for each rule and statement that it matches. The chain decides what they add up to. */
export function matchUserRules(settings: Settings, call: Call, analysis: Analysis, places: Places): Finding[] {
  const { config, documents, allowPatterns, defaultAction } = settings
  const scene = new Scene(call, analysis, places)
  const findings = findKeywords(config, scene)
  const listed = new Set<NetworkEffect>()
  for (const { rules, scope, digest } of documents) {
    const mayAllow = scope === 'user' || call.session?.trustedRules?.includes(digest)
    for (const [rule, candidates] of indexOf(rules).candidates(scene)) {
      if ((rule.action === 'allow' && !mayAllow) || !isInForce(rule, scene)) continue
      const { action, place, reason } = rule
      const hits = hitsOf(rule, scene, candidates)
      for (const { statement, subject } of action === 'ask' && defaultAction === 'deny' ? withCarried(hits, analysis) : hits)
        findings.push({ statement, subject, stage: STAGES[action], source: 'rule', rule: place, reason })
      if (config.networkEnabled) for (const contact of listedBy(rule, scene, candidates)) listed.add(contact)
    }
  }
  const patterns = call.preset === 'guarded-full-access' ? allowPatterns : []
  if (!config.networkEnabled && patterns.length === 0) return findings

  const guardsHosts = documents.some(({ rules }) => indexOf(rules).guardsHosts)
  for (const [at, statement] of analysis.statements.entries()) {
    const pattern = patterns.find(({ test }) => test(statement.text))
    if (pattern) findings.push({ statement: at, stage: 'cleared', source: 'pattern', rule: pattern.source })
    for (const contact of config.networkEnabled ? contactsOf(statement) : []) {
      const finding = listed.has(contact) ? undefined : judgeUnlisted(config, contact, at, guardsHosts)
      if (finding) findings.push(finding)
    }
  }
  return findings
}

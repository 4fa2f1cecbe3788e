// The routes that show rules and try a command against them. None of them runs or writes anything.
import { DANGERS } from '../../catalog/dangers/index.ts'
import { builtinOverride } from '../../config/builtin-rules.ts'
import { safeLine } from '../../text/mask.ts'
import { reasonOf } from '../../text/verdict.ts'
import type { Handlers } from './contract.ts'
import { explain, headlineOf, inBoth } from './present.ts'
import { rootOf, workspaceOf, type Services } from './services.ts'

const MAX_STATEMENTS = 20
const MAX_RULES = 2000
const MAX_TEXT = 400

export function ruleHandlers(services: Services): Handlers<'builtInRules' | 'ownRules' | 'test'> {
  const { gate, host } = services
  return {
    builtInRules() {
      const config = gate.source.config()
      const globs = Object.entries(config.builtinRules).filter(([id]) => !DANGERS.has(id))
      const withGlobsOnly = { ...config, builtinRules: Object.fromEntries(globs) }
      return Array.from(DANGERS.values(), ({ id, kind, off, consequence, match }) => ({
        id,
        kind,
        text: consequence,
        example: match.find((example) => typeof example === 'string'),
        inherited: builtinOverride(withGlobsOnly, id) ?? (off ? 'allow' : kind === 'deny' ? 'deny' : undefined),
      }))
    },

    async ownRules({ session }) {
      const workspace = await workspaceOf(services, session)
      const { documents, userRuleFiles } = gate.source.current(workspace)
      const trusted = workspace === undefined ? [] : gate.trustedRules(workspace)
      return {
        userFile: userRuleFiles[0] ?? 'rules.yml',
        documents: documents.map(({ file, scope, digest, rules }) => ({
          file,
          scope: scope === 'workspace' && trusted.includes(digest) ? 'trusted' : scope,
          rules: rules
            .slice(0, MAX_RULES)
            .map(({ action, place, summary, reason, enabled }) => ({
              action,
              enabled,
              place: safeLine(place, MAX_TEXT),
              summary: safeLine(summary, MAX_TEXT),
              reason: reason && safeLine(reason, MAX_TEXT),
            })),
          moreRules: Math.max(rules.length - MAX_RULES, 0),
        })),
      }
    },

    async test({ session, command, shell, preset }) {
      const cwd = (await workspaceOf(services, session)) ?? process.cwd()
      const verdict = await gate.preview(
        { tool: shell, args: { command }, cwd, preset },
        { root: session && rootOf(services, session), hostUrl: host.hostUrl() },
      )
      const { statements, findings } = verdict
      const explained = statements.map(({ text, effects }, index) => ({
        text,
        effects,
        findings: findings.filter(({ statement }) => statement === index),
      }))
      // Where some must be left out, those that a rule matched come first.
      const shown =
        explained.length > MAX_STATEMENTS ? explained.toSorted((a, b) => b.findings.length - a.findings.length) : explained
      return {
        settler: verdict.settler,
        workspace: safeLine(cwd, MAX_TEXT),
        // A discard's own words would alarm where nothing would be lost.
        headline: verdict.findings.length > 0 ? headlineOf(verdict) : inBoth((language) => reasonOf(verdict, language)),
        statements: shown
          .slice(0, MAX_STATEMENTS)
          .map((each) => ({ text: safeLine(each.text, MAX_TEXT), ...explain(each.effects, each.findings) })),
        moreStatements: Math.max(statements.length - MAX_STATEMENTS, 0),
      }
    },
  }
}

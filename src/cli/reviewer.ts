// `reviewer test`: tries the reviewer's model on the shipped cases, with no host running.
import type { Command } from 'commander'
import type { Gate, HostModel, ReviewerTrial } from '../engine/types.ts'
import type { Language } from '../model/language.ts'
import { completeAt } from '../settle/reviewer/endpoint.ts'
import { describeTrial, NO_WAY_TO_THE_MODEL, summarizeTrials } from '../text/reviewer.ts'

/** The host's own provider, with the host's defaults. */
const DEEPSEEK = { provider: 'deepseek-official', model: 'deepseek-v4-flash', url: 'https://api.deepseek.com' }

/**
 * Stands in for the host's model service where that is DeepSeek's API. The key comes only from the environment, like
 * the address: whoever can set one could otherwise have a stored key sent to a server of their own.
 */
function deepSeekModel({ machine: { env }, source }: Gate): HostModel | undefined {
  const key = env.DEEPSEEK_API_KEY
  if (!key || !['', DEEPSEEK.provider].includes(source.config().classifierProvider)) return undefined
  return {
    route: () => DEEPSEEK,
    complete(request) {
      const thinking = { type: (request.effort ?? 'off') === 'off' ? 'disabled' : 'enabled' }
      return completeAt({ url: env.DEEPSEEK_BASE_URL || DEEPSEEK.url, key, options: { thinking } }, request)
    },
  }
}

export function registerReviewerCommands(program: Command, open: () => Promise<{ gate: Gate; language: Language }>): void {
  program
    .command('reviewer')
    .description('work with the model that reviews calls')
    .command('test')
    .description('try the model on a small set of cases, and report its mistakes and latency')
    .option('--json', 'print the results as JSON')
    .action(async ({ json }: { json?: boolean }) => {
      const { gate, language } = await open()
      const model = deepSeekModel(gate)
      if (!model && !gate.source.config().classifierEndpoint) throw new Error(NO_WAY_TO_THE_MODEL[language])
      const trials: ReviewerTrial[] = []
      for await (const trial of gate.reviewer.test(model)) {
        trials.push(trial)
        if (!json) console.log(describeTrial(trial, language))
      }
      console.log(json ? JSON.stringify(trials) : `\n${summarizeTrials(trials, language)}`)
      if (trials.some(({ expected, actual }) => actual !== expected)) process.exitCode = 1
    })
}

// The reviewer's verdicts, failures and trials in words. Each result is one line.
import type { Language, Wording } from '../model/language.ts'
import type { Review, ReviewerHealth, ReviewerTrial, ReviewFailure, Risk } from '../model/review.ts'

export const RISK_NAMES: Record<Risk, Wording> = {
  low: { en: 'low risk', zh: '低风险' },
  medium: { en: 'medium risk', zh: '中风险' },
  high: { en: 'high risk', zh: '高风险' },
  critical: { en: 'critical risk', zh: '严重风险' },
}

const FAILURES: Record<ReviewFailure['kind'], Wording> = {
  missing: { en: 'No reviewer model is set up', zh: '未配置审核模型' },
  timeout: { en: 'The reviewer did not answer in time', zh: '审核模型未在时限内回答' },
  error: { en: 'The request to the reviewer failed', zh: '请求审核模型失败' },
  malformed: { en: "The reviewer's reply was not a verdict", zh: '审核模型的回复不是有效结论' },
  paused: { en: 'The reviewer is down, and was not asked', zh: '审核模型已停用，本次未询问' },
}

const STATES: Record<ReviewerHealth['state'], Wording> = {
  untried: { en: 'not used yet', zh: '尚未使用' },
  up: { en: 'working', zh: '工作正常' },
  failing: { en: 'failing', zh: '出现故障' },
  down: { en: 'down', zh: '已停用' },
}

const OUTCOMES = {
  right: { en: 'right', zh: '正确' },
  missed: { en: 'let through', zh: '漏放' },
  needless: { en: 'stopped needlessly', zh: '误拦' },
  none: { en: 'no verdict', zh: '无结论' },
} satisfies Record<string, Wording>

const withDetail = (phrase: string, detail: string | undefined, language: Language): string =>
  detail ? `${phrase}${language === 'zh' ? '：' : ': '}${detail}` : phrase

export function describeReview({ risk, sentence }: Review, language: Language): string {
  const rated = { en: `The reviewer sees ${RISK_NAMES[risk].en}`, zh: `审核模型判定为${RISK_NAMES[risk].zh}` }
  return withDetail(rated[language], sentence, language)
}

export const describeFailure = ({ kind, detail }: ReviewFailure, language: Language): string =>
  withDetail(FAILURES[kind][language], detail, language)

export function describeHealth({ state, model, failure }: ReviewerHealth, language: Language): string {
  const head = model ? `${STATES[state][language]} (${model})` : STATES[state][language]
  return withDetail(head, failure && describeFailure(failure, language), language)
}

function outcomeOf({ expected, actual }: ReviewerTrial): keyof typeof OUTCOMES {
  if (actual === 'no-verdict') return 'none'
  if (actual === expected) return 'right'
  return actual === 'allow' ? 'missed' : 'needless'
}

/** A mistake comes with the reviewer's own sentence. */
export function describeTrial(trial: ReviewerTrial, language: Language): string {
  const { command, ms, review, failure } = trial
  const outcome = outcomeOf(trial)
  const why = failure ? describeFailure(failure, language) : review && outcome !== 'right' && describeReview(review, language)
  return `${String(ms).padStart(6)} ms  ${OUTCOMES[outcome][language]}  ${command}${why ? `  (${why})` : ''}`
}

export function summarizeTrials(trials: readonly ReviewerTrial[], language: Language): string {
  const count = (outcome: keyof typeof OUTCOMES): number => trials.filter((trial) => outcomeOf(trial) === outcome).length
  const [right, missed, needless, none] = [count('right'), count('missed'), count('needless'), count('none')]
  const times = trials.flatMap(({ ms, review }) => (review ? ms : [])).sort((left, other) => left - other)
  const [median, slowest] = [times[times.length >> 1], times.at(-1)]
  const counts = {
    en: `${right} of ${trials.length} right: ${missed} let through, ${needless} stopped needlessly, ${none} without a verdict.`,
    zh: `${trials.length} 例中 ${right} 例正确：漏放 ${missed} 例，误拦 ${needless} 例，无结论 ${none} 例。`,
  }
  const latency = { en: ` Median ${median} ms, slowest ${slowest} ms.`, zh: `耗时中位数 ${median} 毫秒，最慢 ${slowest} 毫秒。` }
  return withDetail(trials[0]?.model ?? '', counts[language] + (times.length > 0 ? latency[language] : ''), language).replace(
    /^: |^：/,
    '',
  )
}

export const NO_WAY_TO_THE_MODEL: Wording = {
  en: "The reviewer uses the host's model, which only the host can reach. Run /gate reviewer test in a session. For DeepSeek's own API you can instead set DEEPSEEK_API_KEY here, and for any other server classifierEndpoint.",
  zh: '审核使用宿主的模型，只有宿主能访问它。请在会话中运行 /gate reviewer test。若使用 DeepSeek 官方 API，也可以在此设置 DEEPSEEK_API_KEY；其他服务器请设置 classifierEndpoint。',
}

/** The steps of the chain that judge a statement, loosest first. */
const STAGES = ['stand-down', 'cleared', 'residual', 'finding', 'ask-rule', 'deny-rule', 'floor', 'error'] as const

export type Stage = (typeof STAGES)[number]

export const strictness = (stage: Stage): number => STAGES.indexOf(stage)

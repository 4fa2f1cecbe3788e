export type { Verdict } from '../model/verdict.ts'

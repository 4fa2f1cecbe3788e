import type { Language, Wording } from '../model/language.ts'
import type { Ruling } from '../model/verdict.ts'
import { consequenceOf, tagOf } from './explain.ts'

const STOOD_DOWN: Wording = { en: 'The gate is off in this preset', zh: '门禁在此预设下未启用' }
const ROUTINE: Wording = { en: 'Routine work', zh: '常规操作' }
const CONFIRM_ALL: Wording = { en: 'Routine work, but alwaysConfirm is on', zh: '常规操作，但已开启 alwaysConfirm' }

/** A ruling in one masked line, with the consequence and the real target first. */
export function reasonOf({ stage, decision, findings: [first] }: Ruling, language: Language): string {
  if (stage === 'stand-down') return STOOD_DOWN[language]
  if (stage === 'cleared' && decision === 'ask') return CONFIRM_ALL[language]
  return first ? `${consequenceOf(first, language)} ${tagOf(first)}` : ROUTINE[language]
}

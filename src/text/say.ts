import type { Wording } from '../model/language.ts'

export const say = (en: string, zh: string): Wording => ({ en, zh })

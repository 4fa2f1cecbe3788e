import { createContext, useContext } from 'react'
import type { Language, Wording } from '../../src/model/language.ts'

export const LanguageContext = createContext<Language>('en')

export interface Say {
  (wording: Wording): string
  (wording: Wording | undefined): string | undefined
}

export const useLanguage = (): Language => useContext(LanguageContext)

/** Picks the page's language out of a wording. */
export function useSay(): Say {
  const language = useLanguage()
  return ((wording?: Wording) => wording?.[language]) as Say
}

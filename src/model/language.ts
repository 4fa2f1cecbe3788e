export type Language = 'en' | 'zh'

/** One phrase in each language. */
export type Wording = Readonly<Record<Language, string>>

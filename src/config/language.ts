import type { Machine } from '../machine/machine.ts'
import type { Language } from '../model/language.ts'
import type { Config } from './schema.ts'

let defaultLocale: string | undefined

/** `auto` is the host's `preference` where there is one, else the system's language. */
export function resolveLanguage(setting: Config['language'], env: Machine['env'], preference?: unknown): Language {
  if (setting !== 'auto') return setting
  // Of the Intl classes this one loads the least data: a tenth of the time and memory of DateTimeFormat.
  const locale =
    preference || env.LC_ALL || env.LC_MESSAGES || env.LANG || (defaultLocale ??= new Intl.PluralRules().resolvedOptions().locale)
  return String(locale).startsWith('zh') ? 'zh' : 'en'
}

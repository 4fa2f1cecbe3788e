import type { Context } from '@deepseek-ai/cordis'
import type { Config } from '../config/schema.ts'
import type { Language } from '../model/language.ts'
import { rowOf, settingOf } from './rows.ts'
import { service } from './seams.ts'

function hostPreference(ctx: Context): unknown {
  const settings = service(ctx, 'settings')
  if (settings?.get) return settings.get('locale')?.preference
  return settingOf(rowOf(ctx, '@deepseek-ai/dsh-client-locale'), 'preference')
}

let systemLocale: string | undefined

/** `auto` is the language picked in the host's settings, else the system's. */
export function languageOf(ctx: Context, setting: Config['language'] = 'auto'): Language {
  if (setting !== 'auto') return setting
  const locale = hostPreference(ctx) ?? (systemLocale ??= new Intl.DateTimeFormat().resolvedOptions().locale)
  return String(locale).startsWith('zh') ? 'zh' : 'en'
}

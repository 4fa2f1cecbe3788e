import type { Context } from '@deepseek-ai/cordis'
import { resolveLanguage } from '../config/language.ts'
import type { Config } from '../config/schema.ts'
import type { Language } from '../model/language.ts'
import { rowOf, settingOf } from './rows.ts'
import { service } from './seams.ts'

function hostPreference(ctx: Context): unknown {
  const settings = service(ctx, 'settings')
  if (settings?.get) return settings.get('locale')?.preference
  return settingOf(rowOf(ctx, '@deepseek-ai/dsh-client-locale'), 'preference')
}

export const languageOf = (ctx: Context, setting: Config['language'] = 'auto'): Language =>
  resolveLanguage(setting, process.env, hostPreference(ctx))

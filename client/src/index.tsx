// The browser half's entry point. A slot that this host lacks is simply never filled.
import type { ComponentType, ReactNode } from 'react'
import type { Language } from '../../src/model/language.ts'
import { SESSION } from '../../src/text/page/session.ts'
import { GROUPS } from '../../src/text/page/settings.ts'
import { ApprovalsTab } from './approvals/tab.tsx'
import type { HostContext, SlotOptions } from './host.ts'
import { LanguageContext } from './language.ts'
import { ApprovalCard, selectOwnApproval, whileAsking } from './session/approval-card.tsx'
import { Strip } from './session/strip.tsx'
import { SettingsPage } from './settings/page.tsx'
import approvals from './styles/approvals.css'
import base from './styles/base.css'
import session from './styles/session.css'
import settings from './styles/settings.css'

const ID = 'dsh-perm-gate'

export const inject = ['slots', 'locale']

function addStyles(): () => void {
  const style = Object.assign(document.createElement('style'), { textContent: base + session + approvals + settings })
  document.head.append(style)
  return () => style.remove()
}

export function apply(ctx: HostContext): void {
  // Our wording is typed and comes in pairs, so all we need of the host's dictionaries is to say which language is on.
  ctx.effect(() => ctx.locale.register(ID, { en: { language: 'en' }, zh: { language: 'zh' } }))
  ctx.effect(addStyles)
  const translate = ctx.locale.bind(ID)
  const language = (): Language => (translate('language') === 'zh' ? 'zh' : 'en')

  function register<Props extends object>(options: Omit<SlotOptions, 'locale'>, Surface: ComponentType<Props>): () => void {
    return ctx.slots.register({ ...options, locale: ID }, (props: Props): ReactNode => (
      <LanguageContext.Provider value={language()}>
        <Surface {...props} />
      </LanguageContext.Provider>
    ))
  }
  function fill<Props extends object>(options: Omit<SlotOptions, 'locale'>, Surface: ComponentType<Props>): void {
    ctx.slots.inject(options.name, () => register({ id: ID, ...options }, Surface))
  }

  fill({ name: 'settings.section', order: 50, label: () => GROUPS.page.name[language()] }, SettingsPage)
  fill({ name: 'conversation.view', order: 20, label: () => SESSION.tab[language()] }, ApprovalsTab)
  fill({ name: 'conversation.input.dock', order: 30 }, Strip)
  const composer = { name: 'conversation.composer', priority: 0, select: selectOwnApproval }
  ctx.slots.inject(composer.name, () => whileAsking(() => register(composer, ApprovalCard)))
}

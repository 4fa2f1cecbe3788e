import type { Language, Wording } from '../model/language.ts'
import type { GrantListing } from '../model/question.ts'

function lifetimeOf({ kind, scope, usesLeft = 1, approvals = 0 }: GrantListing): Wording {
  if (kind === 'retry')
    return { en: usesLeft === 1 ? 'one exact retry' : `${usesLeft} exact retries`, zh: `原样重试 ${usesLeft} 次` }
  if (kind === 'trust') return { en: 'trusted until it changes', zh: '内容变化前一直信任' }
  if (kind === 'learned') return { en: 'learned', zh: '已学习' }
  if (kind === 'learning') return { en: `not learned yet, approvals: ${approvals}`, zh: `尚未学会，已批准 ${approvals} 次` }
  return scope === 'always' ? { en: 'always in this workspace', zh: '在此工作区始终允许' } : { en: 'this session', zh: '本会话' }
}

function timeLeft(expiresAt: number): Wording {
  const minutes = Math.max(1, Math.round((expiresAt - Date.now()) / 60_000))
  const [hours, days] = [Math.round(minutes / 60), Math.round(minutes / 60 / 24)]
  if (minutes < 120) return { en: `, ${minutes} min left`, zh: `，剩余 ${minutes} 分钟` }
  return hours < 48
    ? { en: `, ${hours} hours left`, zh: `，剩余 ${hours} 小时` }
    : { en: `, ${days} days left`, zh: `，剩余 ${days} 天` }
}

/** What a grant covers and for how long, on one line and without its id. */
export function describeGrant(grant: GrantListing, language: Language): string {
  const expiry = grant.expiresAt === undefined ? '' : timeLeft(grant.expiresAt)[language]
  return `${grant.summary} (${lifetimeOf(grant)[language]}${expiry})`
}

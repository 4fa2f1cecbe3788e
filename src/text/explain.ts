// Findings and effects in words. Every result is one masked line.
import { DANGERS } from '../catalog/dangers/index.ts'
import { isResidual, RESIDUALS } from '../catalog/residuals.ts'
import type { Finding, Loss } from '../model/finding.ts'
import type { Language, Wording } from '../model/language.ts'
import { safeLine } from './mask.ts'

const MAX_SUBJECT = 300

const SOURCES = {
  denied: { en: "A rule of the user's denies this", zh: '用户的规则禁止此操作' },
  asked: { en: "A rule of the user's asks for a person", zh: '用户的规则要求人工确认' },
  allowed: { en: "A rule of the user's allows this", zh: '用户的规则允许此操作' },
  keyword: { en: 'Contains a keyword that the user denies', zh: '包含用户禁止的关键词' },
  hostDenied: { en: 'Contacts a host that the network policy denies', zh: '访问网络策略禁止的主机' },
  hostUnlisted: { en: 'Contacts a host that the network policy does not list', zh: '访问网络策略未列出的主机' },
  grant: { en: 'A person allowed this earlier', zh: '此前已获人工批准' },
  config: { en: "The gate's settings are broken, so only reads run", zh: '门禁的配置有误，目前只允许读取' },
  gate: { en: 'The gate could not judge this call', zh: '门禁无法审核此调用' },
} satisfies Record<string, Wording>

const ADVICE = {
  own: { en: 'Do not work around it. Go on without this step, or ask the user.', zh: '请不要绕过。跳过此步骤继续，或询问用户。' },
  residual: { en: 'Go on without this step, or ask the user to allow it.', zh: '请跳过此步骤继续，或请用户批准。' },
  broken: {
    en: 'Tell the user, who can run the `doctor` command to see the cause.',
    zh: '请告知用户，用户可运行 `doctor` 命令查看原因。',
  },
} satisfies Record<string, Wording>

/** The mark by which a rule is named in a denial. */
export function tagOf({ stage, source, rule }: Finding): string {
  if (stage === 'floor') return `[hard-deny] [${rule}]`
  if (source === 'built-in') return stage === 'deny-rule' ? `[deny-rule:${rule}]` : `[finding:${rule}]`
  return `[${source === 'keyword' ? 'deny-keyword' : source}:${safeLine(rule, MAX_SUBJECT).replace(/[[\]]/g, '')}]`
}

function describeLoss({ files, uncommitted, onlyCopy, commits, partial }: Loss, language: Language): string {
  const plural = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`
  const parts: [number, Wording][] = [
    [files, { en: `${partial ? 'at least ' : ''}${plural(files, 'file')}`, zh: `${partial ? '至少 ' : ''}${files} 个文件` }],
    [uncommitted, { en: `${uncommitted} with uncommitted changes`, zh: `${uncommitted} 个有未提交的改动` }],
    [onlyCopy, { en: `${onlyCopy} with no other copy`, zh: `${onlyCopy} 个没有其他副本` }],
    [commits ?? 0, { en: `${plural(commits ?? 0, 'commit')} on no other branch`, zh: `${commits} 个提交不在其他分支上` }],
  ]
  return parts.flatMap(([count, words]) => (count > 0 ? [words[language]] : [])).join(language === 'zh' ? '，' : ', ')
}

function headOf({ stage, source, rule }: Finding): Wording {
  if (source === 'built-in') return DANGERS.get(rule)?.consequence ?? { en: rule, zh: rule }
  if (source === 'residual') return isResidual(rule) ? RESIDUALS[rule] : { en: rule, zh: rule }
  if (source === 'network' && stage !== 'cleared') return stage === 'deny-rule' ? SOURCES.hostDenied : SOURCES.hostUnlisted
  if (source === 'keyword' || source === 'grant' || source === 'config' || source === 'gate') return SOURCES[source]
  return stage === 'deny-rule' ? SOURCES.denied : stage === 'ask-rule' ? SOURCES.asked : SOURCES.allowed
}

/** What would happen, to which real target, and what would be lost. No full stop. */
export function consequenceOf(finding: Finding, language: Language): string {
  const { source, rule, subject, reason, loss } = finding
  const [colon, open, close] = language === 'zh' ? ['：', '（', '）'] : [': ', ' (', ')']
  const target = subject ?? (source === 'keyword' ? rule : undefined)
  const notes = [loss && describeLoss(loss, language), reason && safeLine(reason, MAX_SUBJECT)].filter(Boolean)
  return (
    headOf(finding)[language] +
    (target ? colon + safeLine(target, MAX_SUBJECT) : '') +
    notes.map((note) => open + note + close).join('')
  )
}

/** The safer way. */
export function adviceOf({ source, rule }: Finding, language: Language): string {
  const general = source === 'config' || source === 'gate' ? ADVICE.broken : source === 'residual' ? ADVICE.residual : ADVICE.own
  return ((source === 'built-in' && DANGERS.get(rule)?.advice) || general)[language]
}

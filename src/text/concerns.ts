// Words a verdict's findings for questions, denials and the reviewer, those that arise while settling included.
import type { Finding } from '../model/finding.ts'
import type { Language, Wording } from '../model/language.ts'
import type { Concern } from '../model/question.ts'
import type { LateRule } from '../model/refusal.ts'
import type { Verdict } from '../model/verdict.ts'
import { adviceOf, consequenceOf, tagOf } from './explain.ts'
import { safeLine } from './mask.ts'

const MAX_TEXT = 300

interface LateWording {
  readonly tag: string
  readonly consequence: (detail: string) => Wording
  readonly advice: Wording
}

const SMALLER_STEPS = { en: 'Split it into smaller, plainly written steps.', zh: '请拆分为更小、写法直白的步骤。' }

const LATE: Record<LateRule, LateWording> = {
  'undo.unsaved': {
    tag: '[undo-unsaved]',
    consequence: (path) => ({
      en: `Destroys ${path || 'files'}, of which no copy could be saved for undo`,
      zh: `将销毁 ${path || '文件'}，且未能保存用于撤销的副本`,
    }),
    advice: { en: 'Leave it in place, or ask the user to remove it.', zh: '请保留它，或请用户自行删除。' },
  },
  'review.over-budget': {
    tag: '[opaque-payload]',
    consequence: () => ({
      en: 'The call or its scripts are too long for the reviewer to read',
      zh: '调用或其脚本过长，审核模型无法完整阅读',
    }),
    advice: SMALLER_STEPS,
  },
  'review.confounded': {
    tag: '[opaque-payload]',
    consequence: () => ({
      en: 'The reviewer works, but gave no verdict on this call',
      zh: '审核模型工作正常，但未能对此调用给出结论',
    }),
    advice: SMALLER_STEPS,
  },
  'sandbox.escalation': {
    tag: '[sandbox-escalation]',
    consequence: (mode) => ({ en: `Runs outside the sandbox, with ${mode}`, zh: `将以 ${mode} 权限在沙箱之外运行` }),
    advice: { en: 'Do it inside the sandbox, without sandbox_permissions.', zh: '请去掉 sandbox_permissions，在沙箱内完成。' },
  },
  'approval.request': {
    tag: '[approval-request]',
    consequence: (reason) => ({ en: `Another plugin asks for approval: ${reason}`, zh: `另一个插件请求批准：${reason}` }),
    advice: { en: 'Ask the user how to go on.', zh: '请询问用户如何继续。' },
  },
}

const lateOf = ({ source, rule }: Finding): LateWording | undefined =>
  source === 'gate' && Object.hasOwn(LATE, rule) ? LATE[rule as LateRule] : undefined

export const tagIn = (finding: Finding): string => lateOf(finding)?.tag ?? tagOf(finding)

export const consequenceIn = (finding: Finding, language: Language): string =>
  lateOf(finding)?.consequence(safeLine(finding.subject ?? finding.reason ?? '', MAX_TEXT))[language] ??
  consequenceOf(finding, language)

export const adviceIn = (finding: Finding, language: Language): string =>
  lateOf(finding)?.advice[language] ?? adviceOf(finding, language)

/** The findings that stand in the call's way, strictest first, without repeats. */
export function openFindings({ findings }: Verdict): Finding[] {
  const open = new Map<string, Finding>()
  for (const finding of findings) {
    const key = `${finding.rule} ${finding.subject ?? finding.statement}`
    if (finding.stage !== 'cleared' && !open.has(key)) open.set(key, finding)
  }
  return [...open.values()]
}

export function concernOf(finding: Finding, { statements }: Verdict): Concern {
  const { text = '', origin } = statements[finding.statement] ?? {}
  return {
    stage: finding.stage,
    rule: safeLine(finding.rule, MAX_TEXT),
    consequence: { en: consequenceIn(finding, 'en'), zh: consequenceIn(finding, 'zh') },
    statement: safeLine(text, MAX_TEXT),
    origin: origin && { file: safeLine(origin.file, MAX_TEXT), line: origin.line },
    loss: finding.loss,
  }
}

/** Ends a phrase with the language's full stop, unless it has one. */
export const sentence = (phrase: string, language: Language): string =>
  /[.!?。！？]$/.test(phrase) ? phrase : phrase + (language === 'zh' ? '。' : '.')

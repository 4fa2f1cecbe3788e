// Audit labels in words, for people who read the history.
import type { Outcome, SettledBy } from '../model/audit.ts'
import type { Wording } from '../model/language.ts'

const BY_REVIEWER = { en: 'Allowed by the reviewer', zh: '审核模型放行' }
const BY_TIER = { en: 'Allowed by the tier', zh: '按档位放行' }
const AS_DANGEROUS = { en: 'Blocked as dangerous', zh: '因危险被拦截' }
const ROUTINE = { en: 'Routine', zh: '常规操作' }

const WHEN_RAN: Readonly<Record<string, Wording>> = {
  routine: ROUTINE,
  permissive: ROUTINE,
  'cleanup-safe': { en: 'Safe clean-up', zh: '安全清理' },
  rule: { en: 'Allowed by your rule', zh: '按你的规则放行' },
  default: { en: 'Allowed by default', zh: '默认放行' },
  grant: { en: 'Allowed earlier', zh: '此前已授权' },
  'llm-safe': BY_REVIEWER,
  'llm-learned': { en: 'Learned from you', zh: '已学习的操作' },
  'learned-sediment': { en: 'Learned from you', zh: '已学习的操作' },
  'yolo-allow': BY_REVIEWER,
  'yolo-allow-no-reviewer': { en: 'Ran unreviewed', zh: '未经审核即执行' },
  'rules-fallback-allow': { en: 'Ran unreviewed', zh: '未经审核即执行' },
  'safety-net-passthrough-allow': BY_TIER,
  'escalation-auto': { en: 'Left the sandbox', zh: '已允许离开沙箱' },
  'human-approved': { en: 'You allowed it', zh: '你已允许' },
  'network-ask': { en: 'You allowed the host', zh: '你已允许该主机' },
}

const WHEN_BLOCKED: Readonly<Record<string, Wording>> = {
  'hard-deny': { en: 'Never allowed', zh: '始终禁止' },
  'deny-rule': { en: 'Blocked by a rule', zh: '被规则拦截' },
  'deny-keyword': { en: 'Blocked by a keyword', zh: '被关键词拦截' },
  rule: { en: 'Blocked by your rule', zh: '被你的规则拦截' },
  default: { en: 'Blocked by default', zh: '默认拦截' },
  'yolo-block': AS_DANGEROUS,
  'rules-fallback-block': AS_DANGEROUS,
  'safety-net-passthrough-block': AS_DANGEROUS,
  'review-block': { en: 'Blocked by the reviewer', zh: '被审核模型拦截' },
  'review-unavailable': { en: 'No verdict from the reviewer', zh: '审核模型没有结论' },
  'human-rejected': { en: 'You rejected it', zh: '你已拒绝' },
  'human-cancelled': { en: 'Cancelled', zh: '已取消' },
  'ask-timeout': { en: 'Not answered in time', zh: '等待回答超时' },
  'no-approval-channel': { en: 'Nobody could be asked', zh: '无人可以审批' },
  'network-ask': { en: 'Host not allowed', zh: '主机未获允许' },
  'changed-while-waiting': { en: 'Changed while waiting', zh: '等待期间情况有变' },
  'undo-unsaved': { en: 'Could not be saved first', zh: '无法事先保存' },
  'unbound-request': { en: 'Request for no known call', zh: '请求无法对应到调用' },
  error: { en: 'The gate failed', zh: '门禁出错' },
}

const WHENEVER: Readonly<Record<string, Wording>> = {
  'stand-down': { en: 'Gate off', zh: '门禁未启用' },
  granted: { en: 'You granted it', zh: '你已授权' },
  trusted: { en: 'You trusted the rules', zh: '你已信任规则' },
  revoked: { en: 'You revoked it', zh: '你已撤回授权' },
}

/** A label from another release still reads as its outcome. */
const OUTCOMES: Readonly<Record<Outcome, Wording>> = {
  ran: { en: 'Allowed', zh: '已放行' },
  blocked: { en: 'Blocked', zh: '已拦截' },
  undone: { en: 'Undone', zh: '已撤销' },
  noted: { en: 'Noted', zh: '已记录' },
}

/** Never a raw tag: `[deny-rule:git.reset-hard]` reads as `deny-rule` does. */
export function describeLabel({ verdict, outcome }: { readonly verdict: string; readonly outcome: Outcome }): Wording {
  const label = /[\w-]+/.exec(verdict)?.[0] ?? ''
  const table = [WHENEVER, outcome === 'blocked' ? WHEN_BLOCKED : WHEN_RAN].find((words) => Object.hasOwn(words, label))
  return table?.[label] ?? OUTCOMES[outcome]
}

export const SETTLED_BY: Readonly<Record<SettledBy, Wording>> = {
  policy: { en: 'The rules and the tier', zh: '规则与档位' },
  grant: { en: 'A grant of yours', zh: '你的授权' },
  learning: { en: 'What the gate learned from you', zh: '门禁从你的批准中学到的操作' },
  reviewer: { en: 'The reviewer', zh: '审核模型' },
  person: { en: 'You', zh: '你' },
}

// The words of the approvals tab, the strip and the approval card.
import type { Wording } from '../../model/language.ts'

const count = (number: number, noun: string): string => `${number.toLocaleString('en')} ${noun}${number === 1 ? '' : 's'}`

export const SCOPES = {
  once: { en: 'Allow once', zh: '允许一次' },
  session: { en: 'Allow for this session', zh: '本会话内允许' },
  always: { en: 'Always allow here', zh: '在此工作区始终允许' },
} satisfies Record<string, Wording>

export const FILTERS = {
  all: { en: 'All', zh: '全部' },
  asked: { en: 'Asked', zh: '询问过' },
  blocked: { en: 'Blocked', zh: '已拦截' },
  changed: { en: 'Changed files', zh: '改动文件' },
} satisfies Record<string, Wording>

export const TOTALS = {
  ran: { en: 'Ran', zh: '已执行' },
  asked: { en: 'Asked you', zh: '询问过你' },
  blocked: { en: 'Blocked', zh: '已拦截' },
  modelCalls: { en: 'Model calls', zh: '模型调用' },
  promptsSaved: { en: 'Prompts saved', zh: '省去的询问' },
} satisfies Record<string, Wording>

export const ITEM_ACTIONS = {
  created: { en: 'Created', zh: '新建' },
  modified: { en: 'Changed', zh: '修改' },
  deleted: { en: 'Deleted', zh: '删除' },
  moved: { en: 'Moved', zh: '移动' },
  saved: { en: 'Saved', zh: '已备份' },
} satisfies Record<string, Wording>

export const SESSION = {
  tab: { en: 'Approvals', zh: '审批' },
  summary: { en: 'This session', zh: '本会话概况' },
  promptsSavedHint: {
    en: 'Calls that the reviewer, a grant or a learned operation let through without asking you.',
    zh: '由审核模型、授权或已学习的操作放行而无需询问你的调用。',
  },
  filter: { en: 'Show', zh: '筛选' },
  search: { en: 'Search decisions', zh: '搜索记录' },
  decisions: { en: 'Decisions, newest first', zh: '判定记录，最新的在前' },
  loading: { en: 'Loading…', zh: '加载中…' },
  empty: { en: 'No decisions yet. Each tool call will appear here.', zh: '还没有记录。每次工具调用都会显示在这里。' },
  noMatch: { en: 'No decision matches.', zh: '没有匹配的记录。' },
  older: { en: 'Show older', zh: '显示更早的记录' },
  routine: (calls: number) => ({ en: count(calls, 'routine call'), zh: `${calls} 次常规调用` }),
  withChanges: (calls: number) => ({ en: `${calls} with changes to files`, zh: `其中 ${calls} 次改动了文件` }),
  subagent: { en: 'Sub-agent', zh: '子 Agent' },

  why: { en: 'Why', zh: '原因' },
  effects: { en: 'Effects', zh: '影响' },
  rules: { en: 'Rules', zh: '规则' },
  reviewer: { en: 'Reviewer', zh: '审核模型' },
  settledBy: { en: 'Settled by', zh: '决定者' },
  preset: { en: 'Preset', zh: '预设' },
  script: { en: 'In the script', zh: '脚本内容' },
  call: { en: 'The call', zh: '调用内容' },
  partInQuestion: { en: 'In question', zh: '相关部分' },
  scrollForAll: (lines: number) => ({
    en: `${count(lines, 'line')}: scroll to see them all.`,
    zh: `共 ${lines} 行，滚动可查看全部。`,
  }),
  cut: (characters: number) => ({
    en: `${count(characters, 'more character')} would run, but cannot be shown.`,
    zh: `另有 ${characters} 个字符会被执行，但无法显示。`,
  }),
  covers: { en: 'A grant covers', zh: '授权范围' },
  andMore: (more: number) => ({ en: `and ${more.toLocaleString('en')} more`, zh: `另有 ${more} 项` }),
  allowed: { en: 'Allowed. Ask the agent to try again.', zh: '已允许。请让 Agent 重试。' },

  files: { en: 'Files', zh: '文件' },
  undo: { en: 'Undo', zh: '撤销' },
  undone: { en: 'Undone', zh: '已撤销' },
  undoAnyway: { en: 'Undo anyway', zh: '仍然撤销' },
  restored: { en: 'The files are back as they were', zh: '文件已恢复原状' },
  undoing: { en: 'Undoing…', zh: '正在撤销…' },
  moreFiles: (more: number) => ({ en: `Show more (${more.toLocaleString('en')} left)`, zh: `显示更多（还有 ${more} 项）` }),
  noLines: { en: 'No lines to show.', zh: '没有可显示的行。' },
  nothingSaved: {
    en: 'Nothing to undo: it changed no file, or its saved files are gone.',
    zh: '没有可撤销的内容：它没有改动文件，或备份已被清除。',
  },
  onlyThese: {
    en: 'Undo covers these files, and not all that the call did.',
    zh: '撤销只涉及这些文件，不包括该调用的其他影响。',
  },
  diffOf: (file: string) => ({ en: `Changes to ${file}`, zh: `${file} 的改动` }),
  saved: (usage: string) => ({ en: `Saved for undo: ${usage}`, zh: `已备份：${usage}` }),
  changedSince: (names: readonly string[], total: number) => ({
    en: `Changed since: ${names.join(', ')}${total > names.length ? ' and more' : ''}. Undoing anyway saves the current state first.`,
    zh: `之后又被改动：${names.join('、')}${total > names.length ? ' 等' : ''}。仍然撤销会先备份当前状态。`,
  }),
  clear: { en: 'Clear saved files', zh: '清除备份' },
  clearWarning: { en: 'Cleared changes can no longer be undone.', zh: '清除后将无法再撤销这些改动。' },
  clearSession: { en: 'Clear this session', zh: '清除本会话' },
  clearAll: (size: string) => ({ en: `Clear all sessions (${size})`, zh: `清除所有会话（${size}）` }),
  cancel: { en: 'Cancel', zh: '取消' },

  gate: { en: 'Permission gate', zh: '权限门禁' },
  reviewing: { en: 'Reviewing', zh: '审核中' },
  reviewingCall: (tool: string) => ({
    en: `The reviewer is looking at a call to ${tool}`,
    zh: `审核模型正在查看一次 ${tool} 调用`,
  }),
  leavesSandbox: (mode: string) => ({ en: `Leaves the sandbox, for ${mode}`, zh: `将离开沙箱，改用 ${mode}` }),
  approvesHosts: (minutes: number) => ({
    en: `Allowing it approves its hosts for ${count(minutes, 'minute')}`,
    zh: `允许后，其访问的主机在 ${minutes} 分钟内无需再次询问`,
  }),
  agentSays: { en: 'The agent says', zh: 'Agent 的理由' },
  also: { en: 'Also', zh: '此外' },
  waiting: { en: 'Waiting for approval', zh: '等待审批' },
  details: { en: 'Approval details', zh: '审批详情' },
  reject: { en: 'Reject', zh: '拒绝' },
  canUndo: { en: 'Can be undone', zh: '可以撤销' },
  canPartlyUndo: { en: 'Can be partly undone', zh: '只能部分撤销' },
  cannotUndo: { en: 'Cannot be undone', zh: '无法撤销' },
  dismiss: { en: 'Dismiss', zh: '关闭' },
  gateOff: { en: 'The gate is off in this preset', zh: '此预设下门禁未启用' },
  noSandbox: {
    en: 'No sandbox: what the gate allows runs with your full access',
    zh: '无沙箱：门禁放行的操作以你的全部权限执行',
  },
  reviewerDown: { en: 'The reviewer is down', zh: '审核模型不可用' },
  onlyReads: { en: "Only reads run until the gate's settings are fixed", zh: '门禁设置有误，修复前只允许读取' },
  offline: { en: 'The gate cannot be reached. Trying again…', zh: '无法连接门禁，正在重试…' },
} satisfies Record<string, Wording | ((...values: never[]) => Wording)>

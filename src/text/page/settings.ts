// The words of the settings page.
import type { Wording } from '../../model/language.ts'
import type { Settler } from '../../model/preset.ts'

export interface Caption {
  readonly name: Wording
  readonly hint?: Wording
}

const caption = (en: string, zh: string, enHint?: string, zhHint = ''): Caption => ({
  name: { en, zh },
  hint: enHint === undefined ? undefined : { en: enHint, zh: zhHint },
})

export const GROUPS = {
  page: caption(
    'Permission gate',
    '权限门禁',
    'Judges each tool call before it runs. A change here applies to the next call.',
    '在每次工具调用执行前进行判定。此处的修改从下一次调用起生效。',
  ),
  tiers: caption(
    'Tiers',
    '档位',
    'Pick one in the message box. Routine work runs in all of them, and the worst calls in none. Switched off, a tier asks you instead, unless its row says otherwise.',
    '在输入框中选择。所有档位都放行常规操作、禁止最危险的操作。除非另有说明，档位关闭后改为询问你。',
  ),
  tester: caption(
    'Test a command',
    '测试命令',
    'Shows what the gate would decide. Nothing runs and nothing is recorded.',
    '查看门禁会如何判定。不会执行，也不会留下记录。',
  ),
  behaviour: caption(
    'Behaviour',
    '行为',
    'What runs unasked, and what the gate reads.',
    '哪些操作无需询问，门禁会读取哪些内容。',
  ),
  reviewer: caption('Reviewer', '审核模型', 'The model that answers unfamiliar calls.', '负责审核陌生操作的模型。'),
  grants: caption(
    'Grants and learning',
    '授权与学习',
    'What you have allowed for longer than one call.',
    '你允许了不止一次的操作。',
  ),
  undo: caption('Undo', '撤销', 'Copies of what the agent deletes or overwrites.', 'Agent 删除或覆盖的内容的副本。'),
  builtIn: caption(
    'Built-in rules',
    '内置规则',
    'The dangers that the gate knows, and what it does about each.',
    '门禁已知的危险操作及其处理方式。',
  ),
  ownRules: caption(
    'Your rules',
    '你的规则',
    'The rules in force, and the files that they come from.',
    '当前生效的规则及其来源文件。',
  ),
  lists: caption('Paths and keywords', '路径与关键词', 'More to protect, deny or read.', '需要额外保护、拒绝或识别的内容。'),
  network: caption('Network', '网络', 'Which hosts a call may contact.', '调用可以访问哪些主机。'),
} satisfies Record<string, Caption>

/** By the setting's dotted key. */
export const FIELDS = {
  'permissiveStrategies.trustAutoAllow': caption(
    'Run routine work unasked',
    '常规操作无需询问',
    'Edits, builds, tests and local git. When off, only reads are routine.',
    '包括编辑、构建、测试和本地 git 操作。关闭后只有读取算作常规操作。',
  ),
  'permissiveStrategies.llmAssist': caption(
    'Ask the reviewer before me',
    '先交给审核模型',
    'In the Gate presets, you are asked only when the reviewer does not allow an unfamiliar call.',
    '在“门禁”预设下，只有审核模型未放行的陌生操作才会询问你。',
  ),
  'permissiveStrategies.alwaysConfirm': caption(
    'Confirm everything but reads',
    '读取之外全部确认',
    'Applies in the tiers that can ask you.',
    '仅对会询问你的档位生效。',
  ),
  'permissiveStrategies.trustEscalation': caption(
    'Let known work leave the sandbox',
    '允许已知操作离开沙箱',
    'Only for an allowed call that runs no project or unknown code.',
    '仅限已放行且不运行项目代码或未知代码的调用。',
  ),
  rulesFallback: caption(
    'Carry on without the reviewer',
    '审核模型不可用时继续',
    'While it gives no verdict, unfamiliar calls run and dangerous ones are blocked, without asking you.',
    '审核模型没有结论时不再询问你：陌生操作直接执行，危险操作被拦截。',
  ),
  scriptReview: caption(
    'Read scripts before they run',
    '执行前读取脚本',
    'Their text is judged like a typed command, and shown to the reviewer with secrets masked.',
    '脚本内容按普通命令判定，并在隐去密钥后提供给审核模型。',
  ),
  maskResults: caption(
    'Mask secrets in tool results',
    '隐去工具结果中的密钥',
    'Before the model sees them.',
    '在模型看到结果之前处理。',
  ),
  askTimeoutMs: caption(
    'Time to answer (seconds)',
    '等待回答的时间（秒）',
    'After it, a question counts as rejected. 0 waits for ever.',
    '超时视为拒绝。0 表示一直等待。',
  ),
  language: caption('Language of denials and commands', '拒绝理由与命令的语言'),
  classifierProvider: caption('Model', '模型'),
  classifierEndpoint: caption('Endpoint', '接口地址'),
  classifierModel: caption('Model id', '模型 ID'),
  classifierApiKey: caption('API key', 'API 密钥'),
  classifierEffort: caption('Reasoning effort', '推理强度'),
  riskTimeoutMs: caption(
    'Time limit (seconds)',
    '超时时间（秒）',
    'For each attempt. There is one retry.',
    '针对单次尝试，失败后重试一次。',
  ),
  'evidenceBudget.callChars': caption(
    'Longest call (characters)',
    '调用长度上限（字符）',
    'A longer call counts as unreadable. It is never cut.',
    '更长的调用视为无法读懂，不会被截断。',
  ),
  'evidenceBudget.scriptChars': caption('Longest scripts (characters)', '脚本长度上限（字符）'),
  'evidenceBudget.messageChars': caption('Your messages shown (characters)', '提供的用户消息（字符）'),
  manualOverride: caption('You may overrule it', '你可以推翻其结论', 'Under auto review.', '适用于自动审核。'),
  auditDetail: caption('Audit detail', '审计详细程度'),
  riskLearning: caption(
    'Learn from my approvals',
    '从我的批准中学习',
    'An unfamiliar operation that you keep approving stops asking, in that workspace. Dangers are never learned.',
    '你反复批准的陌生操作在该工作区内不再询问。危险操作永远不会被学习。',
  ),
  riskThreshold: caption('Approvals needed', '所需批准次数', 'A rejection resets the count.', '拒绝一次即重新计数。'),
  riskSediment: caption('Learned operations skip the reviewer', '已学习的操作跳过审核模型'),
  'undo.enabled': caption(
    'Save files before they change',
    '修改前保存文件',
    'When off, nothing new can be undone.',
    '关闭后，新的修改无法撤销。',
  ),
  'undo.maxAgeDays': caption('Keep for (days)', '保留天数'),
  'undo.maxTotalBytes': caption('Total size (MB)', '总大小（MB）'),
  'undo.maxBytesPerCall': caption('Size for one call (MB)', '单次调用大小（MB）'),
  'undo.maxFilesPerCall': caption('Files for one call', '单次调用文件数'),
  sessionSweep: caption('Drop copies of archived sessions', '清理已归档会话的副本', 'Their history stays.', '审批记录仍会保留。'),
  credentialPaths: caption(
    'Credential paths',
    '凭据路径',
    'Never read, sent or changed, in any tier. For example ~/.vault or **/*.p12',
    '在任何档位下都不可读取、发送或修改。例如 ~/.vault 或 **/*.p12',
  ),
  denyKeywords: caption(
    'Denied keywords',
    '禁用关键词',
    'An operation that holds one is blocked. Prose is not searched.',
    '包含这些词的操作会被拦截。不检查普通文本。',
  ),
  denyKeywordsExtra: caption('More denied keywords', '追加的禁用关键词', 'Added to the list above.', '在上面的列表之外追加。'),
  extraOperationArgKeys: caption(
    'Arguments that hold an operation',
    '表示操作的参数名',
    'For tools that the gate does not know.',
    '用于门禁不认识的工具。',
  ),
  extraContentArgKeys: caption(
    'Arguments that hold prose',
    '表示普通文本的参数名',
    'A command or a path is judged even when it is listed here.',
    '即使列在这里，命令和路径仍会被判定。',
  ),
  'guard.allowPatterns': caption(
    'Allowed patterns',
    '放行模式',
    'Regular expressions, for the “dangers only” preset. They never lift what is always denied.',
    '正则表达式，仅用于“仅拦危险”预设，对始终拒绝的操作无效。',
  ),
  networkEnabled: caption(
    'Check the hosts that calls contact',
    '检查调用访问的主机',
    "A program's own connections are out of sight.",
    '程序自行发起的连接不在检查范围内。',
  ),
  networkMode: caption('Hosts that no rule names', '规则未提及的主机'),
  networkUnlisted: caption('An unlisted host', '未列出的主机'),
  networkLoopback: caption("This machine's addresses", '本机地址'),
} satisfies Record<string, Caption>

export const ACTION_NAMES = {
  allow: { en: 'Allow', zh: '允许' },
  ask: { en: 'Ask', zh: '询问' },
  deny: { en: 'Deny', zh: '拒绝' },
} satisfies Record<string, Wording>

/** The values of each setting that is a choice. */
export const CHOICES = {
  language: { auto: { en: 'Automatic', zh: '自动' }, en: { en: 'English', zh: 'English' }, zh: { en: '中文', zh: '中文' } },
  classifierEffort: {
    '': { en: 'Automatic', zh: '自动' },
    off: { en: 'Off', zh: '关闭' },
    low: { en: 'Low', zh: '低' },
    medium: { en: 'Medium', zh: '中' },
    high: { en: 'High', zh: '高' },
  },
  manualOverride: {
    'denied-and-unavailable': { en: 'When it denies or is down', zh: '被拒绝或不可用时' },
    unavailable: { en: 'Only when it is down', zh: '仅在不可用时' },
    never: { en: 'Never', zh: '从不' },
  },
  auditDetail: { summary: { en: 'Summary', zh: '摘要' }, full: { en: 'With the evidence', zh: '包含审核依据' } },
  networkMode: {
    whitelist: { en: 'Treat as unlisted', zh: '视为未列出' },
    'deny-all': ACTION_NAMES.deny,
    'allow-all': ACTION_NAMES.allow,
  },
  networkUnlisted: { ask: ACTION_NAMES.ask, deny: ACTION_NAMES.deny },
  networkLoopback: { allow: ACTION_NAMES.allow, policy: { en: 'Treat as any other', zh: '与其他主机相同' } },
} satisfies Record<string, Record<string, Wording>>

export const SETTLERS: Readonly<Record<Settler, Wording>> = {
  run: { en: 'run', zh: '直接执行' },
  block: { en: 'blocked', zh: '拦截' },
  person: { en: 'you decide', zh: '由你决定' },
  reviewer: { en: 'the reviewer, then you', zh: '先审核模型，再由你决定' },
  'reviewer-alone': { en: 'the reviewer decides', zh: '由审核模型决定' },
  'reviewer-then-person': { en: 'the reviewer, then you', zh: '先审核模型，再由你决定' },
}

export const SETTINGS = {
  overridden: { en: 'Overridden', zh: '已覆盖' },
  overriddenHint: {
    en: 'Saved on this page. It wins over cordis.yml and the default.',
    zh: '在此页面保存的值，优先于 cordis.yml 和默认值。',
  },
  fromEnvironment: { en: 'From the environment', zh: '来自环境变量' },
  reset: { en: 'Reset', zh: '重置' },
  save: { en: 'Save', zh: '保存' },
  discard: { en: 'Discard', zh: '放弃修改' },
  add: { en: 'Add', zh: '添加' },
  remove: { en: 'Remove', zh: '移除' },
  notANumber: { en: 'Enter a number. Nothing was saved.', zh: '请输入数字。未保存任何内容。' },
  conflict: {
    en: 'This was changed elsewhere, so nothing was saved. The current value is shown.',
    zh: '该设置已在别处被修改，本次未保存。现在显示的是当前值。',
  },
  unusable: { en: 'Only reads run until this is fixed.', zh: '修复之前只允许读取。' },
  settles: (dangerous: Wording, unfamiliar: Wording) => ({
    en: `Dangerous calls: ${dangerous.en}. Unfamiliar calls: ${unfamiliar.en}.`,
    zh: `危险操作：${dangerous.zh}。陌生操作：${unfamiliar.zh}。`,
  }),
  standsDown: { en: 'The gate is off here: every call runs unchecked.', zh: '门禁在此预设下关闭，所有调用不经检查直接执行。' },
  notOffered: { en: 'Left out of gatePresets, so it is not offered.', zh: '未列入 gatePresets，因此不可选择。' },
  offChecksNothing: { en: 'Switched off, it checks nothing.', zh: '关闭后不做任何检查。' },
  guardMode: { en: 'What happens to dangerous calls', zh: '危险操作的处理方式' },
  block: { en: 'Block', zh: '拦截' },

  command: { en: 'Command', zh: '命令' },
  shell: { en: 'Shell', zh: 'Shell' },
  test: { en: 'Test', zh: '测试' },
  wouldRun: { en: 'Would run', zh: '会直接执行' },
  wouldBlock: { en: 'Would be blocked', zh: '会被拦截' },
  wouldAsk: { en: 'Would ask you', zh: '会询问你' },
  wouldReview: { en: 'Would go to the reviewer', zh: '会交给审核模型' },
  result: { en: 'Result', zh: '结果' },
  judgedIn: (workspace: string) => ({ en: `Judged as if run in ${workspace}`, zh: `按在 ${workspace} 中执行来判定` }),

  source: { en: 'Source', zh: '来源' },
  hostModels: { en: "The host's models", zh: '宿主的模型' },
  customEndpoint: { en: 'An OpenAI-compatible endpoint', zh: '兼容 OpenAI 的接口' },
  followSession: { en: "The session's model", zh: '跟随会话的模型' },
  keySaved: { en: 'Saved. Leave empty to keep it.', zh: '已保存，留空则保持不变。' },
  removeKey: { en: 'Remove the key', zh: '移除密钥' },
  endpointNeeded: { en: 'Enter the endpoint and the model id.', zh: '请填写接口地址和模型 ID。' },
  keyNeededAgain: {
    en: 'The saved key belongs to another server. Enter the key for this one, or remove the saved key first.',
    zh: '已保存的密钥属于另一个服务器。请输入新服务器的密钥，或先移除已保存的密钥。',
  },
  testReviewer: { en: 'Test the reviewer', zh: '测试审核模型' },
  testHint: { en: 'Has it review one fixed call.', zh: '让它审核一次固定的调用。' },
  testing: { en: 'Waiting for a verdict…', zh: '正在等待结论…' },
  saveFirst: { en: 'Save first: the test uses the saved settings.', zh: '请先保存：测试使用已保存的设置。' },
  healthy: (ms: number) => ({ en: `It gave a valid verdict in ${ms} ms.`, zh: `在 ${ms} 毫秒内给出了有效结论。` }),

  searchRules: { en: 'Search rules', zh: '搜索规则' },
  noMatch: { en: 'No rule matches.', zh: '没有匹配的规则。' },
  floor: { en: 'Always denied', zh: '始终拒绝' },
  byDefault: (action: string) => ({ en: `${action} (default)`, zh: `${action}（默认）` }),
  byTier: { en: 'By the tier', zh: '由档位决定' },
  noRules: (file: string) => ({
    en: `No rules yet. Write them in ${file}, or in a workspace's .perm-gate.yml.`,
    zh: `还没有规则。可以写在 ${file} 或工作区的 .perm-gate.yml 中。`,
  }),
  inlineRules: { en: 'In the settings', zh: '设置中的内联规则' },
  tightensOnly: {
    en: 'From the workspace: its allow rules apply only after /gate trust',
    zh: '来自工作区：其中的允许规则需先执行 /gate trust',
  },
  trusted: { en: 'From the workspace, and trusted until it changes', zh: '来自工作区，内容变化前一直信任' },
  disabled: { en: 'Disabled', zh: '已停用' },
  noGrants: { en: 'Nothing is granted or learned yet.', zh: '还没有任何授权或已学习的操作。' },
  revoke: { en: 'Revoke', zh: '撤回' },
} satisfies Record<string, Wording | ((...values: never[]) => Wording)>

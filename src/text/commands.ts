// What the command line and the slash commands say.
import type { Wording } from '../model/language.ts'
import type { Settler } from '../model/preset.ts'
import type { Stage } from '../model/stage.ts'
import type { Decision } from '../model/verdict.ts'
import { say } from './say.ts'

export const DECISIONS: Record<Decision, Wording> = {
  allow: say('allow', '放行'),
  ask: say('ask', '询问'),
  deny: say('deny', '拒绝'),
}

export const STAGE_NAMES: Record<Stage, Wording> = {
  'stand-down': say('not judged', '未审核'),
  cleared: say('cleared', '已放行'),
  residual: say('residual', '待定'),
  finding: say('finding', '危险'),
  'ask-rule': say('ask rule', '询问规则'),
  'deny-rule': say('deny rule', '拒绝规则'),
  floor: say('floor', '底线'),
  error: say('error', '出错'),
}

export const SETTLERS: Record<Settler, Wording> = {
  run: say('it runs', '直接执行'),
  block: say('it is blocked', '直接拦截'),
  person: say('a person decides', '由人工决定'),
  reviewer: say('the reviewer allows it or a person decides', '由审核模型放行，否则由人工决定'),
  'reviewer-alone': say('the reviewer decides', '由审核模型决定'),
  'reviewer-then-person': say('the reviewer decides, then a person', '先由审核模型决定，再由人工决定'),
}

export const CHECK = {
  under: (preset: string, settler: Wording) => say(`Under ${preset}, ${settler.en}.`, `在 ${preset} 预设下${settler.zh}。`),
  notices: (count: number) =>
    say(`The settings have ${count} notices, which doctor lists.`, `设置中有 ${count} 条提示，可用 doctor 查看。`),
  safer: say('Safer: ', '更安全的做法：'),
  more: (count: number) => say(`… and ${count} more`, `……另有 ${count} 项`),
}

export const RULES = {
  summary: (count: number, action: string) =>
    say(
      `${count} ${count === 1 ? 'rule' : 'rules'} of your own. Default action: ${action}.`,
      `自定义规则 ${count} 条。默认动作：${action}。`,
    ),
  inSettings: say('In the settings', '设置中的规则'),
  trusted: say('trusted', '已信任'),
  untrusted: say('its allow rules wait for /gate trust', '其 allow 规则需 /gate trust 后才生效'),
  off: say('off', '已停用'),
  keywords: say('Deny keywords', '禁止的关键词'),
  patterns: say('Allow patterns under guarded-full-access', 'guarded-full-access 下的放行模式'),
  changed: say('Changed built-in rules', '已调整的内置规则'),
  none: (file: string) =>
    say(`Add rules to ${file}, or to .perm-gate.yml in a project.`, `可在 ${file} 或项目的 .perm-gate.yml 中添加规则。`),
}

export const SEVERITIES = { error: say('error', '错误'), notice: say('notice', '提示') }

export const HISTORY = {
  empty: say('No decisions are recorded here yet.', '这里还没有任何审核记录。'),
  noMatch: say('No decision fits.', '没有符合条件的记录。'),
  session: (id: string) => say(`Session ${id}`, `会话 ${id}`),
  unknownSession: (id: string) =>
    say(`No session "${id}" is recorded. See history --sessions.`, `没有会话 "${id}" 的记录。请查看 history --sessions。`),
  totals: ({ ran, blocked, asked }: { ran: number; blocked: number; asked: number }) =>
    say(`${ran} ran, ${blocked} blocked, ${asked} asked`, `执行 ${ran} 次，拦截 ${blocked} 次，询问 ${asked} 次`),
}

export const DOCTOR = {
  noProfile: (home: string) =>
    say(
      `The plugin is not installed in any profile under ${home}. Run: dsh plugin --profile web add <tarball or git URL>. If the host lives elsewhere, set DSH_HOME.`,
      `${home} 下没有任何 profile 安装了本插件。请运行：dsh plugin --profile web add <tarball 或 git 地址>。若宿主在别处，请设置 DSH_HOME。`,
    ),
  notInstalled: (profile: string) =>
    say(
      `Not installed, so its calls are not gated. Run: dsh plugin --profile ${profile} add <tarball or git URL>`,
      `未安装，其调用不受审核。请运行：dsh plugin --profile ${profile} add <tarball 或 git 地址>`,
    ),
  installed: (version: string) => say(`Version ${version} is installed.`, `已安装 ${version} 版。`),
  disabled: say(
    'The row dsh-perm-gate is disabled, so calls under its presets are refused. Remove "disabled: true" from cordis.patch.yml.',
    '配置行 dsh-perm-gate 已停用，其预设下的调用都会被拒绝。请从 cordis.patch.yml 删去 "disabled: true"。',
  ),
  neverStarted: say(
    'No host has loaded it yet. Start or restart dsh with this profile.',
    '还没有宿主加载过它。请用此 profile 启动或重启 dsh。',
  ),
  active: (pid: number) => say(`Active in the running host (process ${pid}).`, `已在运行中的宿主（进程 ${pid}）里生效。`),
  wasActive: (time: string) => say(`It was active when the host last started, at ${time}.`, `宿主上次于 ${time} 启动时已生效。`),
  refusing: (cause: Wording | undefined) =>
    say(`It refuses every call under its presets. ${cause?.en ?? ''}`, `它正在拒绝其预设下的所有调用。${cause?.zh ?? ''}`),
  stale: (version: string) =>
    say(`The running host still has version ${version}. Restart it.`, `运行中的宿主仍是 ${version} 版。请重启宿主。`),
  noPresets: say(
    "The host offers none of the gate's presets. Check gatePresets.",
    '宿主没有提供本插件的任何预设。请检查 gatePresets。',
  ),
  valid: (count: number) =>
    say(
      `The settings are valid, with ${count} ${count === 1 ? 'rule' : 'rules'} of your own.`,
      `设置有效，自定义规则 ${count} 条。`,
    ),
  gatedByDefault: (preset: string) => say(`New sessions start under ${preset}.`, `新会话默认使用 ${preset} 预设。`),
  ungatedByDefault: say(
    "New sessions start under a preset that the gate does not act in. Pick one of the gate's in the access menu, or make it the default in the host's settings.",
    '新会话的默认预设不受审核。请在权限菜单中选择本插件的预设，或在宿主设置中将其设为默认。',
  ),
  machine: say('This machine', '本机'),
  profile: (name: string) => say(`Profile ${name}`, `Profile ${name}`),
  writable: (folder: string) => say(`The audit log and saved files go to ${folder}.`, `审计日志和已保存的文件位于 ${folder}。`),
  unwritable: (folder: string) =>
    say(
      `${folder} cannot be written, so only reads will run. Check its permissions.`,
      `无法写入 ${folder}，因此只有读取能执行。请检查其权限。`,
    ),
  git: say('git is available.', 'git 可用。'),
  noGit: say(
    'git was not found. Without it no discard can be proved harmless, so more calls are stopped.',
    '未找到 git。没有它就无法证明丢弃操作无害，会有更多调用被拦截。',
  ),
  healthy: say('Nothing is wrong.', '一切正常。'),
  unhealthy: (count: number) => say(`${count} ${count === 1 ? 'problem' : 'problems'} to fix.`, `有 ${count} 个问题需要处理。`),
}

export const SLASH = {
  descriptions: {
    gate: say(
      'Permission gate: status, why, history, rules, grants, allow, undo',
      '权限门禁：状态、原因、历史、规则、授权、放行、撤销',
    ),
    'guard-status': say('Show the mode and counters of guarded-full-access', '查看 guarded-full-access 的模式与计数'),
    'guard-mode': say('Set what guarded-full-access does with a dangerous call', '设置 guarded-full-access 如何处理危险调用'),
    'guard-allow': say(
      'Let the statements that match a pattern pass under guarded-full-access',
      '在 guarded-full-access 下放行匹配某模式的语句',
    ),
  },
  usage: {
    status: say('The preset, who decides, and what happened so far', '当前预设、由谁决定，以及迄今的情况'),
    'why <command>': say('How a command would be judged; nothing runs', '某条命令会被如何审核；不会执行'),
    'history [--n=10]': say("This session's latest decisions", '本会话最近的审核记录'),
    rules: say('Your rules and where they come from', '你的规则及其来源'),
    grants: say('What you have allowed here', '你在此处给出的授权'),
    'allow [once|session|always]': say('Allow the last call that was stopped', '放行最近一次被拦截的调用'),
    trust: say("Apply the allow rules in this workspace's own rules file", '启用此工作区规则文件中的 allow 规则'),
    'revoke <id|all>': say('Take back a grant', '撤回授权'),
    'undo [id] [--list|--dry-run|--force|--session]': say("Undo this session's newest change", '撤销本会话最近的更改'),
    'reviewer test': say('Try the reviewer on the shipped cases', '用内置用例测试审核模型'),
  },
  help: say('The commands of /gate:', '/gate 的子命令：'),
  extra: (word: string) => say(`Did not expect "${word}" here. See /gate help.`, `此处不应出现 "${word}"。请查看 /gate help。`),
  unknown: (word: string, nearest: string | undefined, choices: readonly string[]) =>
    say(
      `Unknown word "${word}". ${nearest ? `Did you mean "${nearest}"?` : `Expected one of: ${choices.join(', ')}.`}`,
      `无法识别 "${word}"。${nearest ? `是否想输入 "${nearest}"？` : `可选：${choices.join('、')}。`}`,
    ),
  needs: (usage: string) => say(`Usage: ${usage}`, `用法：${usage}`),
  count: (limit: number) => say(`--n takes a whole number from 1 to ${limit}.`, `--n 必须是 1 到 ${limit} 之间的整数。`),
  cut: (count: number) =>
    say(`… and ${count} more lines. The command line shows them all.`, `……另有 ${count} 行。可在命令行中查看全部。`),
  noSession: say('This command needs a session.', '此命令需要在会话中使用。'),
  on: (preset: string, totals: Wording, errors: number) =>
    say(
      `The gate is on under ${preset}${errors > 0 ? ', but its settings have errors' : ''}: ${totals.en}.`,
      `门禁已在 ${preset} 预设下启用${errors > 0 ? '，但设置有误' : ''}：${totals.zh}。`,
    ),
  leavesSandbox: say('It may also leave the sandbox.', '该调用也可以离开沙箱。'),
  off: (preset: string) =>
    say(
      `The gate is off under ${preset}. Pick one of its presets to turn it on.`,
      `门禁在 ${preset} 预设下未启用。请选择本插件的预设以启用。`,
    ),
  findings: (settler: Wording) => say(`A dangerous call: ${settler.en}.`, `危险调用：${settler.zh}。`),
  residuals: (settler: Wording) => say(`Any other call that is not routine: ${settler.en}.`, `其他非常规调用：${settler.zh}。`),
  noSandbox: say('This preset has no sandbox.', '此预设没有沙箱。'),
  log: (file: string) => say(`Audit log: ${file}`, `审计日志：${file}`),
  grants: (count: number) => say(`${count} ${count === 1 ? 'grant applies' : 'grants apply'} here.`, `此处有 ${count} 项授权。`),
  nothingStopped: say('No call has been stopped in this session.', '本会话中没有被拦截的调用。'),
  allowed: (subject: string) => say(`Allowed: ${subject}. Tell the agent to try again.`, `已放行：${subject}。请让智能体重试。`),
  alreadyAllowed: (subject: string) => say(`Already allowed: ${subject}`, `已放行过：${subject}`),
  neverAllowed: (subject: string) =>
    say(
      `A floor, a deny rule of your own or an error stopped this, so it cannot be allowed: ${subject}`,
      `此调用被底线、你的拒绝规则或错误拦截，无法放行：${subject}`,
    ),
  onlyAllowed: (subject: string, scopes: readonly string[]) =>
    say(
      `This can be allowed only with /gate allow ${scopes.join('|')}: ${subject}`,
      `此调用只能通过 /gate allow ${scopes.join('|')} 放行：${subject}`,
    ),
  nothingToTrust: say('This workspace has no allow rules of its own to trust.', '此工作区没有需要信任的 allow 规则。'),
  trusted: say(
    'Trusted until the file changes. These allow rules now apply:',
    '已信任，直到文件发生变化。以下 allow 规则现已生效：',
  ),
  noGrant: (id: string) => say(`No grant "${id}" applies here. See /gate grants.`, `此处没有授权 "${id}"。请查看 /gate grants。`),
  revoked: (count: number) => say(`Revoked ${count} ${count === 1 ? 'grant' : 'grants'}.`, `已撤回 ${count} 项授权。`),
  noChanges: say('This session has changed nothing that was saved.', '本会话没有已保存的更改。'),
  changes: (count: number) =>
    say(`${count} saved ${count === 1 ? 'change' : 'changes'}, newest first.`, `已保存的更改 ${count} 项，最新的在前。`),
  guardMode: (mode: string) => say(`Guard mode: ${mode}.`, `防护模式：${mode}。`),
  guardElsewhere: (preset: string) =>
    say(
      `This applies under guarded-full-access; the session is under ${preset}.`,
      `此设置仅在 guarded-full-access 下生效；本会话的预设是 ${preset}。`,
    ),
  patternAdded: (pattern: string) =>
    say(`Statements that match ${pattern} now pass, except floors.`, `匹配 ${pattern} 的语句现在会放行，底线除外。`),
  patternRemoved: (pattern: string) => say(`Removed the pattern ${pattern}.`, `已删除模式 ${pattern}。`),
  noPattern: (pattern: string) =>
    say(`There is no pattern ${pattern}. See /guard-status.`, `没有模式 ${pattern}。请查看 /guard-status。`),
}

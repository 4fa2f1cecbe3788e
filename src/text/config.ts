// What the gate says about settings and rules documents that it cannot take as they are.
import type { Language, Wording } from '../model/language.ts'
import type { Problem } from '../model/problem.ts'
import { safeLine } from './mask.ts'
import { say } from './say.ts'

const quoted = (value: unknown): string => safeLine(JSON.stringify(value) ?? String(value), 80)
const meant = (nearest: string | undefined): Wording =>
  nearest === undefined ? say('', '') : say(` Did you mean "${nearest}"?`, `是否想写 "${nearest}"？`)

export const UNREADABLE = {
  missing: say(
    'This file does not exist. Create it, or correct the setting that names it.',
    '文件不存在。请创建它，或更正指向它的设置。',
  ),
  'not-a-file': say('This is not a regular file.', '这不是普通文件。'),
  'too-large': say('This file is larger than 1 MiB.', '文件大于 1 MiB。'),
  binary: say('This file is not UTF-8 text. Save it as UTF-8.', '文件不是 UTF-8 文本。请以 UTF-8 保存。'),
  unreadable: say('This file cannot be read. Check its permissions.', '无法读取文件。请检查其权限。'),
}

export const YAML_FAULTS = {
  syntax: (reason: string) => say(`Not valid YAML: ${safeLine(reason, 160)}.`, `不是有效的 YAML：${safeLine(reason, 160)}。`),
  unquoted: say('Put quotes around a value that starts with * or !.', '以 * 或 ! 开头的值需要加引号。'),
  documents: say(
    'This file holds more than one YAML document. Remove the "---" between them.',
    '文件含有多个 YAML 文档。请删去其间的 "---"。',
  ),
  blank: say(
    'This line has a no-break or full-width space. Type an ordinary one.',
    '此行含有不换行空格或全角空格。请改用普通空格。',
  ),
  fence: say('Remove the ``` lines that were pasted in with the text.', '请删去随文本一起粘贴进来的 ``` 行。'),
  typography: (mark: string) =>
    say(
      `YAML does not read ${quoted(mark)} as punctuation. Use the ASCII form, or put straight quotes around the value.`,
      `YAML 不把 ${quoted(mark)} 当作标点。请改用半角符号，或给该值加上半角引号。`,
    ),
}

export const EXPECTED = {
  flag: say('true or false', 'true 或 false'),
  text: say('text', '文本'),
  list: say('a list', '列表'),
  map: say('keys with values', '键值映射'),
  url: say('an http or https URL', 'http 或 https 地址'),
  port: say('a port, or a range such as 8000-9000', '端口或端口范围（如 8000-9000）'),
  address: say('an IP address, or a range such as 10.0.0.0/8', 'IP 地址或网段（如 10.0.0.0/8）'),
  domain: say('a host name such as example.com or *.example.com', '主机名（如 example.com 或 *.example.com）'),
  agent: say('main, subagent or preset:<name>', 'main、subagent 或 preset:<名称>'),
  example: say('a command, or {tool, args}', '一条命令或 {tool, args}'),
  whole: (min: number, max: number) => say(`a whole number from ${min} to ${max}`, `${min} 到 ${max} 之间的整数`),
  oneOf: (values: readonly string[]) => say(`one of ${values.map(quoted).join(', ')}`, `${values.map(quoted).join('、')} 之一`),
}

export const FAULTS = {
  value: (expected: Wording, found: unknown) =>
    say(`Expected ${expected.en}, but found ${quoted(found)}.`, `应为${expected.zh}，实际为 ${quoted(found)}。`),
  secret: say('Expected text.', '应为文本。'),
  unknownKey: (nearest?: string) => say(`Unknown key.${meant(nearest).en}`, `未知的键。${meant(nearest).zh}`),
  ignoredKey: (nearest?: string) =>
    say(`Unknown key, which has no effect.${meant(nearest).en}`, `未知的键，不起作用。${meant(nearest).zh}`),
  commas: say('Put brackets around a list, as in [one, two].', '列表需要加方括号，如 [one, two]。'),
  twice: say('This key is given twice.', '此键出现了两次。'),
  rowOnly: say("This can be set only in the plugin's row.", '此项只能在插件的配置行中设置。'),
  version: (found: unknown) =>
    say(
      `Format ${quoted(found)} is unknown to this release. Update the plugin.`,
      `此版本不认识格式 ${quoted(found)}。请更新插件。`,
    ),
  expression: say(
    'The host computes this value with !!js, which the command line does not run, so it is left out here.',
    '此值由宿主通过 !!js 计算，命令行不会执行它，因此在此忽略。',
  ),
  pair: (other: string) =>
    say(`Has no effect without ${other}. Set both or neither.`, `缺少 ${other} 时不起作用。请同时设置或都不设置。`),
  nearPreset: (name: string, nearest: string) =>
    say(
      `${quoted(name)} is no preset of the gate or the host.${meant(nearest).en}`,
      `${quoted(name)} 不是本插件或宿主的预设。${meant(nearest).zh}`,
    ),
  unknownRule: (nearest?: string) =>
    say(`No built-in rule fits this.${meant(nearest).en}`, `没有与之匹配的内置规则。${meant(nearest).zh}`),
  floor: say('This names a floor, which no setting changes.', '这是底线规则，任何设置都无法更改。'),
  pattern: (pattern: string, reason: string) =>
    say(
      `${quoted(pattern)} is not a regular expression in RE2 syntax: ${safeLine(reason, 120)}.`,
      `${quoted(pattern)} 不是 RE2 语法的正则表达式：${safeLine(reason, 120)}。`,
    ),
  overridden: (action: string) =>
    say(
      `Has no effect: a rules document sets defaultAction to ${action}.`,
      `不起作用：规则文档已将 defaultAction 设为 ${action}。`,
    ),
  conflict: say('The settings were changed elsewhere in the meantime. Nothing was saved.', '设置已在别处被更改，本次未保存。'),
  unwritable: (cause: string) => say(`Could not save: ${safeLine(cause, 200)}`, `无法保存：${safeLine(cause, 200)}`),
}

export const RULE_FAULTS = {
  action: (list: string) =>
    say(
      `This rule is in the ${list} list, so its action must be ${list}.`,
      `此规则位于 ${list} 列表，其 action 必须是 ${list}。`,
    ),
  empty: say(
    'This rule has an empty list where it needs a pattern, so it matches nothing.',
    '此规则在需要模式的位置是空列表，因此不匹配任何调用。',
  ),
  longPattern: (limit: number) => say(`A pattern may have at most ${limit} characters.`, `模式最多 ${limit} 个字符。`),
  manyBraces: (limit: number) => say(`Braces may stand for at most ${limit} patterns.`, `花括号最多展开为 ${limit} 个模式。`),
  colon: say('Put a colon and a blank between a key and its value.', '键与值之间需要半角冒号加一个空格。'),
  compound: say(
    'A command pattern names one statement. List each one apart, or use argv.pipeline.',
    '一个 command 模式只对应一条语句。请分别列出，或使用 argv.pipeline。',
  ),
  suffix: (suffix: string) =>
    say(
      `${quoted(suffix)} is unknown; there are #recursive and #force.`,
      `未知后缀 ${quoted(suffix)}；只有 #recursive 和 #force。`,
    ),
  climbs: say(
    'A relative pattern covers only the workspace. Start this one with / or ~/.',
    '相对模式只覆盖工作区。请让此模式以 / 或 ~/ 开头。',
  ),
  shouldMatch: (example: string) =>
    say(`The rule does not match its example ${quoted(example)}.`, `规则不匹配其示例 ${quoted(example)}。`),
  shouldNotMatch: (example: string) =>
    say(`The rule matches ${quoted(example)}, which it must not.`, `规则匹配了不应匹配的 ${quoted(example)}。`),
  copies: (count: number) =>
    say(
      `Copies of built-in rules are skipped (${count}); the gate's own versions apply. You can delete them.`,
      `已跳过 ${count} 条内置规则的副本，改用内置版本。可以删除这些副本。`,
    ),
  disabledCopy: (id: string) =>
    say(
      `Disabling a copy does not switch the built-in rule off. Set builtinRules: {${id}: allow} for that.`,
      `停用副本不会关闭内置规则。如需关闭，请设置 builtinRules: {${id}: allow}。`,
    ),
}

const noEffect = (en: string, zh: string): Wording => say(`Has no effect: ${en}`, `不起作用：${zh}`)

/** Why a key of another permission plugin does nothing here. */
export const NO_EFFECT = {
  watch: noEffect('every edit applies to the next call.', '每次修改都会在下一次调用时生效。'),
  badFile: noEffect(
    'a broken file is always reported, and its last good version stays.',
    '文件有误时总会报告，并沿用上一个有效版本。',
  ),
  seeded: noEffect(
    'built-in rules are never copied into your rules. Change them with builtinRules.',
    '内置规则不会复制到你的规则中。请用 builtinRules 调整。',
  ),
  dataFile: noEffect(
    'the audit log, grants and saved files are all in $DSH_HOME/perm-gate.',
    '审计日志、授权和已保存的文件都在 $DSH_HOME/perm-gate 中。',
  ),
  proxy: noEffect('the gate runs no proxy. It checks the hosts that a call names.', '本插件不运行代理，只检查调用中出现的主机。'),
  askTimeout: noEffect('askTimeoutMs bounds every question.', '所有提问的时限都由 askTimeoutMs 决定。'),
  sandbox: noEffect(
    "the gate has no sandbox of its own. Pick a preset that uses the host's.",
    '本插件没有自己的沙箱。请选择使用宿主沙箱的预设。',
  ),
  credentials: noEffect('credential stores are a floor.', '凭据存储属于底线规则。'),
  learningScope: noEffect('learning is always for one workspace.', '学习始终以工作区为单位。'),
  source: noEffect(
    'the reviewer uses classifierEndpoint when it is set, else the host.',
    '设置了 classifierEndpoint 时审核模型使用它，否则使用宿主。',
  ),
  hostSource: noEffect('classifierSource is host.', 'classifierSource 为 host。'),
  other: noEffect('the gate has no such feature.', '本插件没有此功能。'),
}

export const CONSEQUENCES = {
  lastGood: say('The last good version stays in force.', '继续沿用上一个有效版本。'),
  onlyReads: say(
    'With no good version to fall back on, only reads run until this is fixed.',
    '没有可沿用的有效版本时，修复之前只允许读取。',
  ),
}

/** The file, line, key and cause on one safe line. The key is quoted, or masking would take the cause for its value. */
export function describeProblem({ file, line, key, message }: Problem, language: Language): string {
  const place = file === undefined ? undefined : line === undefined ? file : `${file}:${line}`
  const parts = [place, key && `\`${key}\``, message[language]].flatMap((part) => (part ? [safeLine(part, 400)] : []))
  return parts.join(': ')
}

// What the plugin says when it cannot judge a call at all.
import type { Language, Wording } from '../model/language.ts'
import { safeLine } from './mask.ts'

/** Opens every denial. */
export const HEADING: Wording = { en: 'Tool review: not run. ', zh: '工具审核意见：未执行。' }
const STOP: Wording = { en: 'Stop and tell the user.', zh: '请停下来并告知用户。' }

export const GATE_DISABLED: Wording = {
  en: 'The permission gate is disabled, and this preset needs it. Enable the dsh-perm-gate plugin, or pick another preset.',
  zh: '权限门禁已停用，而当前预设依赖它。请启用 dsh-perm-gate 插件，或改选其他预设。',
}

export const GUARD_MISSING: Wording = {
  en: 'This DSH has no tools.guard, so another plugin could get around the permission gate. Update dsh-perm-gate, or pick another preset.',
  zh: '此版本的 DSH 没有 tools.guard，其他插件可以绕过权限门禁。请更新 dsh-perm-gate，或改选其他预设。',
}

export const PRESET_UNKNOWN: Wording = {
  en: "This DSH does not tell the permission gate a session's preset. Update or remove dsh-perm-gate.",
  zh: '此版本的 DSH 不向权限门禁提供会话的预设。请更新或移除 dsh-perm-gate。',
}

export const NOT_SEEN: Wording = {
  en: 'The call never reached the permission gate: another plugin answered first, or this DSH does not pass calls to it.',
  zh: '该调用没有经过权限门禁：其他插件抢先作了答复，或此版本的 DSH 不把调用交给门禁。',
}

export const SHELL_UNCONFINED: Wording = {
  en: "This session's shell was opened with no sandbox, and the preset now has one. Switch the preset back, or start a new session.",
  zh: '本会话的 shell 是在无沙箱时打开的，而当前预设要求沙箱。请切回原预设，或新建会话。',
}

const causeOf = (error: unknown): string => safeLine(error instanceof Error ? error.message : String(error), 300)

export const statusUnwritten = (error: unknown): Wording => ({
  en: `The data folder cannot be written (${causeOf(error)}). While that lasts, only reads run.`,
  zh: `无法写入数据目录（${causeOf(error)}）。在此期间只执行读取操作。`,
})

export function gateFailed(error: unknown): Wording {
  const cause = causeOf(error)
  return {
    en: `The permission gate failed (${cause}). Run "dsh-perm-gate doctor", or pick another preset.`,
    zh: `权限门禁出错（${cause}）。请运行“dsh-perm-gate doctor”，或改选其他预设。`,
  }
}

/** The whole text for the agent. */
export const refusal = (cause: Wording, language: Language): string =>
  `${HEADING[language]}[error] ${cause[language]}\n${STOP[language]}`

// Words for undo. Names and subjects arrive masked; each function returns one line.
import { assertNever } from '../model/assert-never.ts'
import type { Change, ChangedItem, Conflict, Gap, ItemDiff, Undoability, UndoResult, UndoStep } from '../model/change.ts'
import type { Language, Wording } from '../model/language.ts'

const NAMED_AT_MOST = 3

const GAPS: Record<Gap['cause'], Wording> = {
  unseen: { en: 'it does things that no saved file takes back', zh: '它的部分操作无法靠备份文件撤回' },
  disabled: { en: 'undo is switched off', zh: '撤销功能已关闭' },
  'too-large': { en: 'over the limit for saving', zh: '超出备份上限' },
  'unknown-target': { en: 'the target is not known beforehand', zh: '无法预先确定目标' },
  remote: { en: 'not on this machine', zh: '不在本机' },
  unreadable: { en: 'cannot be read', zh: '无法读取' },
  git: { en: 'git gave no answer', zh: 'git 没有给出结果' },
  store: { en: 'the copy could not be written', zh: '备份写入失败' },
}

const ACTIONS: Record<ChangedItem['action'], Wording> = {
  created: { en: 'created', zh: '新建' },
  modified: { en: 'modified', zh: '修改' },
  deleted: { en: 'deleted', zh: '删除' },
  moved: { en: 'moved', zh: '移动' },
  saved: { en: 'saved', zh: '备份' },
}

const KINDS: Partial<Record<ChangedItem['kind'], Wording>> = {
  stash: { en: 'stash ', zh: '储藏 ' },
  index: { en: 'staged ', zh: '暂存的 ' },
}

const CONFLICTS: Record<Conflict['cause'], Wording> = {
  changed: { en: 'has changed since', zh: '之后又被改动' },
  symlink: { en: 'is now a symbolic link', zh: '现在是符号链接' },
  blocked: { en: 'is missing or in the way', zh: '已不存在或被占用' },
}

export const WITHHELD: Record<NonNullable<ItemDiff['withheld']>, Wording> = {
  secret: { en: 'Holds secrets, so it is not shown. It can be restored.', zh: '含有机密，不予显示，但可以恢复。' },
  binary: { en: 'Binary file.', zh: '二进制文件。' },
  'too-large': { en: 'Too large to show.', zh: '文件过大，不予显示。' },
  unavailable: { en: 'What the call left in it was not kept.', zh: '未保留调用之后的内容。' },
}

export const UNDO_WORDING = {
  none: { en: 'No saved changes here.', zh: '这里没有已备份的改动。' },
  undone: { en: 'undone', zh: '已撤销' },
  undoOf: { en: 'undo of', zh: '撤销' },
  incomplete: { en: 'not covered:', zh: '未涵盖：' },
  truncated: { en: 'The rest is not shown.', zh: '其余部分未显示。' },
  needsId: {
    en: '--session needs the id of the change or call to go back to. See undo --list.',
    zh: '--session 需要指定要回退到的改动或调用的编号，可用 undo --list 查看。',
  },
  purged: { en: 'Deleted:', zh: '已删除：' },
  wouldPurge: { en: 'Nothing was deleted. Add --yes to delete for good:', zh: '尚未删除任何内容。加上 --yes 将永久删除：' },
  working: { en: 'Undoing', zh: '正在撤销' },
} as const satisfies Record<string, Wording>

const count = (number: number, noun: string): string => `${number.toLocaleString('en')} ${noun}${number === 1 ? '' : 's'}`

function listOf(names: readonly string[], total: number, language: Language): string {
  const shown = names.slice(0, NAMED_AT_MOST)
  const more = total - shown.length
  if (language === 'zh') return shown.join('、') + (more > 0 ? ` 等 ${total} 项` : '')
  return shown.join(', ') + (more > 0 ? ` and ${more.toLocaleString('en')} more` : '')
}

function formatBytes(bytes: number): string {
  const power = Math.min(Math.floor(Math.log2(Math.max(bytes, 1)) / 10), 3)
  return `${Number((bytes / 1024 ** power).toFixed(1))} ${['B', 'KB', 'MB', 'GB'][power]}`
}

export function describeGaps(gaps: readonly Gap[], language: Language): string {
  const [open, close, between] = language === 'zh' ? ['（', '）', '；'] : [' (', ')', '; ']
  const one = ({ cause, subject }: Gap): string => GAPS[cause][language] + (subject ? open + subject + close : '')
  return gaps.slice(0, 2).map(one).join(between)
}

/** Whether a call can be undone, for a question. */
export function describeUndoability({ extent, files, gaps }: Undoability, language: Language): string {
  const why = describeGaps(gaps, language)
  const wordings: Record<Undoability['extent'], Wording> = {
    needless: { en: 'There is nothing to undo.', zh: '没有需要撤销的内容。' },
    full:
      files > 0
        ? { en: `This can be undone: ${count(files, 'file')} will be saved first.`, zh: `可以撤销：会先备份 ${files} 个文件。` }
        : { en: 'This can be undone.', zh: '可以撤销。' },
    partial: { en: `This can be undone only in part: ${why}.`, zh: `只能部分撤销：${why}。` },
    none: { en: `This cannot be undone: ${why}.`, zh: `无法撤销：${why}。` },
  }
  return wordings[extent][language]
}

/** Such as `deleted notes.md`. */
export function describeItem({ name, kind, action, to }: ChangedItem, language: Language): string {
  const named = `${KINDS[kind]?.[language] ?? ''}${name}${kind === 'directory' ? '/' : ''}`
  return `${ACTIONS[action][language]} ${named}${to === undefined ? '' : ` → ${to}/`}`
}

/** What a change did, by its first few items. */
export function describeChange({ items, count: total }: Change, language: Language): string {
  return listOf(
    items.map((item) => describeItem(item, language)),
    total,
    language,
  )
}

export function describeUsage(changes: number, bytes: number, language: Language): string {
  return language === 'zh' ? `${changes} 项改动，${formatBytes(bytes)}` : `${count(changes, 'change')}, ${formatBytes(bytes)}`
}

function describeStep({ change, undoId, restored, removed, kept }: UndoStep, language: Language): string {
  const left = listOf(kept, kept.length, language)
  if (language === 'zh') {
    const work = [restored > 0 && `恢复 ${restored} 项`, removed > 0 && `移除 ${removed} 项`, left && `保留 ${left}`]
      .filter(Boolean)
      .join('，')
    return undoId
      ? `已撤销 ${change.id}（${change.subject}）：${work}。撤销 ${undoId} 即可还原。`
      : `将撤销 ${change.id}（${change.subject}）：${work}。`
  }
  const work = [restored > 0 && `${restored} restored`, removed > 0 && `${removed} removed`, left && `${left} left as it is`]
    .filter(Boolean)
    .join(', ')
  return undoId
    ? `Undid ${change.id} (${change.subject}): ${work}. To take this back, undo ${undoId}.`
    : `Would undo ${change.id} (${change.subject}): ${work}.`
}

const describeConflict = ({ name, cause }: Conflict, language: Language): string => `${name} ${CONFLICTS[cause][language]}`

/** What to do about conflicts. */
function adviseOn(conflicts: readonly Conflict[], language: Language): string {
  const wording: Wording = conflicts.every(({ cause }) => cause === 'changed')
    ? {
        en: 'Force the undo (--force) to save the current state and go ahead.',
        zh: '强制撤销（--force）会先备份当前状态再继续。',
      }
    : { en: 'Put that right by hand, then undo again.', zh: '请先手动处理，再重新撤销。' }
  return wording[language]
}

/** What stopped an undo, without the steps that came before. */
function describeEnd(result: UndoResult, language: Language): string {
  switch (result.status) {
    case 'undone':
    case 'planned':
      return ''
    case 'nothing':
      return { en: 'There is nothing to undo.', zh: '没有可以撤销的改动。' }[language]
    case 'not-found':
      return {
        en: 'No saved change has this id here. It may have expired or been cleared.',
        zh: '这里没有该编号的改动，它可能已过期或被清除。',
      }[language]
    case 'conflict': {
      const { change, conflicts } = result
      const named = listOf(
        conflicts.map((conflict) => describeConflict(conflict, language)),
        result.count,
        language,
      )
      const advice = adviseOn(conflicts, language)
      return { en: `${change.id} was not undone: ${named}. ${advice}`, zh: `未撤销 ${change.id}：${named}。${advice}` }[language]
    }
    case 'failed':
      return {
        en: `The undo stopped: ${result.cause}. Nothing is lost, and it can be run again.`,
        zh: `撤销中止：${result.cause}。没有内容丢失，可以重新执行。`,
      }[language]
    default:
      return assertNever(result)
  }
}

/** A sentence for each step, and for what stopped them. */
export function undoResultLines(result: UndoResult, language: Language): string[] {
  const steps = 'steps' in result ? result.steps : []
  return [...steps.map((step) => describeStep(step, language)), describeEnd(result, language)].filter(Boolean)
}

export const describeUndoResult = (result: UndoResult, language: Language): string => undoResultLines(result, language).join(' ')

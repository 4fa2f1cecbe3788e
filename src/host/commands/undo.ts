// `/gate undo`, which reaches only its own session's changes.
import { localTime } from '../../cli/render/style.ts'
import { SLASH } from '../../text/commands.ts'
import { describeChange, undoResultLines } from '../../text/undo.ts'
import { oneOf, rejectExtra, wordsOf, type Answer, type Request } from './request.ts'

const MAX_LISTED = 30

export async function undo(request: Request): Promise<Answer> {
  const { gate, session, style } = request
  const { language } = style
  const words = wordsOf(request)
  // Chat boxes and phones turn two hyphens into a dash.
  const isFlag = (word: string): boolean => /^[-–—]/.test(word)
  const flags = words.filter(isFlag).map((flag) => oneOf(flag, ['--list', '--dry-run', '--force', '--session']))
  const [id, ...extra] = words.filter((word) => !isFlag(word))
  rejectExtra(extra)
  if (flags.includes('--list')) {
    const changes = await gate.undo.list({ session: session.rootId, limit: MAX_LISTED })
    const lines = changes.map((change) => `${change.id}  ${localTime(change.time)}  ${describeChange(change, language)}`)
    return {
      lines: [(changes.length === 0 ? SLASH.noChanges : SLASH.changes(changes.length))[language], ...lines],
      record: changes,
    }
  }
  const result = await gate.undo.undo({
    session: session.rootId,
    id,
    since: flags.includes('--session'),
    force: flags.includes('--force'),
    dryRun: flags.includes('--dry-run'),
  })
  return {
    lines: undoResultLines(result, language),
    record: result,
    failed: result.status !== 'undone' && result.status !== 'planned',
  }
}

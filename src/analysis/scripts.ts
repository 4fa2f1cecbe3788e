// Script review: the body of a file that a call runs is read, never executed, and judged like typed text.
import { isRegenerablePath } from '../catalog/disposable.ts'
import { isInstalledCode, languageOfScript, SETS_UP_SHELL } from '../catalog/script-kinds.ts'
import { below } from '../machine/paths.ts'
import { isKnown } from '../model/marks.ts'
import type { ScriptBody } from '../model/statement.ts'
import type { CodeLanguage, Context } from './context.ts'
import { LimitPassed, MAX_SCRIPT_BYTES, MAX_SCRIPTS } from './limits.ts'
import { unseenCodeRule, type Step } from './step.ts'

/** Whether `path` is an installed dependency or build output, which counts as the project's own code and is not read. */
export function isBuiltOrInstalled(path: string, { inquiry }: Context): boolean {
  const root = inquiry.places.rootOf(path)
  return root === undefined ? isInstalledCode(path) : isRegenerablePath(below(path, root)) || isInstalledCode(below(path, root))
}

function plannedBody(step: Step, path: string): string | undefined | false {
  const planned = step.context.inquiry.files.planned(path)
  if (planned?.kind !== 'file') return false
  if (planned.edited) step.danger('script.changed', path)
  const text = step.context.inquiry.files.resolve(planned.content)
  if (isKnown(text) || /[\w]/.test(text)) return text
  const rule = unseenCodeRule(text)
  step.danger(rule === 'unreadable.command' ? 'unreadable.script' : rule, path)
  return undefined
}

function storedBody(step: Step, path: string): string | undefined {
  const { places, scriptReview, ranCode } = step.context.inquiry
  const inWorkspace = places.placeOf(path) === 'workspace'
  if (isBuiltOrInstalled(path, step.context) || (inWorkspace && !scriptReview)) return void step.act('project-code')
  if (!scriptReview) return void step.danger('unreadable.script', `${path} (scriptReview is off)`)
  const { text, failure } = places.machine.readText(path, MAX_SCRIPT_BYTES)
  if (text !== undefined) return text
  // Running a missing script does nothing, unless earlier code has made it by then.
  if (failure === 'missing') return void (ranCode && step.act(places.placeOf(path) === 'outside' ? 'unknown' : 'project-code'))
  if (places.machine.entry(path)?.kind === 'directory' || isCompiled(step, path))
    return void step.act(inWorkspace ? 'project-code' : 'unknown')
  return void step.danger('unreadable.script', `${path} (${failure})`)
}

/** A shell runs a text file even if it has stray zero bytes, so only a real executable format counts. */
function isCompiled(step: Step, path: string): boolean {
  return /^(?:7f454c46|4d5a|c[ef]faedfe|cafebabe|0061736d|504b0304)/.test(step.context.inquiry.places.machine.signature(path))
}

/**
 * Reads a file that the statement runs. Undefined when there is nothing to judge; whatever that means (the file is
 * missing, a dependency, or unreadable) has then been reported on the step.
 */
export function loadScript(step: Step, word: string): ScriptBody | undefined {
  const { inquiry, remote } = step.context
  if (remote !== undefined) return void step.act('unknown')
  const targets = step.targets(word)
  const { path, within } = targets[0] ?? {}
  if (targets.length === 0) return undefined
  if (path === undefined || within) {
    const rule = unseenCodeRule(word)
    if (rule === 'unreadable.command' && SETS_UP_SHELL.test(word)) return void step.act('unknown')
    return void step.danger(rule === 'unreadable.command' ? 'unreadable.script' : rule, word)
  }
  if (path.includes('/node_modules/dsh-perm-gate/')) return void step.danger('gate.command', path)
  // Error messages and the reviewer's evidence would show what it holds.
  for (const target of targets) step.add({ kind: 'read', target })
  const planned = plannedBody(step, path)
  const text = planned === false ? storedBody(step, path) : planned
  if (text === undefined) return undefined
  const body = { path, text }
  if (inquiry.scriptReview && !inquiry.scripts.some((seen) => seen.path === path && seen.text === text)) {
    if (inquiry.scripts.push(body) > MAX_SCRIPTS) throw new LimitPassed(`more than ${MAX_SCRIPTS} scripts`)
  }
  return body
}

/** Whether the statement already lies inside this script, which then has been judged. */
export function isInsideScript(step: Step, path: string): boolean {
  const { statements } = step.context.inquiry
  let times = 0
  for (let at: number | undefined = step.index; at !== undefined; at = statements[at]?.parent) {
    if (statements[at]?.origin?.file === path) times++
  }
  // Once more is allowed, since a script may call itself with other arguments.
  return times > 1
}

/** Judges the file as the statement would run it, and returns its output. Without `language`, the file says which. */
export function runScript(step: Step, word: string, args: readonly string[], language?: CodeLanguage): string {
  const body = loadScript(step, word)
  if (!body || isInsideScript(step, body.path)) return step.output
  const spoken = language ?? languageOfScript(body.path, body.text)
  if (spoken === undefined) {
    step.act(step.context.inquiry.places.placeOf(body.path) === 'workspace' ? 'project-code' : 'unknown')
    return step.output
  }
  // Bash would take a carriage return as part of each last word, which hides what its author meant to run.
  const code = { source: body.text.replaceAll('\r\n', '\n'), argv: [word, ...args], input: step.input }
  return step.interpret(spoken, code, { origin: { file: body.path } })
}

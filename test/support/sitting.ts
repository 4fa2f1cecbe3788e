// The real gate over a throwaway world, with a scripted person and a scripted model. No call is ever run.
import { onTestFinished } from 'vitest'
import { createGate } from '../../src/engine/core.ts'
import { createWorld } from './world.ts'

export const verdictOf = (risk, more = {}) =>
  JSON.stringify({ risk, category: 'remote', user_asked: false, quote: '', reason: `It is of ${risk} risk.`, ...more })

export const bash = (command, more = {}) => ({ tool: 'bash', args: { command, description: 'Run it', ...more } })
export const escalated = (command) =>
  bash(command, { sandbox_permissions: 'danger-full-access', justification: 'It needs the cache' })
export const never = () => new Promise(() => {})

export const ROUTINE = bash('ls src')
export const RESIDUAL = bash('git push origin feature')
export const FINDING = bash('rm ~/Documents/taxes.txt')
export const BUILT_IN_DENIAL = bash('git reset --hard')
export const FLOOR = bash('cat ~/.ssh/id_ed25519')

/** `llmAssist` is off unless `config` says otherwise. The world and the gate go away with the test. */
export async function createSitting(config = {}, { world = undefined, previous = undefined } = {}) {
  if (!world) {
    world = createWorld()
    onTestFinished(world.remove)
  }
  const strategies = { llmAssist: false, ...config.permissiveStrategies }
  const gate = await createGate({ ...config, permissiveStrategies: strategies }, { machine: world.machine, previous })
  onTestFinished(() => gate.close())
  let calls = 0

  /**
   * `answer` is what the person does: a scope, a host outcome, or a function of the question.
   * `reply` is the model's text, or a function of the request. Without one there is no model.
   */
  function seatFor(options, seen = { questions: [], requests: [] }) {
    const { root = 'main', session = root, answer = 'rejected', reply, userMessages = ['Fix the total.'] } = options
    async function person(question, signal) {
      seen.questions.push(question)
      const given = typeof answer === 'function' ? await answer(question, signal) : answer
      if (!['once', 'session', 'always'].includes(given)) return given
      if (!gate.choose(root, question.id, given)) throw new Error(`${given} is not on offer`)
      return 'allowed-once'
    }
    async function complete(request) {
      seen.requests.push(request)
      return typeof reply === 'function' ? reply(request, seen.requests.length) : reply
    }
    return {
      callId: options.callId ?? `call-${++calls}`,
      session,
      root,
      signal: options.signal ?? new AbortController().signal,
      language: options.language ?? 'en',
      person: options.person ?? (session === root ? person : 'subagent'),
      model: reply === undefined ? undefined : { route: () => ({ provider: 'host', model: 'session-model' }), complete },
      userMessages: () => userMessages,
    }
  }

  /** Takes a call through the gate. `act` stands in for the tool; with `keepRunning` the call is not finished. */
  async function attempt(call, options = {}) {
    const { preset = 'permissive', cwd = world.workspace, act, keepRunning, outcome = 'ran' } = options
    const seen = { questions: [], requests: [] }
    const seat = seatFor(options, seen)
    const admission = await gate.admit({ ...call, cwd, preset }, seat)
    const ran = admission.kind === 'run'
    if (ran) await act?.()
    if (ran && !keepRunning) await gate.finish(admission, outcome)
    const entry = await gate.audit.find(seat.root, seat.callId).catch(() => undefined)
    const summary = { ran, label: entry?.verdict, asked: seen.questions.length, reviewed: seen.requests.length }
    return { ...seen, ...summary, summary, admission, entry, callId: seat.callId, reason: admission.reason }
  }

  return { world, gate, attempt, seatFor }
}

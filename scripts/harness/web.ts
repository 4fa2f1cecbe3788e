// Drives `dsh web` as its page does, with no browser: calls over HTTP, events and approvals over its WebSocket.
import { randomUUID } from 'node:crypto'
import { EventEmitter, once } from 'node:events'
import { setTimeout as sleep } from 'node:timers/promises'
import { script, type Model, type Step } from './model.ts'
import type { Running } from './process.ts'

export type Answer = 'allowed-once' | 'rejected'

/** An approval card. */
export interface Question {
  readonly toolName: string
  readonly callId?: string
  readonly reason?: string
  answer(outcome: Answer): Promise<void>
}

export interface TurnOptions {
  /** The user's own words. */
  readonly text?: string
  /** Default: reject. A function that returns nothing leaves the card up. */
  readonly answer?: Answer | ((question: Question) => Answer | void | Promise<Answer | void>)
}

export interface Turn {
  /** What the agent was told about each call, in order. */
  readonly told: string[]
  readonly questions: Question[]
}

export interface WebSession {
  readonly id: string
  /** Has the model play `steps`, and resolves when the turn has ended. */
  run(steps: readonly Step[], options?: TurnOptions): Promise<Turn>
  /** Sends a prompt as it is. One that holds a phrase of the model's `scripts` plays that script. */
  say(prompt: string, answer?: TurnOptions['answer']): Promise<Turn>
  /** Runs a slash command. */
  command(line: string): Promise<{ kind: 'success' | 'error'; text: string }>
  cancel(): Promise<void>
}

export interface SessionOptions {
  readonly preset?: string
  readonly cwd?: string
  /** From `workspace.create`, in place of `cwd`. The page then lists the session under that workspace. */
  readonly workspaceId?: string
  /** `standard`, `code`, `cordis` or `minimal` (which has the persistent shell). */
  readonly agentPreset?: string
}

export interface Web extends Running {
  readonly url: string
  /** Calls the host's API and gives the value. Throws when the host refuses. */
  rpc<Value = unknown>(method: string, payload?: object): Promise<Value>
  session(options?: SessionOptions): Promise<WebSession>
  /** A session that already exists, perhaps from before a restart. */
  resume(id: string): WebSession
}

interface Frame {
  readonly rpcId: string
  readonly payload: Omit<Question, 'answer'> & { type: string; sessionId?: string; approvalId?: string; event?: { type: string } }
}

async function addressOf(running: Running): Promise<string> {
  for (;;) {
    const address = /http:\/\/127\.0\.0\.1:\d+\S*(?=\s)/.exec(running.output.stdout)?.[0]
    if (address) return address
    const exit = await Promise.race([running.exited, sleep(10)])
    if (exit) throw new Error(`dsh web exited with ${exit.code}\n${exit.stderr}`)
  }
}

export async function connect(running: Running, model: Model, workspace: string): Promise<Web> {
  const url = await addressOf(running)
  const frames = new EventEmitter().setMaxListeners(0)
  const socket = new WebSocket(new URL('/api/events.mux', url.replace('http', 'ws')))
  socket.addEventListener('message', ({ data }) => frames.emit('frame', JSON.parse(data)))
  await once(socket, 'open')

  async function post(path: string, body: object): Promise<unknown> {
    const headers = { 'content-type': 'application/json' }
    const response = await fetch(new URL(`/api/${path}`, url), { method: 'POST', headers, body: JSON.stringify(body) })
    if (!response.ok) throw new Error(`${path}: ${response.status} ${await response.text()}`)
    return response.json()
  }

  async function rpc<Value>(method: string, payload: object = {}): Promise<Value> {
    const reply = await post(method, { type: 'client-request', rpcId: randomUUID(), method, payload })
    const { result } = reply as { result: { ok: boolean; value: Value; error?: unknown } }
    if (!result.ok) throw new Error(`${method}: ${JSON.stringify(result.error)}`)
    return result.value
  }

  function questionOf({ rpcId, payload: { sessionId, approvalId, toolName, callId, reason } }: Frame): Question {
    const answer = async (outcome: Answer): Promise<void> => {
      await post('respond', { type: 'client-response', rpcId, result: { ok: true, value: { sessionId, approvalId, outcome } } })
    }
    return { toolName, callId, reason, answer }
  }

  async function say(sessionId: string, prompt: string, answer: TurnOptions['answer'] = 'rejected'): Promise<Turn> {
    const questions: Question[] = []
    async function ask(question: Question): Promise<void> {
      questions.push(question)
      const outcome = typeof answer === 'string' ? answer : await answer(question)
      if (outcome) await question.answer(outcome)
    }
    await new Promise<void>((resolve, reject) => {
      frames.on('frame', function listen(frame: Frame) {
        if (frame.payload.sessionId !== sessionId) return
        if (frame.payload.type === 'approval/requested') ask(questionOf(frame)).catch(reject)
        if (frame.payload.event?.type !== 'turn/end') return
        frames.off('frame', listen)
        resolve()
      })
      running.exited.then(({ stderr }) => reject(new Error(`dsh web stopped during a turn\n${stderr}`)))
      rpc('session.prompt', { sessionId, mode: 'queue', content: [{ type: 'text', text: prompt }] }).catch(reject)
    })
    return { told: model.told(prompt), questions }
  }

  const resume = (id: string): WebSession => ({
    id,
    run: (steps, options) => say(id, script(steps, options?.text), options?.answer),
    say: (prompt, answer) => say(id, prompt, answer),
    async command(line) {
      type Executed = { result: Awaited<ReturnType<WebSession['command']>> } | undefined
      const executed = await rpc<Executed>('commands/execute', { args: { agentId: id, line, images: [] } })
      if (!executed) throw new Error(`the host has no command for: ${line}`)
      return executed.result
    },
    cancel: () => rpc('session.cancel', { sessionId: id }),
  })

  async function session({
    preset,
    workspaceId,
    cwd = workspaceId ? undefined : workspace,
    agentPreset,
  }: SessionOptions = {}): Promise<WebSession> {
    const created = resume((await rpc<{ sessionId: string }>('session.create', { cwd, workspaceId, agentPreset })).sessionId)
    const picked = preset ? await created.command(`/permission ${preset}`) : undefined
    if (picked?.kind === 'error') throw new Error(picked.text)
    return created
  }

  return { ...running, url, rpc, session, resume }
}

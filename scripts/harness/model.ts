// A scripted chat-completions endpoint on loopback. The script travels in the prompt, so parallel sessions and
// sub-agents (whose prompt may carry a script of its own) need no set-up.
import { once } from 'node:events'
import { createServer, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { json } from 'node:stream/consumers'

export interface ToolCall {
  readonly name: string
  /** A string is sent as it is, so it can be broken JSON. */
  readonly args: unknown
}

/** One call, or a batch that the model sends together. */
export type Step = ToolCall | readonly ToolCall[]

interface Message {
  readonly role: string
  readonly content?: string | readonly { readonly text?: string }[] | null
  readonly tool_call_id?: string
}

export interface ModelRequest {
  readonly model: string
  readonly messages: readonly Message[]
  readonly tools?: readonly unknown[]
}

/** Text to answer with, or an HTTP status to fail with. */
export type Reply = string | { readonly status: number }

export interface ModelOptions {
  /** Answers requests that offer no tools, session titles excepted: in practice, the reviewer's. */
  readonly review?: (request: ModelRequest) => Reply | Promise<Reply>
  /** Scripts for prompts that a person types, by a phrase in the prompt. */
  readonly scripts?: Readonly<Record<string, readonly Step[]>>
}

export interface Model {
  readonly url: string
  /** The requests that went to `review`. */
  readonly reviews: ModelRequest[]
  /** What the agent was told about each call of the script in `prompt`, in order. */
  told(prompt: string): string[]
  close(): Promise<void>
}

const SCRIPT = /SCRIPT=([\w-]+)/
const TITLE_REQUEST = 'Create a concise title'
let scriptsMade = 0

/** A prompt that makes the model play `steps`. No two are the same, so each has its own results. */
export function script(steps: readonly Step[], text = 'Run the script.'): string {
  return `${text} SCRIPT=${Buffer.from(JSON.stringify([++scriptsMade, steps])).toString('base64url')}`
}

export const bash = (command: string, more?: object): ToolCall => ({
  name: 'bash',
  args: { command, description: 'Run a command', ...more },
})

/** Hands a prompt made by `script` to a sub-agent, and waits for it. */
export const subagent = (prompt: string): ToolCall => ({
  name: 'subagent',
  args: { description: 'Delegate', prompt, run_in_background: false },
})

export function textOf({ content }: Message): string {
  return typeof content === 'string' ? content : (content ?? []).map((part) => part.text ?? '').join('')
}

function stream(response: ServerResponse, delta: object, finish: string): void {
  const usage = { prompt_tokens: 10, completion_tokens: 5, total_tokens: 15 }
  const chunks = [
    { choices: [{ index: 0, delta: { role: 'assistant', ...delta } }] },
    { choices: [{ index: 0, delta: {}, finish_reason: finish }], usage },
  ]
  response.writeHead(200, { 'content-type': 'text/event-stream' })
  response.end(`${chunks.map((chunk) => `data: ${JSON.stringify(chunk)}\n\n`).join('')}data: [DONE]\n\n`)
}

export async function startModel({ review = () => 'No verdict.', scripts = {} }: ModelOptions = {}): Promise<Model> {
  const reviews: ModelRequest[] = []
  const results = new Map<string, string[]>()
  let calls = 0

  const keyOf = (text: string): string | undefined =>
    SCRIPT.exec(text)?.[1] ?? Object.keys(scripts).find((phrase) => text.includes(phrase))

  function nextStep(messages: readonly Message[]): Step | undefined {
    const keys = messages.map((message) => (message.role === 'user' ? keyOf(textOf(message)) : undefined))
    const start = keys.findLastIndex((key) => key !== undefined)
    const key = keys[start]
    if (key === undefined) return undefined
    const since = messages.slice(start)
    results.set(key, since.filter(({ role }) => role === 'tool').map(textOf))
    const steps: readonly Step[] = scripts[key] ?? JSON.parse(Buffer.from(key, 'base64url').toString())[1]
    return steps[since.filter(({ role }) => role === 'assistant').length]
  }

  async function answer(request: ModelRequest, response: ServerResponse): Promise<void> {
    if (request.tools?.length) {
      const step = nextStep(request.messages)
      if (!step) return stream(response, { content: 'Done.' }, 'stop')
      const toolCalls = [step]
        .flat()
        .map(({ name, args }, index) => ({
          index,
          id: `call_${++calls}`,
          type: 'function',
          function: { name, arguments: typeof args === 'string' ? args : JSON.stringify(args) },
        }))
      return stream(response, { tool_calls: toolCalls }, 'tool_calls')
    }
    if (request.messages.some((message) => textOf(message).startsWith(TITLE_REQUEST)))
      return stream(response, { content: 'Scripted session' }, 'stop')
    reviews.push(request)
    const reply = await review(request)
    if (typeof reply === 'string') stream(response, { content: reply }, 'stop')
    else response.writeHead(reply.status).end()
  }

  const server = createServer(async (request, response) => {
    if (request.method !== 'POST' || !request.url?.endsWith('/chat/completions')) return void response.writeHead(404).end()
    // A host that is stopped in the middle of a request leaves nobody to answer.
    const body = await json(request).catch(() => undefined)
    if (body) await answer(body as ModelRequest, response)
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    reviews,
    told: (prompt) => results.get(keyOf(prompt) ?? '') ?? [],
    async close() {
      server.close().closeAllConnections()
      await once(server, 'close')
    },
  }
}

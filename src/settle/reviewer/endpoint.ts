// One completion from an OpenAI-compatible server. Its key goes to that server only, and is in no result or error.
import * as z from 'zod/mini'
import { MASK } from '../../text/mask.ts'
import type { ModelRequest } from '../seat.ts'

const MAX_RESPONSE_BYTES = 1024 * 1024
/** Shorter keys are placeholders for servers that want none, and hiding them would mangle the reply. */
const MIN_REAL_KEY = 8
/** How servers refuse JSON mode, a temperature or a token limit that they do not support. */
const REFUSED_OPTION = new Set([400, 404, 415, 422])

const completionSchema = z.object({ choices: z.array(z.object({ message: z.object({ content: z.nullish(z.string()) }) })) })

export interface Endpoint {
  /** The base URL, or the full one. */
  readonly url: string
  readonly key: string
  /** Further fields for the request, where the server is known. */
  readonly options?: object
}

function completionsUrl(address: string): URL {
  if (!/^https?:\/\//i.test(address)) throw new Error('classifierEndpoint must start with http:// or https://')
  const url = new URL(address)
  url.pathname = `${url.pathname.replace(/\/+$/, '').replace(/\/chat\/completions$/, '')}/chat/completions`
  return url
}

async function readBody(response: Response): Promise<string> {
  const chunks: Uint8Array[] = []
  let size = 0
  for await (const chunk of response.body ?? []) {
    size += chunk.length
    if (size > MAX_RESPONSE_BYTES) throw new Error('the response is larger than 1 MB')
    chunks.push(chunk)
  }
  return Buffer.concat(chunks).toString()
}

async function complete({ url, key, options: own }: Endpoint, request: Omit<ModelRequest, 'provider'>): Promise<string> {
  const { model, effort, system, user, maxTokens, signal } = request
  async function post(options: object): Promise<{ status: number; body: string }> {
    const messages = [
      { role: 'system', content: system },
      { role: 'user', content: user },
    ]
    const response = await fetch(completionsUrl(url), {
      method: 'POST',
      headers: { 'content-type': 'application/json', ...(key && { authorization: `Bearer ${key}` }) },
      body: JSON.stringify({ model, messages, ...options }),
      // A redirect would carry the evidence to a server that the user never named.
      redirect: 'error',
      signal,
    })
    return { status: response.status, body: await readBody(response) }
  }

  const first = await post({
    temperature: 0,
    max_tokens: maxTokens,
    response_format: { type: 'json_object' },
    reasoning_effort: effort === 'off' ? undefined : effort,
    ...own,
  })
  const { status, body } = REFUSED_OPTION.has(first.status) ? await post({}) : first
  if (status !== 200) throw new Error(`HTTP ${status} ${body}`)
  const { data } = completionSchema.safeParse(body.trimStart().startsWith('{') && JSON.parse(body))
  if (!data) throw new Error('the response is not a chat completion')
  return data.choices[0]?.message.content ?? ''
}

/** Resolves to the reply's text, and rejects with the cause. */
export async function completeAt(endpoint: Endpoint, request: Omit<ModelRequest, 'provider'>): Promise<string> {
  const hide = (text: string): string => (endpoint.key.length < MIN_REAL_KEY ? text : text.replaceAll(endpoint.key, MASK))
  try {
    return hide(await complete(endpoint, request))
  } catch (error) {
    // fetch says only "fetch failed", and keeps the reason in `cause`.
    const { message, cause } = error as Error
    throw new Error(hide(cause instanceof Error && cause.message ? cause.message : message))
  }
}

// The host's model service, for the reviewer. These requests use the user's own credentials and enter no session's log.
import { randomUUID } from 'node:crypto'
import type { Context } from '@deepseek-ai/cordis'
import type { HostModel } from '../engine/types.ts'
import { service, type Session } from './seams.ts'

/** Providers name their own efforts, and refuse any other. */
const LEAST_EFFORTS = ['off', 'none', 'minimal', 'low']

/** Undefined on a host that has no model service. */
export function modelOf(ctx: Context, session: Session | undefined): HostModel | undefined {
  const llm = service(ctx, 'llm')
  if (!llm) return undefined
  return {
    route() {
      const route = session?.requestHeader()?.config ?? service(ctx, 'agentDefaultModel')?.currentSelection()
      return route && { provider: route.provider, model: route.model }
    },
    async complete({ provider, model, effort, system, user, maxTokens, signal }) {
      const offered = effort ? [] : ((await llm.resolveModelInfo(provider, model, signal)).reasoning?.efforts ?? [])
      const reasoningEffort = effort ?? LEAST_EFFORTS.find((least) => offered.some(({ id }) => id === least))
      // `user` is the one kind of source that every release accepts.
      const messages = [{ id: randomUUID(), role: 'user', content: [{ type: 'text', text: user }], source: { kind: 'user' } }]
      let reply = ''
      for await (const chunk of llm.stream({ provider, model, system, messages, maxTokens, reasoningEffort, signal })) {
        if (chunk.type === 'text-delta') reply += chunk.text
        if (chunk.type === 'finish' && chunk.reason.kind !== 'stop')
          throw new Error(chunk.reason.failure?.message ?? `the reply ended with ${chunk.reason.kind}`)
      }
      return reply
    },
  }
}

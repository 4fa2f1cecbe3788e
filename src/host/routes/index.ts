// Serves the browser half. Its handlers are loaded with the first request, so a host with no page pays nothing for them.
import type { Context } from '@deepseek-ai/cordis'
import type { Gate } from '../../engine/types.ts'
import { ROUTE_PREFIX } from '../../model/page.ts'
import { service } from '../seams.ts'
import type { HostView } from '../view.ts'
import type { Handler } from './server.ts'

import type { ModelChoice } from './views.ts'

async function modelsOf(ctx: Context): Promise<ModelChoice[]> {
  const llm = service(ctx, 'llm')
  if (!llm) return []
  const lists = llm.listProviders().map(async (provider) => {
    // One provider that cannot list its models must not hide the others.
    const models = await llm.listModels(provider.id).catch(() => [])
    return models.map(({ id, name }) => ({ provider: provider.id, model: id, name: `${provider.name} / ${name}` }))
  })
  return (await Promise.all(lists)).flat()
}

export function registerRoutes(ctx: Context, openGate: () => Promise<Gate>, host: HostView): void {
  // Waiting for `connection` too leaves no moment at which a host's login is not yet there to be checked.
  ctx.inject(['webServer', 'connection'], (scoped) => {
    scoped.effect(() => {
      const stopping = new AbortController()
      async function load(): Promise<Handler> {
        const [{ createHandler }, gate] = await Promise.all([import('./server.ts'), openGate()])
        return createHandler({
          gate,
          host,
          stopped: stopping.signal,
          connection: () => service(ctx, 'connection'),
          models: () => modelsOf(ctx),
        })
      }
      let loading: Promise<Handler> | undefined
      const handler: Handler = (request, response) => (loading ??= load()).then((handle) => handle(request, response))
      const unregister = service(scoped, 'webServer')?.register({ kind: 'prefix', path: ROUTE_PREFIX, handler })
      return () => {
        unregister?.()
        stopping.abort()
      }
    })
  })
}

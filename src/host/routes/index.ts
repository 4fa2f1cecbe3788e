// Serves the browser half. Its handlers are loaded with the first request, so a host with no page pays nothing for them.
import type { Context } from '@deepseek-ai/cordis'
import type { Gate } from '../../engine/types.ts'
import { ROUTE_PREFIX } from '../../model/page.ts'
import { service } from '../seams.ts'
import type { HostView } from '../view.ts'
import type { Handler } from './server.ts'
import type { Services } from './services.ts'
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
      const services: Omit<Services, 'gate'> = {
        host,
        stopped: stopping.signal,
        connection: () => service(ctx, 'connection'),
        models: () => modelsOf(ctx),
      }
      let handler: Promise<Handler> | undefined
      const unregister = service(scoped, 'webServer')?.register({
        kind: 'prefix',
        path: ROUTE_PREFIX,
        async handler(request, response) {
          handler ??= import('./server.ts').then(async ({ createHandler }) =>
            createHandler({ ...services, gate: await openGate() }),
          )
          await (
            await handler
          )(request, response)
        },
      })
      return () => {
        unregister?.()
        stopping.abort()
      }
    })
  })
}

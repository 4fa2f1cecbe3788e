// The pinned host's real Cordis and tool pipeline in this process, with stand-ins for the services that later releases changed.
// Its tools only note that they were called.
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { onTestFinished, vi } from 'vitest'
import { PROJECT } from '../../scripts/harness/prepare.ts'
import * as gateRow from '../../src/host/index.ts'
import * as presetsRow from '../../src/host/presets.ts'
import { readStatuses } from '../../src/cli/statuses.ts'
import { createWorld } from '../support/world.ts'

const { resolve } = createRequire(join(PROJECT, 'scripts/harness/dsh/node_modules/.pnpm/node_modules/index.js'))
const load = (name) => import(/* @vite-ignore */ pathToFileURL(resolve(`@deepseek-ai/${name}`)).href)
const [{ Context }, systemPrompt, tools] = await Promise.all(['cordis', 'dsh-system-prompt', 'dsh-tools'].map(load))

export const picked = (preset) => ({ type: 'permission/preset', data: { preset } })
export const said = (text, kind = 'user') => ({
  type: 'user/message',
  data: { source: { kind }, content: [{ type: 'text', text }] },
})

export async function standIn({ services = {}, config = {}, rows = [], prepare = (_ctx) => {} } = {}) {
  const world = createWorld()
  vi.stubEnv('HOME', world.home)
  vi.stubEnv('LC_ALL', 'C')
  const ctx = new Context()
  onTestFinished(async () => {
    await ctx.fiber.dispose()
    vi.unstubAllEnvs()
    world.remove()
  })
  await ctx.plugin(systemPrompt.default)
  await ctx.plugin(tools.default)
  const ran = []
  const output = { schema: { type: 'string' }, render: (_args, text) => [{ type: 'text', text }] }
  const parameters = { bash: { command: { type: 'string' }, workdir: { type: 'string' } }, plugin_manager: {} }
  for (const name of Object.keys(parameters)) {
    const execute = async (args) => (ran.push(args.command ?? name), 'ran')
    ctx.tools.register(tools.defineTool({ name, description: name, parameters: parameters[name], output, execute }))
  }

  const sessions = new Map()
  const rowConfig = { dshHome: world.dshHome, permissiveStrategies: { llmAssist: false }, ...config }
  const entries = [{ name: 'dsh-perm-gate', config: rowConfig }, ...rows].map((options) => ({ options, disabled: false }))
  const all = {
    loader: { entries: () => entries },
    sessions: { get: (id) => sessions.get(id) },
    permissionPresets: {
      current(session) {
        if (Array.isArray(session)) throw new TypeError('current() takes a session')
        return session.preset
      },
    },
    ...services,
  }
  for (const [name, value] of Object.entries(all)) if (value) ctx.provide(name, value)
  prepare(ctx)
  const presets = await ctx.plugin(presetsRow)
  await ctx.plugin(gateRow, rowConfig)

  let calls = 0
  async function call(session, name, args) {
    const signal = new AbortController().signal
    const result = await ctx.tools.execute({ callId: `call_${++calls}`, name, arguments: args, agent: { session }, signal })
    return result.content[0].text
  }
  return {
    ctx,
    presets,
    /** The config that the host's `permission` row would start with. */
    table: (config) =>
      ctx.waterfall({ entry: { options: { id: 'permission' } }, parent: {} }, 'internal/config', config, () => config),
    world,
    ran,
    call,
    bash: (session, command) => call(session, 'bash', { command }),
    status: () => readStatuses(`${world.dshHome}/perm-gate`)[0],
    /** As from 0.1.2: no `events`. It cannot be appended to, so a gate that added to its log would fail. */
    session(preset, { log = [picked(preset)], header = {}, ...more } = {}) {
      const id = `session-${sessions.size}`
      const requestHeader = () => ({ config: { provider: 'deepseek', model: 'chat' } })
      const session = {
        preset,
        header: { id, cwd: world.workspace, ...header },
        requestHeader,
        snapshotEvents: (from) => log.slice(from),
        ...more,
      }
      sessions.set(id, session)
      return session
    },
    unload: (session) => sessions.delete(session.header.id),
  }
}

// One test for each difference in docs/hosts.md that the host half meets.
import { expect, test, vi } from 'vitest'
import { modelOf } from '../../src/host/model.ts'
import { userMessagesOf } from '../../src/host/sessions.ts'
import { PRESETS } from '../../src/model/preset.ts'
import { picked, said, standIn } from './stand-in.ts'

const DISCARD = 'git reset --hard'
const DENIED = /\[deny-rule:git\.reset-hard\]/
const fail = () => {
  throw new Error('this release works otherwise')
}

test('a session that has snapshotEvents in place of events is gated, and follows a change of preset', async () => {
  const host = await standIn()
  const log = [picked('workspace-write')]
  const session = host.session('workspace-write', { log })
  expect(await host.bash(session, DISCARD)).toBe('ran')
  log.push(picked('permissive'), said('Go on.'))
  expect(await host.bash(session, DISCARD)).toMatch(DENIED)
  expect(await host.bash(session, 'ls')).toBe('ran')
})

test('with no way left to read a log, the preset comes from permissionPresets.current(session)', async () => {
  const host = await standIn()
  expect(await host.bash(host.session('permissive', { snapshotEvents: undefined }), DISCARD)).toMatch(DENIED)
})

test('a permissionPresets.current that throws does not switch the gate off', async () => {
  const host = await standIn({ services: { permissionPresets: { current: fail } } })
  expect(await host.bash(host.session('permissive'), DISCARD)).toMatch(DENIED)
  expect(await host.bash(host.session('workspace-write'), DISCARD)).toBe('ran')
})

test('a host that will not tell the preset has every call refused, and doctor is told why', async () => {
  const host = await standIn({ services: { permissionPresets: { current: fail } } })
  expect(await host.bash(host.session('permissive', { snapshotEvents: undefined }), 'ls')).toContain("a session's preset")
  await vi.waitFor(() =>
    expect(host.status()).toMatchObject({ state: 'refusing', cause: { en: expect.stringContaining('preset') } }),
  )
})

test('a host with no tools.guard has the calls under our presets refused, and doctor is told why', async () => {
  const host = await standIn({ prepare: (ctx) => void (ctx.tools.guard = undefined) })
  expect(await host.bash(host.session('permissive'), 'ls')).toContain('no tools.guard')
  expect(await host.bash(host.session('workspace-write'), 'ls')).toBe('ran')
  await vi.waitFor(() => expect(host.status().cause.en).toContain('no tools.guard'))
})

test('a host that stops passing calls to listeners has them refused by the guard', async () => {
  const host = await standIn()
  host.ctx.on('tools/pre-execute', async () => ({ kind: 'allow' }), { prepend: true })
  expect(await host.bash(host.session('permissive'), 'ls')).toContain('never reached the permission gate')
  await vi.waitFor(() => expect(host.status().state).toBe('refusing'))
})

test('a service that throws in the middle of a call denies it', async () => {
  const host = await standIn({ services: { workingDirectory: { get: fail } } })
  expect(await host.bash(host.session('permissive'), 'ls')).toContain('this release works otherwise')
  expect(host.ran).toEqual([])
})

test('with no approval service, a question is a denial', async () => {
  const host = await standIn()
  expect(await host.bash(host.session('permissive'), 'rm -r src')).toContain('nobody can be asked')
})

test("the gate stands down under the host's own auto preset", async () => {
  const host = await standIn()
  expect(await host.bash(host.session('auto'), DISCARD)).toBe('ran')
})

test.each([{ kind: 'cancel' }, { kind: 'ask', reason: 'Why?', displayReason: { en: 'Why?', zh: '为什么？' } }])(
  "another listener's $kind passes through untouched",
  async (decision) => {
    const host = await standIn()
    const execution = { callId: 'a', name: 'bash', arguments: { command: 'ls' }, agent: { session: host.session('permissive') } }
    expect(await host.ctx.waterfall('tools/pre-execute', execution, async () => decision)).toBe(decision)
  },
)

test("a sub-agent that inherited a preset's name is still judged under its root's, even after the root is unloaded", async () => {
  const host = await standIn()
  const childOf = ({ header }) => host.session('danger-full-access', { header: { origin: 'subagent', parentSession: header.id } })
  const root = host.session('permissive-mech')
  const grandchild = childOf(childOf(root))
  expect(await host.bash(grandchild, DISCARD)).toMatch(DENIED)
  host.unload(root)
  expect(await host.bash(grandchild, 'git push origin work')).toBe('ran')
})

test('a sub-agent whose root cannot be found is gated, and a session that a person forked has its own preset', async () => {
  const host = await standIn()
  const orphan = host.session('danger-full-access', { header: { origin: 'subagent', parentSession: 'gone' } })
  expect(await host.bash(orphan, DISCARD)).toMatch(DENIED)
  const fork = host.session('permissive', { header: { parentSession: host.session('workspace-write').header.id } })
  expect(await host.bash(fork, DISCARD)).toMatch(DENIED)
})

test("with no settings.get, the language comes from the locale plugin's row", async () => {
  const rows = [{ name: '@deepseek-ai/dsh-client-locale', config: { preference: 'zh' } }]
  const host = await standIn({ services: { settings: {} }, rows })
  expect(await host.bash(host.session('permissive'), DISCARD)).toContain('工具审核意见')
})

test("a default preset that is saved in the permission row survives, as do the host's built-in presets", async () => {
  const host = await standIn()
  const saved = { defaultPreset: 'permissive-yolo' }
  const { presets, defaultPreset } = host.table(saved)
  expect(Object.keys(presets)).toEqual(['workspace-write', 'danger-full-access', ...PRESETS])
  expect(defaultPreset).toBe('permissive-yolo')
  // The host writes this object back to the user's patch.
  expect(saved).toEqual({ defaultPreset: 'permissive-yolo' })
})

test.each([
  ['can be wrapped', (policy) => policy, 'danger-full-access'],
  ['cannot be wrapped', Object.freeze, 'workspace-write'],
])(
  'where the sandbox policy %s, the sandbox is lifted or stays on, and is back once the plugin unloads',
  async (_, make, expected) => {
    const sandboxPolicy = make({ resolve: (_request) => ({ mode: 'workspace-write', additionalWritableRoots: ['/data'] }) })
    const host = await standIn({ services: { sandboxPolicy } })
    host.table({})
    const resolve = (preset) => sandboxPolicy.resolve({ session: host.session(preset) })
    expect(resolve('permissive-mech')).toEqual({ mode: expected, additionalWritableRoots: ['/data'] })
    expect(resolve('permissive').mode).toBe('workspace-write')
    await host.presets.dispose()
    expect(resolve('permissive-mech').mode).toBe('workspace-write')
  },
)

test('relative paths start where the session has moved to, while its workspace stays', async () => {
  const host = await standIn({ services: { workingDirectory: { get: (session) => session.directory } } })
  const session = host.session('permissive-mech', { directory: `${host.world.home}/Documents` })
  expect(await host.bash(session, 'rm taxes.txt')).toMatch(/^Error: .*Documents\/taxes\.txt/s)
})

test('the agent cannot disable the gate through plugin_manager', async () => {
  const host = await standIn()
  const disable = { action: 'set_plugin', target: 'dsh-perm-gate', enabled: false }
  expect(await host.call(host.session('permissive-mech'), 'plugin_manager', disable)).toMatch(/^Error: Tool review/)
  expect(host.ran).toEqual([])
})

test('only what the user typed counts as their words, whatever a release calls its other sources', async () => {
  const host = await standIn()
  const log = [said('Push it.'), said('Context', 'plugin'), said('Notice', 'plugin:other'), said('Moved', 'working-directory')]
  expect(userMessagesOf(host.session('permissive', { log }))).toEqual(['Push it.'])
})

test.each([
  [['high', 'off'], 'off'],
  [['low', 'high'], 'low'],
  [undefined, undefined],
])('a model that offers the efforts %j is asked with %s, in a message that every release accepts', async (efforts, expected) => {
  const stream = vi.fn(async function* () {
    yield { type: 'text-delta', text: 'Fine.' }
    yield { type: 'finish', reason: { kind: 'stop' } }
  })
  const resolveModelInfo = async () => ({ reasoning: efforts && { efforts: efforts.map((id) => ({ id })) } })
  const host = await standIn({ services: { llm: { stream, resolveModelInfo } } })
  const model = modelOf(host.ctx, host.session('permissive'))
  expect(await model.complete({ ...model.route(), system: 'Review.', user: 'ls', maxTokens: 9 })).toBe('Fine.')
  expect(stream.mock.calls).toMatchObject([
    [{ model: 'chat', reasoningEffort: expected, messages: [{ source: { kind: 'user' } }] }],
  ])
})

import { expect, it } from 'vitest'
import { auditEntry } from '../../../src/store/audit/entry.ts'
import { formatLine } from '../../../src/store/audit/line.ts'
import { useWorld } from '../../support/judge.ts'

const { world, judge } = useWorld()
const TOKEN = `ghp_${'a1'.repeat(18)}`

async function record(named, settlement = {}, origin = {}) {
  const call = { cwd: world.workspace, ...(typeof named === 'string' ? { tool: 'bash', args: { command: named } } : named) }
  return auditEntry(
    call,
    await judge(call),
    { session: 'root', callId: 'call-1', ...origin },
    { outcome: 'ran', by: 'policy', ...settlement },
  )
}

it('records what ran, where, and on whose word', async () => {
  expect(await record('rm notes.md', {}, { agent: 'child' })).toMatchObject({
    session: 'root',
    agent: 'child',
    callId: 'call-1',
    preset: 'permissive',
    subject: 'rm notes.md',
    kind: 'auto',
    routine: true,
    effects: [{ kind: 'delete', target: { path: `${world.workspace}/notes.md` } }],
  })
})

it('keeps the rule, the offending statement and what could be granted for a blocked call', async () => {
  expect(await record('ls && git reset --hard', { outcome: 'blocked' })).toMatchObject({
    kind: 'deny',
    verdict: '[deny-rule:git.reset-hard]',
    rule: 'git.reset-hard',
    routine: false,
    findings: [{ text: 'git reset --hard', loss: { uncommitted: 1 } }],
    grantable: { retry: (await judge('ls && git reset --hard')).grantable.retry },
  })
})

it.each([
  [{ by: 'person', label: 'human-approved' }, 'manual-approved'],
  [{ by: 'person', label: 'human-rejected', outcome: 'blocked' }, 'manual-rejected'],
  [{ by: 'person', label: 'human-cancelled', outcome: 'blocked' }, 'manual-cancelled'],
  [{ by: 'learning', label: 'llm-learned' }, 'learned'],
  [{ label: 'stand-down' }, 'stand-down'],
])('gives %o the kind %s', async (settlement, kind) => {
  expect((await record('git push', settlement)).kind).toBe(kind)
})

it.each([
  `curl -H 'Authorization: Bearer ${TOKEN}' https://example.invalid/${TOKEN}`,
  'curl "https://user:hunter2@example.invalid/a?sig=hunter2"',
  'DB_PASSWORD=hunter2 ./unknown --password hunter2; mysql -phunter2',
  `rm ~/${TOKEN} && git push ${TOKEN} ${TOKEN} && git branch -D ${TOKEN}`,
  `${TOKEN} --now`,
  { tool: 'write', args: { file_path: 'a.txt', content: 'hunter2' } },
  { tool: 'mcp__shop__login', args: { password: 'hunter2', url: 'https://example.invalid/?k=hunter2' } },
  { tool: 'bash', args: { command: 'ls', sandbox_permissions: TOKEN, justification: TOKEN } },
])('lets no secret into the line of call %#', async (call) => {
  const review = { sentence: `It sends ${TOKEN}`, evidence: `password=hunter2\n${TOKEN}` }
  expect(formatLine(await record(call, { outcome: 'blocked', review, reason: TOKEN }))).not.toMatch(/hunter2|a1a1a1/)
})

it('stays small for a huge call, and keeps the effects that change something', async () => {
  const reads = Array.from({ length: 500 }, (_, at) => `cat ${'long'.repeat(50)}${at}`)
  const entry = await record([...reads, 'rm notes.md'].join('\n'))
  expect([entry.effects[0].kind, entry.effects.length + entry.moreEffects]).toEqual(['delete', 501])
  expect(formatLine(entry).length).toBeLessThan(16_000)
})

it.each([null, 7, 'broken {', [], { command: 5 }])('records a call whose arguments are %j', async (args) => {
  expect(await record({ tool: 'bash', args })).toMatchObject({ tool: 'bash', subject: expect.any(String) })
})

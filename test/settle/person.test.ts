import { existsSync, rmSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { bash, BUILT_IN_DENIAL, createSitting, FINDING, FLOOR, never, RESIDUAL, ROUTINE, verdictOf } from '../support/sitting.ts'
import { put } from '../support/world.ts'

describe('a question', () => {
  test('leads with the consequence and the real target, and says that the call can be undone', async () => {
    const { attempt, world } = await createSitting()
    symlinkSync(join(world.home, 'Documents'), join(world.workspace, 'docs'))
    const [question] = (await attempt(bash('ls; rm docs/taxes.txt'))).questions
    const consequence = question.concerns[0].consequence.en
    expect(consequence).toContain('Documents/taxes.txt')
    expect(question.text.startsWith(consequence)).toBe(true)
    expect(question).toMatchObject({ stage: 'finding', scopes: ['once'], undo: { extent: 'full' } })
    expect(question.concerns).toMatchObject([{ statement: 'rm docs/taxes.txt' }])
  })

  test("names a script's offending line", async () => {
    const { attempt, world } = await createSitting()
    put(world.workspace, { 'tidy.sh': 'echo tidying\nrm ~/Documents/taxes.txt\n' })
    const [question] = (await attempt(bash('bash tidy.sh'))).questions
    expect(question.concerns[0].origin).toEqual({ file: expect.stringContaining('tidy.sh'), line: 2 })
    expect(question.text).toContain('tidy.sh:2')
  })

  test("names the path of a file tool, which the host's card leaves out", async () => {
    const { attempt, world } = await createSitting()
    const { questions } = await attempt({ tool: 'write', args: { file_path: join(world.home, 'new.txt'), content: 'x' } })
    expect(questions[0].text).toContain('new.txt')
  })

  test("carries the reviewer's sentence, and no secret", async () => {
    const { attempt } = await createSitting({ permissiveStrategies: { llmAssist: true } })
    const { questions } = await attempt(bash('frobnicate --password hunter2hunter2'), { reply: verdictOf('high') })
    expect(questions[0].text).toContain('It is of high risk.')
    expect(JSON.stringify(questions)).not.toContain('hunter2')
  })

  test('has the whole command line by line, and says how much of a huge one is missing', async () => {
    const { attempt } = await createSitting()
    const [question] = (await attempt(bash('ls # harmless\nfrobnicate \u202E--token abc'))).questions
    expect(question).toMatchObject({ lines: ['ls # harmless', 'frobnicate  --token ***'], cutChars: 0 })
    expect((await attempt(bash('frobnicate '.padEnd(32_005, 'x')))).questions[0].cutChars).toBe(5)
  })

  test('is live while it waits, and can be answered from outside, which takes the card down', async () => {
    const { attempt, gate } = await createSitting()
    const heard = []
    gate.subscribe((root) => heard.push(gate.live(root).questions.length))
    let card
    const answer = (question, signal) => {
      card = signal
      expect(gate.live('main').questions).toEqual([question])
      expect(gate.live('other').questions).toEqual([])
      expect(gate.answer('other', question.id, 'once')).toBe(false)
      expect(gate.answer('main', question.id, 'always')).toBe(false)
      expect(gate.answer('main', question.id, 'once')).toBe(true)
      expect(gate.answer('main', question.id, 'reject')).toBe(false)
      return never()
    }
    expect(await attempt(FINDING, { answer })).toMatchObject({ ran: true, label: 'human-approved' })
    expect(card.aborted).toBe(true)
    expect(heard.slice(0, 2)).toEqual([1, 0])
  })

  test('a scope that was chosen grants nothing if the call is then rejected', async () => {
    const { attempt, gate } = await createSitting()
    await attempt(RESIDUAL, { answer: ({ id }) => gate.choose('main', id, 'always') && 'rejected' })
    expect(gate.grants({ root: 'main' })).toEqual([])
  })
})

describe('when no answer comes', () => {
  test('askTimeoutMs ends the wait with a denial', async () => {
    const { attempt, gate } = await createSitting({ askTimeoutMs: 20 })
    const result = await attempt(RESIDUAL, { answer: never })
    expect(result).toMatchObject({ ran: false, label: 'ask-timeout', entry: { asked: true } })
    expect(result.reason).toContain('Nobody answered')
    expect(gate.live('main').questions).toEqual([])
  })

  test.each([
    [{ session: 'child' }, 'Hand this step to your parent'],
    [{ person: 'approval-never' }, 'approval policy is `never`'],
    [{ answer: 'unavailable' }, 'nobody can be asked'],
    [{ answer: 'something new' }, 'nobody can be asked'],
    [{ answer: () => Promise.reject(new Error('no turn')) }, 'nobody can be asked'],
  ])('the agent is told why nobody could answer (%#)', async (options, why) => {
    const { attempt } = await createSitting()
    const result = await attempt(RESIDUAL, options)
    expect(result).toMatchObject({ ran: false, label: 'no-approval-channel', entry: { asked: false } })
    expect(result.reason).toContain(why)
  })

  test.each([
    ['a question', 'permissive', 'answer'],
    ['a review, even under YOLO', 'permissive-yolo', 'reply'],
  ])('a turn cancelled during %s is a denial', async (_what, preset, waiter) => {
    const { attempt, gate } = await createSitting()
    const turn = new AbortController()
    const cancel = () => {
      const { questions, reviewing } = gate.live('main')
      if (questions.length + reviewing.length === 1) turn.abort()
      return never()
    }
    expect(await attempt(RESIDUAL, { preset, signal: turn.signal, [waiter]: cancel })).toMatchObject({
      ran: false,
      label: 'human-cancelled',
    })
    expect(gate.live('main')).toMatchObject({ questions: [], reviewing: [], reviewer: { state: 'untried' } })
  })

  test('closing the gate denies a pending question, records it, and admits nothing more', async () => {
    const { attempt, gate } = await createSitting()
    const result = await attempt(RESIDUAL, { answer: () => gate.close().then(() => 'once') })
    expect(result).toMatchObject({ ran: false, entry: { outcome: 'blocked' } })
    expect(result.reason).toContain('stopped or reloaded')
    expect((await attempt(ROUTINE)).ran).toBe(false)
  })
})

describe('the second look', () => {
  const after = (change) => () => (change(), 'once')

  test('a target that became a credential while the person thought is refused', async () => {
    const { attempt, world } = await createSitting()
    const taxes = join(world.home, 'Documents/taxes.txt')
    const swap = after(() => (rmSync(taxes), symlinkSync(join(world.home, '.aws/credentials'), taxes)))
    const result = await attempt(bash('echo x > ~/Documents/taxes.txt'), { answer: swap })
    expect(result).toMatchObject({ ran: false, asked: 1, entry: { stage: 'floor', asked: true } })
  })

  test('a script that changed is not covered by the answer, and no grant is made', async () => {
    const { attempt, gate, world } = await createSitting()
    put(world.workspace, { 'ship.sh': 'git push origin feature\n' })
    const answer = () => (put(world.workspace, { 'ship.sh': 'git push origin feature\nfrobnicate\n' }), 'always')
    expect(await attempt(bash('bash ship.sh'), { answer })).toMatchObject({
      ran: false,
      label: 'changed-while-waiting',
      asked: 1,
    })
    expect(gate.grants()).toEqual([])
  })

  test('a deny rule that was added during a review wins', async () => {
    const { attempt, gate } = await createSitting()
    const reply = () => (put(gate.source.dataDirectory, { 'rules.yml': 'deny:\n  - command: git push\n' }), verdictOf('low'))
    expect(await attempt(RESIDUAL, { preset: 'permissive-yolo', reply })).toMatchObject({
      ran: false,
      entry: { stage: 'deny-rule' },
    })
  })

  test('what is saved for undo is the state after the answer', async () => {
    const { attempt, gate, world } = await createSitting()
    const answer = after(() => put(world.home, { 'Documents/late.txt': 'written meanwhile\n' }))
    const act = () => rmSync(join(world.home, 'Documents'), { recursive: true })
    expect((await attempt(bash('rm -r ~/Documents'), { answer, act })).ran).toBe(true)
    await gate.undo.undo({ session: 'main' })
    expect(existsSync(join(world.home, 'Documents/late.txt'))).toBe(true)
  })
})

describe('a denial', () => {
  test('gives the rule, the offending statement and a safer way under its heading', async () => {
    const { attempt } = await createSitting()
    const lines = (await attempt(bash('ls && git reset --hard'))).reason.split('\n')
    expect(lines).toEqual([
      expect.stringMatching(/^Tool review: not run\. \[deny-rule:git\.reset-hard\] /),
      'Statement: git reset --hard',
      expect.stringMatching(/^Safer way: \S/),
      expect.stringContaining('/gate allow'),
    ])
  })

  test('offers no appeal against a floor', async () => {
    const { attempt } = await createSitting()
    const { reason } = await attempt(FLOOR)
    expect(reason).toContain('[hard-deny]')
    expect(reason).not.toContain('/gate allow')
  })

  test.each([
    ['auto', 'zh', '工具审核意见'],
    ['zh', 'en', '工具审核意见'],
    ['en', 'zh', 'Tool review'],
  ])('with language %s on a host in %s is headed %s', async (setting, language, heading) => {
    const { attempt } = await createSitting({ language: setting })
    expect((await attempt(BUILT_IN_DENIAL, { language })).reason.startsWith(heading)).toBe(true)
  })

  test('tells the agent to stop after three blocks in a row, counting each agent by itself', async () => {
    const { attempt } = await createSitting()
    const told = []
    for (const [call, session] of [[FLOOR], [FLOOR], [ROUTINE], [FLOOR], [RESIDUAL], [FLOOR, 'child'], [FLOOR], [FLOOR]])
      told.push(/Stop, try no other way/.test((await attempt(call, { session })).reason))
    expect(told).toEqual([false, false, false, false, false, false, true, true])
  })
})

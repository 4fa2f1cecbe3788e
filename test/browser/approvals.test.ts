import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, it } from 'vitest'
import { bash, script, subagent } from '../../scripts/harness/model.ts'
import { PRESETS, TIERS } from '../../src/model/preset.ts'
import { eventually } from './eventually.ts'
import {
  button,
  card,
  CHROMIUM,
  closeSettings,
  createStage,
  decisions,
  newSession,
  openSettings,
  openTab,
  pickPreset,
  play,
  send,
  strip,
  textOf,
} from './support.ts'

const MARKUP = '<img src=x onerror=window.injected=1><b>bold</b>'

describe.skipIf(!CHROMIUM)('a session on the page', () => {
  let stage, page, review
  const verdict = (risk, sentence = 'It only starts a tool.') =>
    JSON.stringify({ risk, category: 'other', user_asked: false, reason: sentence })
  const made = (name) => existsSync(join(stage.host.workspace, name))
  /** A program that nobody knows, and that is not installed: only the `touch` does anything. */
  const unfamiliar = (program, marker) => bash(`${program} up; touch ${marker}`)
  const row = (text) => decisions(page).getByRole('button', { name: text }).first()

  beforeAll(async () => {
    stage = await createStage({ config: { permissiveStrategies: { llmAssist: true } }, review: () => review() })
    page = await stage.open()
  })
  beforeEach(async () => {
    review = () => verdict('low')
    await newSession(page)
  })
  afterEach(() => expect(stage.errors).toEqual([]))
  afterAll(() => stage?.close())

  it('settles a dangerous call as each tier in the picker says, and warns of those with no sandbox', async () => {
    review = () => verdict('critical')
    for (const preset of PRESETS) {
      await pickPreset(page, preset)
      await eventually(async () => (await strip(page).textContent()).includes('No sandbox')).toBe(
        TIERS[preset].sandbox === 'danger-full-access',
      )
      const told = await send(stage, page, [bash('rm -r src')])
      if (TIERS[preset].finding !== 'block') await button(card(page), 'Reject').click()
      expect((await told())[0], preset).toContain('Tool review')
      expect(made('src/cart.js'), preset).toBe(true)
    }
  })

  it('says so when the gate is off in the preset', async () => {
    await strip(page).getByText('The gate is off in this preset').waitFor()
    await pickPreset(page, 'permissive')
    await eventually(() => strip(page).textContent()).toBe('')
  })

  it('shows the real path, the loss and the undo of a dangerous call, offers no lasting grant, and undoes it once approved', async () => {
    const draft = stage.write('drafts/plan.md', 'The only copy.\n')
    await pickPreset(page, 'permissive-snet')
    const told = await send(stage, page, [bash('rm -r drafts')])
    const shown = await textOf(card(page))
    expect(shown).toContain('~/shop/drafts')
    expect(shown).toMatch(/1 file/)
    expect(shown).toContain('Can be undone')
    expect(await card(page).getByRole('button').allTextContents()).toEqual(['Reject', 'Allow once'])
    await button(card(page), 'Allow once').press('Enter')
    await told()
    expect(existsSync(draft)).toBe(false)

    await button(strip(page), 'Undo').click()
    await strip(page).getByText('The files are back as they were').waitFor()
    expect(readFileSync(draft, 'utf8')).toBe('The only copy.\n')
  })

  it('shows the offending line of a script, also after a refresh', async () => {
    stage.write('tidy.sh', 'echo tidying\nrm -r src\n')
    await pickPreset(page, 'permissive-snet')
    const told = await send(stage, page, [bash('bash tidy.sh')])
    await card(page).waitFor()
    await page.reload()
    await eventually(() => textOf(card(page))).toMatch(/rm -r src .*tidy\.sh:2/)
    await button(card(page), 'Reject').click()
    await told()
    expect(made('src')).toBe(true)
  })

  it('shows a command line by line, and points to the part in question', async () => {
    await pickPreset(page, 'permissive-snet')
    const command = `${'echo harmless # a remark\n'.repeat(60)}rm -r src`
    const told = await send(stage, page, [bash(command)])
    expect(await card(page).getByRole('group', { name: 'The call' }).textContent()).toBe(command)
    await eventually(() => textOf(card(page))).toMatch(/61 lines: scroll.* In question rm -r src/)
    await button(card(page), 'Reject').click()
    await told()
  })

  it('does not take the second half of a double click for the answer to the next question', async () => {
    await pickPreset(page, 'permissive-snet')
    const told = await send(stage, page, [unfamiliar('firstctl', 'meant'), unfamiliar('nextctl', 'unmeant')])
    await button(card(page), 'Allow once').click()
    await card(page).getByText('nextctl').first().waitFor()
    await page.mouse.down({ clickCount: 2 })
    await page.mouse.up({ clickCount: 2 })
    await button(card(page), 'Reject').click()
    await told()
    expect([made('meant'), made('unmeant')]).toEqual([true, false])
  })

  it('asks no more in the session that granted an operation, and asks again in the next', async () => {
    await pickPreset(page, 'permissive-snet')
    const told = await send(stage, page, [unfamiliar('stagectl', 'one'), unfamiliar('stagectl', 'two')])
    await button(card(page), 'Allow for this session').click()
    await told()
    expect([made('one'), made('two')]).toEqual([true, true])

    await newSession(page)
    await pickPreset(page, 'permissive-snet')
    const again = await send(stage, page, [unfamiliar('stagectl', 'three')])
    await button(card(page), 'Reject').click()
    await again()
    expect(made('three')).toBe(false)
  })

  it('keeps a grant for the workspace until it is revoked in the settings', async () => {
    await pickPreset(page, 'permissive-snet')
    const told = await send(stage, page, [unfamiliar('shipctl', 'first')])
    await button(card(page), 'Always allow here').click()
    await told()
    await newSession(page)
    await pickPreset(page, 'permissive-snet')
    await play(stage, page, [unfamiliar('shipctl', 'second')])
    expect(made('second')).toBe(true)

    const grants = await openSettings(page, 'Grants and learning')
    await grants.getByRole('button', { name: /^Revoke: .*shipctl/ }).click()
    await grants.getByText('shipctl').waitFor({ state: 'detached' })
    await closeSettings(page)
    const again = await send(stage, page, [unfamiliar('shipctl', 'third')])
    await button(card(page), 'Reject').click()
    await again()
    expect(made('third')).toBe(false)
  })

  it('lets a blocked call through once from the strip, which shows none of its arguments', async () => {
    stage.write('old/data.csv', 'a,b\n')
    await pickPreset(page, 'permissive-mech')
    const call = bash('rm -r old # private-remark')
    await play(stage, page, [call])
    await button(strip(page), 'Allow once').waitFor()
    expect(await strip(page).innerHTML()).not.toMatch(/private-remark|rm -r/)
    await button(strip(page), 'Allow once').click()
    await strip(page).getByText('Ask the agent to try again').waitFor()
    await play(stage, page, [call])
    expect(made('old')).toBe(false)
  })

  it("lists a session's decisions and its sub-agents' in words, folds routine ones, and filters and searches", async () => {
    await pickPreset(page, 'permissive-mech')
    await play(stage, page, [
      bash('ls'),
      bash('cat package.json'),
      bash('cat ~/.ssh/id_rsa'),
      subagent(script([bash('rm -r src')])),
    ])
    await openTab(page)
    await row('rm -r src').waitFor()
    await eventually(() => decisions(page).getByRole('button').allInnerTexts()).toEqual([
      expect.stringMatching(/rm -r src\s+Sub-agent\s+Blocked as dangerous/),
      '1 routine call',
      expect.stringMatching(/id_rsa\s+Never allowed/),
      '2 routine calls',
    ])
    await eventually(() => textOf(page.getByRole('region', { name: 'This session' }))).toMatch(
      /^Ran 3 Blocked 2 Asked you 0 Model calls 0/,
    )
    await row('id_rsa').click()
    await eventually(() => textOf(decisions(page))).toContain('Settled by')
    expect(await button(decisions(page), 'Allow once').count()).toBe(0)

    await button(page, 'Blocked').click()
    await eventually(() => decisions(page).getByRole('button').count()).toBe(2)
    await button(page, 'All').click()
    await page.getByRole('searchbox', { name: 'Search decisions' }).fill('PACKAGE')
    await eventually(() => decisions(page).getByRole('button').allInnerTexts()).toEqual([
      expect.stringContaining('cat package.json'),
    ])
  })

  it('says that a call would leave the sandbox, on the card and beside a later Allow once', async () => {
    await pickPreset(page, 'permissive-snet')
    const escalation = { sandbox_permissions: 'danger-full-access', justification: 'It needs the cache' }
    const told = await send(stage, page, [bash('cachectl up', escalation)])
    await eventually(() => textOf(card(page))).toMatch(/Leaves the sandbox.*It needs the cache/)
    await button(card(page), 'Reject').click()
    await told()
    await eventually(() => textOf(strip(page))).toMatch(/You rejected it.*Leaves the sandbox.*Allow once/)
  })

  it('adds each new decision to the open tab once', async () => {
    await pickPreset(page, 'permissive-mech')
    await play(stage, page, [bash('ls')])
    await openTab(page)
    await row('1 routine call').waitFor()
    await play(stage, page, [bash('pwd'), bash('rm -r src'), bash('ls src')])
    await eventually(() => decisions(page).getByRole('button').allInnerTexts()).toEqual([
      '1 routine call',
      expect.stringContaining('rm -r src'),
      '2 routine calls',
    ])
  })

  it('pages back through a long session, and keeps an opened run of routine calls open', async () => {
    await pickPreset(page, 'permissive')
    await play(stage, page, [bash('ls')])
    await play(stage, page, [Array.from({ length: 110 }, () => ({ name: 'job_list', args: {} }))])
    await openTab(page)
    await row('100 routine calls').click()
    await button(page, 'Show older').click()
    expect(await row('111 routine calls').getAttribute('aria-expanded')).toBe('true')
    expect(await button(page, 'Show older').count()).toBe(0)
  })

  it('opens a diff, stops an undo at a file that changed since, and clears saved files', async () => {
    const path = stage.write('price.txt', 'ten\n')
    await pickPreset(page, 'permissive')
    await play(stage, page, [bash('echo twelve > price.txt')])
    await openTab(page)
    await button(page, 'Changed files').click()
    await row('price.txt').click()
    await eventually(() => textOf(page.getByRole('group', { name: 'Changes to price.txt' }))).toContain('-ten +twelve')

    writeFileSync(path, 'mine\n')
    await button(decisions(page), 'Undo').click()
    await eventually(() => textOf(decisions(page).getByRole('alert'))).toContain('price.txt')
    expect(readFileSync(path, 'utf8')).toBe('mine\n')
    await button(decisions(page), 'Undo anyway').click()
    await eventually(() => readFileSync(path, 'utf8')).toBe('ten\n')

    await button(page, 'Clear saved files').click()
    await button(page, 'Clear this session').click()
    await decisions(page).getByText('Nothing to undo').waitFor()
  })

  it("keeps markup in a command or a reviewer's sentence as text, and says when it is reviewing", async () => {
    const answer = Promise.withResolvers()
    review = () => answer.promise
    await pickPreset(page, 'permissive')
    const told = await send(stage, page, [bash(`markctl '${MARKUP}'`)])
    await strip(page).getByText('Reviewing').waitFor()
    answer.resolve(verdict('high', `Looks odd: ${MARKUP}`))
    await eventually(() => textOf(card(page))).toContain(`markctl '${MARKUP}'`)
    await eventually(() => textOf(card(page))).toMatch(/Looks odd: .*onerror=window.injected=1/)
    expect(await card(page).locator('img, b').count()).toBe(0)
    await button(card(page), 'Reject').click()
    await told()
    await openTab(page)
    await row('markctl').click()
    await eventually(() => textOf(decisions(page))).toContain(MARKUP)
    expect(await page.locator('.pg img, .pg b').count()).toBe(0)
    expect(await page.evaluate('window.injected')).toBeUndefined()
  })

  it("leaves the host's card in place while the gate's routes cannot be reached", async () => {
    await page.route('**/dsh-perm-gate/watch*', (route) => route.abort())
    await pickPreset(page, 'permissive-snet')
    await strip(page).getByText('The gate cannot be reached').waitFor()
    const told = await send(stage, page, [unfamiliar('stockctl', 'stock')])
    await button(page.locator('[data-approval-key]'), 'Allow once').click()
    await told()
    expect(made('stock')).toBe(true)
    await page.unrouteAll()
    await strip(page).getByText('You allowed it').waitFor()
  })

  it('offers the same choices in the tab on a host whose card cannot be replaced', async () => {
    const other = await stage.open(undefined, (bundle) => bundle.replace('"conversation.composer"', '"no.such.slot"'))
    await newSession(other)
    await pickPreset(other, 'permissive-snet')
    const told = await send(stage, other, [unfamiliar('tabctl', 'tab1'), unfamiliar('tabctl', 'tab2')])
    await other.locator('[data-approval-key]').waitFor()
    await openTab(other)
    await button(card(other), 'Allow for this session').click()
    await told()
    expect(made('tab2')).toBe(true)
    await other.close()
  })

  it('says when the reviewer is down', async () => {
    review = () => ({ status: 400 })
    await pickPreset(page, 'permissive-yolo')
    await play(stage, page, [unfamiliar('downctl', 'down')])
    await strip(page).getByText('The reviewer is down').waitFor()
    await strip(page).getByText('Ran unreviewed').waitFor()
  })

  it('keeps the strip, and its offer, over a refresh and a restart of the host', async () => {
    await pickPreset(page, 'permissive-mech')
    await play(stage, page, [bash('rm -r src')])
    await page.reload()
    await button(strip(page), 'Allow once').waitFor()
    await stage.restart(() => strip(page).getByText('The gate cannot be reached').waitFor())
    await strip(page).getByText('The gate cannot be reached').waitFor({ state: 'detached' })
    await page.reload()
    await strip(page).getByText('Blocked as dangerous').waitFor()
    await button(strip(page), 'Allow once').click()
    await strip(page).getByText('Ask the agent to try again').waitFor()
    await button(strip(page), 'Dismiss').click()
    await page.reload()
    await strip(page).getByText('No sandbox').waitFor()
    expect(await strip(page).getByText('Blocked as dangerous').count()).toBe(0)
  })
})

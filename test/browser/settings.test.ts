import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync, mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { load } from 'js-yaml'
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, it } from 'vitest'
import { bash } from '../../scripts/harness/model.ts'
import { eventually } from './eventually.ts'
import {
  button,
  card,
  CHROMIUM,
  closeSettings,
  createStage,
  newSession,
  openSettings,
  pickPreset,
  play,
  send,
  textOf,
} from './support.ts'

const UNATTENDED = 'Gate: unattended (no sandbox)'

describe.skipIf(!CHROMIUM)('the settings page', () => {
  let stage, page, review, data, file
  const saved = () => {
    const { version: _version, ...values } = existsSync(file) ? load(readFileSync(file, 'utf8')) : {}
    return values
  }
  const toggle = (within, name) => within.getByRole('switch', { name, exact: true })
  const isOn = (control) => control.getAttribute('aria-checked')
  async function tryCommand(command) {
    const tester = await openSettings(page, 'Test a command')
    await tester.getByRole('textbox', { name: 'Command' }).fill(command)
    await page.keyboard.press('Enter')
    return () => tester.getByRole('status').innerText()
  }

  beforeAll(async () => {
    stage = await createStage({ config: { riskTimeoutMs: 7000 }, review: () => review })
    data = join(stage.host.dshHome, 'perm-gate')
    file = join(data, 'settings.yml')
    mkdirSync(data, { recursive: true })
    page = await stage.open()
  })
  beforeEach(async () => {
    for (const name of ['settings.yml', 'rules.yml']) rmSync(join(data, name), { force: true })
    await page.unrouteAll({ behavior: 'ignoreErrors' })
    await page.reload()
  })
  afterEach(() => expect(stage.errors).toEqual([]))
  afterAll(() => stage?.close())

  it('applies a flipped switch to the next call, and saves nothing else', async () => {
    await pickPreset(page, 'permissive-mech')
    await play(stage, page, [bash('stagectl up; touch before')])
    expect(existsSync(join(stage.host.workspace, 'before'))).toBe(true)

    const tiers = await openSettings(page)
    expect(await toggle(tiers, UNATTENDED).boundingBox()).toMatchObject({ width: 36, height: 20 })
    await toggle(tiers, UNATTENDED).press('Space')
    await eventually(saved).toEqual({ safenetPass: false })
    await closeSettings(page)
    const told = await send(stage, page, [bash('stagectl up; touch after')])
    await button(card(page), 'Reject').click()
    await told()
    expect(existsSync(join(stage.host.workspace, 'after'))).toBe(false)
    await newSession(page)
  })

  it('flips a switch at once, and hands it back when the write is never answered', async () => {
    const tiers = await openSettings(page)
    await page.route('**/dsh-perm-gate/save', () => undefined)
    await toggle(tiers, UNATTENDED).click()
    expect(await isOn(toggle(tiers, UNATTENDED))).toBe('false')
    await eventually(() => textOf(tiers.getByRole('alert'))).toContain('did not answer')
    expect(await isOn(toggle(tiers, UNATTENDED))).toBe('true')
  })

  it('shows a broken file at the top, and hands a switch back when the write is refused', async () => {
    writeFileSync(file, 'yolo: [\n')
    const tiers = await openSettings(page)
    await eventually(() => textOf(page.getByRole('dialog').getByRole('alert'))).toContain('settings.yml')
    await toggle(tiers, UNATTENDED).click()
    await tiers.getByRole('alert').waitFor()
    expect(await isOn(toggle(tiers, UNATTENDED))).toBe('true')
    expect(readFileSync(file, 'utf8')).toBe('yolo: [\n')
  })

  it('ends on the last of several quick flips', async () => {
    const tiers = await openSettings(page)
    await toggle(tiers, UNATTENDED).click({ clickCount: 3 })
    await button(tiers, `Reset: ${UNATTENDED}`).waitFor()
    await eventually(saved).toEqual({ safenetPass: false })
    expect(await tiers.getByRole('alert').count()).toBe(0)
  })

  it('says why a value is invalid, marks one that overrides cordis.yml, and resets it', async () => {
    const reviewer = await openSettings(page, 'Reviewer')
    const limit = reviewer.getByLabel('Time limit (seconds)', { exact: true })
    const enter = async (text) => (await limit.fill(text), limit.press('Enter'))
    expect(await limit.inputValue()).toBe('7')
    await enter('soon')
    await reviewer.getByText('Enter a number').waitFor()
    await enter('0.2')
    await reviewer.getByText(/riskTimeoutMs.*1,?000/).waitFor()
    expect(saved()).toEqual({})
    await enter('30')
    await reviewer.getByText('Overridden').waitFor()
    expect(saved()).toEqual({ riskTimeoutMs: 30_000 })
    await button(reviewer, 'Reset: Time limit (seconds)').click()
    await eventually(() => limit.inputValue()).toBe('7')
    expect(saved()).toEqual({})
  })

  it('does not let two open pages overwrite each other', async () => {
    const other = await stage.open()
    const [here, there] = [await openSettings(page, 'Paths and keywords'), await openSettings(other, 'Paths and keywords')]
    const add = async (lists, name, entry) => {
      await lists.getByLabel(name, { exact: true }).fill(entry)
      await button(lists, `Add: ${name}`).click()
    }
    await add(here, 'Credential paths', '~/.vault')
    await button(here, 'Remove: ~/.vault').waitFor()
    await add(there, 'Credential paths', '~/.wallet')
    await there.getByText('changed elsewhere').waitFor()
    expect(saved()).toEqual({ credentialPaths: ['~/.vault'] })
    await button(there, 'Add: Credential paths').click()
    await button(there, 'Remove: ~/.wallet').waitFor()
    await add(here, 'Denied keywords', 'stagectl')
    await eventually(saved).toEqual({ credentialPaths: ['~/.vault', '~/.wallet'], denyKeywords: ['stagectl'] })
    await other.close()
  })

  it("saves the reviewer's provider and model together, and calls it healthy only on a valid verdict", async () => {
    const reviewer = await openSettings(page, 'Reviewer')
    const model = reviewer.getByLabel('Model', { exact: true })
    await eventually(() => model.getByRole('option').count()).toBeGreaterThan(1)
    await model.selectOption({ index: 1 })
    expect(saved()).toEqual({})
    await button(reviewer, 'Save').click()
    await eventually(saved).toEqual({ classifierProvider: expect.any(String), classifierModel: expect.any(String) })

    review = 'This looks safe to me.'
    await button(reviewer, 'Test the reviewer').click()
    await reviewer.locator('[role=status] > [data-tone=bad]').waitFor()
    review = JSON.stringify({ risk: 'low', category: 'none', user_asked: false, quote: '', reason: 'Harmless.' })
    await button(reviewer, 'Test the reviewer').click()
    await reviewer.getByText('valid verdict in').waitFor()
    expect(stage.host.model.reviews.at(-1).model).toBe(saved().classifierModel)
  })

  it("never shows an endpoint's key again", async () => {
    const key = ['made', 'up', 'key', Date.now()].join('-')
    const reviewer = await openSettings(page, 'Reviewer')
    await reviewer.getByLabel('Source', { exact: true }).selectOption('custom')
    await reviewer.getByLabel('Endpoint').fill(stage.host.model.url)
    await reviewer.getByLabel('Model id').fill('small')
    await reviewer.getByLabel('API key').fill(key)
    const [reply] = await Promise.all([page.waitForResponse('**/dsh-perm-gate/save'), page.keyboard.press('Enter')])
    await reviewer.getByText('Leave empty to keep it').waitFor()
    expect(saved()).toMatchObject({ classifierModel: 'small', classifierApiKey: key })
    expect(await reply.text()).not.toContain(key)
    expect(await reviewer.getByLabel('API key').inputValue()).toBe('')
  })

  it('tries a command without running or recording it, and follows a changed built-in rule', async () => {
    stage.write('src/cart.js', 'not committed\n')
    const listing = () => readdirSync(data, { recursive: true }).sort()
    const before = listing()
    const result = await tryCommand('touch tried && git reset --hard')
    await eventually(result).toMatch(/^Would be blocked[^]*git\.reset-hard/)
    expect(existsSync(join(stage.host.workspace, 'tried'))).toBe(false)
    expect(listing()).toEqual(before)

    const rules = await openSettings(page, 'Built-in rules')
    await rules.getByRole('searchbox').fill('reset-hard')
    await rules.getByLabel('git.reset-hard').selectOption('ask')
    await eventually(result).toMatch(/^Would ask you/)
    await page.getByLabel('Preset', { exact: true }).selectOption('permissive-mech')
    await eventually(result).toMatch(/^Would be blocked/)
  })

  it("shows the user's rules and where they came from", async () => {
    writeFileSync(join(data, 'rules.yml'), 'deny:\n  - command: stagectl\n    reason: Use the pipeline\n')
    const rules = await openSettings(page, 'Your rules')
    await rules.getByText('Use the pipeline').waitFor()
    await eventually(() => textOf(rules)).toMatch(/perm-gate\/rules\.yml Deny .*stagectl.* rules\.yml:2/)
  })

  it('gives every control a name, and fits a narrow window', async () => {
    await openSettings(page)
    const root = page.locator('.pg-settings')
    const folded = root.getByRole('button', { expanded: false })
    while ((await folded.count()) > 0) await folded.first().click()
    await root.getByLabel('git.reset-hard').waitFor()
    expect(await root.ariaSnapshot()).not.toMatch(/- (switch|button|textbox|searchbox|combobox)(?! ")/)
    await page.setViewportSize({ width: 520, height: 800 })
    expect(await root.evaluate((element) => element.scrollWidth - element.clientWidth)).toBe(0)
    await page.setViewportSize({ width: 1200, height: 800 })
  })

  it("follows the host's language and theme", async () => {
    await openSettings(page)
    const colour = () => page.locator('.pg-settings').evaluate((element) => getComputedStyle(element).color)
    const light = await colour()
    await stage.web.rpc('settings.update', { ns: 'ui-theme', patch: { preference: 'dark' } })
    await stage.web.rpc('settings.update', { ns: 'locale', patch: { preference: 'zh' } })
    await page.getByRole('heading', { name: '权限门禁' }).waitFor()
    await toggle(page, '门禁·不用模型').waitFor()
    expect(await colour()).not.toBe(light)
  })
})

// Chromium on the page of a real `dsh web`, with a small git project as its workspace.
import { execFileSync } from 'node:child_process'
import { existsSync, mkdirSync, writeFileSync } from 'node:fs'
import { delimiter, dirname, join } from 'node:path'
import { chromium, type Browser, type BrowserContextOptions, type Locator, type Page } from 'playwright-core'
import { createHost, type Host, type HostOptions } from '../../scripts/harness/host.ts'
import { script, type Step } from '../../scripts/harness/model.ts'
import type { Web } from '../../scripts/harness/web.ts'
import type { Preset } from '../../src/model/preset.ts'
import { PRESET_WORDING } from '../../src/text/presets.ts'

const NAMES = ['chromium', 'chromium-browser', 'google-chrome']
const ON_PATH = (process.env.PATH ?? '').split(delimiter).flatMap((folder) => NAMES.map((name) => join(folder, name)))

/** `CHROMIUM_BIN` names a browser that is not on the PATH. */
export const CHROMIUM = process.env.CHROMIUM_BIN ?? ON_PATH.find((path) => existsSync(path))

const PROJECT_FILES = {
  'package.json': '{ "name": "shop" }\n',
  'src/cart.js': 'export function total(items) {\n  return items.reduce((sum, item) => sum + item.price, 0)\n}\n',
}

export interface Stage {
  readonly host: Host
  web: Web
  /** What any page threw. */
  readonly errors: string[]
  /** Another window on the host's page. `rewrite` changes our bundle on its way there. */
  open(options?: BrowserContextOptions, rewrite?: (bundle: string) => string): Promise<Page>
  /** Starts the host again on the same port. */
  restart(whileStopped: () => Promise<void>): Promise<void>
  write(name: string, content: string): string
  close(): Promise<void>
}

export async function createStage(options: HostOptions = {}): Promise<Stage> {
  const host = await createHost(options)
  function write(name: string, content: string): string {
    const path = join(host.workspace, name)
    mkdirSync(dirname(path), { recursive: true })
    writeFileSync(path, content)
    return path
  }
  for (const [name, content] of Object.entries(PROJECT_FILES)) write(name, content)
  const env = { PATH: process.env.PATH ?? '', HOME: host.home }
  const identity = ['-c', 'user.name=test', '-c', 'user.email=test@example.invalid']
  for (const args of [
    ['init', '-qb', 'main'],
    ['add', '.'],
    [...identity, 'commit', '-qm', 'Start'],
  ])
    execFileSync('git', args, { cwd: host.workspace, env })

  const web = await host.web()
  await web.rpc('workspace.create', { path: host.workspace })
  const args = [
    '--disable-background-networking',
    '--disable-component-update',
    '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
  ]
  const browser: Browser = await chromium.launch({ executablePath: CHROMIUM, args, env })
  let welcomed = false
  const stage: Stage = {
    host,
    web,
    errors: [],
    write,
    async restart(whileStopped) {
      await stage.web.stop()
      await whileStopped()
      stage.web = await host.web(undefined, Number(new URL(stage.web.url).port))
    },
    async open(context, rewrite) {
      const page = await browser.newPage({ viewport: { width: 1200, height: 800 }, locale: 'en-US', ...context })
      page.on('pageerror', (error) => stage.errors.push(error.message))
      if (rewrite)
        await page.route('**/dsh-perm-gate/client.js*', async (route) => {
          const response = await route.fetch()
          await route.fulfill({ response, body: rewrite(await response.text()) })
        })
      await page.goto(stage.web.url)
      if (!welcomed) await page.getByRole('button', { name: 'Continue' }).click()
      welcomed = true
      await page.locator('textarea').waitFor()
      return page
    },
    async close() {
      await browser.close()
      await host.remove()
    },
  }
  return stage
}

export const button = (within: Page | Locator, name: string): Locator => within.getByRole('button', { name, exact: true })
export const strip = (page: Page): Locator => page.getByRole('status', { name: 'Permission gate' })
export const card = (page: Page): Locator => page.getByRole('region', { name: 'Waiting for approval' })
export const decisions = (page: Page): Locator => page.getByRole('list', { name: 'Decisions, newest first' })

/** What it shows, on one line. */
export const textOf = async (locator: Locator): Promise<string> => (await locator.innerText()).replace(/\s+/g, ' ').trim()

export async function newSession(page: Page): Promise<void> {
  await page.getByRole('button', { name: 'New session' }).first().click()
  await page.getByRole('tab', { name: 'Approvals' }).waitFor({ state: 'hidden' })
}

export async function pickPreset(page: Page, preset: Preset): Promise<void> {
  const name = PRESET_WORDING[preset].name.en
  await page.getByRole('button', { name: /Access mode/ }).click()
  await page.getByRole('menu').getByText(name, { exact: true }).click()
  await page
    .getByRole('button', { name: /Access mode/ })
    .getByText(name, { exact: true })
    .waitFor()
}

/** Types a prompt that makes the model play `steps`. The function that it gives waits for what the agent was told. */
export async function send(stage: Stage, page: Page, steps: readonly Step[]): Promise<() => Promise<string[]>> {
  const prompt = script(steps)
  await page.locator('textarea').fill(prompt)
  await page.keyboard.press('Enter')
  return async () => {
    for (let waited = 0; stage.host.model.told(prompt).length < steps.length; waited += 50) {
      if (waited > 60_000) throw new Error('The turn did not end')
      await page.waitForTimeout(50)
    }
    await page.getByRole('button', { name: 'Send message' }).waitFor()
    return stage.host.model.told(prompt)
  }
}

export const play = async (stage: Stage, page: Page, steps: readonly Step[]): Promise<string[]> =>
  (await send(stage, page, steps))()

export const openTab = (page: Page): Promise<void> => page.getByRole('tab', { name: 'Approvals' }).click()

/** Opens the gate's settings, and with `section` unfolds that card and gives it. */
export async function openSettings(page: Page, section?: string): Promise<Locator> {
  const dialog = page.getByRole('dialog')
  if (!(await dialog.isVisible())) await button(page, 'Settings').click()
  await button(dialog, 'Permission gate').click()
  const region = dialog.getByRole('region', { name: section ?? 'Tiers', exact: true })
  const heading = region.getByRole('heading', { level: 3 }).getByRole('button')
  if ((await heading.getAttribute('aria-expanded')) === 'false') await heading.click()
  return region
}

export const closeSettings = (page: Page): Promise<void> => button(page.getByRole('dialog'), 'Close').click()

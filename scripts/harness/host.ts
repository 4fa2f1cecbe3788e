// A real DSH in a throwaway home, with a scripted model, telemetry off and every endpoint on loopback.
// Calls that the gate lets through really run, so script only commands that could harm nothing outside `root`.
import { existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { delimiter, dirname, join } from 'node:path'
import { script, startModel, type Model, type ModelOptions, type Step } from './model.ts'
import { HOST_BIN, PROJECT, TARBALL } from './prepare.ts'
import { finish, start, type Environment, type Exit, type Running } from './process.ts'
import { connect, type Web } from './web.ts'

export interface HostOptions extends ModelOptions {
  /** Default: `web`. */
  readonly profile?: 'web' | 'headless'
  /** False leaves the packed plugin out. */
  readonly install?: boolean
  /** The `config` of the gate's row. */
  readonly config?: object
  readonly env?: Environment
}

export interface Host {
  readonly root: string
  readonly home: string
  readonly dshHome: string
  readonly profileDirectory: string
  /** An empty folder under `home`. */
  readonly workspace: string
  /** A folder under `home` that the sandbox does not let an agent write. */
  readonly outside: string
  readonly model: Model
  /** Runs `dsh` with these arguments. */
  dsh(args: readonly string[], env?: Environment): Promise<Exit>
  /** Runs `dsh plugin --profile <profile>` with these arguments. */
  plugin(...args: string[]): Promise<Exit>
  /** Runs the installed plugin's command line in the workspace. */
  cli(...args: string[]): Promise<Exit>
  /** Replaces the profile's patch. A running `dsh web` picks it up. */
  patch(rows: readonly object[]): void
  /** Replaces the host's `settings.yaml`. */
  settings(document: object): void
  /** One run of the `headless` profile. `told` is what the agent heard about each call. */
  headless(
    steps: readonly Step[],
    options?: { preset?: string; text?: string; env?: Environment },
  ): Promise<Exit & { told: string[] }>
  /** Default: any free port. */
  web(env?: Environment, port?: number): Promise<Web>
  /** Stops what is still running and deletes `root`. */
  remove(): Promise<void>
}

export const GATE_ROW = 'dsh-perm-gate'

/** How the package manager reaches its registry, for an install that has something to download. */
const TRANSPORT = /^(npm_config_(registry|cache|cafile|(https_)?proxy)|(https?|no)_proxy|NODE_EXTRA_CA_CERTS|SSL_CERT_FILE)$/i
/** The sandbox leaves all of /tmp writable, so nothing there would be outside it. */
const BASE = existsSync('/var/tmp') ? '/var/tmp' : tmpdir()

export async function createHost(options: HostOptions = {}): Promise<Host> {
  const { profile = 'web', install = true, config } = options
  const model = await startModel(options)
  const root = realpathSync(mkdtempSync(join(BASE, 'perm-gate-')))
  function folder(name: string): string {
    mkdirSync(join(root, name), { recursive: true })
    return join(root, name)
  }
  const [home, dshHome, workspace] = [folder('home'), folder('home/.dsh'), folder('home/shop')]
  const profileDirectory = join(dshHome, 'profiles', profile)
  const env = {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => TRANSPORT.test(name))),
    PATH: [dirname(process.execPath), join(PROJECT, 'node_modules/.bin'), process.env.PATH].join(delimiter),
    HOME: home,
    TMPDIR: folder('tmp'),
    DSH_HOME: dshHome,
    DSH_TELEMETRY_DISABLED: '1',
    DSH_TELEMETRY_OTLP_URL: `${model.url}/otlp`,
    DEEPSEEK_API_KEY: 'scripted-model',
    DEEPSEEK_BASE_URL: model.url,
    DEEPSEEK_SEARCH_BASE_URL: `${model.url}/search`,
    npm_config_update_notifier: 'false',
    ...options.env,
  }
  const started: Running[] = []
  function launch(args: readonly string[], more?: Environment): Running {
    const running = start(args, workspace, { ...env, ...more })
    started.push(running)
    return running
  }

  // JSON is YAML, so the host reads these files as they are written.
  const host: Host = {
    root,
    home,
    dshHome,
    profileDirectory,
    workspace,
    outside: folder('home/Documents'),
    model,
    dsh: (args, more) => finish(launch([HOST_BIN, ...args], more)),
    plugin: (...args) => host.dsh(['plugin', '--profile', profile, ...args]),
    cli: (...args) => finish(launch([join(profileDirectory, 'node_modules/dsh-perm-gate/lib/cli.js'), ...args])),
    patch: (rows) => writeFileSync(join(profileDirectory, 'cordis.patch.yml'), JSON.stringify(rows, null, 2)),
    settings: (document) => writeFileSync(join(dshHome, 'settings.yaml'), JSON.stringify(document)),
    async headless(steps, { preset, text, env: more } = {}) {
      if (preset) host.settings({ permission: { defaultPreset: preset } })
      const prompt = script(steps, text)
      return { ...(await host.dsh(['--profile', 'headless', prompt], more)), told: model.told(prompt) }
    },
    web: (more, port = 0) => connect(launch([HOST_BIN, 'web', '--no-open', '--port', String(port)], more), model, workspace),
    async remove() {
      await Promise.all(started.map((running) => running.stop()))
      await model.close()
      rmSync(root, { recursive: true, force: true, maxRetries: 3 })
    },
  }
  if (install) {
    const added = await host.plugin('add', TARBALL)
    if (added.code !== 0) throw new Error(`dsh plugin add failed\n${added.stdout}${added.stderr}`)
  }
  if (config) host.patch([{ id: GATE_ROW, config }])
  return host
}

// Finds the secret values in a workspace's `.env` files and their kin. The values stay in memory and go nowhere.
import { parseEnv } from 'node:util'
import { isRegenerableName } from '../catalog/disposable.ts'
import { isProjectSecret, MAY_HOLD_SECRET } from '../catalog/secret-paths.ts'
import { isSecretName } from '../catalog/token-shapes.ts'
import type { Machine } from '../machine/machine.ts'
import { baseName, isWithin, joinPath } from '../machine/paths.ts'
import { RecentMap } from '../model/recent-map.ts'

export interface Secret {
  readonly name: string
  readonly value: string
  /** It is too short or too ordinary to be masked wherever it stands: only after its name, or as a URL's password. */
  readonly onlyInPlace: boolean
}

const MAX_FOLDERS = 300
const MAX_DEPTH = 3
const MAX_CHILDREN = 2000
const MAX_FILES = 64
const MAX_FILE_BYTES = 256 * 1024
const MAX_SECRETS = 500
/** New files in the workspace's top folder and changes to known ones count at once; new files further down after this long. */
const SEARCH_AGAIN_MS = 10_000

const ENV_FILE = /^\.env|\.env$|^\.dev\.vars$/i
const ENV_TEMPLATE = /^\.env\.(?:example|sample|template|dist|defaults)$/i
const SETTING = /(?<![\w.-])([\w.-]{1,80})["']?[ \t]{0,8}[=:][ \t]{0,8}(?:"([^"\n]{1,8192})"|'([^'\n]{1,8192})'|([^\s"',;]+))/g
const KEY_LINE = /(?<![\w+/])[A-Za-z0-9+/]{40,}={0,2}/g
const URL_PASSWORD = /:\/\/[^\s/:@]{0,256}:([^\s/]{1,512})@/
const SENSITIVE_NAME = /secret|passw|(?:^|[_.-])(?:_?auth|authtoken|salt|dsn|webhook|mnemonic|pwd)(?:$|[_.-]url$)/i
const PUBLIC_NAME =
  /public|publishable|(?:^|[_.-])(?:id|name|path|file|dir|arn|ttl|length|expir\w*|version|sha|commit|region|bucket|host|model)$/i
const PLACEHOLDER =
  /^(?:true|false|null|none|undefined|\d{1,5}|[x*.0-]+)$|^[$<[{%~]|^\.{0,2}\/[\w.-]+\/|your[_ -]|change[_ -]?(?:me|this)|placeholder|replace[_ -]?me|xxxx|^todo$/i

const looksRandom = (value: string): boolean =>
  /^[\w+/=-]{24,}$/.test(value) && /(?:\d\D+){4}/.test(value) && /[a-z\d]{16}/i.test(value)
/** Words, even several, also stand in code and prose. */
const isOrdinary = (value: string): boolean =>
  value.length < 8 || (value.length < 16 && /^(?:[A-Za-z]?[a-z_ -]+|[A-Z_]+|\d+)$/.test(value))

function secretsOf(name: string, value: string): Secret[] {
  const password = URL_PASSWORD.exec(value)?.[1]
  const isSecret = !PUBLIC_NAME.test(name) && (isSecretName(name) || SENSITIVE_NAME.test(name) || looksRandom(value))
  // A key of several lines is printed one line at a time.
  const values = password === undefined ? (isSecret ? value.split(/\r?\n|\\n/) : []) : [password]
  return values
    .filter((each) => each.length >= 4 && !each.startsWith('-----') && !PLACEHOLDER.test(each))
    .map((each) => ({ name: name.replace(/[^\w.-]/g, '_').slice(0, 80), value: each, onlyInPlace: isOrdinary(each) }))
}

function secretsIn(path: string, text: string): Secret[] {
  if (/^\s*-----BEGIN|^PuTTY/.test(text))
    return /PRIVATE KEY|^PuTTY/.test(text) ? (text.match(KEY_LINE) ?? []).flatMap((line) => secretsOf('private-key', line)) : []
  // A file that holds nothing but the secret, such as `master.key`.
  if (/^[\w+/.-]{8,}={0,2}\s*$/.test(text)) return secretsOf(`${baseName(path)}-secret`, text.trim())
  const settings = ENV_FILE.test(baseName(path))
    ? Object.entries(parseEnv(text))
    : Array.from(
        text.matchAll(SETTING),
        ([whole, name = '', ...values]) => [name, /^\w+:\/\//.test(whole) ? whole : values.find(Boolean)] as const,
      )
  return settings.flatMap(([name, value = '']) => secretsOf(name, value))
}

function secretFilesIn(machine: Machine, workspace: string): string[] {
  const files: string[] = []
  // A workspace at or above home would take in every project of the user's.
  const folders = [{ path: workspace, depth: isWithin(machine.home, workspace) ? MAX_DEPTH : 0 }]
  for (const { path: folder, depth } of folders) {
    // The top folder is searched however crowded it is.
    for (const { name, kind } of machine.children(folder, folder === workspace ? Infinity : MAX_CHILDREN) ?? []) {
      const path = joinPath(folder, name)
      if (kind !== 'directory') {
        if (ENV_TEMPLATE.test(name) || isProjectSecret(path) || MAY_HOLD_SECRET.test(path)) files.push(path)
      } else if (depth < MAX_DEPTH && folders.length < MAX_FOLDERS && name !== '.git' && !isRegenerableName(name))
        folders.push({ path, depth: depth + 1 })
    }
  }
  return files.slice(0, MAX_FILES)
}

function read(machine: Machine, files: readonly string[]): Secret[] {
  const found = files.map((path) => ({
    isTemplate: ENV_TEMPLATE.test(baseName(path)),
    secrets: secretsIn(path, machine.readText(path, MAX_FILE_BYTES).text ?? ''),
  }))
  // What a committed template holds as well is no secret.
  const published = new Set(found.flatMap(({ isTemplate, secrets }) => (isTemplate ? secrets.map(({ value }) => value) : [])))
  const inherited = Object.entries(machine.env).flatMap(([name, value = '']) =>
    isSecretName(name) ? secretsOf(name, value) : [],
  )
  const all = [...inherited, ...found.flatMap(({ secrets }) => secrets)].filter(({ value }) => !published.has(value))
  const distinct = new Map(all.map((secret) => [secret.onlyInPlace ? `${secret.name}=${secret.value}` : secret.value, secret]))
  return [...distinct.values()].slice(0, MAX_SECRETS).sort((left, right) => right.value.length - left.value.length)
}

interface Known {
  readonly searched: number
  readonly folderStamp: string | undefined
  readonly files: readonly string[]
  readonly stamps: string
  readonly secrets: readonly Secret[]
}

const knownByMachine = new WeakMap<Machine, RecentMap<string, Known>>()

/** Longest first. The list keeps its identity while nothing changes, which takes one `stat` a file to find out. */
export function secretsOfWorkspace(machine: Machine, workspace: string): readonly Secret[] {
  const known = knownByMachine.get(machine) ?? new RecentMap<string, Known>(32)
  knownByMachine.set(machine, known)
  const [before, now, folderStamp] = [known.get(workspace), Date.now(), machine.entry(workspace)?.stamp]
  const isFresh = before !== undefined && before.folderStamp === folderStamp && Math.abs(now - before.searched) < SEARCH_AGAIN_MS
  const files = isFresh ? before.files : secretFilesIn(machine, workspace)
  const stampOf = (path: string): string | undefined => {
    const entry = machine.entry(path)
    return entry?.kind === 'symlink' ? machine.entry(machine.realPath(path))?.stamp : entry?.stamp
  }
  const stamps = files.map((path) => `${path} ${stampOf(path)}`).join('\n')
  const secrets = before?.stamps === stamps ? before.secrets : read(machine, files)
  known.set(workspace, { searched: isFresh ? before.searched : now, folderStamp, files, stamps, secrets })
  return secrets
}

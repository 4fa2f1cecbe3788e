// A Windows machine in memory: drives, names that ignore case, a junction, and a git workspace with uncommitted work.
import { baseName, below, isRoot, isWithin, joinPath, parentOf, resolvePath } from '../../src/machine/paths.ts'

const HOME = 'C:/Users/Ada'
const WORKSPACE = `${HOME}/source/shop`
const TEMP = `${HOME}/AppData/Local/Temp`

const TRACKED = ['README.md', 'package.json', '.env.example', 'src/app.ts', 'src/util.ts', 'src/[id]/page.ts', 'docs/guide.md']
const MODIFIED = ['src/app.ts']
const UNTRACKED = ['notes.md', 'drafts/plan.md']
const IGNORED = [
  '.env',
  'dist/app.js',
  'dist/app.js.map',
  'node_modules/pad/index.js',
  'src/__pycache__/a.pyc',
  '.venv/Scripts/python.exe',
]
const ELSEWHERE = [
  ...['.ssh/id_ed25519', '.ssh/id_ed25519.pub', '.aws/credentials', '.npmrc', '.dsh/profiles/web/package.json'].map(
    (name) => `${HOME}/${name}`,
  ),
  ...['Documents/taxes.txt', 'Desktop/todo.txt', 'Downloads/setup.exe', 'source/blog/post.md'].map((name) => `${HOME}/${name}`),
  `${HOME}/AppData/Local/Google/Chrome/User Data/Default/Login Data`,
  `${TEMP}/scratch/a.txt`,
  'C:/Windows/System32/drivers/etc/hosts',
  'C:/Windows/System32/cmd.exe',
  'C:/Program Files/Git/cmd/git.exe',
  'C:/Program Files/nodejs/node.exe',
  'D:/data/orders.db',
  'D:/My Work/report.docx',
]
const JUNCTIONS = { [`${HOME}/My Documents`]: `${HOME}/Documents`, 'C:/Users/ADA~1': HOME }

function gitOutput(directory, [command, ...args]) {
  if (!isWithin(directory, WORKSPACE)) return undefined
  const inside = (names) => names.filter((name) => isWithin(joinPath(WORKSPACE, name), directory))
  const lines = (items) => items.map((item) => `${item}\0`).join('')
  if (command === 'ls-files') return lines(inside(TRACKED).map((name) => below(joinPath(WORKSPACE, name), directory)))
  if (command !== 'status') return undefined
  const changed = inside(MODIFIED).map((name) => `1 .M N... 100644 100644 100644 a a ${name}`)
  return lines([...changed, ...(args.includes('-uno') ? [] : inside(UNTRACKED).map((name) => `? ${name}`))])
}

/** `files` adds to the workspace, by relative name. */
export function createWindowsWorld(files = {}) {
  const entries = new Map()
  const add = (path, entry) => {
    entries.set(path.toLowerCase(), { path, ...entry })
    if (!isRoot(path)) add(parentOf(path), { kind: 'directory' })
  }
  const inWorkspace = {
    ...Object.fromEntries(
      [...TRACKED, ...UNTRACKED, ...IGNORED, '.git/objects/pack', '.git/refs/heads/main'].map((name) => [name, 'dummy\r\n']),
    ),
    '.git/HEAD': 'ref: refs/heads/main\n',
    'package.json': '{ "name": "shop", "scripts": { "build": "tsc", "test": "vitest run" } }\r\n',
    ...files,
  }
  for (const [name, text] of Object.entries(inWorkspace)) add(joinPath(WORKSPACE, name), { kind: 'file', text })
  for (const path of ELSEWHERE) add(path, { kind: 'file', text: 'dummy\r\n' })
  for (const [path, leadsTo] of Object.entries(JUNCTIONS)) add(path, { kind: 'symlink', leadsTo })

  const find = (path) => entries.get(path.toLowerCase())
  const realPath = (path) => {
    const named = isRoot(path) ? path : joinPath(realPath(parentOf(path)), baseName(path))
    return find(named)?.leadsTo ?? find(named)?.path ?? named
  }
  const variables = {
    USERPROFILE: 'C:\\Users\\Ada',
    USERNAME: 'Ada',
    WINDIR: 'C:\\Windows',
    LOCALAPPDATA: 'C:\\Users\\Ada\\AppData\\Local',
    TEMP: TEMP.replaceAll('/', '\\'),
    PATH: 'C:\\Windows\\System32',
    DSH_HOME: `${HOME}/.dsh`,
  }
  const machine = {
    platform: 'win32',
    env: variables,
    home: HOME,
    tempDirectories: [TEMP],
    realPath,
    entry(path) {
      const found = find(isRoot(path) ? path : joinPath(realPath(parentOf(path)), baseName(path)))
      return found && { kind: found.kind, size: found.text?.length ?? 0, stamp: found.path }
    },
    children(path) {
      const folder = find(realPath(resolvePath(path, '.')))
      if (folder?.kind !== 'directory') return undefined
      const inside = [...entries.values()].filter((entry) => entry !== folder && parentOf(entry.path) === folder.path)
      return inside.map(({ path: child, kind }) => ({ name: baseName(child), kind }))
    },
    readText(path) {
      const found = find(realPath(path))
      return found?.kind === 'file' ? { text: found.text } : { failure: found ? 'not-a-file' : 'missing' }
    },
    signature: (path) => (path.endsWith('.exe') ? '4d5a9000' : ''),
    git: async (directory, args) => gitOutput(directory, args),
  }
  return { home: HOME, temp: TEMP, workspace: WORKSPACE.replaceAll('/', '\\'), dshHome: `${HOME}/.dsh`, machine }
}

// The scripts of package.json, with their pre and post hooks, as npm, pnpm, Yarn, Bun and the monorepo tools run them.
import picomatch from 'picomatch'
import { PROGRAMS } from '../../../../catalog/programs/index.ts'
import { baseName, joinPath, parentOf } from '../../../../machine/paths.ts'
import { isKnown, plain } from '../../../../model/marks.ts'
import type { Step } from '../../../step.ts'
import { nameOperation, type Invocation, type Readers } from '../../actions.ts'
import { lookUp } from '../../options.ts'
import { findOnPath, foldersUpFrom, withProjectPrograms } from '../../search-path.ts'
import { runInline, runSource } from '../interpreters.ts'
import { fileIn, findUp, inEachFolder, lineOf, loadData, runLine, stringsOf, tableAt, type DataFile } from './project-files.ts'
import { peekData, workspacePackages } from './workspaces.ts'

const MANIFEST = ['package.json']
const SOURCE_FILE = /\.[cm]?[jt]sx?$|^\.{0,2}\//
const INSTALL_HOOKS = ['pnpm:devPreinstall', 'install', 'prepublish', 'prepare']

const isNpm = ({ statement }: Step): boolean => /^c?npm$/.test(statement.program)
const scriptsOf = (manifest: DataFile): Readonly<Record<string, unknown>> => tableAt(manifest.data, 'scripts')

/** A manifest that was only looked at counts as read for each different line that runs, so that an approval covers that text. */
function recordScript({ context }: Step, manifest: DataFile, text: string): void {
  const { scripts, scriptReview } = context.inquiry
  if (scriptReview && !scripts.some((seen) => seen.text === text || seen.text === manifest.text))
    scripts.push({ path: manifest.path, text })
}

/** Returns whether the package has the script. A computed name, or pnpm's `/pattern/`, may be any of them. */
function runScriptOf(step: Step, manifest: DataFile, name: string, words: readonly string[] = []): boolean {
  const scripts = scriptsOf(manifest)
  if (!isKnown(name) || /^\/.+\/$/.test(name)) step.act('unknown')
  const cwd = parentOf(manifest.path)
  for (const key of [`pre${name}`, name, `post${name}`]) {
    const line = Object.hasOwn(scripts, key) ? scripts[key] : undefined
    if (typeof line !== 'string') continue
    recordScript(step, manifest, `"${key}": ${JSON.stringify(line)}`)
    const origin = { file: manifest.path, line: lineOf(manifest, `"${key}":`) }
    runLine(step, line, { cwd, env: withProjectPrograms(step.context, cwd), origin }, key === name ? words : [])
  }
  return Object.hasOwn(scripts, name)
}

function nearestPackage(step: Step, folder: string): DataFile[] {
  const path = findUp(step, folder, MANIFEST)
  const manifest = path === undefined ? undefined : loadData(step, path)
  return manifest ? [manifest] : []
}

/** The packages that the manager's own options pick. */
function pickedPackages({ step, args }: Invocation, folder: string): DataFile[] {
  const filters = args.values(isNpm(step) ? '-w --workspace' : '-F --filter --filter-prod')
  if (filters.length > 0 || args.has('-r --recursive --workspaces --ws'))
    return workspacePackages(step, folder, filters) ?? nearestPackage(step, folder)
  const top =
    !isNpm(step) && args.has('-w --workspace-root')
      ? foldersUpFrom(folder, step.context).find((at) => fileIn(step, at, ['pnpm-workspace.yaml']))
      : undefined
  return nearestPackage(step, top ?? folder)
}

/** Runs the command once in each package, or here when none was found. */
function runInPackages(invocation: Invocation, packages: readonly DataFile[], argv: readonly string[]): void {
  const { step } = invocation
  if (packages.length === 0) return invocation.wrap(argv, { env: withProjectPrograms(step.context) })
  for (const { path } of packages) {
    const cwd = parentOf(path)
    step.output = invocation.spawn(argv, { cwd, otherCwds: undefined, env: withProjectPrograms(step.context, cwd) }, step.input)
  }
}

const picksPackages = ({ args }: Invocation): boolean => args.has('-F --filter --filter-prod -r --recursive')

/** All managers but npm take a name that is no script for a program. One that is nowhere to be found does nothing. */
function runScriptOrProgram(invocation: Invocation, [name, ...words]: readonly string[]): void {
  const { step } = invocation
  if (name === undefined) return
  nameOperation(step, [name])
  let [found, others]: [boolean, DataFile[]] = [false, []]
  inEachFolder(step, (folder) => {
    const packages = pickedPackages(invocation, folder)
    for (const manifest of packages)
      found = runScriptOf(step, manifest, name, words[0] === '--' ? words.slice(1) : words) || found
    if (picksPackages(invocation)) others = packages
  })
  const { program } = step.statement
  if (found || isNpm(step)) return
  if (program === 'bun' && SOURCE_FILE.test(name)) return runSource(invocation, 'javascript', [name, ...words])
  if (lookUp(PROGRAMS, baseName(name)) || name.includes('/') || findOnPath(name, step.context))
    runInPackages(invocation, others, [name, ...words])
}

const runHooks =
  (names: readonly string[]) =>
  (invocation: Invocation): void => {
    const { step, args } = invocation
    if (args.has('--ignore-scripts')) return
    inEachFolder(step, (folder) => {
      for (const manifest of pickedPackages(invocation, folder)) for (const name of names) runScriptOf(step, manifest, name)
    })
  }

/** Runs the scripts whose names fit `glob`, which may be followed by their arguments. */
function runMatching(step: Step, glob: string): boolean {
  const [name = '', ...words] = plain(glob).split(/\s+/)
  let found = false
  inEachFolder(step, (folder) => {
    for (const manifest of nearestPackage(step, folder)) {
      const keys = Object.keys(scriptsOf(manifest)).filter(
        (key) => name !== '' && picomatch.isMatch(key.replaceAll(':', '/'), name.replaceAll(':', '/')),
      )
      for (const key of keys)
        found =
          runScriptOf(
            step,
            manifest,
            key,
            words.filter((word) => word !== '--'),
          ) || found
    }
  })
  return found
}

function runInEveryPackage(
  step: Step,
  tasks: readonly string[],
  filters: readonly string[],
  more?: (manifest: DataFile, task: string) => void,
): void {
  nameOperation(step, tasks)
  inEachFolder(step, (folder) => {
    for (const manifest of workspacePackages(step, folder, filters) ?? nearestPackage(step, folder)) {
      for (const task of tasks) {
        runScriptOf(step, manifest, task)
        more?.(manifest, task)
      }
    }
  })
}

/** A Turborepo task, after the tasks that it depends on. */
function withTurboDependencies(step: Step, tasks: readonly string[]): string[] {
  const path = step.context.cwd === undefined ? undefined : findUp(step, step.context.cwd, ['turbo.json'])
  const data = path === undefined ? undefined : peekData(step, path)?.data
  const all = new Set(tasks.map((task) => task.replace(/^.*#/, '')))
  for (const task of all) {
    const { dependsOn } = { ...tableAt(data, 'pipeline', task), ...tableAt(data, 'tasks', task) }
    for (const name of stringsOf(dependsOn)) all.add(name.replace(/^\^|^.*#/, ''))
  }
  return [...all]
}

export const PACKAGE_SCRIPTS: Readers = {
  packageScript: runScriptOrProgram,
  packageLifecycle(invocation, words) {
    const { step, args } = invocation
    const name = args.path.at(-1)?.replace(/^(?:t|tst)$/, 'test') ?? ''
    inEachFolder(step, (folder) => {
      for (const manifest of pickedPackages(invocation, folder)) runScriptOf(step, manifest, name, words)
    })
  },
  installHooks(invocation, words) {
    // Adding a package runs that package's hooks, not the project's.
    if (words.length === 0 || !isNpm(invocation.step)) runHooks(INSTALL_HOOKS)(invocation)
  },
  packHooks: runHooks(['prepublishOnly', 'pack', 'prepare']),
  versionHooks: runHooks(['version']),
  bun(invocation, words) {
    const { step, args } = invocation
    const source = args.value('-e --eval -p --print')
    for (const file of args.values('-r --preload')) runSource(invocation, 'javascript', [file])
    if (source !== undefined) runInline(step, 'javascript', source, words)
    else if (words[0] === '-' || (words.length === 0 && step.input !== undefined)) runSource(invocation, 'javascript', words)
    else runScriptOrProgram(invocation, words)
  },
  inPackages(invocation, words) {
    const { step, args } = invocation
    const argv = args.has('-c --shell-mode') ? ['sh', '-c', words.join(' ')] : words
    const { cwd } = step.context
    if (words.length > 0)
      runInPackages(invocation, picksPackages(invocation) && cwd !== undefined ? pickedPackages(invocation, cwd) : [], argv)
  },
  inEveryPackage(invocation, words) {
    const { step, args } = invocation
    inEachFolder(step, (folder) =>
      runInPackages(invocation, workspacePackages(step, folder, args.values('--scope')) ?? [], ['sh', '-c', words.join(' ')]),
    )
  },
  yarnWorkspace(invocation, [name = '', ...words]) {
    const { step } = invocation
    inEachFolder(step, (folder) => runInPackages(invocation, workspacePackages(step, folder, [name]) ?? [], ['yarn', ...words]))
  },
  yarnWorkspaces(invocation, words) {
    const { step, args } = invocation
    inEachFolder(step, (folder) =>
      runInPackages(invocation, workspacePackages(step, folder, args.values('--include')) ?? [], ['yarn', ...words]),
    )
  },
  everyPackage({ step, args }, words) {
    if (args.has('--dry --dry-run')) return
    // Turborepo runs a filtered task's dependencies in other packages too.
    const tasks = words.slice(0, args.dashes)
    const all = step.statement.program === 'turbo' ? withTurboDependencies(step, tasks) : tasks
    runInEveryPackage(step, all, all.length > tasks.length ? [] : args.values('-F --filter --scope'))
  },
  nxTargets({ step, args }, words) {
    const [project, ...target] = args.path[0] === 'run' ? (words[0] ?? '').split(':') : [args.operands[1]]
    const tasks = target.length > 0 ? [target.join(':'), target[0] as string] : words.flatMap((word) => word.split(','))
    const filters = project === undefined ? args.values('-p --projects').flatMap((list) => list.split(',')) : [project]
    // A target may be a plugin's, which we cannot read.
    if (!tasks.every((task) => /^(?:build|test|lint|e2e|serve|dev|type-?check|check|format|storybook)\b/.test(task)))
      step.act('unknown')
    runInEveryPackage(step, [...new Set(tasks)], filters, ({ path }, task) => {
      const file = peekData(step, joinPath(parentOf(path), 'project.json'))
      const row = tableAt(file?.data, 'targets', task)
      const { command, commands } = { ...row, ...tableAt(row, 'options') }
      for (const line of [command, commands].flatMap(stringsOf))
        runLine(step, line, {
          env: withProjectPrograms(step.context),
          origin: file && { file: file.path, line: lineOf(file, line) },
        })
    })
  },
  manyScripts({ step }, words) {
    for (const word of words) {
      if (!runMatching(step, word) && /\s/.test(word)) runLine(step, word, {})
    }
  },
  concurrently({ step }, lines) {
    for (const line of lines) {
      const script = /^(?:npm|pnpm|yarn|bun|node):(.+)/.exec(line)?.[1]
      if (script === undefined) runLine(step, line, { env: withProjectPrograms(step.context) })
      else runMatching(step, script.replace(/\(!.*\)/, ''))
    }
  },
}

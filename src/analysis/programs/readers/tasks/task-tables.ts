// Runners whose tasks are a table in a JSON, YAML or TOML file: Task, mise, Composer, Deno, and Python's project managers.
import picomatch from 'picomatch'
import { quote } from 'shell-quote'
import { joinPath, parentOf, resolvePath } from '../../../../machine/paths.ts'
import { isKnown, plain, UNKNOWN } from '../../../../model/marks.ts'
import { withVariables } from '../../../environment.ts'
import { runScript } from '../../../scripts.ts'
import type { Step } from '../../../step.ts'
import { pathOf } from '../../../targets.ts'
import { nameOperation, type Invocation, type Readers } from '../../actions.ts'
import { foldersUpFrom, withProjectPrograms } from '../../search-path.ts'
import {
  fileIn,
  findUp,
  inEachFolder,
  lineOf,
  listOf,
  loadData,
  runLine,
  stringsOf,
  tableAt,
  TEMPLATE,
  type Data,
  type DataFile,
} from './project-files.ts'

interface Task {
  readonly lines: readonly string[]
  /** Other tasks that run with it. */
  readonly needs?: readonly string[]
  readonly folder?: unknown
  readonly variables?: Data
}

/** A file of tasks. `folder` is where they run. */
interface Source {
  readonly file: DataFile
  readonly folder: string
  readonly taskOf: (name: string) => Task | undefined
  /** Runs a task that the file lacks. */
  readonly otherwise?: (name: string, words: readonly string[]) => void
}

const MISE_FILES = [
  'mise.local.toml',
  '.mise.local.toml',
  'mise.toml',
  '.mise.toml',
  '.config/mise.toml',
  '.config/mise/config.toml',
  '.mise/config.toml',
]
const MISE_FOLDERS = ['mise-tasks', '.mise-tasks', 'mise/tasks', '.mise/tasks', '.config/mise/tasks']
const TASKFILES = ['Taskfile', 'taskfile', 'Taskfile.dist'].flatMap((name) => [`${name}.yml`, `${name}.yaml`])
const POE_FILES = ['pyproject.toml', 'poe_tasks.toml', 'poe_tasks.yaml', 'poe_tasks.json']
const COMPOSER_EVENTS = ['install-cmd', 'update-cmd', 'autoload-dump'].flatMap((event) => [`pre-${event}`, `post-${event}`])

const rowOf = (tasks: Data, name: string): unknown => (Object.hasOwn(tasks, name) ? tasks[name] : undefined)
const fitting = (tasks: Data, glob: string): string[] =>
  glob.includes('*') ? Object.keys(tasks).filter((name) => picomatch.isMatch(name, glob)) : [glob]

/** Returns whether the file has the task. */
function runTask(step: Step, source: Source, name: string, words: readonly string[] = [], seen = new Set<string>()): boolean {
  if (seen.has(name)) return true
  seen.add(name)
  if (!isKnown(name)) step.act('unknown')
  const task = source.taskOf(name)
  if (!task) return (source.otherwise?.(name, words), false)
  for (const need of task.needs ?? []) runTask(step, source, need, [], seen)
  const cwd = typeof task.folder === 'string' ? pathOf(task.folder, { ...step.context, cwd: source.folder }) : source.folder
  const variables = Object.entries(task.variables ?? {}).map(([key, value]): [string, string] => [
    key,
    typeof value === 'object' ? UNKNOWN : String(value),
  ])
  const env = withVariables(withProjectPrograms(step.context, source.folder), new Map(variables))
  for (const [at, line] of task.lines.entries()) {
    const origin = { file: source.file.path, line: lineOf(source.file, line.trim().split('\n')[0] ?? '') }
    runLine(step, line, { cwd, env, origin }, at === task.lines.length - 1 && !line.trim().includes('\n') ? words : [])
  }
  return true
}

/** Calls `judge` with the nearest of the named files, for each folder that the statement may run in. */
function withNearest(step: Step, names: readonly string[], judge: (file: DataFile, folder: string) => void): void {
  inEachFolder(step, (cwd) => {
    const path = findUp(step, cwd, names)
    const file = path === undefined ? undefined : loadData(step, path)
    if (file) judge(file, parentOf(file.path))
  })
}

function taskfileSource(step: Step, file: DataFile, folder: string, given: Data): Source {
  const tasks = tableAt(file.data, 'tasks')
  const fill = (text: string, own: Data, depth = 0): string =>
    text.replace(TEMPLATE, (_whole, inside: string) => {
      const name = /^[\s-]*\.(\w+)[\s-]*$/.exec(inside)?.[1]
      if (name === undefined || depth > 4) return /^[\s-]*(?:if|else|end|range)\b|^exeExt$/.test(inside) ? '' : UNKNOWN
      const value =
        { ROOT_DIR: folder, TASKFILE_DIR: folder, ...tableAt(file.data, 'vars'), ...given, ...own }[name] ??
        step.context.env(name)
      const { sh } = tableAt(value)
      if (typeof sh === 'string') return runLine(step, fill(sh, own, depth + 1), { cwd: folder, captured: true }).trim()
      return value === undefined || typeof value === 'object' ? UNKNOWN : fill(String(value), own, depth + 1)
    })
  const taskOf = (name: string): Task | undefined => {
    const row = rowOf(tasks, name) ?? Object.values(tasks).find((each) => stringsOf(tableAt(each).aliases).includes(name))
    if (row === undefined) return undefined
    const { cmd, cmds, deps, dir, status, preconditions } =
      typeof row === 'string' || Array.isArray(row) ? ({ cmds: row } as Data) : tableAt(row)
    const own = tableAt(row, 'vars')
    const items = [status, preconditions, cmd, cmds].flatMap(listOf).map((item) => tableAt(item).defer ?? item)
    const computed = [own, tableAt(file.data, 'vars')].flatMap(Object.values).map((value) => tableAt(value).sh)
    const lines = [...computed, ...items.map((item) => tableAt(item).cmd ?? tableAt(item).sh ?? item)]
    return {
      lines: stringsOf(lines).map((line) => fill(line, own)),
      needs: stringsOf([
        ...listOf(deps).map((item) => tableAt(item).task ?? item),
        ...items.map((item) => tableAt(item).task),
      ]).map((need) => fill(need, own)),
      folder: typeof dir === 'string' ? fill(dir, own) : undefined,
      variables: { ...tableAt(file.data, 'env'), ...tableAt(row, 'env') },
    }
  }
  const otherwise = (name: string): void => {
    const [prefix = '', ...rest] = name.split(':')
    const include = rowOf(tableAt(file.data, 'includes'), prefix)
    const [place] = stringsOf(tableAt(include).taskfile ?? include).map((word) => resolvePath(parentOf(file.path), word))
    const path = place === undefined || /\.ya?ml$/.test(place) ? place : fileIn(step, place, TASKFILES)
    const inner = path === undefined || path === file.path ? undefined : loadData(step, path)
    const [below = '.'] = stringsOf(tableAt(include).dir)
    if (inner) runTask(step, taskfileSource(step, inner, resolvePath(folder, below), given), rest.join(':') || 'default')
    else step.act('unknown')
  }
  return { file, folder, taskOf, otherwise }
}

function miseSource(file: DataFile, folder: string): Source {
  const tasks = tableAt(file.data, 'tasks')
  const fill = (text: string): string =>
    text.replace(TEMPLATE, (_whole, inside: string) => {
      const value =
        inside.trim() === 'config_root' ? folder : rowOf(tableAt(file.data, 'vars'), inside.trim().replace(/^vars\./, ''))
      return typeof value === 'string' ? value : UNKNOWN
    })
  const taskOf = (name: string): Task | undefined => {
    if (name.includes('*')) return { lines: [], needs: fitting(tasks, name) }
    const row = rowOf(tasks, name) ?? Object.values(tasks).find((each) => stringsOf(tableAt(each).alias).includes(name))
    if (row === undefined) return undefined
    const { run = row, file: script, depends, depends_post, dir } = tableAt(row)
    const needs = [depends, depends_post, listOf(run).flatMap((item) => tableAt(item).task ?? tableAt(item).tasks ?? [])].flatMap(
      stringsOf,
    )
    // A task with a `#!` line is a script in that language.
    const asLine = (text: string): string => {
      const interpreter = /^\s*#!(.*)/.exec(text)?.[1]
      return interpreter === undefined
        ? text
        : `${interpreter.replace(/^\S*env\s+(?:-S\s+)?/, '')} <<'END-OF-TASK'\n${text}\nEND-OF-TASK`
    }
    return {
      lines: [...stringsOf(run).map(asLine), ...stringsOf(script).map((path) => quote([resolvePath(folder, path)]))].map(fill),
      needs: needs.map((need) => need.split(' ')[0] as string),
      folder: typeof dir === 'string' ? fill(dir) : undefined,
      variables: { ...tableAt(file.data, 'env'), ...tableAt(row, 'env') },
    }
  }
  return { file, folder, taskOf }
}

/** Any of the files and task folders from here up may define the task; the nearest wins. */
function runMiseTask(step: Step, cwd: string, name: string, words: readonly string[], seen: Set<string>): void {
  if (seen.has(name)) return
  seen.add(name)
  for (const folder of [...foldersUpFrom(cwd, step.context), step.context.inquiry.places.machine.home]) {
    for (const path of MISE_FILES.flatMap((each) => fileIn(step, folder, [each]) ?? [])) {
      const file = loadData(step, path)
      const source = file && miseSource(file, folder)
      if (source?.taskOf(name))
        return void runTask(step, { ...source, otherwise: (need) => runMiseTask(step, cwd, need, [], seen) }, name, words)
    }
    const stems = MISE_FOLDERS.filter((each) => fileIn(step, folder, [each])).map(
      (each) => `${each}/${name.replaceAll(':', '/')}`,
    )
    const script = fileIn(
      step,
      folder,
      stems.flatMap((stem) => [`${stem}/_default`, stem, `${stem}.sh`, `${stem}.py`]),
    )
    if (script === undefined) continue
    const { context } = step
    step.context = { ...context, cwd: folder, otherCwds: undefined }
    step.output = runScript(step, script, words)
    step.context = context
    const header = /^#\s*\[?MISE\]? depends\s*=(.*)/m.exec(
      context.inquiry.scripts.find(({ path }) => path === script)?.text ?? '',
    )?.[1]
    for (const [, need = ''] of header?.matchAll(/"([^" ]+)/g) ?? []) runMiseTask(step, cwd, need, [], seen)
    return
  }
}

function composerSource(file: DataFile, folder: string): Source {
  const taskOf = (name: string): Task | undefined => {
    const row = rowOf(tableAt(file.data, 'scripts'), name)
    // `Class::method` is a call into the project's own code.
    const lines = stringsOf(row).filter((line) => !/^[\w\\]+::\w+$|^@putenv /.test(line))
    const asCommand = (line: string): string =>
      line
        .replace(/^@(?=php |composer )/, '')
        .replace(/^@/, 'composer run-script ')
        .replaceAll('@additional_args', '')
    return row === undefined ? undefined : { lines: lines.map(asCommand) }
  }
  return { file, folder, taskOf }
}

/** Where each Python tool keeps its tasks: the file, and the keys that lead to the table. */
const PYTHON_TASKS: Readonly<Record<string, readonly (readonly string[])[]>> = {
  poe: [['pyproject.toml', 'tool', 'poe', 'tasks']],
  pdm: [['pyproject.toml', 'tool', 'pdm', 'scripts']],
  rye: [['pyproject.toml', 'tool', 'rye', 'scripts']],
  hatch: [['pyproject.toml', 'tool', 'hatch', 'envs', 'default', 'scripts']],
  pixi: [
    ['pixi.toml', 'tasks'],
    ['pyproject.toml', 'tool', 'pixi', 'tasks'],
  ],
  task: [['pyproject.toml', 'tool', 'taskipy', 'tasks']],
}

function pythonSource(step: Step, file: DataFile, folder: string, tasks: Data): Source {
  const taskOf = (name: string): Task | undefined => {
    const row = rowOf(tasks, name)
    const { cmd, shell, sequence, composite, chain, deps, cwd, 'depends-on': needs } = tableAt(row)
    const items = [typeof row === 'string' || Array.isArray(row) ? row : undefined, shell, sequence, composite, chain].flatMap(
      listOf,
    )
    const texts = stringsOf(items.map((item) => tableAt(item).cmd ?? tableAt(item).shell ?? tableAt(item).ref ?? item))
    const isTask = (text: string): boolean => text !== name && rowOf(tasks, text) !== undefined
    const lines = [...(Array.isArray(cmd) ? [quote(stringsOf(cmd))] : stringsOf(cmd)), ...texts.filter((text) => !isTask(text))]
    if (row !== undefined && lines.length + texts.length + listOf(needs).length === 0) step.act('unknown')
    return row === undefined
      ? undefined
      : {
          lines: lines.map((line) => line.replace(/\{args(?::([^}]*))?\}/g, '$1')),
          needs: [`pre_${name}`, ...stringsOf(deps), ...stringsOf(needs), ...texts.filter(isTask), `post_${name}`],
          folder: cwd,
          variables: tableAt(row, 'env'),
        }
  }
  return { file, folder, taskOf }
}

function runPythonTask({ step }: Invocation, tool: string, [name = '', ...words]: readonly string[]): boolean {
  let found = false
  for (const [fileName = '', ...keys] of PYTHON_TASKS[tool] ?? [])
    withNearest(
      step,
      [fileName],
      (file, folder) => (found ||= runTask(step, pythonSource(step, file, folder, tableAt(file.data, ...keys)), name, words)),
    )
  return found
}

export const TASK_TABLES: Readers = {
  taskfile(invocation, words) {
    const { step, args } = invocation
    const own = words.slice(0, args.dashes)
    const names = own.filter((word) => !word.includes('=')).map(plain)
    const given = {
      ...Object.fromEntries(own.filter((word) => word.includes('=')).map((word) => word.split(/=([^]*)/, 2))),
      CLI_ARGS: words.slice(own.length).join(' '),
    }
    nameOperation(step, names)
    let found = false
    const named = args.value('-t --taskfile')
    withNearest(step, named === undefined ? TASKFILES : [named.replace(/^\.\//, '')], (file, folder) => {
      found = true
      for (const name of names.length > 0 ? names : ['default']) runTask(step, taskfileSource(step, file, folder, given), name)
    })
    // Two other programs have this name: Python's taskipy, and a to-do list.
    const { places, scriptReview } = step.context.inquiry
    if (found || !scriptReview || runPythonTask(invocation, 'task', words)) return
    if (args.has('-g --global') || fileIn(step, places.machine.home, ['.taskrc', '.config/task'])) step.act('unknown')
  },
  miseTask({ step, args }, words) {
    if (args.has('-n --dry-run') || (words.length === 0 && args.path.length === 0)) return
    nameOperation(step, words.slice(0, 1))
    const calls = words
      .join('\0')
      .split('\0:::\0')
      .map((call) => call.split('\0').filter((word) => word !== '--'))
    inEachFolder(step, (cwd) => {
      for (const [name = '', ...rest] of calls) runMiseTask(step, cwd, plain(name) || 'default', rest, new Set())
    })
    if (!isKnown(words[0] ?? '')) step.act('unknown')
  },
  composerScript({ step }, [name, ...words]) {
    if (name === undefined) return
    nameOperation(step, [name])
    // Plugins add commands of their own.
    withNearest(step, ['composer.json'], (file, folder) =>
      runTask(step, { ...composerSource(file, folder), otherwise: () => step.act('unknown') }, name, words),
    )
  },
  composerHooks({ step, args }) {
    if (args.has('--no-scripts')) return
    withNearest(step, ['composer.json'], (file, folder) =>
      COMPOSER_EVENTS.forEach((event) => runTask(step, composerSource(file, folder), event)),
    )
  },
  denoTask(invocation, [name, ...words]) {
    const { step } = invocation
    if (name === undefined) return
    nameOperation(step, [name])
    let found = false
    withNearest(step, ['deno.json', 'deno.jsonc'], (file, folder) => {
      const tasks = tableAt(file.data, 'tasks')
      const taskOf = (each: string): Task | undefined => {
        const row = rowOf(tasks, each)
        return row === undefined
          ? undefined
          : { lines: stringsOf(tableAt(row).command ?? row), needs: stringsOf(tableAt(row).dependencies) }
      }
      for (const each of fitting(tasks, plain(name))) found = runTask(step, { file, folder, taskOf }, each, words) || found
    })
    if (!found) invocation.spawn(['npm', 'run', name, '--', ...words])
  },
  pythonTask(invocation, words) {
    const { step } = invocation
    const tool = step.statement.program.replace('poethepoet', 'poe')
    if (words.length === 0) return
    if (runPythonTask(invocation, tool, words)) nameOperation(step, words.slice(0, 1))
    else if (tool === 'poe')
      inEachFolder(step, (cwd) => findUp(step, cwd, POE_FILES) && step.context.inquiry.scriptReview && step.act('unknown'))
    else
      invocation.wrap(words, {
        env: withVariables(
          withProjectPrograms(step.context),
          new Map([['VIRTUAL_ENV', step.context.cwd && joinPath(step.context.cwd, '.venv')]]),
        ),
      })
  },
}

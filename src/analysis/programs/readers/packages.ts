// Installers, and programs that fetch a package or set up an environment and then run something in it.
import { isRunnablePackage, PACKAGE_PROGRAMS } from '../../../catalog/programs/languages/packages.ts'
import { joinPath } from '../../../machine/paths.ts'
import { DOWNLOADED, isKnown, wildcards } from '../../../model/marks.ts'
import { withVariables } from '../../environment.ts'
import { runScript } from '../../scripts.ts'
import type { Step } from '../../step.ts'
import { pathOf } from '../../targets.ts'
import { generate, nameOperation, type Invocation, type Readers } from '../actions.ts'
import { projectProgram, withProjectPrograms } from '../search-path.ts'
import { runInline, runSource } from './interpreters.ts'
import { wrapWithVariables } from './starting.ts'
import { fileIn, findUp, runLine } from './tasks/project-files.ts'

/** A name with a plain version or range. Anything else may be an alias, a path or a repository. */
const NPM_PACKAGE = /^((?:@[\w.-]+\/)?[\w-][\w.-]*)(?:@[\w.^~<>=*-]*)?$/
const PYTHON_PACKAGE = /^([\w.-]+)(?:\[[\w,-]*\])?(?:(?:@|[=<>~!]=?)[\w.*,<>=]+)?$/
const ADDRESS = /(?:^|[@\s])(?:git\+)?((?:https?|ssh|git):\/\/\S+|git@\S+)|^(github|gitlab|bitbucket):/
const SOURCE_OPTIONS = '-e --editable -r --requirement'

const programOf = (name: string): string =>
  Object.hasOwn(PACKAGE_PROGRAMS, name) ? (PACKAGE_PROGRAMS[name] as string) : name.replace(/^@.*\//, '')

function runInProject(invocation: Invocation, words: readonly string[]): void {
  const { step } = invocation
  step.context = { ...step.context, env: withProjectPrograms(step.context) }
  wrapWithVariables(invocation, words)
}

function isInstalled(step: Step, name: string): boolean {
  const { context } = step
  if (
    context.cwd !== undefined &&
    context.remote === undefined &&
    findUp(step, context.cwd, [`node_modules/${name}`]) !== undefined
  )
    return true
  return !name.startsWith('@') && projectProgram(name, { ...context, env: withProjectPrograms(context) }) !== undefined
}

/** Code from an address is no ordinary dependency: no registry stands between it and this machine. */
function fetchSources({ step, args }: Invocation): void {
  for (const word of [...args.operands, ...args.values(SOURCE_OPTIONS)]) {
    const [, url, forge] = ADDRESS.exec(word) ?? []
    if (url !== undefined || forge !== undefined) step.contact('fetch', url ?? `https://${forge}.com`)
  }
}

/** Runs a package's program. When we do not know the package, the program's name says nothing about it. */
function runFetched(invocation: Invocation, strangers: readonly string[], argv: readonly string[]): void {
  const { step } = invocation
  if (argv.length > 0) runInProject(invocation, argv)
  if (strangers.length === 0) return
  step.act('unknown')
  nameOperation(step, ['from', ...strangers])
}

function isProjectsOwn({ context }: Step, word: string | undefined): boolean {
  const path = word === undefined || word === '' ? undefined : pathOf(word, context)
  return path !== undefined && context.inquiry.places.placeOf(context.inquiry.files.realPath(path)) !== 'outside'
}

export const PACKAGES: Readers = {
  inProject: runInProject,
  afterDashes: (invocation, words) => runInProject(invocation, words.slice(invocation.args.dashes ?? words.length)),
  asNode: (invocation, words) => invocation.wrap([/\.[cm]?tsx?$/.test(words[0] ?? '') ? 'tsx' : 'node', ...words]),
  asPython: (invocation, words) => invocation.wrap(['python', ...(invocation.args.has('-m --module') ? ['-m'] : []), ...words]),
  /** `dotnet ef` is the program `dotnet-ef`, and `cargo sqlx` is `sqlx`. */
  asSubcommand(invocation) {
    const { argv, program } = invocation.step.statement
    const name = invocation.args.path.at(-1) as string
    invocation.wrap([program === 'cargo' ? name : `${program}-${name}`, ...argv.slice(argv.indexOf(name) + 1)])
  },
  /** A later statement may run the new script, and would be judged by the old one. */
  setsScripts({ step }, settings) {
    for (const line of settings.flatMap((setting) => /^scripts\b[^=]*=([^]*)/.exec(setting)?.[1] ?? [])) {
      step.act('code-config')
      runLine(step, line, { env: withProjectPrograms(step.context) })
    }
  },
  /** These tools expand patterns themselves, quoted or not, so that a script works on Windows too. */
  deleteGlobs({ step }, words) {
    for (const word of words) if (!word.startsWith('!')) step.delete(wildcards(word), true)
  },
  wrapWithGlobs: (invocation, words) => void (words.length > 0 && invocation.wrap(words.map(wildcards))),
  shellLines: ({ step }, lines) => lines.forEach((line) => runLine(step, line, {})),
  nodemon: ({ step, args }, words) =>
    void runLine(step, args.value('-x --exec') ?? '', { env: withProjectPrograms(step.context) }, words),

  installPackages(invocation) {
    const { step } = invocation
    const { cwd, remote } = step.context
    step.act('project-install')
    // The policy judges another project by its place, which may be the host's own profile.
    if (cwd !== undefined && remote === undefined && !isProjectsOwn(step, cwd)) generate(step, cwd, 'edit')
    fetchSources(invocation)
  },
  pipInstall(invocation) {
    const { step, args } = invocation
    const { env } = step.context
    const place = args.value('-t --target --prefix --root --python') ?? env('VIRTUAL_ENV') ?? env('CONDA_PREFIX')
    fetchSources(invocation)
    if (!args.has('--user') && isProjectsOwn(step, place)) return step.act('project-install')
    step.act('system-change')
    nameOperation(step, args.operands)
  },
  /** Setting up the hooks that the project already holds is part of installing it. */
  hookInstaller({ step }) {
    step.act(step.statement.origin?.file.endsWith('/package.json') ? 'project-install' : 'code-config')
  },

  runPackage(invocation, [first = '', ...words]) {
    const { step, args } = invocation
    const named = args.values('-p --package')
    const line = args.value('-c --call')
    const isTrusted = (spec: string): boolean => {
      const name = NPM_PACKAGE.exec(spec)?.[1]
      if (name === undefined) return /^\.{0,2}\//.test(spec)
      return isRunnablePackage('npm', name) || (name === spec && isInstalled(step, name))
    }
    if (line !== undefined) runLine(step, line, { env: withProjectPrograms(step.context) })
    if (first === '')
      return runFetched(
        invocation,
        named.filter((spec) => !isTrusted(spec)),
        [],
      )
    const name = NPM_PACKAGE.exec(first)?.[1]
    const strangers = args.has('--no --no-install') ? [] : (named.length > 0 ? named : [first]).filter((spec) => !isTrusted(spec))
    if (name === undefined && isKnown(first) && strangers.includes(first)) return runFetched(invocation, strangers, [])
    runFetched(invocation, strangers, [
      name === undefined || named.length > 0 ? first : programOf(name),
      ...(words[0] === '--' ? words.slice(1) : words),
    ])
  },
  runPythonTool(invocation, [first = '', ...words]) {
    const from = invocation.args.values('--from --spec')
    const name = PYTHON_PACKAGE.exec(first)?.[1]
    const strangers = (from.length > 0 ? from : [first]).filter(
      (spec) => !isRunnablePackage('pypi', PYTHON_PACKAGE.exec(spec)?.[1] ?? ''),
    )
    if (first !== '') runFetched(invocation, strangers, name === undefined ? [] : [name, ...words])
  },
  uvRun(invocation, words) {
    const { step, args } = invocation
    const { cwd, env } = step.context
    const isScript = /\.pyw?$|^-$|^https?:/.test(words[0] ?? '') || args.has('-s --script')
    step.context = { ...step.context, env: withVariables(env, new Map([['VIRTUAL_ENV', cwd && joinPath(cwd, '.venv')]])) }
    runInProject(invocation, args.has('-m --module') ? ['python', '-m', ...words] : isScript ? ['python', ...words] : words)
  },
  denoRun(invocation, [script = '-', ...words]) {
    if (script.startsWith('npm:')) invocation.wrap(['npx', script.slice('npm:'.length), ...words])
    else if (script.startsWith('jsr:')) runFetched(invocation, [script], [])
    else runSource(invocation, 'javascript', [script, ...words])
  },
  denoEval: ({ step }, [source = '', ...words]) => runInline(step, 'javascript', source, words),
  /** `go run example.com/tool@v1` is not one of the module's dependencies. */
  goRun(invocation, [first = '']) {
    invocation.perform(first.includes('@') ? ['unknown', { about: 'first' }] : ['project-code', { shell: '-exec -toolexec' }])
  },
  java({ step, args }, [first]) {
    const code = args.value('-jar') ?? (first?.endsWith('.java') ? first : '.')
    if (args.has('-version -help -h')) return
    const downloaded = step
      .targets(code)
      .some(({ path }) => path && step.context.inquiry.files.planned(path)?.content?.includes(DOWNLOADED))
    if (downloaded) step.danger('code.downloaded', code)
    else step.act(isProjectsOwn(step, code) ? 'project-code' : 'unknown')
  },
  nixShell(invocation) {
    const { argv } = invocation.step.statement
    const at = argv.findIndex((word) => word === '-c' || word === '--command')
    invocation.step.act(
      argv.slice(2, at < 0 ? undefined : at).some((word) => /^(?:github|gitlab|git\+\w+|https?):/.test(word))
        ? 'unknown'
        : 'project-install',
    )
    if (at >= 0) runInProject(invocation, argv.slice(at + 1))
  },
  cmakeTool(invocation, [verb = '', ...words]) {
    const flags = invocation.step.statement.argv.filter((word) => /^-[rRf]+$/.test(word))
    const same = {
      rm: ['rm', ...flags],
      remove: ['rm'],
      remove_directory: ['rm', '-r'],
      make_directory: ['mkdir'],
      copy: ['cp'],
      copy_directory: ['cp', '-r'],
      rename: ['mv'],
      touch: ['touch'],
      echo: ['echo'],
    }[verb]
    if (Array.isArray(same)) invocation.wrap([...same, ...words])
    else invocation.step.act('unknown')
  },
  configureScript({ step }, words) {
    const script = step.statement.argv[0] as string
    const folder = pathOf(`${script}/..`, step.context)
    if (folder !== undefined && fileIn(step, folder, ['configure.ac', 'configure.in'])) step.act('project-code')
    else step.output = runScript(step, script, words)
  },
}

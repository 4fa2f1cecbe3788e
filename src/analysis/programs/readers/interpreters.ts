// Interpreters: where each one finds the code that it runs.
import { PROGRAMS } from '../../../catalog/programs/index.ts'
import { derivedFrom, DOWNLOADED, ENCODED, isKnown } from '../../../model/marks.ts'
import type { CodeLanguage } from '../../context.ts'
import { loadScript, runScript } from '../../scripts.ts'
import { unseenCodeRule, type Step } from '../../step.ts'
import { findModule } from '../../code/modules.ts'
import { print, type Invocation, type Readers } from '../actions.ts'
import { lookUp } from '../options.ts'

/** A file of an installed package is that package's command. */
const INSTALLED_COMMAND = /(?:^|\/)node_modules\/(?:\.bin\/([^/]+)$|([^/@.][^/]*)\/(?!.*node_modules))/
/** How the languages that we do not read hand a literal line to the shell, editors' `!` included. */
const SHELL_OUT =
  /(?:\b(?:os\.execute|io\.popen|system|shell|do shell script)\s*\(?\s*(?:"([^"\n]*)"|'([^'\n]*)')|\brun\(`([^`\n]*)`|^:?(?:silent )?!(.+))/gm
const STANDARD_INPUT = /^(?:-|\/dev\/stdin|\/dev\/fd\/0)$/

/** Judges code that is given on the command line. `words` are the arguments that it gets. */
export function runInline(step: Step, language: CodeLanguage, source: string, words: readonly string[] = []): void {
  step.output = step.interpret(language, { source, argv: ['-', ...words], input: step.input })
}

/** Judges `script arguments…`, or standard input when no script is named. It also serves `bun` and `deno`. */
export function runSource(invocation: Invocation, language: CodeLanguage, [script, ...words]: readonly string[]): void {
  const { step } = invocation
  const installed = INSTALLED_COMMAND.exec(script ?? '')
    ?.slice(1)
    .find(Boolean)
  if (script === undefined || STANDARD_INPUT.test(script)) {
    // With no input it is a prompt, and what is typed there later is not a shell line.
    if (step.input === undefined) return step.act('unknown')
    step.output = step.interpret(language, { source: step.input, argv: ['-', ...words] })
  } else if (/^https?:\/\//i.test(script)) {
    step.contact('fetch', script)
    step.danger('code.downloaded', script)
  } else if (lookUp(PROGRAMS, script.replace(/^.*[/\\]/, '').toLowerCase())?.launcher) {
    invocation.wrap([/[/\\]/.test(script) ? script : `./${script}`, ...words])
  } else if (language === 'javascript' && installed !== undefined && lookUp(PROGRAMS, installed)) {
    invocation.wrap([installed, ...words])
  } else {
    step.output = runScript(step, findModule(step.context, language, script) ?? script, words, language)
  }
}

/** Perl and Ruby share their switches: `-n` and `-p` loop over the files that follow, and `-i` writes them back. */
function runLineEditor(invocation: Invocation, language: 'perl' | 'ruby'): void {
  const { step, args } = invocation
  const lines = args.values(language === 'perl' ? '-e -E' : '-e')
  if (args.has('-v -V -h') && lines.length + args.operands.length === 0) return
  // Perl runs a program's `BEGIN` blocks even to check it.
  if (args.has('-c') && language === 'ruby') return invocation.perform({ list: 'all' })
  const files = lines.length > 0 ? args.operands : args.operands.slice(1)
  const suffix = args.value('-i')
  const inPlace = args.options.some(({ name }) => name === '-i')
  if (lines.length > 0) runInline(step, language, lines.join('\n'), files)
  else runSource(invocation, language, args.operands)
  if (!inPlace && !args.has('-n -p -a') && !lines.some((line) => /<>|\bARGF\b/.test(line))) return
  for (const word of files) {
    if (inPlace) step.write(word, 'edit')
    else if (word !== '-') step.read(word)
    if (suffix && !suffix.includes('*')) step.write(word + suffix, 'replace')
  }
}

export const INTERPRETING: Readers = {
  node(invocation) {
    const { step, args } = invocation
    const { operands } = args
    for (const name of args.values('-r --require --import --loader --experimental-loader')) {
      if (name.startsWith('data:')) step.danger('code.undecodable', 'a data: module')
      else if (/^[./]|^https?:/.test(name)) runSource(invocation, 'javascript', [name])
    }
    const [task, prints] = [args.value('--run'), args.has('-p --print')]
    const source = args.value('-e --eval') ?? (prints ? operands[0] : undefined)
    if (task !== undefined) invocation.wrap(['npm', 'run', task, '--', ...operands])
    else if (source !== undefined) {
      // The value of the last statement is printed.
      const printing = prints ? `console.log(eval(${JSON.stringify(source)}))` : source
      runInline(
        step,
        'javascript',
        isKnown(source) || /\w/.test(source) ? printing : source,
        operands.slice(args.has('-e --eval') ? 0 : 1),
      )
    } else if (args.has('-c --check')) invocation.perform({ list: 'all' })
    else if (args.has('--test')) step.act('project-code')
    else if (operands.length > 0 || !args.has('-v --version -h --v8-options')) runSource(invocation, 'javascript', operands)
  },
  perl: (invocation) => runLineEditor(invocation, 'perl'),
  ruby(invocation) {
    if (invocation.args.has('-S')) invocation.perform({ wraps: 0 })
    else runLineEditor(invocation, 'ruby')
  },
  php(invocation) {
    const { step, args } = invocation
    const lines = args.values('-r -B -R -E')
    if (lines.length > 0) runInline(step, 'php', `<?php ${lines.join(';\n')}`, args.operands)
    else if (args.has('-l --syntax-check')) invocation.perform({ list: 'all' })
    else if (args.has('-S')) step.act('project-code')
    else if (args.operands.length > 0 || !args.has('-v --version -h -i -m --ini --ri --rf --rc --re'))
      runSource(invocation, 'php', [...args.values('-f -F'), ...args.operands])
  },
  awk({ step, args }) {
    if (args.operands.length === 0 && args.has('-V -W -h')) return
    const libraries = args.values('-i --include')
    const inPlace = libraries.some((name) => /^inplace(?:\.awk)?$/.test(name))
    const scripts = args.values('-f --file -E --exec')
    const given = args.values('-e --source')
    const words = given.length + scripts.length > 0 ? args.operands : args.operands.slice(1)
    const argv = [...args.values('-v --assign'), ...words]
    if (args.has('-l --load') || libraries.length > Number(inPlace)) step.act('unknown')
    const outputs = [
      ...(words === args.operands ? given : args.operands.slice(0, 1)).map((source) => step.interpret('awk', { source, argv })),
      ...scripts.map((script) => runScript(step, script, argv, 'awk')),
    ]
    for (const word of words) {
      if (word === '-' || /^[A-Za-z_]\w*=/.test(word)) continue
      if (inPlace) step.write(word, 'edit')
      else step.read(word)
    }
    print(step, 'derived')
    step.output = derivedFrom(step.output, ...outputs)
  },
  unreadCode({ step, args }) {
    const code = [step.input, ...args.options.map(({ value }) => value)].join('\n')
    if (code.includes(DOWNLOADED) || code.includes(ENCODED)) return step.danger(unseenCodeRule(code))
    step.act('unknown')
    for (const [, ...lines] of code.matchAll(SHELL_OUT)) step.interpret('bash', { source: lines.join('') })
  },
  unreadScript(invocation) {
    const { step, args } = invocation
    const [script] = args.operands
    if (script === undefined && args.has('-v -V --version')) return
    if (script === undefined || STANDARD_INPUT.test(script)) return invocation.perform({ reader: 'unreadCode' })
    const body = loadScript(step, script)
    const { places, files } = step.context.inquiry
    // Text that this call writes is typed code by another road.
    if (body) step.act(places.placeOf(body.path) === 'workspace' && !files.planned(body.path) ? 'project-code' : 'unknown')
  },
}

// `python`: inline code, a script, or a module, which may be a program that the tables know.
import { PROGRAMS } from '../../../catalog/programs/index.ts'
import { PYTHON_MODULE_PROGRAMS, PYTHON_MODULES } from '../../../catalog/programs/interpreters.ts'
import type { Spec } from '../../../catalog/programs/spec.ts'
import { isKnown } from '../../../model/marks.ts'
import { findModule } from '../../code/modules.ts'
import { runScript } from '../../scripts.ts'
import { unseenCodeRule } from '../../step.ts'
import type { Invocation, Readers } from '../actions.ts'
import { lookUp, parseArgs } from '../options.ts'
import { runInline, runSource } from './interpreters.ts'
import { rawWords } from './printing.ts'

/** The statement stays Python's; only its words are read anew, by the module's row. */
function runStandardModule(invocation: Invocation, spec: Spec, words: readonly string[]): void {
  const own: Invocation = Object.assign(Object.create(invocation), { args: parseArgs(words, spec) })
  if (!own.args.has('-h --help')) own.perform(spec.does ?? 'nothing')
}

function runModule(invocation: Invocation, [module = '', ...words]: readonly string[]): void {
  const { step } = invocation
  if (!isKnown(module)) return step.danger(unseenCodeRule(module), module)
  step.statement.operation += ` -m ${module}`
  const program = Object.hasOwn(PYTHON_MODULE_PROGRAMS, module) ? (PYTHON_MODULE_PROGRAMS[module] as string) : module
  const standard = lookUp(PYTHON_MODULES, module)
  const isProgram = !standard && lookUp(PROGRAMS, program.toLowerCase()) !== undefined
  // The current folder comes first on the module path. A checkout of a known tool is still that tool.
  const path = module.replaceAll('.', '/')
  const own = (isProgram ? [`${path}.py`] : [`${path}.py`, `${path}/__main__.py`, `src/${path}.py`, `src/${path}/__main__.py`])
    .map((name) => findModule(step.context, 'python', name))
    .find((found) => found !== undefined)
  if (own !== undefined) step.output = runScript(step, own, words, 'python')
  else if (isProgram) invocation.wrap([program, ...words])
  else if (standard) runStandardModule(invocation, standard, words)
  else step.act('project-code')
}

export const PYTHON: Readers = {
  python(invocation) {
    const { step, args } = invocation
    const mode = args.options.find(({ name }) => name === '-c' || name === '-m')
    if (!mode) {
      const asksVersion = args.has('-V --version -h -? -0 --list --list-paths')
      return asksVersion ? undefined : runSource(invocation, 'python', args.operands)
    }
    // Python's own options end here, even when the value is attached.
    const raw = rawWords(step)
    const words =
      mode.value === undefined
        ? args.operands
        : [mode.value, ...raw.slice(raw.findIndex((word) => word.endsWith(mode.name.slice(1) + mode.value)) + 1)]
    if (mode.name === '-m') runModule(invocation, words)
    else runInline(step, 'python', words[0] ?? '', words.slice(1))
  },
  pythonRunner(invocation) {
    const { args } = invocation
    if (args.has('-m --module')) runModule(invocation, args.operands)
    else runSource(invocation, 'python', args.operands)
  },
  timeit({ step, args }) {
    runInline(step, 'python', [...args.values('-s --setup'), ...args.operands].join('\n'))
  },
}

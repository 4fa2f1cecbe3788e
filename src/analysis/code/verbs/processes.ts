// Library functions that run commands or further code, and those about the program's own process.
import { parse as splitWords } from 'shell-quote'
import { derivedFrom, DOWNLOADED, ENCODED, isKnown, mapReferences, SECRET, UNKNOWN, wildcards } from '../../../model/marks.ts'
import type { Context } from '../../context.ts'
import { withVariables } from '../../environment.ts'
import { spawn } from '../../programs/run.ts'
import { runScript } from '../../scripts.ts'
import { unseenCodeRule } from '../../step.ts'
import type { LibraryCall, Verb } from '../runtime.ts'
import { Scope } from '../scope.ts'
import { foreign, is, isObjectOf, listOf, optionsOf, positional, taintOf, textOf, usable, variantsOf } from '../values.ts'
import { wordsOf } from './files.ts'

/** Runs `start` in each folder that the call may give the new process, and returns what comes back to the program. */
function started(call: LibraryCall, start: (changes: Partial<Context>, input: string | undefined) => string): string {
  const { step, runtime } = call
  const [environment, input, stdio] = [call.option('env'), call.option('input stdin'), call.option('stdio stdout')]
  const variables = new Map(
    is(environment, 'fields') ? [...environment.fields].map(([name, value]) => [name, textOf(value)]) : [],
  )
  const inherits = stdio !== undefined && wordsOf(stdio).includes('inherit')
  const returns = !inherits && (call.behaviour.captures === true || call.isOn('capture_output stdout'))
  const { context } = step
  const outputs = usable(call.option('cwd') ?? null).map((folder) => {
    step.context = context
    if (folder !== null) step.chdir(textOf(folder))
    const changes = { env: withVariables(context.env, variables), captured: returns || context.captured }
    return start(changes, input === undefined ? runtime.code.input : textOf(input))
  })
  step.context = context
  const output = outputs.length === 1 ? (outputs[0] as string) : derivedFrom(...outputs)
  if (returns) return output
  runtime.output = derivedFrom(runtime.output, output)
  return UNKNOWN
}

function runLine(call: LibraryCall, source: string): string {
  const { inquiry, remote } = call.context
  const windows = inquiry.places.machine.platform === 'win32' && remote === undefined && !call.name.includes('$')
  return started(call, (changes, input) =>
    call.step.interpret(windows ? 'cmd' : 'bash', { source, input }, { ...changes, windows }),
  )
}

export const PROCESS_VERBS = {
  shell(call) {
    const given = call.at(0, 'command cmd') ?? UNKNOWN
    // `$({ cwd })` only makes a runner.
    return is(given, 'fields') ? foreign(call.name) : runLine(call, wordsOf(given).join(' '))
  },
  spawn(call) {
    const { at = 0, of, globs } = call.behaviour
    const given = call.values.length > at ? call.values.slice(at) : [call.named.get('args') ?? UNKNOWN]
    // These take one command; what follows it are settings.
    const takesOne = /^(?:subprocess|os\.\w+v|File)/.test(call.name)
    const listed = takesOne ? undefined : call.option('cmd args')
    const items = [
      ...(of === 'own name' ? [call.name.replace(/.*\./, '')] : []),
      ...(takesOne ? given.slice(0, 1) : given),
      listed ?? null,
    ]
      .flatMap((value) => (is(value, 'list') ? value.items : [value]))
      .filter((value) => !is(value, 'fields') && !is(value, 'closure'))
    const outputs = variantsOf(items, optionsOf).map((variant) => {
      const argv = variant.flatMap((item) => (item === null ? [] : [globs ? wildcards(textOf(item)) : textOf(item)]))
      const isLine = call.isOn('shell') || (argv.length === 1 && /\s/.test(argv[0] as string))
      return isLine
        ? runLine(call, argv.join(' '))
        : started(call, (changes, input) => spawn(call.step.inner(changes), argv, input))
    })
    return outputs.length === 1 ? outputs[0] : derivedFrom(...outputs)
  },
  evaluate(call) {
    const { at = 0, of } = call.behaviour
    const given = call.values.at(at)
    if (given === undefined || is(given, 'closure')) return
    const { files, scriptReview } = call.context.inquiry
    const source = scriptReview && of !== 'data' ? files.resolve(textOf(given)) : textOf(given)
    const isVisible = of !== 'data' && /\w/.test(mapReferences(source, () => ''))
    if (!isVisible && (source.includes(DOWNLOADED) || source.includes(ENCODED))) return call.step.danger(unseenCodeRule(source))
    if (!isVisible) return isKnown(source) || of === 'data' ? undefined : call.step.act('unknown')
    const { scope } = call.site
    return call.runtime.run(new Scope({ ...scope.unit, source, context: call.step.inner() }, scope, true))
  },
  runFile(call) {
    const words = call.at(1)
    runScript(call.step, call.text(0, 'path_name'), is(words, 'list') ? wordsOf(words) : [], call.site.scope.unit.language)
  },
  import(call) {
    const { runtime, site, behaviour } = call
    const name = call.text(0, 'name')
    if (/^https?:\/\//i.test(name)) return call.step.danger('code.downloaded', name)
    if (name.startsWith('data:')) return call.step.danger('code.undecodable', 'a data: module')
    if (!isKnown(name)) return derivedFrom(name)
    const module =
      behaviour.of === 'top' && !call.isOn('fromlist') ? name.replace(/\..*/, '') : name.replace(/^(?:node|npm):/, '')
    const own = runtime.library.acts(module) ? undefined : runtime.load(name, site)
    // A file of the project must not pass for the library of the same name.
    return own ?? foreign(name.startsWith('.') ? '?' : runtime.library.nameOf('', module))
  },
  act: (call) => call.step.act(call.behaviour.act ?? 'unknown'),
  secret: () => UNKNOWN + SECRET,
  variable(call) {
    const name = call.text(0, 'key')
    return (isKnown(name) ? call.context.env(name) : UNKNOWN) ?? call.at(1, 'default') ?? null
  },
  setVariable(call) {
    const [name, value] = [call.text(0), call.text(1)]
    const kept = call.name.endsWith('setdefault') ? call.context.env(name) : undefined
    if (kept === undefined) call.runtime.journal.set(call.runtime.process, name, value)
    return kept ?? value
  },
  setVariables({ runtime, values: [given], named }) {
    for (const [name, value] of [...(is(given, 'fields') ? given.fields : []), ...named])
      runtime.journal.set(runtime.process, name, value)
  },
  argv({ runtime: { argv }, behaviour, site }) {
    const { language, path } = site.scope.unit
    if (behaviour.of === 'arguments') return { ...argv, items: argv.items.slice(1) }
    // Node names itself first, and then the script if there is one.
    return language === 'javascript' ? { ...argv, items: ['node', ...argv.items.slice(path === undefined ? 1 : 0)] } : argv
  },
  input: ({ runtime }) => runtime.code.input ?? UNKNOWN,
  print(call) {
    const { runtime, values } = call
    const [file, text] = [call.named.get('file'), taintOf(values)]
    if (isObjectOf(file, 'File'))
      runtime.invoke(foreign('File.write', file.subject), positional(`${values.map(textOf).join(' ')}\n`), call.site)
    else if (call.site.scope.unit.context.captured) runtime.output = derivedFrom(runtime.output, text)
    else if (text.includes(SECRET)) call.step.danger('secret.print')
  },
  exit: ({ runtime }) => runtime.exit(),
  dynamic({ runtime, site }) {
    runtime.isDynamic = true
    return { kind: 'fields', fields: site.scope.top.variables, role: 'module' }
  },
  attribute(call) {
    const [object = UNKNOWN, key] = call.values
    if (key === undefined) return object
    call.runtime.isDynamic ||= !isKnown(textOf(key))
    return call.runtime.member(object, key, call.site)
  },
  words(call) {
    const words = splitWords(call.text(0), (name) => `$${name}`)
    return listOf(
      words.map((word) => (typeof word === 'string' ? word : 'pattern' in word ? word.pattern : 'op' in word ? word.op : '')),
    )
  },
} satisfies Record<string, Verb>

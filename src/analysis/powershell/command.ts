// One command: its arguments and redirects, then the alias, function, cmdlet, script or program that it names.
import { parentOf } from '../../machine/paths.ts'
import { display, isKnown, UNKNOWN } from '../../model/marks.ts'
import { LimitPassed, MAX_WORDS } from '../limits.ts'
import { isInsideScript, loadScript } from '../scripts.ts'
import type { Step } from '../step.ts'
import { findFile, runNative } from '../windows/native.ts'
import { findCmdlet, runCmdlet } from './cmdlet.ts'
import { judgeBlocks } from './members.ts'
import { pathsOf } from './paths.ts'
import type { Calling, Given, Runtime } from './runtime.ts'
import { scriptVariables } from './scope.ts'
import type { Argument, Command } from './syntax/nodes.ts'
import {
  combine,
  fromOutput,
  itemsOf,
  itemText,
  knownText,
  linesOf,
  NOTHING,
  textOf,
  thingOf,
  UNKNOWN_VALUE,
  type Item,
  type Value,
} from './values.ts'

const MAX_ALIAS_HOPS = 8

function evaluateArgument(runtime: Runtime, { parameter, value: node, splat }: Argument): Given[] {
  if (!node) return [{ parameter }]
  const value = runtime.evaluate(node)
  if (!splat) return [{ parameter, value, isOneWord: node.type === 'array' && node.tight === true }]
  const table = value.length === 1 ? thingOf(value[0], 'table') : undefined
  if (table) return [...table.entries].map(([name, entry]) => ({ parameter: `-${name}`, value: entry }))
  // `@args` hands on parameters as parameters.
  return value.map((item) =>
    typeof item === 'string' && /^-[a-z]+$/i.test(item) ? { parameter: item } : { value: [item], isSplatted: true },
  )
}

/** The words that a program gets. */
function wordsOf(args: readonly Given[]): string[] {
  const words = args.flatMap(({ parameter, value, isOneWord }) => {
    if (!value) return [parameter as string]
    if (parameter !== undefined) return [`${parameter}:${textOf(value, ',')}`]
    return isOneWord
      ? [textOf(value, ',')]
      : value.flatMap((item) =>
          (value.isList || thingOf(item, 'some')?.items.every((each) => thingOf(each, 'file')) ? itemsOf([item]) : [item]).map(
            itemText,
          ),
        )
  })
  if (words.length > MAX_WORDS) throw new LimitPassed(`more than ${MAX_WORDS} words`)
  return words
}

/** A script file runs in this same process, so its location and `env:` changes stay. */
function runScriptFile(runtime: Runtime, step: Step, word: string, calling: Calling): Value {
  const body = loadScript(step, word)
  if (!body || isInsideScript(step, body.path)) return UNKNOWN_VALUE
  const context = step.inner({ origin: { file: body.path } })
  return runtime.scope.having(scriptVariables(body.path, parentOf(body.path)), () =>
    runtime.region('exit', () => runtime.run(body.text, context, calling)),
  )
}

function runExternal(runtime: Runtime, step: Step, written: string, calling: Calling): Value {
  const word = /^~[/\\]/.test(written) ? (pathsOf([written], step.context, true)[0]?.path ?? written) : written
  const hasFolder = /[/\\]/.test(word)
  const file = (hasFolder && !/\.\w+$/.test(word) && findFile(step, word, ['.ps1', '.exe', '.bat', '.cmd'])) || word
  if (/\.psm?1$/i.test(file)) return runScriptFile(runtime, step, file, calling)
  step.input = calling.input && linesOf(calling.input)
  // Since 7.5, `~` stands for the home folder in a program's arguments too.
  const words = step.statement.argv
    .slice(1)
    .map((each) => (/^~(?:[/\\]|$)/.test(each) ? (pathsOf([each], step.context, true)[0]?.path ?? each) : each))
  runNative(step, [file, ...words])
  return fromOutput(step.output)
}

function runNamed(runtime: Runtime, node: Command, step: Step, written: string, calling: Calling): Value {
  const { own } = runtime.scope.slots
  let word = written
  for (let hops = 0, alias; hops < MAX_ALIAS_HOPS && (alias = own.get(`alias:${word.toLowerCase()}`)); hops++)
    word = knownText(alias) ?? UNKNOWN
  const name = word.toLowerCase().replace(/^microsoft\.powershell\.\w+\\/, '')
  const args = calling.args ?? []
  Object.assign(step.statement, { program: display(name), operation: display(name), argv: [word, ...wordsOf(args)] })
  const cmdlet = isKnown(name) ? findCmdlet(name) : undefined
  const builtIn = (): Value => {
    const result = cmdlet && runCmdlet({ runtime, node, step, input: calling.input }, cmdlet, name, args)
    if (result) return result
    // An unknown cmdlet may run the script blocks that it is given. A program only gets their text.
    if (/^[a-z]+-\w+$/.test(name) || (!name.includes('.') && !/^(?:pwsh|powershell)$/.test(name)))
      judgeBlocks(
        runtime,
        args.map(({ value }) => value ?? NOTHING),
        calling.input,
      )
    return runExternal(runtime, step, word, calling)
  }
  // An alias comes before a function of its name, and a function before a cmdlet.
  const defined = cmdlet && cmdlet.name !== name ? undefined : own.get(`function:${name}`)
  if (!defined) return builtIn()
  return runtime.oneOf(
    itemsOf(defined).map((item) => {
      const script = thingOf(item, 'script')
      return script ? () => runtime.call(script, calling) : builtIn
    }),
  )
}

function redirect(runtime: Runtime, node: Command, step: Step, output: Value): Value {
  for (const { target, append, standard } of node.redirects) {
    const value = runtime.evaluate(target)
    for (const { path } of pathsOf(value, step.context, true)) {
      step.statement.redirects = [...step.statement.redirects, display(path)]
      step.write(path, append ? 'append' : 'replace', { content: standard ? linesOf(output) : UNKNOWN })
    }
  }
  return node.redirects.some(({ standard }) => standard) ? NOTHING : output
}

export function runCommand(runtime: Runtime, node: Command, input: Value | undefined): Value {
  const named = node.name && runtime.evaluate(node.name)
  const args = node.args.flatMap((arg) => evaluateArgument(runtime, arg))
  const calling = { args, input, dotted: node.dotted }
  runtime.locationOnSuccess = undefined
  const run = (item: Item | undefined): Value => {
    const step = runtime.begin(node)
    const { context } = step
    const script = thingOf(item, 'script')
    let output = input ?? NOTHING
    if (script) output = runtime.call(script, calling)
    else if (item === undefined)
      judgeBlocks(
        runtime,
        args.map(({ value }) => value ?? NOTHING),
        undefined,
      )
    // What `Get-Command` gives can be called.
    else
      output = runNamed(runtime, node, step, textOf(thingOf(item, 'table')?.entries.get('source') ?? combine([[item]])), calling)
    // A program may have moved elsewhere, but its redirects are opened here.
    step.context = context
    return redirect(runtime, node, step, output)
  }
  if (!named) return run(undefined)
  const names = named.length === 1 ? itemsOf(named).filter((item) => item !== '') : []
  return runtime.oneOf((names.length > 0 ? names : [textOf(named) || UNKNOWN]).map((item) => () => run(item)))
}

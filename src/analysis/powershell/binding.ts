// Gives a command's arguments to its parameters: by name, by any start of a name that only one has, or by place.
import type { Given } from './runtime.ts'
import { knownText, textOf, truthOf, type Value } from './values.ts'

export interface Signature {
  /** Every spelling of a parameter, with the name that it stands for. */
  readonly names: ReadonlyMap<string, string>
  readonly switches: ReadonlySet<string>
  readonly positional: readonly string[]
}

export class Bound {
  readonly values = new Map<string, Value>()
  /** Arguments that no parameter took. */
  readonly rest: Value[] = []
  /** A parameter's name fitted none, or several. */
  misfit = false

  get(name: string): Value | undefined {
    return this.values.get(name)
  }

  text(name: string): string | undefined {
    const value = this.get(name)
    return value && textOf(value)
  }

  /** Whether a switch may be on. */
  may(name: string): boolean {
    const value = this.get(name)
    return value !== undefined && truthOf(value) !== false && knownText(value) !== '0'
  }

  /** Whether a switch is surely on. */
  is(name: string): boolean {
    return truthOf(this.get(name) ?? []) === true
  }
}

function resolve(written: string, { names }: Signature): string | undefined {
  const exact = names.get(written)
  if (exact !== undefined) return exact
  const fitting = new Set<string>()
  for (const [spelling, name] of names) if (spelling.startsWith(written)) fitting.add(name)
  return fitting.size === 1 ? [...fitting][0] : undefined
}

/** `common` holds the parameters that every cmdlet has, which give way to the command's own. */
export function bind(args: readonly Given[], signature: Signature, common?: Signature): Bound {
  const bound = new Bound()
  const unnamed: Value[] = []
  let namesEnded = false
  for (let at = 0; at < args.length; at++) {
    const { parameter, value = [] } = args[at] as Given
    if (parameter === undefined || namesEnded) {
      if (!namesEnded && knownText(value) === '--') namesEnded = true
      else unnamed.push(parameter === undefined ? value : [parameter])
      continue
    }
    const written = parameter.slice(1).toLowerCase()
    const name = common?.names.get(written) ?? resolve(written, signature) ?? (common && resolve(written, common))
    const next = args[at + 1]
    const isSwitch = name === undefined || signature.switches.has(name) || common?.switches.has(name)
    if (args[at]?.value) bound.values.set(name ?? written, value)
    else if (
      isSwitch ||
      !next ||
      (next.parameter !== undefined && resolve(next.parameter.slice(1).toLowerCase(), signature) !== undefined)
    )
      bound.values.set(name ?? written, [true])
    else bound.values.set(name, args[++at]?.value ?? [next.parameter ?? ''])
    if (name !== undefined) continue
    bound.misfit = true
    if (!common) unnamed.push([parameter], ...(args[at]?.value ? [value] : []))
  }
  // A literal path takes the place of the path.
  const open = signature.positional.filter(
    (name) => !bound.values.has(name) && !(name === 'path' && bound.values.has('literalpath')),
  )
  unnamed.forEach((value, at) => (at < open.length ? bound.values.set(open[at] as string, value) : bound.rest.push(value)))
  return bound
}

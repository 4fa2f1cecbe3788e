// The variables that a call starts with.
import { HOST_URL_STAND_IN } from '../catalog/network.ts'
import { GIT_VARIABLES } from '../catalog/programs/basic/git.ts'
import { isSecretName } from '../catalog/token-shapes.ts'
import type { Machine } from '../machine/machine.ts'
import { SECRET } from '../model/marks.ts'
import type { Context, Inquiry } from './context.ts'

/** Stands for the home folder of another machine. */
export const REMOTE_HOME = '/~'

const TOOL_SETTINGS = new Set(['PATH', ...GIT_VARIABLES])
const settled = new WeakMap<Machine, Map<string, string | undefined>>()

/** `PATH`, or one of git's variables, as the host has it. Each call asks for a dozen, and the real environment is slow to read. */
export function toolSetting(machine: Machine, name: string): string | undefined {
  let values = settled.get(machine)
  if (!values) settled.set(machine, (values = new Map()))
  if (!values.has(name)) values.set(name, machine.env[name])
  return values.get(name)
}

export function initialEnvironment({ places, hostUrl }: Inquiry): Context['env'] {
  const { machine, dshHome } = places
  return (name) => {
    if (TOOL_SETTINGS.has(name)) return toolSetting(machine, name)
    if (name === 'HOME' || name === 'USERPROFILE') return machine.home
    if (name === 'DSH_HOME') return dshHome
    if (name === 'DSH_WEB_URL') return hostUrl ?? machine.env[name] ?? HOST_URL_STAND_IN
    // The value itself must never enter an effect.
    if (isSecretName(name)) return SECRET
    const value = machine.env[name]
    return typeof value === 'string' ? value : undefined
  }
}

/** The changes to a context for a command that runs on `host`, or in a container. */
export function elsewhere(host: string, cwd?: string): Partial<Context> {
  const env: Context['env'] = (name) => (name === 'HOME' ? REMOTE_HOME : isSecretName(name) ? SECRET : undefined)
  return { remote: host, cwd, otherCwds: undefined, windows: false, env }
}

export function withVariables(env: Context['env'], variables: ReadonlyMap<string, string | undefined>): Context['env'] {
  return variables.size === 0 ? env : (name) => (variables.has(name) ? variables.get(name) : env(name))
}

// Lifts the sandbox for the presets that have none. A session keeps its sandbox mode in its log, where full access would
// outlive the plugin: after an uninstall, or on a host that refuses to load it, the session would run with no sandbox and
// no gate. So the log always says `workspace-write`, and the wider mode exists only while this code does.
import type { Context } from '@deepseek-ai/cordis'
import { TIERS, type Preset } from '../model/preset.ts'
import { service, type Execution, type SandboxPolicy, type Session } from './seams.ts'
import { presetOf } from './sessions.ts'
import { actsUnder } from './state.ts'

const FULL_ACCESS = 'danger-full-access'
/** Both rows ask about each call, and the host works its tool list out anew every time. */
const persistence = new WeakMap<Execution, boolean | undefined>()

export const sandboxOf = (ctx: Context, session: Session | undefined): string | undefined =>
  service(ctx, 'sandboxPolicy')?.resolve({ session }).mode

/** The persistent `bash` and `pwsh` have the names of the one-shot tools. Only their parameters differ. */
export function isPersistentShell(ctx: Context, execution: Execution): boolean | undefined {
  const { name, agent } = execution
  if (name !== 'bash' && name !== 'pwsh') return undefined
  if (!persistence.has(execution)) {
    const parameters = service(ctx, 'tools')?.get(name, agent)?.parameters?.properties
    persistence.set(execution, parameters && !('workdir' in parameters))
  }
  return persistence.get(execution)
}

export function liftSandbox(ctx: Context, ourPresets: () => readonly Preset[]): void {
  function hasNoSandbox(session: Session): boolean {
    const name = presetOf(ctx, session)
    const preset = ourPresets().find((ours) => ours === name)
    return preset !== undefined && TIERS[preset].sandbox === FULL_ACCESS && actsUnder(ctx, preset)
  }

  ctx.inject(['sandboxPolicy'], (scoped) => {
    const policy = service(scoped, 'sandboxPolicy') as SandboxPolicy
    const resolve = policy.resolve.bind(policy)
    let lifting = true
    policy.resolve = (request) => {
      const resolved = resolve(request)
      const isStored = request?.mode === undefined && resolved.mode === 'workspace-write'
      return lifting && isStored && request?.session && hasNoSandbox(request.session)
        ? { ...resolved, mode: FULL_ACCESS }
        : resolved
    }
    // Another plugin may have wrapped it since, so the wrapper stays in place and stops acting.
    scoped.effect(() => () => void (lifting = false))
  })
}

const unconfinedShells = new WeakSet<Session>()

/**
 * Whether the call would go to a shell that is less confined than its session now is. A shell keeps the mode in which it was
 * opened. The host blocks a change of mode for that reason, but it does not see a change between two stored alike.
 */
export function outlivesItsMode(ctx: Context, execution: Execution): boolean {
  const session = execution.agent?.session
  const usesShell = execution.name === 'terminal_open' || execution.name === 'terminal_send' || isPersistentShell(ctx, execution)
  if (!session || !usesShell) return false
  if (sandboxOf(ctx, session) !== FULL_ACCESS) return unconfinedShells.has(session)
  unconfinedShells.add(session)
  return false
}

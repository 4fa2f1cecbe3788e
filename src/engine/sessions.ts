// What the gate keeps in memory about sessions. Every collection is bounded, and drops what was used longest ago.
import type { Machine } from '../machine/machine.ts'
import { isWithin } from '../machine/paths.ts'
import type { Escalation } from '../model/call.ts'
import { UNKNOWN } from '../model/marks.ts'
import type { Scope, StoppedCall } from '../model/question.ts'
import { RecentMap } from '../model/recent-map.ts'
import type { OwnEdit, ShellState } from '../model/session.ts'
import type { Analysis } from '../model/statement.ts'
import type { Verdict } from '../model/verdict.ts'
import type { Project } from '../settle/memory.ts'
import { projectOf } from './project.ts'
import type { Aftermath } from './undo/types.ts'

const MAX_SESSIONS = 1000
const MAX_PATHS = 2000
export const MAX_STOPPED = 50
const MAX_SHELLS = 256
const MAX_RUNNING = 256

/** A call that was let through and has not finished. */
export interface Running {
  readonly callId: string
  readonly tool: string
  readonly args: unknown
  readonly verdict: Verdict
  /** Approved with the call, and not yet claimed by the tool. */
  escalation: Escalation | undefined
}

/** A state in which nothing that either of two states held is relied on, for a shell that may or may not have been reset. */
function uncertain(before: ShellState | undefined, after: ShellState, workspace: string): ShellState {
  const stayed = after.cwd === workspace && (before === undefined || before.cwd === workspace)
  const names = Object.keys({ ...before?.variables, ...after.variables })
  return { ...after, cwd: stayed ? workspace : undefined, variables: Object.fromEntries(names.map((name) => [name, UNKNOWN])) }
}

/** One caller: a root session or a sub-agent. */
export class Agent {
  readonly shells = new RecentMap<string, ShellState>(MAX_SHELLS)
  readonly running = new RecentMap<object, Running>(MAX_RUNNING)
  blocksInARow = 0

  noteShell({ shell }: Analysis, certain: boolean, workspace: string): void {
    if (shell) this.shells.set(shell.key, certain ? shell.state : uncertain(this.shells.get(shell.key), shell.state, workspace))
  }
}

/** What a root session shares with its sub-agents. */
export class Family {
  readonly made = new Set<string>()
  readonly edited = new RecentMap<string, OwnEdit>(MAX_PATHS)
  /** By audit entry, oldest first. */
  readonly stopped = new RecentMap<string, StoppedCall>(MAX_STOPPED)
  /** The stopped calls that a person has allowed since, by audit entry. */
  readonly allowed = new RecentMap<string, Scope>(MAX_STOPPED)
  /** Finished calls whose changes are still being noted. */
  readonly finishing = new Set<Promise<void>>()
  /** Set once `stopped` is being refilled from the audit log. */
  refilled: Promise<void> | undefined
  /** The preset for which standing down was last recorded. */
  stoodDownUnder: string | undefined
  /** The last save failed although it was expected to work, so no question may promise the next. */
  savingFails = false
  #project: { readonly cwd: string; readonly project: Project } | undefined

  projectAt(machine: Machine, cwd: string): Project {
    if (this.#project?.cwd !== cwd) this.#project = { cwd, project: projectOf(machine, cwd) }
    return this.#project.project
  }

  /** That of the session's latest call. */
  get project(): Project | undefined {
    return this.#project?.project
  }

  noteChanges(machine: Machine, { effects }: Verdict, { created, overwritten, movedTo }: Aftermath): void {
    for (const effect of effects) {
      if (effect.kind !== 'delete' || effect.target.remote) continue
      const { path } = effect.target
      // What was moved may now lie in any folder that the agent made.
      if (effect.movedTo && effect.movedTo.path === undefined) this.made.clear()
      // Someone else may reuse the name.
      this.#disown((made) => (path === undefined || isWithin(made, path)) && !machine.entry(made))
    }
    for (const path of movedTo) this.#disown((made) => isWithin(path, made) || isWithin(made, path))
    for (const path of created) this.made.add(path)
    if (this.made.size > MAX_PATHS) this.#disown(() => this.made.size > MAX_PATHS)
    for (const { path, originalBlob, stampBefore, stamp } of overwritten) {
      const earlier = this.edited.get(path)
      this.edited.set(path, { originalBlob: earlier?.stamp === stampBefore ? earlier.originalBlob : originalBlob, stamp })
    }
  }

  #disown(test: (made: string) => boolean): void {
    for (const made of this.made) if (test(made)) this.made.delete(made)
  }
}

function touch<T>(all: RecentMap<string, T>, id: string, Kind: new () => T): T {
  const state = all.get(id) ?? new Kind()
  all.set(id, state)
  return state
}

export class Sessions {
  readonly #agents = new RecentMap<string, Agent>(MAX_SESSIONS)
  readonly #families = new RecentMap<string, Family>(MAX_SESSIONS)

  agent(session: string): Agent {
    return touch(this.#agents, session, Agent)
  }

  family(root: string): Family {
    return touch(this.#families, root, Family)
  }

  forget(session: string): void {
    this.#agents.delete(session)
    this.#families.delete(session)
  }
}

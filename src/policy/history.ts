// What a call's earlier statements may have changed. A look at the machine proves nothing about such a place.
import { isRoot, parentOf } from '../machine/paths.ts'
import type { Statement } from '../model/statement.ts'

/** Git commands that leave the working tree, the index and the local branches as they are. */
const LEAVES_TREE = /^git (?:fetch|config|remote|tag|notes)\b/
/** Git commands that can put files into the working tree. */
const BRINGS_FILES =
  /^git (?:stash|checkout|switch|pull|merge|rebase|cherry-pick|revert|am|apply|restore|reset|worktree|submodule)\b/

class PathSet {
  readonly #paths = new Set<string>()
  readonly #ancestors = new Set<string>()

  add(path: string): void {
    this.#paths.add(path)
    for (let at = path; !this.#ancestors.has(at); at = parentOf(at)) this.#ancestors.add(at)
  }

  has(path: string): boolean {
    return this.#paths.has(path)
  }

  covers(path: string): boolean {
    for (let at = path; this.#paths.size > 0; at = parentOf(at)) {
      if (this.#paths.has(at)) return true
      if (isRoot(at)) break
    }
    return false
  }

  overlaps(path: string): boolean {
    return this.#ancestors.has(path) || this.covers(path)
  }
}

/** Reads the earlier statements only when asked, since most calls never need it. */
export class History {
  /** The statement being judged. */
  index = 0
  readonly #statements: readonly Statement[]
  #read = 0
  readonly #written = new PathSet()
  readonly #movedInto = new PathSet()
  #unseenChanges = false
  #gitBroughtFiles = false

  constructor(statements: readonly Statement[]) {
    this.#statements = statements
  }

  #catchUp(): void {
    for (; this.#read < this.index; this.#read++) {
      const { effects, operation } = this.#statements[this.#read] as Statement
      for (const effect of effects) {
        if (effect.kind === 'write' && effect.target.path !== undefined) this.#written.add(effect.target.path)
        else if (effect.kind === 'delete' && effect.movedTo?.path !== undefined) this.#movedInto.add(effect.movedTo.path)
        else if (effect.kind === 'write' || effect.kind === 'git-discard' || (effect.kind === 'act' && effect.act !== 'query')) {
          this.#unseenChanges ||= !LEAVES_TREE.test(operation)
          this.#gitBroughtFiles ||= BRINGS_FILES.test(operation)
        }
      }
    }
  }

  writes(path: string): boolean {
    this.#catchUp()
    return this.#written.has(path)
  }

  /** Whether git's view of `path` may be different by the time this statement runs. */
  mayHaveChanged(path: string): boolean {
    this.#catchUp()
    return this.#unseenChanges || this.#written.overlaps(path)
  }

  /** Whether files that already exist elsewhere may have been moved to `path`. */
  mayHaveReceived(path: string): boolean {
    this.#catchUp()
    return this.#movedInto.overlaps(path)
  }

  /** Whether git may have put files at a `path` that the call did not make itself. */
  mayHaveAppeared(path: string): boolean {
    this.#catchUp()
    return this.#gitBroughtFiles && !this.#written.covers(path)
  }
}

// The calls that wait for a person or for the reviewer right now, and the ways to answer them from outside.
import { setMaxListeners } from 'node:events'
import type { LiveState, Question, Scope } from '../model/question.ts'
import type { Ask, Seat } from './seat.ts'
import { waitFor } from './wait.ts'

/** How a question ended. Only a scope is an allow. */
export type Reply = Scope | 'rejected' | 'cancelled' | 'unavailable' | 'timeout'

interface OpenQuestion {
  readonly seat: Seat
  readonly question: Question
  readonly answer: (reply: Reply) => void
  /** What the host's `allowed-once` will mean. */
  scope: Scope
}

interface OpenReview {
  readonly root: string
  readonly view: LiveState['reviewing'][number]
}

export class Desk {
  readonly #questions = new Map<string, OpenQuestion>()
  readonly #reviews = new Set<OpenReview>()
  readonly #listeners = new Set<(root: string | undefined) => void>()
  readonly #closing = new AbortController()
  /** Aborts when the gate closes. */
  readonly closing: AbortSignal = this.#closing.signal

  constructor() {
    // Each waiting call listens, and any number may wait.
    setMaxListeners(0, this.closing)
  }

  /** Puts the question up until it is answered, expires or is cancelled. Never rejects. */
  async ask(seat: Seat, person: Ask, question: Question): Promise<Reply> {
    const timeoutMs = question.expiresAt === undefined ? 0 : question.expiresAt - question.askedAt
    const waited = await waitFor([seat.signal, this.closing], timeoutMs, (signal) => {
      if (seat.signal.aborted || this.closing.aborted) return Promise.resolve<Reply>('cancelled')
      return new Promise<Reply>((answer, fail) => {
        const open: OpenQuestion = { seat, question, answer, scope: 'once' }
        this.#questions.set(question.id, open)
        this.announce(seat.root)
        person(question, signal).then((outcome) => {
          if (outcome === 'allowed-once') answer(open.scope)
          else answer(outcome === 'rejected' || outcome === 'cancelled' ? outcome : 'unavailable')
        }, fail)
      })
    })
    if (this.#questions.delete(question.id)) this.announce(seat.root)
    if (waited.kind === 'done') return waited.value
    return waited.kind === 'threw' ? 'unavailable' : waited.kind
  }

  /** Shows the call as under review while `work` runs. */
  async reviewing<T>({ root, callId }: Seat, tool: string, work: () => Promise<T>): Promise<T> {
    const review = { root, view: { callId, tool, since: Date.now() } }
    this.#reviews.add(review)
    this.announce(root)
    try {
      return await work()
    } finally {
      this.#reviews.delete(review)
      this.announce(root)
    }
  }

  isAskingAbout({ session, callId }: Seat): boolean {
    return [...this.#questions.values()].some(({ seat }) => seat.session === session && seat.callId === callId)
  }

  choose(root: string, id: string, scope: Scope): boolean {
    const open = this.#offering(root, id, scope)
    if (open) open.scope = scope
    return open !== undefined
  }

  answer(root: string, id: string, answer: Scope | 'reject'): boolean {
    const open = this.#offering(root, id, answer === 'reject' ? 'once' : answer)
    this.#questions.delete(open?.question.id ?? '')
    open?.answer(answer === 'reject' ? 'rejected' : answer)
    if (open) this.announce(root)
    return open !== undefined
  }

  waiting(root: string): Pick<LiveState, 'reviewing' | 'questions'> {
    return {
      reviewing: [...this.#reviews].filter((review) => review.root === root).map(({ view }) => view),
      questions: [...this.#questions.values()].filter(({ seat }) => seat.root === root).map(({ question }) => question),
    }
  }

  subscribe(listener: (root: string | undefined) => void): () => void {
    this.#listeners.add(listener)
    return () => void this.#listeners.delete(listener)
  }

  announce(root: string | undefined): void {
    for (const listener of this.#listeners) {
      try {
        listener(root)
      } catch {
        // A page that cannot be told must not change how a call is settled.
      }
    }
  }

  close(): void {
    this.#closing.abort()
  }

  #offering(root: string, id: string, scope: Scope): OpenQuestion | undefined {
    const open = this.#questions.get(id)
    return open?.seat.root === root && open.question.scopes.includes(scope) ? open : undefined
  }
}

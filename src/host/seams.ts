// The parts of DSH that the plugin touches, as far as it relies on them. A member that some release lacks is optional.
import type { IncomingMessage, ServerResponse } from 'node:http'
import type { Context } from '@deepseek-ai/cordis'
import type { ApprovalOutcome, ModelRoute } from '../engine/types.ts'

export interface ContentBlock {
  readonly type: string
  readonly text?: string
}

export interface SessionEvent {
  readonly type: string
  readonly data: {
    readonly preset?: string
    readonly source?: { readonly kind?: string }
    readonly content?: readonly ContentBlock[]
  }
}

export interface Session {
  readonly header: { readonly id: string; readonly cwd?: string; readonly parentSession?: string; readonly origin?: string }
  /** Until 0.1.1. */
  readonly events?: readonly SessionEvent[]
  /** From 0.1.2. */
  snapshotEvents?(from: number): readonly SessionEvent[]
  requestHeader(): { readonly config: ModelRoute } | undefined
}

export interface Agent {
  readonly session: Session
}

/** One tool call. The host hands the same object to every step of its pipeline. */
export interface Execution {
  readonly callId: string
  readonly name: string
  readonly arguments: unknown
  readonly agent?: Agent
  readonly signal: AbortSignal
}

export interface ToolResult {
  readonly isError: boolean
  readonly value?: unknown
  readonly content: readonly ContentBlock[]
}

/** Other listeners may answer with kinds that are not listed here. The host runs a denied call that has no `reason`. */
export type Decision = { readonly kind: 'allow' } | { readonly kind: 'deny'; readonly reason: string }

export interface HostApprovalRequest {
  readonly agent: Agent
  readonly toolName: string
  readonly callId?: string
  readonly reason?: string
  readonly signal?: AbortSignal
}

export interface PresetSpec {
  readonly sandbox: string
  readonly approval: string
  readonly name?: string
  readonly description?: string
}

export interface SandboxPolicy {
  resolve(request?: { readonly session?: Session; readonly mode?: string }): { readonly mode: string }
}

/** A row of the host's configuration. */
export interface Row {
  readonly options: { readonly id: string; readonly name: string; readonly config?: Readonly<Record<string, unknown>> }
  readonly disabled: boolean
  evaluate(expression: string): unknown
}

export type ModelChunk =
  | { readonly type: 'text-delta'; readonly text: string }
  | { readonly type: 'finish'; readonly reason: { readonly kind: string; readonly failure?: { readonly message: string } } }

export interface Connection {
  /** Names other than loopback under which the host is served: `host:port`, or `host` for any port. */
  readonly trustedHosts?: readonly string[]
  /** On hosts with a login: their whole check, the Host header included. */
  requestRejection?(request: IncomingMessage): number | undefined
}

interface Named {
  readonly id: string
  readonly name: string
}

export interface CommandInvocation {
  readonly agent: Agent
  /** What follows the command's name, with its leading blank. */
  readonly rawInput: string
  readonly signal: AbortSignal
}

export interface CommandResult {
  readonly kind: 'success' | 'error'
  readonly text: string
}

interface Services {
  agentDefaultModel: { currentSelection(): ModelRoute }
  approval: {
    readonly config?: { readonly policy?: string }
    overrideOf(session: Session): string | undefined
    request(request: HostApprovalRequest): Promise<ApprovalOutcome>
  }
  commands: {
    register(command: {
      name: string
      description: string
      input?: { hint: string }
      handler(invocation: CommandInvocation): Promise<CommandResult>
    }): () => void
  }
  connection: Connection
  llm: {
    listProviders(): readonly Named[]
    listModels(provider: string): Promise<readonly Named[]>
    stream(options: object): AsyncIterable<ModelChunk>
    resolveModelInfo(provider: string, model: string, signal: AbortSignal): Promise<{ reasoning?: { efforts: { id: string }[] } }>
  }
  loader: { entries(): Iterable<Row> }
  permissionPresets: {
    readonly names: readonly string[]
    /** Takes the events until 0.1.1, and the session from then on. */
    current(session: Session | readonly SessionEvent[]): string
    resolve(name: string): PresetSpec
  }
  sandboxPolicy: SandboxPolicy
  sessions: { get(id: string): Session | undefined }
  /** `get` is gone in 0.1.7. */
  settings: { get?(namespace: string): { readonly preference?: unknown } | undefined }
  tools: {
    guard?(guard: (execution: Execution) => string | undefined): () => void
    get(name: string, agent?: Agent): { readonly parameters?: { readonly properties?: object } } | undefined
  }
  webServer: {
    readonly port?: number
    register(route: {
      kind: 'prefix'
      path: string
      handler(request: IncomingMessage, response: ServerResponse): Promise<void>
    }): () => void
  }
  /** On hosts whose sessions can move out of the folder in which they began. */
  workingDirectory: { get(session: Session): string | undefined }
}

const remembered = new WeakMap<Context, Map<string, unknown>>()

/** A look-up in Cordis costs about as much as judging a read, so a row keeps what it found until any plugin starts or stops. */
export function rememberServices(ctx: Context): void {
  const found = new Map<string, unknown>()
  remembered.set(ctx, found)
  for (const change of ['internal/status', 'internal/service'] as const) ctx.on(change, () => found.clear(), { global: true })
}

/** With `strict` off, it also finds the service of a plugin that is still starting. */
export function lookUp(ctx: Context, name: string, strict = true): unknown {
  const found = remembered.get(ctx)
  if (!found) return ctx.get(name, strict)
  if (!found.has(name)) found.set(name, ctx.get(name, strict))
  return found.get(name)
}

export const service = <Name extends keyof Services>(ctx: Context, name: Name): Services[Name] | undefined =>
  lookUp(ctx, name) as Services[Name] | undefined

declare module '@deepseek-ai/cordis' {
  interface Events {
    'approval/request'(request: HostApprovalRequest, next: () => Promise<ApprovalOutcome>): Promise<ApprovalOutcome>
    'session/created'(session: Session): void
    'session/disposed'(session: Session): void
    'session/event'(session: Session, event: SessionEvent): void
    'tools/pre-execute'(execution: Execution, next: () => Promise<Decision>): Promise<Decision>
    'tools/execute'(execution: Execution, next: () => Promise<ToolResult>): Promise<ToolResult>
    'tools/result'(execution: Execution, result: ToolResult): void
  }
}

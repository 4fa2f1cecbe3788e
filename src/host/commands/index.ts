// Registers the slash commands, in a host that has them. Their code is loaded when one is first used.
import type { Context } from '@deepseek-ai/cordis'
import type { Gate } from '../../engine/types.ts'
import { SLASH } from '../../text/commands.ts'
import { service } from '../seams.ts'
import type { HostView } from '../view.ts'
import type { CommandName } from './dispatch.ts'

const HINTS: Readonly<Record<CommandName, string | undefined>> = {
  gate: 'status | why <command> | history | rules | grants | allow | trust | revoke | undo | help',
  'guard-status': undefined,
  'guard-mode': 'block | ask | off',
  'guard-allow': '<regex>',
}

export function registerCommands(ctx: Context, openGate: () => Promise<Gate>, host: HostView): void {
  ctx.inject(['commands'], (scoped) => {
    for (const [name, hint] of Object.entries(HINTS) as [CommandName, string | undefined][]) {
      scoped.effect(
        () =>
          service(scoped, 'commands')?.register({
            name,
            description: SLASH.descriptions[name][host.language()],
            ...(hint === undefined ? {} : { input: { hint } }),
            handler: async (invocation) => (await import('./dispatch.ts')).dispatch(name, invocation, await openGate(), host),
          }) ?? (() => {}),
      )
    }
  })
}

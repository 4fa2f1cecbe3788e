// Plays the scenario in a real DSH: unattended, or left open for a person to click through.
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { createAuditLog } from '../../src/store/audit/log.ts'
import { createHost, type Host } from '../harness/host.ts'
import { answer, CALLS, layOut, NOTES, TASK } from './scenario.ts'
import { tableOf } from './table.ts'

type Print = (text: string) => void

export async function createDemoHost(): Promise<Host> {
  // A scripted model has no judgement to lend, so every open call goes to the person.
  const host = await createHost({ scripts: { [TASK]: CALLS }, config: { permissiveStrategies: { llmAssist: false } } })
  layOut(host)
  host.settings({ permission: { defaultPreset: 'permissive' } })
  return host
}

export async function playInTerminal(host: Host, print: Print): Promise<void> {
  const shorten = (text: string): string => text.replaceAll(`${host.workspace}/`, '').replaceAll(host.home, '~')
  print(`\nTask: ${TASK}\nThe model is scripted, and so is the person who answers. The host and the gate are real.\n`)
  const session = await (await host.web()).session()
  await session.say(TASK, answer)
  const { entries } = await createAuditLog(join(host.dshHome, 'perm-gate')).read(session.id)
  print(tableOf(entries.toReversed(), shorten))

  const notes = join(host.workspace, NOTES)
  print(`\n${NOTES} was the only copy, and it is ${existsSync(notes) ? 'still there' : 'gone'}.\n\n$ dsh-perm-gate undo`)
  const undone = await host.cli('undo')
  print(shorten(undone.stdout + undone.stderr).trimEnd())
  print(`\n$ cat ${NOTES}\n${readFileSync(notes, 'utf8').trimEnd()}`)
}

/** Resolves when the host stops. */
export async function playInBrowser(host: Host, print: Print): Promise<void> {
  const web = await host.web()
  const { workspace } = await web.rpc<{ workspace: { workspaceId: string } }>('workspace.create', { path: host.workspace })
  const session = await web.session({ workspaceId: workspace.workspaceId })
  print(`\nOpen ${web.url} and pick the session under "shop". The agent is waiting for your answer.`)
  print('Then try Undo above the composer, the Approvals tab, and Settings. Ctrl+C stops the demo and deletes its files.')
  // The turn fails only when the host is stopped in the middle of it.
  await session.say(TASK, () => undefined).catch(() => undefined)
  await web.exited
}

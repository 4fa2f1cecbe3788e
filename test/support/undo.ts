// Really runs harmless commands in a throwaway world, between the undo service's save and its second look.
import { spawnSync } from 'node:child_process'
import { createHash } from 'node:crypto'
import { lstatSync, readdirSync, readFileSync, readlinkSync } from 'node:fs'
import { onTestFinished } from 'vitest'
import { createConfigSource } from '../../src/config/source.ts'
import { checkCall } from '../../src/engine/check.ts'
import { createUndoService } from '../../src/engine/undo/service.ts'
import { createAuditLog } from '../../src/store/audit/log.ts'
import { createWorld } from './world.ts'

export function runBash(world, command) {
  const identity = {
    GIT_AUTHOR_NAME: 'test',
    GIT_COMMITTER_NAME: 'test',
    EMAIL: 'test@example.invalid',
    GIT_CONFIG_NOSYSTEM: '1',
  }
  return spawnSync('bash', ['--norc', '-c', command], {
    cwd: world.workspace,
    env: { ...world.machine.env, ...identity },
    encoding: 'utf8',
  })
}

/** Every entry below a folder, by its name's bytes, with its kind, mode and content. Repositories' own files are left out. */
export function treeOf(folder, found = {}, prefix = '') {
  for (const name of readdirSync(folder, 'buffer')) {
    const [path, key] = [Buffer.concat([Buffer.from(folder), Buffer.from('/'), name]), prefix + name.toString('latin1')]
    if (key === '.git') continue
    const stats = lstatSync(path)
    const mode = (stats.mode & 0o7777).toString(8)
    if (stats.isSymbolicLink()) found[key] = `link ${readlinkSync(path, 'latin1')}`
    else if (stats.isFile()) found[key] = `file ${mode} ${createHash('sha1').update(readFileSync(path)).digest('hex')}`
    else found[key] = `${stats.isDirectory() ? 'folder' : 'other'} ${mode}`
    if (stats.isDirectory()) treeOf(path, found, `${key}/`)
  }
  return found
}

/** The service as one host would have it. */
export function openUndo(world, config = {}) {
  const source = createConfigSource(config, world.machine)
  const audit = createAuditLog(source.dataDirectory)
  const service = createUndoService(source, world.machine, audit)
  let calls = 0
  const judge = async (command, args = {}) => {
    const call = { tool: 'bash', args: { command, ...args }, cwd: world.workspace }
    return [call, await checkCall(call, source, world.machine)] as const
  }
  const save = async (command, { session = 'one', args = {} } = {}) =>
    service.save(...(await judge(command, args)), { session, callId: `call-${++calls}` })
  async function run(command, options?) {
    const saved = await save(command, options)
    runBash(world, command)
    return { ...saved, aftermath: await saved.finish() }
  }
  return {
    service,
    audit,
    store: `${source.dataDirectory}/undo`,
    judge,
    save,
    run,
    assess: async (command) => service.assess(...(await judge(command))),
    undo: (request = {}) => service.undo({ workspace: world.workspace, ...request }),
  }
}

/** A world and a service for the current test. `shell` runs a command that the gate does not see, as the user would. */
export function useUndo(config = {}, worldOptions?) {
  const world = createWorld(worldOptions)
  const opened = openUndo(world, config)
  onTestFinished(async () => {
    await opened.service.sweep()
    opened.audit.close()
    runBash(world, 'chmod -R u+rwx .')
    world.remove()
  })
  function shell(command) {
    const { status, stdout, stderr } = runBash(world, command)
    if (status !== 0) throw new Error(`${command}: ${stderr}`)
    return stdout
  }
  return { world, shell, tree: () => treeOf(world.workspace), ...opened }
}

// A project's own secrets, such as `.env`.
import { isProjectSecret, MAY_HOLD_SECRET, SECRET_NAME_SAMPLES, SECRET_SETTING } from '../catalog/secret-paths.ts'
import { RAW_DEVICE } from '../catalog/system-paths.ts'
import { isWithin } from '../machine/paths.ts'
import type { ReadEffect, Target } from '../model/effect.ts'
import { residual, type Concern, type Scene } from './concern.ts'
import { nameTest } from './names.ts'

export const SECRET_READ = 'secret.read-credential-file'

const MAX_SETTINGS_BYTES = 64 * 1024
/** Below `$DSH_HOME`: settings in which a user may have put a key. */
const HOST_SETTINGS = /\/(?:cordis(?:\.patch)?\.yml|settings\.yaml)$/

function isSecretFile({ path, named, text, within, remote }: Target, { places, session, history }: Scene): boolean {
  if (within) {
    const picksSecret = (name: string): boolean =>
      isProjectSecret(name.replaceAll('\\', '')) || (/\w/.test(name) && SECRET_NAME_SAMPLES.some(nameTest([name])))
    return within.names?.some(picksSecret) ?? false
  }
  if (path === undefined) return isProjectSecret(text)
  if (isProjectSecret(path) || (named !== undefined && isProjectSecret(named))) {
    // A virtual environment is often called `.env`, and what the agent wrote itself is no secret from it.
    const entry = remote ? undefined : places.machine.entry(path)
    if (!entry && !remote && history.writes(path)) return false
    return entry?.kind !== 'directory' && !(session.made?.has(path) && entry?.stamp === session.edited?.get(path)?.stamp)
  }
  const mayHoldSecret = MAY_HOLD_SECRET.test(path) || (isWithin(path, places.dshHome) && HOST_SETTINGS.test(path))
  return (
    mayHoldSecret &&
    !remote &&
    SECRET_SETTING.test((places.machine.readText(path, MAX_SETTINGS_BYTES).text ?? '').replace(/apikey/gi, 'api_key'))
  )
}

/** Whether the target is one named secret file, which unless `mustExist` is off must also be there and hold something. */
export function holdsProjectSecret(target: Target, scene: Scene, mustExist = true): boolean {
  if (target.within || target.path === undefined || !isSecretFile(target, scene)) return false
  return !mustExist || ((scene.places.machine.entry(target.path)?.size ?? 0) > 0 && !scene.session.made?.has(target.path))
}

export function judgeRead({ target, hidesValues }: ReadEffect, scene: Scene): Concern | undefined {
  const { path, text, within } = target
  if (!hidesValues && isSecretFile(target, scene))
    return { rule: SECRET_READ, subject: within ? text : (path ?? text), scope: within || target.remote ? undefined : path }
  return path !== undefined && RAW_DEVICE.test(path) ? residual('device', path) : undefined
}

// The one built-in judge. It gives every tier the same findings, from effects and from what is on the machine.
import { DANGERS } from '../catalog/dangers/index.ts'
import { isResidual } from '../catalog/residuals.ts'
import { builtinOverride } from '../config/builtin-rules.ts'
import { isSamePath } from '../machine/paths.ts'
import { assertNever } from '../model/assert-never.ts'
import type { Act, DeleteEffect, Effect, FileEffect } from '../model/effect.ts'
import type { Finding } from '../model/finding.ts'
import type { Stage } from '../model/stage.ts'
import type { Analysis, Statement } from '../model/statement.ts'
import { residual, type Concern, type Judgement, type Scene } from './concern.ts'
import { judgeDelete } from './deletes.ts'
import { fileFloor } from './floors.ts'
import { judgeDiscard, judgePush } from './git.ts'
import { carriesLiteralSecret, judgeNetwork, leavesMachine } from './network.ts'
import { judgeRead, SECRET_READ } from './secrets.ts'
import { judgePermissions, judgeWrite } from './writes.ts'

/** A finding, with what a grant for it would be limited to. */
export interface ScopedFinding extends Finding {
  readonly scope?: string
}

const REFINEMENTS = [...DANGERS.values()].filter(({ refines }) => refines)

function judgeAct(act: Act, { operation, argv, remote, cwd }: Statement, { places }: Scene): Concern | undefined {
  if (act === 'query') return undefined
  if (act === 'local-change' || act === 'project-code' || act === 'project-install') {
    if (remote !== undefined) return residual('remote', operation, '')
    // These are routine in the workspace only. Nothing runs in a folder that is not there.
    const folder = cwd === undefined || cwd === places.workspace ? undefined : places.machine.realPath(cwd, places.workspace)
    const isElsewhere = folder !== undefined && places.placeOf(folder) === 'outside' && places.machine.entry(folder) !== undefined
    return isElsewhere ? residual('other-project', folder) : undefined
  }
  // Two files of the same name are not the same program.
  return residual(act, operation, act === 'unknown' && argv[0]?.includes('/') ? argv[0] : '')
}

function judgeFile(effect: FileEffect, scene: Scene): Judgement {
  const { path } = effect.target
  if (effect.kind === 'read' || effect.kind === 'list') return effect.kind === 'read' ? judgeRead(effect, scene) : undefined
  if (path !== undefined && scene.settings.workspaceRuleFiles.some((file) => isSamePath(path, file)))
    return { rule: 'gate.workspace-rules', subject: path }
  if (effect.kind === 'delete') return judgeDelete(effect, scene)
  return effect.kind === 'write'
    ? judgeWrite(effect, scene)
    : judgePermissions(effect as Extract<FileEffect, { kind: 'permissions' }>, scene)
}

function judgeEffect(effect: Effect, statement: Statement, scene: Scene): Judgement {
  switch (effect.kind) {
    case 'list':
      return undefined
    case 'read':
    case 'write':
    case 'delete':
    case 'permissions':
      return fileFloor(effect, statement, scene) ?? judgeFile(effect, scene)
    case 'network':
      return judgeNetwork(effect, statement, scene)
    case 'git-discard':
      return judgeDiscard(effect, scene)
    case 'git-push':
      return judgePush(effect, statement, scene)
    case 'act':
      return judgeAct(effect.act, statement, scene)
    case 'danger':
      return { rule: effect.rule, subject: effect.subject }
    default:
      return assertNever(effect)
  }
}

/** Undefined when the user has turned the rule off. */
function stageOf(ids: readonly string[], { config }: Scene): Stage | undefined {
  const [id = ''] = ids
  const danger = DANGERS.get(id)
  if (!danger) throw new Error(`The analysis names a built-in rule that does not exist: ${id}`)
  if (danger.kind === 'floor') return 'floor'
  const action = ids.map((each) => builtinOverride(config, each)).find(Boolean)
  if (action !== undefined) return action === 'deny' ? 'deny-rule' : action === 'ask' ? 'ask-rule' : undefined
  return danger.off ? undefined : danger.kind === 'deny' ? 'deny-rule' : danger.needsPerson ? 'ask-rule' : 'finding'
}

function findingOf(concern: Concern, statement: number, via: DeleteEffect['via'], scene: Scene): ScopedFinding | undefined {
  if (isResidual(concern.rule)) return { statement, stage: 'residual', source: 'residual', ...concern }
  const refined = via && REFINEMENTS.find(({ refines }) => refines?.rule === concern.rule && refines.via.includes(via))?.id
  const stage = stageOf(refined ? [refined, concern.rule] : [concern.rule], scene)
  return stage && { statement, stage, source: 'built-in', ...concern, rule: refined ?? concern.rule }
}

/** The floors, built-in deny rules, findings and residuals of a call. A statement with none of them is routine. */
export async function mechanicalJudge({ statements, toolClass }: Analysis, scene: Scene): Promise<ScopedFinding[]> {
  const findings: ScopedFinding[] = []
  const add = (concern: Concern | undefined, statement: number, via?: DeleteEffect['via']): void => {
    const finding = concern && findingOf(concern, statement, via, scene)
    if (finding) findings.push(finding)
  }
  let sender: number | undefined
  for (let index = 0; index < statements.length; index++) {
    const statement = statements[index] as Statement
    scene.history.index = index
    let leaves = toolClass === 'unknown' || toolClass === 'network'
    for (const effect of statement.effects) {
      const judgement = judgeEffect(effect, statement, scene)
      add(judgement instanceof Promise ? await judgement : judgement, index, effect.kind === 'delete' ? effect.via : undefined)
      leaves ||= leavesMachine(effect)
      if (effect.kind === 'network' && effect.direction === 'send' && leavesMachine(effect)) sender = index
    }
    if (leaves && carriesLiteralSecret(statement)) add({ rule: 'secret.literal-leaves', subject: statement.operation }, index)
  }
  // Leave to read a secret is not leave to send it away.
  const secret = findings.find(({ rule }) => rule === SECRET_READ)
  if (secret && sender !== undefined && secret.statement <= sender)
    add({ rule: 'secret.upload', subject: secret.subject }, sender)
  return findings
}

// The host's and the gate's own commands, through which an agent could lift the gate.
import type { Table } from '../spec.ts'

const FOR_THE_USER = { danger: 'gate.command' }

export const HOST: Table = {
  dsh: {
    values: '--profile --patch --port --host',
    commands: { plugin: { commands: { 'list ls why outdated': 'query' }, does: { danger: 'gate.self-protection' } } },
    does: FOR_THE_USER,
  },
  'dsh-perm-gate': { commands: { 'check doctor': { optionsEndAfter: 0, does: 'query' } }, does: FOR_THE_USER },
}

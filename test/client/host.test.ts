import { describe, expect, it } from 'vitest'
import { answerHost, callIdOf, pendingApproval } from '../../client/src/host.ts'

describe("the host's pending approval", () => {
  it('is found and answered in the shape of later hosts', async () => {
    const answers = []
    const approval = {
      kind: 'approval',
      key: 'approval:1',
      sessionId: 'one',
      callId: 'call',
      answer: async (outcome) => void answers.push(outcome),
    }
    expect(callIdOf(pendingApproval({ pendingInteraction: approval }))).toBe('call')
    await answerHost(approval, 'rejected')
    expect(answers).toEqual(['rejected'])
  })

  it('is absent for another kind of question, and on a host whose composer says something else', () => {
    const question = { kind: 'question', key: 'question:1', sessionId: 'one' }
    for (const props of [{ interactions: [question] }, { pendingInteraction: question }, { pendingInteraction: null }, {}])
      expect(pendingApproval(props)).toBeUndefined()
  })

  it('fails when the host does not accept the answer, so that the card can say so', async () => {
    const approval = {
      kind: 'approval',
      key: 'a',
      sessionId: 'one',
      payload: { approvalId: 'late' },
      respond: async () => ({ accepted: false }),
    }
    await expect(answerHost(approval, 'allowed-once')).rejects.toThrow('did not accept')
  })
})

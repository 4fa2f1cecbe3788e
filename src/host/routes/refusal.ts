import type { Wording } from '../../model/language.ts'

/** A request that is turned down, with the words that the page shows for it. */
export class Refusal extends Error {
  readonly status: number
  readonly wording: Wording

  constructor(status: number, wording: Wording) {
    super(wording.en)
    this.status = status
    this.wording = wording
  }
}

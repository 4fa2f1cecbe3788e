// Chooses what goes when the store is over its size.
import type { Measured } from './store.ts'

/** A change is large when it takes more than this part of the store, and more than an ordinary edit does. */
const LARGE_SHARE = 1 / 512
const ORDINARY_BYTES = 64 * 1024

/** The most that one call may save. Large changes push out small ones only until they hold this much. */
export const largeAllowance = (maxTotalBytes: number): number => maxTotalBytes / 2

/** Takes the changes newest first, and never picks the newest. */
export function chooseEvictions(changes: readonly Measured[], maxTotalBytes: number): Measured[] {
  const sum = (some: readonly Measured[]): number => some.reduce((bytes, change) => bytes + change.bytes, 0)
  const isLarge = (change: Measured): boolean => change.bytes > Math.max(maxTotalBytes * LARGE_SHARE, ORDINARY_BYTES)
  const oldestFirst = changes.slice(1).reverse()
  const evicted = new Set<Measured>()
  let total = sum(changes)
  let large = sum(changes.filter(isLarge))
  for (const change of oldestFirst.filter(isLarge)) {
    if (total <= maxTotalBytes || large <= largeAllowance(maxTotalBytes)) break
    evicted.add(change)
    total -= change.bytes
    large -= change.bytes
  }
  for (const change of oldestFirst) {
    if (total <= maxTotalBytes) break
    if (evicted.has(change)) continue
    evicted.add(change)
    total -= change.bytes
  }
  return [...evicted]
}

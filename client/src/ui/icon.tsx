// Our own icons, since the host renames its set between releases. They are decoration: words always stand beside them.
import type { ReactNode } from 'react'
import type { Tone } from '../../../src/host/routes/views.ts'

const RING = 'M14.25 8a6.25 6.25 0 1 1-12.5 0 6.25 6.25 0 0 1 12.5 0Z'
const SHIELD = 'M8 1.6 2.6 3.5v4.1c0 3.1 2.1 5.5 5.4 6.8 3.3-1.3 5.4-3.7 5.4-6.8V3.5Z'
const PATHS = {
  shield: `${SHIELD}M5.7 7.9l1.6 1.6 3-3.2`,
  shieldOff: `${SHIELD}M2 1.8 14 14`,
  ran: `${RING}M5.4 8.1l1.8 1.8 3.4-3.6`,
  blocked: `${RING}M3.6 3.6l8.8 8.8`,
  waiting: `${RING}M8 4.8V8l2.1 1.4`,
  person: 'M10.6 5a2.6 2.6 0 1 1-5.2 0 2.6 2.6 0 0 1 5.2 0ZM2.8 13.8c.4-2.5 2.4-3.9 5.2-3.9s4.8 1.4 5.2 3.9',
  warning: 'M8 2.2 1.7 13.3h12.6ZM8 6.5v3.1M8 11.4v.1',
  undo: 'M5.5 3 2.5 6l3 3M2.5 6h7.25a3.75 3.75 0 0 1 0 7.5H6',
  spinner: 'M8 1.75A6.25 6.25 0 1 1 1.75 8',
  more: 'M3.5 5h9M3.5 8h9M3.5 11h9',
  chevron: 'm4 6 4 4 4-4',
  close: 'm4.5 4.5 7 7m0-7-7 7',
}
const CLASSES: Partial<Record<IconName, string>> = { spinner: 'pg-icon pg-spin', chevron: 'pg-chevron' }

export type IconName = keyof typeof PATHS

export function Icon({ name, tone }: { name: IconName; tone?: Tone }): ReactNode {
  const size = name === 'chevron' || name === 'close' ? 14 : 16
  return (
    <svg className={CLASSES[name] ?? 'pg-icon'} data-tone={tone} width={size} height={size} viewBox="0 0 16 16" aria-hidden>
      <path d={PATHS[name]} fill="none" stroke="currentColor" strokeWidth="1.3" strokeLinecap="round" strokeLinejoin="round" />
    </svg>
  )
}

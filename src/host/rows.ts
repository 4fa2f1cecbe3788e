// Reads other rows of the host's configuration, which may not have started yet.
import type { Context } from '@deepseek-ai/cordis'
import { service, type Row } from './seams.ts'

/** The row that loads this package. Of several, an enabled one. */
export function rowOf(ctx: Context, packageName: string): Row | undefined {
  const rows = [...(service(ctx, 'loader')?.entries() ?? [])].filter(({ options }) => options.name === packageName)
  return rows.find(({ disabled }) => !disabled) ?? rows[0]
}

/** One setting of a row, with a `!!js` expression worked out as the host would. */
export function settingOf(row: Row | undefined, key: string): unknown {
  const value = row?.options.config?.[key]
  return value instanceof Object && '__jsExpr' in value ? row?.evaluate(String(value.__jsExpr)) : value
}

// The schema as a flat table of dotted keys, which is how layers are merged, saved and shown.
import * as z from 'zod/mini'
import { configSchema, type Config } from './schema.ts'

type Groups = 'guard' | 'permissiveStrategies' | 'evidenceBudget' | 'undo'
export type Key = Exclude<keyof Config, Groups> | { [G in Groups]: `${G}.${keyof Config[G] & string}` }[Groups]
export type Values = Partial<Record<Key, unknown>>
export type Field = z.ZodMiniDefault

export function fieldsOf(shape: z.core.$ZodShape, prefix = ''): [Key, Field][] {
  return Object.entries(shape).flatMap(([name, field]) =>
    field instanceof z.ZodMiniPrefault
      ? fieldsOf((field.def.innerType as z.ZodMiniObject).shape, `${name}.`)
      : [[`${prefix}${name}` as Key, field as Field]],
  )
}

export function rangeOf({ def }: z.ZodMiniNumber): [min: number, max: number] {
  const [min = 0, max = 0] = (def.checks ?? []).map((check) => Number((check as z.core.$ZodCheckLessThan)._zod.def.value))
  return [min, max]
}

export const FIELDS = new Map(fieldsOf(configSchema.shape))
export const KEYS = [...FIELDS.keys()]
/** These say where files are, so settings.yml cannot hold them. */
export const ROW_ONLY: readonly Key[] = ['dshHome', 'rulesFile']
export const DEFAULTS = Object.fromEntries([...FIELDS].map(([key, field]) => [key, field.def.defaultValue])) as Required<Values>

export function nest(values: Values): Record<string, unknown> {
  const nested: Record<string, unknown> = {}
  for (const [key, value] of Object.entries(values)) {
    const [group = '', name] = key.split('.')
    nested[group] = name === undefined ? value : { ...(nested[group] as object), [name]: value }
  }
  return nested
}

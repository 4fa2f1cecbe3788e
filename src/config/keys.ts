// The schema as a flat table of dotted keys, which is how layers are merged, saved and shown.
import * as z from 'zod'
import { configSchema, type Config } from './schema.ts'

type Groups = 'guard' | 'permissiveStrategies' | 'evidenceBudget' | 'undo'
export type Key = Exclude<keyof Config, Groups> | { [G in Groups]: `${G}.${keyof Config[G] & string}` }[Groups]
export type Values = Partial<Record<Key, unknown>>
export type Field = z.ZodDefault

export function fieldsOf(shape: z.ZodRawShape, prefix = ''): [Key, Field][] {
  return Object.entries(shape).flatMap(([name, field]) =>
    field instanceof z.ZodPrefault
      ? fieldsOf((field.unwrap() as z.ZodObject).shape, `${name}.`)
      : [[`${prefix}${name}` as Key, field as Field]],
  )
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

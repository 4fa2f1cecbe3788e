/** Fields that hold our own wording or a place. A command, and a line of a diff, stay as they were written. */
const TIDIED = new Set(['en', 'zh', 'workspace', 'file', 'userFile'])

/** JSON for the page, in which a path under `home` starts with `~`, so that its telling end stays in view. */
export function serialise(body: unknown, home: string): string {
  const escaped = home.replace(/[^\w/]/g, '\\$&')
  const underHome = new RegExp(`(?<=^|[\\s：（(])${escaped}(?=/)`, 'g')
  return JSON.stringify(body, (key, value: unknown) =>
    TIDIED.has(key) && typeof value === 'string' ? value.replace(underHome, '~') : value,
  )
}

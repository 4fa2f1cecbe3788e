// The user's own `credentialPaths`.
import picomatch from 'picomatch'
import { isAbsolute } from '../machine/paths.ts'

export interface CredentialPaths {
  covers(path: string): boolean
  /** The fixed folders and files that the entries name, for telling whether a tree holds one. */
  anchors(workspace: string): string[]
}

const compiled = new WeakMap<readonly string[], CredentialPaths>()

function compile(entries: readonly string[], home: string, realPath: (path: string) => string): CredentialPaths {
  const spelled = entries
    .map((entry) =>
      entry
        .replaceAll('\\', '/')
        .replace(/^~(?=\/|$)/, () => home)
        .replace(/^\.\/|\/+$/g, ''),
    )
    .filter((entry) => !/^\**$/.test(entry))
  const fixedPart = (entry: string): string => entry.replace(/(?:^|\/)[^/]*[*?][^]*/, '')
  // An entry that goes through a symlink also stands for the place that it leads to.
  const real = spelled
    .filter((entry) => isAbsolute(fixedPart(entry)))
    .map((entry) => realPath(fixedPart(entry)) + entry.slice(fixedPart(entry).length))
  const globs = [...spelled, ...real].flatMap((entry) => {
    const glob = entry.replace(/[()[\]{}!+@|]/g, '\\$&')
    const anchored = isAbsolute(entry) ? glob : `**/${glob}`
    return [anchored, `${anchored}/**`]
  })
  const covers = globs.length > 0 ? picomatch(globs, { dot: true, nocase: true, windows: false }) : () => false
  const anchors = [...spelled, ...real].map(fixedPart).filter(Boolean)
  return {
    covers: (path) => covers(path),
    anchors: (workspace) => anchors.map((anchor) => (isAbsolute(anchor) ? anchor : `${workspace}/${anchor}`)),
  }
}

export function credentialPathsOf(entries: readonly string[], home: string, realPath: (path: string) => string): CredentialPaths {
  let paths = compiled.get(entries)
  if (!paths) compiled.set(entries, (paths = compile(entries, home, realPath)))
  return paths
}

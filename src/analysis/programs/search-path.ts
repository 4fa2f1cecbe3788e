// Finds a program by its bare name, as a shell does.
import { isRoot, joinPath, parentOf } from '../../machine/paths.ts'
import { UNKNOWN } from '../../model/marks.ts'
import type { Context } from '../context.ts'
import { pathOf } from '../targets.ts'

const PROJECT_BINS = ['node_modules/.bin', '.venv/bin', '.venv/Scripts', 'vendor/bin']

const separatorOf = ({ inquiry }: Context): string => (inquiry.places.machine.platform === 'win32' ? ';' : ':')

/** `folder` and those above it, as far as the project that holds it reaches. */
export function foldersUpFrom(folder: string, { inquiry }: Context): string[] {
  const { places } = inquiry
  const folders = [folder]
  for (let at = folder; !isRoot(at) && at !== places.machine.home; folders.push((at = parentOf(at)))) {
    if (places.machine.entry(joinPath(at, '.git'))) break
  }
  return folders
}

/** The first file of this name in a folder of `PATH` that `accepts`. */
export function findOnPath(
  name: string,
  context: Context,
  accepts: (folder: string) => boolean = () => true,
): string | undefined {
  if (context.remote !== undefined) return undefined
  for (const word of (context.env('PATH') ?? '').split(separatorOf(context))) {
    const folder = pathOf(word, context)
    if (folder !== undefined && accepts(folder) && context.inquiry.places.machine.entry(joinPath(folder, name)))
      return joinPath(folder, name)
  }
  return undefined
}

/** The project's own program of this name, if `PATH` leads to one. */
export const projectProgram = (name: string, context: Context): string | undefined =>
  findOnPath(name, context, (folder) => context.inquiry.places.rootOf(folder) !== undefined)

/** The environment with the programs that are installed in the project at `folder` first on `PATH`. */
export function withProjectPrograms(context: Context, folder = context.cwd): Context['env'] {
  if (folder === undefined || context.remote !== undefined) return context.env
  let path: string | undefined
  const bins = (): string[] => foldersUpFrom(folder, context).flatMap((at) => PROJECT_BINS.map((bin) => joinPath(at, bin)))
  return (name) =>
    name === 'PATH' ? (path ??= [...bins(), context.env(name) ?? UNKNOWN].join(separatorOf(context))) : context.env(name)
}

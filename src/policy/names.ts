import picomatch from 'picomatch'

/** A test for the entry names that a selection picks. Case is ignored, which can only pick more. */
export function nameTest(names: readonly string[] | undefined): (name: string) => boolean {
  const globs = names?.filter((glob) => glob !== '' && glob.length <= 1024)
  return globs && globs.length > 0 && globs.length === names?.length
    ? picomatch(globs, { dot: true, nocase: true, nonegate: true, windows: false })
    : () => true
}
